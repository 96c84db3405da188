"""The one mail that a guest gets unless he answers it, and the limits that keep it from being bulk mail."""

from datetime import timedelta

from moderator.commands.request import Refusal, Visit
from moderator.editions.edition import name_of
from moderator.game.lobby import free_name
from moderator.game.outbox import write_to
from moderator.home.people import Contact, is_ours, register
from moderator.reports.document import Document
from moderator.reports.guide import explain_options
from moderator.reports.view import View
from moderator.store.rows import Member, Person

INVITATIONS_A_DAY = 20  # From one host.
INVITATIONS_A_MONTH = 3  # To one who has never played here.


def invite(visit: Visit, guest: Contact, seat: str = "") -> None:
    """To a game that has not begun, or to this seat of one that has."""
    game, host = visit.place
    if is_ours(visit.home, guest.address) or "." not in guest.address.partition("@")[2]:
        raise Refusal("lobby.bad_address", address=guest.address)
    person = register(visit.home, guest, visit.person.language)
    member = game.member_for(person)
    if member and member.role in ("player", "invited"):
        raise Refusal("lobby.invited_before", who=guest.name)
    if member and member.seat:
        raise Refusal("lobby.had_a_seat", who=guest.name)
    _count_invitation(visit, person, guest.name, seat)
    name = free_name(game, guest.name)
    member = member or game.add(Member(game=game.row.id, person=person.id, name=name, role="invited"))
    member.name, member.role, member.seat, member.muted = name, "invited", seat, False

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.invitation")
        edition = name_of(game.edition, view.words.language)
        key = "lobby.invitation_to_seat" if seat else "lobby.invitation"
        doc.say(key, who=host.name, game=game.row.name, edition=edition, seat=view.names.get(seat, ""))
        doc.add("due", "lobby.how_to_join")
        explain_options(doc, game.row.options)
        doc.add("small", "lobby.other_language")

    game.save()
    write_to(game, member, "notice", write)
    visit.doc.say("lobby.invited", who=name)


def _count_invitation(visit: Visit, guest: Person, name: str, seat: str) -> None:
    store, now, row = visit.home.store, visit.home.now(), visit.place[0].row
    if not store.allows(f"host {visit.person.id}", now, INVITATIONS_A_DAY, now - timedelta(days=1)):
        raise Refusal("lobby.too_many_guests", most=INVITATIONS_A_DAY, who=name)
    has_played = store.members.count("person = ? AND role = 'player'", guest.id)
    if guest.stopped:
        raise Refusal("lobby.unwanted", who=name)
    if not store.allows(f"invitation {row.id} {guest.id} {seat}", now):
        raise Refusal("lobby.invited_before", who=name)
    if not (has_played or store.allows(f"guest {guest.id}", now, INVITATIONS_A_MONTH, now - timedelta(30))):
        raise Refusal("lobby.unwanted", who=name)
