"""Making a game by mail, and joining it."""

from datetime import timedelta

from moderator.editions.edition import name_of
from moderator.editions.load import bundled_names
from moderator.editions.names import fold, name_key
from moderator.errors import ModeratorError
from moderator.hosting import lobby
from moderator.hosting.commands.asking import describe_options
from moderator.hosting.options import BadOption, with_settings
from moderator.hosting.people import Contact, contacts_in, is_ours, register, tidy_name
from moderator.hosting.post import write_to
from moderator.hosting.seats import hand_over
from moderator.hosting.shelf import edition_of
from moderator.hosting.table import Table
from moderator.hosting.visit import Refusal, Visit
from moderator.orders.reading import Command
from moderator.reports.document import Document
from moderator.reports.guide import explain_options
from moderator.reports.view import View
from moderator.store.rows import Member

# So that nobody can use the moderator to send mail in bulk.
_GAMES_A_DAY, _INVITATIONS_A_GAME = 5, 20


def create(visit: Visit, command: Command) -> None:
    home, name, now = visit.home, command.value, visit.home.now()
    visit.sit(None)  # If it fails, the lines after it must not fall on another game.
    try:
        lobby.check_name(home, name)
    except ModeratorError:
        raise Refusal("lobby.bad_name", game=name[:50]) from None
    if not home.store.allows(f"create {visit.person.id}", now, _GAMES_A_DAY, now - timedelta(days=1)):
        raise Refusal("lobby.too_many_games", most=_GAMES_A_DAY)
    table = lobby.create(home, name, lobby.shelve_edition(home, "classic"), {})
    table.game.creator = visit.person.id
    table.add(Member(game=table.game.id, person=visit.person.id, name=visit.person.name, role="player"))
    visit.sit(table)
    visit.doc.say("lobby.created", game=name)


def option(visit: Visit, command: Command) -> None:
    table, (key, value) = visit.place[0], command.values
    if key in ("edicao", "edition"):
        _choose_edition(visit, fold(value))
        return
    try:
        table.options = with_settings(table.options, {key: value})
    except BadOption as bad:
        visit.refuse(
            "lobby.no_option" if bad.unknown else "lobby.bad_value",
            key=key,
            value=value[:50],
            choices=list(bad.choices),
        )


def _choose_edition(visit: Visit, name: str) -> None:
    """Only those that come with the moderator: a mail never names a path."""
    table, name = visit.place[0], {"classico": "classic", "classica": "classic"}.get(name, name)
    if name not in bundled_names():
        raise Refusal(
            "lobby.bad_value", key=visit.doc.words("option.edition"), value=name[:50], choices=bundled_names()
        )
    key = lobby.shelve_edition(visit.home, name)
    edition = edition_of(table.store, key)
    if _seated(table) > edition.max_players:
        raise Refusal("lobby.full", most=edition.max_players)
    table.game.edition, table.edition = key, edition
    for member in table.members:
        member.seat = member.seat if member.seat in edition.colours else ""
    visit.sit(table)


def _seated(table: Table) -> int:
    return len(table.players) + table.game.computers


def computers(visit: Visit, command: Command) -> None:
    table = visit.place[0]
    if len(table.players) + int(command.value) > table.edition.max_players:
        raise Refusal("lobby.full", most=table.edition.max_players)
    table.game.computers = int(command.value)


def invite(visit: Visit, command: Command) -> None:
    guests = contacts_in(command.value)
    if not guests:
        visit.refuse("lobby.bad_address", address=command.value[:80])
    for guest in guests:
        with visit.explaining_refusals():
            invite_one(visit, guest)


def invite_one(visit: Visit, guest: Contact, seat: str = "") -> None:
    """The one mail that he gets unless he answers it."""
    table, host = visit.place
    if is_ours(visit.home, guest.address):
        raise Refusal("lobby.bad_address", address=guest.address)
    if sum(member.role != "watcher" for member in table.members) > _INVITATIONS_A_GAME:
        raise Refusal("lobby.too_many_guests", most=_INVITATIONS_A_GAME, who=guest.name)
    person = register(visit.home, guest, visit.person.language)
    member = table.member_for(person)
    if member and (member.role != "watcher" or member.seat):
        raise Refusal("lobby.invited_before", who=guest.name)
    name = lobby.free_name(table, guest.name)
    member = member or table.add(Member(game=table.game.id, person=person.id, name=name, role="invited"))
    member.name, member.role, member.seat = name, "invited", seat

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.invitation")
        edition = name_of(table.edition, view.words.language)
        key = "lobby.invitation_to_seat" if seat else "lobby.invitation"
        doc.say(key, who=host.name, game=table.game.name, edition=edition, seat=view.names.get(seat, ""))
        doc.add("due", "lobby.how_to_join")
        explain_options(doc, table.game.options)

    table.save()
    write_to(table, member, "notice", write)
    visit.doc.say("lobby.invited", who=name)


