"""How long a round takes six busy friends, and how much mail, here and under the first release.

Both moderators are driven by their command line and Maildirs alone. friends.py has the assumptions.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import quantiles

from moderator.admin.demo import orders_for
from moderator.home.config import INBOX, SENT
from moderator.mail.maildir import deliver
from moderator.record.log import read_events
from moderator.record.replay import Replay
from moderator.reports.words import catalogue
from tests.benchmarks.beside_release import RELEASE, check_out
from tests.benchmarks.friends import STEP, ZONE, Friend, life
from tests.hosting.world import ADDRESS, Mail
from tests.paths import ROOT

NAMES = ("Ana", "Bruno", "Carla", "Davi", "Elisa", "Fábio")
MONDAY = datetime(2027, 3, 1, tzinfo=ZONE)
NEEDS_NO_ANSWER = ("standby.idle", "autopilot.phase", "autopilot.round", "autopilot.time")
# Runs one command for each line of its input, with seeded secrets.
SERVANT = """
import contextlib, io, json, random, secrets, sys
secrets.token_bytes = random.Random(int(sys.argv[1])).randbytes
from moderator.cli.main import main
for line in sys.stdin:
    with contextlib.redirect_stdout(io.StringIO()):
        status = main(json.loads(line))
    print(status, flush=True)
"""


class Letter(Mail):
    """A mail, and what a player makes of it."""

    def __init__(self, raw):
        super().__init__(raw)
        self.words = " ".join(self.text.split())
        self.is_report, is_reply = bool(self.log), bool(self.message["In-Reply-To"])
        self.is_reminder = not (self.is_report or is_reply)
        self.kind = "reports" if self.is_report else "replies" if is_reply else "reminders"

    @property
    def asks_for_orders(self):
        if any(catalogue("pt")[key].partition("{")[0] in self.words for key in NEEDS_NO_ANSWER):
            return False
        return orders_for(self.log, Random(0)) is not None


@contextmanager
def moderator(source, seed):
    command = [sys.executable, "-c", SERVANT, str(seed)]
    with subprocess.Popen(
        command, cwd=source, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as it:

        def run(home, now, *arguments):
            line = json.dumps(["--home", str(home), "--now", now.isoformat(), *map(str, arguments)])
            print(line, file=it.stdin, flush=True)
            assert it.stdout.readline() == "0\n", arguments

        yield run


def play(run, home, seed, rounds, options):
    """The rounds that were completed, their hours, and their mail by kind."""
    chance = Random(seed)
    now = start = MONDAY + timedelta(days=chance.randrange(7)) + STEP * chance.randrange(8 * 4, 22 * 4)
    friends = {f"p{number}@example.org": Friend(Random(f"{seed} orders {number}")) for number in range(6)}
    lives = {address: life(Random(f"{seed} life {address}"), start) for address in friends}
    glances = {address: next(each for each in lives[address] if each.time > start) for address in friends}
    players = [
        word for pair in zip(NAMES, friends, strict=True) for word in ("--player", "{} <{}>".format(*pair))
    ]
    run(home, now, "init", home, "--address", ADDRESS)
    run(home, now, "new", "amigos", *players, *(word for each in options for word in ("--set", each)))
    counts = Counter()
    while True:
        run(home, now, "tick")
        mails = []
        for path in sorted((home / SENT / "new").iterdir()):
            mails.append(Letter(path.read_bytes()))
            path.unlink()
        for mail in mails:
            friends[mail.to].unread.append(mail)
            counts[mail.kind] += 1
        if reports := [mail for mail in mails if mail.is_report]:
            position = Replay(read_events(reports[-1].log.split("\n"))).position
            if position.ended or position.round > rounds:
                played = position.round - (not position.ended)
                return counts + Counter(rounds=played, hours=(now - start) / timedelta(hours=1))
        now += STEP
        assert now - start < timedelta(days=20 * rounds), "the game has stalled"
        for address, friend in friends.items():
            while (glance := glances[address]).time <= now:
                glances[address] = next(lives[address])
                if text := friend.look(glance):
                    reply = friend.report.reply(text)
                    deliver(home / INBOX, bytes(reply), glance.time)
                    counts["written"] += 1


def per_round(games, *keys):
    return sum(game[key] for game in games for key in keys) / sum(game["rounds"] for game in games)


def ratio(pairs, *keys):
    """With its 95% interval, from resampling the pairs of games."""

    def of(sample):
        before, after = zip(*sample, strict=True)
        return per_round(after, *keys) / per_round(before, *keys)

    chance = Random(0)
    cuts = quantiles((of(chance.choices(pairs, k=len(pairs))) for _ in range(2000)), n=40)
    return f"{of(pairs):.2f} ({cuts[0]:.2f}–{cuts[-1]:.2f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--rounds", type=int, default=6, help="of each game")
    parser.add_argument("--set", nargs="+", default=[], metavar="OPTION=VALUE", help="for both moderators")
    args = parser.parse_args()
    pairs = []
    with tempfile.TemporaryDirectory() as folder:
        if not check_out(Path(folder)):
            sys.exit(f"This needs git, and a clone that has commit {RELEASE}.")
        for seed in range(args.first_seed, args.first_seed + args.games):
            pairs.append([])
            for source in (folder, ROOT):
                with moderator(source, seed) as run, tempfile.TemporaryDirectory() as home:
                    pairs[-1].append(play(run, Path(home), seed, args.rounds, args.set))
            print(f"seed {seed}:", *(dict(game) for game in pairs[-1]), file=sys.stderr)
    print("A round's | Without | With | Ratio (95% interval)\n--- | --- | --- | ---")
    kinds = ("reports", "replies", "reminders")
    rows = {
        "hours": ["hours"],
        "mail sent": kinds,
        **{kind: [kind] for kind in kinds},
        "mail received": ["written"],
    }
    for name, keys in rows.items():
        before, after = (per_round(games, *keys) for games in zip(*pairs, strict=True))
        print(f"{name} | {before:.1f} | {after:.1f} | {ratio(pairs, *keys)}")


if __name__ == "__main__":
    main()
