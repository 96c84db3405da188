"""Gives each clause its mood: an order, or a plan, a denial, a condition or somebody else's move."""

from itertools import pairwise

from moderator.reader.clauses import (
    DOING,
    MOODS,
    SUBJECTS,
    TAKING_BACK,
    THINGS,
    Clause,
    Mood,
    cut,
    is_finite,
    is_own_verb,
)
from moderator.reader.words import (
    AMOUNTS,
    BREAKS,
    JUST,
    LINKS,
    NAMES,
    NUMBERS,
    SKIPPED,
    VERBS,
    Word,
    kinds_of,
    meaningful,
)

_TAGS = (
    "blz",
    "beleza",
    "ne",
    "ta",
    "ok",
    "certo",
    "bom",
    "viu",
    "visse",
    "okay",
    "pra mim",
    "favor",
    "please",
)
_JUST_IF = (
    "so",
    "somente",
    "apenas",
    "only",
    "desde que",
    "contanto",
    "unless",
    "a menos que",
    "a nao ser que",
)
_NOT_TOLD = ("era", "mudanca")
_MAY_I = ("da pra", "da para", "posso", "can i")
_YOU = ("voce", "vc", "tu", "ce")
_VOCATIVE = 6  # Words, within which a name may be that of whom he speaks to.
_PREDICATES = ("tem", "foi", "seria", "has", "was", "would")
_OF_PLAY = ("fazer", "faco", "do", "doing", "disse", "sugeriu", "propos", "said", "suggested")


def clauses(words: list[Word], above: Mood) -> list[Clause]:
    """`above` is the mood of a heading over the sentence."""
    parts = [clause for clause in cut(_unless_rhetorical(words)) if not clause.kinds <= BREAKS] or [
        Clause(words)
    ]
    is_chatty = any(word.kind in ("WORD", "STRANGER", "PERSON") for word in words)
    names_a_player = any(word.kind == "PERSON" for word in words[:_VOCATIVE])
    carried, last = above, Clause()
    for at, (clause, following) in enumerate(zip(parts, [*parts[1:], None], strict=True)):
        pause = following.words[0].kind if following else ""
        clause.is_chatty, clause.runs_on = is_chatty, pause == "WHY"
        if clause.has("BUT") and not (last.mark == "IF" and clause.words[0].value == "entao"):
            carried = above
        is_fix = last.mood == "fix" and clause.mark == "NEVER" and clause.is_bare  # "Aliás, não: …"
        own = "fix" if is_fix and pause else _own_mood(clause, pause)
        if not names_a_player and _is_to_the_moderator(clause):
            own, clause.mark = "order", ""
        inherited = carried if carried != "order" else _from_the_last(last, clause)
        clause.is_inherited = inherited != "order" and own in ("order", "deny", "cancel")
        clause.mood = own if not clause.is_inherited else inherited if own == "order" else "talk"
        _look_back(last, clause, is_last=not following)
        if _is_of_the_sentence(clause):
            carried = own if clause.mark != "IF" or _is_a_condition(clause) else carried
            if pause in ("", "SEMICOLON"):
                _reach_back(parts[:at], clause.mood)
            elif (
                meaningful(clause.words)[0].kind == "IF" and _is_a_proviso(clause) and carried == "doubt"
            ):  # "6 no Peru se ele vier, senão…"
                _reach_back(parts[:at][-1:], clause.mood)
        elif pause == "COLON" and carried == "order":
            is_quoted = following and following.words[0].value != ":" and parts[0].mark in SUBJECTS
            carried = "talk" if is_quoted else under(clause)
        last = clause if meaningful(clause.words) else last
    _ask_back(parts)
    return parts


def _ask_back(parts: list[Clause]) -> None:
    """A question mark holds as far back as the last pause."""
    if parts[-1].words[-1].value == "?" and not parts[-1].has("COMMAND"):
        for clause, following in reversed([*pairwise(parts)]):
            if following.words[0].kind in BREAKS:
                break
            _reach_back([clause], "doubt")


