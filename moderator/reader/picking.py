"""An answer in his own words to the questions of his last receipt: "da Venezuela, mas só com 2"."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from moderator.reader.book import Route, armies_of, lands_of, touches
from moderator.reader.clauses import DOING, TAKING_BACK, Clause
from moderator.reader.cues import cue
from moderator.reader.ledger import Ledger
from moderator.reader.lines import sentences
from moderator.reader.purse import Purse
from moderator.reader.reading import Answer, Problem
from moderator.reader.scopes import clauses
from moderator.reader.words import AMOUNTS, BREAKS, UNKNOWN, WHOLE, Word, folded, is_figure, kinds_of, ordinal
from moderator.rules.orders import ALL, Armies, Attack, Move, Placement, Trade, gather

_MOST_WORDS = 80  # An answer comes first, so no more are looked at.
_OPENING = 3  # Clauses, among which a yes or a no stands.
_MOST_BEFORE_A_NAME = 2  # Unknown words.
_AFTER_A_NAME = ("pra", "para", "mesmo", "msm", "sim")
_JUST = frozenset({"so", "apenas", "somente", "just", "only"})
_OF_VERBS = {"ATTACK": Attack, "PLACE": Placement | Move}
_STAYS_PUT = "(LEAD_IN )*STAYS_PUT"
_PLAIN_YES, _YES = "(LEAD_IN )*PLAIN_YES", "(LEAD_IN )*(PLAIN_YES|YES_TO_IT)"


class Pick(NamedTuple):
    question: Problem
    answer: Answer  # An empty one refuses them all.


class Picked(NamedTuple):
    picks: list[Pick]
    spent: set[int]  # Where the words begin that said nothing else.


class _Choice(NamedTuple):
    question: Problem
    answer: Answer
    armies: Armies | None = None


def pick(ledger: Ledger, lines: list[list[Word]], says_yes: bool, says_no: bool) -> Picked:
    """`says_yes` and `says_no` are of a line with only that word."""
    reply = _Reply(ledger, lines, says_yes, says_no)
    picks = reply.picks()
    spent = {word.start for each in reply.clauses if picks for word in reply.spent_in(each)}
    return Picked(picks, spent)


def _lands(answer: Answer) -> set[str]:
    return {land for line in answer.orders.lines for land in lands_of(line)}


def _opening(lines: list[list[Word]]) -> Iterator[list[Clause]]:
    """The sentences of the first lines, as far as his signature."""
    room = _MOST_WORDS
    for at, line in enumerate(filter(None, lines)):
        room -= len(line)
        if room < 0 or (at and line[0].kind == "SIGN_OFF"):
            return
        yield from (clauses(sentence, "order") for sentence in sentences(line))


class _Reply:
    def __init__(self, ledger: Ledger, lines: list[list[Word]], says_yes: bool, says_no: bool) -> None:
        situation = ledger.sight.situation
        self.text, self.asked, self.standing = ledger.text, situation.questions, situation.standing.lines
        self.sight = ledger.sight
        self.is_awaited = all(each.awaits_an_answer for each in self.asked)
        self.offered = [_Choice(each, answer) for each in self.asked for answer in each.answers]
        self.lands = {land for each in self.offered for land in _lands(each.answer)}
        found = list(_opening(lines))
        self.clauses = [clause for sentence in found for clause in sentence]
        firm = [x for each in found if all(clause.mood != "doubt" for clause in each) for x in each]
        opening = self.clauses[:_OPENING]
        self.is_plain_yes = says_yes or any(self._says(x, _PLAIN_YES) for x in opening if x in firm)
        yes = self.is_plain_yes or any(self._says(x, _YES) for x in opening if x in firm)
        no = says_no or any(self._says(each, "(LEAD_IN )*NO_TO_IT") for each in opening)
        self.is_yes, self.is_no = yes and not no, no and not yes
        self.used: list[Clause] = []
        seen = {word.start for clause in self.clauses for word in clause.words}
        self.names_more = any(w.kind == "TERRITORY" and w.start not in seen for line in lines for w in line)

    def _said(self, clause: Clause) -> str:
        words = [word for word in clause.words if word.kind not in BREAKS | {"STOP"}]
        return folded(self.text[words[0].start : words[-1].end]) if words else ""

    def _says(self, clause: Clause, cues: str) -> bool:
        return bool(cue(cues).match(self._said(clause)))

    def _named(self, clause: Clause) -> set[str]:
        """A slip is a name only if it may be one of those asked about."""
        names = (word for word in clause.words if word.kind == "TERRITORY")
        return {
            land
            for word in names
            for land in ({*word.guesses} & self.lands if word.guesses else [word.value])
        }

    def picks(self) -> list[Pick]:
        has_others = self.names_more or any(
            each.mood == "order" and each.has(AMOUNTS) and self._named(each) - self.lands
            for each in self.clauses
        )
        if has_others and not (self.is_yes or self.is_no):
            return []  # It is a list of orders, and takes the place of others as any does.
        chosen = self._chosen() or self._all_of_them() or self._agreed()
        if (sized := self._sized(chosen)) is None:
            return []
        if sized and not self._bears_them_out(sized):
            return []
        refused = [each for each in self.asked if all(x.question != each for x in sized)]
        return [*sized, *(Pick(each, Answer()) for each in refused if self._refuses(each, bool(sized)))]

    def _chosen(self) -> list[_Choice]:
        """By number or by name. Two of one question's take an amount each or an "e", or he is musing."""
        found: dict[tuple[Problem, Answer], Armies | None] = {}
        for clause in self.clauses:
            is_live = clause.mood == "order" and not (self._reaffirms(clause) or self._is_a_refusal(clause))
            if choice := self._by_number(clause) or (self._by_name(clause) if is_live else None):
                found[choice[:2]] = choice.armies or found.get(choice[:2])
                self.used.append(clause)
        chosen = [_Choice(*key, armies) for key, armies in found.items()]
        for question in self.asked:
            its = [each for each in chosen if each.question == question]
            is_list = all(each.has("AND") for each in self.used[-1:]) and self._have_room(its)
            if len(its) > 1 and not (is_list or all(each.armies for each in its)):
                self.used.clear()
                return []
        return chosen

    def _have_room(self, chosen: list[_Choice]) -> bool:
        adds = [line for each in chosen for line in each.answer.orders.lines]
        routes = [line for line in adds if isinstance(line, Route)]
        return len(routes) == len(adds) and all(
            self.sight.spare(line.origin, [*self.standing, *(x for x in routes if x is not line)])
            >= max(armies_of(line), 1)
            for line in routes
        )

    def _by_number(self, clause: Clause) -> _Choice | None:
        """ "Cancela a 1" is the choice that cancels, and no order's number."""
        said, is_cancel = self._said(clause), clause.mood == "cancel"
        if not (clause.mood == "order" or is_cancel) or not cue("(LEAD_IN |cancela )*BY_NUMBER").fullmatch(
            said
        ):
            return None
        counts = (
            ordinal(w) or (int(w.value) if w.kind == "NUMBER" and is_figure(w) else 0) for w in clause.words
        )
        numbered = [x for x in self.offered if x.answer.number and not (is_cancel and x.answer.orders.kinds)]
        number = next(filter(None, counts), 1 if cue("cima|top").search(said) else -1)
        if number < 0:
            return numbered[-1] if numbered else None
        return next((each for each in numbered if each.answer.number == number), None)

    def _by_name(self, clause: Clause) -> _Choice | None:
        clause = _without_its_reason(clause)
        named, armies = self._named(clause), _amount(clause)
        if not named or clause.has("OR", "CHANGE", "PLUS") or not _is_about_its_names(clause):
            return None
        fitting = {
            each.answer.orders: each
            for each in reversed(self.offered)
            if named <= _lands(each.answer) and _suits(clause, each.answer)
        }
        found = list(fitting.values())
        if len(found) > 1:
            found = [each for each in found if [armies] == _amounts(each.answer)]
        if len(found) != 1 or sum(word.kind in AMOUNTS and is_figure(word) for word in clause.words) > 1:
            return None
        (choice,) = found
        is_lone = len(choice.question.answers) == 1
        if is_lone and not (
            self.is_yes or (armies or clause.has(DOING) or not (clause.unknown or self.is_no))
        ):
            return None
        stays = [line for line in self.standing if line not in choice.answer.cancels.lines]
        says_more = clause.has(DOING) or any(map(_amount, self.clauses))
        if says_more and any(named <= {*lands_of(line)} for line in stays):
            return None  # It may be about that order.
        return choice._replace(armies=armies)

    def _all_of_them(self) -> list[_Choice]:
        """ "As duas", or "um em cada"."""
        for clause in (x for x in self.clauses[:_OPENING] if x.mood == "order" and not self._named(x)):
            lines = [line for each in self.offered for line in each.answer.orders.lines]
            origins = {line.origin for line in lines if isinstance(line, Route)}
            is_each = clause.has("EACH") and _amount(clause) and len(self.asked) == 1
            are_apart = all(len(each.answers) == 1 for each in self.asked) or len(origins) == len(lines) == 2
            if is_each or (are_apart and len(self.offered) > 1 and self._says(clause, "(LEAD_IN )*BOTH")):
                self.used.append(clause)
                return [each._replace(armies=_amount(clause) if is_each else None) for each in self.offered]
        return []

    def _agreed(self) -> list[_Choice]:
        """A yes will do where each has but one answer, and so will an amount where there is but one."""
        if any(len(each.answers) > 1 for each in self.asked):
            return []
        dropped = [line for each in self.offered for line in each.answer.cancels.lines]
        if any(
            each.mood == "cancel" and any(touches(x, self._named(each)) for x in dropped)
            for each in self.clauses
        ):
            return []  # He says it in full, and that is read as any change is.
        is_yes = self.is_yes and (self.is_awaited or self.is_plain_yes)
        if len(self.asked) == 1:
            return self.offered * bool(is_yes or (self.is_awaited and self._lone_amounts()))
        # "Sim, só a de cima" agrees to one, and which is unknown.
        return self.offered * (is_yes and not cue("SOME_OF_THEM").search(folded(self.text)))

    def _lone_amounts(self) -> list[Clause]:
        is_due = any(each.asks_how_many for each in self.asked)
        return [
            each
            for each in self.clauses
            if each.mood in ("order", "only")
            and each not in self.used
            and not self._named(each)
            and _amount(each)
            and (is_due or self.used or each.has("WITH", DOING) or each.values & _JUST)
            and (self._says(each, "(LEAD_IN )*AN_AMOUNT") or (is_due and each.has(DOING, "ARMIES")))
            and not (each.has("PLUS", "CHANGE", "EACH") or self._says(each, f"{_YES}$"))
        ]

    def _sized(self, chosen: list[_Choice]) -> list[Pick] | None:
        """None if an amount of his fits none of them."""
        if len(chosen) == 1 and (lone := self._lone_amounts()):
            if len({chosen[0].armies, *map(_amount, lone)} - {None}) > 1:
                return None
            chosen, self.used = [chosen[0]._replace(armies=_amount(lone[0]))], [*self.used, *lone]
        picks = []
        for question, answer, armies in chosen:
            lines = answer.orders.lines
            if armies and _amounts(answer) != [armies]:
                if len(lines) == 1 and self._may_be_resized(answer, armies):
                    answer = replace(answer, orders=gather([replace(lines[0], armies=armies)]))
                elif armies != ALL or len(chosen) > 1:
                    return None
            elif question.asks_how_many and not armies:
                return None
            picks.append(Pick(question, answer))
        return picks

    def _may_be_resized(self, answer: Answer, armies: Armies) -> bool:
        """More than he has left to place may be a whole new placement."""
        if not answer.orders.placements:
            return isinstance(answer.orders.lines[0], Route)
        stays = [line for line in self.standing if line not in answer.cancels.lines]
        return (
            isinstance(armies, int) and self.sight.placing and armies <= Purse(self.sight, stays).left(stays)
        )

    def _bears_them_out(self, picks: list[Pick]) -> bool:
        """Whatever else he says of their lands only repeats them."""
        lines = [line for each in picks for line in each.answer.orders.lines]
        lands = {land for line in lines for land in lands_of(line)}
        for clause in self.clauses:
            named, armies = self._named(clause), _amount(clause)
            if not named or not named <= lands or clause in self.used or clause.mood in ("talk", "aside"):
                continue
            if self._reaffirms(clause):
                continue
            about = [line for line in lines if touches(line, named)]
            if clause.mood != "order" or (armies and armies not in (ALL, *map(armies_of, about))):
                return False
            self.used.append(clause)
        return True

    def _refuses(self, question: Problem, has_chosen: bool) -> bool:
        denials = [each for each in self.clauses if self._is_a_refusal(each)]
        denied = {land for each in denials for land in self._named(each)}
        if denied and all(denied & _lands(each) for each in question.answers):
            return True
        is_bare = any(not self._named(each) for each in denials) and not self.is_yes
        return (self.is_no or is_bare) and not has_chosen

    def _is_a_refusal(self, clause: Clause) -> bool:
        """Of what he was asked, and of no order that stands."""
        named = self._named(clause)
        stays_put = self._says(clause, _STAYS_PUT) and not clause.has(AMOUNTS)
        if not (stays_put or clause.mood in ("deny", "cancel")) or any(
            touches(x, named) for x in self.standing
        ):
            return False
        if named:
            return named <= self.lands
        kinds = {type(line) for each in self.offered for line in each.answer.orders.lines}
        kinds -= {type(line) for line in self.standing}
        is_its_verb = (clause.has("TRADE") and Trade in kinds) or (clause.has("ATTACK") and Attack in kinds)
        return is_its_verb or ((stays_put or clause.mark == "HOME") and self.is_awaited)

    def spent_in(self, clause: Clause) -> list[Word]:
        """None of a clause that may be another order, a change or a command."""
        answers = ("yes", "no", "pass") if self.standing and self._says(clause, _STAYS_PUT) else ("yes", "no")
        commands = [word for word in clause.words if word.kind == "COMMAND" and word.value not in answers]
        if clause in self.used or self._is_a_refusal(clause) or self._reaffirms(clause):
            return [word for word in clause.words if word not in commands]
        if self._says(clause, f"({_YES}|(LEAD_IN )*NO_TO_IT)$"):
            return clause.words  # "Pode mandar" is then no PRONTO.
        named = self._named(clause)
        is_of_more = named - self.lands if clause.mood in ("talk", "aside") else named
        is_a_change = clause.mood in TAKING_BACK and clause.mark != "HOME"
        is_a_change &= clause.has(DOING, "LABEL") or (clause.has(WHOLE) and clause.mood != "deny")
        is_live = clause.mood == "order" and (
            clause.has("TRADE", "AFRESH", "CHANGE", "SWAP", "CONTINENT") or any(map(is_figure, clause.words))
        )
        return [] if commands or is_of_more or is_a_change or is_live or clause.ordinal else clause.words

    def _reaffirms(self, clause: Clause) -> bool:
        """ "Fica só a Islândia", where nothing else stands, or "os dois do Congo continuam"."""
        named = self._named(clause)
        about = [line for line in self.standing if touches(line, named)]
        if not about or not all(any(touches(line, [land]) for line in about) for land in named):
            return False
        if (armies := _amount(clause)) and all(getattr(line, "armies", 0) != armies for line in about):
            return False
        is_all = len(about) == len(self.standing) and clause.values & _JUST and clause.mood == "order"
        is_kept = any(
            one is clause and other.words[0].kind == "KEEP" for one, other in pairwise(self.clauses)
        )
        return (
            is_kept
            or clause.mark == "KEEP"
            or bool(is_all)
            or (clause.mark == "ONLY" and about == self.standing)
        )


