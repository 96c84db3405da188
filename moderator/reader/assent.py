"""Reads the answer to a question of ours that takes a yes or a no."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from moderator.editions.edition import Edition
from moderator.reader.commands import in_capitals
from moderator.reader.cues import cue
from moderator.reader.intent import DOUBT
from moderator.reader.reading import Command, Gist, Reading
from moderator.reader.words import folded

_LONGEST_ANSWER = 500  # Characters.
_TOP_LINES = 5
_CLAUSE, _ANSWERING_CLAUSES = re.compile(r"\w[\w ]*"), 3
_AND = re.compile(r"\A\W*(?:(?:e|and) )?")
_QUESTION = re.compile(r"[\w -]*\?")
_REPLY = re.compile(r"\Ares?:")
_THUMB = re.compile(r"\A\s*👍\W*\Z")
_DRAWN_OUT = re.compile(r"([^\Wk])\1{2,}")


def gist(lines: Sequence[str], reading: Reading) -> Gist:
    """ "sim, fui eu" agrees, and "ok, mas não fui eu" must not."""
    filled = [line for line in lines if line.strip()]
    text = _text(filled)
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


def opens_with_a_yes(lines: Sequence[str]) -> bool:
    return bool(cue(r"\W*(LEAD_IN\W+)*PLAIN_YES").match(_text([line for line in lines if line.strip()][:1])))


def _is_nothing_but(cues: str, text: str) -> bool:
    rests = (cue(f"{cues}|LEAD_IN").sub("", clause.strip()) for clause in _CLAUSE.findall(text))
    return "?" not in text and not any(rest.strip() for rest in rests)


def vote_in(reading: Reading, lines: Sequence[str], choice: str) -> Command | None:
    """In answer to our question about that choice. A draw cannot be undone, so it takes a bare yes."""
    if given := next((each for each in reading.commands if each.name == "vote"), None):
        return Command("vote", ("against", choice)) if given.values in (("none",), ("against",)) else given
    if reading.changes_orders or reading.notes:  # Then an "ok" or a "não" may be about those.
        is_firm = reading.gist in ("yes", "leaning") and cue("FIRM_YES").match(_text(lines))
        is_plain = choice != "draw" and not (reading.notes or reading.says("trial"))
        return Command("vote", (choice,)) if is_firm and is_plain else None
    if reading.gist == "yes" or (reading.gist == "leaning" and choice != "draw"):
        return Command("vote", (choice,))
    return Command("vote", ("against", choice)) if reading.gist == "no" else None


def says_only(lines: Sequence[str], cues: str) -> bool:
    """One of these cues, and besides it at most a yes and some courtesy."""
    text = _text(lines)
    return bool(cue(cues).search(text)) and _is_nothing_but(f"{cues}|AGREES|THANKS|ADDS_NOTHING|POLITE", text)


def says_near_the_top(lines: Sequence[str], cues: str) -> bool:
    return bool(cue(cues).search(folded("\n".join(lines[:_TOP_LINES]))))


def games_named(lines: Sequence[str], games: Sequence[str], cues: str = "IN_A_GAME") -> list[str]:
    """After a word that makes a game of it, as its name may be any word."""
    text = _text(lines)
    starts = [text[found.end() :].lstrip() for found in cue(cues).finditer(text)]
    return [
        name
        for name in games
        if any(re.match(rf"{re.escape(folded(name))}(?![\w-])", each) for each in starts)
        or any(heads(line, name) for line in lines[:_TOP_LINES])
    ]


def heads(line: str, game: str) -> bool:
    """It is only that game's name, or begins with it and a colon."""
    head = _REPLY.sub("", folded(line[:_LONGEST_ANSWER])).partition(":")[0]
    before, name, after = head.rpartition(folded(game))
    return bool(name) and not re.search(r"\w", after + cue("BEFORE_A_GAME").sub("", before))


def speaks_of_the_suggestion(lines: Sequence[str]) -> bool:
    return bool(cue("SUGGESTION").search(_text(lines)))


