"""The long form: python -m tests.faults [--kills N] [--seed N]"""

import argparse
import os
import tempfile
from itertools import count
from pathlib import Path

from tests.faults.ordeal import Ordeal
from tests.paths import ISLANDS
from tests.servers import Dovecot

parser = argparse.ArgumentParser(description="Plays whole games on Dovecot through faults of the host.")
parser.add_argument("--kills", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

with Dovecot() as server, tempfile.TemporaryDirectory() as folder:
    os.environ.update(server.environment)
    ordeal = Ordeal(server, Path(folder), args.seed)
    for number in count(1):
        games = {
            f"classic{number}": (4, "classic", "rounds=6", "contested=choice"),
            f"single{number}": (3, "classic", "rounds=8", "pace=single", "contested=choice"),
            f"islands{number}": (3, ISLANDS, "rounds=10"),
        }
        ordeal.play(games, restarts=5, mishap_every=8)
        print(f"{ordeal.figures['games']} games are sound, after {ordeal.kills.total()} kills", flush=True)
        if ordeal.kills.total() >= args.kills:
            break
    for name, figure in [*ordeal.kills.items(), *ordeal.figures.items()]:
        print(f"{figure:>7}  {'kills ' * (name in ordeal.kills)}{name}")
