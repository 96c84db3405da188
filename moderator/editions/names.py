"""How names are compared: without case, accents or punctuation."""

import re
import unicodedata


def fold(text: str) -> str:
    """Lower case without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def name_key(name: str) -> tuple[str, ...]:
    """The words and numbers of a name, folded."""
    return tuple(re.findall(r"[^\W\d_]+|\d+", fold(name)))
