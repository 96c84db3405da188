"""The choices that he makes in his own words, of those in his last receipt: "da Venezuela, mas só com 2"."""

from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from moderator.reader.book import Route, Sight, armies_of, lands_of, touches
from moderator.reader.clauses import DOING, Clause
from moderator.reader.cues import cue
from moderator.reader.purse import Purse
from moderator.reader.reading import Answer, Problem
from moderator.reader.stance import YES, Stance, amount_in, lands_in
from moderator.reader.twists import doubts_a_choice, doubts_a_no, doubts_a_yes
from moderator.reader.words import AMOUNTS, JUST, UNKNOWN, folded, is_figure, kinds_of, ordinal
from moderator.rules.orders import ALL, Armies, Attack, Move, Order, Placement, gather

TOP_LINES = 2  # Lower down, "Recife, Brasil" is his address.
_MOST_BEFORE_A_NAME = 2  # Unknown words.
_PREDICATES = ("e", "eh", "ta", "pode", "ja", "is")
_AFTER_A_NAME = ("pra", "para", "mesmo", "msm", "sim")


class Choice(NamedTuple):
    question: Problem
    answer: Answer  # An empty one refuses them all.
    armies: Armies | None = None  # As he gave it, before it is written into the answer.


def pick(sight: Sight, stance: Stance) -> tuple[list[Choice], set[int]]:
    """With where the words begin that said nothing else. Any doubt leaves the mail to be read as orders."""
    if stance.wants_it_as_it_stands():
        return [Choice(each, Answer()) for each in stance.asked], {
            x.start for x in stance.spent(stance.clauses)
        }
    picker = _Picker(sight, stance)
    chosen = picker.choices()
    if chosen is None or (not chosen and doubts_a_no(stance)):
        return [], set()
    left = [each for each in stance.asked if all(choice.question != each for choice in chosen)]
    chosen += [Choice(each, Answer()) for each in left if stance.refuses(each, bool(chosen))]
    return chosen, {word.start for word in stance.spent(picker.used) if chosen}