def _amount(clause: Clause) -> Armies | None:
    """ "Um" counts only beside a word that makes a number of it."""
    is_counted = clause.has("WITH", "EACH", "TERRITORY", "ARMIES") or not clause.values.isdisjoint(_JUST)
    for before, word in zip([None, *clause.words], clause.words, strict=False):
        if (
            word.kind == "NUMBER"
            and (is_figure(word) or is_counted)
            and not (before and before.kind == "COUNTED")
        ):
            return int(word.value) or None
    return ALL if clause.has(WHOLE) else None


def _amounts(answer: Answer) -> list[Armies]:
    return [line.armies for line in answer.orders.lines if isinstance(line, Route | Placement)]


def _suits(clause: Clause, answer: Answer) -> bool:
    kinds = [kind for verb, kind in _OF_VERBS.items() if clause.has(verb)]
    return all(any(isinstance(line, kind) for line in answer.orders.lines) for kind in kinds)


def _without_its_reason(clause: Clause) -> Clause:
    """ "Na França que é onde dói mais"."""
    head = Clause()
    for word in clause.words:
        if word.value in ("que", "q") and head.words and head.words[-1].kind == "TERRITORY":
            break
        head.add(word)
    return head


def _is_about_its_names(clause: Clause) -> bool:
    """Unlike "o Egito é forte demais"."""
    places = [at for at, word in enumerate(clause.words) if word.kind == "TERRITORY"]
    before, after = clause.words[: places[0]], clause.words[places[-1] + 1 :]
    is_bare = len(after) < 2 or after[0].value in _AFTER_A_NAME or UNKNOWN.isdisjoint(kinds_of(after))
    return is_bare and sum(word.kind in UNKNOWN for word in before) <= _MOST_BEFORE_A_NAME
