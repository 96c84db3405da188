"""The answer to a mail in which nothing was understood: where its writer stands, and his ways on."""

from moderator.commands.registry import COMMANDS
from moderator.commands.request import ELSEWHERE, NOTHING, Outcome, Request, marked, say, show, warn
from moderator.game.ballots import ballot_on
from moderator.game.standing import owing, unfinished, withdraw_readiness
from moderator.home.references import HOLD, VOTE
from moderator.reports.document import Document
from moderator.reports.duty import offer_a_move
from moderator.reports.receipt import show_orders, show_remarks
from moderator.reports.view import Ballot
from moderator.reports.waiting import show_ballot, show_ways_on


def nothing_found(request: Request) -> Outcome:
    if not request.is_playing:
        told = say("hold.none" if _means_to_confirm(request) else "reply.no_command")
        return told + _offer_to_an_onlooker(request) + marked("idle")
    (game, member), view = request.place, request.view
    if request.reading.gist == "thanks" and member not in unfinished(game):
        return ELSEWHERE
    ballot = ballot_on(game, request.topic.removeprefix(VOTE)) if request.topic.startswith(VOTE) else None
    if ballot and member.seat in ballot.missing:  # He is asked again, and a yes or a no will still do.
        return (
            say("ballot.unclear")
            + show(show_ballot, view, ballot)
            + Outcome(topic=request.topic)
            + marked("idle")
        )
    outcome = _why_nothing_changed(request, ballot) + show(show_remarks, request.reading)
    outcome += show(show_orders, view, member.seat, view.orders)
    if request.reading.withdraws and view.orders.kinds:
        outcome += warn("receipt.still_standing")
        if request.verified:
            withdraw_readiness(game, member)
            return outcome + (warn("receipt.ready_ignored") if view.ready else NOTHING)
    awaited = [each.seat for each in unfinished(game)]
    return outcome + show(offer_a_move, view) + show(show_ways_on, view, awaited) + marked("idle")


def _means_to_confirm(request: Request) -> bool:
    return request.topic.startswith(HOLD) or request.reading.says("yes", "send")


def _why_nothing_changed(request: Request, ballot: Ballot | None) -> Outcome:
    game, member = request.place
    if request.topic.startswith(VOTE) and not ballot:
        return say("ballot.over")
    if _means_to_confirm(request):
        return say("hold.none")
    # It may have been meant for the orders that he owes.
    return warn("reply.nothing") if member in owing(game) else say("reply.nothing")


def _offer_to_an_onlooker(request: Request) -> Outcome:
    if request.has_role("invited"):
        return say("lobby.how_to_join")
    if request.has_status("finished") and COMMANDS["rematch"].applies(request):
        return say("rematch.offer")
    is_following = request.has_status("running") and COMMANDS["leave"].applies(request)
    return show(Document.offer, "leave") if is_following else NOTHING
