"""People, their addresses and their tokens."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from moderator.editions.edition import Language
from moderator.errors import ModeratorError
from moderator.home.home import Home
from moderator.home.references import TOKEN_LENGTH, references_in
from moderator.mail.address import ADDRESS, addresses_in, as_address, is_same_mailbox, mailbox_of
from moderator.store.rows import Address, Code, Member, Person, Token

if TYPE_CHECKING:  # An idle tick reads no header.
    from moderator.mail.headers import Headers

LONGEST_NAME = 40


class Contact(NamedTuple):
    name: str
    address: str


def tidy_name(name: str) -> str:
    """Names are published, so one that is an address keeps only its first half."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(ADDRESS.sub(lambda found: found[0].partition("@")[0], printable).split())[:LONGEST_NAME]


def contact(text: str) -> Contact:
    """From "Ana <ana@example.org>", or a bare address."""
    from email.utils import getaddresses  # Slow to import, and a tick has no use for it.

    angled = re.fullmatch(r"\s*(.*?)\s*<([^<>]*)>\s*", text, re.DOTALL)
    name, address = (
        (angled[1].strip('"'), angled[2]) if angled else next(iter(getaddresses([text])), ("", ""))
    )
    if not (address := as_address(address)) or (not angled and text.count("@") > 1):
        raise ModeratorError(f"'{text}' is not a player: write it as \"Ana <ana@example.org>\"")
    return contact_of(name, address)


def contact_of(name: str, address: str) -> Contact:
    return Contact(tidy_name(name) or tidy_name(address).capitalize(), address.lower())


def contacts_in(text: str) -> list[Contact]:
    return [contact_of(name, address) for name, address in addresses_in(text)]


def is_ours(home: Home, address: str) -> bool:
    """Whether mail to it lands in the moderator's own mailbox."""
    local, _, domain = mailbox_of(address).partition("@")
    own_local, _, own_domain = mailbox_of(home.config.address).partition("@")
    return domain == own_domain and (local == own_local or local.startswith(f"{own_local}+"))


def is_listed(home: Home, address: str) -> bool:
    return mailbox_of(address) in map(mailbox_of, home.config.creators)


def may_create(home: Home, address: str) -> bool:
    return "*" in home.config.creators or is_listed(home, address)


def has_business(home: Home, person: Person) -> bool:
    """Unlike one whose address was only ever seen on a mail that anyone could have written."""
    return is_listed(home, person.address) or bool(home.store.members.count(person=person.id))


def known_address(home: Home, address: str, token: Token | None = None) -> Address | None:
    """As it was first spelt here.

    An older release may have stored two spellings as two people, and each keeps his seats. The token then
    tells them apart, or else who is playing, or else the spelling.
    """
    rows = [row for row in home.store.addresses.like(address) if is_same_mailbox(row.address, address)]

    def likelihood(row: Address) -> tuple[bool, ...]:
        is_playing = any(
            place.status in ("lobby", "running") for place in home.store.games.places_of(row.person)
        )
        return bool(token and token.person == row.person), is_playing, row.address == address

    return max(rows, key=likelihood) if len(rows) > 1 else next(iter(rows), None)


def person_at(home: Home, address: str, token: Token | None = None) -> Person | None:
    row = known_address(home, address, token)
    return home.store.people.get(row.person) if row else None


def token_in(home: Home, headers: "Headers") -> Token | None:
    tokens = (home.store.tokens.first(token=reference.token) for reference in references_in(home, headers))
    return next(filter(None, tokens), None)


def codes_for(home: Home, address: str) -> list[Code]:
    return [code for code in home.store.codes.like(address) if is_same_mailbox(code.address, address)]


def addresses_of(home: Home, person: Person) -> tuple[str, ...]:
    return tuple(row.address for row in home.store.addresses.find(person=person.id))


def goes_to_others(home: Home, recipients: Iterable[str], person: Person) -> bool:
    others = {mailbox_of(address) for address in recipients if not is_ours(home, address)}
    return bool(others and others - set(map(mailbox_of, addresses_of(home, person))))


def register(home: Home, who: Contact, language: Language | None = None) -> Person:
    """The person at this address, who is new unless he has played here before."""
    if is_ours(home, who.address):
        raise ModeratorError(f"{who.address} is the moderator's own mailbox, so it cannot be a player's")
    if person := person_at(home, who.address):
        return person
    person = Person(name=who.name, address=who.address, language=language or home.config.language)
    home.store.addresses.add(Address(address=who.address, person=home.store.people.add(person).id))
    return person


def check_takes_mail(person: Person | None) -> None:
    if person and person.stopped:
        raise ModeratorError(f"{person.address} asked for no more mail, until he writes again himself")


def token_of(home: Home, person: Person, member: Member | None) -> str:
    """One for each game, and one for mail outside any. Revoking a token is deleting it."""
    place = member.id if member else None
    tokens = home.store.tokens
    row = tokens.first(person=person.id, member=place)
    if not row:
        game = home.store.games.cells("key", id=member.game if member else None)
        token = home.key(TOKEN_LENGTH, "token", person.address, game)
        row = tokens.add(Token(token=token, person=person.id, member=place))
    return row.token
