"""His orders as a mail changes them, and the board as he sees it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from moderator.reader.reading import LARGEST_NUMBER, Situation
from moderator.rules.orders import ALL, Attack, Cut, Move, Order, Placement
from moderator.rules.position import Position
from moderator.rules.steps import due_kinds, step_of

RECENT = 40  # Lines that a change can refer to, so that a flood of them cannot slow the search.


class Share(NamedTuple):
    """A placement whose amount the rest of the mail decides."""

    territory: str
    part: str  # ALL, REST, HALF, BONUS or FREE; none when he gave no amount.


Route = Attack | Move
Placing = Placement | Share
Line = Order | Share
Kept = TypeVar("Kept", bound=Line)


class Book(NamedTuple):
    standing: tuple[Order, ...] = ()  # Those that the mail has not touched.
    earlier: tuple[Line, ...] = ()  # The mail's own, above a correction.
    written: tuple[Line, ...] = ()
    freed: tuple[Line, ...] = ()  # Just cancelled: the next order may inherit from them.

    @property
    def revisable(self) -> tuple[Line, ...]:
        return (*self.standing, *self.earlier)[-RECENT:]

    @property
    def own(self) -> tuple[Line, ...]:
        return (*self.earlier[-RECENT:], *self.written[-RECENT:])

    def changed(self, adds: tuple[Line, ...], drops: tuple[Line, ...]) -> "Book":
        def kept(lines: tuple[Kept, ...]) -> tuple[Kept, ...]:
            return tuple(line for line in lines if line not in drops) if drops else lines

        if any(line in self.freed for line in drops):
            return self._replace(written=self.written + adds, freed=kept(self.freed))
        return Book(kept(self.standing), kept(self.earlier), kept(self.written) + adds, kept(self.freed))


class Sight:
    """Without a position it is `blind`, and anything may be legal."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.board, self.seat = situation, situation.edition, situation.seat or ""
        self.position = situation.position if situation.position and self.seat else Position()
        self.owners, self.armies = self.position.owners, self.position.armies
        self.blind = not self.owners
        self.own = self.position.held(self.seat)
        self.step = "" if self.blind else step_of(self.position)
        self.placing = self.step == "placements"
        self.marching = not self.blind and "attacks" in due_kinds(situation.rules, step_of(self.position))

    def holds(self, land: str) -> bool:
        return self.owners.get(land) == self.seat

    def neighbours(self, land: str) -> tuple[str, ...]:
        return self.board.territories[land].neighbours

    def reaches(self, origin: str, target: str) -> bool:
        return self.holds(origin) and target in self.neighbours(origin)

    def spare(self, land: str, lines: Iterable[Line]) -> int:
        """The armies that these lines leave free to march from here."""
        armies = self.armies.get(land, LARGEST_NUMBER) - 1
        for line in () if self.blind else lines:
            if isinstance(line, Placement) and line.territory == land and self.placing:
                armies += line.armies
            elif isinstance(line, Route) and line.origin == land:
                if line.armies == ALL:
                    return 0
                armies -= line.armies
        return armies


def lands_of(line: Line) -> tuple[str, ...]:
    if isinstance(line, Route):
        return line.origin, line.target
    return (land,) if (land := getattr(line, "territory", "")) else ()


def touches(line: Line, lands: Iterable[str]) -> bool:
    return not {*lands_of(line)}.isdisjoint(lands)


def counted(lines: Sequence[Line], number: int) -> Sequence[Line]:
    """The line that an ordinal names, if there is one. The last is -1."""
    return lines[-1:] if number < 0 else lines[number - 1 : number] if number else ()


def armies_of(line: Line) -> int:
    """0 where it has no number."""
    return armies if isinstance(armies := getattr(line, "armies", 0), int) else 0


def subject(line: Line) -> tuple[object, ...]:
    """An amendment replaces the lines about the same thing."""
    kind = Placement if isinstance(line, Share) else type(line)
    return kind, *lands_of(line), line.seat if isinstance(line, Cut) else ""
