"""Lands that he describes, and armies from several sides, put as the names and amounts that they come to."""

from moderator.reader.book import Sight
from moderator.reader.words import BREAKS, NUMBERS, Word, kinds_of, meaningful

_DESCRIBING = ("BESIDE", "HOLDING", "OUTSIDE")
_OF_A_DESCRIPTION = ("WORD", "FILLER", "PLACES", "THERE")


def spelled_out(words: list[Word], sight: Sight) -> list[Word]:
    while at := next((at + 1 for at, word in enumerate(words) if word.kind in _DESCRIBING), 0):
        words = _described(words, at - 1, sight)
    return words if sight.blind else _from_each_side(_with_one_target(words))


def _described(words: list[Word], at: int, sight: Sight) -> list[Word]:
    """ "no meu que faz divisa com Vladivostok", "onde já tenho 2" """
    end = next((end for end in range(at + 1, len(words)) if words[end].kind != "FILLER"), at)
    start = next(
        (start + 1 for start in range(at - 1, -1, -1) if words[start].kind not in _OF_A_DESCRIPTION), 0
    )
    start -= start > 1 and kinds_of(words[start - 2 : start]) == ["EACH", "FROM"]  # "em cada um dos meus"
    about, lands = words[end], list(sight.own) * sight.placing
    if words[at].kind == "BESIDE":
        lands = [land for land in lands if about.value in sight.neighbours(land)]
    elif words[at].kind == "OUTSIDE":
        lands = [land for land in lands if land not in sight.board.members.get(about.value, lands)]
    else:
        lands = [land for land in lands if about[:2] == ("NUMBER", str(sight.armies[land]))]
    if not (lands and start and words[start - 1].kind in NUMBERS | {"IN", "TO", "EACH", "ALL", "REST"}):
        return [
            *words[:at],
            words[at]._replace(kind="STATE" if about.kind == "NUMBER" else "WHY"),
            *words[at + 1 :],
        ]
    place = Word("TERRITORY", lands[0], words[start].start, about.end, tuple(lands))
    if words[start - 1].kind == "EACH":
        return [
            *words[:start],
            *(place._replace(value=land, guesses=()) for land in lands),
            *words[end + 1 :],
        ]
    return [*words[:start], place, *words[end + 1 :]]


def _with_one_target(words: list[Word]) -> list[Word]:
    """ "Omsk (3) + Tchita (2) → Dudinka" """
    tokens = meaningful(words)
    kinds, count = kinds_of(tokens), len(tokens) // 3
    if count < 2 or kinds != [
        *["TERRITORY", "NUMBER", "PLUS"] * (count - 1),
        "TERRITORY",
        "NUMBER",
        "TO",
        "TERRITORY",
    ]:
        return words
    spelled = []
    for origin, armies, sign in zip(tokens[::3], tokens[1::3], tokens[2::3], strict=False):
        target = tokens[-1]._replace(start=sign.start, end=sign.end)
        spelled += [origin, armies, sign._replace(kind="TO"), target, sign._replace(kind="SEMICOLON")]
    return [*spelled[:-2], tokens[-1]]


def _from_each_side(words: list[Word]) -> list[Word]:
    """ "pelos dois lados, com tudo" has one amount, and "de todos os lados com 1" is 1 from each."""
    sides = next((at for at, word in enumerate(words) if word.kind == "SIDES"), None)
    for at in range(sides + 1, len(words)) if sides is not None else ():
        word = words[at]
        if word.kind in (BREAKS - {"CELL"}) | {"STOP"} or sides is None:
            break
        if word.kind == "ALL":
            return [*words[:at], *words[at + 1 :]]
        if word.kind == "NUMBER":
            if words[at - 1].kind != "WITH" or {"FROM", "EACH"} & {*kinds_of(words[at + 1 : at + 3])}:
                break
            return [*words[:sides], *words[sides + 1 : at + 1], word._replace(kind="EACH"), *words[at + 1 :]]
    return words
