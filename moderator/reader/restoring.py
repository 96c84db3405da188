"""An order that he has just cancelled, and that he asks to have back: "volta o ataque à China"."""

from itertools import takewhile

from moderator.reader.book import touches
from moderator.reader.clauses import DOING, SUBJECTS, THINGS
from moderator.reader.cues import cue
from moderator.reader.drafts import Meaning
from moderator.reader.ledger import Ledger
from moderator.reader.words import Word, folded, is_sure_name, kinds_of, strike_out
from moderator.rules.orders import Attack

_SAYS_MORE = THINGS | DOING | SUBJECTS | {"IF", "WHEN", "HEDGE", "MUSE", "BUT", "RETRACT", "NEVER"}
_REGRETS = ("nao", "esquec", "ignor", "forget")  # "Não, esquece o que eu disse" is about the cancelling.
_LONGEST = 300  # Characters.


def take_restoring(ledger: Ledger, lines: list[list[Word]]) -> None:
    """Only where that is all that the mail says of his orders."""
    dropped = ledger.sight.situation.dropped.lines
    if not dropped or len(ledger.text) > _LONGEST:
        return
    words = [word for line in lines for word in line]
    if not (said := _request(ledger.text, words)):
        return
    before = words[: words.index(said[0])]
    in_its_clause = list(takewhile(lambda word: word.kind not in ("STOP", "CELL"), reversed(before)))
    taken = [*said, *(w for w in before if w.value.startswith(_REGRETS) and w not in in_its_clause)]
    if any(w.kind in _SAYS_MORE or w.value in ("undo", "pass", "?") for w in words if w not in taken):
        return
    names = [word.value for word in said if is_sure_name(word)]
    found = [x for x in (*ledger.book.standing, *dropped) if all(touches(x, [name]) for name in names)]
    if len(found) != 1 or found[0] not in dropped:
        return
    if isinstance(found[0], Attack) or "ATTACK" not in kinds_of(said):
        ledger.take(Meaning(0, (found[0],), is_guess=True), said)
        ledger.cues |= {"KEEP", "MORE"}
        strike_out(lines, {word.start for word in taken})


def _request(written: str, words: list[Word]) -> list[Word]:
    text = folded(written)
    for name in filter(is_sure_name, words):
        text = text[: name.start] + "_" * (name.end - name.start) + text[name.end :]
    asked = cue("HAVE_IT_BACK").search(text)
    return [word for word in words if asked.start() <= word.start < asked.end()] if asked else []
