"""The answer to a mail in which nothing was understood: where its writer stands, and his ways on."""

from moderator.commands.guests import why_not_join
from moderator.commands.registry import COMMANDS, help_for
from moderator.commands.request import ELSEWHERE, NOTHING, Outcome, Request, marked, say, show, warn
from moderator.game.rematch import rematch_hosts, rematch_of
from moderator.game.standing import owing, unfinished, withdraw_readiness
from moderator.game.views import situation_for
from moderator.home.references import AMEND, HOLD, VOTE
from moderator.reader.assent import says_near_the_top
from moderator.reader.founding import settings_in, spelt
from moderator.reports.document import Document
from moderator.reports.duty import offer_a_move
from moderator.reports.questions import show_questions
from moderator.reports.receipt import show_remarks
from moderator.reports.standing import show_orders
from moderator.reports.view import Ballot
from moderator.reports.waiting import show_ballot, show_ways_on

_LONGEST_OFFERED = 500  # Characters.


def nothing_found(request: Request) -> Outcome:
    if not request.is_playing:
        return _to_an_onlooker(request)
    (game, member), view = request.place, request.view
    if request.reading.gist == "thanks" and member not in unfinished(game):
        return ELSEWHERE
    ballot = request.ballot
    if ballot and member.seat in ballot.missing:  # He is asked again, and a yes or a no will still do.
        return (
            say("ballot.unclear")
            + show(show_ballot, view, ballot)
            + Outcome(topic=request.topic)
            + marked("idle")
        )
    questions = () if request.topic not in ("", AMEND) else situation_for(game, member).questions
    outcome = warn("reply.nothing") if questions else _why_nothing_changed(request, ballot)
    outcome += say("receipt.earlier_step") if request.answers_this_step is False else NOTHING
    outcome += show(show_questions, view, questions) + show(show_remarks, request.reading)
    outcome += show(show_orders, view, member.seat, view.orders)
    if view.orders.kinds and says_near_the_top(request.mail.letter.lines, "AS_BEFORE"):
        outcome += show(Document.mention, "undo")
    if request.reading.withdraws and view.orders.kinds:
        outcome += warn("receipt.still_standing")
        if request.verified:
            withdraw_readiness(game, member)
            return outcome + (warn("receipt.ready_ignored") if view.ready else NOTHING)
    outcome += _how_to_replace(request)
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


def _to_an_onlooker(request: Request) -> Outcome:
    game = request.game
    if request.has_role("invited"):
        outcome = say("lobby.unclear")  # The ways to answer follow.
    elif _means_to_confirm(request):
        outcome = say("hold.none")
    elif request.is_creator and request.has_status("lobby"):
        outcome = _to_a_creator(request)
    elif request.has_status("finished"):
        if request.reading.gist == "thanks":
            return ELSEWHERE
        outcome = _about_a_rematch(request) + _about_his_words(request)
    elif (
        game
        and game.is_running
        and (gone := game.member_for(request.person))
        and gone.seat
        and not request.member
    ):
        outcome = say("table.farewell", game=game.row.name)
    elif not request.member and (too_late := why_not_join(request)):
        outcome = too_late
    else:
        is_following = request.has_status("running") and COMMANDS["leave"].applies(request)
        outcome = say("reply.no_command") + _how_to_replace(request)
        outcome += show(Document.offer, "leave") if is_following else NOTHING
    return outcome + marked("idle")


def _to_a_creator(request: Request) -> Outcome:
    """What he may have meant is not done on a guess, as guests hear of it."""
    lines = [spelt(each) for each in settings_in(request.mail.letter.lines)]
    if not lines and says_near_the_top(request.mail.letter.lines, "STARTS"):
        lines = [request.words("button.start.text")]
    if lines:
        outcome = say("lobby.did_you_mean") + show(Document.list, lines, "example")
        return outcome + show(Document.offer, "as_written", text="\n".join(lines))
    names = [
        name
        for name in ("invite", "option", "computers", "start", "decline")
        if COMMANDS[name].applies(request)
    ]
    return say("lobby.unclear_wish") + show(Document.list, [help_for(request, name) for name in names])


def _about_his_words(request: Request) -> Outcome:
    """After the end, a reply is mostly meant for the table."""
    words, said = request.words, " ".join(" ".join(request.mail.letter.lines).split())[:_LONGEST_OFFERED]
    if not (said and COMMANDS["message"].applies(request)):
        return say("reply.after_the_end")
    text = words("how_to.message_text", who=words("word.all"), text=said)
    return say("reply.only_to_me", text=text)


def _about_a_rematch(request: Request) -> Outcome:
    sequel = rematch_of(request.place[0])
    if sequel and sequel.row.status != "lobby":
        return NOTHING
    if COMMANDS["rematch"].applies(request):
        return say("rematch.offer")
    hosts = rematch_hosts(*request.place)
    return say("rematch.ask", who=hosts) if hosts else NOTHING


def _how_to_replace(request: Request) -> Outcome:
    """An address, in the middle of a game, is most likely a newcomer's."""
    has_address = any("@" in line for line in request.mail.letter.lines)
    return (
        say("mail.plain", text=help_for(request, "replace"))
        if has_address and COMMANDS["replace"].applies(request)
        else NOTHING
    )
