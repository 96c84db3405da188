"""Cuts a text into words, with the edition's names and the players'."""

import re
from collections.abc import Iterator, Mapping

from moderator.editions.edition import Edition
from moderator.editions.names import fold, name_key
from moderator.reader.commands import phrases
from moderator.reader.gazetteer import Key, gazetteer_of
from moderator.reader.reading import LARGEST_NUMBER
from moderator.reader.words import VERBS, Word, folded, idiom, keyword
from moderator.rules.board import JOKER, Seat

_PIECE = re.compile(
    r"""
      (?P<CONTACT> https?://\S+ | (?<![\w.+-])[\w.+-]+@[\w.-]+        # links, addresses, telephones
                 | (?:\+\d{1,3}\ ?)? (?:\(\d{2,3}\)\ ?|(?<!\d)\d{2,3}[ -])? (?<!\d)\d{3,5}-\d{3,4}
                 | \+\d{1,3}(?:[ .-]?\(?\d{2,5}\)?){2,4}(?<=\d{3}) | (?<!\d)\d{8,} | \b0\d00(?:\ \d{3,4})+ )
    | (?P<HALF> (?<!\d)50\ ?% )
    | (?P<ALL> (?<!\d)100\ ?%(?=\ (?:em|n[oa]|d[eoa]s?|pr[oa]|para|in|on|of|to)\ ) )
    | (?P<OTHER> (?<!\d)\d+(?:[/:]\d\d+)+ | (?<!\d)\d+h\d*\b | \b[àÀ]s\ \d+\b(?![:h]\d) # dates and times
               | (?<!\d)(?:\d{4}-\d\d-\d\d(?:T\d\d(?::\d\d)+)?|\d\d[-.]\d\d[-.]\d{4})(?!\d)
               | (?<!\d)\d+(?:\s?%|[xX]\d+) | [↔⇄⇔] )
    | (?P<ARMIES> \b[nN]\.?[º°] )
    | (?P<FILLER> (?<!\d)\d+[ºª°] | (?i:(?<=[a-zçãáê])-(?:se|me|te|lhes?|nos))\b )
    | (?P<BAD_NUMBER> (?<!\d)\d+[oOlI]\d*\b | (?<=[ \t,;|:])[-−]\d+ )
    | (?P<NUMBER> (?:(?<![^\W\d])[xX×])? \d+(?:[.,]\d+)* (?:[xX×]\b)? )
    | (?P<WORD> [^\W\d_]+ )
    | (?P<SIGN> <[-=–—]* | (?<![-=–—])[-=–—]*>+ | [→➡➔➜⇒⟶»▶👉←⬅⇐⟵◀👈+&?] )
    | (?P<SEMICOLON> ; )
    | (?P<COLON> :(?:\ ?["“])? )
    | (?P<CELL> [,|\t/=()\[\]…–—•·-] | \.{2,}
              | [\U0001f600-\U0001f64f\U0001f910-\U0001faff\U0001f440-\U0001f52f]+ )  # emoji
    | (?P<STOP> [.!] )
    | (?P<NEWLINE> \n )
    """,
    re.VERBOSE,
)
_EMOJI = re.compile(r"[\u2600-\u27bf\U0001f1e6-\U0001faff]")
_HYPHEN = re.compile("(?<=[a-z])-(?=[a-z])")
_UNITS = re.compile(r"(?: e | )([a-z]+)")  # "vinte e um", "twenty-one"
_LONGEST_PLAYER = 8  # Words.
_SHORTEST_SPLIT = 7  # Letters.
_MOST_GUESSES = 1_500  # Unknown words of one mail that are tried as misspelt names.


