"""Reads a line as a command of grammar/commands.lark."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import TerminalDef

from moderator.reader.reading import Command
from moderator.reader.words import folded, with_shorthand
from moderator.resources import data

_FRAME = ' \t\xa0*_-•"“|'
# Read backwards: closing punctuation, emoji and "por favor".
_DECORATION = re.compile(r"[^\w?>]*(?:(?:rovaf rop|vfp|fp|esaelp)\b[^\w?>]*)?")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_AS_WRITTEN = ("TEXT", "PEOPLE", "READERS")
_SAID = "_SAID"


@cache
def _parser() -> Lark:
    source = (data("grammar") / "commands.lark").read_text("utf-8")
    return Lark(source, parser="lalr", start="command", edit_terminals=_put_phrases_last)


def _put_phrases_last(terminal: TerminalDef) -> None:
    if terminal.name.endswith(_SAID):
        terminal.priority = -1


@cache
def phrases() -> re.Pattern[str]:
    """Commands as they are said inside a folded sentence. Each is a group with the command's name."""
    said = {t.name.removesuffix(_SAID).lower(): t for t in _parser().terminals if t.name.endswith(_SAID)}
    either = "|".join(f"(?P<{name}>{terminal.pattern.to_regexp()})" for name, terminal in said.items())
    return re.compile(rf"\b(?:{with_shorthand(either)})\b", re.MULTILINE)


def command_names() -> list[str]:
    return [str(rule.expansion[0].name) for rule in _parser().rules if rule.origin.name == "command"]


@cache
def _openings() -> re.Pattern[str]:
    names = command_names()
    rules = [rule for rule in _parser().rules if not rule.expansion[0].name.endswith(_SAID)]
    first = {rule.origin.name: rule.expansion[0].name for rule in rules if rule.origin.name in names}
    patterns = {
        name: _parser().get_terminal(terminal).pattern.to_regexp() for name, terminal in first.items()
    }
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items()))


def opening(line: str) -> str | None:
    """The command whose word this line begins with, whatever follows."""
    found = _openings().match(folded(line.strip(_FRAME)[:40]))
    return found.lastgroup if found else None


def in_capitals(line: str) -> bool:
    word = _FIRST_WORD.search(line)
    return bool(word and word[0].isupper() and len(word[0]) > 1)


def read_command(line: str) -> Command | None:
    if not opening(line):
        return None
    line, tail = line.strip(_FRAME), _unopened_tail(line)
    plain = folded(line)
    ending = _DECORATION.match(plain[::-1])
    bare = plain[: len(plain) - ending.end()] if ending else plain
    for attempt in dict.fromkeys((plain, bare)):
        try:
            tree = _parser().parse(attempt)
        except UnexpectedInput:
            continue
        return _command(tree, line, tail)
    return None


def _unopened_tail(line: str) -> str:
    """What ends the line like a frame that nothing opened, as a message's closing quotation mark does."""
    head, tail = line[: len(line) - len(line.lstrip(_FRAME))], line[len(line.rstrip(_FRAME)) :].rstrip()
    for mark in "".join(head.split()):
        tail = tail.removesuffix(mark).rstrip()
    return tail


def _command(tree: Tree[Token], line: str, tail: str) -> Command:
    values = {}
    for token in tree.children[1:]:
        assert isinstance(token, Token)
        if token.type in _AS_WRITTEN:
            values[token.type] = line[token.start_pos : token.end_pos].strip()
        else:
            values[token.type] = token.type.partition("_")[2].lower() or str(token)
    if tree.data == "message":
        text = values["TEXT"] + tail if "TEXT" in values else ""
        return Command("message", (values.get("READERS", ""), text))
    return Command(str(tree.data), tuple(values.values()))
