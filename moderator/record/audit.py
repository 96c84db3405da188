"""Plays a log's orders through the rules again, and compares each event with the logged one."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import Literal

import msgspec

from moderator.editions.check import mistakes
from moderator.record.events import Named, Notice, Revealed, Said, Undone, Unsealed
from moderator.record.log import Entry, WrongLine, audience, start_of
from moderator.record.replay import Replay
from moderator.record.stand_ins import LoggedDice, Unrevealed, with_blank_cards
from moderator.rules import events as ev
from moderator.rules.board import JOKER
from moderator.rules.deal import deal
from moderator.rules.dice import Dice, SecretDice, commitment
from moderator.rules.orders import Orders, Trade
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
        self._step: Step = "dealt"
        self._secrets: dict[str, str] = {}  # Those revealed so far, by commitment.
        self._redo = False
        self._game_secret = self._find_game_secret(entries)
        self._check_seats(entries)
        # Reversed, so that the next entry is the cheap one to pop.
        self._ahead = [
            entry
            for entry in reversed(entries[1:])
            if not isinstance(entry.event, Named | Notice | Said) and self._can_check(entry.event)
        ]

    def run(self) -> None:
        self._check_deal()
        while self._ahead:
            number, event, _ = self._ahead[-1]
            match event, self._step:
                case ev.Opened() as opened, "dealt" | "resolved" | "undone":
                    self._check_opening(number, opened)
                    self._take("open")
                case ev.Ordered(), "open" if self._is_sealed:
                    self._check_reveal(number)
                case ev.Decided(), "asked" if self._is_sealed:
                    self._check_resolution(number)
                case Revealed(), "open" | "asked" | "resolved" | "ended":
                    self._secrets[self._position.commitment] = self._phase_secret() or ""
                    self._take(self._step)
                case Undone() as undone, "open" | "asked":
                    self._check_undoing(number, undone)
                case ev.Ended(reason="draw" | "aborted", winners=()), "open" | "asked":
                    self._take("ended")
                case Unsealed(), "ended" if self._is_revealed:
                    self._take("unsealed")
                case _:
                    raise WrongLine(number, f"a '{event.__struct_config__.tag}' entry cannot stand here")
        if self._step != "unsealed" and (self._step not in ("open", "asked") or self._is_revealed):
            raise WrongLine(self._last_line, "the log stops in the middle of a phase")

    def waiting(self) -> tuple[str, ...]:
        if self._position.ended:
            return ()
        rolls = ["the roll-offs of the phase that awaits a decision (until it closes)"]
        return (
            *(rolls if self._step == "asked" else []),
            "that the deal and the objectives were random (until the game ends)",
            "the cards drawn, and that traded cards were in their trader's hand (until the game ends)",
            "that nobody has met an objective yet (until the game ends)",
        )

    @property
    def _position(self) -> Position:
        return self.replay.position

    @property
    def _is_revealed(self) -> bool:
        return self._position.commitment in self._secrets

    @property
    def _is_sealed(self) -> bool:
        """A revealed secret governs no later orders; a redo only plays the earlier ones again."""
        return self._redo or not self._is_revealed

    def _can_check(self, event: ev.Event) -> bool:
        return self._game_secret is not None or not audience(event)

    def _find_game_secret(self, entries: list[Entry]) -> str | None:
        for number, event, _ in entries:
            if isinstance(event, Unsealed):
                if commitment(event.secret) != self.start.commitment:
                    raise WrongLine(number, "this is not the secret that the first line committed to")
                return event.secret
        return None

    def _check_seats(self, entries: list[Entry]) -> None:
        if found := mistakes(self.board):
            raise WrongLine(entries[0].number, f"the edition is faulty: {found[0]}")
        seats = set(self.start.players)
        if not seats <= set(self.board.colours) or not 2 <= len(seats) <= self.board.max_players:
            raise WrongLine(entries[0].number, "the players do not fit the edition")
        for number, event, _ in entries:
            if isinstance(event, Named | Notice | Said) and event.seat not in (None, *seats):
                raise WrongLine(number, f"nobody sits at '{event.seat}'")

    def _take(self, step: Step) -> None:
        self.replay.follow(self._ahead.pop().event)
        self._step = step

    def _expect(self, events: Iterable[ev.Event], step: Step) -> None:
        for event in filter(self._can_check, events):
            if not self._ahead or self._ahead[-1].event != event:
                number = self._ahead[-1].number if self._ahead else self._last_line
                raise WrongLine(number, f"the rules give {msgspec.json.encode(event).decode()[:300]}")
            self._take(step)
        self._step = step

    def _check_deal(self) -> None:
        if self._game_secret is not None:
            self._expect(deal(self.board, self.start.players, SecretDice(self._game_secret)), "dealt")
            return
        number, dealt, _ = self._ahead[-1] if self._ahead else (self._last_line, None, None)
        if not isinstance(dealt, ev.Dealt) or list(dealt.owners) != list(self.board.territories):
            raise WrongLine(number, "the deal of every territory should stand here")
        counts = Counter(dealt.owners.values())
        most = max(counts.values())
        short = tuple(sorted(seat for seat in counts if counts[seat] == most - 1))
        even = set(counts) == set(self.start.players) and min(counts.values()) >= most - 1
        if not even or (dealt.jokers, dealt.spare_jokers) != (short, max(0, len(short) - self.board.jokers)):
            raise WrongLine(number, "territories or jokers were not dealt evenly")
        self._take("dealt")

    def _check_opening(self, number: int, opened: ev.Opened) -> None:
        position = self._position
        due = (position.round, position.phase) if self._step == "undone" else next_phase(position)
        if (opened.round, opened.phase) != due:
            raise WrongLine(number, f"the {due[1]} phase of round {due[0]} should open here")
        if not 1 <= opened.rules <= ev.RULES_VERSION:
            raise WrongLine(number, f"rules version {opened.rules} needs a newer moderator")
        shared = self.rules.pace == "single" and opened.phase == "attack"
        if shared or (self._step == "undone" and self._redo):
            if opened.commitment != position.commitment:
                raise WrongLine(number, "this phase must keep the secret that it was committed to")
            return
        self._redo = False
        if opened.commitment in self._secrets:
            raise WrongLine(number, "this phase's secret was revealed before its orders were due")
        if self._step == "resolved" and not self._is_revealed:
            raise WrongLine(number, "the secret of the phase before was never revealed")

    def _check_undoing(self, number: int, undone: Undone) -> None:
        self._redo = undone.mode == "redo"
        try:
            self._take("undone")
        except KeyError:
            raise WrongLine(number, "it takes back a phase that was never opened") from None
        self.undone.append(f"line {number}: {undone.phase} of round {undone.round} ({undone.mode})")

    def _phase_secret(self) -> str | None:
        promised = self._position.commitment
        for number, event, _ in reversed(self._ahead):
            if isinstance(event, Revealed):
                if commitment(event.secret) != promised:
                    raise WrongLine(number, "this is not the secret that the phase was committed to")
                return event.secret
            if isinstance(event, ev.Opened) and event.commitment != promised:
                break
        return self._secrets.get(promised)

    def _step_inputs(self) -> tuple[list[ev.Event], Position, Dice]:
        """This phase's logged events, and the position and dice to play them with."""
        borders = ev.Opened | Revealed | Undone
        entries = list(takewhile(lambda entry: not isinstance(entry.event, borders), reversed(self._ahead)))
        for entry in entries:
            self._check_names(entry)
        logged: list[ev.Event] = [entry.event for entry in entries]
        position = self._position
        if self._game_secret is None:
            position = with_blank_cards(self.board, position, logged)
        secret = self._phase_secret()
        return logged, position, LoggedDice(logged) if secret is None else SecretDice(secret)

    def _check_names(self, entry: Entry) -> None:
        match entry.event:
            case ev.Ordered(placements=placements, attacks=attacks, moves=moves):
                names = [line.territory for line in placements]
                names += [name for lines in (attacks, moves) for g in lines for name in (g.origin, g.target)]
            case ev.Offered(trades=trades):
                names = [card for line in trades for card in line.cards if card != JOKER]
            case ev.Traded(cards=cards):
                names = [card for card in cards if card != JOKER]
            case _:
                return
        if unknown := [name for name in names if name not in self.board.territories]:
            raise WrongLine(entry.number, f"'{unknown[0]}' is not on the board")

    def _check_reveal(self, number: int) -> None:
        logged, position, dice = self._step_inputs()
        trades = {e.seat: (Trade(e.cards),) for e in logged if isinstance(e, ev.Traded)}
        if self._game_secret is not None:
            trades = {e.seat: e.trades for e in logged if isinstance(e, ev.Offered)}
        orders = {
            e.seat: Orders(e.placements, trades.get(e.seat, ()), e.attacks, e.moves)
            for e in logged
            if isinstance(e, ev.Ordered) and not e.silent
        }
        try:
            events = reveal(self.board, self.rules, position, orders, dice).events
        except Unrevealed:
            raise WrongLine(number, "these orders call for a roll-off that the log does not show") from None
        self._count_dice(events, dice)
        self._expect(events, "asked")
        if not self._position.questions:
            self._check_resolution(number)

    def _check_resolution(self, number: int) -> None:
        logged, position, dice = self._step_inputs()
        answers = {
            e.seat: Orders(cuts=e.cuts, targets=e.targets) for e in logged if isinstance(e, ev.Decided)
        }
        lots = SecretDice(self._game_secret or "")
        try:
            events = resolve(self.board, self.rules, position, answers, dice, lots).events
        except Unrevealed:
            raise WrongLine(self._last_line, f"the secret for line {number} was never revealed") from None
        self._count_dice(events, dice)
        self._expect(events, "ended" if isinstance(events[-1] if events else None, ev.Ended) else "resolved")

    def _count_dice(self, events: Iterable[ev.Event], dice: Dice) -> None:
        for event in events if isinstance(dice, SecretDice) else ():
            if isinstance(event, ev.Battle):
                self.dice_checked += sum(map(str.isdigit, event.dice))
            elif isinstance(event, ev.Exceeded | ev.Contested | ev.Inherited):
                self.dice_checked += sum(map(len, event.rolls.values()))
