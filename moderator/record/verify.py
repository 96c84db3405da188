"""Checks a log: its chain, every rule and die, and that it extends an earlier copy."""

from dataclasses import dataclass

from moderator.record.audit import Audit
from moderator.record.events import Unsealed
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
    """Raises WrongLine for the first line that is wrong."""
    entries: list[Entry] = []
    faults: list[WrongLine] = []
    for number, line in numbered_lines(text):
        try:
            entries.append(read_line(number, line))
        except WrongLine as fault:
            faults.append(fault)
    if not entries:
        raise faults[0] if faults else WrongLine(1, "the log is empty")
    # With a line unreadable, the replay can only stumble on the gap.
    readable = not faults
    try:
        audit = Audit(entries)
        audit.run()
    except WrongLine as fault:
        if readable or fault.number < faults[0].number:
            faults.append(fault)
    try:
        head = _check_chain(entries)
    except WrongLine as fault:
        faults.append(fault)
    if faults:
        raise min(faults, key=lambda fault: fault.number)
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


def _check_chain(entries: list[Entry]) -> Head:
    head = Head()
    for number, event, fields in entries:
        if fields.get("to", EVERYONE) != audience(event) or fields.get("to") == EVERYONE:
            raise WrongLine(number, "it names the wrong reader")
        if isinstance(event, Unsealed) and event.digest != head.sealed:
            raise WrongLine(number, "the private lines above do not match this digest")
        head = advance(head, {key: value for key, value in fields.items() if key != "check"})
        if "to" in fields:
            continue
        if fields.get("n") != head.count:
            raise WrongLine(number, f"entry {head.count} should stand here, not {fields.get('n')}")
        if fields.get("check") != head.chain[:CHECK_LENGTH]:
            raise WrongLine(number, "it was changed: its check does not match the hash chain")
    return head


def check_extends(log: Verdict, earlier: Verdict) -> None:
    """Raises WrongLine, with a line of `log`, unless it begins with all that `earlier` holds."""
    readers = {audience(entry.event) for entry in log.entries}
    for reader in sorted(readers):
        new = [entry for entry in log.entries if audience(entry.event) == reader]
        old = [entry for entry in earlier.entries if audience(entry.event) == reader]
        for now, before in zip(new, old, strict=False):
            if now.fields != before.fields:
                raise WrongLine(now.number, f"it differs from line {before.number} of the earlier log")
    if log.head.count < earlier.head.count:
        raise WrongLine(log.entries[-1].number, "the log ends here, but the earlier one goes on")
