"""Takes out of a line what the eye passes over: comments, list numbers, and numbers that count no armies."""

import re
from collections.abc import Iterator
from itertools import takewhile

from moderator.reader.book import Sight
from moderator.reader.descriptions import spelled_out
from moderator.reader.neighbours import in_context
from moderator.reader.words import (
    AMOUNTS,
    LINKS,
    NUMBERS,
    VERBS,
    Word,
    is_figure,
    is_sure_name,
    kinds_of,
    meaningful,
    with_next,
)

_WEIGHTY = frozenset({"IF", "HEDGE", "OR", "NEVER", "RETRACT", "JOKER", "COMMAND", "FIX", "WHEN", "AFRESH"})
_AFTER_ARMIES = LINKS | VERBS | {"SEND", "STAY", "FILLER"}
_NOUNS = ("ataque", "troca", "cara", "bom", "boa", "favor", "senhor")
_MOVES = ("move", "movimento", "remanejamento")
_TRANSITIVE = VERBS | {"SEND", "RETRACT", "CHANGE", "KEEP"}
_AGAINST = ("contra", "vs", "x", "against")
_YEAR = re.compile(r"(1[4-9]|20)\d\d")
_UP_TO = ("STAY", "WITH", "STATE", "WORD", "TO", "IN", "FILLER", "COUNTED", "FROM")  # "até ficar com"
_LONGEST_UP_TO = 4
_THOSE = ("esses", "essas", "estes", "estas", "those", "these")
_OF_THOSE = ("dos outros", "desses", "daqueles")
_IN_A_COUNT = ("CELL", "LINE", "COLON", "SEMICOLON", "STOP", "FROM", "ARMIES")  # As in "Total de tropas: 7".


def tidy(text: str, words: list[Word], sight: Sight) -> list[Word]:
    words = spelled_out(_without_garrisons(_without_comments(text, words), sight), sight)
    words = _paired(_without_asides(_without_sums(_without_balances(words, sight), sight)))
    words = _without_totals(words, sight) if sight.placing else words
    return in_context(
        text, _without_list_number(list(_without_counts(_without_wholes(words, sight), sight.blind))), sight
    )


def _without_comments(text: str, words: list[Word]) -> list[Word]:
    """Drops "(3 livres + 2 do bônus)" and the rest of "Argélia/Nigéria", but not "(3)" or "(se der)"."""
    kept: list[Word] = []
    opened, amounts = 0, sum(word.kind in AMOUNTS for word in words)
    for word in words:
        first = kept[-2] if len(kept) > 1 and kept[-1].value in ("/", "(") else None
        if first and first[:2] == word[:2] and text[first.start : first.end] != text[word.start : word.end]:
            kept.pop()  # Another name for the same, or "3 (três)".
            continue
        if word.value == ")" and opened and _is_comment(kept[opened:], amounts):
            del kept[opened:]
        kept.append(word)
        opened = len(kept) if word.value == "(" else opened * (word.value != ")")
    return kept


def _is_comment(words: list[Word], amounts: int) -> bool:
    """Its line has so many `amounts`."""
    kinds = set(kinds_of(words))
    if (
        amounts == 1
        and "NUMBER" in kinds
        and kinds <= {"NUMBER", "ARMIES", "STOP", "CELL", "MOVE", "WORD", "WILL", "WITH", "SEND", "FILLER"}
    ):
        return False  # "Sudão > Congo (2 cabras)"
    is_a_cell = kinds <= AMOUNTS | {"PLUS", "ARMIES", "WITH", "EACH"} or kinds == {"MOVE"}
    is_a_cell &= not (words and words[0].value == "saldo" and "NUMBER" in kinds)
    return not (is_a_cell or kinds & _WEIGHTY or any(map(is_sure_name, words)))


def _without_garrisons(words: list[Word], sight: Sight) -> list[Word]:
    """ "Moscou (8) ataca Polônia (3) com 7" only repeats the board, but for the 7."""
    opened = [at for at in range(1, len(words) - 1) if words[at].value == "("]
    noted = {at + 1 for at in opened if words[at + 1].value == str(sight.armies.get(words[at - 1].value))}
    if len(opened) == len(noted) < sum(word.kind in AMOUNTS for word in words) and not sight.placing:
        return [word for at, word in enumerate(words) if at not in noted]
    return words


def _without_asides(words: list[Word]) -> list[Word]:
    """ "Retiro, portanto, o ataque" is one clause."""
    dropped = {
        at + each
        for at, (comma, aside, other) in enumerate(with_next(words))
        if at
        and words[at - 1].kind in _TRANSITIVE
        and comma.value == other.value == ","
        and aside.kind in ("BUT", "FILLER")
        for each in range(3)
    }
    return [word for at, word in enumerate(words) if at not in dropped]


def _paired(words: list[Word]) -> list[Word]:
    """ "no Peru e no Brasil, respectivamente, 2 e 1" """
    cue = next(
        (at for at, word in enumerate(words) if word.value in ("respectivamente", "respectively")), None
    )
    names, numbers = ([word for word in words if word.kind == kind] for kind in ("TERRITORY", "NUMBER"))
    if cue is None or len(names) != len(numbers) or not names or names[-1].start > numbers[0].start:
        return words
    amounts = {
        name: number._replace(start=name.end, end=name.end)
        for name, number in zip(names, numbers, strict=True)
    }
    kept = [
        word for word in words if not names[-1].start < word.start <= numbers[-1].start and word != words[cue]
    ]
    return [each for word in kept for each in (word, amounts.get(word)) if each]


def _without_balances(words: list[Word], sight: Sight) -> list[Word]:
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


def _without_sums(words: list[Word], sight: Sight) -> list[Word]:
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


def _without_totals(words: list[Word], sight: Sight) -> list[Word]:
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


def _without_wholes(words: list[Word], sight: Sight) -> list[Word]:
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


def _without_counts(words: list[Word], blind: bool) -> Iterator[Word]:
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
            last in ("linha", "item", "line") or (last == "lance" and after.kind not in LINKS)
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


def _without_list_number(words: list[Word]) -> list[Word]:
    """ "1 - Brasil 3" is an item of a list, but "3 - Brasil, 2 - Peru" are armies."""
    if len(words) < 3 or words[0].kind != "NUMBER" or words[1].value not in ("-", "–", "—"):
        return words
    kinds = [kind for kind in kinds_of(meaningful(words)) if kind not in ("IN", "STOP")]
    paired = len(kinds) % 2 == 0 and set(kinds[::2]) == {"NUMBER"} and AMOUNTS.isdisjoint(kinds[1::2])
    return words if paired and VERBS.isdisjoint(kinds) else words[2:]
