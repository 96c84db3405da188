"""Which runs of phrases could be one order, by their words and punctuation alone, and at what cost."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from moderator.reader.book import Sight
from moderator.reader.drafts import is_list
from moderator.reader.parser import Phrase

CHEAP, WEAK, DEAR = 0.3, 2.5, 5.5  # The prices of leaving a phrase out.
_PASSABLE = 3.0  # What may be left out from inside an order.
_JOINING = {"": 0.0, "COLON": 0.2, "LINE": 0.4, "CELL": 0.4, "SEMICOLON": 1.0, "AND": 2.0}
_SPARE_WORDS = ("SPLIT", "EACH", "BONUS", "FREE", "SIDES", "SAME")
_LONGEST = 9  # Phrases of an order.
_RUNS = 4  # That are followed from one phrase.

Run = tuple[Phrase, ...]


class Group(NamedTuple):
    size: int  # With the phrases that it passes over.
    phrases: Run
    cost: float


def price(phrases: Sequence[Phrase], sight: Sight) -> None:
    """Leaving a phrase out costs less the more of its clause is chat."""
    seen: set[str] = set()
    for at, phrase in enumerate(phrases):
        if phrase.kind == "AMOUNT":
            phrase.skip = _of_an_amount(phrases, at, sight, is_first=not seen)
        elif phrase.kind == "TERRITORY":
            is_weak = phrase.value in seen or (phrase.word.guesses and phrase.clause.unknown)
            phrase.skip = WEAK if is_weak else DEAR
            seen.add(phrase.value)
        elif phrase.kind == "STRANGER":
            is_due = sight.blind or phrase.clause.has("TARGET")
            phrase.skip = WEAK if is_due else 1.2 if phrase.is_pointed_at else CHEAP
        elif phrase.kind in ("CONTINENT", "PERSON"):
            phrase.skip = _PASSABLE if phrase.is_pointed_at and phrase.link != "FROM" else CHEAP
        else:
            phrase.skip = CHEAP if phrase.kind == "THERE" else _PASSABLE
        phrase.skip -= 0.5 * min(phrase.clause.unknown, 3) * (phrase.skip == DEAR)


def _of_an_amount(phrases: Sequence[Phrase], at: int, sight: Sight, is_first: bool) -> float:
    phrase, before, after = phrases[at], phrases[max(at - 1, 0)], phrases[at + 1 : at + 2 * _LONGEST]
    later = [int(each.value) for each in after if each.value.isdigit()]
    # "Coloco 7: …", "dos meus 4, 3 no Egito e 1 no Sudão", "ataque um Brasil pra Argélia com 2"
    is_title = (
        after and is_first and (after[0].pause == "COLON" or (later[1:] and phrase.value == str(sum(later))))
    )
    is_title = is_title or (
        later[1:]
        and (after[0].pause == "CELL" or phrase.link == "FROM")
        and phrase.value == str(sum(later))
        and not phrase.clause.names
    )
    is_its_own = after and not after[0].pause and after[0].is_exact and after[0].link in ("IN", "TO")
    is_title = (is_title and not is_its_own) or (
        later and at == 0 and phrase.link == "FROM"
    )  # "dos 4 do Peru, 3 vão…"
    is_ordinal = later and phrase.verb == "ATTACK" and not phrase.link and not after[0].link
    is_echo = at > 0 and before.values == phrase.values and not phrase.pause
    if is_title or is_ordinal or is_echo or phrase.value in _SPARE_WORDS or phrase.may_be_an_article:
        return CHEAP
    is_garrison = any(str(sight.armies.get(each.value)) == phrase.value for each in (before, *after[:1]))
    if is_garrison and not sight.placing and (phrase.clause.unknown or phrase.is_pointed_at):
        return WEAK
    return WEAK if phrase.clause.unknown and phrase.value in ("ALL", "REST") else DEAR


def groups(phrases: Sequence[Phrase], at: int) -> Iterator[Group]:
    """Those that begin here."""
    runs: list[tuple[Run, float]] = [((), 0.0)]
    for end in range(at + 1, min(at + _LONGEST, len(phrases)) + 1):
        phrase = phrases[end - 1]
        longer = [((*run, phrase), cost) for run, cost in runs if _may_join(run, phrase)]
        for run, cost in longer:
            is_long = run[0].kind == "TRADE" or is_list(run)
            if is_long or len(run) < 4:
                parting = _parting(run, phrases[end]) if end < len(phrases) else 0
                yield Group(end - at, run, cost + _joining(phrases[at:end], is_long) + parting)
        passing = [(run, cost + phrase.skip) for run, cost in runs if run and cost + phrase.skip <= _PASSABLE]
        # A run with a stranger in it can only be a problem.
        runs = sorted(
            longer + passing, key=lambda each: each[1] + 2 * any(p.kind == "STRANGER" for p in each[0])
        )
        if not (runs := runs[:_RUNS]):
            return


def _may_join(run: Run, phrase: Phrase) -> bool:
    if phrase.kind in ("AMOUNT", "PLAYER"):
        return all(each.kind != phrase.kind for each in run)
    if (
        len(run) > 2
        and run[0].kind != "TRADE"
        and any(each.value.isdigit() for each in run)
        and not is_list(run)
    ):
        return False
    return not (run and phrase.kind == "TRADE")


def _joining(span: Sequence[Phrase], is_long: bool) -> float:
    if is_long:
        return sum(3.0 for phrase in span[1:] if phrase.verb and phrase.pause)
    verbs = [phrase.verb for phrase in span if phrase.verb not in ("", "SEND")]
    first = span[0]
    is_torn = first.link == "WITH" and first.clause.names == 2 and first.clause is not span[-1].clause
    return (
        4.0 * (is_torn and first.kind == "AMOUNT")
        + sum(_JOINING[phrase.pause] for phrase in span[1:])
        + 1.5 * any(a != b for a, b in pairwise(verbs))
    )


def _parting(run: Run, following: Phrase) -> float:
    """Of ending an order here, where nothing may part it from the next."""
    kinds, last, pause = [phrase.kind for phrase in run], run[-1], following.pause
    is_plain, is_close = not (following.link or following.verb), following.word.start - last.word.end < 3
    if kinds == ["TRADE"] and is_plain and is_close and pause in ("", "COLON"):
        return 2 * DEAR  # "TROCA Brasil, Peru 2" is a faulty trade.
    if kinds == ["AMOUNT", "TERRITORY"] and following.kind == "TERRITORY" and is_plain and not last.link:
        return 2 * DEAR * (pause in ("", "CELL"))  # "1 Brasil Argélia 3" is not two placements.
    return 0 if pause else 0.5 if following.is_object else 1
