"""Whole games on a real Dovecot, while ticks are killed and overlap, and server and host fail."""

import io
import json
import time
from collections import Counter
from contextlib import redirect_stdout
from datetime import UTC, datetime, timedelta
from random import Random

from moderator.cli.main import main
from moderator.game.game import Game
from moderator.home.home import Home
from moderator.home.pulse import FATAL
from moderator.tick.tick import lasting_troubles
from tests.faults.audit import audit
from tests.faults.mishaps import Mishaps
from tests.faults.players import Player
from tests.faults.ticks import POINTS, Tick
from tests.hosting.world import World

_NAMES = ("Ana", "Bruno", "Carla", "Davi")
_MOST_TURNS = 2_000


class Ordeal:
    """The clock is simulated (`--now`), and players' mail is given its arrival time on that clock."""

    def __init__(self, server, folder, seed):
        self.server, self.path, self.chance = server, folder / "home", Random(seed)
        self.now = datetime(2020, 1, 6, 12, tzinfo=UTC)  # Dovecot takes no arrival time in the future.
        self.mailbox = server.make_home(self.path, since=self.now - timedelta(days=1)).address
        self.figures, self.kills = Counter(), Counter()
        self._tick_seconds = 0.5
        self._tables, self._faults, self._mishaps = {}, [], Mishaps(self)
        _warm_up(folder / "rehearsal")

    def play(self, games, restarts, mishap_every):
        """`games` maps a name to its number of players, edition and options. All run at once."""
        self._tables = {name: self._deal(name, *game) for name, game in games.items()}
        self.expect_health(Tick(self.path, self.now).wait())
        self._mishaps.forget_backups()
        for turn in range(1, _MOST_TURNS):
            self.now += timedelta(minutes=2)
            kills = self.kills.total()
            if restarts and turn % 12 == 0:
                restarts -= 1
                self._restart_server()
            elif self.chance.random() < 1 / mishap_every:
                self._mishaps.strike()
            else:
                self._suffer_a_fault()
            if self.chance.random() < 0.1:
                self._mishaps.back_up()
            self.let_them_read()
            if self.kills.total() > kills and self.chance.random() < 0.1:
                self.now += timedelta(days=3)  # The machine stays down past every deadline.
                self.figures["three-day outages after a kill"] += 1
                self.expect_health(Tick(self.path, self.now).wait())
                self._mishaps.forget_backups()  # An older one could not know that deadlines have moved.
                self.let_them_read()
            elif self._pass_time():
                break
        else:
            raise AssertionError("the games did not end")
        self.expect_health(Tick(self.path, self.now).wait())
        self.command("status")
        self.let_them_read()
        with Home(self.path) as home:
            assert home.store._sql("PRAGMA integrity_check") == [("ok",)]
            for name, players in self._tables.items():
                self.figures += audit(Game.named(home, name), players)

    def command(self, *arguments):
        with redirect_stdout(io.StringIO()):
            assert main(["--home", str(self.path), "--now", self.now.isoformat(), *arguments]) == 0

    def has_running_clocks(self):
        with Home(self.path) as home:
            return home.store.games.has_running_clocks()

    def let_them_read(self):
        self.now += timedelta(minutes=1)
        for players in self._tables.values():
            for player in players:
                player.read_mail(self.now)

    def _deal(self, name, seats, edition, *options):
        players = [Player(each, self.server, self.mailbox, self.chance) for each in _NAMES[:seats]]
        contacts = [f"{player.name} <{player.address}>" for player in players]
        self.command("new", name, "--player", *contacts, "--edition", str(edition), "--set", *options)
        return players

    def _suffer_a_fault(self):
        # Dealt from a pack, so that even a short game meets every kind.
        kinds = [*POINTS, "at a random moment", "at a random moment", "overlap"]
        self._faults = self._faults or self.chance.sample(kinds, len(kinds))
        fault, began = self._faults.pop(), time.monotonic()
        if fault == "overlap":
            ticks = [tick.wait() for tick in [Tick(self.path, self.now) for _ in range(3)]]
            self.figures["ticks that found another at work"] += sum(not tick.worked for tick in ticks)
            self._tick_seconds = (self._tick_seconds + time.monotonic() - began) / 2
        elif fault in POINTS:
            ticks = [Tick(self.path, self.now, fault, self.chance.randint(1, POINTS[fault])).wait()]
        else:
            ticks = [Tick(self.path, self.now)]
            ticks[0].kill_after(self.chance.uniform(0, self._tick_seconds))
            ticks[0].wait()
        for tick in ticks:
            self.figures["ticks"] += 1
            if tick.was_killed:
                self.kills[fault] += 1
            elif tick.status >= 0:
                self.expect_health(tick)

    def _restart_server(self):
        """It goes down under one tick, and stays down for another."""
        first = Tick(self.path, self.now)
        time.sleep(self.chance.uniform(0, self._tick_seconds / 2))
        self.server.stop()
        first.wait()
        second = Tick(self.path, self.now).wait()
        self.server.start()
        assert (first.status in (0, 1), second.status) == (True, 1), first.errors + second.errors
        assert all(" server " in line for line in (first.errors + second.errors).splitlines())
        self.figures.update({"server restarts": 1, "ticks": 2})

    def _pass_time(self):
        """Goes past the next deadline once nothing else is left to happen. True when all is over."""
        with Home(self.path) as home:
            if home.store.outbox.count(status="queued") or home.store.inbox.count(status="new"):
                return False
            if home.store.set_aside() or lasting_troubles(home):
                return False
            games = [
                game for name in self._tables if (game := Game.named(home, name).row).status == "running"
            ]
            wrote = sum(
                len(player.wrote) + player.late for players in self._tables.values() for player in players
            )
            fetched = "sender IN (SELECT value FROM json_each(?))"
            addresses = [player.address for players in self._tables.values() for player in players]
            if home.store.inbox._count(fetched, json.dumps(addresses)) < wrote:
                return False
        if games and all(game.wake > self.now for game in games):
            game = min(games, key=lambda game: game.deadline)
            self.chance.choice(self._tables[game.name]).write_too_late(game.deadline)
            self.now = max(self.now, game.deadline) + timedelta(minutes=1)
        return not games

    def expect_health(self, tick):
        if tick.errors and all(FATAL in line for line in tick.errors.splitlines()):
            self.figures["work set aside after three unlucky kills"] += 1
        else:
            assert (tick.status, tick.errors) == (0, ""), tick.errors


def _warm_up(folder):
    """Builds the grammar, templates and map once, for every child to inherit."""
    world = World(folder)
    world.new()
    world.play_step()
    world.home.store.close()
