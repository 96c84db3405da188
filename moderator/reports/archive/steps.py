"""A game as the steps that its page draws: each one's position, standings and sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from msgspec import Struct

from moderator.editions.edition import LANGUAGES, Edition, Language
from moderator.record.events import Named, Started, Undone
from moderator.record.history import Rewind, taken_back
from moderator.record.replay import Replay
from moderator.record.standings import Standing, standings, with_battle
from moderator.reports.archive.fights import Fight, fight_of
from moderator.reports.archive.links import moment
from moderator.reports.archive.questions import Question, open_questions
from moderator.reports.archive.story import highlights
from moderator.reports.document import Item
from moderator.reports.map.scene import scene_of
from moderator.reports.narration import Narrator
from moderator.reports.words import Words
from moderator.rules import events as ev
from moderator.rules.board import Seat
from moderator.rules.position import Position

_KINDS: dict[type, str] = {Started: "deal", Undone: "undone", ev.Ended: "end"}
_OUTCOMES = {None: "planned", True: "won", False: "lost"}


class Line(Struct, omit_defaults=True):
    type: str
    words: dict[Language, tuple[str, str]]  # A sentence and its detail.
    colour: str = ""
    at: str = ""
    fight: Fight | None = None
    moment: str = ""  # The battle's own, or the one that a highlight tells of.


class Step(Struct, kw_only=True):
    id: str
    kind: str  # deal, placement, attack, battles, undone or end.
    round: int
    open: bool  # No order is revealed yet.
    undone: bool
    questions: list[Question] = []  # Only the latest step has open ones.
    names: dict[Seat, str]
    owners: list[int]  # In the order of the edition's territories, as places in `names`.
    armies: list[int]
    standings: list[Standing]
    next_trade: int
    placed: dict[str, int]
    arrows: list[tuple[str, str, Seat, int, str]]
    conquered: list[str]
    lines: list[Line]


class Bookmark(Struct, frozen=True):
    """A place in the log, with all that is needed to tell the game from there."""

    line: int = 0
    names: dict[Seat, str] = {}
    position: Position = Position()
    luck: dict[Seat, float] = {}


def _beginnings(events: Sequence[ev.Event]) -> Iterator[tuple[int, str]]:
    kind = ""
    for index, event in enumerate(events):
        if isinstance(event, ev.Opened):
            yield index, (kind := event.phase)
        elif isinstance(event, ev.Battle) and kind == "attack":
            yield index, (kind := "battles")
        elif type(event) in _KINDS:
            yield index, (kind := _KINDS[type(event)])


class Teller:
    """Tells the events after a bookmark. None of them may take the game back to before it."""

    def __init__(self, edition: Edition, zone: str, start: Bookmark) -> None:
        self._edition, self._first = edition, start.line
        self._narrators = [Narrator(Words(key, edition, zone), start.names, dice=False) for key in LANGUAGES]
        self._replay, self._luck, self._lucks = Replay(), start.luck, Rewind[dict[Seat, float]]()
        self._replay.position, self._replay.names = start.position, start.names
        self._spare_names = count(1)
        self.bookmark = start  # Where the latest phase opened. The steps before it are settled.

    def steps(self, events: Sequence[ev.Event]) -> Iterator[Step]:
        gone, opening, replay = taken_back(events), 0, self._replay
        for (first, kind), (end, _) in pairwise([*_beginnings(events), (len(events), "")]):
            opening = opening if kind == "battles" else first
            own = events[first:end]
            if isinstance(own[0], ev.Opened):
                self.bookmark = Bookmark(self._first + first, replay.names, replay.position, self._luck)
            lines = list(self._follow(own))
            lines += self._ending(events) if kind == "end" else []
            is_open = isinstance(own[0], ev.Opened) and not replay.position.ordered
            # A phase that was cut short before any order is no step, unless something was said in it.
            if lines or not is_open or end == len(events):
                step = self._step(kind, events[opening:end], lines, is_open, first in gone)
                if end == len(events):
                    step.questions = open_questions(self._edition, replay.names, replay.position)
                yield step

    def _follow(self, events: Sequence[ev.Event]) -> Iterator[Line]:
        for event, following in zip(events, [*events[1:], None], strict=True):
            self._replay.follow(event)
            self._luck = self._lucks.follow(event, self._luck)
            if isinstance(event, ev.Battle):
                self._luck = with_battle(self._edition, self._luck, event)
            # A finished game's log goes on to name the card that was drawn.
            if not (isinstance(event, ev.Drew) and isinstance(following, ev.Received)):
                yield from self._lines(event)

    def _ending(self, events: Sequence[ev.Event]) -> Iterator[Line]:
        """The winners' objectives, the highlights, and then the others' secrets."""
        position = self._replay.position
        winners = position.ended.winners if position.ended else ()
        for seat in winners:
            yield from self._secrets(seat)
        for told in zip(*(highlights(narrator.words, events) for narrator in self._narrators), strict=True):
            yield _line("highlight", [each.item for each in told], moment=told[0].moment)
        for row in standings(self._edition, position, {}):
            yield from self._secrets(row.seat) if row.seat not in winners else ()

    def _secrets(self, seat: Seat) -> Iterator[Line]:
        if name := self._replay.identities.get(seat):
            yield from self._lines(Named(seat, name))
        if goal := self._replay.position.objectives.get(seat):
            yield from self._lines(ev.Assigned(seat, goal))

    def _lines(self, event: ev.Event) -> Iterator[Line]:
        kind, at = type(event).__name__.lower(), getattr(event, "at", "")
        fight = fight_of(self._edition, event) if isinstance(event, ev.Battle) else None
        tellings = [narrator.tell(event) for narrator in self._narrators]
        for items in zip(*tellings, strict=True):
            yield _line(kind, items, at, fight)

    def _step(
        self, kind: str, phase: Sequence[ev.Event], lines: list[Line], is_open: bool, gone: bool
    ) -> Step:
        board, position, names = self._edition, self._replay.position, self._replay.names
        scene = scene_of(self._narrators[0].words, "", {}, position, phase)
        arrows = [(a.origin, a.target, a.seat, a.armies, _OUTCOMES[a.won]) for a in scene.arrows]
        moves: Counter[tuple[str, str, Seat]] = Counter()
        for event in phase:
            if isinstance(event, ev.Moved):
                for leg in event.legs:
                    moves[leg.origin, leg.target, event.seat] += leg.armies
        # The step that stands keeps the plain name, so that a link to it outlives a take-back.
        name = moment(position.round, kind)
        name += f"-x{next(self._spare_names)}" if gone or kind == "undone" else ""
        for number, line in enumerate((line for line in lines if line.fight), 1):
            line.moment = f"{name}-{number}"
        places = {seat: place for place, seat in enumerate(names)}
        return Step(
            id=name,
            kind=kind,
            round=position.round,
            open=is_open,
            undone=gone,
            names=names,
            owners=[places[position.owners[key]] for key in board.territories],
            armies=[position.armies[key] for key in board.territories],
            standings=standings(board, position, {seat: round(n, 1) for seat, n in self._luck.items()}),
            next_trade=board.trade_value(position.trades),
            placed=dict(scene.placed),
            arrows=arrows + [(*way, armies, "moved") for way, armies in moves.items() if armies],
            conquered=sorted(scene.conquered),
            lines=lines,
        )


def _line(
    kind: str, items: Sequence[Item], at: str = "", fight: Fight | None = None, moment: str = ""
) -> Line:
    words = {key: (item.text, item.detail) for key, item in zip(LANGUAGES, items, strict=True)}
    return Line(kind, words, items[0].colour, at, fight, moment)
