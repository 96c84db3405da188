"""Names in an edition that would make orders unreadable."""

from moderator.editions.check_names import names
from moderator.editions.edition import Edition
from moderator.editions.names import name_key

# A territory's name beats a keyword, and orders cannot do without these.
_NEEDED_WORDS = (
    "troca mover cortar alvo coringa todos coloco ataco de do da para pra pro em no na com "
    "trade move cut target joker all place attack from to in with"
)


def keyword_clashes(edition: Edition) -> list[str]:
    return [
        f"territories.{key}.{field}: orders use the word {words[0]!r}; add a word to {name!r}"
        for key, land in edition.territories.items()
        for field, name in names(land)
        if len(words := name_key(name)) == 1 and words[0] in _NEEDED_WORDS.split()
    ]
