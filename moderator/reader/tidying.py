"""Takes out of a line what the eye passes over, and settles the words that depend on their neighbours."""

import re
from collections.abc import Iterator

from moderator.reader.book import Sight
from moderator.reader.gazetteer import gazetteer_of
from moderator.reader.words import (
    AMOUNTS,
    BREAKS,
    LINKS,
    NAMES,
    NUMBERS,
    VERBS,
    Word,
    is_figure,
    is_sure_name,
    kinds_of,
    meaningful,
)

# With what a wrong charset leaves of an accent: "Jap?o" is then a slip like any other.
_INVISIBLE = re.compile(
    r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|(?<=[A-Za-z])[?\ufffd]{1,2}(?=[a-z])"
)
_BULLET = re.compile(
    r"""\s*(?: [-–—*•·]++(?!>)
             | (?P<bracket> \(?(?:\d{1,2}|[a-h])\) )
             | \#\d{1,2}\b | \d\ufe0f?\u20e3(?=\D+\d)
             | \d{1,2}(?:\.(?!\d)|[ºª°]) )\s*""",
    re.VERBOSE,
)
_NEXT_BULLET = re.compile(r"(?<=\s)\d{1,2}\)")
_PAST = re.compile(r"\w{3,}(?:ei|ou|avam?|aram|ariam?|asse|ed)")
_ARTICLES = ("o", "a", "os", "as", "the")
_OWNED = (["TERRITORY", "FROM", "PERSON"], ["LABEL", "FROM", "PERSON"], ["NUMBER", "FROM", "PERSON"])
_LEAVING = ("deixam", "deixem")
_EXCEPTING = ("menos", "exceto", "except", "but", "minus")
_LONGEST_NAME = 3  # Words.


