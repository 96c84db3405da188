"""Cuts a line into the grammar's terminals, with the edition's names and the players'."""

import re
from collections.abc import Mapping

from moderator.editions.edition import Edition
from moderator.editions.names import fold, name_key
from moderator.orders.gazetteer import Gazetteer, Key
from moderator.orders.grammar import Word, keyword
from moderator.orders.reading import LARGEST_NUMBER
from moderator.rules.board import JOKER, Seat
from moderator.rules.orders import ALL

_PIECE = re.compile(
    r"""
      (?P<OTHER> https?://\S+ | (?<![\w.+-])[\w.+-]+@[\w.-]+        # links and addresses
               | (?<!\d)\d+(?:[/:]\d\d+)+ | (?<!\d)\d+h\d*\b          # dates and times
               | (?<!\d)\d{3,}-\d{3,}                                 # telephones and postcodes
               | (?<!\d)\d+\s?% )
    | (?P<NUMBER> (?:(?<=[\s,;|:])[-−](?=\d))? (?:(?<![^\W\d])[xX×])? \d+(?:[.,]\d+)* (?:[xX×]\b)? )
    | (?P<WORD> [^\W\d_]+ )
    | (?P<SIGN> <-+ | (?<![-=–—])[-=–—]*>+ | [→➡➔➜⇒⟶»▶👉←+&?] )
    | (?P<SEMICOLON> ; )
    | (?P<COLON> : )
    | (?P<CELL> [,|\t/=()\[\]…–—-] | \.{2,} )
    | (?P<STOP> [.!] )
    """,
    re.VERBOSE,
)
_GAZETTEERS: dict[int, Gazetteer] = {}
_KEPT_GAZETTEERS = 16


class Lexer:
    def __init__(self, edition: Edition, players: Mapping[Seat, str]) -> None:
        # An edition is unhashable; the gazetteer keeps it alive, and so its id unique.
        if id(edition) not in _GAZETTEERS:
            if len(_GAZETTEERS) >= _KEPT_GAZETTEERS:
                _GAZETTEERS.clear()
            _GAZETTEERS[id(edition)] = Gazetteer(edition)
        self.places = _GAZETTEERS[id(edition)]
        self.players = player_keys(edition, players)
        self._longest = max(self.places.longest, *map(len, self.players), 1)
        self._nouns = {
            fold(form): "ARMIES" if thing == "army" else "PLACES"
            for nouns in edition.vocabulary.values()
            for thing, noun in nouns.items()
            for form in (noun.one, noun.many)
        }

    def words(self, line: str) -> list[Word]:
        pieces = [Word(str(m.lastgroup), fold(m[0]), m.start(), m.end()) for m in _PIECE.finditer(line)]
        words: list[Word] = []
        deciding = ""  # CUT or TARGET, until its player is found.
        index = 0
        while index < len(pieces):
            player_first = deciding == "CUT" or bool(deciding and words and _names_a_place(words))
            word, index = self._next(pieces, index, bool(deciding), player_first)
            deciding = word.kind if word.kind in ("CUT", "TARGET") else deciding
            deciding = "" if word.kind == "PLAYER" else deciding
            words.append(word)
        return words

    def _next(self, pieces: list[Word], index: int, deciding: bool, player_first: bool) -> tuple[Word, int]:
        first = pieces[index]
        if first.kind == "NUMBER":
            return _number(first), index + 1
        if first.kind == "SIGN":
            return first._replace(kind=keyword(first.value) or "OTHER"), index + 1
        if first.kind != "WORD":
            return first, index + 1

        phrases = self._phrases(pieces, index)
        player = self._player(phrases, pieces, index) if deciding else None
        found = (player if player_first else None) or self._place(phrases, pieces, index)
        if player and (not found or found[0].guesses):
            found = player
        if found:
            return found
        kind = self._keyword(first.value) or "WORD"
        if kind == "ALL" or kind[1:].isdigit():
            return first._replace(kind="NUMBER", value=ALL if kind == "ALL" else kind[1:]), index + 1
        return first._replace(kind=kind, value=JOKER if kind == "JOKER" else first.value), index + 1

    def _keyword(self, word: str) -> str | None:
        return self._nouns.get(word) or keyword(word)

    def _phrases(self, pieces: list[Word], index: int) -> list[tuple[Key, int]]:
        """The runs of words that begin here, longest first, each with the index after it."""
        phrases: list[tuple[Key, int]] = []
        key: Key = ()
        while index < len(pieces) and len(key) < self._longest:
            piece = pieces[index]
            if piece.kind not in ("WORD", "NUMBER"):
                break
            key += (piece.value,)
            index += 1
            phrases.append((key, index))
            # "O. Médio" and "Nova-Guiné" are one name each.
            if index < len(pieces) and pieces[index].value in (".", "-") and pieces[index].start == piece.end:
                index += 1
        return phrases[::-1]

    def _player(self, phrases: list[tuple[Key, int]], pieces: list[Word], at: int) -> tuple[Word, int] | None:
        for key, after in phrases:
            if key in self.players:
                return Word("PLAYER", self.players[key], pieces[at].start, pieces[after - 1].end), after
        return None

    def _place(self, phrases: list[tuple[Key, int]], pieces: list[Word], at: int) -> tuple[Word, int] | None:
        starts_with_name = any(key in self.places.exact for key, _ in phrases)
        for key, after in phrases:
            start, end = pieces[at].start, pieces[after - 1].end
            if key in self.places.exact:
                return Word("TERRITORY", self.places.exact[key], start, end), after
            if key in self.places.continents:
                return Word("CONTINENT", " ".join(key), start, end), after
            if starts_with_name or not all(map(str.isalpha, key)):
                continue
            if not (self._keyword(key[0]) or self._keyword(key[-1])) and (guesses := self.places.guess(key)):
                # The full stop of an abbreviation does not end the sentence.
                after += after < len(pieces) and pieces[after].value == "."
                return Word(
                    "TERRITORY" if len(guesses) == 1 else "AMBIGUOUS", guesses[0], start, end, guesses
                ), after
        return None


def player_keys(edition: Edition, players: Mapping[Seat, str]) -> dict[Key, Seat]:
    """A player goes by his name, his colour, or a first name that only he has."""
    keys = {seat: name_key(name) for seat, name in players.items()}
    firsts = [key[:1] for key in keys.values()]
    found = {key[:1]: seat for seat, key in keys.items() if firsts.count(key[:1]) == 1}
    for seat in players:
        if colour := edition.colours.get(seat):
            found |= {name_key(colour.name): seat, name_key(colour.english): seat}
    found |= {key: seat for seat, key in keys.items()}
    found.pop((), None)
    return found


def _names_a_place(words: list[Word]) -> bool:
    return any(word.kind == "TERRITORY" for word in words[-2:])


def _number(piece: Word) -> Word:
    """3, 3.0, 3,00 and 1.200 are whole numbers; 2,5 and -2 are not."""
    text = piece.value.strip("x×")
    if re.fullmatch(r"[1-9]\d?\.\d{3}", text):
        text = text.replace(".", "")
    text = re.sub(r"[.,]00?$", "", text)
    if text.isdecimal() and len(text) < 10 and int(text) <= LARGEST_NUMBER:
        return piece._replace(value=str(int(text)))
    return piece._replace(kind="BAD_NUMBER")
