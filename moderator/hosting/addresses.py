"""A second address: a code goes to the first, and must come back from the second."""

import secrets
from datetime import timedelta

from moderator.hosting.home import Home
from moderator.hosting.people import has_business, person_at, revoke_token
from moderator.hosting.post import envelope_for, queue
from moderator.hosting.views import words_for
from moderator.mail.headers import Headers
from moderator.orders.reading import Reading
from moderator.reports.document import Document
from moderator.store.rows import Address, Code, Person

CODE_TRIES = 5
_CODE_DIGITS, _CODE_LIFE = 8, timedelta(days=2)


def is_free(home: Home, address: str) -> bool:
    person = person_at(home, address)
    return not person or not has_business(home, person)


def issue_code(home: Home, person: Person, address: str) -> str:
    """One that is still good is kept, so that a second mail about it does not spoil the first."""
    codes, good = home.store.codes, "person = ? AND address = ? AND expires > ? AND tries < ?"
    code = codes.first(good, person.id, address, home.now(), CODE_TRIES) or codes.add(
        Code(address=address, person=person.id, code=home.number(_CODE_DIGITS), expires=home.now())
    )
    code.expires = home.now() + _CODE_LIFE
    codes.save(code)
    return code.code


def redeem_code(home: Home, headers: Headers, reading: Reading) -> bool:
    """Returns whether the mail was a try at a code."""
    store, address = home.store, headers.sender
    given = next((command.value for command in reading.commands if command.name == "code"), None)
    codes = store.codes.where("address = ? AND expires > ? AND tries < ?", address, home.now(), CODE_TRIES)
    if given is None or not codes or not is_free(home, address):
        return False
    if right := next((code for code in codes if secrets.compare_digest(code.code, given)), None):
        _add_address(home, store.people.get(right.person), headers)
        return True
    for code in codes:
        code.tries += 1
        store.codes.save(code)
        person = store.people.get(code.person)
        if code.tries in (1, CODE_TRIES) and not person.stopped:
            doc = _about_an_address(home, person)
            doc.warn("account.wrong_code", address=address, tries=CODE_TRIES - code.tries)
            queue(home, "courtesy", envelope_for(home, person, None, None), doc)
    return True


def send_code(home: Home, person: Person, address: str) -> None:
    doc = _about_an_address(home, person)
    code = issue_code(home, person, address)
    doc.say("account.code", address=address, moderator=home.config.address, code=code)
    queue(home, "receipt", envelope_for(home, person, None, None), doc)


def _about_an_address(home: Home, person: Person) -> Document:
    words = words_for(home, None, person.language)
    return Document(words, words("title.address"))


def _add_address(home: Home, person: Person, headers: Headers) -> None:
    """It takes the place of an earlier second address, which is how one that was lost is removed."""
    store, address = home.store, headers.sender
    if idle := person_at(home, address):
        revoke_token(home, idle.id, None)
    doc = _about_an_address(home, person)
    doc.say("account.address_added", address=address, first=person.address)
    for earlier in store.addresses.where("person = ? AND address != ?", person.id, person.address):
        doc.say("account.address_dropped", address=earlier.address)
    store.addresses.delete("address = ? OR (person = ? AND address != ?)", address, person.id, person.address)
    store.addresses.add(Address(address=address, person=person.id))
    store.codes.delete("address = ?", address)
    queue(home, "receipt", envelope_for(home, person, None, None), doc)
    queue(home, "receipt", envelope_for(home, person, None, None, "", address, headers.message_id), doc)
