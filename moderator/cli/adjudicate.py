"""`moderator adjudicate`: play rounds from case files."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from moderator.admin.cases import Outcome, adjudicate
from moderator.admin.facts import position_facts
from moderator.editions.edition import Edition
from moderator.editions.load import bundled
from moderator.reports.narration import Narrator
from moderator.reports.words import Words
from moderator.rules import events as ev


def adjudicate_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", nargs="+", type=Path, metavar="CASE", help="a TOML file; see docs/rules.md")
    parser.add_argument("--json", action="store_true", help="one JSON object a case")


def run_adjudicate(args: argparse.Namespace) -> None:
    for path in args.cases:
        edition = bundled()
        outcome = adjudicate(edition, path)
        if args.json:
            print(json.dumps(_result(edition, outcome), ensure_ascii=False))
        else:
            print(f"{path}: {outcome.title}".removesuffix(": "), *_story(edition, outcome), "", sep="\n")


def _result(edition: Edition, outcome: Outcome) -> dict[str, object]:
    eliminated = sorted(
        outcome.names[event.seat] for event in outcome.events if isinstance(event, ev.Eliminated)
    )
    facts = position_facts(edition, outcome.names, outcome.position)
    return facts | {"eliminated": eliminated, "problems": list(_problems(edition, outcome))}


def _story(edition: Edition, outcome: Outcome) -> Iterator[str]:
    # A case's player need not have a colour.
    colours = dict.fromkeys(outcome.names, next(iter(edition.colours.values())))
    words, position = Words("en", replace(edition, colours=colours)), outcome.position
    narrator = Narrator(words, outcome.names)
    yield from _problems(edition, outcome)
    for event in outcome.events:
        if isinstance(event, ev.Opened):
            yield event.phase.capitalize()
        if not isinstance(event, ev.Private):
            yield from (f"  {item.text} {item.detail}".rstrip() for item in narrator.tell(event))
    yield "Position"
    for seat in position.living:
        held = words.counts({key: position.armies[key] for key in position.held(seat)})
        yield f"  {outcome.names[seat]} (cards: {position.hand_sizes[seat]}): {held}"


def _problems(edition: Edition, outcome: Outcome) -> Iterator[str]:
    for seat, problem in outcome.problems:
        why = problem.trouble.replace("_", " ") + (f" {problem.word!r}" if problem.word else "")
        near = " or ".join(edition.territories[key].name for key in problem.suggestions)
        hint = f" Did you mean {near}?" if near else ""
        yield f"{outcome.names[seat]}'s line {problem.text!r} was not read: {why}.{hint}"
