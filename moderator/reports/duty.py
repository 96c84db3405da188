"""What a reader has to do now, and by when."""

from moderator.reports.buttons import button
from moderator.reports.decisions import answers_to, put_the_question, unanswered
from moderator.reports.document import Document, Item
from moderator.reports.examples import fronts, good_attacks, placements
from moderator.reports.offers import offer_the_rest, offer_trade
from moderator.reports.standing import show_orders
from moderator.reports.view import View
from moderator.reports.waiting import show_standby
from moderator.rules import referee
from moderator.rules.board import Seat
from moderator.rules.forecast import forecast
from moderator.rules.odds import win_chance
from moderator.rules.orders import Order, Trade, gather
from moderator.rules.placement import allowance
from moderator.rules.steps import due_kinds, step_of
from moderator.rules.trade import judge_trade, must_trade

_MOST_TARGETS = 4  # Of each origin: the weakest.


def state_deadline(doc: Document, view: View) -> None:
    """The one line that every mail of a game carries."""
    position, seat = view.position, view.player
    if any(block.kind == "due" for block in doc.blocks):
        return
    if position.ended:
        doc.add("due", "due.finished")
    elif view.paused:
        doc.add("due", f"due.paused_{view.paused}")
        if view.paused_until:
            doc.say("delay.ends", until=view.paused_until)
    elif view.is_overdue:
        doc.add("due", "due.over")
    elif seat and view.away:
        doc.add("due", "due.away", deadline=view.deadline)
    elif seat and view.questions and not referee.left_to(position, seat):
        choosers = sorted({view.names[question.chooser or ""] for question in view.questions})
        doc.add("due", "due.others", who=choosers, count=len(choosers), deadline=view.deadline)
    elif seat:
        doc.add("due", f"due.{(what := _what_is_due(view))}", deadline=view.deadline)
        if what != "ready":
            doc.deadline = view.words("subject.deadline", deadline=view.deadline)
    else:
        doc.add("due", "due.watching", deadline=view.deadline)


def _what_is_due(view: View) -> str:
    position = view.position
    if view.is_idle or (view.ready and (position.questions or view.early != "never")):
        return "ready"
    if position.questions:
        return "decision"
    if view.has_passed or (view.orders.placements if position.phase == "placement" else view.has_ordered):
        return "sent"
    return "round" if view.rules.pace == "single" else position.phase


def explain_duty(doc: Document, view: View, link: str = "") -> None:
    """What he has to work with, an example, the buttons that answer, and the orders that stand."""
    seat, position = view.player, view.position
    if not seat:
        return
    if view.is_idle or (view.autopilot and view.ready):
        show_standby(doc, view)
    elif position.questions or not view.has_ordered or (view.owes_a_move and not view.ready):
        _explain_move(doc, view, seat)
    elif not view.ready and has_loose_ends(view, seat):
        show_orders(doc, view, seat, view.orders)  # What is amiss comes before the button that waives it.
        offer_the_rest(doc, view, seat, view.orders)
        doc.offer(*["as_it_is"] * (view.early != "never"))
        doc.link("report.touch", link)
        return
    elif not view.ready and view.early != "never":
        if view.has_passed:
            doc.say("receipt.passed")
            if step_of(position) == "placements":
                _explain_placement(doc, view, seat)
        doc.offer("ready")
    doc.link("report.touch", link)
    if view.orders.kinds:
        show_orders(doc, view, seat, view.orders, "receipt.standing" if view.autopilot else "receipt.kept")


def has_loose_ends(view: View, seat: Seat) -> bool:
    if view.has_passed:
        return False
    return forecast(view.edition, view.rules, view.position, seat, view.orders).has_loose_ends


def offer_a_move(doc: Document, view: View) -> None:
    """A mail that leaves him with his move still to make has a way to make it."""
    has_moved = not (view.owes_a_move or view.position.questions)
    if view.player and not (has_moved or view.ready or view.away or view.is_overdue):
        state_deadline(doc, view)
        _explain_move(doc, view, view.player)


def _explain_move(doc: Document, view: View, seat: Seat) -> None:
    if view.position.questions:
        _explain_decision(doc, view, seat)
        return
    _explain_phase(doc, view, seat)
    if not view.away:
        doc.offer("autopilot")


