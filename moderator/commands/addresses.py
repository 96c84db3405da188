"""A second address: a code goes to the first, and must come back from the second.

That From may be forged, and whoever claimed an address would get its invitations. So the second is then
mailed a token of its own, and counts once it has said yes with that.
"""

import secrets
from datetime import timedelta

from moderator.game.outbox import Envelope, envelope_for, queue
from moderator.game.views import words_for
from moderator.home.home import Home
from moderator.home.people import addresses_of, codes_for, has_business, person_at
from moderator.home.references import TOKEN_LENGTH, Reference, references_in
from moderator.mail.address import is_same_mailbox
from moderator.mail.headers import Headers
from moderator.reader.reading import Reading
from moderator.reports.document import Document
from moderator.reports.notices import sentence
from moderator.store.rows import Address, Code, Person

CODE_TRIES = 5
_CODE_DIGITS, _CODE_LIFE = 8, timedelta(days=2)


def is_free(home: Home, address: str) -> bool:
    person = person_at(home, address)
    return not person or not has_business(home, person)


def issue_code(home: Home, person: Person, address: str) -> str:
    """One that is still good is kept, so that a second mail about it does not spoil the first."""
    his = (code for code in _good_codes(home, address) if code.person == person.id and not _is_a_token(code))
    code = next(his, None) or home.store.codes.add(
        Code(address=address, person=person.id, code=home.number(_CODE_DIGITS), expires=home.now())
    )
    code.expires = home.now() + _CODE_LIFE
    home.store.codes.save(code)
    return code.code


def _good_codes(home: Home, address: str) -> list[Code]:
    codes = codes_for(home, address)
    return [code for code in codes if code.expires > home.now() and code.tries < CODE_TRIES]


def _is_a_token(code: Code) -> bool:
    return len(code.code) == TOKEN_LENGTH


def redeem_code(home: Home, headers: Headers, reading: Reading) -> bool:
    """Returns whether the mail was a try at a code."""
    store, address = home.store, headers.sender
    codes = _good_codes(home, address) if is_free(home, address) else []
    tokens = {reference.token for reference in references_in(home, headers)}
    if reading.says("yes") and (proof := next((code for code in codes if code.code in tokens), None)):
        _add_address(home, store.people.get(proof.person), headers)
        return True
    given = next((command.value for command in reading.commands if command.name == "code"), None)
    if given is None or not codes:
        return False
    codes = [code for code in codes if not _is_a_token(code)]  # With none left, he has our question already.
    if right := next((code for code in codes if secrets.compare_digest(code.code, given)), None):
        _ask_the_second(home, right, headers)
        return True
    for code in codes:
        code.tries += 1
        store.codes.save(code)
        person = store.people.get(code.person)
        if code.tries in (1, CODE_TRIES) and not person.stopped:
            left = CODE_TRIES - code.tries
            doc = _about_an_address(home, person, "account.wrong_code", True, address=address, tries=left)
            queue(home, "courtesy", envelope_for(home, person), doc)
    return True


def send_code(home: Home, person: Person, address: str) -> None:
    facts = {"address": address, "moderator": home.config.address, "code": issue_code(home, person, address)}
    queue(
        home, "receipt", envelope_for(home, person), _about_an_address(home, person, "account.code", **facts)
    )


def _about_an_address(
    home: Home, person: Person, key: str, warns: bool = False, /, **facts: object
) -> Document:
    return sentence(words_for(home, None, person.language), "title.address", key, warns, **facts)


def _ask_the_second(home: Home, code: Code, headers: Headers) -> None:
    person = home.store.people.get(code.person)
    code.code, code.expires = home.key(TOKEN_LENGTH), home.now() + _CODE_LIFE
    home.store.codes.save(code)
    envelope = Envelope(code.address, reference=Reference(code.code, 0), answers=headers.message_id)
    queue(
        home,
        "receipt",
        envelope,
        _about_an_address(home, person, "account.is_it_yours", first=person.address),
    )


def _add_address(home: Home, person: Person, headers: Headers) -> None:
    """It takes the place of an earlier second address, which is how one that was lost is removed."""
    store, address = home.store, headers.sender
    if idle := person_at(home, address):
        store.tokens.delete(person=idle.id, member=None)
    doc = _about_an_address(home, person, "account.address_added", address=address, first=person.address)
    dropped = [
        earlier for earlier in addresses_of(home, person) if not is_same_mailbox(earlier, person.address)
    ]
    for earlier in dropped:
        doc.say("account.address_dropped", address=earlier)
    store.addresses.delete(address=(address, *dropped))
    store.addresses.add(Address(address=address, person=person.id))
    store.codes.delete(id=tuple(code.id for code in codes_for(home, address)))
    queue(home, "receipt", envelope_for(home, person), doc)
    queue(home, "receipt", envelope_for(home, person, address=address, answers=headers.message_id), doc)
