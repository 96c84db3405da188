"""Settles the words whose class depends on their neighbours, or on the phase."""

import re
from collections.abc import Iterator
from itertools import pairwise

from moderator.editions.names import fold
from moderator.reader.book import Sight, lands_of
from moderator.reader.gazetteer import gazetteer_of
from moderator.reader.words import (
    AMOUNTS,
    BREAKS,
    LINKS,
    NAMES,
    VERBS,
    Word,
    is_everyday,
    is_figure,
    kinds_of,
    with_next,
)

_PAST = re.compile(r"\w{3,}(?:ei|ou|avam?|aram|ariam?|asse|ed)")
_PRESENT = re.compile(r"\w{4,}(?<!r)(?<!ss)[ae]m?")
_ARTICLES = ("o", "a", "os", "as", "the")
_OWNED = (["TERRITORY", "FROM", "PERSON"], ["LABEL", "FROM", "PERSON"], ["NUMBER", "FROM", "PERSON"])
_WITH_ALL_IN = (["TERRITORY", "WITH", "ALL", "IN"], ["TERRITORY", "WITH", "REST", "IN"])
_LET_BE = [["TERRITORY", "TO", "THERE", *end] for end in ([], ["CELL"], ["STOP"], ["AND"])]
_LATER = ("terceiro", "quarto", "quinto", "third", "fourth", "fifth")
EXCEPTING = ("com excecao do", "com excecao da", "menos", "exceto", "except", "but", "minus")
_BEFORE_A_NAME = VERBS | {"FROM", "TO", "IN", "TERRITORY"}
_AMOUNTS = AMOUNTS | {"BONUS", "FREE"}
_AFTER_AN_AMOUNT = BREAKS | {"TERRITORY", "STOP", "THERE"}
_LONGEST_NAME = 3  # Words.


def in_context(text: str, words: list[Word], sight: Sight) -> list[Word]:
    words = list(_without_echoes(_with_leave_to_close(list(_without_lookalikes(text, words))), sight))
    words = [
        word._replace(kind="FILLER") if _is_reflexive(word, verb) else word
        for word, verb, _ in with_next(words)
    ]
    words = words if sight.placing else _with_a_source(words)
    words = words if sight.situation.is_talk else _with_a_pick_up(_with_what_he_leaves(words, sight), sight)
    padded = ["", "", *kinds_of(words), "", ""]
    target = _of_target(padded, sight) if "TARGET" in padded else ""
    kinds = (
        target if word.kind == "TARGET" else _kind(word, padded[at : at + 5], sight)
        for at, word in enumerate(words)
    )
    settled = [
        word if kind == word.kind else word._replace(kind=kind)
        for word, kind in zip(words, kinds, strict=True)
    ]
    return list(_with_strangers(text, settled, sight))


def _without_lookalikes(text: str, words: list[Word]) -> Iterator[Word]:
    """ "fraca" and "sou" are slips for a name only where a name is due."""
    before = Word("", "")
    for word, after, _ in with_next(words):
        written = fold(text[word.start : word.end]) if word.guesses else ""
        is_due = before.kind in _BEFORE_A_NAME or is_figure(before) or is_figure(after) or after.kind in VERBS
        is_due |= after.kind in ("TO", "CELL", "COLON") and before.kind in BREAKS | {""}
        yield (
            Word("WORD", written, word.start, word.end)
            if written and not is_due and is_everyday(written)
            else word
        )
        before = before if word.value in _ARTICLES else word


def _is_reflexive(word: Word, verb: Word) -> bool:
    """A condition has a subject or a subjunctive: "se apresentem" and "se começa" are none."""
    is_indicative = _PRESENT.fullmatch(verb.value) or verb.value.endswith(("ou", "mudam"))
    return word.value == "se" and verb.kind in ("WORD", "CHANGE") and bool(is_indicative)


def _without_echoes(words: list[Word], sight: Sight) -> Iterator[Word]:
    """ "o bônus vai todo" and "aquele 1 que sobra" each have one amount."""
    amount, last, was_echo = "", "", False
    for word in words:
        is_echo = word.kind == "ALL" and amount in ("BONUS", "FREE", "REST", "SIDES", "ALL")
        is_echo |= word.kind in ("REST", "ALL") and last in ("NUMBER", "REST") and word.value.startswith("q")
        is_origin = last == "REST" and was_echo and word.kind == "IN" and not sight.placing
        yield word._replace(kind="FILLER" if is_echo else "FROM" if is_origin else word.kind)
        amount = word.kind if word.kind in _AMOUNTS else "" if word.kind in _AFTER_AN_AMOUNT else amount
        last, was_echo = word.kind, is_echo


def _with_a_source(words: list[Word]) -> list[Word]:
    """In "reforça o Egito com o que tem na Argélia", the armies leave Argélia."""
    kept = [word for word in words if word.kind != "FILLER"]
    sources = {
        kept[at + 4]
        for at in range(len(kept) - 4)
        if kinds_of(kept[at + 1 : at + 5]) in _WITH_ALL_IN
        and (kept[at].kind == "PLACE" or kept[at].value.startswith(("defend", "prote")))
    }
    return [word._replace(kind="FROM") if word in sources else word for word in words]


