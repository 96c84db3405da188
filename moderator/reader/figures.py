"""Takes out of a line the numbers that are no armies to send: counts, sums, and what stands on the board."""

import re
from collections.abc import Iterator
from itertools import takewhile

from moderator.reader.book import Sight
from moderator.reader.words import (
    AMOUNTS,
    LINKS,
    NAMES,
    NUMBERS,
    VERBS,
    Word,
    is_figure,
    kinds_of,
    meaningful,
    with_next,
)

_AFTER_ARMIES = LINKS | VERBS | {"SEND", "STAY", "FILLER"}
_NOUNS = ("ataque", "troca", "cara", "bom", "boa", "favor", "senhor")
_MOVES = ("move", "movimento", "remanejamento")
_AGAINST = ("contra", "vs", "x", "against")
_YEAR = re.compile(r"(1[4-9]|20)\d\d")
_UP_TO = ("STAY", "WITH", "STATE", "WORD", "TO", "IN", "FILLER", "COUNTED", "FROM")  # "até ficar com"
_LONGEST_UP_TO = 4
_THOSE = ("esses", "essas", "estes", "estas", "those", "these")
_OF_THOSE = ("dos outros", "desses", "daqueles")
_IN_A_COUNT = ("CELL", "LINE", "COLON", "SEMICOLON", "STOP", "FROM", "ARMIES")  # As in "Total de tropas: 7".


def without_garrisons(words: list[Word], sight: Sight) -> list[Word]:
    """ "Moscou (8) ataca Polônia (3) com 7" only repeats the board, but for the 7."""
    opened = [at for at in range(1, len(words) - 1) if words[at].value == "("]
    noted = {at + 1 for at in opened if words[at + 1].value == str(sight.armies.get(words[at - 1].value))}
    if len(opened) == len(noted) < sum(word.kind in AMOUNTS for word in words) and not sight.placing:
        return [word for at, word in enumerate(words) if at not in noted]
    return words


def without_balances(words: list[Word], sight: Sight) -> list[Word]:
    """A row may give what stands and what will, beside the amount: "Peru | 4 | 2 | 6"."""
    kinds = kinds_of(tokens := meaningful(words))
    names = kinds.count("TERRITORY")
    if not names or {*kinds[:names]} != {"TERRITORY"} or {*kinds[names:]} != {"NUMBER"} or sight.blind:
        return words
    numbers, there = [int(word.value) for word in tokens[names:]], sight.armies[tokens[0].value]
    match names, numbers:
        case 1, [before, armies, after] if sight.placing and (before, after) == (there, there + armies):
            kept = 1
        case 2, [before, armies, after] if (before, after) == (there, there - armies):
            kept = 1
        case 2, [armies, after] if after == there - armies:
            kept = 0
        case _:
            return words
    return [*tokens[:names], tokens[names + kept]]


def without_sums(words: list[Word], sight: Sight) -> list[Word]:
    """ "Brasil: 1 + 3 = 4" places 3 where 1 stands, and ", 3 contra 2" only gives the odds."""
    words = [word for word, sign, _ in with_next(words) if word.kind != "CELL" or sign.value != "+"]
    dropped: set[int] = set()
    land = ""
    for at, (word, sign, other) in enumerate(with_next(words)):
        land = word.value if word.kind == "TERRITORY" else land
        if not (word.kind == other.kind == "NUMBER" and is_figure(other)):
            continue
        after = [each.value for each in words[at + 3 : at + 5]]
        if sign.value == "+" and sight.placing and word.value == str(sight.armies.get(land)):
            has_total = after == ["=", str(int(word.value) + int(other.value))]
            dropped |= {at, at + 1, *(at + 3, at + 4) * has_total}
        elif sign.value in _AGAINST and LINKS.isdisjoint(kinds_of(words[at + 3 : at + 4])):
            is_apart = (
                at == 0 or words[at - 1].kind in ("FILLER", "AND", "STOP") or words[at - 1].value == ","
            )
            dropped |= {at, at + 1, at + 2} if is_apart and not sight.blind else set()
    return [word for at, word in enumerate(words) if at not in dropped]


def without_totals(words: list[Word], sight: Sight) -> list[Word]:
    """ "completa o Congo até 3" places 2 where 1 stands."""
    kept: list[Word] = []
    for word in words:
        tail = list(takewhile(lambda each: each.kind in _UP_TO, reversed(kept[-_LONGEST_UP_TO:])))
        land = kept[-len(tail) - 1].value if word.kind == "NUMBER" and len(tail) < len(kept) else ""
        if (
            sight.holds(land)
            and tail
            and tail[-1].value in ("ate", "up")
            and int(word.value) > sight.armies[land]
        ):
            kept[-len(tail) :] = [tail[-1]._replace(kind="WITH")]
            word = word._replace(value=str(int(word.value) - sight.armies[land]))
        kept.append(word)
    return kept


