"""RANKING and REVANCHE."""

from dataclasses import replace

from moderator.commands import guests
from moderator.commands.invitations import invite
from moderator.commands.request import NOTHING, Outcome, Request, refusal, say, show
from moderator.game import lobby
from moderator.game.league import league_of, league_url, today
from moderator.game.rematch import is_rematch, may_ask_for_rematch, new_rematch, rematch_hosts, rematch_of
from moderator.home import limits
from moderator.home.identities import member_id
from moderator.home.people import Contact, may_create
from moderator.reader.assent import says_near_the_top
from moderator.reader.reading import Command
from moderator.reports.document import Document
from moderator.reports.league import show_ranking
from moderator.store.rows import Member


def ranking(request: Request, _: Command) -> Outcome:
    home = request.home

    def write(doc: Document) -> None:  # Only if the limits leave room for a reply.
        tables = league_of(home).tables
        show_ranking(doc, tables, member_id(home, request.person.id), today(home), league_url(home))

    return show(write)


def may_rematch(request: Request) -> bool:
    if not request.game or not request.has_status("finished"):
        return bool(request.game and is_rematch(request.game)) and guests.may_join(request)
    is_listed = may_create(request.home, request.mail.headers.sender)
    return may_ask_for_rematch(*request.place) or (request.has_role("player") and is_listed)


def why_no_rematch(request: Request) -> Outcome | None:
    if request.is_playing and request.reading.has_orders:
        return NOTHING  # A war cry.
    if request.has_role("player") and request.has_status("running"):
        return refusal("rematch.not_yet")
    if request.has_role("player") and request.has_status("finished"):
        hosts = rematch_hosts(*request.place)
        return refusal("rematch.ask", who=hosts) if hosts else refusal("rematch.not_allowed")
    return guests.why_not_join(request) if request.game and is_rematch(request.game) else None


def why_not_invite(request: Request) -> Outcome | None:
    """Leave to ask for a rematch is no leave to write to strangers."""
    return refusal("rematch.same_table") if request.is_creator and request.has_status("lobby") else None


def rematch(request: Request, command: Command) -> Outcome:
    """The first to ask makes it. To the others, and to its guests, the word is as good as ENTRAR."""
    assert request.game
    sequel = rematch_of(request.game) if request.has_status("finished") else request.game
    if not sequel:  # "Mas sem o Fábio": an invitation cannot be taken back.
        is_qualified = (
            says_near_the_top(request.mail.letter.lines, "ON_OTHER_TERMS") and len(request.commands) == 1
        )
        return say("rematch.as_it_was") if is_qualified else _propose(request)
    there = replace(request, game=sequel, round=sequel.position.round)
    if sequel.row.status == "lobby" and not sequel.member_for(request.person):
        name = request.place[1].name  # His invitation could not go.
        sequel.add(Member(game=sequel.row.id, person=request.person.id, name=name, role="left"))
    if guests.may_join(there):
        outcome = guests.join(there, command)
    elif there.has_role("player") and there.has_status("finished"):
        outcome = say("rematch.played", game=sequel.row.name)
        outcome += say("rematch.offer") if may_rematch(there) else NOTHING
    elif there.has_role("player"):
        outcome = say("rematch.already_in", game=sequel.row.name)
    else:
        return refusal("lobby.too_late", game=sequel.row.name)
    return outcome + Outcome(request=there)


def _propose(request: Request) -> Outcome:
    game, host = request.place
    if not limits.GAMES.allows(request.home, request.person.id):
        return refusal("lobby.too_many_games", most=limits.GAMES.most)
    sequel = new_rematch(game, host)
    there = replace(request, game=sequel, round=0)
    outcome = say("rematch.created", game=sequel.row.name) + Outcome(request=there)
    others = [member for member in game.players if member.person and member is not host]
    if not others:
        lobby.start(sequel)
        return outcome + say("lobby.started")
    return sum((invite(there, Contact(each.name, game.person(each).address)) for each in others), outcome)
