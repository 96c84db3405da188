"""The orders of a text so far, and the lines that can only be judged against them."""

from itertools import accumulate

from msgspec.structs import replace

from moderator.reader.context import Line
from moderator.reader.reading import Problem
from moderator.reader.words import kinds_of
from moderator.rules.orders import Attack, Move, Order, Placement


class Ledger:
    def __init__(self) -> None:
        self.orders: list[Order] = []
        self._subjects: set[Order] = set()
        self._corrected: set[Order] = set()  # The subjects that stood above a "Corrigindo".

    def enter(self, line: Line, text: str) -> list[Problem]:
        """Takes the line's orders, and gives the problems that the lines above it reveal."""
        problems = [problem for armies, problem in line.nameless if not self._add_up_to(armies)]
        corrects = "AMEND" in kinds_of(line.words)
        for order in line.orders:
            subject = replace(order, armies=0) if isinstance(order, Placement | Attack | Move) else None
            if subject in (self._subjects if corrects else self._corrected):
                # Adding the two up is not what he meant, and "mais 1" shows that replacing may not be.
                problems.append(Problem("doubtful", text.strip()))
                continue
            self.orders.append(order)
            if subject:
                self._subjects.add(subject)
        if corrects:
            self._corrected = set(self._subjects)
        return list(dict.fromkeys(problems))

    def _add_up_to(self, total: str) -> bool:
        """A sum under a column often has no label."""
        for kind in (Placement, Attack, Move):
            column = (order.armies for order in reversed(self.orders) if isinstance(order, kind))
            sums = list(accumulate(armies for armies in column if isinstance(armies, int)))
            if total.isdecimal() and int(total) in sums[1:]:
                return True
        return False
