"""What a mail did to its writer's orders."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from moderator.reader.reading import LARGEST_NUMBER, ONE_WORD_ORDERS, Problem, Reading
from moderator.reports.document import Document, Item, Kind
from moderator.reports.offers import offer_fewer, offer_the_rest, offer_trade, places_all
from moderator.reports.questions import show_questions
from moderator.reports.standing import show_orders, written
from moderator.reports.view import View
from moderator.reports.waiting import show_awaited
from moderator.reports.words import Words, catalogue
from moderator.rules.board import Rules, Seat
from moderator.rules.orders import Orders, Trade, gather, subject_of
from moderator.rules.position import Position
from moderator.rules.steps import step_of
from moderator.rules.trade import trade_fault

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
Restraint = Literal["", "adds_nothing", "holds_back", "keeps_placement"]  # What the autopilot left undone.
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
    is_repeated: bool = False  # They are those that he gave in time.
    dropped: Orders = Orders()
    added: Orders = Orders()  # Beside those that stood.
    void_trades: tuple[Trade, ...] = ()  # They were not kept.
    undone: bool | None = None  # None unless he asked.
    only_undoes: bool = False  # Then `dropped` and `added` are its doing.
    passed: bool = False
    autopilot: Restraint = ""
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
    if reading.declines:
        doc.say("receipt.declined")
    is_an_edit = reading.amends or (not receipt.undone and _spreads_them_anew(view, seat, receipt))
    if is_an_edit or receipt.only_undoes:
        doc.section("receipt.changed", _changes(view, receipt))
    elif dropped := written(view, _not_asked_about(receipt)):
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
        rule = "indifferent_cut" if view.position.phase == "placement" else "indifferent_target"
        decision = rule if view.position.asked_of(seat) else "nothing_to_pass"
        doc.say(f"receipt.{decision if view.position.questions else 'passed'}")
    if receipt.autopilot:
        doc.say(f"autopilot.{receipt.autopilot}")
    if receipt.overtaken:
        doc.warn("receipt.overtaken")
    show_problems(doc, [problem for problem in reading.problems if not problem.answers])
    show_questions(doc, view, reading.problems)
    if receipt.is_repeated:
        doc.say("receipt.repeated")
    elif receipt.closed.kinds:
        doc.warn("receipt.closed")
        doc.list(written(view, receipt.closed))
    if receipt.late_word:
        show_late_word(doc, reading)
    show_orders(
        doc, view, seat, receipt.orders, "receipt.would_stand" if receipt.is_trial else "receipt.standing"
    )
    if not view.autopilot and lacks_attacks(view.rules, view.position, reading, receipt.orders):
        doc.say("receipt.no_attacks")
    show_remarks(doc, reading)
    if reading.withdraws and receipt.orders.kinds and not receipt.is_trial:
        doc.warn("receipt.still_standing")
    if not view.is_overdue:  # Or it came just in time, and nothing more can be done.
        _tell_what_is_left(doc, view, seat, receipt)
    # A remark may have been taken for a change, and he may read no more than the subject.
    has_taken_away = bool(is_an_edit and receipt.dropped.kinds)
    if has_taken_away and not view.is_overdue:
        doc.mention("undo")
    doc.headline = doc.words(f"subject.{'check' if doc.warns else 'changed' if has_taken_away else 'fine'}")


def _tell_what_is_left(doc: Document, view: View, seat: Seat, receipt: Receipt) -> None:
    if receipt.readiness == "waiting" and view.owes_a_move:
        doc.say("receipt.still_due")
        if not (view.paused or any(each.choice == "extend" for each in view.ballots)):
            doc.mention("propose_extend")
    elif receipt.readiness in ("say_ready", "ready_ignored") and doc.warns:
        _tell_how_to_go_on(doc, view, receipt)
    elif receipt.readiness:
        doc.add(_TONES.get(receipt.readiness, "text"), f"receipt.{receipt.readiness}")
    if not receipt.is_trial and (receipt.readiness != "last" or receipt.may_be_changed):
        offer_the_rest(doc, view, seat, receipt.orders)
        offer_fewer(doc, view, seat, receipt.orders)
        offer_trade(doc, view, seat)
        if receipt.readiness == "last":
            doc.mention("wait")
        else:
            show_awaited(doc, view, receipt.awaited)


def _spreads_them_anew(view: View, seat: Seat, receipt: Receipt) -> bool:
    """With every army placed again in so many words, his old placement was meant to go."""
    reading = receipt.reading
    if [*receipt.dropped.kinds] != ["placements"] or reading.problems or reading.inferred or reading.remarks:
        return False
    return places_all(view, seat, receipt.orders)


def _not_asked_about(receipt: Receipt) -> Orders:
    """Of the orders that were dropped. A question lists the others."""
    answers = (
        answer for each in receipt.reading.questions if each.trouble == "replaced" for answer in each.answers
    )
    asked = [line for answer in answers for line in answer.orders.lines]
    return gather([line for line in receipt.dropped.lines if line not in asked])


def _tell_how_to_go_on(doc: Document, view: View, receipt: Receipt) -> None:
    """PRONTO is never offered so that it may pass for a yes, or where it would cost him his turn."""
    questions = receipt.reading.questions
    is_held = view.owes_a_move or any(each.awaits_an_answer for each in questions)
    if receipt.readiness == "ready_ignored":
        doc.warn("receipt.ready_held" if is_held and receipt.reading.problems else "receipt.ready_ignored")
        if not is_held:
            return
    if not all(each.asks_how_many for each in questions):
        return  # Its choices have said how to answer.
    if not view.owes_a_move:
        doc.add("small", "receipt.or_leave_it_out" if questions else "receipt.say_ready_anyway")
    elif questions:
        doc.add("small", "receipt.or_pass")


def one_word_orders(words: Words, reading: Reading) -> list[str]:
    """Those that it gives, as their buttons spell them."""
    return [words(f"button.{name}.text") for name in ONE_WORD_ORDERS if reading.says(name)]


def show_late_word(doc: Document, reading: Reading) -> None:
    doc.warn("receipt.late_word", word=one_word_orders(doc.words, reading)[-1])


def lacks_attacks(rules: Rules, position: Position, reading: Reading, orders: Orders) -> bool:
    """At single pace no phase follows in which to give them."""
    is_due = rules.pace == "single" and step_of(position) == "placements"
    return is_due and bool(reading.orders.placements) and not (orders.attacks or reading.problems)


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
