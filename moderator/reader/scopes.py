"""Cuts a sentence into clauses, and tells orders from plans, denials, conditions and other people's moves."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from moderator.reader.words import (
    AMOUNTS,
    BREAKS,
    LINKS,
    NAMES,
    SKIPPED,
    UNKNOWN,
    VERBS,
    Word,
    kinds_of,
    meaningful,
)

Mood = Literal[
    "order",
    "doubt",  # An order with a condition or a hedge.
    "talk",  # Of another time, or of other people.
    "aside",  # A reason, or how things stand.
    "cancel",
    "deny",  # What he will not do, which cancels an order to do it.
    "only",  # Cancels all that it does not name.
    "fix",  # What follows corrects what came before.
]
_MOODS: dict[str, Mood] = {
    **dict.fromkeys(("IF", "HEDGE"), "doubt"),
    **dict.fromkeys(("WHEN", "DID", "MUSE", "OTHERS", "PERSON", "ELSE"), "talk"),
    **dict.fromkeys(("STATE", "STAY", "KEEP", "WHY"), "aside"),
    **dict.fromkeys(("RETRACT", "INSTEAD"), "cancel"),
    **dict.fromkeys(("NEVER", "HOME"), "deny"),
    "ONLY": "only",
    "FIX": "fix",
}
_TAGS = ("blz", "beleza", "ne", "ta", "ok", "certo", "viu", "okay")
_SUBJECTS = ("OTHERS", "PERSON")
_DOING = VERBS | {"SEND"}
_THINGS = NAMES | AMOUNTS


@dataclass(eq=False)
class Clause:
    words: list[Word] = field(default_factory=list)  # With the pause that it begins with.
    kinds: set[str] = field(default_factory=set)
    mark: str = ""  # The class of the word that sets its mood.
    marked: int = 0  # Where that word is.
    said: int = 0  # Words since that one.
    unknown: int = 0
    mood: Mood = "order"
    runs_on: bool = False  # No pause follows it.
    is_chatty: bool = False  # Its sentence has unknown words, or names a player.
    is_formal: bool = False  # Its verb is in capitals, as in a report's example.
    is_inherited: bool = False  # Its mood is that of another clause.

    def add(self, word: Word) -> None:
        is_object = word.kind in _SUBJECTS and not self.kinds.isdisjoint(_DOING | {"TO", "FROM", "WILL"})
        overrides = word.kind in ("RETRACT", "HOME", "WHEN", "DID") and _MOODS.get(self.mark) == "aside"
        if word.kind in _MOODS and not is_object and (not self.mark or overrides):
            self.mark, self.marked, self.said = word.kind, word.start, 0
        else:
            self.said += word.kind in _THINGS | UNKNOWN | VERBS
        self.words.append(word)
        self.kinds.add(word.kind)
        self.unknown += word.kind in UNKNOWN

    def has(self, kinds: frozenset[str]) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def is_whole(self) -> bool:
        return self.has(NAMES) and self.has(AMOUNTS)

    @property
    def is_wilful(self) -> bool:
        return self.has(frozenset({"WILL", "CARDS", "POLITE"}))

    @property
    def is_bare(self) -> bool:
        """Nothing but its mark."""
        marks = self.kinds & _MOODS.keys() - {self.mark, "STATE"}
        others = (marks and self.mark in ("NEVER", "RETRACT")) or (
            self.mark == "RETRACT" and "COUNTED" in self.kinds
        )
        return not (
            self.unknown or others or self.has(_THINGS | _DOING | {"CARDS", "LABEL", "PLUS", "CHANGE"})
        )


def clauses(words: list[Word], above: Mood) -> list[Clause]:
    """`above` is the mood of a heading over the sentence."""
    if words[-1].value == "?" and kinds_of([word for word in words if word.kind in ("POLITE", "TERRITORY")])[
        :1
    ] == ["POLITE"]:
        words = words[:-1]  # "Pode pôr 4 no México?"
    elif words[-1].value == "?" and words[-2:-1] and words[-2].value in _TAGS:
        words = words[:-1]
    parts = [clause for clause in _cut(words) if not clause.kinds <= BREAKS] or [Clause(words)]
    carried, last = above, Clause()
    is_chatty = any(word.kind in ("WORD", "STRANGER", "PERSON") for word in words)
    for at, clause in enumerate(parts):
        if "BUT" in clause.kinds and not (last.mark == "IF" and clause.words[0].value == "entao"):
            carried = above
        following = parts[at + 1] if at + 1 < len(parts) else None
        clause.is_chatty, clause.runs_on = is_chatty, bool(following and following.words[0].kind == "WHY")
        own = _own_mood(clause, following)
        inherited = carried if carried != "order" else _from_the_last(last, clause)
        clause.is_inherited = inherited != "order" and own in ("order", "deny", "cancel")
        clause.mood = own if not clause.is_inherited else inherited if own == "order" else "talk"
        if _is_said_of(last, clause):
            last.mood, last.is_inherited = "doubt", True
        is_tag = clause.words[-1].value == "?" and len(clause.words) > 1  # "…, tá?"
        if clause.mark == "IF" or (clause.mark in ("WHEN", "HEDGE") and clause.is_bare and not is_tag):
            carried = own if clause.mark != "IF" or _is_a_condition(clause) else carried
            if not following or following.words[0].kind == "SEMICOLON":
                _reach_back(parts[:at], clause)
        elif (
            clause.mark in ("NEVER", "RETRACT") and clause.is_bare and not following and last.mood == "order"
        ):
            if last.words and (
                last.is_whole or "BUT" not in clause.kinds
            ):  # "Troca: não", "Brasil > Peru 2 (cancelado)"
                last.mood, last.is_inherited, clause.mood = (
                    "doubt" if last.has(AMOUNTS) else "deny",
                    True,
                    "aside",
                )
        elif following and following.words[0].kind == "COLON" and carried == "order":
            carried = under(clause)
        last = clause if meaningful(clause.words) else last
    return parts


def under(heading: Clause) -> Mood:
    """The mood of what a clause with a colon introduces. "Como prometi ontem:" hides nothing."""
    if heading.is_inherited:
        return heading.mood
    if heading.words[-1].kind == "PERSON" and ("TO" in heading.kinds or heading.unknown):
        return "doubt"  # "Para o Bruno:"
    if heading.mood in ("order", "aside", "fix", "only") or heading.has(
        frozenset({"TRADE", "CARDS", "ELSE"})
    ):
        return "order"
    is_of_play = heading.has(_DOING | {"COUNTED"}) or heading.words[-1].value in (
        "fazer",
        "faco",
        "do",
        "doing",
    )
    if heading.mark == "IF":
        return "doubt" if _is_a_condition(heading) else "order"
    if heading.has(_THINGS | {"STATE"}) or not (is_of_play or not heading.unknown):
        return "order"
    return heading.mood


def _is_said_of(last: Clause, clause: Clause) -> bool:
    """The order before is only this clause's subject: "França contra Argélia com 2 tem pouca chance"."""
    first, has_verb = clause.words[0], any(word.kind in _DOING and _is_finite(word) for word in last.words)
    is_denied = (
        first.kind == "NEVER"
        and clause.kinds <= {"NEVER", "MUSE", "WORD", "FILLER"}
        and clause.said + ("MUSE" in clause.kinds)
    )
    is_predicate = first.value in ("tem", "foi", "seria", "has", "was", "would") or bool(is_denied)
    return (
        is_predicate and last.mood == "order" and last.is_whole and not has_verb and "WILL" not in last.kinds
    )


