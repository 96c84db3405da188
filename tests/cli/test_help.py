"""`--help`, and the commands that it and the manual show."""

import re
import shlex

import pytest

from moderator.cli.main import COMMANDS, GROUPS, parse
from tests.hosting.operating import run
from tests.paths import ROOT


def parsed(line):
    return parse(shlex.split(line)[1:])


def test_help_shows_each_command_once_under_its_group():
    sections = run("--help").out.split("\n\n")[-len(GROUPS) :]
    assert [section.partition(":\n")[0] for section in sections] == list(GROUPS)
    assert re.findall(r"^  (\w+) ", "\n".join(sections), re.MULTILINE) == list(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_example_is_in_both_helps_and_parses(name):
    (example,) = re.findall(r"example:\n  (.*)", run(name, "--help").out)
    assert f" {example}\n" in run("--help").out
    assert parsed(example).command == name


def test_the_manuals_commands_parse():
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md")).replace("\\\n", "")
    lines = re.findall(r"^    (moderator [^;\n]*)", manual, re.MULTILINE)
    assert {parsed(line).command for line in lines} >= {"init", "new", "tick", "verify"}
