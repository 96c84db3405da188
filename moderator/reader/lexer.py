"""Cuts a line into the grammar's terminals, with the edition's names and the players'."""

import re
from collections.abc import Mapping
from functools import lru_cache

from moderator.editions.edition import Edition
from moderator.editions.names import fold, name_key
from moderator.reader.gazetteer import Key, gazetteer_of
from moderator.reader.grammar import VERBS, idiom, keyword
from moderator.reader.reading import LARGEST_NUMBER
from moderator.reader.words import Word
from moderator.rules.board import JOKER, Seat
from moderator.rules.orders import ALL

_PIECE = re.compile(
    r"""
      (?P<CONTACT> https?://\S+ | (?<![\w.+-])[\w.+-]+@[\w.-]+        # links, addresses, telephones
                 | (?:\+\d{1,3}\ ?)? (?:\(\d{2,3}\)\ ?|(?<!\d)\d{2,3}[ -])? (?<!\d)\d{3,5}-\d{3,4}
                 | \+\d{1,3}(?:[ .-]?\(?\d{2,5}\)?){2,4}(?<=\d{3}) | (?<!\d)\d{8,} )
    | (?P<OTHER> (?<!\d)\d+(?:[/:]\d\d+)+ | (?<!\d)\d+h\d*\b | \b[àÀ]s\ \d+\b(?![:h]\d) # dates and times
               | (?<!\d)(?:\d{4}-\d\d-\d\d(?:T\d\d(?::\d\d)+)?|\d\d[-.]\d\d[-.]\d{4})(?!\d)
               | (?<!\d)\d+\s?% | [↔⇄⇔] )
    | (?P<ARMIES> \b[nN]\.?[º°] )
    | (?P<FILLER> (?<!\d)\d+[ºª°] )
    | (?P<BAD_NUMBER> (?<!\d)\d+[oOlI]\d*\b | (?<=[\s,;|:])[-−]\d+ )
    | (?P<NUMBER> (?:(?<![^\W\d])[xX×])? \d+(?:[.,]\d+)* (?:[xX×]\b)? )
    | (?P<WORD> [^\W\d_]+ )
    | (?P<SIGN> <[-=–—]* | (?<![-=–—])[-=–—]*>+ | [→➡➔➜⇒⟶»▶👉←⬅⇐⟵◀👈+&?] )
    | (?P<SEMICOLON> ; )
    | (?P<COLON> : )
    | (?P<CELL> [,|\t/=()\[\]…–—-] | \.{2,} )
    | (?P<STOP> [.!] )
    """,
    re.VERBOSE,
)
_LONGEST_IDIOM = 5
_fold = lru_cache(maxsize=4096)(fold)
_Phrases = list[tuple[Key, int]]  # Runs of words from one place, longest first, each with the index after it.
_Found = tuple[Word, int]


