"""`league` and `join`."""

from argparse import ArgumentParser, Namespace

import msgspec

from moderator.admin.members import join, part
from moderator.cli.common import open_home, report_troubles
from moderator.game.league import league_of
from moderator.record.league import Career, Tables
from moderator.reports.league import share

_ROW = "{:>4}  {:<8}  {:>6}  {:>5}  {:>4}  {:>5}  {:>7}  {:>9}  {:>6}  {}"
_TITLES = ("", "id", "rating", "games", "wins", "draws", "dropped", "deadlines", "luck", "name")


def league_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true")


def run_league(args: Namespace) -> int:
    with open_home(args) as home:
        tables = league_of(home).tables
    print(msgspec.json.encode(tables).decode() if args.json else _as_text(tables))
    return report_troubles(home)


def _as_text(tables: Tables) -> str:
    titled = {"All time": tables.members}
    titled |= {f"Season {each.name}, {each.first} to {each.last}": each.members for each in tables.seasons}
    return "\n\n".join(f"{title}\n{_table(members)}" for title, members in titled.items())


def _table(members: list[Career]) -> str:
    return "\n".join([_ROW.format(*_TITLES), *map(_row, members)]) if members else "No finished games."


def _row(career: Career) -> str:
    met = share(career.deadlines_met)
    # An imported log may have anything in a name.
    name = "".join(letter if letter.isprintable() else "?" for letter in career.name)
    counts = (career.games, career.wins, career.draws, career.dropped)
    return _ROW.format(career.rank, career.id, career.rating, *counts, met, f"{career.luck:+.1f}", name)


def join_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("member", metavar="MEMBER", help="his id, which he keeps, or a name that only he has")
    parser.add_argument("other", metavar="OTHER", help="the same person, under another id")
    parser.add_argument("--undo", action="store_true", help="part two that were joined; give both ids")


def run_join(args: Namespace) -> None:
    with open_home(args) as home, home.change():
        if args.undo:
            part(home, args.member, args.other)
            done = "They are two members again."
        else:
            kept, other = join(home, args.member, args.other)
            done = f"They are one member, {kept.id}. To part them: moderator join {kept.id} {other.id} --undo"
    print(f"{done}\nThe next tick renews the league's pages.")
