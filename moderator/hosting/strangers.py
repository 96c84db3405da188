"""Mail from an address that is not the seat's, and the codes that add a second address."""

import secrets
from datetime import timedelta

from moderator.hosting.home import Home
from moderator.hosting.people import person_at
from moderator.hosting.post import Envelope, envelope_for, queue, write_to
from moderator.hosting.table import Table
from moderator.hosting.views import words_for
from moderator.mail.headers import Headers
from moderator.orders.reading import Reading
from moderator.reports.document import Document
from moderator.reports.view import View
from moderator.store.rows import Address, Code, Person, Token

_DAY = timedelta(days=1)
_CODE_DIGITS, _CODE_TRIES, _CODE_LIFE = 8, 5, 2 * _DAY


def turn_away(home: Home, headers: Headers) -> None:
    """Once and for all, and without a word of what he wrote: his address may be forged."""
    if home.store.allows(f"stranger {headers.sender}", home.now()):
        doc = Document(words := words_for(home, None, home.config.language), words("title.stranger"))
        doc.say("stranger.unknown")
        queue(home, "courtesy", Envelope(headers.sender, answers=headers.message_id), doc)


def warn_owner(home: Home, token: Token, sender: str) -> None:
    """Most often it is the player himself, writing from another account."""
    now = home.now()
    if not token.member or not home.store.allows(f"impostor {token.member} {sender}", now, since=now - _DAY):
        return
    if not home.store.allows(f"impostor {token.member}", now, most=3, since=now - _DAY):
        return
    table = Table.load(home, home.store.members.get(token.member).game)
    owner = home.store.people.get(token.person)

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.warning", round=view.position.round)
        doc.warn("stranger.used_token", address=sender)
        if is_free(home, sender):
            doc.say("stranger.if_you", address=sender, code=issue_code(home, owner, sender))
        doc.say("stranger.if_not")

    write_to(table, table.member(token.member), "receipt", write)


def is_free(home: Home, address: str) -> bool:
    return person_at(home, address) is None


def issue_code(home: Home, person: Person, address: str) -> str:
    home.store.codes.delete("person = ? AND address = ?", person.id, address)
    code = Code(
        address=address, person=person.id, code=home.number(_CODE_DIGITS), expires=home.now() + _CODE_LIFE
    )
    return home.store.codes.add(code).code


def redeem_code(home: Home, headers: Headers, reading: Reading) -> bool:
    """Returns whether the mail was a try at a code."""
    store, address = home.store, headers.sender
    given = next((command.value for command in reading.commands if command.name == "code"), None)
    codes = store.codes.where("address = ? AND expires > ? AND tries < ?", address, home.now(), _CODE_TRIES)
    if given is None or not codes or not is_free(home, address):
        return False
    for code in codes:
        person = store.people.get(code.person)
        doc = Document(words := words_for(home, None, person.language), words("title.address"))
        if secrets.compare_digest(code.code, given):
            store.addresses.add(Address(address=address, person=person.id))
            store.codes.delete("address = ?", address)
            doc.say("account.address_added", address=address, first=person.address)
            queue(home, "receipt", envelope_for(home, person, None, None), doc)
            queue(
                home, "receipt", envelope_for(home, person, None, None, "", address, headers.message_id), doc
            )
            return True
        code.tries += 1
        store.codes.save(code)
        if code.tries in (1, _CODE_TRIES):
            doc.warn("account.wrong_code", address=address, tries=_CODE_TRIES - code.tries)
            queue(home, "courtesy", envelope_for(home, person, None, None), doc)
    return True
