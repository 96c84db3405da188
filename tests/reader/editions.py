"""Editions to read on, one of them with names that get in a reader's way."""

from msgspec.structs import replace

from moderator.editions.load import bundled, read_edition
from tests.paths import ISLANDS

AWKWARD_NAMES = (
    "Germânia",
    "Germânia Superior",
    "Germânia Inferior",
    "Zona 1",
    "Zona 2",
    "Sete Lagoas",
    "Novo México",
    "Rua Nova",
    "Trinidad e Tobago",
    "Terra de Ninguém",
    "Colômbia/Equador",
    "Côte d'Ivoire",
    "St. Pierre",
    "25 de Março",
)


def _renamed(edition, names):
    lands = dict(edition.territories)
    for key, name in zip(reversed(edition.territories), names, strict=False):
        lands[key] = replace(lands[key], name=name, english="", aliases=())
    return replace(edition, territories=lands)


EDITIONS = {
    "classic": bundled(),
    "roma": bundled("roma"),
    "islands": read_edition(ISLANDS),
    "awkward": _renamed(bundled(), AWKWARD_NAMES),
}
