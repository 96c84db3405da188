"""Header rows, and the rows under them, whatever the order of the columns."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moderator.reader.words import (
    AMOUNTS,
    BREAKS,
    NAMES,
    NUMBERS,
    Word,
    is_figure,
    is_sure_name,
    kinds_of,
    meaningful,
)

_TITLES = {"FROM": "FROM", "TO": "TO", "TARGET": "TO", "ARMIES": "ARMIES", "PLACES": "PLACES"}
_ROUTE = ("FROM", "TO", "ARMIES")
_PLACEMENT = ("PLACES", "ARMIES")
_DELIMITERS = "\t|;,/"
_WIDEST = 40  # Columns.
_LONGEST_TITLE = 5  # Words.
# Of several columns of armies, the one that says what to do is the order.
_NEW = re.compile(r"nov[oa]s|new")
_STANDING = re.compile(r"atua(l|is)|tenho|tinha|antes|depois|total|final|current|now|before|after")
_RUN_TOGETHER, _DIGITS_OR_COMMA = re.compile(r"[0-9]{1,5}(,[0-9]{1,5})+"), re.compile(r"[0-9]+|,")

Table = dict[str, int]  # Columns by title.


class Header(NamedTuple):
    tables: tuple[Table, ...]  # A sheet may hold two side by side.
    width: int
    delimiter: str
    verb: str = ""  # Of a title such as "Mover de".

    @property
    def has_routes(self) -> bool:
        return any("FROM" in table for table in self.tables)

    @property
    def target_first(self) -> bool:
        return any(table.get("TO", 0) < table.get("FROM", 0) for table in self.tables)


class Row(NamedTuple):
    cells: list[list[Word]]  # In the usual order.
    verb: str = ""
    withdrawn: bool = False  # A column of notes says so.


def read_header(words: list[Word]) -> Header | None:
    kinds = set(kinds_of(words))
    if kinds.isdisjoint({"FROM", "PLACES"}) or any(is_sure_name(word) or is_figure(word) for word in words):
        return None
    signs = {word.value for word in words}
    delimiter = next((sign for sign in _DELIMITERS if sign in signs), "")
    cells = _cells(words, delimiter) if delimiter else _spaced_cells(words)
    if len(cells) > _WIDEST or any(len(cell) > _LONGEST_TITLE for cell in cells):
        return None
    titles = [_title(cell) for cell in cells]
    unnamed = [index for index, cell in enumerate(cells) if cell and not titles[index][0]]
    if sorted(title for title, _ in titles if title) == ["FROM", "TO"] and len(unnamed) == 1:
        titles[unnamed.pop()] = ("ARMIES", 0)
    tables = _tables(titles)
    if not tables or (not delimiter and any(not _STANDING.fullmatch(cells[at][0].value) for at in unnamed)):
        return None
    return Header(tables, len(cells), delimiter, "MOVE" if "MOVE" in kinds and len(tables) == 1 else "")


def _cells(words: list[Word], delimiter: str) -> list[list[Word]]:
    cells: list[list[Word]] = [[]]
    for word in words:
        if word.value == delimiter:
            cells.append([])
        else:
            cells[-1].append(word)
    return cells


def _spaced_cells(words: list[Word]) -> list[list[Word]]:
    """One title a word, but for "Território de origem" and "Nº de exércitos"."""
    cells: list[list[Word]] = []
    for word in words:
        if word.kind in BREAKS or word.kind == "STOP":
            continue
        if kinds_of([cell[-1] for cell in cells[-2:]]) == ["ARMIES", "FROM"] and word.kind == "ARMIES":
            cells[-2:] = [[word]]
        elif cells and cells[-1][-1].kind in ("PLACES", "MOVE") and word.kind in ("FROM", "TO"):
            cells[-1].append(word)
        else:
            cells.append([word])
    return cells


def _title(words: list[Word]) -> tuple[str, int]:
    """A column's title and, for armies, how surely it is the number ordered."""
    kinds = kinds_of(words)
    titles = [_TITLES.get(kind) for kind in kinds]
    acts = "PLACE" in kinds or "ADD" in kinds or any(_NEW.fullmatch(word.value) for word in words)
    if acts and "PLACES" not in titles:
        return "ARMIES", 3
    if "ARMIES" in titles:
        standing = any(_STANDING.fullmatch(word.value) for word in words)
        # "Nº" alone may number the rows.
        return "ARMIES", 0 if standing else 1 if len(words) == 1 and len(words[0].value) <= 2 else 2
    return next((title for title in ("TO", "FROM", "PLACES") if title in titles), ""), 0


