"""Whether an answer could stand beside the orders that a mail leaves him with."""

from collections import Counter

from moderator.reader.book import lands_of
from moderator.reader.reading import Answer, Reading, Situation
from moderator.rules.forecast import forecast
from moderator.rules.orders import KIND_OF, Order, gather
from moderator.rules.steps import open_kinds, step_of


def lands_touched(edit: Answer | Reading) -> set[str]:
    return {land for line in (*edit.orders.lines, *edit.cancels.lines) for land in lands_of(line)}


def left_standing(reading: Reading, situation: Situation) -> Counter[Order]:
    replaced = () if reading.amends else reading.orders.kinds
    kept = Counter(line for line in situation.standing.lines if KIND_OF[type(line)] not in replaced)
    return kept - Counter(reading.cancels.lines) + Counter(reading.orders.lines)


def fits(answer: Answer, reading: Reading, situation: Situation) -> bool:
    """Where those are faulty already, it is judged alone."""
    if not ((position := situation.position) and (seat := situation.seat)):
        return False
    if not {*answer.orders.kinds} <= {*open_kinds(situation.rules, step_of(position))}:
        return False

    def is_clean(lines: list[Order]) -> bool:
        return forecast(situation.edition, situation.rules, position, seat, gather(lines)).is_clean

    others = list((left_standing(reading, situation) - Counter(answer.cancels.lines)).elements())
    return is_clean([*(others if is_clean(others) else ()), *answer.orders.lines])
