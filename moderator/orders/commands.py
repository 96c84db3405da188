"""Reads a line as a command of grammar/commands.lark."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from moderator.editions.names import fold
from moderator.orders.reading import Command
from moderator.resources import data

_DECORATION = re.compile(r"[^\w?>]*")
_AS_WRITTEN = ("TEXT", "PEOPLE", "READERS")


@cache
def _parser() -> Lark:
    return Lark((data("grammar") / "commands.lark").read_text("utf-8"), parser="lalr", start="command")


def command_names() -> list[str]:
    return [str(rule.expansion[0].name) for rule in _parser().rules if rule.origin.name == "command"]


def read_command(line: str) -> Command | None:
    line = line.strip(' \t*_-•"“')
    # Letter for letter, so that a place in the folded line is the same place in the written one.
    folded = line.lower() if line.isascii() else "".join((fold(letter) or " ")[0] for letter in line)
    ending = _DECORATION.match(folded[::-1])
    bare = folded[: len(folded) - ending.end()] if ending else folded
    for attempt in dict.fromkeys((folded, bare)):
        try:
            tree = _parser().parse(attempt)
        except UnexpectedInput:
            continue
        return _command(tree, line)
    return None


def _command(tree: Tree[Token], line: str) -> Command:
    values = {}
    for token in tree.children[1:]:
        assert isinstance(token, Token)
        if token.type in _AS_WRITTEN:
            values[token.type] = line[token.start_pos : token.end_pos].strip()
        else:
            values[token.type] = token.type.partition("_")[2].lower() or str(token)
    if tree.data == "message":
        return Command("message", (values.get("READERS", ""), values.get("TEXT", "")))
    return Command(str(tree.data), tuple(values.values()))


def is_broken_command(line: str) -> bool:
    """A command's word in capitals, with something wrong after it."""
    first = line.split()[0] if line.split() else ""
    if len(first) < 3 or not first.isupper() or line.isupper() and len(line.split()) > 3:
        return False
    try:
        _parser().parse(fold(first))
    except UnexpectedInput as error:
        return getattr(error, "token", None) is not None and error.token.type == "$END"  # type: ignore[attr-defined]
    return False
