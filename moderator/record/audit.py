"""Plays a log's orders through the rules again, and compares each event with the logged one."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import Literal

from moderator.record import blame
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
from moderator.rules.deal import deal, evened_out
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
        unsealed = (event.secret for _, event, _ in entries if isinstance(event, Unsealed))
        self._game_secret = next((s for s in unsealed if commitment(s) == self.start.commitment), None)
        self._secret: str | None = None  # The open phase's, if the log reveals it where it should.
        # Reversed, so that the next entry is the cheap one to pop.
        self._ahead = [
            entry
            for entry in reversed(entries[1:])
            if not isinstance(entry.event, Aside) and self._can_check(entry.event)
        ]
        self._behind = entries[:1]
        self._step: Step = "dealt"
        self._keeps = False  # Whether the next phase to open must repeat a commitment.
        self._revealed = False  # Since the last opening.
        # Commitments that no new phase may use, with their secrets.
        self._spent = {self.start.commitment: self._game_secret}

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
            where = "before its secrets are revealed" if self._step == "ended" else "in the middle of a phase"
            raise WrongLine(self._last_line, f"the log stops here, {where}")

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
                    raise self._unrevealed()
                if self._step == "resolved" and self._keeps:
                    raise self._wrong("the attack phase, which shares this secret, should open here")
                self._spent[self._position.commitment] = secret
                self._revealed = True
                self._take(self._step)
            case Undone() as undone, "open" | "asked", _:
                self._check_undoing(undone)
            case ev.Ended(reason="draw" | "aborted", winners=()), "open" | "asked", False:
                self._take("ended")
            case ev.Ended(reason="objective"), "resolved", False if self._game_secret is None:
                self._take("ended")  # The fault is below, where the game's secret should be.
            case Unsealed(secret=secret), "ended", True:
                if secret != self._game_secret:
                    raise blame.false_game_secret(self._ahead[-1], secret, self._behind[0])
                self._take("unsealed")
            case Unsealed(), "open" | "asked", True:
                raise WrongLine(self._behind[-1].number, "an 'ended' entry should stand here")
            case _:
                raise blame.misplaced(self._ahead[-1], self._behind[-1])

    @property
    def _position(self) -> Position:
        return self.replay.position

    def _wrong(self, reason: str) -> WrongLine:
        return WrongLine(self._ahead[-1].number if self._ahead else self._last_line, reason)

    def _unrevealed(self) -> WrongLine:
        return blame.false_secret(self._position.commitment, self._behind, self._ahead[::-1])

    def _can_check(self, event: ev.Event) -> bool:
        return self._game_secret is not None or not audience(event)

    def _take(self, step: Step) -> None:
        self._behind.append(self._ahead.pop())
        self.replay.follow(self._behind[-1].event)
        self._step = step

    def _expect(self, events: Iterable[ev.RuleEvent], step: Step) -> None:
        for event in filter(self._can_check, events):
            if not self._ahead:
                raise self._wrong("the log stops here, in the middle of a phase")
            found = self._ahead[-1]
            # Without the game's secret, nobody can tell who else has won.
            unknowable = self._game_secret is None and isinstance(event, ev.Ended) and _is_won(found.event)
            if found.event != event and not unknowable:
                raise blame.mismatch(found, event, self._behind)
            if self._secret is not None:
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
        even = set(counts) == set(self.start.players) and max(counts.values()) - min(counts.values()) <= 1
        if not even or dealt != evened_out(self.board, dealt.owners):
            raise self._wrong("territories, jokers or armies were not dealt evenly")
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
        if self._keeps and opened.commitment != position.commitment:
            raise blame.secret_not_kept(self._ahead[-1], opened, position.commitment, self._behind)
        if not self._keeps and opened.commitment in self._spent:
            raise blame.secret_reused(self._ahead[-1], self._behind)
        below = next((e.secret for _, e, _ in reversed(self._ahead) if isinstance(e, Revealed)), "")
        self._secret = below if commitment(below) == opened.commitment else self._spent.get(opened.commitment)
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
        secret = self._secret
        return entries, position, LoggedDice(logged) if secret is None else RationedDice(secret, logged)

    def _check_reveal(self) -> None:
        entries, position, dice = self._step_inputs()
        orders = logged_orders(self.board, entries, with_offers=self._game_secret is not None)
        self._expect(reveal(self.board, self.rules, position, orders, dice).events, "asked")
        if not self._position.questions:
            self._check_resolution()

    def _check_resolution(self) -> None:
        entries, position, dice = self._step_inputs()
        lots = SecretDice(self._game_secret or "")
        try:
            events = resolve(self.board, self.rules, position, logged_answers(entries), dice, lots).events
        except Unrevealed:
            raise self._unrevealed() from None
        except TooManyDice:
            raise self._wrong("these battles need far more dice than the log shows") from None
        self._expect(events, "ended" if any(isinstance(event, ev.Ended) for event in events) else "resolved")
        self._keeps = handover(self.rules, self._position, "resolved").keeps


def _is_won(event: ev.Event) -> bool:
    return isinstance(event, ev.Ended) and event.reason == "objective"