def without_bullet(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    bullet = _BULLET.match(text)
    if not bullet:
        return text
    text = text[bullet.end() :]
    return _NEXT_BULLET.sub(";", text) if bullet["bracket"] and "(" not in text else text


def tidy(text: str, words: list[Word], sight: Sight) -> list[Word]:
    words = _without_garrisons(_without_comments(text, words), sight)
    words = _without_list_number(list(_without_counts(words)))
    kinds = ["", "", *kinds_of(words), "", ""]
    settled = [_settled(word, kinds[at : at + 5], sight) for at, word in enumerate(words)]
    is_counted = "PLAYER" not in kinds and not AMOUNTS.isdisjoint(kinds)
    if is_counted and ("FROM" in kinds or sight.step == "attacks"):  # "Origem: Brasil, Alvo: Argélia"
        settled = [word._replace(kind="TO") if word.kind == "TARGET" else word for word in settled]
    return list(_with_strangers(text, settled, sight))


def _without_comments(text: str, words: list[Word]) -> list[Word]:
    """Drops "(3 livres + 2 do bônus)" and the rest of "Argélia/Nigéria", but not "(3)" or "(se der)"."""
    kept: list[Word] = []
    opened = 0
    for word in words:
        first = kept[-2] if len(kept) > 1 and kept[-1].value in "/(" else None
        if first and first[:2] == word[:2] and text[first.start : first.end] != text[word.start : word.end]:
            kept.pop()  # Another name for the same, or "3 (três)".
            continue
        if word.value == ")" and opened and _is_comment(kept[opened:]):
            del kept[opened:]
        kept.append(word)
        opened = len(kept) if word.value == "(" else opened * (word.value != ")")
    return kept


def _without_garrisons(words: list[Word], sight: Sight) -> list[Word]:
    """ "Moscou (8) ataca Polônia (3) com 7" only repeats the board, but for the 7."""
    values = [word.value for word in words]
    noted = [
        at
        for at in range(2, len(words))
        if values[at - 1] == "(" and values[at] == str(sight.armies.get(values[at - 2]))
    ]
    has_more = sum(word.kind in AMOUNTS for word in words) > len(noted) and "ATTACK" in kinds_of(words) + [
        "ATTACK"
    ] * (not sight.placing)
    is_each = len(noted) == values.count("(")
    return [word for at, word in enumerate(words) if at not in noted] if has_more and is_each else words


def _is_comment(words: list[Word]) -> bool:
    kinds = set(kinds_of(words))
    if kinds <= AMOUNTS | {"PLUS", "ARMIES", "WITH"} or kinds == {"MOVE"} or any(map(is_sure_name, words)):
        return False
    return kinds.isdisjoint({"IF", "HEDGE", "OR", "NEVER", "RETRACT", "JOKER", "COMMAND", "FIX", "WHEN"})


def _without_counts(words: list[Word]) -> Iterator[Word]:
    """Drops the number of "rodada 3", "Total: 7", "2 horas" and "um abraço"."""
    counting, last = False, ""
    padded = [*words, Word("", ""), Word("", "")]
    for word, after, then in zip(padded, padded[1:], padded[2:], strict=False):
        after = then if after.value in ("os", "as") else after
        is_everyday = not is_figure(word)
        is_noun = after.kind in ("WORD", "SIGN_OFF", "COUNTED", "LABEL") or after.value in ("ataque", "troca")
        is_unit = after.kind in ("UNIT", "PLACES") or after.value in ("cartas", "carta", "cards")
        is_article = (
            is_everyday and is_noun and word.kind in AMOUNTS - {"REST", "HALF"} and " " not in word.value
        )
        if word.kind == "NUMBER" and last in ("linha", "item", "line"):
            yield word._replace(kind="FILLER", value=f"#{word.value}")
        elif not (is_article or (word.kind in NUMBERS and (counting or is_unit))):
            yield word
        between = (
            word.kind in ("CELL", "LINE", "COLON", "SEMICOLON", "STOP", "FROM", "ARMIES")
            and word.value != ","
        )
        counting, last = word.kind == "COUNTED" or (counting and between), word.value


def _without_list_number(words: list[Word]) -> list[Word]:
    """ "1 - Brasil 3" is an item of a list, but "3 - Brasil, 2 - Peru" are armies."""
    if len(words) < 3 or words[0].kind != "NUMBER" or words[1].value not in ("-", "–", "—"):
        return words
    kinds = [kind for kind in kinds_of(meaningful(words)) if kind != "IN"]
    paired = len(kinds) % 2 == 0 and set(kinds[::2]) == {"NUMBER"} and AMOUNTS.isdisjoint(kinds[1::2])
    return words if paired and VERBS.isdisjoint(kinds) else words[2:]


def _settled(word: Word, around: list[str], sight: Sight) -> Word:
    """`around` has the kinds of two words on either side."""
    second_last, last, kind, following, second = around
    if kind in ("STREET", "UNIT", "OTHER", "CONTACT"):
        kind = "WORD"
    elif kind == "WORD" and _PAST.fullmatch(word.value):
        kind = "STATE"
    elif word.value in _EXCEPTING and following == "NUMBER" and {last, second_last} & {"ALL", "REST"}:
        kind = "STAY"
    elif (
        kind == "STAY"
        and word.value in _LEAVING
        and "TERRITORY" in (following, second)
        and "IN" not in around
        and not sight.placing
    ):
        kind = "FROM"  # "3 exércitos deixam o Alasca"
    elif kind == "STAY" and (sight.placing or (sight.blind and following != "NUMBER")):
        kind = "SEND" if sight.placing else "WORD"
    elif (
        kind == "MOVE"
        and sight.placing
        and not word.value.startswith(("mov", "remanej"))
        and "FROM" not in around
        and second != "NUMBER"
    ):
        kind = "SEND"  # "o Brasil leva 2"
    elif word.value == "por" and following == "TERRITORY" and last not in ("", "FILLER", "WILL", "AND"):
        kind = "FROM"  # "ataco Aral por Moscou", but "vou pôr Moscou 2".
    elif word.value.endswith(">") and not second_last and last in VERBS | {"LABEL"}:
        kind = "COLON"
    elif around[1:4] in _OWNED or around[:3] in _OWNED or around[:3] == ["IN", "PLACES", "FROM"]:
        kind = "FILLER"  # "a Argélia do Bruno", "no território do Brasil"
    elif kind == "PERSON" and following == "IN" and "ATTACK" in (second_last, last):
        kind = "FILLER"  # "ataco o Bruno na Argélia"
    elif kind == "THERE" and following in ("IN", "TO", "FROM") and second in NAMES:
        kind = "FILLER"  # "lá no Sudão"
    return word._replace(kind=kind) if kind != word.kind else word


def _with_strangers(text: str, words: list[Word], sight: Sight) -> Iterator[Word]:
    """Unknown words that stand where a territory's name would."""
    at, before = 0, "STOP"
    while at < len(words):
        word, end = words[at], at + 1
        while word.kind == "WORD" and (size := _more_of_a_name(text, words[end : end + 2])):
            end += size
        run = words[at:end]
        if word.kind == "WORD" and len(run) <= _LONGEST_NAME and word.value.isalpha():
            after = [*(each.kind for each in words[end : end + 4] if each.kind not in BREAKS), "", ""]
            counted = after[0] == "NUMBER" and after[1] not in LINKS
            opens = before in BREAKS | {"STOP"} and (counted or after[0] in ("TERRITORY", "TO"))
            is_proper = before != "STOP" and text[word.start : word.end].istitle()
            is_cell = after[0] == "NUMBER" and len(run) == 1 and not sight.blind
            if (
                (opens or before == "TO")
                and is_cell
                and (guesses := gazetteer_of(sight.board).spell_out(word.value))
            ):
                run = [Word("TERRITORY", guesses[0], word.start, word.end, guesses)]
            elif opens or is_proper or before in LINKS | VERBS:
                run = [Word("STRANGER", text[word.start : word.end], word.start, run[-1].end)]
        yield from run
        at, before = end, before if word.value in _ARTICLES else word.kind


def _more_of_a_name(text: str, words: list[Word]) -> int:
    """ "Coreia do Sul" is one name."""
    if kinds_of(words) == ["FROM", "WORD"] and text[words[1].start].isupper():
        return 2
    return int(kinds_of(words[:1]) == ["WORD"])
