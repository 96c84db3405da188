"""A plan says how to cut and stretch the real world into one edition's map."""

import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct

Place = tuple[float, float]  # Longitude and latitude.
Area = tuple[float, float, float, float]  # West, south, east and north.
OUTSIDE = "outside"  # The claim that holds land which is out of play.


class Claim(Struct, forbid_unknown_fields=True):
    # Countries, as CAN, and states, as CAN:Nova_Scotia. A state beats its country, which beats "*".
    units: str = "*"
    towns: tuple[Place, ...] = ()  # A unit with several claimants goes to the nearest town, piece by piece.
    fill: tuple[Area, ...] = ()  # Sea that becomes its land, to widen an isthmus.
    size: float = 1  # Multiplies the area that it is given.
    badge: tuple[int, int] | None = None  # A pixel near which its badge belongs, if the best fit is wrong.
    grow: float = 0  # Pixels added to its coast.


class Move(Struct, forbid_unknown_fields=True):
    territories: tuple[str, ...]
    scale: tuple[float, float] = (1, 1)
    shift: tuple[float, float] = (0, 0)  # Pixels.


class Crossing(Struct, forbid_unknown_fields=True):
    ends: tuple[str, str]
    via: tuple[int, int] | None = None  # A pixel at sea that both ports face; else the shortest way.
    wraps: bool = False  # Leaves by the left edge and comes back by the right.


class Plan(Struct, forbid_unknown_fields=True):
    width: int
    height: int
    meridians: tuple[tuple[float, float], ...]  # Longitude and x, before areas are evened out.
    parallels: tuple[tuple[float, float], ...]  # Latitude and y.
    area: float  # Square pixels of a middling territory.
    realism: float  # 0 makes all territories equally large; 1 keeps their proportions.
    wiggle: float  # Degrees by which a cut between towns strays from the straight line.
    banners: dict[str, tuple[int, int]]
    claims: dict[str, Claim]
    routes: tuple[Crossing, ...]
    moves: tuple[Move, ...] = ()
    omit: tuple[Area, ...] = ()  # Land to leave out.


def read_plan(path: Path) -> Plan:
    return msgspec.convert(tomllib.loads(path.read_text("utf-8")), Plan)
