"""Matches a clause against grammar/wishes.toml."""

import re
import tomllib
from functools import cache
from typing import NamedTuple

from moderator.reader.words import entries_of, with_shorthand, without_captures
from moderator.resources import data


class Match(NamedTuple):
    name: str
    start: int  # Of its first cue.
    end: int


class _Rule(NamedTuple):
    name: str
    clauses: list[list[re.Pattern[str]]]
    not_after: re.Pattern[str]
    not_with: re.Pattern[str]


@cache
def _grammar() -> dict[str, dict[str, str]]:
    return tomllib.loads((data("grammar") / "wishes.toml").read_text("utf-8"))


def _spelt_out(pattern: str) -> str:
    def either(name: re.Match[str]) -> str:
        return "(?:{})".format("|".join(map(_spelt_out, entries_of(_grammar()["cues"][name[0]]))))

    return re.sub(r"[A-Z_]{2,}", either, pattern)


@cache
def cue(pattern: str) -> re.Pattern[str]:
    spelt = without_captures(with_shorthand(_spelt_out(pattern)))
    return re.compile(rf"(?:(?<!\w)|(?!\w))(?:{spelt})(?:(?<!\w)|(?!\w))")


@cache
def _rules() -> list[_Rule]:
    return [
        _Rule(
            name,
            [list(map(cue, line.split(" & "))) for line in rule["clauses"].strip().split("\n")],
            *(cue(rule.get(key, "(?!)")) for key in ("not_after", "not_with")),
        )
        for name, rule in _grammar().items()
        if name != "cues"
    ]


def wish_of(clause: str) -> Match | None:
    for rule in _rules():
        for first, last in filter(None, (_extent(cues, clause) for cues in rule.clauses)):
            if not (rule.not_after.search(clause[:first]) or rule.not_with.search(clause)):
                return Match(rule.name, first, last)
    return None


def _extent(cues: list[re.Pattern[str]], clause: str) -> tuple[int, int] | None:
    """From the first of them to the last, if all are there."""
    spans = []
    for each in cues:
        if not (found := each.search(clause)):
            return None
        spans.append(found.span())
    return min(spans)[0], max(end for _, end in spans)