def without_wholes(words: list[Word], sight: Sight) -> list[Word]:
    """Drops what only says whose armies go, as in "dos outros 6, 3 no Peru" and "os 2 da África no Congo"."""
    last_number = max((at for at, word in enumerate(words) if word.kind == "NUMBER"), default=0)
    last_name = max((at for at, word in enumerate(words) if word.kind == "TERRITORY"), default=0)
    has_marches = not sight.placing and bool(sight.situation.standing.attacks)
    dropped: set[int] = set()
    for at, (word, after, then) in enumerate(with_next(words) if not sight.blind else ()):
        before = " ".join(each.value for each in words[max(at - 2, 0) : at])
        if word.kind != "NUMBER":
            continue
        is_a_whole = sight.placing and at < last_number and before.endswith(_OF_THOSE)
        # "os outros 2 seguem" are orders.
        are_orders = (
            has_marches
            and at > last_name
            and before.endswith(("os outros", "os outro"))
            and not _goes(after, then)
        )
        dropped |= {at} if is_a_whole or are_orders else set()
        if sight.placing and at < last_name and (after.kind, then.kind) == ("FROM", "CONTINENT"):
            dropped |= (
                {at + 1, at + 2}
                if all(map(sight.holds, sight.board.members[then.value]))
                and before.endswith(("os", "aqueles"))
                else set()
            )
    return [word for at, word in enumerate(words) if at not in dropped]


def _goes(*words: Word) -> bool:
    return any(word.kind in LINKS | VERBS | {"SEND", "THERE"} for word in words)


def without_counts(words: list[Word], blind: bool) -> Iterator[Word]:
    """Drops the number of "rodada 3", "Total: 7", "2 horas" and "um abraço"."""
    counting, last, last_kind, is_chatty = False, "", "", "WORD" in kinds_of(words) and not blind
    is_each = False
    for word, after, then in with_next(words):
        noun = then if after.value in ("os", "as") else after
        is_unit = noun.kind in ("UNIT", "PLACES") or noun.value in ("cartas", "carta", "cards")
        # "Duas correções:", "nos dois ataques"
        is_unit |= (
            not last
            and noun.kind == "WORD"
            and noun.value[-1] == "s"
            and then.kind == "COLON"
            and word.end - word.start > 1
        )
        is_unit |= noun.value in ("ataques", "attacks") and last in ("dos", "nos", "saem", "faco", "sao")
        is_unit |= is_each and last in ("meus", "minhas", "my")  # "um em cada dos meus três da Ásia"
        is_unit |= last in _THOSE and {after.kind, then.kind} <= {
            "",
            "FILLER",
            "STOP",
        }  # "é só esses 2 mesmo"
        is_each |= word.kind == "EACH"
        is_unit |= last_kind == "TARGET" and after.kind == "COLON"  # "Alvo 1:"
        is_unit |= is_chatty and bool(_YEAR.fullmatch(word.value))
        if word.kind == "NUMBER" and (
            last in ("linha", "item", "line")
            or (last in ("lance", "ordem") and after.kind not in LINKS | NAMES)
        ):
            yield word._replace(kind="FILLER", value=f"#{word.value}")
        elif not _is_an_article(word, noun, then) or (
            last_kind == "TERRITORY" and not then.kind and not blind
        ):
            yield from [word] * (word.kind not in NUMBERS or not (counting or is_unit))
        elif word.kind == "NUMBER" and noun.kind == "WORD" and then.kind in _AFTER_ARMIES and not blind:
            yield word._replace(guesses=("1",))  # The board may show that it counts.
        is_a_round = word.value == "r" and word.end == after.start  # "R3"
        counting = (
            is_a_round
            or word.kind == "COUNTED"
            or (counting and word.kind in _IN_A_COUNT and word.value != ",")
        )
        last, last_kind = word.value, word.kind


def _is_an_article(word: Word, noun: Word, then: Word) -> bool:
    """ "um abraço", "todos os caminhos" """
    is_everyday = word.kind in AMOUNTS - {"REST", "HALF"} and not is_figure(word) and " " not in word.value
    return (
        is_everyday
        and not word.value.startswith("max")
        and (
            noun.kind in ("WORD", "SIGN_OFF", "COUNTED", "LABEL")
            or (noun.kind in ("FIX", "CHANGE") and noun.value.endswith(("cao", "anca")))
            or noun.value in _NOUNS
            or (noun.value in _MOVES and then.kind == "FROM")
        )
    )


def without_list_number(words: list[Word]) -> list[Word]:
    """ "1 - Brasil 3" is an item of a list, but "3 - Brasil, 2 - Peru" are armies."""
    if len(words) < 3 or words[0].kind != "NUMBER" or words[1].value not in ("-", "–", "—"):
        return words
    kinds = [kind for kind in kinds_of(meaningful(words)) if kind not in ("IN", "STOP")]
    paired = len(kinds) % 2 == 0 and set(kinds[::2]) == {"NUMBER"} and AMOUNTS.isdisjoint(kinds[1::2])
    return words if paired and VERBS.isdisjoint(kinds) else words[2:]
