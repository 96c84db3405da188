"""Names in an edition that would make orders unreadable."""

from moderator.editions.check_names import names
from moderator.editions.edition import Edition
from moderator.editions.names import name_key
from moderator.reader.grammar import VERBS, keyword

# A territory's name beats a keyword, and orders cannot do without these.
_NEEDED_WORDS = VERBS | {"FROM", "TO", "IN", "WITH", "ALL", "JOKER"}


def keyword_clashes(edition: Edition) -> list[str]:
    return [
        f"territories.{key}.{field}: orders use the word {words[0]!r}; add a word to {name!r}"
        for key, land in edition.territories.items()
        for field, name in names(land)
        if len(words := name_key(name)) == 1 and keyword(words[0]) in _NEEDED_WORDS
    ]