def _is_a_condition(clause: Clause) -> bool:
    """Unlike "se eu entendi direito"."""
    return clause.unknown < 2 or clause.has(_DOING | _THINGS | {"COUNTED", "DID", *_SUBJECTS})


def _cut(words: list[Word]) -> Iterator[Clause]:
    clause = Clause()
    for at, word in enumerate(words):
        if _is_a_purpose(clause, words[at : at + 2]) or (
            word.value in ("que", "q") and clause.has(AMOUNTS) and clause.has(NAMES | {"CHANGE"})
        ):
            word = word._replace(kind="WHY")
        if word.kind == "NEVER" and not clause.mark and clause.is_whole and _corrects(words[at + 1 : at + 3]):
            word = word._replace(kind="FIX")
        if not clause.kinds <= BREAKS and (
            _begins_another(clause, word) or _is_a_new_subject(clause, words[at : at + 2])
        ):
            # In "…2 no Labrador o Egito não ataca", the last name is the next clause's subject.
            has_subject = (
                word.kind in ("NEVER", "STATE", "STAY", "KEEP", "HOME")
                and not clause.mark
                and _dangles(clause)
            )
            done, clause = clause, Clause()
            if has_subject:
                clause.add(done.words.pop())
            yield done
        clause.add(word)
    yield clause


