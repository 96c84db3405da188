"""Parses a sentence into phrases, by grammar/orders.lark."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer

from moderator.reader.clauses import Clause
from moderator.reader.words import Word, is_figure
from moderator.resources import data

_SPELT_AS = {"BUT": "AND"}
_PAUSES = ("", "COLON", "CELL", "LINE", "SEMICOLON", "AND")  # From the shortest.
_LINKS = ("FROM", "TO", "IN", "WITH")


@dataclass(eq=False)
class Phrase:
    """A place, a player or an amount, with what leads up to it."""

    kind: str
    values: tuple[str, ...]  # More than one: any of these.
    word: Word
    clause: Clause
    link: str = ""
    verb: str = ""
    pause: str = ""
    is_object: bool = False  # Of its verb.
    trailing: str = ""  # A verb after it that leads up to nothing.
    more: bool = False  # "mais 2"
    each: bool = False
    split: bool = False
    was: str = ""  # The 3 of "de 3 pra 2".
    start: int = 0  # Of the words that lead up to it.
    skip: float = 0.0  # What a reading pays for leaving it out.

    @property
    def value(self) -> str:
        return self.values[0]

    @property
    def is_exact(self) -> bool:
        """It names one territory."""
        return self.kind == "TERRITORY" and len(self.values) == 1

    @property
    def is_pointed_at(self) -> bool:
        return self.is_object or self.link in ("IN", "TO", "FROM")

    @property
    def may_be_an_article(self) -> bool:
        """As the "um" of "um regimento" and of "um pau"."""
        return self.kind == "AMOUNT" and bool(self.word.guesses)

    @property
    def is_proper(self) -> bool:
        """As a stranger, it begins with a capital."""
        return self.value[:1].isupper()


class _Opening(NamedTuple):
    words: list[Word]
    kinds: list[str]


class _Builder(Transformer[Token, list[Phrase]]):
    def place(self, tokens: list[Token]) -> Phrase:
        word, clause = tokens[0].value
        return Phrase(word.kind, word.guesses or (word.value,), word, clause)

    player = trade = place

    def amount(self, tokens: list[Any]) -> Phrase:
        flat = [token for part in tokens for token in getattr(part, "children", [part])]
        kinds = [token.type for token in flat]
        counts = [token for token in flat if token.type not in ("SPLIT", "EACH")]
        word, clause = next((token for token in counts if token.type == "NUMBER"), (counts or flat)[0]).value
        value = word.value if word.kind == "NUMBER" else word.kind
        each = "EACH" in kinds or "SIDES" in kinds
        return Phrase(
            "AMOUNT",
            (value,),
            word,
            clause,
            each=each,
            split="SPLIT" in kinds and not (each and value.isdigit()),
        )

    def opening(self, tokens: list[Token]) -> _Opening:
        return _Opening([token.value[0] for token in tokens], [token.type for token in tokens])

    def phrase(self, parts: tuple[_Opening, Phrase]) -> tuple[_Opening, Phrase]:
        opening, phrase = parts
        phrase.start = (opening.words or [phrase.word])[0].start
        for word, kind in zip(*opening, strict=True):
            if kind in _LINKS:
                phrase.link = kind
            elif kind == "PLUS":
                phrase.more = word.value != "+"
                phrase.link = phrase.link or kind
            elif kind in _PAUSES:
                phrase.pause = max(phrase.pause, kind, key=_PAUSES.index)
                phrase.link *= kind != "AND" and word.value != ","
            elif kind == "WORD":
                phrase.link = ""
            elif kind != "OR":
                phrase.verb, phrase.link = kind if kind != "SEND" else phrase.verb or kind, ""
        phrase.is_object = bool(phrase.verb) and opening.kinds[-1] not in _PAUSES
        return opening, phrase

    def sentence(self, parts: list[Any]) -> list[Phrase]:
        phrases: list[Phrase] = []
        for opening, phrase in parts[:-1]:
            last = phrases[-1] if phrases else None
            if last and last.kind == phrase.kind and "OR" in opening.kinds and not phrase.verb:
                last.values += phrase.values
            elif last and last.kind == phrase.kind == "AMOUNT" and opening.kinds == ["TO"] and not last.was:
                last.was, last.values = last.value, phrase.values
            elif last and last.kind == phrase.kind == "AMOUNT" and _is_part_of(last, opening, phrase):
                continue
            else:
                if last and phrase.verb == "MOVE" and any(word.value == ")" for word in opening.words):
                    last.trailing, phrase.verb = "MOVE", ""  # "Brasil > Peru 2 (mover), …"
                phrases.append(phrase)
        verbs = [kind for kind in parts[-1].kinds if kind in ("PLACE", "ATTACK", "MOVE", "ATTACKED")]
        if phrases and verbs:
            phrases[-1].trailing = verbs[0]
        return phrases


def _is_part_of(part: Phrase, opening: _Opening, whole: Phrase) -> bool:
    """ "1 dos 4", "metade dos 6" """
    is_less = part.value == "HALF" or (
        part.value.isdigit() and whole.value.isdigit() and int(part.value) < int(whole.value)
    )
    is_of = [word.value for word in opening.words] in (["dos"], ["das"]) or {
        "of",
        "the",
    } <= whole.clause.values
    is_of |= (
        [word.value for word in opening.words] == ["de"] and is_figure(part.word) and part.pause == "CELL"
    )  # "(2 de 3)"
    return is_less and is_of and len(opening.words) < 2 and part.link != "FROM"


@cache
def _parser() -> tuple[Lark, frozenset[str]]:
    source = (data("grammar") / "orders.lark").read_text("utf-8")
    parser = Lark(source, parser="lalr", start="sentence", transformer=_Builder(), maybe_placeholders=False)
    return parser, frozenset(
        symbol.name for rule in parser.rules for symbol in rule.expansion if symbol.is_term
    )


def parse(clauses: Sequence[Clause]) -> list[Phrase]:
    """Words that the grammar has no use for are passed over."""
    parser, terminals = _parser()
    feeding = parser.parse_interactive()
    words = [(word, clause) for clause in clauses for word in clause.words]
    for at, (word, clause) in enumerate(words):
        kind = _SPELT_AS.get(word.kind, word.kind)
        if kind == "WITH" and at and words[at - 1][0].kind == "EACH":
            continue  # "cada um com 2"
        if kind in terminals:
            token = Token(kind, "")
            token.value = word, clause
            feeding.feed_token(token)
    phrases: list[Phrase] = feeding.feed_token(Token("$END", ""))
    return phrases
