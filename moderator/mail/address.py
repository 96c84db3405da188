"""The syntax of an address."""

import re
from collections.abc import Iterator

ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,128}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,10}")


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
