"""An edition: a board with its names, colours and vocabulary. docs/editions.md describes the file."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from moderator.rules import board

FORMAT = 1
Language = Literal["pt", "en"]
LANGUAGES: tuple[Language, ...] = ("pt", "en")
Article = Literal["", "o", "a", "os", "as"]


class Territory(board.Territory, frozen=True, kw_only=True):
    name: str
    english: str = ""
    article: Article = ""  # Portuguese says "no Brasil", "na China" and "em Moscou".
    aliases: tuple[str, ...] = ()


class Continent(board.Continent, frozen=True, kw_only=True):
    name: str
    english: str = ""
    article: Article = ""


class Colour(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    english: str = ""
    rgb: str

    @property
    def spellings(self) -> list[str]:
        """ "Vermelha" is as good as "vermelho"."""
        return list(filter(None, (self.name, self.name[:-1] + "a", self.english)))


class Noun(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    one: str
    many: str
    feminine: bool = False


class Edition(board.Board, frozen=True, kw_only=True):
    format: int
    id: str
    name: str
    english: str = ""
    note: str = ""
    english_note: str = ""
    min_players: int = 3
    max_players: int = 6
    colours: Mapping[str, Colour]
    # What this edition calls a territory, an army and a continent, where it differs from War.
    vocabulary: Mapping[Language, Mapping[Literal["territory", "army", "continent"], Noun]] = {}
    territories: Mapping[str, Territory]
    continents: Mapping[str, Continent]


def name_of(thing: Territory | Continent | Colour | Edition, language: Language) -> str:
    return thing.english if language == "en" and thing.english else thing.name
