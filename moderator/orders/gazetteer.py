"""Finds an edition's territories by name, alias, abbreviation or slip."""

from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from moderator.editions.edition import Edition
from moderator.editions.names import name_key

Key = tuple[str, ...]
_LINKS = {"de", "do", "da", "dos", "das", "e", "of", "the"}
_SHORTEST_ABBREVIATION = 3
_SHORTEST_SLIP = 4
_TWO_SLIPS = 8


class Gazetteer:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.exact: dict[Key, str] = {
            name_key(name): key
            for key, land in edition.territories.items()
            for name in (*land.aliases, land.english, land.name)
            if name
        }
        self.continents = {
            name_key(name)
            for land in edition.continents.values()
            for name in (land.name, land.english)
            if name
        }
        self.longest = max(map(len, [*self.exact, *self.continents]))
        self._joined = {"".join(words): key for words, key in self.exact.items()}
        self._phrases = {"".join(words) for words in self.exact if len(words) > 1}
        self._by_initial: dict[str, list[tuple[Key, str]]] = {}
        for words, key in self.exact.items():
            for initial in {word[0] for word in words}:
                self._by_initial.setdefault(initial, []).append((_main(words), key))
        self.guess = lru_cache(maxsize=4096)(self._guess)

    def _guess(self, words: Key) -> tuple[str, ...]:
        """The territories that these words abbreviate or, failing that, misspell."""
        typed = "".join(words)
        if typed in self._joined:
            return (self._joined[typed],)
        main = _main(words) or words
        found = [key for name, key in self._by_initial.get(main[0][0], ()) if _abbreviates(main, name)]
        return tuple(dict.fromkeys(found or self._slips(typed, phrase=len(words) > 1)))

    def _slips(self, typed: str, phrase: bool) -> list[str]:
        if len(typed) < _SHORTEST_SLIP:
            return []
        allowed = 2 if len(typed) >= _TWO_SLIPS else 1
        near = process.extract(typed, list(self._joined), scorer=OSA.distance, score_cutoff=allowed)
        return [
            self._joined[name]
            for name, slips, _ in near
            # Finlândia is two slips from Islândia, and is another country.
            if (slips == 1 or name[0] == typed[0]) and (not phrase or name in self._phrases)
        ]

    def suggest(self, text: str) -> tuple[str, ...]:
        typed = "".join(name_key(text))
        near = process.extract(
            typed, list(self._joined), scorer=OSA.normalized_similarity, score_cutoff=0.6, limit=2
        )
        return tuple(dict.fromkeys(self._joined[name] for name, _, _ in near))


def _main(words: Key) -> Key:
    return tuple(word for word in words if word not in _LINKS)


def _abbreviates(typed: Key, name: Key) -> bool:
    """Mosc, N. York, Afr Sul, Guiné, NY."""
    if len(typed) == 1 and len(name) > 1:
        word = typed[0]
        if word == "".join(part[0] for part in name) or (len(word) >= _SHORTEST_SLIP and word in name):
            return True
    if sum(map(len, typed)) < _SHORTEST_ABBREVIATION or len(typed) > len(name):
        return False
    return all(whole.startswith(part) for part, whole in zip(typed, name, strict=False))