def under(heading: Clause) -> Mood:
    """The mood of what a clause with a colon introduces. "Como prometi ontem:" hides nothing."""
    last = heading.words[-1]
    if heading.is_inherited:
        return heading.mood
    if last.kind == "PERSON" and (heading.has("TO") or (heading.unknown and not heading.has("WITH"))):
        return "doubt"  # "Para o Bruno:"
    if heading.mood in ("order", "aside", "fix", "only") or heading.has("TRADE", "CARDS", "ELSE"):
        return "order"
    if heading.mark == "IF":
        return "doubt" if _is_a_condition(heading) else "order"
    is_of_play = heading.has(DOING, "COUNTED") or last.value in _OF_PLAY or not heading.unknown
    return heading.mood if is_of_play and not heading.has(THINGS, "STATE") else "order"


def _is_to_the_moderator(clause: Clause) -> bool:
    """ "aí tu puxa três da Austrália pra Sumatra" """
    marks = [word for word in clause.words if word.kind in MOODS]
    is_told = any(word.value in _YOU and verb.kind in DOING for word, verb in pairwise(clause.words))
    return (
        len(marks) == 1
        and marks[0].value in _YOU
        and clause.is_whole
        and (is_told or "pra mim" in clause.values)
    )


def _unless_rhetorical(words: list[Word]) -> list[Word]:
    """ "Pode pôr 4 no México?" and "2 na China, tá?" ask nothing."""
    first = next((word.kind for word in words if word.kind in ("POLITE", "TERRITORY")), "")
    is_rhetorical = len(words) > 1 and (first == "POLITE" or words[-2].value in _TAGS)
    is_told = words[0].kind in ("CHANGE", "RETRACT", "PLACE") and words[0].value[-1] in "ae"
    is_rhetorical |= is_told and words[0].value not in _NOT_TOLD and "OR" not in kinds_of(words)
    return words[:-1] if words[-1].value == "?" and is_rhetorical else words


def _own_mood(clause: Clause, pause: str) -> Mood:
    """`pause` is the one after it."""
    is_the_rest = clause.kinds & (THINGS | LINKS | DOING) == {"REST"} and not clause.mark
    if is_the_rest and clause.words[-1].kind in ("WORD", "FILLER"):  # "o resto tá ótimo"
        clause.mark = "KEEP"
        clause.kinds.add("KEEP")
    mark, mood = clause.mark, MOODS.get(clause.mark, "order")
    if mark == "PERSON" and clause.kinds <= SKIPPED | BREAKS | {"PERSON"} and clause.is_bare:
        return "order"  # He only calls someone.
    is_its_own = clause.words[-1].kind == "WORD" or not clause.has(SUBJECTS, "STATE")
    if mark == "HOME" and clause.names == 1 and clause.unknown == 1 and is_its_own:
        return mood  # "deixa o povo do Congo quieto"
    if mark in ("NEVER", "RETRACT") and clause.is_bare and pause not in ("", "COLON"):
        return "fix"
    if mark == "MUSE" and clause.has("CHANGE") and clause.has(THINGS) and clause.words[0].value in _MAY_I:
        return "order"  # "dá pra mudar pra 2?"
    if mark == "STAY" and ("TO", "THERE") in pairwise(kinds_of(clause.words)) and not clause.has(AMOUNTS):
        return "deny"  # "deixa a China pra lá"
    if mark in ("STATE", "STAY") and clause.is_whole and clause.names > 1:
        return "doubt"  # Only a verb that may be misjudged keeps it from being an attack.
    others = clause.kinds & {*MOODS, "CHANGE"} - {mark, "STAY", "PERSON"}
    if mark == "NEVER" and clause.has("WILL") and clause.has("STAY"):
        return "talk"  # "não quero deixar o Sudão vazio"
    if mood == "deny" and (others or clause.unknown > clause.has(VERBS)):
        return "talk"  # "não quero perder o Brasil" cancels nothing.
    return mood