class _Picker:
    def __init__(self, sight: Sight, stance: Stance) -> None:
        self.sight, self.stance, self.asked = sight, stance, stance.asked
        self.offered = [Choice(each, answer) for each in self.asked for answer in each.answers]
        self.used: list[Clause] = []

    def choices(self) -> list[Choice] | None:
        chosen = self._all_of_them() or self._singled_out() or self._agreed()
        if len(chosen) == 1 and (lone := self._lone_amounts()):
            if len({chosen[0].armies, *map(amount_in, lone)} - {None}) > 1:
                return None
            chosen, self.used = [chosen[0]._replace(armies=amount_in(lone[0]))], [*self.used, *lone]
        sized = [choice for each in chosen if (choice := self._sized(each))]
        is_a_yes = not self.used
        if len(sized) < len(chosen) or not self._are_borne_out(sized):
            return None
        is_doubted = doubts_a_yes if is_a_yes else doubts_a_choice
        return None if sized and is_doubted(self.stance, self.used) else sized

    def _singled_out(self) -> list[Choice]:
        """Two of one question's take an amount each, or an "e": otherwise he is musing."""
        found: dict[tuple[Problem, Answer], Armies | None] = {}
        for clause in filter(self._is_near_the_top, self.stance.clauses):
            if choice := self._by_number(clause) or self._by_name(clause):
                found[choice[:2]] = choice.armies or found.get(choice[:2])
                self.used.append(clause)
        chosen = [Choice(*key, armies) for key, armies in found.items()]
        for question in self.asked:
            its = [each for each in chosen if each.question == question]
            is_plain = len(its) < 2 or all(each.armies for each in its)
            if not (is_plain or (self.used[-1].has("AND") and self._have_room(its))):
                self.used.clear()
                return []
        return chosen

    def _is_near_the_top(self, clause: Clause) -> bool:
        above = self.stance.text[: clause.words[0].start + 1].split("\n")
        return sum(bool(line.strip()) for line in above) <= TOP_LINES

    def _have_room(self, chosen: list[Choice]) -> bool:
        adds = [line for each in chosen for line in each.answer.orders.lines]

        def has_room(line: Order) -> bool:
            others = [*self.stance.standing, *(each for each in adds if each is not line)]
            return isinstance(line, Route) and self.sight.spare(line.origin, others) >= max(
                armies_of(line), 1
            )

        return all(map(has_room, adds))

    def _by_number(self, clause: Clause) -> Choice | None:
        """ "Cancela a 1" is the choice that cancels, and no order's number."""
        says, is_cancel = self.stance.says, clause.mood == "cancel" and clause.has("NUMBER")
        if not (clause.mood == "order" or is_cancel) or not says(clause, "(cancela )?BY_NUMBER$"):
            return None
        numbered = [x for x in self.offered if x.answer.number and not (is_cancel and x.answer.orders.kinds)]
        figures = (int(word.value) for word in clause.words if word.kind == "NUMBER" and is_figure(word))
        counts = (*filter(None, map(ordinal, clause.words)), *figures, 1 if says(clause, ".*cima") else -1)
        found = numbered[-1:] if counts[0] < 0 else [x for x in numbered if x.answer.number == counts[0]]
        return found[0] if found else None

    def _by_name(self, whole: Clause) -> Choice | None:
        stance, clause = self.stance, _without_its_reason(whole)
        named, armies = stance.named(clause), amount_in(clause)
        is_live = whole.mood == "order" or (whole.mood == "aside" and whole.mark and not clause.mark)
        if not (is_live and named and _is_about_its_names(clause)):
            return None
        if stance.reaffirms(whole) or stance.is_a_refusal(whole):
            return None
        fitting = (
            x for x in reversed(self.offered) if named <= lands_in(x.answer) and _suits(clause, x.answer)
        )
        found = list({each.answer.orders: each for each in fitting}.values())
        found = [each for each in found if len(found) == 1 or _amounts(each.answer) == [armies]]
        if len(found) != 1:
            return None
        # A name that tells no choices apart is no yes by itself.
        is_firm = stance.is_yes or armies or clause.has(DOING) or not (clause.unknown or stance.is_no)
        is_firm = stance.is_awaited and (is_firm or named <= {*found[0].question.suggestions})
        says_more = clause.has(DOING) or any(map(amount_in, stance.clauses))
        is_of_another = says_more and any(
            named <= {*lands_of(line)} for line in self._staying(found[0].answer)
        )
        if is_of_another or not (is_firm or found[0].question.answers[1:]):
            return None
        return found[0]._replace(armies=armies)

    def _staying(self, answer: Answer) -> list[Order]:
        return [line for line in self.stance.standing if line not in answer.cancels.lines]

    def _all_of_them(self) -> list[Choice]:
        """ "As duas", or "um em cada"."""
        lines = [line for each in self.offered for line in each.answer.orders.lines]
        origins = {line.origin for line in lines if isinstance(line, Route)}
        are_apart = 1 < len(self.asked) == len(self.offered) or len(origins) == len(lines) == 2
        named = {land for clause in self.stance.clauses for land in self.stance.named(clause)}
        if named and not all(
            touches(line, named - (origins if len(origins) == 1 else set())) for line in lines
        ):
            return []  # "Dudinka e Sibéria, 1 em cada"
        for clause in (x for x in self.stance.opening if x.mood == "order" and not self.stance.named(x)):
            each_gets = (
                amount_in(clause) if clause.has("EACH") and not (self.asked[1:] or clause.unknown) else None
            )
            if each_gets or (are_apart and self.stance.says(clause, "BOTH")):
                self.used.append(clause)
                return [each._replace(armies=each_gets) for each in self.offered]
        return []

    def _agreed(self) -> list[Choice]:
        """A yes will do where each has but one answer, and so will an amount where there is but one."""
        stance = self.stance
        if [each.question.trouble for each in self.offered] == ["replaced"]:  # "Mantém o de Tchita"
            for clause in (each for each in stance.opening if each.mark == "KEEP"):
                if all(touches(line, stance.named(clause)) for line in stance.answers[0].orders.lines):
                    self.used.append(clause)
                    return self.offered
        cancelled = {land for each in stance.clauses if each.mood == "cancel" for land in stance.named(each)}
        # What he cancels in full is read as any change is.
        is_spelt_out = any(touches(line, cancelled) for each in stance.answers for line in each.cancels.lines)
        if is_spelt_out or len(self.offered) > len(self.asked):
            return []
        if len(self.asked) == 1:
            return self.offered * bool(stance.is_yes or (stance.is_awaited and self._lone_amounts()))
        # "Sim, só a de cima" agrees to one, and which is unknown.
        return self.offered * (stance.is_yes and not cue("SOME_OF_THEM").search(folded(stance.text)))

    def _lone_amounts(self) -> list[Clause]:
        stance, is_due = self.stance, any(each.asks_how_many for each in self.asked)

        def is_one(clause: Clause) -> bool:
            if clause.has("PLUS", "CHANGE", "EACH", "PERSON") or stance.says(clause, f"{YES}$"):
                return False
            is_marked = (
                is_due or self.used or stance.is_yes or clause.has("WITH", DOING) or clause.values & JUST
            )
            return bool(is_marked and stance.says(clause, "AN_AMOUNT")) or (is_due and clause.has("ARMIES"))

        live = (
            x for x in stance.clauses if x.mood in ("order", "only") and x not in (*self.used, *stance.others)
        )
        return [each for each in live if amount_in(each) and not stance.named(each) and is_one(each)]

    def _sized(self, choice: Choice) -> Choice | None:
        """None if his amount does not fit it. More than he has left to place may be a whole new placement."""
        question, answer, armies = choice
        if not armies or _amounts(answer) == [armies]:
            return choice if armies or not question.asks_how_many else None
        stays = self._staying(answer)
        left = Purse(self.sight, stays).left(stays) if self.sight.placing else 0
        match answer.orders.lines:
            case [Attack() | Move() as line]:
                return choice._replace(answer=replace(answer, orders=gather([replace(line, armies=armies)])))
            case [Placement(land)] if isinstance(armies, int) and armies <= left:
                return choice._replace(answer=replace(answer, orders=gather([Placement(land, armies)])))
        return None

    def _are_borne_out(self, chosen: list[Choice]) -> bool:
        """Whatever else he says of their lands only repeats them."""
        stance, lines = self.stance, [line for each in chosen for line in each.answer.orders.lines]
        lands = {land for line in lines for land in lands_of(line)}
        for clause in (x for x in stance.clauses if x not in self.used and x.mood not in ("talk", "aside")):
            named, armies = stance.named(clause), amount_in(clause)
            if named and named <= lands and not stance.reaffirms(clause):
                sizes = [armies_of(line) for line in lines if touches(line, named)]
                if clause.mood != "order" or armies not in (None, ALL, *sizes):
                    return False
                self.used.append(clause)
        return True


