"""The mail that a choice's button writes: changes to his standing orders, in our own notation."""

import re
from itertools import groupby

from moderator.editions.edition import LANGUAGES
from moderator.editions.notation import write_order
from moderator.reader.drafts import Meaning
from moderator.reader.ledger import Ledger
from moderator.reader.reading import Situation
from moderator.reader.words import Word, folded, kinds_of
from moderator.rules.orders import Order

_CANCEL, _MORE = re.compile("CANCELA? "), re.compile(r"(?:MAIS|PLUS) \d|(?:TAMBÉM|ALSO) ")
_ALSO = re.compile("(?:TAMBÉM|ALSO) .* > ")
_OF_A_PLACEMENT = ["RETRACT", "TERRITORY", "CELL", "NUMBER"]


def is_a_tap(ledger: Ledger, lines: list[list[Word]]) -> bool:
    texts = [ledger.text[line[0].start : line[-1].end] for line in _of_orders(lines)]
    return bool(texts) and all(_CANCEL.match(text) or _MORE.match(text) for text in texts)


def _of_orders(lines: list[list[Word]]) -> list[list[Word]]:
    return [line for line in lines if any(word.kind in ("TERRITORY", "TRADE") for word in line)]


def _parted(ledger: Ledger, line: list[Word]) -> list[list[Word]]:
    """Those of a button that were typed on one line, as our older mail spelt them."""
    runs = groupby(line, lambda word: word.value in ("/", ";"))
    parts = [[*words] for is_between, words in runs if not is_between]
    is_spelt = len(parts) > 1 and all(is_a_tap(ledger, [part]) for part in parts)
    return parts if is_spelt else [line]


def take_taps(ledger: Ledger, lines: list[list[Word]]) -> None:
    """Beside any other order such lines were typed, and are read as the rest is."""
    lines[:] = [part for line in lines for part in _parted(ledger, line)]
    lines = _of_orders(lines)
    texts = [ledger.text[line[0].start : line[-1].end] for line in lines]
    cancels = [(line, text) for line, text in zip(lines, texts, strict=True) if _CANCEL.match(text)]
    if ledger.sight.blind or not is_a_tap(ledger, lines):
        placed = [(each.territory, str(each.armies)) for each in ledger.sight.situation.standing.placements]
        for line, text in zip(lines, texts, strict=True):
            if kinds_of(line) == _OF_A_PLACEMENT and (
                _CANCEL.match(text) or (line[1].value, line[3].value) in placed
            ):
                del line[2]  # That comma parts no clauses.
        return
    ledger.cues |= {"KEEP"} if any(map(_ALSO.match, texts)) else set()
    standing = _as_written(ledger.sight.situation) if cancels else {}
    found = [(line, standing.get(folded(text.partition(" ")[2]))) for line, text in cancels]
    if any(not order and kinds_of(line) == _OF_A_PLACEMENT for line, order in found):
        # What it adds was in place of an order that has since changed.
        ledger.doubt("no_such_order", [word for line in lines for word in line])
        for line in lines:
            _blank(line)
        return
    for line, order in found:
        if order:
            ledger.take(Meaning(0, drops=(order,)), line[:])
            ledger.cues |= {"KEEP", "MORE"}
            _blank(line)


def _blank(line: list[Word]) -> None:
    line[:] = [line[0]._replace(kind="STOP")]


def _as_written(situation: Situation) -> dict[str, Order]:
    """His standing orders, by their folded text in either language."""
    return {
        folded(write_order(situation.edition, situation.names, language, order)): order
        for order in reversed(situation.standing.lines)
        for language in LANGUAGES
    }
