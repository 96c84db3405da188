"""A person's own settings."""

from datetime import timedelta

from moderator.hosting import seats
from moderator.hosting.people import contacts_in, is_ours, revoke_token
from moderator.hosting.post import envelope_for, queue
from moderator.hosting.strangers import is_free, issue_code
from moderator.hosting.table import Table
from moderator.hosting.visit import Refusal, Visit
from moderator.orders.reading import Command
from moderator.reports.document import Document

_CODES_A_DAY = 3


def language(visit: Visit, command: Command) -> None:
    visit.person.language = "en" if command.value == "en" else "pt"
    visit.home.store.people.save(visit.person)
    visit.sit(visit.table)
    visit.doc.say("account.language")


def address(visit: Visit, command: Command) -> None:
    home, person, now = visit.home, visit.person, visit.home.now()
    new = next((contact.address for contact in contacts_in(command.value)), "")
    if not new or is_ours(home, new) or not is_free(home, new):
        raise Refusal("account.bad_address", address=command.value[:80])
    if not home.store.allows(f"code {person.id}", now, _CODES_A_DAY, now - timedelta(days=1)):
        raise Refusal("account.too_many_codes")
    # To his first address, whichever one he wrote from.
    doc = Document(visit.doc.words, visit.doc.words("title.address"))
    doc.say("account.code", address=new, code=issue_code(home, person, new))
    queue(home, "receipt", envelope_for(home, person, None, None), doc)
    visit.reply.elsewhere = True


def renew(visit: Visit, _: Command) -> None:
    revoke_token(visit.home, visit.person.id, visit.member)
    visit.doc.say("account.renewed")


def stop(visit: Visit, _: Command) -> None:
    home, person = visit.home, visit.person
    person.stopped = True
    home.store.people.save(person)
    home.store.outbox.delete(
        "status = 'queued' AND member IN (SELECT id FROM members WHERE person = ?)", person.id
    )
    for place in home.store.members.where("person = ? AND role != 'left'", person.id):
        is_open = visit.table and visit.table.game.id == place.game
        with (visit.table if visit.table and is_open else Table.load(home, place.game)).changing() as table:
            member = table.member(place.id)
            if table.is_running and member in table.living and member.away != "resigned":
                seats.resign(table, member)
            elif member.role != "player" or table.game.status == "lobby":
                member.role = "left"
    visit.sit(None)
    visit.doc.say("account.stopped")
