"""Doubts that the rest of the mail, or the sum of his armies, settles."""

from collections.abc import Sequence

from msgspec.structs import replace

from moderator.reader.book import RECENT, Line, Placing, Route, Share, armies_of, lands_of
from moderator.reader.clauses import DOING, MOODS
from moderator.reader.edits import Edits
from moderator.reader.ledger import Doubt
from moderator.reader.words import AMOUNTS, LINKS, NUMBERS
from moderator.rules.orders import Attack, Move, Placement

_NEVER_COVERED = ("doubtful", "bad_number", "no_such_order", "empty_cell", "too_long")
_SHARES = ("REST", "BONUS", "FREE")
_UNSURE = {"IF", "HEDGE", "MUSE", "WHEN", "NEVER", "PERSON", "OR"}


def settle(edits: Edits) -> None:
    ledger = edits.ledger
    settled = (_is_covered, _completes, _shares_a_target)
    ledger.doubts = [each for each in ledger.doubts if not any(way(edits, each) for way in settled)]
    _take_what_adds_up(edits)


def _is_covered(edits: Edits, doubt: Doubt) -> bool:
    """Other orders say what it left out: "Quero o Egito. Mando 3 do Sudão", "Da China saem 2: …"."""
    trouble = doubt.problem.trouble
    if trouble == "unchanged":
        return doubt.is_meant and edits.ledger.has_taken_after(doubt.words[-1])
    if edits.sight.blind or trouble in _NEVER_COVERED or "TRADE" in doubt.kinds:
        return False
    named = {word.value for word in doubt.words if word.kind == "TERRITORY"}
    about = [line for line in edits.lines[-RECENT:] if named <= {*lands_of(line)}]
    amounts = [word for word in doubt.words if word.kind in (AMOUNTS if trouble == "which" else NUMBERS)]
    if not amounts:
        is_sent = {"SEND", "TO"} <= doubt.kinds and edits.sight.marching and len(named) == 1
        return bool(named) and any(lands_of(line)[-1] in named or not is_sent for line in about)
    sums = {sum(map(armies_of, about)), *(armies_of(line) for line in about if named)}
    return len(about) > 1 and all(
        w.kind == "ALL" or (w.kind == "NUMBER" and int(w.value) in sums) for w in amounts
    )


def _completes(edits: Edits, doubt: Doubt) -> bool:
    """Takes an order with no amount, if only one will do."""
    ledger, sight = edits.ledger, edits.sight
    if any(map(_has_a_stray_amount, ledger.doubts[:RECENT])):
        return False
    if doubt.problem.trouble != "no_number" or not (doubt.options and doubt.options[0].is_loose):
        return False
    if _runs_into_talk(edits, doubt):
        return False
    line, everything = doubt.options[0].adds[0], [*edits.standing, *edits.lines]
    if isinstance(line, Route):
        if (
            not sight.marching
            or sight.spare(line.origin, everything if ledger.has_cue("ALSO") else edits.lines) != 1
        ):
            return False
        if isinstance(line, Move) and not doubt.kinds & (LINKS | DOING):
            return False  # Two lands of his side by side may be a list.
        line = replace(line, armies=1)
    elif not edits.purse or edits.purse.left(edits.lines if ledger.has_cue("FIX") else everything) <= 0:
        return False
    edits.lines.append(line)
    ledger.taken.append(doubt.words)
    ledger.inferred = True
    return True


def _runs_into_talk(edits: Edits, doubt: Doubt) -> bool:
    """ "atacar a França não compensa" """
    return any(each.words[0].kind == "NEVER" for each in edits.ledger.clauses_after(doubt.words[-1]))


def _has_a_stray_amount(doubt: Doubt) -> bool:
    """But "faltou um" only says what is left."""
    trouble, is_counted = doubt.problem.trouble, doubt.kinds & {"NUMBER", "ALSO"} == {"NUMBER"}
    return (trouble == "bad_number" and doubt.is_meant) or (trouble == "no_place" and is_counted)


def _shares_a_target(edits: Edits, doubt: Doubt) -> bool:
    """ "2 do Congo e 2 da Argélia atacam o Sudão" """
    ledger, end = edits.ledger, doubt.words[-1].end
    joined = [
        words
        for words in ledger.taken[-RECENT:]
        if words[0].kind in ("AND", "WITH", "PLUS") and 0 < words[0].start - end < 3
    ]
    if (
        doubt.problem.trouble != "which"
        or not joined
        or len(doubt.named) != 1
        or not doubt.kinds & {"FROM", "WITH"}
    ):
        return False
    named = [word.value for word in joined[0] if word.kind == "TERRITORY"]
    targets = {
        line.target
        for line in edits.lines[-RECENT:]
        if isinstance(line, Attack) and [line.origin] == named[:1]
    }
    fitting = [
        each
        for each in doubt.options
        if not each.is_loose
        and not each.drops
        and len(each.adds) == 1
        and targets == {*lands_of(each.adds[0])[1:]}
    ]
    if len(fitting) == 1:
        edits.lines += fitting[0].adds
        ledger.inferred = True
    return len(fitting) == 1


def _take_what_adds_up(edits: Edits) -> None:
    """Placements in doubt only for the words around them are meant, if they place just what is left."""
    ledger, purse = edits.ledger, edits.purse
    placements = [(doubt, _placements_in(edits, doubt)) for doubt in ledger.doubts[:RECENT] if purse]
    found = [doubt for doubt, placed in placements if placed]
    is_playing = edits.lines or ledger.said or any("PLACE" in doubt.kinds for doubt in found)
    if not (purse and found and is_playing):
        return
    lines = [*edits.lines, *(line for _, placed in placements for line in placed)]
    for old in ([], edits.standing):
        if purse.left([*old, *edits.lines]) > 0 and purse.left([*old, *purse.shared(old, lines)]) == 0:
            edits.lines, ledger.inferred = lines, True
            ledger.taken += [doubt.words for doubt in found]
            ledger.doubts = [doubt for doubt in ledger.doubts if doubt not in found]
            return


def _placements_in(edits: Edits, doubt: Doubt) -> Sequence[Line]:
    """Its one meaning or, where it has none, what its one land of his and its one amount would come to."""
    if len(doubt.options) > 1 or doubt.kinds & (_UNSURE if edits.lines else _UNSURE | {"DID"}):
        return ()
    for option in doubt.options:
        is_sure = not (option.drops or option.is_loose)
        return option.adds if is_sure and all(isinstance(line, Placing) for line in option.adds) else ()
    amounts = [word for word in doubt.words if word.kind in AMOUNTS | {*_SHARES}]
    lands = [land for land in doubt.named if edits.sight.holds(land)]
    if len(amounts) != 1 or len(lands) != 1 or doubt.kinds & MOODS.keys():
        return ()
    if amounts[0].kind == "NUMBER":
        return [Placement(lands[0], int(amounts[0].value))] * bool(doubt.kinds & {"PLACE", "SEND"})
    return [Share(lands[0], amounts[0].kind)] * (amounts[0].kind in _SHARES and bool(doubt.kinds & LINKS))
