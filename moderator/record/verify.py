"""Checks a log: its chain, every rule and die, and that it extends an earlier copy."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from moderator.editions.check import mistakes
from moderator.record.audit import Audit
from moderator.record.blame import Clash, single_out
from moderator.record.events import Named, Notice, Said, Started, Unsealed
from moderator.record.log import (
    CHECK_LENGTH,
    EVERYONE,
    Entry,
    Head,
    WrongLine,
    advance,
    audience,
    numbered_lines,
    read_line,
)
from moderator.rules.events import Offered, Private

_MOST_UNREADABLE = 100
Result = TypeVar("Result")


class _WrongDigest(WrongLine):
    """The public lines are whole, so a private one was changed, added or dropped."""


@dataclass(frozen=True)
class Verdict:
    game: str
    head: Head
    rounds: int
    dice: int
    finished: bool
    waiting: tuple[str, ...]  # What cannot be checked yet.
    undone: tuple[str, ...]
    entries: list[Entry]


def verify(text: str) -> Verdict:
    """Raises WrongLine for the first line that is false."""
    entries, faults = _read(text)
    if not entries:
        raise faults[0] if faults else WrongLine(1, "the log is empty")
    # Past an unreadable line the other checks can only stumble on the gap; at the end, they blame the last
    # line that they could read.
    gap = min(faults[0].number, entries[-1].number) if faults else None

    def attempt(check: Callable[[list[Entry]], Result]) -> Result | None:
        try:
            return check(entries)
        except WrongLine as fault:
            if gap is None or fault.number < gap:
                faults.append(fault)
            return None

    audit, head, _ = attempt(_check_play), attempt(_check_chain), attempt(_check_frame)
    if faults or not audit or not head:
        raise _culprit(entries, faults)
    position = audit.replay.position
    return Verdict(
        audit.start.game,
        head,
        position.round,
        audit.dice_checked,
        position.ended is not None,
        audit.waiting(),
        tuple(audit.undone),
        entries,
    )


def check_extends(log: Verdict, earlier: Verdict) -> None:
    """Raises WrongLine, with a line of `log`, unless it begins with all that `earlier` holds.

    Private lines are compared where both logs hold that reader's."""
    ours, theirs = ({audience(entry.event) for entry in each.entries} for each in (log, earlier))
    new, old = ([e for e in each.entries if audience(e.event) in ours & theirs] for each in (log, earlier))
    for now, before in zip_longest(new[: len(old)], old):
        if now is None:
            raise WrongLine(log.entries[-1].number, "the log ends here, but the earlier one goes on")
        if now.fields != before.fields:
            raise WrongLine(now.number, f"it differs from line {before.number} of the earlier log")


def _culprit(entries: list[Entry], faults: list[WrongLine]) -> WrongLine:
    """A broken hash points at a line. Only where the hashes were made to fit must the play decide."""
    first = min(faults, key=lambda fault: fault.number)
    if not isinstance(first, Clash):
        return first
    if len(faults) == 1:
        return single_out(entries, first, _plays)
    private = [suspect.entry.number for suspect in first.suspects if audience(suspect.entry.event)]
    if private and any(isinstance(fault, _WrongDigest) for fault in faults):
        return first.blaming(private[0])
    return first


def _plays(entries: list[Entry]) -> bool:
    try:
        return bool(entries and _check_play(entries))
    except WrongLine:
        return False


def _read(text: str) -> tuple[list[Entry], list[WrongLine]]:
    """Reads on after a bad line, as the secrets below it may expose a fault above it."""
    entries: list[Entry] = []
    faults: list[WrongLine] = []
    for number, line in numbered_lines(text):
        try:
            entries.append(read_line(number, line))
        except WrongLine as fault:
            faults.append(fault)
            if len(faults) == _MOST_UNREADABLE:
                break
    return entries, faults


def _check_play(entries: list[Entry]) -> Audit:
    number, start, _ = entries[0]
    if not isinstance(start, Started):
        raise WrongLine(number, "a log begins with a 'started' entry")
    edition, seats = start.edition, set(start.players)
    if found := mistakes(edition):
        raise WrongLine(number, f"the edition is faulty: {found[0]}")
    fits = 2 <= len(seats) <= edition.max_players
    if not fits or not set(start.computers) <= seats <= set(edition.colours):
        raise WrongLine(number, "the players do not fit the edition")
    audit = Audit(entries)
    audit.run()
    return audit


def _check_chain(entries: list[Entry]) -> Head:
    head = Head()
    for number, event, fields in entries:
        if fields.get("to", EVERYONE) != audience(event):
            raise WrongLine(number, "it names the wrong reader")
        if ("n" in fields, "check" in fields, "to" not in fields) != (not audience(event),) * 3:
            raise WrongLine(number, "a public line has 'n' and 'check', and a private line only 'to'")
        head = advance(head, {key: value for key, value in fields.items() if key != "check"})
        if "to" in fields:
            continue
        if fields["n"] != head.count:
            raise WrongLine(number, f"entry {head.count} should stand here, not {fields['n']}")
        if fields["check"] != head.chain[:CHECK_LENGTH]:
            raise WrongLine(number, "it was changed: its check does not match the hash chain")
        if isinstance(event, Unsealed) and event.digest != head.sealed:
            # The rules would miss any other kind.
            unruled = [entry.number for entry in entries if isinstance(entry.event, Named | Offered)]
            raise _WrongDigest(number, "the private lines above do not match this digest", unruled)
    return head


def _check_frame(entries: list[Entry]) -> None:
    """What holds even for the entries that the rules do not play."""
    start, unsealed = entries[0].event, False
    seats = start.players if isinstance(start, Started) else {}
    for number, event, _ in entries:
        if unsealed:
            raise WrongLine(number, "nothing may follow the 'unsealed' entry")
        if isinstance(event, Private | Notice | Said) and event.seat is not None and event.seat not in seats:
            raise WrongLine(number, f"nobody sits at '{event.seat}'")
        unsealed = isinstance(event, Unsealed)
