"""A game that was made by mail, until it starts: who is at the table, and who is told of it."""

from msgspec import to_builtins

from moderator.commands.request import NOTHING, Outcome, Request, say, show, warn
from moderator.game.game import Game
from moderator.game.lobby import start
from moderator.game.outbox import write_to
from moderator.game.rematch import is_anyones_to_start, is_rematch
from moderator.reader.assent import says_near_the_top
from moderator.reports.document import Document
from moderator.reports.guide import explain_options
from moderator.reports.notices import sentence, titled
from moderator.reports.view import View
from moderator.store.rows import Member


def _is_full(game: Game) -> bool:
    """Every seat is taken, or every guest has answered, some have come, and they are enough."""
    has_all_answers = len(game.players) > 1 and all(member.role != "invited" for member in game.members)
    return game.seated >= (game.edition.min_players if has_all_answers else game.edition.max_players)


def settle_lobby(request: Request, may_start: bool, was_seated: bool) -> Outcome:
    """After all of a mail's commands, so that a colour or an option in it still counts."""
    if request.has_role("invited") and request.has_status("lobby", "running"):
        return show(Document.add, "due", "lobby.how_to_join")
    if not (request.has_role("player") and request.has_status("lobby")):
        return NOTHING
    (game, member), friend = request.place, _about_a_friend(request)
    if may_start and _is_full(game) and not request.is_faulty:
        start(game)
        return say("lobby.started") + friend
    if not was_seated and not request.is_creator:
        _tell_creator(game, member, "lobby.has_joined")
    outcome = friend + show(_show_table, game, request.is_creator)
    if not was_seated or request.reading.says("option"):
        outcome += show(explain_options, to_builtins(game.options))
    return outcome


def _about_a_friend(request: Request) -> Outcome:
    """A guest who asks for one more must not take it that he was invited."""
    if request.is_creator or not says_near_the_top(request.mail.letter.lines, "BRINGS_A_FRIEND"):
        return NOTHING
    return warn("lobby.not_invited")


def withdraw(game: Game, member: Member) -> None:
    """He declines an invitation, or leaves before the start. Without its creator there is no game."""
    if game.row.status == "lobby" and member.person == game.row.creator:
        _cancel(game, member)
        return
    member.role, member.seat = "left", ""
    if game.row.status == "lobby" and _is_full(game):
        start(game)
    elif game.row.status != "finished":
        _tell_creator(game, member, "lobby.has_declined")


def _cancel(game: Game, creator: Member) -> None:
    for member in game.readers:
        if member is not creator:
            write_to(
                game,
                member,
                "notice",
                lambda view: sentence(view.words, "title.lobby", "lobby.cancelled", game=view.game),
            )
    for member in game.members:
        member.role = "left"
    game.row.status, game.row.key = "cancelled", f"{game.row.key} {game.row.id}"  # Frees its name.


def _tell_creator(game: Game, guest: Member, key: str) -> None:
    def write(view: View) -> Document:
        doc = titled(view, "title.notice" if view.position.round else "title.lobby")
        doc.say(key, who=guest.name)
        if not game.is_running:
            _show_table(doc, game, is_creator=True)
        return doc

    for creator in game.players:
        if creator.person == game.row.creator:
            write_to(game, creator, "notice", write)


def _next_move(game: Game, is_creator: bool) -> str:
    if _is_full(game):
        return "lobby.may_start" if is_creator else "lobby.may_mend"
    if not (is_creator or is_anyones_to_start(game)):
        return "lobby.waiting"
    is_awaiting = any(member.role == "invited" for member in game.members)
    if is_awaiting and is_rematch(game):
        return "rematch.waiting"
    if is_awaiting and game.seated < game.edition.min_players:
        return "lobby.waiting_for_more"
    return "lobby.waiting_creator" if is_awaiting else "lobby.nobody_awaited"


def _show_table(doc: Document, game: Game, is_creator: bool) -> None:
    words, is_open = doc.words, not game.options.anonymous
    items = [f"{m.name} ({words.colour(m.seat)})" if m.seat and is_open else m.name for m in game.players]
    items += [words("lobby.guest", who=member.name) for member in game.members if member.role == "invited"]
    robots = [words("lobby.computers", count=game.row.computers)] if game.row.computers else []
    doc.section("lobby.table", items + robots)
    choices = [words("lobby.a_colour")] * is_open + [words("lobby.a_name")]
    doc.add("due", _next_move(game, is_creator), choices=choices)
