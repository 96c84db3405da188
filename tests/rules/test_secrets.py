"""Which secret governs which phase, as docs/log-format.md has it."""

import pytest

from moderator.rules.board import Rules
from moderator.rules.dice import handover, phase_taken_back
from moderator.rules.events import Exceeded
from moderator.rules.position import Position

DECIDING = (Exceeded("azul", 1, "verde", {}),)


@pytest.mark.parametrize(
    ("pace", "phase", "questions", "cause", "reveals", "keeps"),
    [
        ("double", "placement", (), "resolved", True, False),
        ("double", "attack", (), "resolved", True, False),
        ("single", "placement", DECIDING, "resolved", False, True),
        ("single", "attack", (), "resolved", True, False),
        ("double", "attack", (), "reopen", True, False),
        ("double", "placement", DECIDING, "reopen", True, False),
        ("double", "attack", (), "redo", True, True),
        ("single", "placement", DECIDING, "redo", False, True),
    ],
)
def test_handover(pace, phase, questions, cause, reveals, keeps):
    position = Position(round=2, phase=phase, questions=questions)
    assert handover(Rules(pace=pace), position, cause) == (reveals, keeps)


@pytest.mark.parametrize(
    ("pace", "phase", "questions", "expected"),
    [
        ("double", "placement", (), (1, "attack")),
        ("double", "attack", (), (2, "placement")),
        ("double", "attack", DECIDING, (2, "attack")),
        ("single", "placement", (), (1, "placement")),
        ("single", "attack", DECIDING, (2, "placement")),
    ],
)
def test_phase_taken_back(pace, phase, questions, expected):
    assert phase_taken_back(Rules(pace=pace), Position(round=2, phase=phase, questions=questions)) == expected
