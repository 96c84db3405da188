"""The syntax of an address, and which spellings are one mailbox."""

import re
from collections.abc import Iterator
from contextlib import suppress

ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,128}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,10}")
_ALIASES = {"googlemail.com": "gmail.com", "me.com": "icloud.com", "mac.com": "icloud.com"}


def as_address(text: str) -> str:
    """As it is stored and compared, or "" if the text is no address."""
    text = text.strip().lower()
    return text if ADDRESS.fullmatch(text) else ""


def addresses_in(text: str) -> Iterator[tuple[str, str]]:
    """With the words before each: "Ana <ana@example.org>, bia@example.org e Caio caio@example.org"."""
    text, start = re.sub(r"<mailto:[^>]*>", "", text), 0
    for address in ADDRESS.finditer(text):
        words = text[start : address.start()].rstrip(' \t<(",:-')
        yield re.sub(r"^(?:\W|(?:e|and)(?:\s|$))+", "", words), address[0]
        start = address.end()


def ascii_domain(address: str) -> str:
    """Its domain, in the xn-- form if it has accents."""
    domain = address.rpartition("@")[2]
    if not domain.isascii():
        with suppress(UnicodeError):
            return domain.encode("idna").decode()
    return domain


def mailbox_of(address: str) -> str:
    """The same for all spellings that reach one mailbox. They differ only in dots and in the domain."""
    local, domain = address.rpartition("@")[0], ascii_domain(address)
    domain = _ALIASES.get(domain, domain)
    # Only Gmail's own addresses: at a company that Google hosts, dots count.
    return f"{local.replace('.', '') if domain == 'gmail.com' else local}@{domain}"


def is_same_mailbox(one: str, other: str) -> bool:
    return mailbox_of(one) == mailbox_of(other)
