"""A game as the steps that its page draws: each one's position, standings and sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from moderator.editions.edition import LANGUAGES, Edition, Language
from moderator.record.events import Named, Started, Undone
from moderator.record.history import Rewind, taken_back
from moderator.record.replay import Replay
from moderator.record.standings import Standing, standings, surprise, with_battle
from moderator.reports.map.scene import scene_of
from moderator.reports.narration import Narrator
from moderator.reports.words import Words
from moderator.rules import events as ev
from moderator.rules.battle import duels
from moderator.rules.board import Seat
from moderator.rules.position import Position

_UPSET = 0.8
_THROWS_AT_EACH_END = 5  # What lies between them in a long battle is summed up.
_KINDS: dict[type, str] = {Started: "deal", Undone: "undone", ev.Ended: "end"}
_OUTCOMES = {None: "planned", True: "won", False: "lost"}


class Fight(Struct, omit_defaults=True):
    land: str
    # Both sides' faces from the highest down, a 1 for each duel that the attack won, and the armies left.
    throws: list[tuple[str, str, str, int, int]]
    skipped: tuple[int, int, int] | None = None  # Throws left out of the middle, and what each side lost.
    conquest: bool = False
    upset: bool = False


class Line(Struct, omit_defaults=True):
    type: str
    words: dict[Language, tuple[str, str]]  # A sentence and its detail.
    colour: str = ""
    at: str = ""
    fight: Fight | None = None


class Step(Struct, kw_only=True):
    kind: str  # deal, placement, attack, battles, undone or end.
    round: int
    open: bool  # No order is revealed yet.
    undone: bool
    choosers: list[Seat]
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
        self.bookmark = start  # Where the latest phase opened. The steps before it are settled.

    def steps(self, events: Sequence[ev.Event]) -> Iterator[Step]:
        gone, opening, replay = taken_back(events), 0, self._replay
        for (first, kind), (end, _) in pairwise([*_beginnings(events), (len(events), "")]):
            opening = opening if kind == "battles" else first
            own = events[first:end]
            if isinstance(own[0], ev.Opened):
                self.bookmark = Bookmark(self._first + first, replay.names, replay.position, self._luck)
            lines = list(self._follow(own))
            is_open = isinstance(own[0], ev.Opened) and not replay.position.ordered
            # A phase that was cut short before any order is no step, unless something was said in it.
            if lines or not is_open or end == len(events):
                yield self._step(kind, events[opening:end], lines, is_open, first in gone)

    def _follow(self, events: Sequence[ev.Event]) -> Iterator[Line]:
        for event, following in zip(events, [*events[1:], None], strict=True):
            self._replay.follow(event)
            self._luck = self._lucks.follow(event, self._luck)
            if isinstance(event, ev.Battle):
                self._luck = with_battle(self._edition, self._luck, event)
            # A finished game's log goes on to name the card that was drawn.
            if not (isinstance(event, ev.Drew) and isinstance(following, ev.Received)):
                yield from self._lines(event)
            if isinstance(event, ev.Ended):
                for seat, name in self._replay.identities.items():
                    yield from self._lines(Named(seat, name))
                for seat, goal in self._replay.position.objectives.items():
                    yield from self._lines(ev.Assigned(seat, goal))

    def _lines(self, event: ev.Event) -> Iterator[Line]:
        kind, at = type(event).__name__.lower(), getattr(event, "at", "")
        fight = _fight(self._edition, event) if isinstance(event, ev.Battle) else None
        tellings = [narrator.tell(event) for narrator in self._narrators]
        for items in zip(*tellings, strict=True):
            words = {key: (item.text, item.detail) for key, item in zip(LANGUAGES, items, strict=True)}
            yield Line(kind, words, items[0].colour, at, fight)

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
        places = {seat: place for place, seat in enumerate(names)}
        return Step(
            kind=kind,
            round=position.round,
            open=is_open,
            undone=gone,
            choosers=[seat for seat in names if position.asked_of(seat)],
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


def _fight(board: Edition, battle: ev.Battle) -> Fight:
    throws, (attackers, defenders) = [], battle.armies
    for throw in battle.dice.split():
        attack, defence = ("".join(sorted(faces, reverse=True)) for faces in throw.split(":"))
        wins = duels(map(int, attack), map(int, defence))
        attackers, defenders = attackers - wins.count(False), defenders - wins.count(True)
        throws.append((attack, defence, "".join("01"[won] for won in wins), attackers, defenders))
    fight = Fight(battle.territory, throws, None, battle.conquest, abs(surprise(board, battle)) > _UPSET)
    middle = slice(_THROWS_AT_EACH_END, -_THROWS_AT_EACH_END)
    if len(skipped := throws[middle]) > 2:
        results = "".join(throw[2] for throw in skipped)
        fight.skipped = (len(skipped), results.count("0"), results.count("1"))
        del throws[middle]
    return fight
