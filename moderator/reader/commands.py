"""Reads a line as a command of grammar/commands.lark."""

import re
from functools import cache, lru_cache

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import TerminalDef

from moderator.editions.names import fold
from moderator.reader.reading import Command
from moderator.resources import data

_FRAME = ' \t\xa0*_-•"“|'
# Read backwards: closing punctuation, emoji and "por favor".
_DECORATION = re.compile(r"[^\w?>]*(?:(?:rovaf rop|vfp|fp|esaelp)\b[^\w?>]*)?")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_AS_WRITTEN = ("TEXT", "PEOPLE", "READERS")
_SAID = "_SAID"
_UNSAID = re.compile(r"\b(?:nao|se|not|if|ele|ela|quando|when)\b")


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
    return re.compile(rf"\b(?:{either})\b")


def said_in(line: str) -> list[Command]:
    """Those whose phrase is most of a clause that is neither denied nor conditional."""
    found = []
    for clause in re.split("[,.;:!]| e | mas | entao ", _folded(line).replace("'", " ").replace("’", " ")):
        if (said := phrases().search(clause)) and " " in said[0]:
            rest = f"{clause[: said.start()]} {clause[said.end() :]}"
            if len(rest.split()) <= len(said[0].split()) and not _UNSAID.search(rest):
                found.append(Command(str(said.lastgroup)))
    return found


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


def _folded(line: str) -> str:
    """Letter for letter, so that a place in the folded line is the same place in the written one."""
    return line.lower() if line.isascii() else "".join(map(_folded_letter, line))


@lru_cache(maxsize=4096)
def _folded_letter(letter: str) -> str:
    return letter if letter == "º" else (fold(letter) or " ")[0]  # The column "Nº" does not say no.


def opening(line: str) -> str | None:
    """The command whose word this line begins with, whatever follows."""
    found = _openings().match(_folded(line.strip(_FRAME)[:40]))
    return found.lastgroup if found else None


def in_capitals(line: str) -> bool:
    word = _FIRST_WORD.search(line)
    return bool(word and word[0].isupper() and len(word[0]) > 1)


def read_command(line: str) -> Command | None:
    if not opening(line):
        return None
    line = line.strip(_FRAME)
    folded = _folded(line)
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
