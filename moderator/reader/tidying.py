"""Takes out of a line what a reader's eye passes over: bullets, comments, totals and repeated names."""

import re
from collections.abc import Iterator

from moderator.reader.grammar import VERBS
from moderator.reader.words import (
    BREAKS,
    DOUBT,
    NAMES,
    NUMBERS,
    Word,
    is_sure_name,
    kinds_of,
    meaningful,
)

# With what a wrong charset leaves of an accent: "Jap?o" is then a slip like any other.
_INVISIBLE = re.compile(
    r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|(?<=[A-Za-z])[?\ufffd]{1,2}(?=[a-z])"
)
_BULLET = re.compile(
    r"""\s*(?: [-–—=]+>+ | [→➡➔➜⇒▶👉]
             | [-–—*•·]+
             | (?P<bracket> \(?(?:\d{1,2}|[a-h])\) )
             | \#\d{1,2}\b | \d\ufe0f?\u20e3(?=\D+\d)
             | \d{1,2}(?:\.(?!\d)|[ºª°]) )\s*""",
    re.VERBOSE,
)
# "a Argélia do Bruno", "o bônus da Europa"
_OWNERS = (["TERRITORY", "FROM", "PERSON"], ["LABEL", "FROM", "PERSON"], ["LABEL", "FROM", "CONTINENT"])
_NEXT_BULLET = re.compile(r"(?<=\s)\d{1,2}\)")


