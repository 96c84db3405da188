"""Where lines of a log contradict each other: which of them is the false one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from moderator.record.events import AnyEvent, Revealed, Undone, Unsealed
from moderator.record.log import Entry, WrongLine
from moderator.record.stand_ins import dice_shown
from moderator.rules import events as ev
from moderator.rules.dice import commitment

_Written = ev.Ordered | ev.Decided


class Suspect(NamedTuple):
    entry: Entry
    # Each is what would have stood in its place if it were the false line. With none, that cannot be tried.
    cures: tuple[tuple[AnyEvent, ...], ...] = ()


class Clash(WrongLine):
    """The first suspect cannot be true if the others, which stand above it, are."""

    def __init__(self, reason: str, *suspects: Suspect) -> None:
        super().__init__(suspects[0].entry.number, reason)
        self.suspects = suspects

    def blaming(self, number: int, others: Iterable[int] = ()) -> WrongLine:
        clash = "" if number == self.number else f"it does not agree with line {self.number}: "
        return WrongLine(number, clash + self.reason, sorted(set(others) - {number}))


def mismatch(found: Entry, expected: ev.RuleEvent, above: Sequence[Entry]) -> Clash:
    """The rules give one event and the log another."""
    reason = f"the rules give {msgspec.json.encode(expected).decode()}"
    if isinstance(expected, ev.Question) and min(chain([1], *expected.rolls.values())) < 1:  # Blank faces.
        reason = f"a complete roll-off among {', '.join(expected.rolls)} should stand here"
    phase = list(takewhile(lambda entry: not isinstance(entry.event, ev.Opened), reversed(above)))[::-1]
    changed_added_or_dropped = (expected,), (), (expected, found.event)
    # Where orders or a decision are missing, no other seat's orders explain it.
    is_missing = isinstance(expected, _Written) and not isinstance(found.event, _Written)
    results = () if is_missing else (found.event, expected)
    inputs = [entry for entry in phase if any(_leads_to(entry.event, result) for result in results)]
    return Clash(reason, Suspect(found, changed_added_or_dropped), *map(Suspect, inputs))


def misplaced(found: Entry, previous: Entry) -> Clash:
    """Either this entry should not be there, or the one above it."""
    reason = f"no '{found.event.__struct_config__.tag}' entry can stand here"
    return Clash(reason, Suspect(found, ((),)), Suspect(previous, ((),)))


def false_secret(promise: str, above: Sequence[Entry], below: Sequence[Entry]) -> WrongLine:
    """The open phase's secret is not where it should be: below its entries."""
    opening = _opening(above, promise)
    has_dice = any(dice_shown(entry.event) for entry in above if entry.number > opening.number)
    for entry in below:
        if isinstance(entry.event, Revealed):
            # Only dice can show whether the secret or its commitment is the stranger.
            promised = _but(opening, commitment=commitment(entry.event.secret))
            reason = "this is not the secret that the phase was committed to"
            return Clash(reason, Suspect(entry), promised if has_dice else Suspect(opening))
        if isinstance(entry.event, ev.Opened | Undone | Unsealed):
            return WrongLine(entry.number, "the secret of the phase that has closed should be revealed here")
        has_dice = has_dice or dice_shown(entry.event) > 0
    return WrongLine((below or above)[-1].number, "the log stops here, before the phase's secret is revealed")


def false_game_secret(found: Entry, secret: str, start: Entry) -> Clash:
    reason = "this is not the secret that the first line committed to"
    return Clash(reason, Suspect(found), _but(start, commitment=commitment(secret)))


def secret_not_kept(found: Entry, opened: ev.Opened, promise: str, above: Sequence[Entry]) -> Clash:
    return Clash(
        "this phase must keep the secret that it was committed to",
        _but(found, commitment=promise),
        _but(_opening(above, promise), commitment=opened.commitment),
        *_other_mode(above[-1]),
    )


def secret_reused(found: Entry, above: Sequence[Entry]) -> Clash:
    return Clash("this phase needs a secret that was never used", Suspect(found), *_other_mode(above[-1]))


def single_out(entries: list[Entry], clash: Clash, plays: Callable[[list[Entry]], bool]) -> WrongLine:
    """Blames a line whose cure lets the whole log be played; else one that cannot be tried.

    The line at which the clash shows is always named: a forger may have played on from it."""
    if len(clash.suspects) == 1:
        return clash
    cured, untried = [], []
    for entry, cures in clash.suspects:
        above = [each for each in entries if each.number < entry.number]
        below = entries[len(above) + 1 :]
        if not cures:
            untried.append(entry.number)
        elif any(plays([*above, *(entry._replace(event=event) for event in cure), *below]) for cure in cures):
            cured.append(entry.number)
    likeliest = [*cured, *untried, clash.number]
    return clash.blaming(likeliest[0], likeliest)


def _but(entry: Entry, **changes: str) -> Suspect:
    return Suspect(entry, ((replace(entry.event, **changes),),))


def _opening(entries: Sequence[Entry], promise: str) -> Entry:
    return next(e for e in entries if isinstance(e.event, ev.Opened) and e.event.commitment == promise)


def _other_mode(entry: Entry) -> list[Suspect]:
    """A take-back is a suspect when the opening below it has the wrong kind of secret."""
    if not isinstance(entry.event, Undone):
        return []
    return [_but(entry, mode="redo" if entry.event.mode == "reopen" else "reopen")]


def _leads_to(written: AnyEvent, result: AnyEvent) -> bool:
    """Whether a line that the rules take on trust is one from which they work out `result`."""
    match written, result:
        case ev.Ordered(), ev.Ordered() | ev.Placed() | ev.Exceeded() | ev.Marched() | ev.Moved():
            return written.seat == result.seat
        case ev.Offered(), ev.Offered() | ev.Traded():
            return written.seat == result.seat
        case ev.Decided(), ev.Decided():
            return written.seat == result.seat
        case ev.Decided(), ev.Placed():
            return bool(result.cut) or any(line.seat == result.seat for line in written.cuts)
        case ev.Decided(), ev.Battle():
            return written.seat == result.attacker
    return False
