"""Plays a log's orders through the rules again, and compares each event with the logged one."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import Literal

import msgspec

from moderator.record.events import Aside, Revealed, Undone, Unsealed
from moderator.record.inputs import logged_answers, logged_orders
from moderator.record.log import Entry, WrongLine, audience, start_of
from moderator.record.replay import Replay
from moderator.record.stand_ins import (
    LoggedDice,
    RationedDice,
    TooManyDice,
    Unrevealed,
    dice_shown,
    with_blank_cards,
)
from moderator.rules import events as ev
from moderator.rules.deal import deal
from moderator.rules.dice import Dice, SecretDice, commitment, handover, phase_taken_back
from moderator.rules.position import Position
from moderator.rules.referee import next_phase, resolve, reveal

Step = Literal["dealt", "open", "asked", "resolved", "undone", "ended", "unsealed"]


class Audit:
    def __init__(self, entries: list[Entry]) -> None:
        self.start = start_of([entries[0].event])
        self.board, self.rules = self.start.edition, self.start.options
        self.replay = Replay([self.start])
        self.dice_checked = 0
        self.undone: list[str] = []
        self._last_line = entries[-1].number
        self._secrets = {
            commitment(event.secret): event.secret
            for _, event, _ in entries
            if isinstance(event, Revealed | Unsealed)
        }
        self._game_secret = self._secrets.get(self.start.commitment)
        # Reversed, so that the next entry is the cheap one to pop.
        self._ahead = [
            entry
            for entry in reversed(entries[1:])
            if not isinstance(entry.event, Aside) and self._can_check(entry.event)
        ]
        self._step: Step = "dealt"
        self._keeps = False  # Whether the next phase to open must repeat a commitment.
        self._revealed = False  # Since the last opening.
        self._spent = {self.start.commitment}  # Commitments that no new phase may use.

    def run(self) -> None:
        try:
            self._check_deal()
            while self._ahead:
                self._check_next()
        except (ArithmeticError, LookupError, ValueError) as error:
            # The rules trust their input, and a forged log's numbers can be anything.
            raise self._wrong(f"the rules cannot play this ({type(error).__name__}: {error})") from error
        waits = self._step in ("open", "asked") and self._position.commitment not in self._spent
        if not waits and self._step != "unsealed":
            raise WrongLine(self._last_line, "the log stops here, in the middle of a phase")

    def waiting(self) -> tuple[str, ...]:
        if self._position.ended:
            return ()
        rolls = ["the roll-offs of the phase that awaits a decision (until it closes)"]
        return (
            *(rolls if self._step == "asked" else []),
            "that the deal was random, and every private line (until the game ends)",
            "the cards drawn, and that traded cards were in their trader's hand (until the game ends)",
            "that nobody has met an objective yet (until the game ends)",
        )

    @property
    def _is_cut_short(self) -> bool:
        return not any(isinstance(entry.event, Unsealed | ev.Opened) for entry in self._ahead)

    def _check_next(self) -> None:
        event = self._ahead[-1].event
        match event, self._step, self._revealed:
            case ev.Opened() as opened, "dealt" | "resolved" | "undone", _:
                self._check_opening(opened)
            case ev.Ordered(), "open", False:
                self._check_reveal()
            case ev.Decided(), "asked", False:
                self._check_resolution()
            case Revealed(secret=secret), "open" | "asked" | "resolved" | "ended", False:
                if commitment(secret) != self._position.commitment:
                    raise self._wrong("this is not the secret that the phase was committed to")
                if self._step == "resolved" and self._keeps:
                    raise self._wrong("the attack phase, which shares this secret, should open here")
                self._spent.add(self._position.commitment)
                self._revealed = True
                self._take(self._step)
            case Undone() as undone, "open" | "asked", _:
                self._check_undoing(undone)
            case ev.Ended(reason="draw" | "aborted", winners=()), "open" | "asked", False:
                self._take("ended")
            case ev.Ended(reason="objective"), "resolved", False if self._is_cut_short:
                raise WrongLine(self._last_line, "the log stops here, before the game's secret is unsealed")
            case Unsealed(secret=secret), "ended", True:
                if secret != self._game_secret:
                    raise self._wrong("this is not the secret that the first line committed to")
                self._take("unsealed")
            case _:
                raise self._wrong(f"no '{event.__struct_config__.tag}' entry can stand here")

    @property
    def _position(self) -> Position:
        return self.replay.position

    def _wrong(self, reason: str) -> WrongLine:
        return WrongLine(self._ahead[-1].number if self._ahead else self._last_line, reason)

    def _can_check(self, event: ev.Event) -> bool:
        return self._game_secret is not None or not audience(event)

    def _take(self, step: Step) -> None:
        self.replay.follow(self._ahead.pop().event)
        self._step = step

    def _expect(self, events: Iterable[ev.Event], step: Step) -> None:
        for event in filter(self._can_check, events):
            if not self._ahead:
                raise self._wrong("the log stops here, in the middle of a phase")
            if self._ahead[-1].event != event:
                raise self._wrong(f"the rules give {msgspec.json.encode(event).decode()}")
            if self._position.commitment in self._secrets:
                self.dice_checked += dice_shown(event)
            self._take(step)
        self._step = step

    def _check_deal(self) -> None:
        if self._game_secret is not None:
            self._expect(deal(self.board, self.start.players, SecretDice(self._game_secret)), "dealt")
            return
        dealt = self._ahead[-1].event if self._ahead else None
        if not isinstance(dealt, ev.Dealt) or list(dealt.owners) != list(self.board.territories):
            raise self._wrong("the deal of every territory should stand here")
        counts = Counter(dealt.owners.values())
        most = max(counts.values())
        short = tuple(sorted(seat for seat in counts if counts[seat] == most - 1))
        even = set(counts) == set(self.start.players) and min(counts.values()) >= most - 1
        if not even or (dealt.jokers, dealt.spare_jokers) != (short, max(0, len(short) - self.board.jokers)):
            raise self._wrong("territories or jokers were not dealt evenly")
        self._take("dealt")

    def _check_opening(self, opened: ev.Opened) -> None:
        position = self._position
        if self._step == "resolved" and not self._revealed and not self._keeps:
            raise self._wrong("the secret of the phase that has closed should be revealed here")
        due = (position.round, position.phase) if self._step == "undone" else next_phase(position)
        if (opened.round, opened.phase) != due:
            raise self._wrong(f"the {due[1]} phase of round {due[0]} should open here")
        if not 1 <= opened.rules <= ev.RULES_VERSION:
            raise self._wrong(f"rules version {opened.rules} is unknown: it may need a newer moderator")
        if self._keeps:
            if opened.commitment != position.commitment:
                raise self._wrong("this phase must keep the secret that it was committed to")
        elif opened.commitment in self._spent:
            raise self._wrong("this phase needs a secret that was never used")
        self._revealed = False
        self._take("open")

    def _check_undoing(self, undone: Undone) -> None:
        reveals, self._keeps = handover(self.rules, self._position, undone.mode)
        if self._revealed != reveals:
            raise self._wrong("a take-back reveals the open secret first, unless it redoes that very phase")
        number, phase = phase_taken_back(self.rules, self._position)
        if not number or (undone.round, undone.phase) != (number, phase):
            raise self._wrong("only the phase whose orders were revealed last can be taken back")
        line = self._ahead[-1].number
        self.undone.append(f"line {line}: {undone.phase} of round {undone.round} ({undone.mode})")
        self._take("undone")

    def _step_inputs(self) -> tuple[list[Entry], Position, Dice]:
        """What is left of this phase's entries, and the position and dice to play them with."""
        borders = ev.Opened | Revealed | Undone
        entries = list(takewhile(lambda entry: not isinstance(entry.event, borders), reversed(self._ahead)))
        logged = [entry.event for entry in entries]
        position = self._position
        if self._game_secret is None:
            position = with_blank_cards(self.board, position, logged)
        secret = self._secrets.get(position.commitment)
        return entries, position, LoggedDice(logged) if secret is None else RationedDice(secret, logged)

    def _check_reveal(self) -> None:
        entries, position, dice = self._step_inputs()
        orders = logged_orders(self.board, entries, with_offers=self._game_secret is not None)
        try:
            events = reveal(self.board, self.rules, position, orders, dice).events
        except Unrevealed:
            raise self._unrevealed(entries) from None
        self._expect(events, "asked")
        if not self._position.questions:
            self._check_resolution()

    def _check_resolution(self) -> None:
        entries, position, dice = self._step_inputs()
        lots = SecretDice(self._game_secret or "")
        try:
            events = resolve(self.board, self.rules, position, logged_answers(entries), dice, lots).events
        except Unrevealed:
            raise self._unrevealed(entries) from None
        except TooManyDice:
            raise self._wrong("these battles need far more dice than the log shows") from None
        self._expect(events, "ended" if any(isinstance(event, ev.Ended) for event in events) else "resolved")
        self._keeps = handover(self.rules, self._position, "resolved").keeps

    def _unrevealed(self, entries: list[Entry]) -> WrongLine:
        """The fault is where the secret should be: after the phase's `entries`."""
        number = self._ahead[-len(entries) - 1].number if len(self._ahead) > len(entries) else self._last_line
        return WrongLine(number, "the phase above lacks a roll-off, or the secret that it was committed to")
