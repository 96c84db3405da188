"""What a text orders in the end, and which of his standing orders go."""

import re
from collections import Counter
from collections.abc import Sequence

from moderator.reader.book import RECENT, Line, Placing, Route, Share, armies_of, lands_of, subject, touches
from moderator.reader.cues import cue
from moderator.reader.drafts import Meaning
from moderator.reader.ledger import Ledger
from moderator.reader.purse import Purse
from moderator.reader.reading import Remark
from moderator.reader.words import NAMES, folded
from moderator.rules.orders import Attack, Move, Order, Placement, Target, Trade

_OF_TOTALS = re.compile(
    r"\b(?:ate|fi(?:car?|que)|chegar|deix[aeo]|total|up to|lev[aeo]r?|s[ou]b[eo]|bring)\b"
)
_SURELY_TOTALS = re.compile(r"(?<!ate )\b(?:deix|fi[cq])\w+ [a-z ]{0,30}com \w+ (?:no total|ao todo)")


class Edits:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.sight, book = ledger, ledger.sight, ledger.book
        self.before = self.sight.situation.standing.lines
        self.standing = list(book.standing)
        self.purse = Purse(self.sight, (*book.standing, *book.own)) if self.sight.placing else None
        self.lines = [*self._beside(book.earlier, book.written), *book.written]
        ledger.inferred |= len(self.lines) < len(book.earlier) + len(book.written)
        self.amends = self.has_shares = False

    def close(self) -> None:
        if self.purse and self.lines:
            self._make_it_add_up(self.purse)
        self._drop_what_he_replaces()
        if self.purse:
            self._drop_the_one_he_empties(self.purse)
        self._meet_the_standing()
        if self.purse:
            self._shift(self.purse)
            self.has_shares = any(isinstance(line, Share) for line in self.lines)
            self.lines = self.purse.shared(self.standing, self.lines)
        uneven = {line.territory for line in self.lines if isinstance(line, Share)}
        for words in self.ledger.taken if uneven else ():
            if any(word.value in uneven or word.kind in ("CONTINENT", "EACH", "THERE") for word in words):
                self.ledger.doubt("no_number", words)

    @property
    def orders(self) -> list[Order]:
        return [self._as_meant(line) for line in self.lines if not isinstance(line, Share)]

    @property
    def cancels(self) -> list[Order]:
        return list((Counter(self.before) - Counter(self.standing)).elements()) * self.amends

    @property
    def changes_nothing(self) -> bool:
        return Counter([*self.standing, *self.lines]) == Counter(self.before)

    @property
    def is_wanting(self) -> bool:
        """His armies are not all placed, or nothing at all is ordered."""
        lines = [*self.standing, *self.lines]
        return (
            self.purse.left(lines) != 0
            if self.purse
            else not (self.ledger.taken or self.ledger.has_cue("IDLE"))
        )

    def _beside(self, old: Sequence[Line], new: Sequence[Line]) -> list[Line]:
        """What stays of older lines: new ones win over what they repeat, or leave no room for."""
        has_cue, purse = self.ledger.has_cue, self.purse
        is_added = has_cue("MORE") or (self._fills(old, new) and not has_cue("FIX"))
        subjects = {subject(line) for line in new if not (is_added and isinstance(line, Placing))}
        kept = [
            line for line in old if subject(line) not in subjects and not self._has_no_room(line, old, new)
        ]
        placed = [line for line in kept if isinstance(line, Placing)]
        if not (purse and placed and any(isinstance(line, Placing) for line in new)):
            return kept
        is_all = any(isinstance(line, Share) and line.part == "ALL" for line in new)
        if is_all or (purse.left(new) <= 0 and (not is_added or len(new) > 1)):
            return [line for line in kept if line not in placed]
        excess = -purse.left([*kept, *new])
        exact = [line for line in placed if armies_of(line) == excess > 0]
        is_plain = len(exact) == 1 or (placed[-1] in exact and placed[-1] not in self.before)
        return [line for line in kept if not (is_plain and has_cue("FIX") and line is exact[-1])]

    def _has_no_room(self, line: Line, old: Sequence[Line], new: Sequence[Line]) -> bool:
        """It is a void placement, or a march whose armies a new order takes."""
        sight = self.sight
        if isinstance(line, Placement):
            return (
                sight.placing and not sight.holds(line.territory) and any(isinstance(x, Placing) for x in new)
            )
        is_added = self.ledger.has_cue("ALSO", "ADD", "MORE") and not self.ledger.has_cue("FIX")
        if not isinstance(line, Route) or not sight.marching or is_added:
            return False
        is_taken = any(isinstance(each, Route) and each.origin == line.origin for each in new)
        others = [each for each in old if each is not line and subject(each) not in map(subject, new)]
        is_alone = not any(isinstance(each, Route) and each.origin == line.origin for each in others)
        return is_taken and is_alone and sight.spare(line.origin, new) < max(armies_of(line), 1)

    def _fills(self, old: Sequence[Line], new: Sequence[Line]) -> bool:
        """Whether the new placements take just what the old ones left."""
        if not (self.purse and all(any(isinstance(x, Placing) for x in lines) for lines in (old, new))):
            return False
        parts, left = {line.part for line in new if isinstance(line, Share)}, self.purse.left([*old, *new])
        return "ALL" not in parts and (left > 0 if parts else left == 0 < self.purse.left(old))

    def _drop_what_he_replaces(self) -> None:
        """ "Troca o movimento por este" is about his only one, and "divide aquele" about no other."""
        ledger = self.ledger
        if not (self.standing and self.lines):
            return
        text = folded(ledger.text)
        ledger.cues |= {"KEEP"} if cue("SPLITS_ONE").search(text) else set()
        for kind, name in ((Attack, "REPLACES_THE_ATTACK"), (Move, "REPLACES_THE_MOVE")):
            old = [line for line in self.before if isinstance(line, kind)]
            if len(old) == 1 and kind in map(type, self.lines) and cue(name).search(text):
                self.standing = [line for line in self.standing if line not in old]

    def _drop_the_one_he_empties(self, purse: Purse) -> None:
        """ "A Islândia flopou, joga esses 2 no Brasil": he names it, and its armies are just those."""
        ledger, new = self.ledger, [line for line in self.lines if isinstance(line, Placement)]
        if len(new) != 1 or new != self.lines or self.standing != self.before or purse.left(self.before):
            return
        if ledger.has_cue("AFRESH", "KEEP") or not cue("THOSE").search(folded(ledger.text)):
            return
        named = {x.value for each in ledger.sentences[:RECENT] for clause in each for x in clause.words}
        olds = [line for line in self.standing if isinstance(line, Placement) and line.territory in named]
        if [line.armies for line in olds] == [new[0].armies] and olds[0] != new[0]:
            self.standing.remove(olds[0])

    def _meet_the_standing(self) -> None:
        """A bare list replaces the orders of its kinds. Anything that refers to them amends them."""
        has_cue, is_touched = self.ledger.has_cue, self.standing != self.before
        replaced = {subject(line)[0] for line in self.lines}
        kept = self._beside(self.standing, self.lines) if self.standing else []
        is_restated = any(line in self.standing and not isinstance(line, Trade) for line in self.lines)
        refers = (is_touched or has_cue("ALSO", "ADD", "MORE", "ASKED")) and not is_restated
        is_prose = has_cue("FIX", "CHANGE", "PROSE", "CHATTY", "WORD", "FILLER", "REST")
        if has_cue("AFRESH"):
            self.amends, kept = is_touched, list(self.standing)
        elif (
            refers
            or self.sight.situation.amending
            or has_cue("KEEP", "CANCELLED")
            or self._is_an_addition(kept)
        ):
            self.amends, replaced = bool(self.before), set()
            attacks = tuple(line for line in kept if isinstance(line, Attack))
            if attacks and not refers and self._keeps_only_his_moves():
                self.ledger.doubt("added", self.ledger.taken[-1], [Meaning(0, drops=attacks)])
            self.lines = [
                line for line in self.lines if getattr(line, "armies", None) != 0 or not self.amends
            ]
        elif self._fills(self.standing, self.lines) or (is_prose and self._fills(kept, self.lines)):
            self.amends, replaced = True, replaced - {Placement}
        self.ledger.inferred |= self.amends
        self.standing = [line for line in self.standing if line in kept and type(line) not in replaced]

    def _shift(self, purse: Purse) -> None:
        """ "Bota 1 desses no Brasil" and "1 no Congo, tirando do Sudão" move just so many."""
        old = [line for line in self.before if isinstance(line, Placement)]
        is_plain = self.lines and all(isinstance(line, Placement) for line in self.lines)
        if not (self.amends and is_plain and old) or purse.left(self.before):
            return
        left, gone = purse.left([*self.standing, *self.lines]), [x for x in old if x not in self.standing]
        sources, cues = (old * (not gone), "OUT_OF_THOSE") if left < 0 else (gone, "TAKES_FROM")
        if not left or len(sources) != 1 or not cue(cues).search(folded(self.ledger.text)):
            return
        (source,) = sources
        armies = left + source.armies * (left < 0)
        if 0 < armies < source.armies and not any(touches(x, [source.territory]) for x in self.lines):
            self.standing = [line for line in self.standing if line != source]
            self.lines.insert(0, Placement(source.territory, armies))

    def _keeps_only_his_moves(self) -> bool:
        """ "O movimento continua", below a list of attacks, says nothing of the earlier attacks."""
        keeping = [each for sentence in self.ledger.sentences for each in sentence if each.has("KEEP")]
        is_of_moves = all(
            each.has("MOVE") and not each.has(NAMES, "ATTACK", "REST", "ALL") for each in keeping
        )
        has_moves = any(isinstance(line, Move) for line in self.standing)
        return bool(keeping) and has_moves and is_of_moves and {*map(type, self.lines)} == {Attack}

    def _is_an_addition(self, kept: list[Line]) -> bool:
        """Prose that leaves some of his marches unmentioned may mean to keep them or not, so he is asked."""
        ledger, kinds = self.ledger, {type(line) for line in self.lines}
        lands = [land for line in self.lines for land in lands_of(line)]
        apart = tuple(x for x in kept if isinstance(x, Route) and type(x) in kinds and not touches(x, lands))
        is_restated = any(line in self.before for line in self.lines)
        if (
            self.sight.blind
            or not apart
            or is_restated
            or not ledger.has_cue("PROSE", "CHATTY", "FIX", "CHANGE")
        ):
            return False
        has_displaced = len(kept) < len(self.standing)
        if ledger.has_cue("CHATTY") and has_displaced:
            return True  # It is plainly about that one.
        adds = ledger.has_cue("CHATTY") and not ledger.has_cue("FIX", "CHANGE")
        option = Meaning(0, drops=apart) if adds else Meaning(0, apart)
        ledger.doubt("added" if adds else "replaced", ledger.taken[-1], [option])
        return adds

    def _make_it_add_up(self, purse: Purse) -> None:
        """He places too many, by just what cards would bring, what chat added or what stands there."""
        has_cue, lines = self.ledger.has_cue, self.lines
        has_shares = any(isinstance(line, Share) for line in lines)
        is_short = purse.needs_a_trade(lines) or purse.needs_a_trade([*self.standing, *lines])
        if is_short and has_cue("CARDS", "TRADE") and not has_cue("CANCELLED"):
            self.lines.append(Trade())
            self.purse, self.ledger.inferred = Purse(self.sight, lines), True
        elif purse.left(lines) < 0 == purse.left(firm := [x for x in lines if x not in self.ledger.weak]):
            for line in {*lines} - {*firm}:
                self.ledger.remark("talk", self.ledger.weak[line])
            self.lines = firm
        elif (_OF_TOTALS if purse.left(lines) < has_shares else _SURELY_TOTALS).search(
            folded(self.ledger.text)
        ):
            placed = [line for line in lines if isinstance(line, Placement)]
            less = [
                Placement(line.territory, line.armies - self.sight.armies[line.territory]) for line in placed
            ]
            if (purse.left(less) > 0 if has_shares else purse.left(less) == 0) and all(
                line.armies > 0 for line in less
            ):
                self.lines, self.ledger.inferred = [*less, *(x for x in lines if x not in placed)], True

    def _as_meant(self, line: Order) -> Order:
        """ALVO with the territory's own holder means the territory."""
        if not (
            isinstance(line, Target) and line.rival and self.sight.owners.get(line.territory) == line.rival
        ):
            return line
        self.ledger.remarks.append(Remark("holder", self.sight.situation.names[line.rival], line.territory))
        return Target(line.territory)