def without_bullet(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    bullet = _BULLET.match(text)
    if not bullet:
        return text
    text = text[bullet.end() :]
    return _NEXT_BULLET.sub(";", text) if bullet["bracket"] and "(" not in text else text


def tidy(text: str, words: list[Word]) -> list[Word]:
    if "(" in text or "/" in text:
        words = _without_comments(_without_other_names(text, words))
    words = _without_list_number(list(_without_asides(words)))
    return _without_label_number(list(_in_context(words)))


def sentences(words: list[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    only_names = True
    for index, word in enumerate(words):
        if word.value == "." and sentence and index + 1 < len(words):
            # A phone puts a full stop for two spaces: "Brasil. Argélia. 3". And "vs." ends nothing.
            cell = only_names and words[index + 1].kind in ("TERRITORY", "PLAYER", "NUMBER")
            if cell or sentence[-1].value in ("vs", "qtd", "exerc"):
                word = word._replace(kind="CELL")
        if word.kind != "STOP":
            sentence.append(word)
            opens = word.kind == "CUT" or word.value in ("mover", "move")
            only_names = only_names and (opens or word.kind in ("TERRITORY", "PLAYER", "CELL", "TO"))
        if word.kind == "STOP" or word.value == "?":
            yield _with_verb_first(sentence)
            sentence, only_names = [], True
    yield _with_verb_first(sentence)


def _with_verb_first(words: list[Word]) -> list[Word]:
    """ "Brasil > Peru 2 (mover)" is a move. The verb takes the first word's place, to keep quotes whole."""
    tokens = meaningful(words)
    kinds = kinds_of(tokens)
    if kinds[-1:] != ["MOVE"] or kinds.count("TERRITORY") != 2 or not VERBS.isdisjoint(kinds[:-1]):
        return words
    verb = tokens[-1]
    rest = [word._replace(kind="FILLER") if word is verb else word for word in words]
    return [verb._replace(start=words[0].start), *rest]


def _without_other_names(text: str, words: list[Word]) -> list[Word]:
    """The printed board says "Argélia/Nigéria"."""
    kept: list[Word] = []
    for word in words:
        if word.kind == "TERRITORY" and len(kept) > 1 and kept[-1].value in "/(" and kept[-2][:2] == word[:2]:
            first = kept[-2]
            if text[first.start : first.end] != text[word.start : word.end]:
                kept.pop()
                continue
        kept.append(word)
    return kept


def _without_comments(words: list[Word]) -> list[Word]:
    """Drops "(3 livres + 2 do bônus)", but not "(3)", "(mover)" or "(se der)"."""
    kept: list[Word] = []
    opened = None
    for word in words:
        kept.append(word)
        if word.value == "(":
            opened = len(kept)
        elif word.value == ")" and opened is not None:
            inside = kept[opened:-1]
            # "3 (três)"
            repeats = opened > 1 and [word[:2] for word in inside] == [("NUMBER", kept[opened - 2].value)]
            if repeats:
                del kept[opened - 1 :]
            elif _is_comment(inside):
                del kept[opened:-1]
            opened = None
    return kept


def _is_comment(words: list[Word]) -> bool:
    kinds = set(kinds_of(words))
    if kinds <= {"NUMBER", "PLUS", "ARMIES", "WITH"} or kinds == {"MOVE"} or any(map(is_sure_name, words)):
        return False
    return kinds.isdisjoint(DOUBT | {"NEVER", "RETRACT", "JOKER"})


def _without_asides(words: list[Word]) -> Iterator[Word]:
    """Drops the number of "rodada 3" and "Total: 7", and whose a thing is."""
    counting = False
    for index, word in enumerate(words):
        kind = word.kind
        at = index - (kind != "FROM")
        if at > 0 and words[at].kind == "FROM" and kinds_of(words[at - 1 : at + 2]) in _OWNERS:
            continue
        if not (counting and kind in NUMBERS):
            yield word
        between = kind in ("CELL", "COLON", "SEMICOLON", "STOP", "FROM", "ARMIES") and word.value != ","
        counting = kind == "COUNTED" or (counting and between)


def _in_context(words: list[Word]) -> Iterator[Word]:
    """Settles the words whose kind depends on their neighbours."""
    for index, word in enumerate(words):
        if word.kind == "STREET":
            word = word._replace(kind="WORD")
        elif word.kind == "AMEND":
            word = word._replace(kind="LABEL")
        elif word.value == "por" and index and kinds_of(words[index + 1 : index + 2]) == ["TERRITORY"]:
            # "ataco Aral por Moscou", but "vou pôr Moscou 2".
            word = word._replace(kind="FROM") if words[index - 1].kind not in ("FILLER", "AND") else word
        elif word.value.endswith(">") and index == 1 and words[0].kind in VERBS | {"LABEL"}:
            word = word._replace(kind="COLON")
        elif word.kind == "PERSON" and kinds_of(words[index + 1 : index + 2]) == ["IN"]:
            # "ataco o Bruno na Argélia"
            attacked = "ATTACK" in kinds_of(words[max(index - 2, 0) : index])
            word = word._replace(kind="FILLER") if attacked else word
        elif word.kind == "FROM" and index > 1 and kinds_of(words[index - 2 : index]) == ["IN", "PLACES"]:
            word = word._replace(kind="FILLER")  # "no território do Brasil"
        yield word


def _without_list_number(words: list[Word]) -> list[Word]:
    """ "1 - Brasil 3" is an item of a list, but "3 - Brasil, 2 - Peru" are armies."""
    if len(words) < 3 or words[0].kind != "NUMBER" or words[1].value not in ("-", "–", "—"):
        return words
    kinds = [kind for kind in kinds_of(meaningful(words)) if kind != "IN"]
    paired = len(kinds) % 2 == 0 and set(kinds[::2]) == {"NUMBER"} and NUMBERS.isdisjoint(kinds[1::2])
    return words if paired and VERBS.isdisjoint(kinds) else words[2:]


def _without_label_number(words: list[Word]) -> list[Word]:
    """Drops the number of "Ataque 1:" and of "Reforços (5):"."""
    kinds = kinds_of(words)
    if "COLON" not in kinds:
        return words
    colon = kinds.index("COLON")
    label, rest = set(kinds[:colon]) - BREAKS, kinds[colon + 1 :]
    if not NAMES.isdisjoint(label) or label.isdisjoint(VERBS | {"LABEL"}) or (rest and "NUMBER" not in rest):
        return words
    return [word for word in words[:colon] if word.kind != "NUMBER"] + words[colon:]
