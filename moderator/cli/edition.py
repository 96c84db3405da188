"""`moderator edition check` and `moderator edition draw`."""

import argparse
from itertools import cycle
from pathlib import Path

from moderator.editions.atlas import read_shapes, shapes_for
from moderator.editions.check_tracks import doubts
from moderator.editions.edition import LANGUAGES, Language, name_of
from moderator.editions.fields import BadEdition
from moderator.editions.load import edition_path, read_edition
from moderator.editions.shapes import MAP_FILE
from moderator.errors import ModeratorError
from moderator.reader.clashes import keyword_clashes
from moderator.reports.map.picture import Scene, draw_map


def edition_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    check = actions.add_parser("check", help="name each mistake in an edition and its map")
    draw = actions.add_parser("draw", help="draw an edition's map, with sample armies")
    for action in check, draw:
        action.add_argument("edition", metavar="PATH", help="an edition's file or folder, or a bundled name")
    draw.add_argument("picture", type=Path, metavar="OUT.png")
    draw.add_argument("--language", choices=LANGUAGES, default="pt")


def run_edition(args: argparse.Namespace) -> None:
    path = edition_path(args.edition)
    if args.action == "check":
        _check(path)
    else:
        _draw(path, args.picture, args.language)


def _check(path: Path) -> None:
    found: list[str] = []
    try:
        edition = read_edition(path)
        found += [f"{path}: {mistake}" for mistake in keyword_clashes(edition)]
        shapes = read_shapes(path)
    except BadEdition as error:
        found += [f"{error.path}: {mistake}" for mistake in error.mistakes]
    if found:
        print("\n".join(found))
        count = f"{len(found)} mistakes" if len(found) > 1 else "1 mistake"
        raise ModeratorError(f"{count} in {path}; check again after mending, since one can hide another")
    borders = sum(len(land.neighbours) for land in edition.territories.values()) // 2
    players = " to ".join(map(str, sorted({edition.min_players, edition.max_players})))
    print(
        f"{edition.id}: no mistakes. {len(edition.territories)} territories,"
        f" {len(edition.continents)} continents, {borders} borders, {len(edition.objectives)} objectives,"
        f" {players} players, {'with' if shapes else 'no'} {MAP_FILE}."
    )
    for doubt in doubts(edition, shapes or shapes_for(edition)):
        print(f"{path.with_name(MAP_FILE) if shapes else 'the diagram'}: warning: {doubt}")


def _draw(path: Path, picture: Path, language: Language) -> None:
    if picture.suffix.lower() != ".png":
        raise ModeratorError(f"{picture}: the picture is a PNG, so its name must end in .png")
    edition = read_edition(path)
    scene = Scene(
        title=name_of(edition, language),
        owners=dict(zip(edition.territories, cycle(edition.colours))),
        armies=dict(zip(edition.territories, cycle((1, 3, 12, 2, 5, 1, 8, 24, 2, 4, 1)))),
        legend={seat: name_of(colour, language) for seat, colour in edition.colours.items()},
    )
    picture.write_bytes(draw_map(edition, read_shapes(path) or shapes_for(edition), language, scene))
