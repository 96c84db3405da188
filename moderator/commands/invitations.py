"""The one mail that a guest gets unless he answers it, within limits that keep it from being bulk mail."""

from msgspec import to_builtins

from moderator.commands.request import Outcome, Request, refusal, show
from moderator.game.lobby import free_name
from moderator.game.outbox import write_to
from moderator.game.rematch import is_rematch
from moderator.home import limits
from moderator.home.people import Contact, is_ours, register
from moderator.reports.document import Document
from moderator.reports.notices import invitation
from moderator.store.rows import Member, Person


def invite(request: Request, guest: Contact, seat: str = "") -> Outcome:
    """To a game that has not begun, or to this seat of one that has."""
    game, host = request.place
    if is_ours(request.home, guest.address) or "." not in guest.address.partition("@")[2]:
        return refusal("lobby.bad_address", address=guest.address)
    person = register(request.home, guest, request.person.language)
    if obstacle := _obstacle(request, person, seat):
        ways_in = {"game": game.row.name, "address": request.home.config.address}
        return refusal(f"lobby.{obstacle}", who=guest.name, most=limits.INVITATIONS.most, **ways_in)
    name = free_name(game, guest.name)
    member = game.member_for(person) or game.add(
        Member(game=game.row.id, person=person.id, name=name, role="left")
    )
    member.name, member.role, member.seat, member.muted = name, "invited", seat, False
    if game.row.status == "lobby":
        game.row.reminder = request.home.now() + limits.WAIT_FOR_GUESTS
    facts = host.name, seat, to_builtins(game.options), is_rematch(game)
    write_to(game, member, "notice", lambda view: invitation(view, *facts))
    return show(Document.say_of_all, "lobby.invited", name)


def _obstacle(request: Request, guest: Person, seat: str) -> str:
    home, game = request.home, request.place[0]
    member = game.member_for(guest)
    if member and member.role in ("player", "invited"):
        return "invited_before" if member.role == "player" else "invited_once"
    if member and member.seat:
        return "had_a_seat"
    if not limits.INVITATIONS.allows(home, request.person.id):
        return "too_many_guests"
    if guest.stopped:
        return "unwanted"
    if not limits.INVITATION_TO_A_SEAT.allows(home, game.row.id, guest.id, seat):
        return "invited_before"
    has_played = home.store.members.count(person=guest.id, role="player")
    return "" if has_played or limits.INVITATIONS_TO_A_GUEST.allows(home, guest.id) else "unwanted"
