"""What a mail did to its writer's orders, and those that stand, each judged as far as he can know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from moderator.reader.reading import LARGEST_NUMBER, Problem, Reading
from moderator.reports.document import Document, Item, Kind
from moderator.reports.narration import leg_text
from moderator.reports.offers import offer_the_rest, offer_trade
from moderator.reports.questions import show_questions
from moderator.reports.view import View
from moderator.reports.waiting import show_awaited
from moderator.reports.words import Words, catalogue
from moderator.rules import referee
from moderator.rules.board import Seat
from moderator.rules.events import Exceeded, Placed
from moderator.rules.forecast import Forecast, forecast
from moderator.rules.odds import win_chance
from moderator.rules.orders import Cut, Orders, Trade, subject_of
from moderator.rules.placement import allowance, left_over, placement_fault
from moderator.rules.steps import due_kinds, step_of
from moderator.rules.trade import trade_fault

_MOST_WARNINGS = 20
Readiness = Literal[
    "",
    "ready",
    "last",
    "no_move",
    "waiting",
    "ready_ignored",
    "say_ready",
    "never_early",
    "decided",
    "undecided",
]
_TONES: dict[Readiness, Kind] = {
    "ready_ignored": "alert",
    "no_move": "alert",
    "say_ready": "small",
    "last": "due",
}


class Receipt(Struct, frozen=True, kw_only=True):
    reading: Reading
    orders: Orders  # All that stand.
    closed: Orders = Orders()  # Lines of a phase that is over.
    dropped: Orders = Orders()
    added: Orders = Orders()  # Beside those that stood.
    void_trades: tuple[Trade, ...] = ()  # They were not kept.
    undone: bool | None = None  # None unless he asked.
    passed: bool = False
    overtaken: bool = False  # By a later mail of his.
    late_word: bool = False
    is_trial: bool = False
    readiness: Readiness = ""
    may_be_changed: bool = False  # The step waits a little for him to check it.
    awaited: tuple[Seat, ...] = ()  # Who has not finished.


def show_receipt(doc: Document, view: View, seat: Seat, receipt: Receipt) -> None:
    reading = receipt.reading
    if receipt.is_trial:
        doc.warn("receipt.trial")
    if receipt.undone is not None:
        doc.say("receipt.undone" if receipt.undone else "receipt.nothing_to_undo")
    if reading.amends:
        doc.section("receipt.changed", _changes(view, receipt))
    elif dropped := written(view, receipt.dropped):
        doc.warn("receipt.dropped", count=len(dropped))
        doc.list(dropped)
    for trade in receipt.void_trades:
        fault = trade_fault(view.edition, view.position, seat, trade)
        doc.warn(
            "receipt.trade_stands" if receipt.orders.trades else "receipt.void",
            line=view.write(trade),
            reason=doc.words(f"fault.{fault}"),
        )
    if receipt.passed:
        decision = "indifferent" if view.position.asked_of(seat) else "nothing_to_pass"
        doc.say(f"receipt.{decision if view.position.questions else 'passed'}")
    if receipt.overtaken:
        doc.warn("receipt.overtaken")
    show_problems(doc, [problem for problem in reading.problems if not problem.answers])
    show_questions(doc, view, reading.problems)
    if receipt.closed.kinds:
        doc.warn("receipt.closed")
        doc.list(written(view, receipt.closed))
    if receipt.late_word:
        doc.warn("receipt.late_word")
    show_orders(
        doc, view, seat, receipt.orders, "receipt.would_stand" if receipt.is_trial else "receipt.standing"
    )
    if _lacks_attacks(view, receipt):
        doc.say("receipt.no_attacks")
    show_remarks(doc, reading)
    if reading.withdraws and receipt.orders.kinds and not receipt.is_trial:
        doc.warn("receipt.still_standing")
    if receipt.readiness == "say_ready" and any(block.kind == "alert" for block in doc.blocks):
        if not any(problem.answers and not problem.asks_how_many for problem in reading.problems):
            doc.add("small", "receipt.say_ready_anyway")  # With no button that invites him to overlook it.
    elif receipt.readiness:
        doc.add(_TONES.get(receipt.readiness, "text"), f"receipt.{receipt.readiness}")
    if not receipt.is_trial and (receipt.readiness != "last" or receipt.may_be_changed):
        offer_the_rest(doc, view, seat, receipt.orders)
        offer_trade(doc, view, seat)
        if receipt.readiness == "last":
            doc.mention("wait")
        else:
            show_awaited(doc, view, receipt.awaited)
    # A remark may have been taken for a change, and he may read no more than the subject.
    has_taken_away = bool(reading.amends and receipt.dropped.kinds)
    if has_taken_away:
        doc.mention("undo")
    doc.headline = doc.words(f"subject.{'check' if doc.warns else 'changed' if has_taken_away else 'fine'}")


def _lacks_attacks(view: View, receipt: Receipt) -> bool:
    """At single pace no phase follows in which to give them."""
    orders = receipt.orders
    is_due = view.rules.pace == "single" and step_of(view.position) == "placements"
    return (
        is_due
        and bool(receipt.reading.orders.placements)
        and not (orders.attacks or view.autopilot or receipt.reading.problems)
    )


def _changes(view: View, receipt: Receipt) -> Iterator[str]:
    added = receipt.added.lines
    for old in receipt.dropped.lines:
        if new := next((line for line in added if subject_of(line) == subject_of(old)), None):
            added.remove(new)
            yield view.words("receipt.became", old=view.write(old), new=view.write(new))
        else:
            yield view.words("receipt.went", line=view.write(old))
    yield from (view.words("receipt.came", line=view.write(line)) for line in added)


def show_problems(doc: Document, problems: Sequence[Problem]) -> None:
    words = doc.words
    items = []
    for problem in problems:
        is_unsent = problem.trouble == "unknown_player" and problem.of_command
        reason = words(
            f"problem.{'unsent' if is_unsent else problem.trouble}", word=problem.word, largest=LARGEST_NUMBER
        )
        if problem.trouble == "bad_command":
            reason += " " + _usage(words, problem.text)
        if problem.suggestions:
            lands = [words.land(key) for key in problem.suggestions]
            reason += " " + words("problem.suggestion", lands=lands)
        items.append(Item(words("problem.line", text=problem.text), reason))
    if items:
        doc.warn("problem.heading", count=len(items))
        doc.list(items)


def _usage(words: Words, line: str) -> str:
    from moderator.reader.commands import opening  # A tick that only closes a phase loads no grammar.

    key = f"help.{opening(line)}"
    if key not in catalogue(words.language):
        return words("problem.see_help")
    return words("problem.usage", help=words(key, rival="Ana", options=words("option.names")))


def show_remarks(doc: Document, reading: Reading) -> None:
    words = doc.words
    doc.list(
        words(
            f"remark.{remark.kind}", text=remark.text, land=remark.territory and words.land(remark.territory)
        )
        for remark in reading.remarks
        if remark.kind != "unheeded"
    )
    for remark in (each for each in reading.remarks if each.kind == "unheeded"):
        doc.warn("remark.unheeded", text=remark.text)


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
    for line in orders.cuts + orders.targets:
        if line not in outlook.void_decisions:
            yield Item(view.write(line))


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
        may_go = view.has_net and leg.fault in ("no_armies", "reduced")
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
