"""Whether a season ranks players rightly, and the cost of many games: python -m tests.benchmarks.league"""

import argparse
import resource
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random

from msgspec.structs import replace

from moderator.bots.strategy import choose_orders
from moderator.editions.load import bundled
from moderator.game.lobby import create
from moderator.home.config import create_home
from moderator.home.home import Home
from moderator.record.league import league
from moderator.record.log import Head, audience, write_line
from moderator.record.results import result_of
from moderator.rules.board import Rules
from moderator.rules.events import Opened
from tests.benchmarks.homes import NOW
from tests.benchmarks.measuring import run_python
from tests.bots.opponents import random_player
from tests.record.logs import NAMES, Table

# The share of his phases that each plays as the computer would; the rest he plays at random.
STRENGTHS = (1, 0.75, 0.5, 0)
_MODELS, _CLUB = 20, 60
_PROGRAM = "from moderator.cli.main import main\nassert main() == 0"


def season(games, seed, strengths=STRENGTHS, rounds=30):
    """The league's table. NAMES are in order of strength, and seats are drawn for each game."""
    results = {}
    for number in range(games):
        seats = Random(f"{seed} {number}").sample(list(bundled().colours), len(strengths))
        skill = dict(zip(seats, strengths, strict=True))

        def player(board, rules, position, seat, rng, skill=skill):
            play = choose_orders if rng.random() < skill[seat] else random_player
            return play(board, rules, position, seat, rng)

        table = Table(f"{seed}{number}", seats, Rules(rounds=rounds), player=player).play(rounds)
        result = results[f"jogo{number}"] = result_of(table.events)
        result.ended = NOW + timedelta(days=number)
        for stint in result.stints:
            stint.member = stint.name
    return league(results, {}, NOW.tzinfo).tables.members


def fill(path, games):
    """Copies of 20 whole six-player games under other names and dates, as a home would have imported them."""
    create_home(path, "war@example.org", NOW)
    models = [Table(seed, 6, Rules(rounds=40)).play(40) for seed in range(min(games, _MODELS))]
    with Home(path) as home, home.change():
        edition = home.store.editions.shelve(bundled(), None)
        for number in range(games):
            model, game = models[number % _MODELS], create(home, f"jogo{number}", edition, {})
            names = (f"Jogador {each}" for each in Random(number).sample(range(_CLUB), 6))
            start, *events = model.events
            start = replace(
                start, commitment=f"{number:064}", players=dict(zip(model.seats, names, strict=True))
            )
            day = (NOW - timedelta(days=games - number)).isoformat()
            for index, (event, line) in enumerate(zip([start, *events], model.lines, strict=True), 1):
                if event is start or isinstance(event, Opened):
                    line = write_line(Head(), replace(event, at=day))[1]
                home.store.games.append_line(game.row.id, index, audience(event), line)
            game.row.status, game.row.position, game.row.names = "finished", model.position, start.players
            game.row.lines = len(model.lines)
            game.save()
    return sum(model.position.round for model in models) / len(models)


def cost(home, *arguments):
    """Processor time, and peak memory."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    megabytes = run_python(_PROGRAM, "--home", home, *arguments).megabytes
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, megabytes


def costs(folder, games):
    home, out = folder / f"home{games}", folder / f"out{games}"
    print(f"{games} games, of {fill(home, games):.0f} rounds on average", flush=True)
    met = True
    for work, most, arguments in [
        ("league, reading every log once", None, ["league"]),
        ("league", 10, ["league"]),
        ("export --all", 60, ["export", "--all", out]),
    ]:
        seconds, megabytes = cost(home, *arguments)
        print(
            f"  {work}: {seconds:.1f} s, {megabytes:.0f} MB" + (f" (target {most} s)" if most else ""),
            flush=True,
        )
        met &= not most or seconds < most
    with closing(sqlite3.connect(out / "archive.sqlite")) as database:
        assert database.execute("SELECT sum(games) FROM members").fetchone() == (6 * games,)
    print("  " + ", ".join(f"{path.name} {path.stat().st_size / 1e6:.0f} MB" for path in out.iterdir()))
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--season", type=int, default=200, metavar="GAMES", help="0 for none")
    parser.add_argument(
        "--seed", default="benchmark", help="tune with another, so that this one stays unseen"
    )
    parser.add_argument("--games", type=int, nargs="*", default=[100, 1000], help="the homes' sizes")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the homes and exports here")
    args, met = parser.parse_args(), []
    if args.season:
        table = season(args.season, args.seed)
        for career in table:
            print(
                f"strength {STRENGTHS[NAMES.index(career.name)]}: {career.rating}, {career.wins} wins",
                flush=True,
            )
        met.append([career.name for career in table] == list(NAMES[: len(STRENGTHS)]))
    with tempfile.TemporaryDirectory() as folder:
        met += [costs(args.keep or Path(folder), games) for games in args.games]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