def _is_a_new_subject(clause: Clause, words: list[Word]) -> bool:
    """ "…me traiu no outro jogo vladivostok ataca tchita" """
    is_spent = (
        clause.mark in ("PERSON", "DID", "STATE", "WHY") and clause.said > 1 and not clause.has(_THINGS)
    )
    return is_spent and kinds_of(words) == ["TERRITORY", "ATTACK"] and clause.words[-1].kind not in LINKS


def _corrects(words: list[Word]) -> bool:
    """After a dictated "não": "ataco com três não com quatro"."""
    return kinds_of(words)[:1] == ["NUMBER"] or kinds_of(words) == ["WITH", "NUMBER"]


def _dangles(clause: Clause) -> bool:
    kinds = kinds_of(clause.words)
    return kinds[-2:] == ["FILLER", "TERRITORY"] and kinds[-3:-2] == ["TERRITORY"] and clause.is_whole


def _is_a_purpose(clause: Clause, words: list[Word]) -> bool:
    """ "pra atacar a China", after an order that is complete without it."""
    if len(words) < 2 or not (words[0].kind == "TO" and words[1].kind in VERBS and clause.is_whole):
        return False
    return "IN" in clause.kinds or "PLACE" in clause.kinds or kinds_of(clause.words).count("TERRITORY") > 1


def _begins_another(clause: Clause, word: Word) -> bool:
    """Dictation has no commas, so a clause also ends where its sense does."""
    kind = word.kind
    if kind in BREAKS or kind in ("FIX", "WHY") or clause.mark == "FIX":
        return True
    if not clause.mark:
        if "COMMAND" in clause.kinds and _MOODS.get(kind) in ("aside", "talk") and kind != "WHEN":
            return True
        if kind in _SUBJECTS:
            return clause.is_whole and clause.words[-1].kind not in _DOING | {"TO", "FROM"}
        has_ordered = clause.is_whole or (clause.has(NAMES) and clause.has(_DOING))
        if kind == "STAY" and not clause.has(_DOING) and "ALL" not in clause.kinds:
            return clause.is_whole and "REST" not in clause.kinds
        has_ordered = has_ordered or (kind in ("INSTEAD", "STAY") and clause.has(_THINGS))
        return kind in _MOODS and kind != "WHEN" and has_ordered
    if _MOODS[clause.mark] in ("cancel", "deny", "only") and clause.has(_THINGS) and clause.said:
        if (kind in _MOODS and kind != "NEVER") or kind == "COMMAND":
            return True
        if clause.mark == "INSTEAD" and kind in ("TO", "IN", "NUMBER") and clause.words[-1].kind != "NUMBER":
            return True
    if clause.mark in ("IF", "WHEN") or (kind == "STAY" and not clause.said):
        return False
    if clause.mark == "MUSE":
        return kind == "WILL" and clause.words[-1].value != "que"
    if not (clause.said or clause.mark in ("STATE", "PERSON", "KEEP")):
        return False
    if kind == "NUMBER" and clause.mark in ("STATE", "DID") and clause.said > 1 and not clause.has(_THINGS):
        return True  # It had its own object, and that was none of the board's.
    is_command = kind == "COMMAND" and word.end - word.start > 8 and clause.words[-1].value != "que"
    return (
        is_command
        or is_own_verb(word)
        or (kind in _DOING and clause.mark not in _SUBJECTS and _is_finite(word))
    )


