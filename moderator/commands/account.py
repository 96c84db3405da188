"""A person's own settings."""

from datetime import timedelta

from moderator.commands.addresses import is_free, send_code
from moderator.commands.lobby import withdraw
from moderator.commands.request import Refusal, Visit
from moderator.game import seats
from moderator.game.game import Game
from moderator.home.people import contacts_in, is_ours
from moderator.reader.reading import Command

CODES_A_DAY = 3


def language(visit: Visit, command: Command) -> None:
    visit.person.language = "en" if command.value == "en" else "pt"
    visit.home.store.people.save(visit.person)
    visit.sit(visit.game)
    visit.doc.say("account.language")


def address(visit: Visit, command: Command) -> None:
    home, person, now = visit.home, visit.person, visit.home.now()
    new = next((contact.address for contact in contacts_in(command.value)), "")
    if not new or is_ours(home, new) or not is_free(home, new):
        raise Refusal("account.bad_address", address=command.value[:80])
    if not home.store.allows(f"code {person.id}", now, CODES_A_DAY, now - timedelta(days=1)):
        raise Refusal("account.too_many_codes")
    send_code(home, person, new)
    if visit.mail.sender == person.address:
        visit.reply.elsewhere = True
    else:
        visit.doc.say("account.code_sent")


def code(visit: Visit, _: Command) -> None:
    """A good one never gets here: it comes from an address that is not yet anybody's."""
    raise Refusal("account.code_from_here")


def renew(visit: Visit, _: Command) -> None:
    """All of them: he cannot know which was seen, and one from outside any game opens them all."""
    visit.home.store.tokens.delete("person = ?", visit.person.id)
    visit.doc.say("account.renewed")


def stop(visit: Visit, _: Command) -> None:
    home, person = visit.home, visit.person
    person.stopped = True
    home.store.people.save(person)
    his = "recipient IN (SELECT address FROM addresses WHERE person = ?)"
    home.store.outbox.delete(f"status IN ('queued', 'failed') AND {his}", person.id)
    visit.sit(None)
    for place in home.store.members.where("person = ? AND role != 'left'", person.id):
        with Game.load(home, place.game).changing() as game:
            member = game.member(place.id)
            if member.role == "watcher":
                member.role, member.muted = "left", True
            elif member.role == "invited" or game.row.status == "lobby":
                withdraw(game, member)
            elif game.is_running and member in game.living and member.away != "resigned":
                seats.resign(game, member)
    visit.doc.say("account.stopped")