def _with_what_he_leaves(words: list[Word], sight: Sight) -> list[Word]:
    """Of a land in his orders, "deixa o Peru pra lá" cancels, and "deixa 5 no Peru" resizes an attack."""
    if not any(word.value.startswith("deix") for word in words):
        return words
    standing = sight.situation.standing
    ordered = {land for line in standing.lines for land in lands_of(line)}
    targets = {line.target for line in standing.attacks if not sight.holds(line.target)}
    kept = [word for word in words if word.kind != "FILLER"]
    settled: dict[Word, str] = {}
    for at, word in (each for each in enumerate(kept) if each[1].value.startswith("deix")):
        after = kept[at + 1 : at + 5]
        if kinds_of(after) in _LET_BE and after[0].value in ordered:
            settled |= {word: "RETRACT", after[1]: "FILLER", after[2]: "FILLER"}
        elif kinds_of(after[:3]) == ["NUMBER", "IN", "TERRITORY"] and after[2].value in targets:
            is_an_amount = after[0].start == word.end + 1  # Unlike "deixa os dois na China".
            settled |= {word: "CHANGE"} if word.value[-1] in "ae" and is_an_amount else {}
    return [word._replace(kind=settled.get(word, word.kind)) for word in words]


def _with_a_pick_up(words: list[Word], sight: Sight) -> list[Word]:
    """ "Pega 2 do Peru e põe no Brasil" is no attack, where he has just placed in the Peru."""
    placed = {line.territory for line in sight.situation.standing.placements}
    if not (sight.placing and placed) or "PLACE" not in kinds_of(words):
        return words
    kept = [word for word in words if word.kind not in ("FILLER", "FROM", "ARMIES")]
    picks = {
        verb
        for verb, amount, land, link in zip(kept, kept[1:], kept[2:], kept[3:], strict=False)
        if verb.value in ("pega", "pegue")
        and (amount.kind, link.kind) == ("NUMBER", "AND")
        and land.value in placed
    }
    return [word._replace(kind="RETRACT") if word in picks else word for word in words]


def _with_leave_to_close(words: list[Word]) -> list[Word]:
    """There is no end to the verbs of "pode fechar", so any unknown one is a guess at it."""
    for at, (may, verb) in enumerate(pairwise(words)):
        is_leave = (
            may.value in ("pode", "podem", "podes") and verb.kind == "WORD" and verb.value.endswith("r")
        )
        if (
            is_leave
            and kinds_of(words[at + 2 : at + 3]) != ["WORD"]
            and (NAMES | AMOUNTS).isdisjoint(kinds_of(words[at:]))
        ):
            return [*words[:at], Word("COMMAND", "ready", may.start, verb.end, ("ready",)), *words[at + 2 :]]
    return words


def _of_target(kinds: list[str], sight: Sight) -> str:
    """ALVO is a decision, but "Origem: Brasil, Alvo: Argélia" and "Alvo: Sudão" are about attacks."""
    is_attacking = sight.step == "attacks"
    if "PLAYER" in kinds:
        return "TARGET"
    if is_attacking and ("CHANGE" in kinds or "TRADE" in kinds):
        return "FILLER"  # "muda o alvo pra Tchita"
    if not AMOUNTS.isdisjoint(kinds) and ("FROM" in kinds or (is_attacking and "COLON" not in kinds)):
        return "TO"
    may_decide = sight.situation.rules.contested == "choice" and AMOUNTS.isdisjoint(kinds)
    return "ATTACK" if is_attacking and "COLON" in kinds and not may_decide else "TARGET"


