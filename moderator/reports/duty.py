"""What a reader has to do now, and by when."""

from moderator.reports.document import Document, Item
from moderator.reports.view import View
from moderator.reports.waiting import show_standby
from moderator.rules import events as ev
from moderator.rules import referee
from moderator.rules.board import Seat
from moderator.rules.forecast import forecast
from moderator.rules.orders import Attack, Cut, Order, Orders, Placement, Target, Trade
from moderator.rules.placement import allowance
from moderator.rules.position import Position
from moderator.rules.steps import step_of
from moderator.rules.trade import judge_trade, must_trade


def state_deadline(doc: Document, view: View) -> None:
    """The one line that every mail of a game carries."""
    position, seat = view.position, view.player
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
    elif seat and position.questions and not position.asked_of(seat):
        choosers = sorted({view.names[question.chooser or ""] for question in position.questions})
        doc.add("due", "due.others", who=choosers, deadline=view.deadline)
    elif seat:
        doc.add("due", f"due.{_what_is_due(view)}", round=position.round, deadline=view.deadline)
    else:
        doc.add("due", "due.watching", deadline=view.deadline)


def _what_is_due(view: View) -> str:
    position = view.position
    if view.ready and (position.questions or view.early != "never"):
        return "ready"
    if position.questions:
        return "decision"
    if view.orders.placements if position.phase == "placement" else view.orders.attacks:
        return "sent"
    return "round" if view.rules.pace == "single" else position.phase


def explain_duty(doc: Document, view: View) -> None:
    """What he has to work with, and an example from his own position."""
    seat, position = view.player, view.position
    if not seat:
        return
    if view.is_idle or (view.autopilot and view.ready):
        show_standby(doc, view)
        return
    step = step_of(position)
    example: list[Order] = []
    if step == "placements":
        example += _explain_placement(doc, view, seat)
        if view.rules.pace == "single":
            doc.say("duty.single")
            trial = Orders(placements=tuple(line for line in example if isinstance(line, Placement)))
            reinforced = forecast(view.edition, view.rules, position, seat, trial).position
            example += _explain_attack(doc, view, seat, reinforced)
    elif step == "attacks":
        example += _explain_attack(doc, view, seat, position)
    for question in position.asked_of(seat):
        if isinstance(question, ev.Exceeded):
            example.append(_explain_cut(doc, view, question))
        else:
            example.append(_explain_target(doc, view, question))
    if not example and position.questions:
        return
    lines = [view.write(line) for line in example] or [view.words("word.pass")]
    may_hurry = view.early != "never" and not position.questions
    doc.say("duty.example")
    doc.list(lines + [view.words("word.ready")] * may_hurry, "example")
    if may_hurry:
        doc.add("small", f"duty.early_{view.early}")


def _enemies(view: View, position: Position, seat: Seat, land: str) -> list[str]:
    return [key for key in view.edition.territories[land].neighbours if position.owners[key] != seat]


def _explain_placement(doc: Document, view: View, seat: Seat) -> list[Order]:
    board, position, words = view.edition, view.position, view.words
    purse = allowance(board, position, seat)
    extra = position.extra.get(seat, 0)
    items = [words("duty.free_with_extra" if extra else "duty.free", armies=purse.free, extra=extra)]
    items += [words("duty.bonus", armies=n, where=words.continent(key)) for key, n in purse.bonuses.items()]
    example: list[Order] = []
    free = purse.free
    if traded := judge_trade(board, position, seat, [Trade()]):
        key = "duty.must_trade" if must_trade(board, position, seat) else "duty.may_trade"
        offer = words(key, armies=traded.value, cards=[words.card(card) for card in traded.cards])
        bonus = words("duty.card_bonus", armies=words.counts(traded.bonus, "+")) if traded.bonus else ""
        items.append(f"{offer} {bonus}".strip())
        example.append(Trade())
        free += traded.value
    doc.say("duty.place")
    doc.list(items)

    fronts = sorted(position.held(seat), key=lambda land: -len(_enemies(view, position, seat, land)))
    armies = {fronts[0]: free} if len(fronts) == 1 else {fronts[0]: free - free // 2, fronts[1]: free // 2}
    for continent, count in purse.bonuses.items():
        land = next(key for key in fronts if board.territories[key].continent == continent)
        armies[land] = armies.get(land, 0) + count
    return example + [Placement(land, count) for land, count in armies.items() if count]


def _explain_attack(doc: Document, view: View, seat: Seat, position: Position) -> list[Order]:
    words, armies = view.words, position.armies
    origins = {land: _enemies(view, position, seat, land) for land in position.held(seat) if armies[land] > 1}
    fronts = {land: enemies for land, enemies in origins.items() if enemies}
    if view.position.phase == "attack":
        doc.say("duty.attack" if fronts else "duty.no_attack")
        doc.list(
            Item(
                words("duty.origin", land=words.land(land), armies=armies[land] - 1),
                " · ".join(
                    f"{words.land(key).name} ({view.names[position.owners[key]]}, {armies[key]})"
                    for key in enemies
                ),
            )
            for land, enemies in sorted(fronts.items(), key=lambda front: -armies[front[0]])
        )
        if origins:
            doc.add("small", "duty.move")
    if not fronts:
        return []
    origin = max(fronts, key=armies.__getitem__)
    return [Attack(origin, min(fronts[origin], key=armies.__getitem__), armies[origin] - 1)]


def _explain_cut(doc: Document, view: View, question: ev.Exceeded) -> Order:
    placed = referee.placed(view.edition, view.position, question.seat)
    asked = view.words.counts(placed.wanted)
    doc.say("duty.cut", who=view.names[question.seat], asked=asked, armies=question.armies)
    return Cut(question.seat, *next(iter(placed.trimmed.items())))


def _explain_target(doc: Document, view: View, question: ev.Contested) -> Order:
    position, land = view.position, question.territory
    forces = position.forces[land]
    doc.say(
        "duty.target",
        land=view.words.land(land),
        armies=forces[question.order[0]],
        owner=view.names[position.owners[land]],
        garrison=position.armies[land],
        rivals=[f"{view.names[seat]} ({forces[seat]})" for seat in question.order[1:]],
    )
    return Target(land, question.order[1])