class Lexer:
    def __init__(self, edition: Edition, players: Mapping[Seat, str]) -> None:
        self.places = gazetteer_of(edition)
        self.players = player_keys(edition, players)
        self._longest = max(self.places.longest, *map(len, self.players), _LONGEST_IDIOM)

    def words(self, line: str) -> list[Word]:
        pieces = [Word(str(m.lastgroup), _fold(m[0]), m.start(), m.end()) for m in _PIECE.finditer(line)]
        words: list[Word] = []
        deciding = ""  # CUT or TARGET, in a statement that names a player.
        player_next = False  # A player called Brasil, or Troca, is still a player where one is due.
        index = 0
        while index < len(pieces):
            word, index = self._next(pieces, index, player_next)
            if word.kind in VERBS:
                deciding = word.kind if word.kind in ("CUT", "TARGET") else ""
                player_next = deciding == "CUT"
            elif word.kind == "PERSON" and deciding:
                word, player_next = word._replace(kind="PLAYER"), False
            elif word.kind in ("TERRITORY", "SEMICOLON"):
                player_next = deciding == "TARGET" and word.kind == "TERRITORY"
            words += [word._replace(kind="JOKER")] * 2 if word.kind == "JOKERS" else [word]
        return words

    def _next(self, pieces: list[Word], index: int, player_next: bool) -> _Found:
        first = pieces[index]
        if first.kind == "SIGN":
            return first._replace(kind=keyword(first.value) or "OTHER"), index + 1
        if first.kind not in ("WORD", "NUMBER"):
            return first, index + 1
        phrases = self._phrases(pieces, index)
        if first.kind == "NUMBER":
            named = self._place(phrases, pieces, index) or self._idiom(phrases, pieces, index)
            return named or (_number(first), index + 1)
        return (
            (self._person(phrases, pieces, index) if player_next else None)
            or self._place(phrases, pieces, index)
            or self._idiom(phrases, pieces, index)
            or self._keyword(pieces, index)
            or self._person(phrases, pieces, index)
            or self._guess(phrases, pieces, index)
            or (first, index + 1)
        )

    def _kind(self, word: str) -> str | None:
        return self.places.nouns.get(word) or keyword(word)

    def _phrases(self, pieces: list[Word], index: int) -> _Phrases:
        phrases: _Phrases = []
        key: Key = ()
        last = len(pieces) - 1
        while index <= last and len(key) < self._longest:
            kind, value, _, end, _ = pieces[index]
            if kind != "WORD" and kind != "NUMBER":
                break
            key += (value,)
            index += 1
            phrases.append((key, index))
            if index < last:
                # "O. Médio" and "Nova-Guiné" are one name each.
                _, sign, start, _, _ = pieces[index]
                index += (sign in (".", "-") and start == end) or sign in self.places.signs
        return phrases[::-1]

    def _person(self, phrases: _Phrases, pieces: list[Word], at: int) -> _Found | None:
        for key, after in phrases:
            if key in self.players:
                return _span("PERSON", self.players[key], pieces, at, after)
        return None

    def _place(self, phrases: _Phrases, pieces: list[Word], at: int) -> _Found | None:
        if pieces[at].value not in self.places.first_words:
            return None
        for key, after in phrases:
            if key in self.places.exact:
                found = _span("TERRITORY", self.places.exact[key], pieces, at, after)
            elif key in self.places.continents:
                found = _span("CONTINENT", " ".join(key), pieces, at, after)
            else:
                continue
            # "África Sul" and "Germânia Sup" begin with one name and are another.
            longer = [phrase for phrase in phrases if phrase[1] > after] * (key in self.places.beginnings)
            if longer and pieces[after].value not in self.places.first_words:
                return self._guess(longer, pieces, at) or found
            return found
        return None

    def _idiom(self, phrases: _Phrases, pieces: list[Word], at: int) -> _Found | None:
        # Unlike a name, an idiom has no punctuation inside.
        key = next(key for key, after in phrases if after - at == len(key))
        found = idiom(key) if len(key) > 1 else None
        if not found:
            return None
        kind, size = found
        if any(self._place(self._phrases(pieces, i), pieces, i) for i in range(at + 1, at + size)):
            return None
        return _terminal(kind, " ".join(key[:size]), pieces, at, at + size)

    def _keyword(self, pieces: list[Word], at: int) -> _Found | None:
        kind = self._kind(pieces[at].value)
        if not kind:
            return None
        if not kind[1:].isdigit():
            return _terminal(kind, pieces[at].value, pieces, at, at + 1)
        number, after = int(kind[1:]), at + 1
        if number >= 20:  # "vinte e um", "twenty-one"
            unit = after + (after < len(pieces) and pieces[after].value in ("e", "-"))
            if unit < len(pieces) and re.fullmatch(r"N\d", digit := keyword(pieces[unit].value) or ""):
                number, after = number + int(digit[1]), unit + 1
        return _span("NUMBER", str(number), pieces, at, after)

    def _guess(self, phrases: _Phrases, pieces: list[Word], at: int) -> _Found | None:
        for key, after in phrases[-self.places.longest :]:
            if not "".join(key).isalpha() or self._kind(key[-1]):
                continue
            if guesses := self.places.guess(key):
                kind = "TERRITORY" if len(guesses) == 1 else "AMBIGUOUS"
                word = Word(kind, guesses[0], pieces[at].start, pieces[after - 1].end, guesses)
                # The full stop of an abbreviation does not end the sentence.
                return word, after + (after < len(pieces) and pieces[after].value == ".")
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


def _span(kind: str, value: str, pieces: list[Word], at: int, after: int) -> _Found:
    return Word(kind, value, pieces[at].start, pieces[after - 1].end), after


def _terminal(kind: str, value: str, pieces: list[Word], at: int, after: int) -> _Found:
    if kind == "ALL":
        kind, value = "NUMBER", ALL
    return _span(kind, JOKER if kind.startswith("JOKER") else value, pieces, at, after)


def _number(piece: Word) -> Word:
    """3, 3.0, 3,00 and 1.200 are whole numbers; 2,5 is not."""
    text = piece.value.strip("x×")
    if not text.isdecimal():
        thousands = re.fullmatch(r"[1-9]\d?[.,]\d{3}", text)
        text = re.sub(r"[.,]" if thousands else r"[.,]00?$", "", text)
    if text.isdecimal() and len(text) < 10 and int(text) <= LARGEST_NUMBER:
        return Word("NUMBER", str(int(text)), piece.start, piece.end)
    return piece._replace(kind="BAD_NUMBER")
