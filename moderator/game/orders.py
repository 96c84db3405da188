"""What submitting orders does, whether a player mailed them or the operator entered them."""

from collections import Counter
from datetime import datetime
from itertools import takewhile

import msgspec
from msgspec.structs import replace

from moderator.game.absence import come_back
from moderator.game.autopilot import has_own_attacks, play_for
from moderator.game.clock import resume
from moderator.game.folding import Standing, fold
from moderator.game.game import Game
from moderator.game.readiness import asks_for_the_autopilot, readiness_after, where_he_stands
from moderator.game.standing import (
    has_no_move,
    has_passed,
    open_orders,
    standing_of,
    unfinished,
)
from moderator.home import limits
from moderator.reader.reading import ONE_WORD_ORDERS, Reading
from moderator.reports.receipt import Receipt, Restraint, lacks_attacks
from moderator.rules.forecast import forecast
from moderator.rules.orders import Orders, Trade, gather
from moderator.rules.referee import left_to
from moderator.rules.trade import judge_trade, trade_fault
from moderator.store.rows import Member, Submission


def submit(
    game: Game, member: Member, reading: Reading, arrived: datetime, is_current: bool = True
) -> Receipt:
    """What was already here when the open step began is not current: it was meant for the step before."""
    if member.away:
        come_back(game, member)

    said = {name for name in ONE_WORD_ORDERS if reading.says(name) and is_current}
    hands_over = asks_for_the_autopilot(game, member, reading)
    said |= {"ready"} if hands_over and is_current else set()
    earlier = standing_of(game, member)
    reading, void_trades = _without_a_void_trade(game, member, reading)
    reading = _with_his_other_answers(game, member, reading)
    mail = _submission(game, member, reading, arrived)
    mail.waits = "wait" in said
    mail.clears = game.due_kinds * ("pass" in said)
    mail.undoes = earlier.last_change(game.open_kinds) if "undo" in said else 0
    if not is_current and not open_orders(game, fold([mail])).kinds:
        mail.step = 0  # It says nothing of this step, so he has not written in it.
    orders, closed = open_orders(game, earlier.after([mail])), _closed(game, reading)
    before = open_orders(game, earlier.without(mail.undoes))
    withdraws = reading.withdraws and bool(orders.kinds)
    # "Esquece", after a cancelling, may have been meant to take that back.
    withdraws |= bool(reading.cancels.kinds and not (orders.kinds or said) and _has_just_cancelled(earlier))
    is_faulty = withdraws or bool(closed.kinds or reading.problems or void_trades) or "wait" in said
    if "wait" not in said and has_no_move(game, member):  # Whatever is wrong, he has nothing to mend.
        mail.ready = "ready" in said or None
    else:
        mail.ready = (
            False if is_faulty else readiness_after(game, member, mail, reading, orders, said, is_current)
        )
    before = _with_the_same_trade(game, member, before, orders)
    dropped = _less(before, orders)
    # Who writes as the example does has seen all of it, and programs count on a prompt close.
    is_casual = any(name == "ready" and not line.isupper() for name, line in reading.quotes)
    forgets = is_casual and _leaves_something_out(game, member, reading, orders)
    if reading.inferred or reading.remarks or dropped.kinds or hands_over or forgets:
        mail.settles = game.home.now() + limits.TIME_TO_CHECK
    game.store.submissions.add(mail)
    standing = standing_of(game, member)
    is_passing = "pass" in said or (has_passed(game, standing) and not game.position.questions)
    autopilot: Restraint = ""
    if hands_over and "pass" not in said:
        autopilot, is_passing = _hand_over(game, member, arrived), False
        orders = open_orders(game, standing_of(game, member))
    if game.row.paused == "moderator":  # Only now, or the news of it would ask him for these orders.
        resume(game, "player", member.seat, spared=member)
    only_undoes = bool(mail.undoes) and not (reading.changes_orders or mail.clears)
    if only_undoes:  # His receipt shows what the undo itself changed.
        before = open_orders(game, earlier)
        dropped = _less(before, orders)
    awaited = tuple(each.seat for each in unfinished(game))
    return Receipt(
        reading=reading,
        orders=orders,
        closed=closed,
        is_repeated=_came_in_time(game, earlier, closed),
        dropped=dropped,
        added=_less(orders, before),
        void_trades=void_trades,
        undone=bool(mail.undoes) if "undo" in said else None,
        only_undoes=only_undoes,
        passed=is_passing and not orders.only(*game.due_kinds).kinds,
        autopilot=autopilot,
        overtaken=any(
            {*later.orders.kinds} & {*mail.orders.kinds}
            for later in takewhile(lambda each: each.id != mail.id, reversed(standing.mails))
            if later.cancels is None
        ),
        late_word=not is_current and reading.says(*ONE_WORD_ORDERS),
        awaited=awaited,
        may_be_changed=bool(mail.settles),
        readiness=where_he_stands(game, member, reading, said, earlier, bool(awaited)),
    )


