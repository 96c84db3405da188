"""The answer to the one question of a decision step, where a name is enough: "na Argentina", "o Bruno"."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile

from moderator.reader.cues import cue
from moderator.reader.lexer import Lexer
from moderator.reader.reading import Command, Problem, Reading, Situation
from moderator.reader.words import (
    AMOUNTS,
    BREAKS,
    LINKS,
    SKIPPED,
    Word,
    folded,
    is_figure,
    is_sure_name,
    kinds_of,
    meaningful,
)
from moderator.rules import referee
from moderator.rules.events import Contested, Exceeded, Question
from moderator.rules.orders import Cut, Order, Target, gather

_LONGEST = 400  # Characters.
_ENDS = BREAKS | {"STOP", "NEWLINE"}
_UNSURE = {"IF", "HEDGE", "OR", "FIX", "MUSE", "WHEN", "CONTINENT"}
_KEEPING = {"KEEP", "STAY", "ONLY"}
_SPARING = _KEEPING | {"NEVER", "HOME", "INSTEAD"}
_VERBS = {"CUT", "RETRACT", "ATTACK", "TARGET", "SEND", "WILL"}
_CHOOSING = LINKS | (SKIPPED - {"SIGN_OFF"}) | {"SEND", "PERSON", "PLAYER", "TERRITORY", "COMMAND"}
_CUTTING = _CHOOSING | AMOUNTS | {"CUT", "RETRACT", "EACH"}
_AIMING = _CHOOSING | {"ATTACK", "TARGET"}


def with_choice(reading: Reading, lines: Sequence[str], lexer: Lexer, situation: Situation) -> Reading:
    """Tidy orders are left as they were read, and so is a mail that may also attack ahead."""
    position, text = situation.position, "\n".join(lines).strip()
    if not (position and (question := _lone_question(situation)) and _may_be_a_choice(reading, text)):
        return reading
    if isinstance(question, Contested):
        answer = _Answer(text, lexer, {position.owners[question.territory], *question.order[1:]}, _AIMING)
        chosen = _target(question, answer)
    else:
        wanted = referee.placed(situation.edition, position, question.seat).wanted
        answer = _Answer(text, lexer, set(wanted), _CUTTING)
        if answer.may_march():
            return reading
        chosen = _cuts(question, wanted, answer, situation.standing.cuts)
    if chosen:
        ready = tuple(each for each in reading.commands if each.name == "ready")
        return Reading(gather(chosen), ready, inferred=True)
    if _is_indifferent(answer, lexer):
        return Reading(commands=(Command("pass"),), inferred=True)
    # "Ela fica com 3 na Islândia", or "primeiro o Bruno, depois pego a Ana".
    guessed = reading.orders
    is_misread = (guessed.cuts and not answer.only_cuts()) or (guessed.targets and len(answer.named) > 1)
    is_unread = reading.order_problems and not reading.changes_orders
    if is_misread or (is_unread and not any(each.suggestions or each.answers for each in reading.problems)):
        return Reading(problems=(Problem("no_choice", text.partition("\n")[0]),))
    return reading


def _lone_question(situation: Situation) -> Question | None:
    position, seat = situation.position, situation.seat
    if not (position and seat) or situation.is_talk or situation.is_ballot:
        return None
    asked = referee.left_to(position, seat)
    return asked[0] if len(asked) == 1 else None


def _may_be_a_choice(reading: Reading, text: str) -> bool:
    has_talk = any(each.kind == "talk" for each in reading.remarks)
    is_tidy = reading.changes_orders and not (reading.inferred or reading.problems or has_talk)
    has_commands = any(each.name not in ("ready", "yes", "no") for each in reading.commands)
    says_more = has_commands or reading.notes or any(each.of_command for each in reading.problems)
    return len(text) <= _LONGEST and not (is_tidy or says_more)


class _Answer:
    """`plain` are the clauses that do nothing but choose among `options`, which are lands or seats."""

    def __init__(self, text: str, lexer: Lexer, options: set[str], kinds: frozenset[str]) -> None:
        self.text, self.clauses, self.options = text, _clauses(list(lexer.words(text))), options
        self.words = [word for clause in self.clauses for word in clause]
        sparing = [each for each in self.clauses if any(map(self.spares, each))]
        self.named = self.named_in(self.words)
        self.spared = {name for clause in sparing for name in self.named_in(clause)}
        plain = [each for each in self.clauses if each not in sparing and self._chooses(each, kinds)]
        # A name alone may be the person whom he speaks to: "Ana, foi mal, vou no Bruno".
        firm = [each for each in plain if kinds_of(meaningful(each)) not in (["PERSON"], ["PLAYER"])]
        self.plain = firm or plain * self._greets_nobody()
        if self._is_unsure():
            self.plain = []

    def named_in(self, words: Sequence[Word]) -> set[str]:
        names = (word for word in words if word.kind in ("TERRITORY", "PERSON", "PLAYER"))
        return {word.value for word in names if not word.guesses[1:]} & self.options

    def spares(self, word: Word) -> bool:
        return word.kind in _SPARING or self._is(word, "EXCEPT")

    def only_cuts(self) -> bool:
        return "CUT" in kinds_of(self.words) and not any(map(self.spares, self.words))

    def may_march(self) -> bool:
        return any(
            word.kind in ("ATTACK", "MOVE") or (is_sure_name(word) and word.value not in self.options)
            for word in self.words
        )

    def _is(self, word: Word, name: str) -> bool:
        return bool(cue(name).fullmatch(folded(self.text[word.start : word.end]).strip()))

    def _chooses(self, clause: list[Word], kinds: frozenset[str]) -> bool:
        return bool(self.named_in(clause) or "EACH" in kinds_of(clause)) and all(
            (word.kind in kinds and (word.kind != "RETRACT" or self._is(word, "TAKES_OFF")))
            or self._is(word, "BESIDE_A_CHOICE")
            for word in clause
        )

    def _greets_nobody(self) -> bool:
        """Above his signature there is little but names, unlike in "Boa, Bruno!"."""
        end = (self.text + "\n\n").index("\n\n")
        rest = (each for each in self.clauses if self.spared.isdisjoint(self.named_in(each)))
        words = [word for clause in rest for word in clause if word.start < end and word.value != "ready"]
        return all(word.value in self.options or self._is(word, "BESIDE_A_CHOICE") for word in words)

    def _is_unsure(self) -> bool:
        taken = [word for clause in self.plain for word in clause]
        chosen, rest = self.named_in(taken), [word for word in self.words if word not in taken]
        if chosen & self.spared or _UNSURE.intersection(kinds_of(self.words)):
            return True
        if any(any(map(self.spares, each)) and not self.named_in(each) for each in self.clauses):
            return True  # "No Bruno, de jeito nenhum"
        unexplained = self.named - chosen - self.spared
        return "TERRITORY" in kinds_of(taken) and any(
            is_figure(word) or word.value in unexplained for word in rest
        )


def _is_indifferent(answer: _Answer, lexer: Lexer) -> bool:
    """With no "but"."""
    rest, count = cue("INDIFFERENT").subn(",", folded(answer.text))
    has_a_but = any(word.kind in _UNSURE | _SPARING for word in lexer.words(rest))
    return bool(count) and not (answer.named or has_a_but or cue("EXCEPT").search(rest))


def _clauses(words: list[Word]) -> list[list[Word]]:
    """Each without its reason. A mere amount joins the one before, and so does a list of what stays."""
    clauses: list[list[Word]] = []
    clause, pause = list[Word](), "STOP"
    for word in [*words, Word("STOP", "")]:
        if word.kind not in _ENDS:
            clause.append(word)
            continue
        if said := list(takewhile(lambda each: each.kind != "WHY", clause)):
            lists = _SPARING if pause == "AND" else _KEEPING if pause == "CELL" else set()
            is_listed = clauses and lists & {*kinds_of(clauses[-1])} and _VERBS.isdisjoint(kinds_of(said))
            is_amount = pause in ("CELL", "COLON") and {*kinds_of(meaningful(said))} & AMOUNTS
            if is_listed or (clauses and is_amount and {*kinds_of(meaningful(said))} <= AMOUNTS):
                clauses[-1] += said
            else:
                clauses.append(said)
        clause, pause = [], word.kind
    return clauses


def _target(question: Contested, answer: _Answer) -> list[Order]:
    seats = {seat for clause in answer.plain for seat in answer.named_in(clause)}
    rivals = [seat if seat in question.order else None for seat in seats]
    return [Target(question.territory, rivals[0])] if len(rivals) == 1 else []


def _cuts(
    question: Exceeded, wanted: Mapping[str, int], answer: _Answer, standing: Sequence[Cut]
) -> list[Order]:
    """A land with no number gives all that is left to cut. What completes his earlier cut joins it."""
    words = [word for clause in answer.plain for word in clause]
    lands = [word.value for word in words if word.kind == "TERRITORY"]
    amounts = [word for word in words if word.kind in AMOUNTS]
    if "EACH" in kinds_of(words):
        lands = lands or [land for land in wanted if land not in answer.spared]
        amounts *= len(lands)
    if len(lands) == 1 and not amounts:
        amounts = [Word("REST", "")]
    is_one_each = 0 < len(lands) == len(amounts) == len(set(lands) & set(wanted))
    if not is_one_each or any(word.kind not in ("NUMBER", "ALL", "REST") for word in amounts):
        return []
    counted = {
        land: int(each.value) for land, each in zip(lands, amounts, strict=True) if each.kind == "NUMBER"
    }
    for land in (land for land in lands if land not in counted):
        counted[land] = min(wanted[land], question.armies - sum(counted.values()))
    total, earlier = sum(counted.values()), Counter({line.territory: line.armies for line in standing})
    if total > question.armies or any(not 0 < count <= wanted[land] for land, count in counted.items()):
        return []
    if total + earlier.total() == question.armies and earlier.keys().isdisjoint(counted):
        counted = {**earlier, **counted}
    return [Cut(question.seat, land, count) for land, count in counted.items()]