def is_own_verb(word: Word) -> bool:
    """In the first person."""
    return word.kind == "WILL" or (word.kind in _DOING and word.value[-1] == "o" and _is_finite(word))


def _is_finite(word: Word) -> bool:
    return not word.value.endswith(
        ("r", "ndo", "ing", "ataque", "ataques", "mento", "jogo", "attack", "attacks")
    )


def _own_mood(clause: Clause, following: Clause | None) -> Mood:
    if (
        not clause.mark
        and clause.kinds & (_THINGS | LINKS | _DOING) == {"REST"}
        and clause.words[-1].kind in ("WORD", "FILLER")
    ):
        clause.mark = "KEEP"  # "o resto tá ótimo"
        clause.kinds.add("KEEP")
    mood = _MOODS.get(clause.mark, "order")
    if clause.mark == "PERSON" and clause.is_bare and clause.kinds <= SKIPPED | BREAKS | {"PERSON"}:
        return "order"  # He only calls someone.
    if (
        clause.mark in ("NEVER", "RETRACT")
        and clause.is_bare
        and following
        and following.words[0].kind != "COLON"
    ):
        return "fix"
    if clause.mark == "STAY" and kinds_of(clause.words[-2:]) == ["TO", "THERE"]:
        return "deny"  # "deixa a China pra lá"
    if clause.mark in ("STATE", "STAY") and clause.is_whole and kinds_of(clause.words).count("TERRITORY") > 1:
        return "doubt"  # Only a verb that may be misjudged keeps it from being an attack.
    if mood == "deny" and (
        clause.unknown > clause.has(VERBS) or len(clause.kinds & {*_MOODS, "CHANGE"} - {"STAY", "PERSON"}) > 1
    ):
        return "talk"  # "não quero perder o Brasil" cancels nothing.
    return mood


def _from_the_last(last: Clause, clause: Clause) -> Mood:
    """A clause with no verb of its own may go on with the one before."""
    if any(map(is_own_verb, clause.words)) or clause.has(frozenset({"BUT", "SEMICOLON", "COLON"})):
        return "order"
    if last.mark == "PERSON" and last.mood == "order" and last.kinds == {"PERSON"}:
        return "doubt"  # "Bruno, ataca a China com 3"
    if last.mood in ("cancel", "deny", "only") and last.has(_THINGS):
        goes_on = not clause.has(AMOUNTS | _DOING | {"CHANGE"}) or (
            "AND" in clause.kinds and not clause.has(_DOING) and clause.has(frozenset({"FROM"}))
        )
        goes_on = goes_on and ("AND" in clause.kinds or last.mark in ("RETRACT", "ONLY", ""))
        return last.mood if goes_on and clause.has(NAMES) and not clause.mark else "order"
    if (
        last.mood == "talk"
        and last.mark in _SUBJECTS
        and last.has(_DOING | {"STATE", "DID"})
        and "AND" in clause.kinds
    ):
        clause.mark = clause.mark or last.mark
        return "talk"
    if last.mood == "talk" and (last.mark in _SUBJECTS or not clause.has(_DOING)) and last.has(NAMES):
        return "talk" if "AND" in clause.kinds else "doubt" if last.is_whole else "order"
    if last.mark == "STATE" and last.has(_THINGS) and "AND" in clause.kinds and not clause.has(_DOING):
        return "aside"
    is_listing = last.mark == "STATE" and last.is_whole and not clause.has(_DOING)
    return (
        "doubt" if is_listing or (last.is_inherited and last.mood == "doubt" and last.is_whole) else "order"
    )


def _reach_back(before: list[Clause], clause: Clause) -> None:
    """ "se der" and "na próxima rodada" at the end are about all that came before."""
    for each in reversed(before):
        if each.mood == "order":
            each.mood, each.is_inherited = clause.mood, True
        if "SEMICOLON" in each.kinds:
            break
