"""docs/log.schema.json is current, admits real logs, and refuses what the moderator would not write."""

import json

import pytest
from jsonschema import Draft202012Validator

from moderator.editions.load import read_edition
from moderator.rules.board import Rules
from tests.paths import FIFTY, ROOT
from tests.record.games import moments, to_the_death
from tests.record.logs import Table
from tools.log_schema import PUBLISHED, schema_text

SCHEMA = json.loads(PUBLISHED.read_text("utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
KEPT = [ROOT / "games" / "example" / "log.jsonl", *sorted((ROOT / "tests" / "formats").glob("*/*.jsonl"))]


def test_the_published_schema_is_current():
    assert json.loads(schema_text()) == SCHEMA, "the log's structs have changed: run `make schema`"
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", KEPT, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_log_fits(path):
    for line in path.read_text("utf-8").splitlines():
        VALIDATOR.validate(json.loads(line))


def test_every_kind_of_line_fits():
    fifty = Table(1, 3, Rules(rounds=1), read_edition(FIFTY)).play(1)
    tables = [fifty, to_the_death(23)[1], *(moments(seed)[1] for seed in (4, 5, 10, 16, 21))]
    shapes = {(line["type"], *line): line for table in tables for line in map(json.loads, table.lines)}
    assert len({kind for kind, *_ in shapes}) == len(SCHEMA["oneOf"])
    for line in [*shapes.values(), json.loads(fifty.lines[0])]:
        VALIDATOR.validate(line)


DREW = {"n": 23, "type": "drew", "seat": "azul", "check": "0922ac3db7c1"}


@pytest.mark.parametrize(
    "line",
    [
        DREW | {"type": "flew"},
        DREW | {"seat": 1},
        DREW | {"card": "china"},
        DREW | {"to": "azul"},
        DREW | {"check": "0922"},
        DREW | {"type": "ordered", "attacks": [["peru", "brasil", "some"]]},
        {"type": "drew", "seat": "azul"},
        {"to": "azul", "type": "shuffled", "deck": []},
    ],
)
def test_a_wrong_line_does_not_fit(line):
    assert VALIDATOR.is_valid(DREW)
    assert not VALIDATOR.is_valid(line)