class Lexer:
    def __init__(self, edition: Edition, players: Mapping[Seat, str]) -> None:
        self.places = gazetteer_of(edition)
        self.players = player_keys(edition, players)
        self.guesses_left = _MOST_GUESSES
        self._first_words = {key[0] for key in self.players}

    def words(self, text: str) -> Iterator[Word]:
        plain = _HYPHEN.sub(" ", folded(text))
        pieces = [Word(str(m.lastgroup), fold(m[0]), *m.span()) for m in _PIECE.finditer(text)]
        deciding = ""  # CUT or TARGET, in a statement that names a player.
        player_next = False  # A player called Brasil, or Troca, is still a player where one is due.
        end = 0
        for at, piece in enumerate(pieces):
            if piece.start < end:
                continue
            word = (player_next and self._person(pieces, at)) or self._word(text, plain, pieces, at)
            if word.kind == "COMMAND" and _EMOJI.search(text, end, word.start):  # "…a Oceania 🐨 pronto!"
                yield Word("CELL", "", end, word.start)
            end = word.end + (bool(word.guesses) and text[word.end : word.end + 1] == ".")  # "Mosc. 3"
            if word.kind in VERBS or word.kind == "NEWLINE":
                deciding = word.kind if word.kind in ("CUT", "TARGET") else ""
                player_next = deciding == "CUT"
            elif word.kind == "PERSON" and deciding:
                word, player_next = word._replace(kind="PLAYER"), False
            elif word.kind in ("TERRITORY", "SEMICOLON"):
                player_next = deciding == "TARGET" and word.kind == "TERRITORY"
            if word.kind.startswith("JOKER"):
                yield from [word._replace(kind="JOKER", value=JOKER)] * (1 + (word.kind == "JOKERS"))
            else:
                yield word

    def _word(self, text: str, plain: str, pieces: list[Word], at: int) -> Word:
        piece = pieces[at]
        if piece.kind == "SIGN":
            return piece._replace(kind=keyword(piece.value) or "OTHER")
        if piece.kind not in ("WORD", "NUMBER"):
            return piece
        if found := self._place(pieces, at) or self._phrase(plain, pieces, at):
            return found
        if piece.kind == "NUMBER":
            return _number(piece)
        kind = self.places.nouns.get(piece.value) or keyword(text[piece.start : piece.end])
        if kind and kind.isdigit():
            return _spelt(piece, int(kind), plain)
        if kind == "FROM" and (split := self._split_name(pieces[at : at + 2])):
            return split
        is_initial = len(piece.value) == 1 and text[piece.end : piece.end + 1] == "."  # "O.M."
        if kind and not is_initial:
            return piece._replace(kind=kind)
        guess = self._person(pieces, at) or self._guess(self._runs(pieces, at, self.places.longest), piece)
        return guess or piece._replace(kind=kind or "WORD")

    def _split_name(self, pieces: list[Word]) -> Word | None:
        """Dictation writes "do Dinka"."""
        typed, last = "".join(piece.value for piece in pieces), pieces[-1]
        is_known = last.value in self.places.first_words or keyword(last.value) or not typed.isalpha()
        if (
            is_known
            or len(typed) < _SHORTEST_SPLIT
            or self.guesses_left <= 0
            or self.places.guess((last.value,))
        ):
            return None
        self.guesses_left -= 1
        guesses = [land for land in self.places.guess((typed,)) if land[0] == typed[0]]
        return Word("TERRITORY", guesses[0], pieces[0].start, last.end, tuple(guesses)) if guesses else None

    def _runs(self, pieces: list[Word], at: int, longest: int) -> list[tuple[Key, int]]:
        """The runs of words that begin here, longest first, each with its end."""
        runs: list[tuple[Key, int]] = []
        key: Key = ()
        while at < len(pieces) and len(key) < longest and pieces[at].kind in ("WORD", "NUMBER"):
            key, end = (*key, pieces[at].value), pieces[at].end
            runs.append((key, end))
            at += 1
            if at < len(pieces):
                # "O. Médio" and "Nova-Guiné" are one name each, and a name may be wrapped.
                sign = pieces[at].value
                is_wrapped = sign == "\n" and key in self.places.beginnings
                at += is_wrapped or sign in self.places.signs or (sign in ".-" and pieces[at].start == end)
        return runs[::-1]

    def _person(self, pieces: list[Word], at: int) -> Word | None:
        if pieces[at].value in self._first_words:
            for key, end in self._runs(pieces, at, _LONGEST_PLAYER):
                if key in self.players:
                    return Word("PERSON", self.players[key], pieces[at].start, end)
        return None

    def _place(self, pieces: list[Word], at: int) -> Word | None:
        places, start = self.places, pieces[at].start
        runs = self._runs(pieces, at, places.longest) if pieces[at].value in places.first_words else []
        for index, (key, end) in enumerate(runs):
            if key in places.exact or key in places.continents:
                kind = "TERRITORY" if key in places.exact else "CONTINENT"
                # "África Sul" and "Germânia Sup" begin with one name and are another.
                goes_on = (
                    index and key in places.beginnings and runs[0][0][len(key)] not in places.first_words
                )
                guess = self._guess(runs[:index], pieces[at]) if goes_on else None
                return guess or Word(kind, places.exact.get(key) or places.continents[key], start, end)
        return None

    def _phrase(self, plain: str, pieces: list[Word], at: int) -> Word | None:
        """A command or an idiom, whichever is longer, unless a territory's name begins inside it."""
        start, found = pieces[at].start, None
        if said := phrases().match(plain, start):
            found = Word("COMMAND", str(said.lastgroup), start, said.end())
        if (known := idiom(plain, start)) and not (found and found.end >= known[1]):
            kind, end = known
            found = (
                Word("NUMBER", kind, start, end)
                if kind.isdigit()
                else Word(kind, plain[start:end], start, end)
            )
            verb = found.value.partition(" ")[2]
            if kind == "WHY" and (
                keyword(verb) in VERBS | {"SEND"} or (verb[-1:] == "r" and self.places.guess((verb,)))
            ):
                return None  # "pra atacar" and "pra Madagaskar" are no purposes.
        while found and (at := at + 1) < len(pieces) and pieces[at].start < found.end:
            if self._place(pieces, at):
                return None
        return found

    def _guess(self, runs: list[tuple[Key, int]], first: Word) -> Word | None:
        self.guesses_left -= 1
        for key, end in runs if self.guesses_left > 0 else ():
            is_name = "".join(key).isalpha() and not (key[-1] in self.places.nouns or keyword(key[-1]))
            if is_name and (regions := self.places.regions(key)):
                return Word("CONTINENT", regions[0], first.start, end, regions * (len(regions) > 1))
            if (is_name or 1 == max(map(len, key)) < len(key)) and (guesses := self.places.guess(key)):
                return Word("TERRITORY", guesses[0], first.start, end, guesses)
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


def _spelt(piece: Word, number: int, plain: str) -> Word:
    more = _UNITS.match(plain, piece.end) if number >= 20 else None
    if more and len(unit := keyword(more[1]) or "") == 1:
        return Word("NUMBER", str(number + int(unit)), piece.start, more.end())
    return piece._replace(kind="NUMBER", value=str(number))


def _number(piece: Word) -> Word:
    """3, 3.0, 3,00 and 1.200 are whole numbers; 2,5 is not."""
    text = piece.value.strip("x×")
    if not text.isdecimal():
        thousands = re.fullmatch(r"[1-9]\d?[.,]\d{3}", text)
        text = re.sub(r"[.,]" if thousands else r"[.,]00?$", "", text)
    if text.isdecimal() and len(text) < 10 and int(text) <= LARGEST_NUMBER:
        return Word("NUMBER", str(int(text)), piece.start, piece.end)
    return piece._replace(kind="BAD_NUMBER")
