"""How well commands in people's words are read: python -m tests.benchmarks.wishes [FILE.jsonl ...]

A case is a line of JSON: the `text` that Ana mails on a Wednesday, the commands that it `does` (none for
chat), `whom` it nudges, and `until` when the computer is to play. A `trip` has instead the first and last
days of that, and an `answer` is her yes or no to a vote on its `matter`.
All are model-written and model-labelled, and the cues have been tuned to those in tests/data/wishes.jsonl:
only a fresh file measures them.
"""

import json
import sys
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from moderator.editions.load import bundled
from moderator.home.spans import begins_later, days_ahead, first_span
from moderator.mail.incoming import read_file
from moderator.reader.assent import vote_in
from moderator.reader.read import read
from moderator.reader.reading import ANSWERS, Situation
from tests.paths import TABLES

FILE = TABLES.parent.with_name("wishes.jsonl")
PLAYERS = {"vermelho": "Ana", "azul": "Bruno", "verde": "Carla", "amarelo": "Davi"}
PLAYERS |= {"preto": "Elisa", "branco": "Fábio"}
NOW, ZONE = datetime(2027, 3, 3, 13, tzinfo=UTC), "America/Sao_Paulo"
QUESTIONS = {"who", "orders", "help"}  # An answer that was not asked for harms nobody.


def until(command):
    if begins_later(command.value, NOW, ZONE):
        return "ahead"
    span = first_span(command.values, NOW, ZONE)
    if not isinstance(span, datetime):
        return "round" if span else ""
    return "later" if (span.date() - NOW.date()).days > 6 else f"{span:%a}".lower()


def trip(reading):
    if not (command := next((each for each in reading.commands if each.name == "autopilot"), None)):
        return "vague", ""
    if not begins_later(command.value, NOW, ZONE):
        start, end = "now", first_span(command.values, NOW, ZONE)
    elif days := days_ahead(command.value, NOW, ZONE):
        start, end = str(days[0].date()), days[1]
    else:
        return "vague", ""
    return start, str(end.date()) if isinstance(end, datetime) and end.year == NOW.year else ""


def answer(reading, case):
    vote = vote_in(reading, case["text"].split("\n"), case["matter"])
    return "" if not vote else "no" if vote.value == "against" else "yes"


def verdict(case):
    """right, missed, inexact (other players or another time), or acted (on what she did not ask for)."""
    reading = read(read_file("mail.txt", case["text"].encode(), ()), Situation(bundled(), PLAYERS))
    if "answer" in case:
        return (
            "right" if (given := answer(reading, case)) == case["answer"] else "acted" if given else "missed"
        )
    if "trip" in case:
        (start, end), (first, last) = trip(reading), case["trip"]
        if start != first:
            return "missed" if start == "vague" else "acted"
        return "right" if end == last else "inexact"
    said, wanted = {each.name for each in reading.commands} - {*ANSWERS}, {*case["does"]}
    if said - wanted - QUESTIONS:
        return "acted"
    if wanted - said:
        return "missed"
    whom = {name for each in reading.commands if each.name == "nudge" for name in each.values} - {"Ana"}
    ends = next((until(each) for each in reading.commands if each.name == "autopilot"), "")
    return "right" if (said, whom, ends) == (wanted, {*case["whom"]}, case["until"]) else "inexact"


def verdicts(file):
    cases = map(json.loads, Path(file).read_text("utf-8").splitlines())
    return {case["text"]: verdict(case) for case in cases}


def main():
    for file in sys.argv[1:] or [FILE]:
        found = verdicts(file)
        print(f"{Path(file).name}: of {len(found)},", dict(Counter(found.values()).most_common()))


if __name__ == "__main__":
    main()