def _from_the_last(last: Clause, clause: Clause) -> Mood:
    """A clause with no verb of his own may go on with the one before."""
    is_joined, has_verb = clause.has("AND"), clause.has(DOING)
    if any(map(is_own_verb, clause.words)) or clause.has("BUT", "SEMICOLON", "COLON"):
        return "order"
    if last.mood == "order" and last.kinds - {"COLON"} == {"PERSON"}:
        return "doubt"  # "Bruno, ataca a China com 3"
    if last.mood in TAKING_BACK and last.has(THINGS):  # "cancela o Egito e o Sudão"
        is_item = not (has_verb or clause.has(AMOUNTS, "CHANGE")) or (
            is_joined and clause.has("FROM") and not has_verb
        )
        is_item &= last.has("TO") or not (
            clause.has("TO") and last.has(NUMBERS)
        )  # "tira 1 do Peru e dá pro Brasil"
        is_item &= last.mood == "only" or clause.values.isdisjoint(JUST)  # "esquece o Congo, só a Suécia"
        is_listed = is_joined or last.mark in ("RETRACT", "ONLY", "")
        return last.mood if is_item and is_listed and clause.has(NAMES) and not clause.mark else "order"
    goes_on = is_joined and (has_verb or last.has(THINGS))
    if last.mood == "talk" and last.mark in SUBJECTS and last.has(DOING, "STATE", "DID") and goes_on:
        clause.mark = clause.mark or last.mark  # "o Davi vai trocar e botar 14 na Índia"
        return "talk"
    if last.mood == "talk" and last.has(NAMES) and (last.mark in SUBJECTS or not has_verb):
        return "talk" if is_joined else "doubt" if last.is_whole else "order"
    if last.mark == "STATE" and last.has(THINGS) and not has_verb and clause.mark != "RETRACT":
        is_its_size = clause.has(NUMBERS) and not clause.has(NAMES, LINKS, "WILL")  # "a China tá fraca, só 1"
        return "aside" if is_joined or is_its_size else "doubt" if last.is_whole else "order"
    return "doubt" if last.is_inherited and last.mood == "doubt" and last.is_whole else "order"


def _look_back(last: Clause, clause: Clause, is_last: bool) -> None:
    """A clause may deny the order before it, or show that this was only its subject."""
    if last.mark in ("MUSE", "DID") and last.has(NAMES) and clause.mark == "RETRACT" and clause.is_bare:
        clause.mood = "aside"  # "pensei no Sudão, mas desisti"
    if last.mood != "order" or not last.words:
        return
    first = clause.words[0]
    if clause.mark in ("NEVER", "RETRACT") and clause.is_bare and is_last:
        if last.is_whole or not clause.has("BUT"):  # "Troca: não", "Brasil > Peru 2 (cancelado)"
            last.mood, last.is_inherited, clause.mood = (
                "doubt" if last.has(AMOUNTS) else "deny",
                True,
                "aside",
            )
        return
    is_denial = (
        first.kind == "NEVER" and clause.kinds <= {"NEVER", "MUSE", "WORD", "FILLER"} and not clause.is_bare
    )
    has_verb = last.has("WILL") or any(map(is_finite, last.words))
    if (is_denial or first.value in _PREDICATES) and last.is_whole and not has_verb:
        last.mood, last.is_inherited = "doubt", True  # "França contra Argélia com 2 tem pouca chance"


def _is_of_the_sentence(clause: Clause) -> bool:
    """As "se der" and "na próxima rodada" are, but not a closing "tá certo?"."""
    is_tag = clause.words[-1].value == "?" and len(clause.words) > 1
    return clause.mark == "IF" or (
        clause.mark in ("WHEN", "HEDGE") and clause.is_bare and not (is_tag or clause.has("OR", "STATE"))
    )


def _is_a_proviso(clause: Clause) -> bool:
    """It holds for the order before it: "se ele vier", "mas só se ele vier"."""
    return clause.words[0].kind == "IF" or not clause.values.isdisjoint(_JUST_IF)


def _is_a_condition(clause: Clause) -> bool:
    """Unlike "se eu entendi direito"."""
    return clause.unknown < 2 or clause.has(DOING, THINGS, SUBJECTS, "COUNTED", "DID")


def _reach_back(before: list[Clause], mood: Mood) -> None:
    for clause in reversed(before):
        if clause.mood == "order" or (clause.mood == "only" and clause.has(DOING)):
            clause.mood, clause.is_inherited = mood, True
        if clause.has("SEMICOLON") or (clause.has("OR") and clause.has("AND")):
            break
