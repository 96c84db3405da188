"""What a player's mails of one round come to, in the order they arrived."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from moderator.rules.orders import KIND_OF, Order, Orders, gather, subject_of
from moderator.store.rows import Submission


class _Change(NamedTuple):
    """A mail that is in force, and what stood after it."""

    mail: Submission
    orders: Orders
    passed: frozenset[str]


class Standing(Struct, frozen=True):
    mails: tuple[Submission, ...] = ()
    changes: tuple[_Change, ...] = ()
    steps: frozenset[tuple[int, bool]] = frozenset()  # Those with a mail, and whether it was automatic.
    ready: Mapping[int, bool] = {}  # His last word in each step.
    times_changed: int = 0  # An undo is a change too.

    @property
    def orders(self) -> Orders:
        return self.changes[-1].orders if self.changes else Orders()

    @property
    def dropped(self) -> Orders:
        """What the last change took away, if that is all that it did."""
        if len(self.changes) < 2 or self.changes[-1].mail.orders.kinds:
            return Orders()
        left = self.orders.lines
        return gather([line for line in self.changes[-2].orders.lines if line not in left])

    @property
    def passed(self) -> frozenset[str]:
        """The kinds of order that a PASSO has cleared."""
        return self.changes[-1].passed if self.changes else frozenset()

    def after(self, mails: Sequence[Submission]) -> "Standing":
        """Only a mail that is out of its turn has the earlier ones gone through again."""
        if any(mail.arrived < last.arrived for last, mail in pairwise([*self.mails[-1:], *mails])):
            return fold([*self.mails, *mails])
        standing = self
        for mail in mails:
            standing = standing.without(mail.undoes)._noting(mail)._changed_by(mail)
        return standing

    def until(self, time: datetime) -> "Standing":
        return fold(mail for mail in self.mails if mail.arrived <= time)

    def without(self, key: int) -> "Standing":
        """With that mail's orders undone."""
        for at in reversed(range(len(self.changes)) if key else ()):
            if self.changes[at].mail.id == key:
                standing = replace(self, changes=self.changes[:at])
                for change in self.changes[at + 1 :]:
                    standing = standing._changed_by(change.mail)
                return standing
        return self

    def last_change(self, kinds: Iterable[str]) -> int:
        """The id of the last mail in force that touched one of these kinds, or 0."""
        wanted, mails = set(kinds), (change.mail for change in reversed(self.changes))
        return next((mail.id for mail in mails if wanted & kinds_changed(mail)), 0)

    def _noting(self, mail: Submission) -> "Standing":
        ready = self.ready if mail.ready is None else {**self.ready, mail.step: mail.ready}
        steps = self.steps | {(mail.step, mail.automatic)}
        times = self.times_changed + bool(mail.undoes or kinds_changed(mail))
        return Standing((*self.mails, mail), self.changes, steps, ready, times)

    def _changed_by(self, mail: Submission) -> "Standing":
        if not kinds_changed(mail):
            return self
        change = _Change(mail, _applied(self.orders, mail), self.passed.union(mail.clears))
        return replace(self, changes=(*self.changes, change))


def fold(mails: Iterable[Submission]) -> Standing:
    in_turn, standing = sorted(mails, key=lambda mail: mail.arrived), Standing()
    undone = {mail.undoes for mail in in_turn}
    for mail in in_turn:
        standing = standing._noting(mail)
        standing = standing if mail.id in undone else standing._changed_by(mail)
    return standing


def kinds_changed(mail: Submission) -> set[str]:
    return {*mail.orders.kinds, *mail.clears, *(mail.cancels.kinds if mail.cancels else ())}


def _applied(orders: Orders, mail: Submission) -> Orders:
    new = list(mail.orders.lines)
    lines = [line for line in orders.lines if KIND_OF[type(line)] not in mail.clears]
    if mail.cancels is not None:
        return gather(edited(lines, mail.cancels.lines, new))
    if mail.amends:
        subjects = set(map(subject_of, new))
        lines = [line for line in lines if subject_of(line) not in subjects]
        return gather(lines + [line for line in new if getattr(line, "armies", None) != 0])
    kinds = mail.orders.kinds
    return gather([line for line in lines if KIND_OF[type(line)] not in kinds] + new)


def edited(lines: list[Order], cancelled: list[Order], new: list[Order]) -> list[Order]:
    """Lines are served in their order, so a changed one keeps its place."""
    for old in (line for line in cancelled if line in lines):
        heirs = [line for line in new if subject_of(line)[:2] == subject_of(old)[:2]][:1]
        lines[(at := lines.index(old)) : at + 1] = heirs
        for heir in heirs:
            new.remove(heir)
    return lines + new
