"""Takes the row numbers out of a table that was pasted one cell a line, where they look like armies."""

import re

from moderator.editions.names import name_key
from moderator.reader.gazetteer import Gazetteer
from moderator.reader.grammar import keyword

# A letter a cell: n is a number, a is "todos", t is a territory and w is any other words.
# Two numbers in a row show where a row ends. One row alone needs its names to show it.
_NUMBERED = re.compile(r"(?:n[tw]{2}[na]){2,}|(?:n[tw]n){2,}|(?<!t)ntt[na]")
_LONGEST_CELL = 40


def without_row_numbers(places: Gazetteer, lines: list[str]) -> list[str]:
    """Each row takes the line of its number and leaves its others blank, so that no line moves."""
    if not any(line.strip() == "1" for line in lines):
        return lines
    filled = [index for index, line in enumerate(lines) if line.strip()]
    shape = "".join(_cell(places, lines[index].strip()) for index in filled)
    joined = list(lines)
    for table in _NUMBERED.finditer(shape):
        width = 3 if table[0][2] == "n" else 4
        rows = [filled[at : at + width] for at in range(table.start(), table.end(), width)]
        if all(lines[row[0]].strip() == str(number) for number, row in enumerate(rows, 1)):
            for first, *cells in rows:
                joined[first] = "\t".join(lines[index].strip() for index in cells)
                for index in cells:
                    joined[index] = ""
    return joined


def _cell(places: Gazetteer, text: str) -> str:
    if text.isdecimal():
        return "n"
    if len(text) > _LONGEST_CELL or any(map(str.isdecimal, text)) or not (words := name_key(text)):
        return " "
    if words in places.exact or places.guess(words):
        return "t"
    return "a" if keyword(" ".join(words)) == "ALL" else "w"