def _amounts(answer: Answer) -> list[Armies]:
    return [line.armies for line in answer.orders.lines if isinstance(line, Route | Placement)]


def _suits(clause: Clause, answer: Answer) -> bool:
    orders = answer.orders
    is_placed = orders.placements or orders.moves or not clause.has("PLACE")
    return bool(is_placed and (orders.attacks or not clause.has("ATTACK")))


def _without_its_reason(clause: Clause) -> Clause:
    """ "Na França que é onde dói mais"."""
    head = Clause()
    for word in clause.words:
        if word.value.partition(" ")[0] in ("que", "q") and kinds_of(head.words[-1:]) == ["TERRITORY"]:
            break
        head.add(word)
    return head


def _is_about_its_names(clause: Clause) -> bool:
    """Unlike "o Egito é forte demais", or a change that names it."""
    if (
        clause.has("OR", "CHANGE", "PLUS")
        or sum(x.kind in AMOUNTS and is_figure(x) for x in clause.words) > 1
    ):
        return False
    before, after = (
        list(takewhile(lambda word: word.kind != "TERRITORY", words))
        for words in (clause.words, reversed(clause.words))
    )
    if "depois" in clause.values:
        return False
    if after[1:] and (after[-1].value in _PREDICATES or "PERSON" in kinds_of(after)):
        return False
    is_bare = len(after) < 2 or after[-1].value in _AFTER_A_NAME or UNKNOWN.isdisjoint(kinds_of(after))
    return is_bare and sum(word.kind in UNKNOWN for word in before) <= _MOST_BEFORE_A_NAME