def beside_the_suggestion(lines: Sequence[str]) -> tuple[str, ...]:
    """The rest of a mail that opens by taking it."""
    first, *rest = [*dropwhile(lambda line: not line.strip(), lines)] or [""]
    found = cue("TAKES_THE_SUGGESTION").match(folded(first[:_LONGEST_ANSWER]))
    return (_AND.sub("", first[found.end() :]), *rest) if found else ()


def _text(lines: Sequence[str]) -> str:
    return folded(_THUMB.sub("sim", "\n".join(lines).strip())[:_LONGEST_ANSWER])


def _paragraphs(lines: Sequence[str]) -> list[str]:
    """As far as a legal notice."""
    return list(
        takewhile(lambda each: not cue("DISCLAIMER").search(each), re.split(r"\n\s*\n", _text(lines)))
    )


def asks_for_a_change(lines: Sequence[str]) -> bool:
    """Lower down only a paragraph's first words count, as the rest may be a signature's motto."""
    first, *rest = _paragraphs(lines) or [""]
    return bool(cue("BUT|LEAVES_OUT").search(first) or any(map(cue("BUT|LEAVES_OUT").match, rest)))


def answer_to_invitation(lines: Sequence[str]) -> Command | None:
    """The last answer starts the game, so any doubt leaves it open."""
    paragraphs = _paragraphs(lines)
    if len(paragraphs) > 1 and "\n" in paragraphs[-1] and _answers(paragraphs[-1]) == {"join"}:
        paragraphs.pop()  # "Conte comigo!", above his name and trade.
    text = _DRAWN_OUT.sub(r"\1", "\n".join(paragraphs))
    text = _QUESTION.sub(".", cue("WHY_NOT").sub("topo.", cue("TAG").sub(".", text)))
    answers, parts = _answers(text), cue("BUT").split(text)
    # "Quero jogar, mas estou viajando" is no yes, though "Topo, mas viajo dia 10" is.
    is_hedged = len(parts) > 1 and not _answers(parts[-1]) and not cue("FIRM_YES").search(parts[0])
    if cue("UNDECIDED").search(text):
        return None
    if answers == {"decline"}:
        return Command("decline")
    return Command("join") if answers == {"join"} and not is_hedged else None


def colour_in(lines: Sequence[str], edition: Edition) -> Command | None:
    """ "Topo! Quero o azul", if he names no other."""
    spellings = {
        folded(spelling): colour.name for colour in edition.colours.values() for spelling in colour.spellings
    }
    text, either = "\n".join(_paragraphs(lines)), "|".join(map(re.escape, spellings))
    named = list(re.finditer(rf"\b({either})s?\b", text))
    if len({spellings[each[1]] for each in named}) != 1:
        return None
    before = re.split(r"[,.!?\n]", text[: named[0].start()])[-1].rstrip()
    is_wanted = cue("WANTS_COLOUR$").search(before) and not cue("NOT").search(before)
    return Command("colour", (spellings[named[0][1]],), is_wish=True) if is_wanted else None


def _answers(text: str) -> set[str]:
    """A denial after a yes may take it back."""
    found = set[str]()
    for clause in map(str.strip, _CLAUSE.findall(cue("BUT").sub(",", text))):
        if name := _rsvp(clause) or ("doubt" if "join" in found and cue("NOT").search(clause) else ""):
            found.add(name)
    return found


def _rsvp(clause: str) -> str:
    if cue("WOULD_NOT_MISS").search(clause):
        return "join"
    if found := cue("^(LEAD_IN )*REFUSES|DECLINES").search(clause):
        is_unsure = cue("ONE_DAY").search(clause) or cue("NOT").search(clause[: found.start()])
        return "doubt" if is_unsure else "decline"
    joins = cue("^(LEAD_IN )*AGREES|^((LEAD_IN|BEFORE_JOINING) )*JOINS").search(clause)
    return "join" if joins and not cue("ANOTHER_TIME").search(clause) else ""