def _tables(titles: list[tuple[str, int]]) -> tuple[Table, ...]:
    named = [(index, title) for index, (title, _) in enumerate(titles) if title]
    tables: list[Table] = [{}]
    for index, title in named:
        table = tables[-1]
        if _is_whole(table) and (title != "ARMIES" or named[-1][1] != "ARMIES"):
            tables.append({title: index})
        elif title not in table or titles[index][1] > titles[table[title]][1]:
            table[title] = index
        elif titles[index][1] == titles[table[title]][1]:
            return ()
    return tuple(tables) if all(map(_is_whole, tables)) else ()


def _is_whole(table: Table) -> bool:
    return set(table) in (set(_ROUTE), set(_PLACEMENT))


def _parted(text: str, words: list[Word]) -> Iterator[Word]:
    """Where commas part the cells, "2,3" is two of them."""
    for word in words:
        if word.kind in NUMBERS and _RUN_TOGETHER.fullmatch(text, word.start, word.end):
            for piece in _DIGITS_OR_COMMA.finditer(text, word.start, word.end):
                yield Word("CELL" if piece[0] == "," else "NUMBER", piece[0], *piece.span())
        else:
            yield word


def read_rows(header: Header, text: str, words: list[Word], in_table: bool) -> list[Row] | None:
    """The line's row in each table; None for a line that is not a row."""
    if any(word.value == header.delimiter != "" for word in words):
        cells = _cells(words, header.delimiter)
        if header.delimiter == "," and len(cells) < header.width:
            cells = _cells(list(_parted(text, words)), ",")
        filled = [cell for cell in cells if cell]
        is_row = any(is_sure_name(word) or is_figure(word) for word in words)
        lone = len(filled) == 1 and kinds_of(filled[0]) not in (["TERRITORY"], ["NUMBER"])
        if is_row and not lone and not any(cells[header.width :]):
            rows = _by_column(header, cells + [[]] * header.width)
            if rows is not None:
                return rows
    tokens = meaningful(words)
    if header.has_routes and in_table and kinds_of(tokens) == ["TERRITORY", "NUMBER"]:
        return [
            Row([tokens[:1], [], tokens[1:]])
        ]  # Right under DE PARA EXERCITOS, "Brasil 3" has lost a cell.
    shape = ["NUMBER" if word.kind in AMOUNTS else word.kind for word in tokens]
    if len(header.tables) > 1 or "AND" in kinds_of(words) or len(tokens) != header.width:
        return None
    titles = {index: title for title, index in header.tables[0].items()}
    if shape != [
        "NUMBER" if titles.get(at, "ARMIES") == "ARMIES" else "TERRITORY" for at in range(header.width)
    ]:
        return None
    return _by_column(header, [[token] for token in tokens])


def _by_column(header: Header, cells: list[list[Word]]) -> list[Row] | None:
    used = {index for table in header.tables for index in table.values()}
    notes = [kinds_of(meaningful(cell)) for index, cell in enumerate(cells) if index not in used]
    if ["TERRITORY"] in notes or ["TRADE"] in notes:
        return None
    verb = next((note[0] for note in notes if note in (["MOVE"], ["ATTACK"], ["PLACE"])), "")
    withdrawn = any("RETRACT" in note or "IF" in note for note in notes)
    has_total = any(word.kind == "COUNTED" for cell in cells for word in cell)
    rows = []
    for table in header.tables:
        *places, armies = (cells[table[title]] for title in (_ROUTE if "FROM" in table else _PLACEMENT))
        named = [word for place in places for word in place]
        if any(map(is_figure, named)) or any(word.kind in ("TERRITORY", "JOKER") for word in armies):
            return None
        if "TRADE" in kinds_of(named):
            return None
        is_total = "COUNTED" in kinds_of(named) and NAMES.isdisjoint(kinds_of(named))
        # A row with no name may be a total, labelled in any column, or a spare row that shows 0.
        lost_its_name = any(is_figure(word) and word.value != "0" for word in armies) and not has_total
        if (meaningful(named) and not is_total) or lost_its_name:
            places = [place for place in places if meaningful(place) or verb != "PLACE"] or [[]]
            rows.append(Row([cell * bool(meaningful(cell)) for cell in (*places, armies)], verb, withdrawn))
    return rows
