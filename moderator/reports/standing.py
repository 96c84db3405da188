"""A player's orders as they stand, each judged as far as he can know."""

from collections import Counter
from collections.abc import Iterator

from moderator.reports.document import Document, Item
from moderator.reports.narration import leg_text
from moderator.reports.view import View
from moderator.rules import referee
from moderator.rules.board import Seat
from moderator.rules.events import Exceeded, Placed
from moderator.rules.forecast import Forecast, forecast
from moderator.rules.odds import win_chance
from moderator.rules.orders import Cut, Orders
from moderator.rules.placement import allowance, left_over, placement_fault
from moderator.rules.steps import due_kinds, step_of

_MOST_WARNINGS = 20


def written(view: View, orders: Orders) -> list[str]:
    return [view.write(line) for line in orders.lines]


def show_orders(
    doc: Document, view: View, seat: Seat, orders: Orders, heading: str = "receipt.standing"
) -> None:
    outlook = forecast(view.edition, view.rules, view.position, seat, orders)
    items = list(_standing(view, orders, outlook))
    if items:
        doc.section(heading, items)
    elif not view.position.questions:  # Those of the phase that has just closed do count.
        doc.say("receipt.none")
    warnings = list(_warnings(view, seat, orders, outlook))
    for warning in warnings[:_MOST_WARNINGS]:
        doc.warn("mail.plain", text=warning)
    if len(warnings) > _MOST_WARNINGS:
        doc.warn("mail.more", count=len(warnings) - _MOST_WARNINGS)
    if not all(leg.armies for leg in outlook.attacks):
        doc.add("small", "receipt.void_is_seen")
    if any(leg.armies for leg in outlook.attacks):
        doc.add("small", "receipt.odds")
    if set(orders.kinds) - set(due_kinds(view.rules, step_of(view.position))):
        doc.add("small", "receipt.ahead")


def _standing(view: View, orders: Orders, outlook: Forecast) -> Iterator[Item]:
    words, position = view.words, outlook.position
    if traded := outlook.traded:
        asked = len(outlook.void_trades) < len(set(orders.trades))
        cards = [words.card(card) for card in traded.cards]
        bonus = words("duty.card_bonus", armies=words.counts(traded.bonus, "+")) if traded.bonus else ""
        yield Item(
            words("receipt.trade" if asked else "receipt.forced", cards=cards, armies=traded.value), bonus
        )
    if placed := outlook.placed:
        for land, armies in placed.wanted.items():
            yield Item(words("receipt.place", land=words.land(land), armies=armies))
    forces: Counter[str] = Counter()
    for leg in outlook.attacks:
        forces[leg.target] += leg.armies
    for leg in outlook.attacks:
        if leg.armies:
            force, garrison = forces[leg.target], position.armies[leg.target]
            odds = words(
                "receipt.chance" if force == leg.armies else "receipt.joint_chance",
                chance=words.percent(win_chance(view.edition, force, garrison)),
                force=force,
                garrison=garrison,
                owner=view.names[position.owners[leg.target]],
            )
            lands = {"origin": words.land(leg.origin), "target": words.land(leg.target)}
            yield Item(words("receipt.attack", armies=leg.armies, **lands), odds)
    for leg in outlook.moves:
        if leg.armies:
            lands = {"origin": words.land(leg.origin), "target": words.land(leg.target)}
            hope = words("receipt.if_conquered", **lands) if leg.target in forces else ""
            yield Item(words("receipt.move", armies=leg.armies, **lands), hope)
    for cut in (each for each in orders.cuts if each not in outlook.void_decisions):
        yield Item(
            words("receipt.cut", armies=cut.armies, who=view.names[cut.seat], land=words.land(cut.territory))
        )
    for aim in (each for each in orders.targets if each not in outlook.void_decisions):
        who = view.names[aim.rival or position.owners[aim.territory]]
        yield Item(
            words(
                "receipt.strike" if aim.rival else "receipt.straight", who=who, land=words.land(aim.territory)
            )
        )


def _warnings(view: View, seat: Seat, orders: Orders, outlook: Forecast) -> Iterator[str]:
    words = view.words
    for trade, fault in outlook.void_trades.items():
        yield words("receipt.void", line=view.write(trade), reason=words(f"fault.{fault}"))
    if placed := outlook.placed:
        for line in placed.void:
            reason = words(
                f"fault.{placement_fault(view.position, seat, line)}", origin=words.land(line.territory)
            )
            yield words("receipt.void", line=view.write(line), reason=reason)
        yield from _balance(view, placed, outlook)
    for leg in (leg for leg in outlook.attacks if leg.fault):
        told = leg_text(words, leg, is_move=False)
        may_go = view.has_net and leg.lacks_armies
        yield words("net.may_attack", told=told, origin=words.land(leg.origin)) if may_go else told
    yield from (leg_text(words, leg, is_move=True) for leg in outlook.moves if leg.fault)
    for decision in outlook.void_decisions:
        yield words("receipt.void", line=view.write(decision), reason=words("fault.not_asked"))
    for question in referee.left_to(view.position, seat):
        if isinstance(question, Exceeded):
            yield from _balance_of_cut(view, question, orders.cuts)


def _balance_of_cut(view: View, question: Exceeded, cuts: tuple[Cut, ...]) -> Iterator[str]:
    after = referee.placed(view.edition, view.position, question.seat, cuts)
    ordered = sum(line.armies for line in cuts if line.seat == question.seat)
    left = sum(after.trimmed.values())
    if after.cut and (left or ordered > question.armies):
        yield view.words(
            "receipt.cut_short" if left else "receipt.cut_long",
            armies=left or question.armies,
            who=view.names[question.seat],
            cuts=view.words.counts(Counter(after.cut) + Counter(after.trimmed)),
        )


def _balance(view: View, placed: Placed, outlook: Forecast) -> Iterator[str]:
    words = view.words
    if excess := sum(placed.trimmed.values()):
        yield words(
            f"receipt.excess_{view.rules.excess}", armies=excess, trimmed=words.counts(placed.trimmed)
        )
        bonus = outlook.traded.bonus if outlook.traded else {}
        if doubled := [words.land(land) for land in bonus if land in placed.wanted]:
            yield words("receipt.card_bonus", armies=view.edition.card_bonus, lands=doubled)
    if view.away and not placed.wanted:
        return  # The computer places them.
    if view.has_net and not placed.wanted:
        yield words("net.warning")
    elif placed.lost and excess:
        bonuses = words.bonuses(allowance(view.edition, view.position, placed.seat).bonuses)
        yield words("receipt.bonus_inside", bonuses=bonuses, armies=placed.lost)
    elif placed.lost:
        bound = {
            key: left for key, left in left_over(view.edition, view.position, placed).bonuses.items() if left
        }
        where = words("receipt.bonus_left", bonuses=words.bonuses(bound)) if bound else ""
        yield f"{words('receipt.unplaced', armies=placed.lost)} {where}".strip()
