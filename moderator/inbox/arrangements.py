"""What stands besides a player's orders. A receipt says so, as its mail may have meant to change that too."""

from moderator.commands.request import NOTHING, Outcome, Request, say, show, warn
from moderator.game.holidays import is_on_holiday
from moderator.reports.view import View
from moderator.reports.waiting import show_ballot, show_standby


def what_else_stands(request: Request, view: View) -> Outcome:
    """But for what a command of this mail speaks of."""
    (game, member), outcome = request.place, NOTHING
    said = {each.value if each.name == "help" else each.name for each in request.commands}
    if "resign" in said:
        return NOTHING
    if said.isdisjoint(("autopilot", "unbook", "return")):
        if view.autopilot and view.autopilot.extent != "phase":
            is_his = not view.ready and view.autopilot.extent != "next"
            outcome += say("autopilot.set_aside") if is_his else show(show_standby, view)
        if booking := member.booking:
            outcome += say("booking.stands", first=booking.start.date(), last=booking.until.date())
    if is_on_holiday(game, member) and said.isdisjoint(("holiday", "return")):
        outcome += say("table.still_on_holiday", until=member.back)
    last = game.store.inbox.last_word(request.person.id, member.id, request.mail.id)
    if last and last.status == "ambiguous" and last.id > game.row.last_mail:
        outcome += warn("report.unsent")
    for ballot in view.ballots:
        if said.isdisjoint(("vote", f"vote_{ballot.choice}")):
            outcome += show(show_ballot, view, ballot)
    return outcome