def _explain_phase(doc: Document, view: View, seat: Seat) -> None:
    position, lines = view.position, _example(view, seat)
    if step_of(position) == "placements":
        _explain_placement(doc, view, seat)
        if view.rules.pace == "single":
            doc.say("duty.single")
    elif not lines:
        doc.say("duty.no_good_attack" if fronts(view.edition, position, seat) else "duty.no_attack")
    _suggest(doc, _closed(view, lines), "example" if lines else "no_attack")
    if position.phase == "attack":
        passing = "\n".join(line.text for line in _closed(view, []))
        doc.buttons([button(view.words, "no_attack", text=passing)._replace(quiet=True)])
    offer_trade(doc, view, seat)


def suggestion(view: View, seat: Seat) -> list[Item]:
    """A whole mail for this step."""
    if view.position.questions:
        texts = (answers_to(view, each)[0].text for each in unanswered(view, seat))
        return [Item(line) for text in texts for line in text.split("\n")]
    return _closed(view, _example(view, seat))


def _closed(view: View, lines: list[Item]) -> list[Item]:
    closing = [Item(view.words("word.ready"))] * (view.early != "never")
    return [*(lines or [Item(view.words("word.pass"))]), *closing]


def _example(view: View, seat: Seat) -> list[Item]:
    position = view.position
    example: list[Order] = []
    if step_of(position) == "placements":
        example += placements(view.edition, position, seat)
        if view.rules.pace == "single":
            position = forecast(view.edition, view.rules, position, seat, gather(example)).position
    lines = [Item(view.write(line)) for line in example if not (view.orders.trades and line == Trade())]
    if "attacks" in due_kinds(view.rules, step_of(view.position)):
        attacks = good_attacks(view.edition, position, seat)
        lines += [Item(view.write(line), view.words.rough(chance)) for line, chance in attacks.items()]
    return lines


def _suggest(doc: Document, lines: list[Item], name: str = "example") -> None:
    text = "\n".join(line.text for line in lines)
    doc.add("small", "duty.example")
    chances = [line.detail for line in lines if line.detail]
    doc.list(lines, "example", doc.words("duty.chances", chances=chances) if chances else "")
    doc.buttons([button(doc.words, name, text=text)], told=text)


def _explain_placement(doc: Document, view: View, seat: Seat) -> None:
    board, position, words = view.edition, view.position, view.words
    traded = judge_trade(board, position, seat, [Trade()])
    purse = allowance(board, position, seat, traded.value if traded and view.orders.trades else 0)
    bonuses = words.bonuses(purse.bonuses)
    told = [words("duty.place_with_bonus" if bonuses else "duty.place", armies=purse.free, bonuses=bonuses)]
    if extra := position.extra.get(seat, 0):
        told.append(words("duty.extra", armies=extra))
    if traded and not view.orders.trades:
        key = "duty.must_trade" if must_trade(board, position, seat) else "duty.may_trade"
        told.append(words(key, armies=traded.value))
        if traded.bonus:
            told.append(words("duty.card_bonus", armies=words.counts(traded.bonus, "+")))
    doc.say("mail.plain", text=" ".join(told))


def show_attacks(doc: Document, view: View) -> None:
    """Those that are open to him, with their odds."""
    seat, position, words = view.player, view.position, view.words
    if not seat or step_of(position) != "attacks":
        return
    armies = position.armies

    def option(origin: str, target: str) -> str:
        chance = words.rough(win_chance(view.edition, armies[origin] - 1, armies[target]))
        owner = view.names[position.owners[target]]
        return words("duty.option", land=words.land(target), armies=armies[target], who=owner, chance=chance)

    items = [
        Item(
            words("duty.origin", land=words.land(land), armies=armies[land] - 1),
            "\n".join(option(land, key) for key in sorted(enemies, key=armies.__getitem__)[:_MOST_TARGETS]),
        )
        for land, enemies in fronts(view.edition, position, seat).items()
    ]
    doc.section("duty.attacks", items)
    if any(armies[land] > 1 for land in position.held(seat)):
        doc.add("small", "duty.move")


def _explain_decision(doc: Document, view: View, seat: Seat) -> None:
    asked = referee.left_to(view.position, seat)
    if not asked:
        return
    left = unanswered(view, seat)
    for question in left:
        put_the_question(doc, view, question)
        options = answers_to(view, question, names_the_land=len(asked) > 1)
        if len(left) == 1:
            doc.add("small", "duty.example")
            doc.list(options[0].text.split("\n"), "example")
        doc.buttons(options, told=options[0].text if len(left) == 1 else "")
    if len(left) > 1:
        _suggest(doc, suggestion(view, seat))
    if not view.orders.kinds:  # It would take back the choices that he has made.
        doc.offer("default")
