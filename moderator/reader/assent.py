"""Reads the answer to a question of ours that takes a yes or a no."""

import re
from collections.abc import Sequence

from moderator.reader.commands import in_capitals, read_command
from moderator.reader.cues import cue
from moderator.reader.intent import DOUBT
from moderator.reader.reading import Command, Gist, Reading
from moderator.reader.words import folded

_LONGEST_ANSWER = 500  # Characters.
_CLAUSE, _ANSWERING_CLAUSES = re.compile(r"\w[\w ]*"), 3
_QUESTION = re.compile(r"[\w -]*\?")
_THUMB = re.compile(r"\A\s*👍\W*\Z")
_DRAWN_OUT = re.compile(r"([^\Wk])\1{2,}")


def gist(lines: Sequence[str], reading: Reading) -> Gist:
    """ "sim, fui eu" agrees, and "ok, mas não fui eu" must not."""
    filled = [line for line in lines if line.strip()]
    text = folded(_THUMB.sub("sim", "\n".join(filled))[:_LONGEST_ANSWER])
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


def says_send_it(lines: Sequence[str]) -> bool:
    """And nothing else."""
    text = folded("\n".join(lines)[:_LONGEST_ANSWER])
    return bool(cue("SEND_IT|AGREES").search(text)) and _is_nothing_but(
        "SEND_IT|AGREES|THANKS|ADDS_NOTHING", text
    )


def whose_it_is(lines: Sequence[str]) -> str:
    """ "orders" or "send", of a held mail that may be either."""
    text = _opening(lines)
    said = [name for name, cues in (("orders", "FOR_US"), ("send", "FOR_THEM")) if cue(cues).search(text)]
    return said[0] if len(said) == 1 and not DOUBT.search(text) else ""


def _opening(lines: Sequence[str]) -> str:
    """The first paragraph that is more than a greeting. What is below it may be a signature."""
    paragraphs = re.split(r"\n\s*\n", folded("\n".join(lines).strip()[:_LONGEST_ANSWER]))
    return next((each for each in paragraphs if not cue(r"GREETING\W*").fullmatch(each)), "")


def asks_for_a_change(lines: Sequence[str]) -> bool:
    return bool(cue("BUT|LEAVES_OUT").search(_opening(lines)))


def answer_to_invitation(lines: Sequence[str]) -> Command | None:
    """The last answer starts the game, so any doubt leaves it open."""
    bare = {each.name for line in lines if (each := read_command(line))} & {"yes", "no"}
    text = _DRAWN_OUT.sub(r"\1", _THUMB.sub("sim", _opening(lines)))
    text = _QUESTION.sub(".", cue("WHY_NOT").sub("topo.", cue("TAG").sub(".", text)))
    parts = [
        {_rsvp(clause.strip()) for clause in _CLAUSE.findall(part)} - {""} for part in cue("BUT").split(text)
    ]
    answers = {"join" if name == "yes" else "decline" for name in bare}.union(*parts)
    # "Quero jogar, mas estou viajando" is no yes, though "Topo, mas viajo dia 10" is.
    is_hedged = len(parts) > 1 and not parts[-1] and not cue("^(LEAD_IN )*AGREES").search(text)
    if len(answers) != 1 or cue("UNDECIDED").search(text) or (is_hedged and answers == {"join"}):
        return None
    return Command(answers.pop())


def _rsvp(clause: str) -> str:
    if cue("WOULD_NOT_MISS").search(clause):
        return "join"
    if found := cue("^(LEAD_IN )*REFUSES|DECLINES").search(clause):
        is_of_one_day = cue("ONE_DAY").search(clause)
        return "" if is_of_one_day or cue("NOT").search(clause[: found.start()]) else "decline"
    joins = cue("^(LEAD_IN )*AGREES|^((LEAD_IN|BEFORE_JOINING) )*JOINS").search(clause)
    return "join" if joins and not cue("ANOTHER_TIME").search(clause) else ""