def _leaves_something_out(game: Game, member: Member, reading: Reading, orders: Orders) -> bool:
    rules, position = game.options.rules, game.position.seen_by(member.seat)
    if lacks_attacks(rules, position, reading, orders):
        return True
    is_placing = reading.orders.placements or reading.orders.trades
    return bool(is_placing) and forecast(game.edition, rules, position, member.seat, orders).wastes_armies


def _hand_over(game: Game, member: Member, arrived: datetime) -> Restraint:
    keeps_his_attacks = has_own_attacks(game, member)
    play_for(game, member, arrived)
    standing = standing_of(game, member)
    if keeps_his_attacks:
        return "adds_nothing"
    if game.position.stage == "attack":
        return "" if open_orders(game, standing).kinds or has_no_move(game, member) else "holds_back"
    is_all_his = not any(each.mail.automatic and each.mail.step == game.row.step for each in standing.changes)
    return "keeps_placement" if game.position.stage == "placement" and is_all_his else ""


def rehearse(game: Game, member: Member, reading: Reading) -> Receipt:
    """TESTAR: what these orders would come to, and nothing kept."""
    # An attack with no amount is tried with all.
    if unsized := [each for each in reading.problems if each.asks_how_many]:
        lines = [*reading.orders.lines, *(line for each in unsized for line in each.answers[0].orders.lines)]
        problems = tuple(each for each in reading.problems if each not in unsized)
        reading = replace(reading, orders=gather(lines), problems=problems)
    reading = _with_his_other_answers(game, member, reading)
    standing = standing_of(game, member).after([_submission(game, member, reading, game.home.now())])
    return Receipt(
        reading=reading, orders=open_orders(game, standing), closed=_closed(game, reading), is_trial=True
    )


def _without_a_void_trade(game: Game, member: Member, reading: Reading) -> tuple[Reading, tuple[Trade, ...]]:
    """His hand cannot change in the phase. Kept, it would oust a valid one, or spoil each later PRONTO."""
    trades = reading.orders.trades if "trades" in game.open_kinds else ()
    if not trades or not all(trade_fault(game.edition, game.position, member.seat, each) for each in trades):
        return reading, ()
    orders, cancels = replace(reading.orders, trades=()), replace(reading.cancels, trades=())
    return replace(reading, orders=orders, cancels=cancels), trades


def _with_his_other_answers(game: Game, member: Member, reading: Reading) -> Reading:
    """Each of two decisions has its own buttons, so an answer to one must not replace that to the other."""
    new, asked = reading.orders.only("cuts", "targets"), left_to(game.position, member.seat)
    if len(asked) < 2 or not new.kinds or reading.amends or reading.says("pass", "undo"):
        return reading
    old = standing_of(game, member).orders
    cuts = tuple(line for line in old.cuts if all(each.seat != line.seat for each in new.cuts))
    aims = tuple(
        line for line in old.targets if all(each.territory != line.territory for each in new.targets)
    )
    others = Orders(cuts=cuts, targets=aims).only(*new.kinds)
    return replace(reading, orders=gather([*others.lines, *reading.orders.lines]))


def _has_just_cancelled(standing: Standing) -> bool:
    return any(each.mail.cancels and each.mail.cancels.kinds for each in standing.changes[-1:])


def _with_the_same_trade(game: Game, member: Member, before: Orders, orders: Orders) -> Orders:
    """A bare TROCA in place of the cards that it would choose drops nothing."""
    if not (before.trades and orders.trades):
        return before
    old, new = (
        judge_trade(game.edition, game.position, member.seat, each.trades) for each in (before, orders)
    )
    return replace(before, trades=orders.trades) if old == new else before


def _less(orders: Orders, others: Orders) -> Orders:
    return gather(list((Counter(orders.lines) - Counter(others.lines)).elements()))


def _submission(game: Game, member: Member, reading: Reading, arrived: datetime) -> Submission:
    questions = reading.questions
    return Submission(
        id=-1,  # Until it is stored: 0 is what a mail undoes when it undoes none.
        member=member.id,
        round=game.position.round,
        step=game.row.step,
        arrived=arrived,
        orders=reading.orders,
        cancels=reading.cancels if reading.amends else None,
        questions=msgspec.json.encode(questions).decode() if questions else "",
    )


def _closed(game: Game, reading: Reading) -> Orders:
    return reading.orders.only(*(kind for kind in reading.orders.kinds if kind not in game.open_kinds))


def _came_in_time(game: Game, standing: Standing, closed: Orders) -> bool:
    closing = game.row.closing
    if not (closed.placements and closing and "placements" in closing.cutoffs):
        return False
    return standing.until(closing.cutoffs["placements"]).orders.only(*closed.kinds) == closed
