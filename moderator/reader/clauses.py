"""Cuts a sentence into clauses: at its pauses and, as dictation has none, where the sense of one ends."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from typing import Literal

from moderator.reader.words import AMOUNTS, BREAKS, LINKS, NAMES, UNKNOWN, VERBS, Word, kinds_of, ordinal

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
# The classes of words that mark a clause, and the mood that each gives it.
MOODS: dict[str, Mood] = {
    **dict.fromkeys(("IF", "HEDGE"), "doubt"),
    **dict.fromkeys(("WHEN", "DID", "MUSE", "OTHERS", "PERSON", "ELSE"), "talk"),
    **dict.fromkeys(("STATE", "STAY", "KEEP", "WHY"), "aside"),
    **dict.fromkeys(("RETRACT", "INSTEAD"), "cancel"),
    **dict.fromkeys(("NEVER", "HOME"), "deny"),
    "ONLY": "only",
    "FIX": "fix",
}
TAKING_BACK = ("cancel", "deny", "only")
SUBJECTS = frozenset({"OTHERS", "PERSON"})
DOING = VERBS | {"SEND"}
THINGS = NAMES | AMOUNTS
_OF_A_NEW_CLAUSE = DOING | {"WILL", "MUSE", "STATE", "DID"}
_OF_DAYS, _ARTICLES = ("segunda", "primeira"), ("a", "da", "minha", "essa")
_NOT_FINITE = ("r", "ndo", "ing", "ataque", "ataques", "mento", "jogo", "attack", "attacks")


@dataclass(eq=False)
class Clause:
    words: list[Word] = field(default_factory=list)  # With the pause that it begins with.
    kinds: set[str] = field(default_factory=set)
    mark: str = ""  # The class of the word that sets its mood.
    marked: int = 0  # Where that word is.
    said: int = 0  # Words of substance since that one.
    values: set[str] = field(default_factory=set)
    ordinal: int = 0  # Which of his orders it counts out, as in "o primeiro é com 2".
    names: int = 0
    unknown: int = 0
    mood: Mood = "order"
    is_inherited: bool = False  # Its mood is that of another clause.
    runs_on: bool = False  # A purpose follows it.
    is_chatty: bool = False  # Its sentence has unknown words, or names a player.
    is_formal: bool = False  # It says MOVER, and not just "passa" or "leva".

    def add(self, word: Word) -> None:
        is_object = word.kind in SUBJECTS and self.has(DOING, "TO", "FROM", "WILL")
        overrides = word.kind in ("RETRACT", "HOME", "WHEN", "DID") and MOODS.get(self.mark) == "aside"
        if word.kind in MOODS and not is_object and (not self.mark or overrides):
            self.mark, self.marked, self.said = word.kind, word.start, 0
        else:
            self.said += word.kind in THINGS or word.kind in UNKNOWN or word.kind in VERBS
        # With no article, "segunda" is a Monday and "primeira" a first time.
        is_counted = word.value not in _OF_DAYS or any(each.value in _ARTICLES for each in self.words[-1:])
        self.ordinal = self.ordinal or ordinal(word) * is_counted
        self.words.append(word)
        self.kinds.add(word.kind)
        self.values.add(word.value)
        self.names += word.kind == "TERRITORY"
        self.unknown += word.kind in UNKNOWN

    def has(self, *kinds: str | Set[str]) -> bool:
        """Any word of these classes."""
        return any(each in self.kinds if isinstance(each, str) else each & self.kinds for each in kinds)

    @property
    def is_whole(self) -> bool:
        """It has enough for an order."""
        return self.has(NAMES) and self.has(AMOUNTS)

    @property
    def is_bare(self) -> bool:
        """Nothing but its mark."""
        others = self.kinds & MOODS.keys() - {self.mark, "STATE"}
        if self.mark in ("NEVER", "RETRACT") and (
            others or (self.mark == "RETRACT" and (self.has("COUNTED") or self.ordinal))
        ):
            return False
        return not (self.unknown or self.has(THINGS, DOING, "CARDS", "LABEL", "PLUS", "CHANGE", "COMMAND"))


def is_finite(word: Word) -> bool:
    return word.kind in DOING and not word.value.endswith(_NOT_FINITE)


def is_own_verb(word: Word) -> bool:
    """In the first person."""
    return word.kind == "WILL" or word.value == "uso" or (is_finite(word) and word.value[-1] == "o")


def cut(words: Sequence[Word]) -> Iterator[Clause]:
    clause = done = Clause()
    for at, word in enumerate(words):
        ahead = kinds_of(words[at + 1 : at + 3])
        if word.value == "que" and clause.kinds == {"CELL"} and done.is_whole and DOING.isdisjoint(ahead[:1]):
            word = word._replace(kind="WHY")  # "…2 no Peru, que o Brasil ainda vai ser meu"
        word = _in_its_clause(clause, word, ahead)
        if not clause.kinds <= BREAKS and _ends(clause, word, ahead):
            done, clause = clause, Clause()
            # In "…dois no Labrador o Egito não ataca", the last name is the next clause's subject.
            has_subject = kinds_of(done.words[-3:]) == ["TERRITORY", "FILLER", "TERRITORY"] and done.is_whole
            has_subject |= kinds_of(done.words[-3:]) == ["WITH", "NUMBER", "TERRITORY"] and done.names > 2
            has_subject |= done.words[-1].kind == "REST" and done.has("NUMBER", "ALL")  # "…o outro fica"
            if has_subject and not done.mark and word.kind in ("NEVER", "STATE", "STAY", "KEEP", "HOME"):
                clause.add(done.words.pop())
            yield done
        clause.add(word)
    yield clause


def _in_its_clause(clause: Clause, word: Word, ahead: list[str]) -> Word:
    """After an order, "que" and "pra atacar" begin its reason, and "não com quatro" corrects it."""
    is_said = clause.has("COMMAND") or (clause.has(AMOUNTS) and clause.has(NAMES, "CHANGE"))
    is_said |= (
        clause.has("NUMBER")
        and clause.has(DOING)
        and ahead[:1] in (["FILLER"], ["NEVER"])
        and "WILL" not in ahead
    )
    if word.value in ("que", "q") and is_said:
        return word._replace(kind="WHY")
    if word.kind == "TO" and not VERBS.isdisjoint(ahead[:1]) and clause.is_whole:
        return word._replace(kind="WHY") if clause.has("IN", "PLACE") or clause.names > 1 else word
    is_correction = word.kind == "NEVER" and (ahead[:1] == ["NUMBER"] or ahead == ["WITH", "NUMBER"])
    return word._replace(kind="FIX") if is_correction and clause.is_whole and not clause.mark else word


def _ends(clause: Clause, word: Word, ahead: list[str]) -> bool:
    is_its_amount = (
        word.kind in ("COLON", "CELL")
        and ahead in (["NUMBER"], ["NUMBER", "CELL"])
        and not clause.has(AMOUNTS)
    )
    if is_its_amount and clause.mark == "INSTEAD":
        return False  # "onde se lê Peru: 1, …"
    if word.kind in BREAKS or word.kind in ("FIX", "WHY") or clause.mark == "FIX":
        return True
    if clause.words[-1].value == "ne" and word.kind in DOING:
        return True
    if not clause.mark:
        return _ends_an_order(clause, word, ahead)
    if clause.mark == "NEVER" and clause.has(VERBS) and _says_is(word) and any(map(_says_is, clause.words)):
        return True  # "não é pra atacar é pra mover"
    if kinds_of(clause.words[-2:]) == ["TERRITORY", "NEVER"] and word.kind == "NUMBER":
        return True  # "Peru não três no Brasil"
    if (
        MOODS[clause.mark] in TAKING_BACK
        and clause.has(THINGS)
        and (clause.said or word.kind in ("ONLY", "KEEP"))
        and _ends_a_cancel(clause, word, ahead)
    ):
        return True
    return _ends_talk(clause, word, ahead)


def _says_is(word: Word) -> bool:
    return word[:2] == ("FILLER", "e")


def _ends_an_order(clause: Clause, word: Word, ahead: list[str]) -> bool:
    """Otherwise the word marks the clause that it is in: "a China tá com 8"."""
    kind = word.kind
    if kind == "REST" and ahead[:1] in (["STAY"], ["KEEP"], ["HOME"]):
        return clause.is_whole
    if kind not in MOODS:
        return kind == "WILL" and clause.has("COMMAND")  # "pronto vou dormir"
    if kind == "WHEN":  # "…com 2 amanhã eu pego o Peru"
        return clause.is_whole and not _OF_A_NEW_CLAUSE.isdisjoint(ahead)
    if clause.has("COMMAND") and MOODS[kind] in ("aside", "talk"):
        return True
    if kind in SUBJECTS:
        return clause.is_whole and clause.words[-1].kind not in DOING | {"TO", "FROM"}
    if kind == "STAY" and not clause.has(DOING, "ALL"):
        return clause.is_whole and not clause.has("REST")
    if kind == "RETRACT" and word.value.rstrip("s").endswith(("ado", "ada", "so", "led")):
        return False  # "Reforço da Alemanha cancelado"
    if kind in ("KEEP", "MUSE") and not (clause.has("WILL") or any(map(is_finite, clause.words))):
        return clause.is_whole  # "O ataque a Vancouver permanece"
    is_enough = clause.has(THINGS) if kind in ("INSTEAD", "STAY") else clause.has(NAMES) and clause.has(DOING)
    return clause.is_whole or is_enough


def _ends_a_cancel(clause: Clause, word: Word, ahead: list[str]) -> bool:
    last = clause.words[-1]
    if word.kind == "COMMAND" or (word.kind in MOODS and word.kind != "NEVER"):
        return True
    if last.kind in BREAKS:
        return False
    if clause.mark == "INSTEAD" and last.kind == "TERRITORY" and word.value == "ataque":
        return True
    if word.value == "so" and last.kind == "TERRITORY" and ahead == ["FILLER", "FROM"]:
        return True  # "cancela o do Congo só o do Egito continua"
    if clause.mark == "INSTEAD" and word.kind == "CHANGE":  # "em vez do Peru eu prefiro o Brasil"
        return True
    if word.kind == "NUMBER" and ahead[:1] in (["IN"], ["TO"], ["PLUS"]) and last.kind == "TERRITORY":
        return True  # "apaga a Inglaterra um no Japão"
    is_next = (word.kind in ("TO", "IN", "NUMBER") and word.value.isalnum()) or word.value in (
        "e",
        "is",
    )  # "em vez do Peru é o Brasil"
    return clause.mark == "INSTEAD" and is_next and last.kind != "NUMBER"


def _ends_talk(clause: Clause, word: Word, ahead: list[str]) -> bool:
    """A mark governs one verb, and the next that can give an order begins anew."""
    mark, last = clause.mark, clause.words[-1]
    if mark in ("IF", "WHEN"):
        return False
    if mark == "MUSE":
        return word.kind == "WILL" and last.value != "que"
    if word.kind == "COMMAND":
        return last.kind in ("ELSE", "PLUS") or (
            (
                word.end - word.start > len("ta pronto")
                or (
                    not ahead
                    and last.kind != "NEVER"
                    and ((MOODS[mark] == "aside" and not clause.said) or mark == "HOME")
                )
            )
            and last.value != "que"
            and (clause.said > 0 or MOODS[mark] == "aside")
        )
    if mark == "PERSON" and word.kind == "RETRACT" and _ends_with_company(clause):
        return True  # "fiz as pazes com o Davi cancela o da Argélia"
    if not (clause.said or mark in ("STATE", "PERSON", "KEEP")) or last.value in ("to", "nem", "nor"):
        return False
    if clause.said > 1 and not clause.has(THINGS) and mark in ("PERSON", "DID", "STATE", "WHY"):
        # It has had its object, which was nothing on the board.
        is_subject = word.kind == "TERRITORY" and ahead[:1] == ["ATTACK"] and last.kind not in LINKS
        if is_subject or (word.kind == "NUMBER" and mark in ("DID", "STATE")):
            return True
    return is_own_verb(word) or (is_finite(word) and mark not in SUBJECTS)


def _ends_with_company(clause: Clause) -> bool:
    """Whoever follows "com" is not the subject of the next verb."""
    return [kind for kind in kinds_of(clause.words[-3:]) if kind != "FILLER"][-2:] == ["WITH", "PERSON"]