def join(visit: Visit, _: Command) -> None:
    table, member = visit.place
    if table.is_running:
        holder = next(player for player in table.players if player.seat == member.seat)
        if not holder.away or holder not in table.living:
            member.role = "left"
            raise Refusal("lobby.seat_taken")
        visit.reply.elsewhere = True
        hand_over(table, holder, member, "creator")
        return
    if _seated(table) >= table.edition.max_players:
        raise Refusal("lobby.full", most=table.edition.max_players)
    member.role = "player"
    visit.doc.say("lobby.joined", game=table.game.name)
    _tell_creator(visit, "lobby.has_joined")


def decline(visit: Visit, _: Command) -> None:
    table, member = visit.place
    visit.doc.say("lobby.cancelled" if visit.is_creator else "lobby.declined", game=table.game.name)
    if visit.is_creator:
        _cancel(table, member)
    else:
        member.role, member.seat = "left", ""
        _tell_creator(visit, "lobby.has_declined")


def _cancel(table: Table, creator: Member) -> None:
    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.lobby")
        doc.say("lobby.cancelled", game=table.game.name)

    for member in table.players:
        if member is not creator:
            write_to(table, member, "notice", write)
    for member in table.members:
        member.role = "left"
    table.game.status, table.game.key = "cancelled", f"{table.game.key} {table.game.id}"  # Frees its name.


def _tell_creator(visit: Visit, key: str) -> None:
    table, member = visit.place

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.lobby")
        doc.say(key, who=member.name)
        if not table.is_running:
            _list_table(doc, table)

    if not _is_full(table) or table.is_running:
        for creator in table.players:
            if creator.person == table.game.creator:
                write_to(table, creator, "notice", write)


def colour(visit: Visit, command: Command) -> None:
    table, member = visit.place
    taken = {other.seat for other in table.players if other is not member}
    free = {seat: shade for seat, shade in table.edition.colours.items() if seat not in taken}
    wanted = name_key(command.value)
    for seat, shade in free.items():
        # "Vermelha" is as good as "vermelho".
        if wanted in (name_key(shade.name), name_key(shade.name[:-1] + "a"), name_key(shade.english)):
            member.seat = seat
            return
    raise Refusal("lobby.bad_colour", colours=[visit.doc.words.colour(seat) for seat in free])


def name(visit: Visit, command: Command) -> None:
    table, member = visit.place
    wanted = tidy_name(command.value)
    if not name_key(wanted) or lobby.is_name_taken(table, wanted, member):
        raise Refusal("lobby.name_taken", name=wanted)
    member.name = wanted


def start(visit: Visit, _: Command) -> None:
    table = visit.place[0]
    if visit.faulty:
        visit.refuse("lobby.not_started")
    elif _seated(table) < table.edition.min_players:
        visit.refuse("lobby.too_few", fewest=table.edition.min_players, count=_seated(table))
    else:
        _start(visit)


def _start(visit: Visit) -> None:
    assert visit.table
    lobby.start(visit.table)
    visit.doc.say("lobby.started")


def _is_full(table: Table) -> bool:
    """Every seat is taken, or everyone who was invited has answered and they are enough."""
    guests = [
        member for member in table.members if member.person != table.game.creator and member.role != "watcher"
    ]
    has_all_answers = bool(guests) and not any(guest.role == "invited" for guest in guests)
    return _seated(table) >= (table.edition.min_players if has_all_answers else table.edition.max_players)


def settle_lobby(visit: Visit) -> None:
    """After all of a mail's commands, so that a colour or an option in it still counts."""
    table = visit.table
    if not table or table.game.status != "lobby" or not visit.member:
        return
    if _is_full(table) and not visit.faulty:
        _start(visit)
    elif visit.has_role("player"):
        _list_table(visit.doc, table)
        visit.doc.add("due", "lobby.waiting_creator" if visit.is_creator else "lobby.waiting")
        describe_options(visit)
    elif visit.has_role("invited"):
        visit.doc.add("due", "lobby.how_to_join")


def _list_table(doc: Document, table: Table) -> None:
    words = doc.words
    items = [f"{m.name} ({words.colour(m.seat)})" if m.seat else m.name for m in table.players]
    items += [words("lobby.guest", who=member.name) for member in table.members if member.role == "invited"]
    robots = [words("lobby.computers", count=table.game.computers)] if table.game.computers else []
    doc.section("lobby.table", items + robots)
