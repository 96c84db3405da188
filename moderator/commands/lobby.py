"""A game that was made by mail, until it starts: who is at the table, and who is told of it."""

from moderator.commands.request import Visit
from moderator.game import lobby
from moderator.game.game import Game
from moderator.game.outbox import write_to
from moderator.reports.document import Document
from moderator.reports.guide import explain_options
from moderator.reports.view import View
from moderator.store.rows import Member


def seated(game: Game) -> int:
    return len(game.players) + game.row.computers


def _is_full(game: Game) -> bool:
    """Every seat is taken, or every guest has answered, some have come, and they are enough."""
    has_all_answers = len(game.players) > 1 and all(member.role != "invited" for member in game.members)
    return seated(game) >= (game.edition.min_players if has_all_answers else game.edition.max_players)


def settle_lobby(visit: Visit, may_start: bool) -> None:
    """After all of a mail's commands, so that a colour or an option in it still counts."""
    if visit.has_role("invited") and visit.has_status("lobby", "running"):
        visit.doc.add("due", "lobby.how_to_join")
    if not (visit.has_role("player") and visit.has_status("lobby")):
        return
    game, member = visit.place
    if may_start and _is_full(game) and not visit.faulty:
        lobby.start(game)
        visit.doc.say("lobby.started")
        return
    if visit.has_joined:
        _tell_creator(game, member, "lobby.has_joined")
    _list_table(visit.doc, game)
    visit.doc.add("due", _next_move(game, visit.is_creator))
    if visit.has_joined or visit.reading.says("create", "option"):
        game.save()
        explain_options(visit.doc, game.row.options)


def withdraw(game: Game, member: Member) -> None:
    """He declines an invitation, or leaves before the start. Without its creator there is no game."""
    if game.row.status == "lobby" and member.person == game.row.creator:
        _cancel(game, member)
        return
    member.role, member.seat = "left", ""
    if game.row.status == "lobby" and _is_full(game):
        lobby.start(game)
    elif game.row.status != "finished":
        _tell_creator(game, member, "lobby.has_declined")


def _cancel(game: Game, creator: Member) -> None:
    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.lobby")
        doc.say("lobby.cancelled", game=game.row.name)

    for member in game.readers:
        if member is not creator:
            write_to(game, member, "notice", write)
    for member in game.members:
        member.role = "left"
    game.row.status, game.row.key = "cancelled", f"{game.row.key} {game.row.id}"  # Frees its name.


def _tell_creator(game: Game, guest: Member, key: str) -> None:
    def write(doc: Document, view: View) -> None:
        number = view.position.round
        doc.title = view.words("title.notice", round=number) if number else view.words("title.lobby")
        doc.say(key, who=guest.name)
        if not game.is_running:
            _list_table(doc, game)
            doc.add("due", _next_move(game, is_creator=True))

    for creator in game.players:
        if creator.person == game.row.creator:
            write_to(game, creator, "notice", write)


def _next_move(game: Game, is_creator: bool) -> str:
    if _is_full(game):
        return "lobby.may_start" if is_creator else "lobby.may_mend"
    if not is_creator:
        return "lobby.waiting"
    is_awaiting = any(member.role == "invited" for member in game.members)
    return "lobby.waiting_creator" if is_awaiting else "lobby.nobody_awaited"


def _list_table(doc: Document, game: Game) -> None:
    words, is_open = doc.words, not game.options.anonymous
    items = [f"{m.name} ({words.colour(m.seat)})" if m.seat and is_open else m.name for m in game.players]
    items += [words("lobby.guest", who=member.name) for member in game.members if member.role == "invited"]
    robots = [words("lobby.computers", count=game.row.computers)] if game.row.computers else []
    doc.section("lobby.table", items + robots)