def _kind(word: Word, around: list[str], sight: Sight) -> str:
    """`around` has the kinds of two words on either side."""
    second_last, last, kind, following, second = around
    if kind in ("STREET", "UNIT", "OTHER", "CONTACT", "PLAIN"):
        return "WORD"
    if kind == "CUT" and sight.step == "attacks" and sight.situation.standing.kinds and following == "FILLER":
        return "RETRACT"  # "corta o da Islândia"
    if kind == "PERSON" and (last == "WITH" or (word.value == sight.seat and following in VERBS)):
        return "FILLER"  # "fiz acordo com Ana", and "Ana ataca" where she is the writer.
    if around[:4] == ["", "", "PLUS", "COLON"]:
        return "ALSO"  # "Mais: …"
    if word.value == "igual" and following == "TERRITORY":
        return "WHY"
    if kind == "WORD":
        return "STATE" if _PAST.fullmatch(word.value) else kind
    if sight.placing and (placing := _while_placing(word, around, sight)):
        return placing
    if (
        (last, word.value, following) == ("TERRITORY", "1", "NUMBER")
        and second_last == "CHANGE"
        and not is_figure(word)
    ) or (
        (last, word.value, following, second) == ("TERRITORY", "1", "TO", "NUMBER")
        and word.end - word.start == len("one")
    ):
        return "FILLER"  # "make the Aral one 5"
    if (
        (last, word.value, following) == ("TERRITORY", "1", "KEEP")
        and not is_figure(word)
        and not sight.placing
    ):
        return "FILLER"  # "the Moscow one is fine"
    if (last, word.value) == ("IN", "1") and not is_figure(word) and following != "EACH":
        return "FILLER"  # "mais em um que no outro"
    if word.value in ("deles", "delas") and last == "NUMBER":
        return "FILLER"
    if kind == "STAY":
        return _of_staying(word, around, sight)
    if word.value in EXCEPTING and following == "NUMBER" and {last, second_last} & {"ALL", "REST"}:
        return "STAY"  # "tudo menos 2"
    if kind == "MOVE" and sight.placing and not word.value.startswith(("mov", "remanej", "transf")):
        return kind if "FROM" in around or second == "NUMBER" else "SEND"  # "o Brasil leva 2"
    if word.value == "por" and following == "TERRITORY" and last not in ("", "FILLER", "WILL", "AND"):
        return "FROM"  # "ataco Aral por Moscou", but "vou pôr Moscou 2".
    if word.value.endswith(">") and not second_last and last in VERBS | {"LABEL"}:
        return "COLON"
    # "a Argélia do Bruno", "no território do Brasil", "ataco o Bruno na Argélia", "lá no Sudão"
    is_whose = around[1:4] in _OWNED or around[:3] in (*_OWNED, ["IN", "PLACES", "FROM"])
    is_whose |= around[1:4] == ["PLACES", "FROM", "PERSON"]  # "o território do Bruno" is one of his.
    is_where = kind == "PERSON" and following == "IN" and "ATTACK" in (second_last, last)
    is_there = kind == "THERE" and following in ("IN", "TO", "FROM") and second in NAMES
    return "FILLER" if is_whose or is_where or is_there else kind


def _while_placing(word: Word, around: list[str], sight: Sight) -> str:
    _, last, _, following, second = around
    is_first = not sight.situation.standing.lines  # Later these words may be about his orders.
    if word.value in _LATER and last == "FILLER" and following not in BREAKS and is_first:
        return "REST"  # "dois no Peru e o terceiro no Brasil"
    if word.kind == "TO" and following == "ATTACK" and last == "CELL" and not sight.marching:
        return "WHY"  # "2 na Venezuela, pra atacar o Brasil"
    if word.value == "os" and (following, second) == ("FROM", "CONTINENT") and last in BREAKS | {""}:
        return "BONUS"  # "os da Oceania em Bornéu"
    if word.value.startswith("era") and around[:4] == ["TERRITORY", "COLON", "CHANGE", "NUMBER"] and is_first:
        return "STATE"  # "Peru: era 2, soma 1"
    return ""


def _of_staying(word: Word, around: list[str], sight: Sight) -> str:
    """ "ficam 2 no Peru" places them, while he is placing, and "3 deixam o Alasca" march."""
    if sight.placing:
        return "SEND"
    if word.value in ("deixam", "deixem") and "TERRITORY" in around[3:] and "IN" not in around:
        return "FROM"
    return "WORD" if sight.blind and around[3] != "NUMBER" else "STAY"


def _with_strangers(text: str, words: list[Word], sight: Sight) -> Iterator[Word]:
    """A stranger is unknown words that stand where a territory's name would."""
    at, before = 0, "STOP"
    while at < len(words):
        word, end = words[at], at + 1
        while word.kind == "WORD" and (size := _more_of_a_name(text, words[end : end + 2])):
            end += size
        run, written = words[at:end], text[word.start : word.end]
        if word.kind == "WORD" and len(run) <= _LONGEST_NAME and word.value.isalpha():
            after, then, *_ = *(each.kind for each in words[end : end + 4] if each.kind not in BREAKS), "", ""
            is_counted = after == "NUMBER" and then not in LINKS
            opens = before in BREAKS | {"STOP"} and (is_counted or after in ("TERRITORY", "TO"))
            may_be_short = (
                (opens or before == "TO") and after == "NUMBER" and len(run) == 1 and not sight.blind
            )
            if guesses := gazetteer_of(sight.board).spell_out(word.value) if may_be_short else ():
                run = [Word("TERRITORY", guesses[0], word.start, word.end, guesses)]
            elif opens or before in LINKS | VERBS or (before != "STOP" and written.istitle()):
                run = [Word("STRANGER", written, word.start, run[-1].end)]
        yield from run
        at, before = end, before if word.value in _ARTICLES else word.kind


def _more_of_a_name(text: str, words: list[Word]) -> int:
    """ "Coreia do Sul" is one name."""
    if kinds_of(words) == ["FROM", "WORD"] and text[words[1].start].isupper():
        return 2
    return int(kinds_of(words[:1]) == ["WORD"])
