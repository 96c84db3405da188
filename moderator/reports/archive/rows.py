"""A game's log as rows. docs/archive.md describes the columns."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from moderator.record.events import AnyEvent, Notice, Said, Undone
from moderator.record.history import taken_back
from moderator.record.log import start_of
from moderator.record.replay import Replay
from moderator.record.standings import standings
from moderator.rules import events as ev
from moderator.rules.board import Objective
from moderator.rules.odds import win_chance
from moderator.rules.orders import ALL

Cell = str | int | float | None
Row = tuple[Cell, ...]
Tabulated = dict[str, list[Row]]


class Table(NamedTuple):
    key: tuple[str, ...]
    columns: dict[str, type]


def _in_phase(**columns: type) -> Table:
    """A table of things that happened, numbered in the log's order."""
    return Table(("id",), {"id": int, "phase": int, "round": int, **columns})


TABLES = {
    "game": Table(("name",), {"name": str, "edition": str, "started": str, "rounds": int, "ending": str}),
    "players": Table(
        ("seat",),
        {
            "seat": str,
            "name": str,
            "identity": str,
            "computer": int,
            "winner": int,
            "eliminated": int,
            "objective": str,
        },
    ),
    "territories": Table(("id",), {"id": str, "name": str, "continent": str}),
    "phases": Table(("id",), {"id": int, "round": int, "kind": str, "opened": str, "undone": int}),
    "orders": _in_phase(seat=str, kind=str, origin=str, territory=str, armies=int, rival=str),
    "placements": _in_phase(seat=str, territory=str, armies=int),
    "trades": _in_phase(seat=str, cards=str, armies=int, bonus=int),
    "marches": _in_phase(seat=str, kind=str, origin=str, territory=str, armies=int, fault=str),
    "battles": _in_phase(
        territory=str,
        attacker=str,
        defender=str,
        attackers=int,
        defenders=int,
        attackers_left=int,
        defenders_left=int,
        strike=int,
        conquest=int,
        chance=float,
        dice=str,
    ),
    "positions": Table(
        ("phase", "territory"), {"phase": int, "round": int, "territory": str, "seat": str, "armies": int}
    ),
    "standings": Table(
        ("phase", "seat"),
        {
            "phase": int,
            "round": int,
            "seat": str,
            "territories": int,
            "armies": int,
            "continents": int,
            "cards": int,
        },
    ),
    "messages": _in_phase(at=str, seat=str, text=str),
    "notices": _in_phase(at=str, matter=str, authority=str, seat=str, detail=str, until=str),
}
# A column of one of these names refers to that table, wherever it stands.
_REFERENCES = {
    "phase": "phases",
    **dict.fromkeys(("seat", "rival", "attacker", "defender"), "players"),
    **dict.fromkeys(("territory", "origin"), "territories"),
}


def references(table: str) -> list[tuple[str, str, str]]:
    """Each column that refers to another table, that table, and its key."""
    return [
        (column, other, TABLES[other].key[0])
        for column, other in _REFERENCES.items()
        if column in TABLES[table].columns and other != table
    ]


def tabulate(events: list[AnyEvent]) -> Tabulated:
    return _Tabulator(events).rows


class _Tabulator:
    def __init__(self, events: list[AnyEvent]) -> None:
        self.rows: Tabulated = {name: [] for name in TABLES}
        self._start = start_of(events)
        self._replay = Replay()
        self._eliminated: dict[str, int] = {}
        self._phases = self.rows["phases"]
        self._phases.append((0, 0, "deal", self._start.at, 0))
        self._is_open = True
        gone = taken_back(events)
        for index, event in enumerate(events):
            self._note(event, index in gone)
            self._replay.follow(event)
        self._sum_up()

    def _add(self, table: str, *cells: Cell) -> None:
        """The cells that follow the id, the phase and the round."""
        rows = self.rows[table]
        rows.append((len(rows) + 1, *self._phases[-1][:2], *cells))

    def _note(self, event: AnyEvent, undone: bool) -> None:
        match event:
            case ev.Opened():
                self._close_phase()
                self._phases.append((len(self._phases), event.round, event.phase, event.at, int(undone)))
                self._is_open = True
            case ev.Ended():
                self._close_phase()
            case Undone():
                self._is_open = False  # What was taken back while still open came to no position.
            case ev.Ordered() | ev.Decided():
                for order in _orders(event):
                    self._add("orders", event.seat, *order)
            case ev.Placed():
                for territory, armies in event.armies.items():
                    self._add("placements", event.seat, territory, armies)
            case ev.Traded():
                self._add("trades", event.seat, " ".join(event.cards), event.value, sum(event.bonus.values()))
            case ev.Marched() | ev.Moved():
                kind = "attack" if isinstance(event, ev.Marched) else "move"
                for leg in event.legs:
                    self._add("marches", event.seat, kind, leg.origin, leg.target, leg.armies, leg.fault)
            case ev.Battle():
                sides = (event.attacker, event.defender, *event.armies, *event.left)
                chance = win_chance(self._start.edition, *event.armies)
                result = (int(event.strike), int(event.conquest), chance)
                self._add("battles", event.territory, *sides, *result, event.dice)
            case ev.Eliminated():
                self._eliminated[event.seat] = self._replay.position.round
            case Said():
                self._add("messages", event.at, event.seat, event.text)
            case Notice():
                details = (event.seat, event.detail or None, event.until or None)
                self._add("notices", event.at, event.matter, event.by, *details)

    def _close_phase(self) -> None:
        if not self._is_open:
            return
        position, (phase, number, *_) = self._replay.position, self._phases[-1]
        self.rows["positions"] += [
            (phase, number, key, seat, position.armies[key]) for key, seat in position.owners.items()
        ]
        self.rows["standings"] += [
            (phase, number, row.seat, row.territories, row.armies, len(row.continents), row.cards)
            for row in sorted(standings(self._start.edition, position, {}), key=lambda row: row.seat)
        ]

    def _sum_up(self) -> None:
        start, position = self._start, self._replay.position
        ending = position.ended.reason if position.ended else None
        self.rows["game"] = [(start.game, start.edition.name, start.at, position.round, ending)]
        lands = start.edition.territories
        self.rows["territories"] = [(key, land.name, land.continent) for key, land in lands.items()]
        self.rows["players"] = [
            (
                seat,
                name,
                self._replay.identities.get(seat),
                int(seat in start.computers),
                int(bool(position.ended and seat in position.ended.winners)),
                self._eliminated[seat] if seat in position.out else None,
                _objective(position.objectives[seat]) if seat in position.objectives else None,
            )
            for seat, name in self._replay.names.items()
        ]


def _orders(event: ev.Ordered | ev.Decided) -> Iterator[Row]:
    if isinstance(event, ev.Decided):
        yield from (("cut", None, line.territory, line.armies, line.seat) for line in event.cuts)
        yield from (("target", None, line.territory, None, line.rival) for line in event.targets)
        return
    if event.silent:
        yield "silence", None, None, None, None
    yield from (("placement", None, line.territory, line.armies, None) for line in event.placements)
    for kind, lines in ("attack", event.attacks), ("move", event.moves):
        for line in lines:
            yield kind, line.origin, line.target, None if line.armies == ALL else line.armies, None


def _objective(goal: Objective) -> str:
    return msgspec.json.encode(goal).decode()
