"""A game that was made by mail, until it starts: who is at the table, and who is told of it."""

from moderator.hosting.game import lobby
from moderator.hosting.game.table import Table
from moderator.hosting.inbound.visit import Visit
from moderator.hosting.outbound.post import write_to
from moderator.reports.document import Document
from moderator.reports.guide import explain_options
from moderator.reports.view import View
from moderator.store.rows import Member


def seated(table: Table) -> int:
    return len(table.players) + table.game.computers


def _is_full(table: Table) -> bool:
    """Every seat is taken, or every guest has answered, some have come, and they are enough."""
    has_all_answers = len(table.players) > 1 and all(member.role != "invited" for member in table.members)
    return seated(table) >= (table.edition.min_players if has_all_answers else table.edition.max_players)


def settle_lobby(visit: Visit, may_start: bool) -> None:
    """After all of a mail's commands, so that a colour or an option in it still counts."""
    if visit.has_role("invited") and visit.has_status("lobby", "running"):
        visit.doc.add("due", "lobby.how_to_join")
    if not (visit.has_role("player") and visit.has_status("lobby")):
        return
    table, member = visit.place
    if may_start and _is_full(table) and not visit.faulty:
        lobby.start(table)
        visit.doc.say("lobby.started")
        return
    if visit.has_joined:
        _tell_creator(table, member, "lobby.has_joined")
    _list_table(visit.doc, table)
    visit.doc.add("due", _next_move(table, visit.is_creator))
    if visit.has_joined or visit.reading.says("create", "option"):
        table.save()
        explain_options(visit.doc, table.game.options)


def withdraw(table: Table, member: Member) -> None:
    """He declines an invitation, or leaves before the start. Without its creator there is no game."""
    if table.game.status == "lobby" and member.person == table.game.creator:
        _cancel(table, member)
        return
    member.role, member.seat = "left", ""
    if table.game.status == "lobby" and _is_full(table):
        lobby.start(table)
    elif table.game.status != "finished":
        _tell_creator(table, member, "lobby.has_declined")


def _cancel(table: Table, creator: Member) -> None:
    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.lobby")
        doc.say("lobby.cancelled", game=table.game.name)

    for member in table.readers:
        if member is not creator:
            write_to(table, member, "notice", write)
    for member in table.members:
        member.role = "left"
    table.game.status, table.game.key = "cancelled", f"{table.game.key} {table.game.id}"  # Frees its name.


def _tell_creator(table: Table, guest: Member, key: str) -> None:
    def write(doc: Document, view: View) -> None:
        number = view.position.round
        doc.title = view.words("title.notice", round=number) if number else view.words("title.lobby")
        doc.say(key, who=guest.name)
        if not table.is_running:
            _list_table(doc, table)
            doc.add("due", _next_move(table, is_creator=True))

    for creator in table.players:
        if creator.person == table.game.creator:
            write_to(table, creator, "notice", write)


def _next_move(table: Table, is_creator: bool) -> str:
    if _is_full(table):
        return "lobby.may_start" if is_creator else "lobby.may_mend"
    if not is_creator:
        return "lobby.waiting"
    is_awaiting = any(member.role == "invited" for member in table.members)
    return "lobby.waiting_creator" if is_awaiting else "lobby.nobody_awaited"


def _list_table(doc: Document, table: Table) -> None:
    words, is_open = doc.words, not table.options.anonymous
    items = [f"{m.name} ({words.colour(m.seat)})" if m.seat and is_open else m.name for m in table.players]
    items += [words("lobby.guest", who=member.name) for member in table.members if member.role == "invited"]
    robots = [words("lobby.computers", count=table.game.computers)] if table.game.computers else []
    doc.section("lobby.table", items + robots)
