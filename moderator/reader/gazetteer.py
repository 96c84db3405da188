"""Finds an edition's territories by name, alias, abbreviation or slip."""

import re
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from moderator.editions.edition import Edition
from moderator.editions.names import fold, name_key

Key = tuple[str, ...]
_LINKS = {"de", "do", "da", "dos", "das", "e", "of", "the"}
_NOUNS = {"army": "ARMIES", "territory": "PLACES", "continent": "LABEL"}
_SHORTEST_ABBREVIATION = 3
_SHORTEST_SLIP = 4
_TWO_SLIPS = 8
_STEM = 5
_ENDING = re.compile("(?:es|an|en[cs]|z?inh|za)?[aeo]s?$")
_DEMONYM = re.compile(r"\w{3}(?:an[oa]?s?|ic[oa]s?|eus?|eias?)$")
_KEPT = 16
# Spellings of one sound.
_SOUNDS = (
    ("w", "v"),
    ("y", "i"),
    ("tch", "ch"),
    ("qu|ck|c(?![eih])", "k"),
    ("[zc](?!h)", "s"),
    (r"(.)\1", r"\1"),
)
_gazetteers: dict[int, "Gazetteer"] = {}


def gazetteer_of(edition: Edition) -> "Gazetteer":
    # An edition is unhashable; its gazetteer keeps it alive, and so its id unique.
    if id(edition) not in _gazetteers:
        if len(_gazetteers) >= _KEPT:
            del _gazetteers[next(iter(_gazetteers))]
        _gazetteers[id(edition)] = Gazetteer(edition)
    return _gazetteers[id(edition)]


class Gazetteer:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        lands = edition.territories.items()
        names = {alias: key for key, land in lands for alias in land.aliases}
        names |= {land.english: key for key, land in lands if land.english}
        names |= {land.name: key for key, land in lands}
        self.exact: dict[Key, str] = {name_key(name): key for name, key in names.items()}
        self.continents = {
            name_key(name): key
            for key, land in edition.continents.items()
            for name in (land.name, land.english)
            if name
        }
        self.nouns = {
            fold(form): _NOUNS[thing]
            for nouns in edition.vocabulary.values()
            for thing, noun in nouns.items()
            for form in (noun.one, noun.many)
        }
        self.signs = set(re.findall(r"[^\w\s.-]", "".join(names)))  # As in "Colômbia/Venezuela".
        self.longest = max(map(len, [*self.exact, *self.continents]))
        self.first_words = {words[0] for words in [*self.exact, *self.continents]}
        self.beginnings = {words[:size] for words in self.exact for size in range(1, len(words))}
        self._joined = {"".join(words): key for words, key in self.exact.items()}
        self._by_sound = {_sound(name): key for name, key in self._joined.items()}
        self._phrases = ["".join(words) for words in self.exact if len(words) > 1]
        self._phrase_initials = {phrase[0] for phrase in self._phrases}
        self._spellings = list(self._joined)
        self._by_initial: dict[str, list[tuple[Key, str]]] = {}
        self._by_nickname: dict[str, list[str]] = {}
        for words, key in self.exact.items():
            main = _main(words)
            self._by_initial.setdefault(main[0][0], []).append((main, key))
            for nickname in _nicknames(main):
                self._by_nickname.setdefault(nickname, []).append(key)
        self.guess = lru_cache(maxsize=4096)(self._guess)

    def _guess(self, words: Key) -> tuple[str, ...]:
        """The territories that these words abbreviate or, failing that, misspell."""
        typed = "".join(words)
        if typed in self._joined:
            return (self._joined[typed],)
        if len(words) > 1 and typed[0] not in self._phrase_initials:
            return ()
        main = _main(words)
        found = list(self._by_nickname.get(typed, ()))
        if found or sum(map(len, main)) >= _SHORTEST_ABBREVIATION:
            found += [
                key
                for name, key in self._by_initial.get(main[0][0], ())
                if len(main) <= len(name) and all(map(str.startswith, name, main))
            ]
        found = found or self._slips(typed, phrase=len(words) > 1)
        return tuple(dict.fromkeys(self._alike(typed) if not found and len(words) == 1 else found))

    def _alike(self, typed: str) -> list[str]:
        """By sound, as Otava, or by a long beginning, as Califa and "franceses"."""
        if (sound := _sound(typed)) in self._by_sound:
            return [self._by_sound[sound]]
        if len(stem := _ENDING.sub("", typed)) < _STEM:
            return []
        return [key for name, key in self._joined.items() if name.startswith(stem)]

    def regions(self, words: Key) -> tuple[str, ...]:
        """The continents of "asiáticos", "sul-americano" or "Américas"."""
        main = _main(words)
        if not any(_DEMONYM.search(word) for word in main):
            return ()
        found = (
            key
            for name, key in self.continents.items()
            if all(
                any(word.startswith(part[: max(len(part) - 1, 4)]) for part in _main(name)) for word in main
            )
        )
        return tuple(dict.fromkeys(found))

    def spell_out(self, typed: str) -> tuple[str, ...]:
        """ "vnzl" and "br", which can be taken for names only where a name is due."""
        if not re.fullmatch("[a-z][b-df-hj-np-tv-z]{1,6}", typed):
            return ()
        letters = re.compile(".*?".join(typed))
        return tuple(dict.fromkeys(key for name, key in self._joined.items() if letters.match(name)))

    def _slips(self, typed: str, phrase: bool) -> list[str]:
        if len(typed) < _SHORTEST_SLIP:
            return []
        allowed = 2 if len(typed) >= _TWO_SLIPS else 1
        names = self._phrases if phrase else self._spellings
        near = process.extract(typed, names, scorer=OSA.distance, score_cutoff=allowed)
        # Finlândia is two slips from Islândia, and is another country.
        return [self._joined[name] for name, slips, _ in near if slips == 1 or name[0] == typed[0]]

    def suggest(self, text: str) -> tuple[str, ...]:
        typed = "".join(name_key(text))
        near = process.extract(
            typed, self._spellings, scorer=OSA.normalized_similarity, score_cutoff=0.6, limit=2
        )
        # A phone completes "Congo" to "Congonhas".
        completed = (name for name in self._spellings if len(name) >= _STEM and typed.startswith(name))
        return tuple(dict.fromkeys(self._joined[name] for name in (*completed, *(each[0] for each in near))))


def _sound(name: str) -> str:
    for spelling, sound in _SOUNDS:
        name = re.sub(spelling, sound, name)
    return name.removesuffix("e")


def _main(words: Key) -> Key:
    return tuple(word for word in words if word not in _LINKS) or words


def _nicknames(name: Key) -> list[str]:
    """NY, Guiné."""
    if len(name) == 1:
        return []
    return ["".join(word[0] for word in name), *(word for word in name if len(word) >= _SHORTEST_SLIP)]
