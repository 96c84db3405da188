"""Whole logs of games between computer players, written in the sequence that hosting uses."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from random import Random

from moderator.bots.strategy import choose_orders
from moderator.editions.load import bundled
from moderator.record.events import LOG_FORMAT, Revealed, Started, Undone, Unsealed
from moderator.record.log import Head, audience, audiences, write_line
from moderator.record.replay import Replay
from moderator.rules import events as ev
from moderator.rules import referee
from moderator.rules.board import Rules
from moderator.rules.deal import deal
from moderator.rules.dice import SecretDice, commitment

NAMES = ("Ana", "Bruno", "Carla", "Davi", "Elisa", "Fábio")
DEFAULTS = Rules()


class Table:
    """A game and its log. After each public method the log is one that could be mailed."""

    def __init__(self, seed, seats=4, rules=DEFAULTS, edition=None, player=choose_orders):
        self.board, self.rules, self.player = edition or bundled(), rules, player
        self.seats = list(self.board.colours)[:seats] if isinstance(seats, int) else list(seats)
        self.rng = Random(seed)
        self.head, self.replay = Head(), Replay()
        self.events, self.lines = [], []
        self._secrets, self._orders = {}, {}
        self.game_secret = self._new_secret()
        players = dict(zip(self.seats, NAMES, strict=False))
        promise = commitment(self.game_secret)
        self.write(Started(LOG_FORMAT, f"jogo-{seed}", self.now, players, (), rules, promise, self.board))
        self.write(*deal(self.board, self.seats, SecretDice(self.game_secret)))
        self._open(*referee.next_phase(self.position), self._new_secret())

    @property
    def position(self):
        return self.replay.position

    @property
    def now(self):
        return (datetime(2027, 1, 4, 21, tzinfo=UTC) + timedelta(hours=12 * len(self._secrets))).isoformat()

    def log(self, reader=None):
        """The lines that a seat, or the public, may see: all of them once the game has ended."""
        pairs = zip(self.events, self.lines, strict=True)
        return [line for event, line in pairs if self.position.ended or audience(event) in audiences(reader)]

    def write(self, *events):
        for event in events:
            self.head, line = write_line(self.head, event)
            self.events.append(event)
            self.lines.append(line)
            self.replay.follow(event)

    def step(self):
        """Closes the open phase, or its decision step."""
        if self.position.questions:
            self._resolve()
        else:
            self._orders[self._turn] = self._ask(self.position.living)
            self._reveal()

    def play(self, rounds):
        while not self.position.ended and self.position.round <= rounds:
            self.step()
        return self

    def stop(self, reason):
        self.write(ev.Ended(reason, ()))
        self._close()

    def take_back(self, mode):
        deciding = bool(self.position.questions)
        number, phase = self._turn
        if not deciding:
            attack_before = self.rules.pace == "double" and phase == "placement"
            number, phase = number - (phase == "placement"), "attack" if attack_before else "placement"
        if not deciding or mode == "reopen":
            self.write(Revealed(self._secret))
        self.write(Undone(number, phase, mode, self.now))
        self._open(number, phase, self._secret if mode == "redo" else self._new_secret())
        if mode == "redo":
            self._reveal(at_once=not deciding)

    @property
    def _turn(self):
        """The phase in which the orders now in play were written."""
        return self.position.round, "placement" if self.rules.pace == "single" else self.position.phase

    @property
    def _secret(self):
        return self._secrets[self.position.commitment]

    def _new_secret(self):
        secret = self.rng.randbytes(32).hex()
        self._secrets[commitment(secret)] = secret
        return secret

    def _ask(self, seats: Iterable[str]):
        return {s: self.player(self.board, self.rules, self.position.seen_by(s), s, self.rng) for s in seats}

    def _open(self, number, phase, secret):
        self.write(ev.Opened(number, phase, commitment(secret), ev.RULES_VERSION, self.now))

    def _reveal(self, at_once=False):
        orders, dice = self._orders[self._turn], SecretDice(self._secret)
        self.write(*referee.reveal(self.board, self.rules, self.position, orders, dice).events)
        if at_once or not self.position.questions:
            self._resolve(at_once)

    def _resolve(self, at_once=False):
        answers = self._ask(seat for seat in self.position.living if self.position.asked_of(seat))
        dice, lots = SecretDice(self._secret), SecretDice(self.game_secret)
        self.write(*referee.resolve(self.board, self.rules, self.position, answers, dice, lots).events)
        if self.rules.pace == "single" and self.position.phase == "placement":
            self._open(self.position.round, "attack", self._secret)
            self._reveal(at_once)
        else:
            self._close()

    def _close(self):
        self.write(Revealed(self._secret))
        if self.position.ended:
            self.write(Unsealed(self.game_secret, self.head.sealed))
        else:
            self._open(*referee.next_phase(self.position), self._new_secret())


def game_log(seed, seats: int | Sequence[str] = 4, rules: Rules = DEFAULTS, rounds: int = 50) -> list[str]:
    """All the lines of a game that ends within `rounds`; else its public lines, with the next round open."""
    return Table(seed, seats, rules).play(rounds).log()
