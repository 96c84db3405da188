"""An undo in words is about his last mail, and a button about its receipt: neither takes another change."""

from dataclasses import replace

from msgspec import structs

from moderator.commands.request import NOTHING, Outcome, Request, marked, show, warn
from moderator.game.standing import open_orders, standing_of, withdraw_readiness
from moderator.home.references import UNDO
from moderator.inbox.arrangements import what_else_stands
from moderator.inbox.letters import open_mail
from moderator.reader.assent import says_near_the_top, says_only
from moderator.reader.reading import Command
from moderator.reports.standing import show_orders


def with_going_back(request: Request) -> Request:
    """ "Deixa como tava" is an undo where his last mail changed orders that he had given before."""
    reading, lines = request.reading, request.mail.letter.lines
    is_more = reading.has_order_lines or reading.declines or reading.notes or reading.remarks
    if is_more or any(each.name != "ready" for each in request.commands):
        return request
    if not says_near_the_top(lines, "AS_BEFORE") or says_near_the_top(lines, r"MEANT_TO|AS_BEFORE[^.!]*\?"):
        return request
    if request.topic or not (request.is_playing and request.verified and request.answers_this_step):
        return request
    game, member = request.place
    standing = standing_of(game, member)
    earlier = standing.without(standing.last_change(game.open_kinds))
    if not open_orders(game, earlier).kinds or earlier.orders == standing.orders:
        return request
    commands = (Command("undo"), *reading.commands)
    undoing = replace(
        request, reading=structs.replace(reading, commands=commands, withdraws=False, inferred=True)
    )
    return request if reaches_too_far(undoing) else undoing


def _is_outdated(request: Request) -> bool:
    """A button, tapped when his orders have changed again."""
    topic = request.topic
    return topic.startswith(UNDO) and topic != f"{UNDO}{standing_of(*request.place).times_changed}"


def reaches_too_far(request: Request) -> bool:
    reading, (game, member) = request.reading, request.place
    if not reading.says("undo") or reading.changes_orders or reading.says("pass", "autopilot"):
        return False
    lines, change = request.mail.letter.lines, standing_of(game, member).last_change(game.open_kinds)
    if change and _is_outdated(request):
        return True
    if request.spells("undo") or not (change and says_near_the_top(lines, "HIS_LAST_MAIL")):
        return False
    last = game.store.inbox.last_word(request.person.id, member.id, request.mail.id)
    if not last or last.arrived <= game.store.submissions.get(change).arrived:
        return False
    # A yes may be what put those orders in force.
    return not (last.raw and says_only(open_mail(last).letter.lines, "AGREES|FOR_US|ordens|orders"))


def ask_what_to_undo(request: Request) -> Outcome:
    """The step does not close early meanwhile, as he may have meant those orders after all."""
    (game, member), view = request.place, request.view
    outcome = warn("receipt.old_undo" if _is_outdated(request) else "receipt.not_undone")
    outcome += show(show_orders, view, member.seat, view.orders)
    if view.ready:
        withdraw_readiness(game, member, request.mail.arrived)
    outcome += warn("receipt.ready_ignored") if view.ready or request.reading.says("ready") else NOTHING
    return outcome + what_else_stands(request, request.view) + marked("orders")
