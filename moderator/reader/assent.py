"""Reads the answer to a question of ours that takes a yes or a no."""

import re
from collections.abc import Sequence

from moderator.reader.commands import in_capitals
from moderator.reader.cues import cue
from moderator.reader.intent import DOUBT
from moderator.reader.reading import Command, Gist, Reading
from moderator.reader.words import folded

_LONGEST_ANSWER = 500  # Characters.
_CLAUSE, _ANSWERING_CLAUSES = re.compile(r"\w[\w ]*"), 3
_QUESTION, _BUT = re.compile(r"[\w -]*\?"), re.compile(r"\b(?:mas|porem|so que|menos|exceto|but|except)\b")
_DRAWN_OUT = re.compile(r"([^\Wk])\1{2,}")


def gist(lines: Sequence[str], reading: Reading) -> Gist:
    """ "sim, fui eu" agrees, and "ok, mas não fui eu" must not."""
    filled = [line for line in lines if line.strip()]
    text = folded("\n".join(filled)[:_LONGEST_ANSWER])
    if reading.says("no"):
        return "no"
    clauses = [each.strip() for each in _CLAUSE.findall(text)[:_ANSWERING_CLAUSES]]
    agrees, refuses = (any(map(cue(f"(LEAD_IN )*{name}").match, clauses)) for name in ("AGREES", "REFUSES"))
    agrees |= reading.says("yes")
    if agrees != refuses and not cue("WAVERS").search(text):
        if refuses:
            return "no"
        if not DOUBT.search(cue("AGREES").sub("", text)):
            return "yes" if _is_nothing_but("AGREES|THANKS|ADDS_NOTHING", text) else "leaning"
    if cue("THANKS").search(text) and _is_nothing_but("THANKS", text):
        return "thanks"
    return "command" if len(filled) == 1 and in_capitals(filled[0]) else ""


def _is_nothing_but(cues: str, text: str) -> bool:
    rests = (cue(f"{cues}|LEAD_IN").sub("", clause.strip()) for clause in _CLAUSE.findall(text))
    return "?" not in text and not any(rest.strip() for rest in rests)


def vote_in(reading: Reading, choice: str) -> Command | None:
    """In answer to our question about that choice. A draw cannot be undone, so it takes a bare yes."""
    if given := next((each for each in reading.commands if each.name == "vote"), None):
        return Command("vote", ("against", choice)) if given.values in (("none",), ("against",)) else given
    if reading.changes_orders or reading.notes:
        return None
    if reading.gist == "yes" or (reading.gist == "leaning" and choice != "draw"):
        return Command("vote", (choice,))
    return Command("vote", ("against", choice)) if reading.gist == "no" else None


def takes_the_suggestion(lines: Sequence[str]) -> bool:
    """And says nothing else."""
    text = folded("\n".join(lines)[:_LONGEST_ANSWER])
    return bool(cue("SUGGESTION").search(text)) and _is_nothing_but(
        "SUGGESTION|AGREES|THANKS|ADDS_NOTHING|GOES_AHEAD", text
    )


def has_a_but(lines: Sequence[str]) -> bool:
    return bool(_BUT.search(folded("\n".join(lines)[:_LONGEST_ANSWER])))


def answer_to_invitation(lines: Sequence[str]) -> Command | None:
    """The last answer starts the game, so a doubt leaves it open. What follows a "mas" counts most."""
    text = _DRAWN_OUT.sub(r"\1", folded("\n".join(lines).strip()[:_LONGEST_ANSWER]))
    if text.startswith("👍") and not _CLAUSE.search(text):
        return Command("join")
    text = _QUESTION.sub(".", cue("WHY_NOT").sub("topo.", cue("TAG").sub(".", text)))
    if cue("UNDECIDED").search(text):
        return None
    for part in reversed(_BUT.split(text)):
        if answers := {name for clause in _CLAUSE.findall(part) if (name := _rsvp(clause.strip()))}:
            return Command(answers.pop()) if len(answers) == 1 else None
    return None


def _rsvp(clause: str) -> str:
    if cue("WOULD_NOT_MISS").search(clause):
        return "join"
    if cue("^(LEAD_IN )*REFUSES|DECLINES").search(clause):
        return "decline"
    found = cue("^(LEAD_IN )*AGREES|JOINS").search(clause)
    return "join" if found and not cue("NOT|ANOTHER").search(clause[: found.start()]) else ""
