"""How a mail stands to the questions of his last receipt: its yes or no, and what it refuses or keeps."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise, takewhile

from moderator.reader.book import armies_of, lands_of, touches
from moderator.reader.clauses import DOING, TAKING_BACK, THINGS, Clause
from moderator.reader.cues import cue
from moderator.reader.ledger import Ledger
from moderator.reader.lines import sentences
from moderator.reader.reading import Answer, Problem
from moderator.reader.scopes import clauses
from moderator.reader.words import AMOUNTS, BREAKS, JUST, WHOLE, Word, folded, is_figure
from moderator.rules.orders import ALL, Armies, Attack, Order, Trade

YES = "(PLAIN_YES|YES_TO_IT)"
_OTHERWISE = WHOLE | {"BUT", "RETRACT", "PLUS", "ALSO", "SWAP", "TRADE", "AFRESH", "MOVE"}
_MOST_WORDS = 80  # An answer comes first, so no more are looked at.
_OPENING = 3  # Clauses, among which a yes or a no stands.


def lands_in(answer: Answer) -> set[str]:
    return {land for line in answer.orders.lines for land in lands_of(line)}


def amount_in(clause: Clause) -> Armies | None:
    """ "Um" counts only beside a word that makes a number of it."""
    is_counted = clause.has("WITH", "EACH", "TERRITORY", "ARMIES") or not clause.values.isdisjoint(JUST)
    for before, word in pairwise([Word("", ""), *clause.words]):
        if word.kind == "NUMBER" and before.kind != "COUNTED" and (is_figure(word) or is_counted):
            return int(word.value) or None
    return ALL if clause.has(WHOLE) else None


def _first_sentences(lines: list[list[Word]]) -> Iterator[list[Clause]]:
    room = _MOST_WORDS
    for at, line in enumerate(filter(None, lines)):
        room -= len(line)
        if room < 0 or (at and line[0].kind == "SIGN_OFF"):
            return
        yield from (clauses(sentence, "order") for sentence in sentences(line))


class Stance:
    def __init__(self, ledger: Ledger, lines: list[list[Word]], commands: Set[str]) -> None:
        """`commands` have been taken out of the lines."""
        situation = ledger.sight.situation
        self.text, self.asked, self.standing = ledger.text, situation.questions, situation.standing.lines
        self.answers = [answer for each in self.asked for answer in each.answers]
        self.lands = {land for each in self.answers for land in lands_in(each)}
        self.is_awaited = all(each.awaits_an_answer for each in self.asked)
        self.sentences = list(_first_sentences(lines))
        self.clauses = [clause for sentence in self.sentences for clause in sentence]
        self.opening = self.clauses[:_OPENING]
        self.others = [clause for each in self.sentences for clause in self._of_other_orders(each)]
        self._ask_to_keep = [each.trouble == "replaced" for each in self.asked]
        self._keeps_them = not self.is_awaited and self._has_cue(self.opening, "KEEPS_THEM")
        self.is_yes, self.is_no = self._yes_and_no(commands)
        seen = {word.start for clause in self.clauses for word in clause.words}
        self.names_more = any(x.kind == "TERRITORY" and x.start not in seen for line in lines for x in line)
        is_whole_turn = self._has_cue(self.clauses, "HIS_WHOLE_TURN")
        self.starts_afresh = (
            "undo" in commands or is_whole_turn or any(map(self._wants_no_other, self.clauses))
        )
        self.commands = {
            *commands,
            *(x.value for each in self.clauses for x in each.words if self._is_a_command(each, x)),
        }

    def _has_cue(self, first: Sequence[Clause], cues: str) -> bool:
        """Anywhere in the text, as far as those clauses go."""
        return bool(first and cue(cues).search(folded(self.text[: first[-1].words[-1].end])))

    def _yes_and_no(self, commands: Set[str]) -> tuple[bool, bool]:
        if self._keeps_them:
            return all(self._ask_to_keep), not any(self._ask_to_keep)
        # A no after a name is about that name, and "não era isso" may be about the replacing.
        refusal = "BARE_NO" if any(self._ask_to_keep) else "NO_TO_IT"
        first = takewhile(lambda each: not each.has("TERRITORY") or self.says(each, refusal), self.opening)
        no = "no" in commands or any(self.says(each, refusal) for each in first)
        no &= not (any(self._ask_to_keep) and any(each.mark == "KEEP" for each in self.clauses))
        is_an_s = folded(self.text).strip("!\n ") == "s"  # Beside other words it is an initial.
        yes = "yes" in commands or is_an_s or self._agrees(no)
        return yes and not no, no and not yes

    def _agrees(self, no: bool) -> bool:
        """A loose yes may mean that all is well, so it changes no order that stands."""
        yes = YES if no or self.standing else f"({YES}|ALL_RIGHT)"
        return self.is_awaited and any(each.mood != "doubt" and self.says(each, yes) for each in self.opening)

    def _wants_no_other(self, clause: Clause) -> bool:
        """ "Só o Aral", "substitui tudo" and "esquece o que mandei" leave no other order standing."""
        is_only = clause.has("TERRITORY") and clause.words[clause.words[0].kind in BREAKS].value in JUST
        is_of_all = clause.has("CHANGE", "TRADE") and clause.has("ALL") and not clause.has("TERRITORY")
        is_undone = ("COMMAND", "undo") in (word[:2] for word in clause.words)
        return is_only or is_of_all or is_undone or clause.has("ELSE")

    def wants_it_as_it_stands(self) -> bool:
        """ "É o Alasca, e já tá aí na lista": he names no land or amount that his orders lack."""
        if self.is_yes or self.names_more or not self._has_cue(self.clauses, "ALREADY_THERE"):
            return False
        if not self.commands <= {"ready", "no"} or any(
            each.has(_OTHERWISE) or (each.has("ELSE") and not each.has("NEVER")) for each in self.clauses
        ):
            return False
        words = [word for clause in self.clauses for word in clause.words]
        named = {word.value for word in words if word.kind == "TERRITORY"}
        about = [line for line in self.standing if {*lands_of(line)} & named]
        sizes = [int(word.value) for word in words if word.kind == "NUMBER" and is_figure(word)]
        # In their order, or he may have swapped two.
        unsaid = map(armies_of, sorted(about, key=lambda line: self._first_named(line, words)))
        is_listed = named <= {land for line in about for land in lands_of(line)}
        is_of_them = all(any(lands_in(each) & named for each in question.answers) for question in self.asked)
        # Where the choices would change his orders, a bare name picks one.
        may_pick = any(each.cancels.kinds or each.orders.placements for each in self.answers)
        if may_pick and not (self.is_no or sizes):
            return False
        return is_listed and is_of_them and all(size in unsaid for size in sizes)

    @staticmethod
    def _first_named(line: Order, words: Sequence[Word]) -> int:
        return min(word.start for word in words if word.kind == "TERRITORY" and word.value in lands_of(line))

    def is_an_answer(self, clause: Clause) -> bool:
        """It is nothing but a yes or a no."""
        is_keeping = self._keeps_them and clause in self.opening and not clause.has(THINGS, "COMMAND")
        return is_keeping or self.says(clause, f"({YES}|ALL_RIGHT|NO_TO_IT)$")

    def _of_other_orders(self, sentence: list[Clause]) -> Iterator[Clause]:
        """An amount goes with the last land that was named."""
        is_another = False
        for clause in (each for each in sentence if each.mood == "order"):
            is_another = bool(named - self.lands) if (named := self.named(clause)) else is_another
            if is_another:
                yield clause

    def says(self, clause: Clause, cues: str) -> bool:
        """At its beginning. "Troca" is a yes only to a trade."""
        if clause.has("TRADE") and YES in cues and not any(each.orders.trades for each in self.answers):
            return False
        words = [word for word in clause.words if word.kind not in BREAKS and word.kind != "STOP"]
        said = folded(self.text[words[0].start : words[-1].end]) if words else ""
        return bool(cue(f"(LEAD_IN )*{cues}").match(said))

    def named(self, clause: Clause) -> set[str]:
        """A slip is a name only if it may be one of those asked about."""
        names = (word for word in clause.words if word.kind == "TERRITORY")
        return {land for x in names for land in ({*x.guesses} & self.lands if x.guesses else [x.value])}

    def refuses(self, question: Problem, has_chosen: bool) -> bool:
        denials = [self.named(each) for each in self.clauses if self.is_a_refusal(each)]
        lines = [line for each in question.answers for line in each.orders.lines]
        if lines and all(any(touches(line, denied) for denied in denials) for line in lines):
            return True
        wants_no_more = self.is_awaited and any(map(self._wants_only_what_stands, self.clauses))
        return not (has_chosen or self.is_yes) and (self.is_no or not all(denials) or wants_no_more)

    def is_a_refusal(self, clause: Clause) -> bool:
        """Of what he was asked, and of no order that stands."""
        named, stays_put = self.named(clause), self.says(clause, "STAYS_PUT") and not clause.has(AMOUNTS)
        is_denial = stays_put or clause.mood in ("deny", "cancel")
        if not is_denial or any(touches(line, named) for line in self.standing):
            return False
        if named:
            return named <= self.lands
        kinds = {type(line) for each in self.answers for line in each.orders.lines}
        if not self.is_no or clause.values & {"ninguem", "nada", "mais"}:  # Then it may be about all of them.
            kinds -= {type(line) for line in self.standing}
        is_its_verb = (clause.has("TRADE") and Trade in kinds) or (clause.has("ATTACK") and Attack in kinds)
        return is_its_verb or ((stays_put or clause.mark == "HOME") and self.is_awaited)

    def reaffirms(self, clause: Clause) -> bool:
        """ "Os dois do Congo continuam"."""
        pairs = pairwise(self.clauses)
        is_kept = clause.mark == "KEEP" or any(a is clause and b.words[0].kind == "KEEP" for a, b in pairs)
        return bool(is_kept and self._standing_in(clause)) or self._wants_only_what_stands(clause)

    def _wants_only_what_stands(self, clause: Clause) -> bool:
        """ "Fica só a Islândia", where that is his only order."""
        is_only = clause.mark == "ONLY" or (clause.mood == "order" and not clause.values.isdisjoint(JUST))
        return is_only and 0 < self._standing_in(clause) == len(self.standing)

    def _standing_in(self, clause: Clause) -> int:
        """How many of his orders it names, if it says nothing that is new to them."""
        named, armies = self.named(clause), amount_in(clause)
        about = [line for line in self.standing if touches(line, named)]
        is_new = named - {land for line in about for land in lands_of(line)}
        is_resized = armies and all(getattr(line, "armies", 0) != armies for line in about)
        return 0 if is_new or is_resized else len(about)

    def spent(self, used: Sequence[Clause]) -> Iterator[Word]:
        """The words of his answer, whose choice was made in `used`, and of the chat around it."""
        for sentence in self.sentences:
            rest = []
            for clause in sentence:
                if self.is_an_answer(clause):
                    yield from clause.words  # "Pode mandar" is then no PRONTO.
                elif clause in used or self.is_a_refusal(clause) or self.reaffirms(clause):
                    yield from (word for word in clause.words if not self._is_a_command(clause, word))
                else:
                    rest.append(clause)
            live = [each for each in rest if self._may_do_more(each)]
            if not any(each.has("TERRITORY", "TRADE") for each in live):  # Or a "se der" may be about that.
                yield from (word for clause in rest if clause not in live for word in clause.words)

    def _is_a_command(self, clause: Clause, word: Word) -> bool:
        """ "Fico quieta" refuses one order, and is no PASSO for those that stand."""
        is_no_pass = word.value == "pass" and self.standing and self.says(clause, "STAYS_PUT")
        return word.kind == "COMMAND" and word.value not in ("yes", "no") and not is_no_pass

    def _may_do_more(self, clause: Clause) -> bool:
        """It may be another order, a change or a command."""
        named = self.named(clause) - (self.lands if clause.mood in ("talk", "aside") else set())
        if named or clause.ordinal or any(self._is_a_command(clause, word) for word in clause.words):
            return True
        if clause.mood in TAKING_BACK and clause.mark != "HOME":
            return clause.has(DOING, "LABEL") or (clause.has(WHOLE) and clause.mood != "deny")
        has_armies = any(map(is_figure, clause.words)) and "ataques" not in clause.values
        return clause.mood == "order" and (
            has_armies or clause.has("TRADE", "AFRESH", "CHANGE", "SWAP", "CONTINENT")
        )
