"""Header rows, and the rows under them, whatever the order of the columns."""

import re
from dataclasses import dataclass

from moderator.orders.clauses import BREAKS, kinds_of, meaningful
from moderator.orders.grammar import Word
from moderator.orders.lexer import Lexer

_TITLES = {"FROM": "FROM", "TO": "TO", "TARGET": "TO", "ARMIES": "ARMIES", "PLACES": "PLACES"}
_ROUTE = ("FROM", "TO", "ARMIES")
_PLACEMENT = ("PLACES", "ARMIES")
_DELIMITERS = "\t|;,"


@dataclass(frozen=True)
class Header:
    columns: tuple[str | None, ...]  # None for a column of something else, such as notes.
    delimiter: str

    @property
    def tables(self) -> list[dict[str, int]]:
        """Each table's columns by title: a sheet may hold two side by side."""
        tables: list[dict[str, int]] = [{}]
        for index, title in enumerate(self.columns):
            if title:
                if set(tables[-1]) in (set(_ROUTE), set(_PLACEMENT)):
                    tables.append({})
                tables[-1][title] = index
        return tables

    @property
    def has_routes(self) -> bool:
        return "FROM" in self.columns


def read_header(lexer: Lexer, line: str, words: list[Word]) -> Header | None:
    if any(word.kind in ("NUMBER", "TERRITORY") and not word.guesses for word in words):
        return None
    delimiter = next((sign for sign in _DELIMITERS if sign in line), "")
    if delimiter:
        columns = tuple(_title(lexer.words(cell)) for cell in line.split(delimiter))
    else:
        columns = tuple(_TITLES.get(word.kind) for word in words if word.kind not in BREAKS)
    header = Header(columns, delimiter)
    whole = all(set(table) in (set(_ROUTE), set(_PLACEMENT)) for table in header.tables)
    return header if whole and (delimiter or None not in columns) else None


def _title(words: list[Word]) -> str | None:
    """ "Nº de exércitos" is the armies, and "Território de destino" the target."""
    kinds = [_TITLES.get(word.kind) for word in words]
    found = next((title for title in ("ARMIES", "TO", "FROM", "PLACES") if title in kinds), None)
    return found or ("ARMIES" if kinds_of(words) == ["PLACE"] else None)


def read_row(lexer: Lexer, header: Header, line: str, words: list[Word]) -> list[list[str]] | None:
    """The row's cells for each table, in the usual order; None for a line that is not a row."""
    tokens = meaningful(words)
    if header.delimiter and header.delimiter in line:
        cells = [cell.strip(' "') for cell in line.split(header.delimiter)]
        if not any(cells[len(header.columns) :]) and (rows := _by_column(lexer, header, cells)):
            return rows
    titles = [title for title in header.columns if title]
    shape = ["NUMBER" if title == "ARMIES" else "TERRITORY" for title in titles]
    if kinds_of(tokens) != shape or len(header.tables) > 1:
        return None
    texts = dict(zip(titles, (line[word.start : word.end] for word in tokens), strict=True))
    return [[texts[title] for title in (_ROUTE if header.has_routes else _PLACEMENT)]]


def _by_column(lexer: Lexer, header: Header, cells: list[str]) -> list[list[str]] | None:
    cells += [""] * len(header.columns)
    extras = [lexer.words(cells[index]) for index, title in enumerate(header.columns) if not title]
    if any(kinds_of(extra) in (["TERRITORY"], ["TRADE"]) for extra in extras):
        return None
    verbs = [extra[0].value for extra in extras if kinds_of(extra) in (["MOVE"], ["ATTACK"], ["PLACE"])]
    rows = []
    for table in header.tables:
        row = [cells[table[title]] for title in (_ROUTE if "FROM" in table else _PLACEMENT)]
        if any(re.search(r"\d", cell) for cell in row[:-1]) or "TERRITORY" in kinds_of(lexer.words(row[-1])):
            return None
        if verbs and kinds_of(lexer.words(verbs[0])) == ["PLACE"]:
            row = [cell for cell in row[:-1] if cell] + row[-1:]
        if any(row):
            rows.append(verbs[:1] + row)
    return rows
