"""Takes out of a line what the eye passes over, such as comments and asides."""

from moderator.reader.book import Sight
from moderator.reader.descriptions import spelled_out
from moderator.reader.figures import (
    without_balances,
    without_counts,
    without_garrisons,
    without_list_number,
    without_sums,
    without_totals,
    without_wholes,
)
from moderator.reader.neighbours import in_context
from moderator.reader.words import (
    AMOUNTS,
    VERBS,
    Word,
    is_sure_name,
    kinds_of,
    with_next,
)

_WEIGHTY = frozenset({"IF", "HEDGE", "OR", "NEVER", "RETRACT", "JOKER", "COMMAND", "FIX", "WHEN", "AFRESH"})
_TRANSITIVE = VERBS | {"SEND", "RETRACT", "CHANGE", "KEEP"}


def tidy(text: str, words: list[Word], sight: Sight) -> list[Word]:
    words = spelled_out(without_garrisons(_without_comments(text, words), sight), sight)
    words = _paired(_without_asides(without_sums(without_balances(words, sight), sight)))
    words = without_totals(words, sight) if sight.placing else words
    return in_context(
        text, without_list_number(list(without_counts(without_wholes(words, sight), sight.blind))), sight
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
