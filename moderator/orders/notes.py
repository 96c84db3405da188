"""Whom a MENSAGEM is for."""

from moderator.editions.names import name_key
from moderator.orders.grammar import keyword
from moderator.orders.lexer import Lexer
from moderator.rules.board import Seat


def find_readers(lexer: Lexer, text: str) -> tuple[Seat, ...] | None:
    """The seats named; none for everyone; None where a name is nobody's, or nobody is named."""
    words = name_key(text)
    readers: list[Seat] = []
    while words:
        size = next((n for n in range(len(words), 0, -1) if words[:n] in lexer.players), 0)
        if size:
            readers.append(lexer.players[words[:size]])
        elif keyword(words[0]) == "ALL" and len(words) == 1 and not readers:
            return ()
        elif keyword(words[0]) not in ("AND", "FILLER", "TO"):
            return None
        words = words[size or 1 :]
    return tuple(dict.fromkeys(readers)) or None
