"""Mistakes in an edition's ids and names: players must be able to type each name and mean one thing."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from moderator.editions.edition import Colour, Continent, Edition, Territory
from moderator.editions.names import name_key
from moderator.rules.board import JOKER

_LONGEST_NAME = 40
_LONGEST_NOTE = 500
ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
# Any other sign would end the name in an order.
_TYPEABLE = re.compile(r"[^\W\d_](?:[^\W_]|[ '’]|(?<=\w)[.-])*")

Named = Territory | Continent | Colour


def name_mistakes(edition: Edition) -> Iterator[str]:
    yield from _id("id", edition.id)
    yield from _text("name", edition.name)
    if edition.english:
        yield from _text("english", edition.english)
    for field, note in ("note", edition.note), ("english_note", edition.english_note):
        if len(note) > _LONGEST_NOTE:
            yield f"{field}: longer than {_LONGEST_NOTE} characters"
    if JOKER in edition.territories:
        yield f"territories.{JOKER}: this id is the joker's"
    yield from _table("colours", edition.colours)
    yield from _table("continents", edition.continents)
    yield from _table("territories", edition.territories)
    for language, nouns in edition.vocabulary.items():
        for thing, noun in nouns.items():
            yield from _name(f"vocabulary.{language}.{thing}.one", noun.one)
            yield from _name(f"vocabulary.{language}.{thing}.many", noun.many)


def names(thing: Named) -> Iterator[tuple[str, str]]:
    """All that it is called, each with the field that says so."""
    yield "name", thing.name
    if thing.english:
        yield "english", thing.english
    if isinstance(thing, Territory):
        yield from (("aliases", alias) for alias in thing.aliases)


def _table(table: str, things: Mapping[str, Named]) -> Iterator[str]:
    bearers: dict[str, str] = {}
    for key, thing in things.items():
        yield from _id(table, key)
        for field, name in names(thing):
            yield from _name(f"{table}.{key}.{field}", name)
            letters = "".join(name_key(name))
            if letters and (first := bearers.setdefault(letters, key)) != key:
                yield f"{table}.{key}.{field}: {name!r} reads the same as a name of {first}"


def _id(where: str, key: str) -> Iterator[str]:
    if not ID.fullmatch(key):
        yield f"{where}: {key!r} is not an id: use up to 40 of a-z, 0-9, - and _, as in 'nova-york'"


def _text(where: str, text: str) -> Iterator[str]:
    if not text.strip():
        yield f"{where}: it is empty"
    elif len(text) > _LONGEST_NAME:
        yield f"{where}: longer than {_LONGEST_NAME} characters"
    elif not text.isprintable():
        yield f"{where}: {text!r} has a line break or an invisible character"


def _name(where: str, name: str) -> Iterator[str]:
    if found := list(_text(where, name)):
        yield from found
    elif not _TYPEABLE.fullmatch(unicodedata.normalize("NFC", name)):
        yield f"{where}: {name!r} cannot be read in an order: begin with a letter, and use no signs but . - '"
