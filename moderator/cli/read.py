"""`moderator read`: how a mail, text or spreadsheet would be read."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from moderator.editions.load import edition_path, read_edition
from moderator.editions.notation import write_orders
from moderator.errors import ModeratorError
from moderator.inbox.letters import OWN_MAIL
from moderator.mail.incoming import Refused, read_file
from moderator.mail.limits import MAX_MESSAGE_BYTES
from moderator.reader.read import read
from moderator.reader.reading import Problem, Situation
from moderator.rules.orders import KIND_OF

Summary = dict[str, Any]


def read_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=".eml, text or a spreadsheet")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    parser.add_argument("--edition", default="classic", metavar="NAME-OR-PATH", help="default: classic")
    parser.add_argument("--game", help="read against this game's board; needs --player")
    parser.add_argument("--player", help="the writer; his cards and earlier orders are not looked at")


def run_read(args: argparse.Namespace) -> int:
    situation = _situation(args)
    encoding = sys.stdout.encoding or "utf-8"
    failed = False
    for path in args.files:
        try:
            summary = _summary(situation, path)
        except (OSError, Refused) as error:
            # The files after it are still read.
            print(f"moderator: {path}: {getattr(error, 'strerror', error)}", file=sys.stderr)
            failed = True
            continue
        if args.json:
            print(json.dumps(summary, ensure_ascii=encoding.lower() != "utf-8"))
        else:
            title = [f"{path}:"] if len(args.files) > 1 else []
            text = ("\n  " if title else "\n").join(title + (list(_describe(summary)) or ["no orders"]))
            print(text.encode(encoding, "backslashreplace").decode(encoding))
    return int(failed)


def _situation(args: argparse.Namespace) -> Situation:
    if bool(args.game) != bool(args.player):
        raise ModeratorError("--game and --player go together")
    if args.game:
        from moderator.admin.operations import public_situation, running  # With no game, no home is needed.
        from moderator.cli.common import open_home

        with open_home(args) as home:
            return public_situation(running(home, args.game), args.player)
    # With no game, a player goes by his colour, or by whatever name stands where a player's should.
    edition = read_edition(edition_path(args.edition))
    return Situation(edition, {seat: colour.name for seat, colour in edition.colours.items()})


def _summary(situation: Situation, path: Path) -> Summary:
    with path.open("rb") as file:
        letter = read_file(path.name, file.read(MAX_MESSAGE_BYTES + 1), OWN_MAIL)
    edition, reading = situation.edition, read(letter, situation)
    named = {p.word: p.word for p in reading.problems if p.trouble == "unknown_player" and p.word}
    if named and not situation.position:
        reading = read(letter, Situation(edition, {**situation.names, **named}))
    orders = reading.orders
    names = {key: territory.name for key, territory in edition.territories.items()}
    return {
        "automatic": letter.automatic,
        "placements": [[names[line.territory], line.armies] for line in orders.placements],
        "attacks": [[names[line.origin], names[line.target], line.armies] for line in orders.attacks],
        "problems": [_problem(problem, names, situation) for problem in reading.problems],
        "trades": [[names.get(card, card) for card in line.cards] for line in orders.trades],
        "moves": [[names[line.origin], names[line.target], line.armies] for line in orders.moves],
        "cuts": [[line.seat, names[line.territory], line.armies] for line in orders.cuts],
        "targets": [[names[line.territory], line.rival] for line in orders.targets],
        "commands": [[command.name, *command.values] for command in reading.commands],
        "messages": [{"to": note.readers, "text": note.text} for note in reading.notes],
        "remarks": [
            {"kind": remark.kind, "text": remark.text, "territory": names.get(remark.territory)}
            for remark in reading.remarks
        ],
    }


def _problem(problem: Problem, names: dict[str, str], situation: Situation) -> Summary:
    answers = [
        write_orders(situation.edition, situation.names, "pt", each.orders) for each in problem.answers
    ]
    return {
        "trouble": problem.trouble,
        "line": problem.line or None,
        "text": problem.text,
        "word": problem.word,
        "suggestions": [names.get(key, key) for key in problem.suggestions],
    } | ({"answers": ["; ".join(lines) for lines in answers]} if answers else {})


def _describe(summary: Summary) -> Iterator[str]:
    if summary["automatic"]:
        yield "automatic mail: ignored, and never answered"
    for kind in (*KIND_OF.values(), "commands"):
        for row in summary[kind]:
            yield f"{kind[:-1]:<11}{', '.join(str(cell) for cell in row if cell is not None) or 'any cards'}"
    for message in summary["messages"]:
        yield f"{'message':<11}to {', '.join(message['to']) or 'all'}: {message['text']!r}"
    for remark in summary["remarks"]:
        meant = f" as {remark['territory']}" if remark["territory"] else ""
        yield f"{'remark':<11}{remark['kind'].replace('_', ' ')}: {remark['text']!r}{meant}"
    for problem in summary["problems"]:
        where = f" in line {problem['line']}" if problem["line"] else ""
        guesses = problem.get("answers") or problem["suggestions"]
        hint = f" ({' or '.join(guesses)}?)" if guesses else ""
        yield f"{'problem':<11}{problem['trouble'].replace('_', ' ')}{where}: {problem['text']!r}{hint}"
