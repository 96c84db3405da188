"""Closes the book on a text: what it orders, and which of his standing orders go."""

from collections import Counter
from collections.abc import Sequence

from moderator.reader.book import Line, Placing, Route, Share, armies_of, lands_of, subject, touches
from moderator.reader.drafts import Meaning
from moderator.reader.ledger import Ledger
from moderator.reader.purse import Purse
from moderator.reader.reading import Remark
from moderator.rules.orders import Order, Placement, Target, Trade


class Edits:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.sight, book = ledger, ledger.sight, ledger.book
        self.before = self.sight.situation.standing.lines
        self.standing = list(book.standing)
        self.purse = (
            Purse(self.sight, (*book.standing, *book.earlier, *book.written)) if self.sight.placing else None
        )
        self.lines = [*self._beside(book.earlier, book.written), *book.written]
        ledger.inferred |= len(self.lines) < len(book.earlier) + len(book.written)
        self.amends = self.has_shares = False

    def close(self) -> None:
        self._infer_a_trade()
        self._meet_the_standing()
        if self.purse:
            self.has_shares = any(isinstance(line, Share) for line in self.lines)
            self.lines = self.purse.shared(self.standing, self.lines)
        for share in dict.fromkeys(line for line in self.lines if isinstance(line, Share)):
            words = next(
                each
                for each in self.ledger.taken
                if each is self.ledger.taken[-1] or share.territory in {w.value for w in each}
            )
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
        """Armies are still to be placed, or nothing at all is ordered."""
        lines = [*self.standing, *self.lines]
        return (
            self.purse.left(lines) != 0
            if self.purse
            else not (lines or self.before or self.ledger.has_cue("IDLE"))
        )

    def _beside(self, old: Sequence[Line], new: Sequence[Line]) -> list[Line]:
        """What stays of older lines: new ones win over what they repeat, or leave no room for."""
        is_added = self.ledger.has_cue("MORE") or (self._fills(old, new) and not self.ledger.has_cue("FIX"))
        subjects = {subject(line) for line in new if not (is_added and isinstance(line, Placing))}
        kept = [line for line in old if subject(line) not in subjects and not self._is_void(line)]
        placed = [line for line in kept if isinstance(line, Placing)]
        if not (self.purse and placed and any(isinstance(line, Placing) for line in new)):
            return kept
        is_all = any(isinstance(line, Share) and line.part == "ALL" for line in new)
        if is_all or (self.purse.left(new) <= 0 and (not is_added or len(new) > 1)):
            return [line for line in kept if line not in placed]
        exact = [line for line in placed if armies_of(line) == -self.purse.left([*kept, *new]) > 0]
        is_plain = len(exact) == 1 or (placed[-1] in exact and placed[-1] not in self.before)
        return [line for line in kept if not (is_plain and self.ledger.has_cue("FIX") and line is exact[-1])]

    def _is_void(self, line: Line) -> bool:
        return isinstance(line, Placement) and self.sight.placing and not self.sight.holds(line.territory)

    def _fills(self, old: Sequence[Line], new: Sequence[Line]) -> bool:
        """Whether the new placements take just what the old ones left."""
        if not (self.purse and all(any(isinstance(x, Placing) for x in lines) for lines in (old, new))):
            return False
        parts, left = {line.part for line in new if isinstance(line, Share)}, self.purse.left([*old, *new])
        return "ALL" not in parts and (left > 0 if parts else left == 0)

    def _meet_the_standing(self) -> None:
        """A list replaces the orders of its kinds. Anything that refers to them amends them."""
        ledger, is_touched = self.ledger, self.standing != self.before
        kinds = {subject(line)[0] for line in self.lines}
        is_restated = any(line in self.standing and not isinstance(line, Trade) for line in self.lines)
        is_amendment = self.sight.situation.amending or ledger.has_cue("KEEP", "RETRACT")
        is_amendment |= (is_touched or ledger.has_cue("ALSO", "ADD", "MORE")) and not is_restated
        kept = self._beside(self.standing, self.lines)
        if ledger.has_cue("AFRESH"):
            self.amends = is_touched
        elif is_amendment or self._is_an_addition(kept, kinds):
            self.amends, kinds = bool(self.before), set()
            self.standing = [line for line in self.standing if line in kept]
            self.lines = [
                line for line in self.lines if getattr(line, "armies", None) != 0 or not self.amends
            ]
        elif self._fills(self.standing, self.lines) or (
            ledger.has_cue("FIX", "CHANGE", "PROSE", "REST") and self._fills(kept, self.lines)
        ):
            self.amends, kinds = True, kinds - {Placement}
            self.standing = [line for line in self.standing if line in kept]
        ledger.inferred |= self.amends
        self.standing = [line for line in self.standing if type(line) not in kinds]

    def _is_an_addition(self, kept: list[Line], kinds: set[object]) -> bool:
        """Prose about other lands than his orders' may replace them or add to them, so he is asked."""
        ledger, lands = self.ledger, [land for line in self.lines for land in lands_of(line)]
        apart = tuple(x for x in kept if isinstance(x, Route) and type(x) in kinds and not touches(x, lands))
        is_repeating = not {*map(subject, self.lines)}.isdisjoint(map(subject, self.before))
        if (
            self.sight.blind
            or not apart
            or is_repeating
            or not ledger.has_cue("PROSE", "GUESS", "FIX", "CHANGE")
        ):
            return False
        adds = ledger.has_cue("GUESS") and not ledger.has_cue("FIX", "CHANGE")
        option = Meaning(0, drops=apart) if adds else Meaning(0, apart)
        ledger.doubt("added" if adds else "replaced", ledger.taken[-1], [option])
        return adds

    def _infer_a_trade(self) -> None:
        """He speaks of his cards, and places just what they would bring."""
        sums = (self.lines, [*self.standing, *self.lines])
        is_meant = self.lines and self.ledger.has_cue("CARDS") and not self.ledger.has_cue("RETRACT")
        if self.purse and is_meant and any(map(self.purse.needs_a_trade, sums)):
            self.lines.append(Trade())
            self.purse, self.ledger.inferred = Purse(self.sight, self.lines), True

    def _as_meant(self, line: Order) -> Order:
        """ALVO with the territory's own holder means the territory."""
        if not (
            isinstance(line, Target) and line.rival and self.sight.owners.get(line.territory) == line.rival
        ):
            return line
        self.ledger.remarks.append(Remark("holder", self.sight.situation.names[line.rival], line.territory))
        return Target(line.territory)
