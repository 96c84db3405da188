"""Hears what a player asks of the moderator in his own words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from moderator.reader.cues import cue, wish_of
from moderator.reader.reading import Command
from moderator.reader.times import LONGEST_CLAUSE, SENTENCE, tidied, times_of
from moderator.reader.words import AMOUNTS, NUMBERS, Word, folded, is_sure_name
from moderator.rules.board import Seat

# These do too much to be done on a guess, so he is only told how.
_EXPLAINED = ("vote_pause", "vote_extend", "vote_draw", "holiday", "resign")
# Among orders, "peraí" begins a correction, "socorro" is a cry, and "pode continuar" is PRONTO.
_ONLY_ALONE = ("wait", "help", "rules", "position", "resume", "language", "rematch", "ranking")
_OF_A_TURN = ("COMMAND", "TRADE", "MOVE", "RETRACT")
_OF_ORDERS = ("TERRITORY", "TRADE")

# A comma or an "e" in a list of names parts no clauses.
_NAME = r" *(?:(?:p|pr[oa]|para|em|ao|[dn]?[oa]|seu|dona)[ /]+){0,2}P+"
_PAUSE = re.compile(
    rf"(?<=[\dL])\n|[,;:(\n](?!{_NAME}(?:,| e\b| and\b|\W*$))"
    rf"|\b(?:mas|but|entao|(?:e|and)(?! que\b|{_NAME}))\b"
)
_SUPPOSING = re.compile(r" (?:(?:que )?(?:eu )?tenho )?(?:(?:se|if)(?: eu| i)?|de eu|de(?= L| atac)|of)\b")
_A_NAME = re.compile(r" +([dn]?[oa] +)?([A-ZÀ-Ý][a-zà-ÿ]{2,})\W*")
_A_NICKNAME = re.compile(r"(?:[oa] )?(\w+)")
_LONGEST_MESSAGE = 500  # Characters.
_SHORTEST_WRAPPED = 60  # Characters of a line.
_MOST_CLAUSES = 60


class Wish(NamedTuple):
    command: Command
    start: int
    taken: frozenset[int]  # The places in the text that are not to be read again.


class Wishes:
    """In `plain`, a land's name is a run of L and a player's a run of P."""

    def __init__(self, text: str, words: Sequence[Word], names: Mapping[Seat, str]) -> None:
        self.text, self.words, self.names = text, words, names
        self.folded = folded(text[: words[-1].end if words else 0])
        lands = [word for word in words if is_sure_name(word) or word.kind == "CONTINENT"]
        people = (word for word in words if word.kind == "PERSON")
        self.people = [word for word in people if not cue("COMPUTER").match(self._at(word))]
        emoji = [word for word in words if word.kind == "CELL" and not word.value.isascii()]
        letters = list(self.folded.replace("-", " "))
        for mask, masked in (("L", lands), ("P", self.people), (",", emoji)):
            for word in masked:
                letters[word.start : word.end] = mask * (word.end - word.start)
        self.plain = "".join(letters)
        self.has_orders = bool(lands) or any(map(self._is_of_armies, words))

    def __iter__(self) -> Iterator[Wish]:
        clauses = list(islice(self._clauses(), _MOST_CLAUSES))
        wishes = _with_one_trip(list(self._sure(clauses)))
        if wishes or self.has_orders or any(word.kind in _OF_A_TURN for word in self.words):
            return iter(wishes)
        likely = (self._message(sentence, start, "MAY_TELL") for sentence, start, _ in clauses)
        return islice(filter(None, likely), 1)

    def _sure(self, clauses: Sequence[tuple[re.Match[str], int, int]]) -> Iterator[Wish]:
        told = 0
        if asking := self._asking_the_odds():
            yield Wish(Command("trial", is_wish=True), 0, asking)
        if standby := cue(r"IF_HE_MISSES[^.!?L]{0,60}PLAY FOR_ME").search(self.plain):
            yield Wish(
                Command("help", ("stand_by",), is_wish=True),
                standby.start(),
                frozenset(range(*standby.span())),
            )
        for sentence, start, end in clauses:
            if start < told:
                continue
            # It is made where no land is named, so it can take no order with it.
            after_lands = max(start, self.plain.rfind("L", start, end) + 1)
            if wish := self._wish(sentence, after_lands, end):
                yield wish
            elif wish := self._message(sentence, start, "TELLS"):
                told = max(wish.taken)
                yield wish

    def _asking_the_odds(self) -> frozenset[int]:
        """The words that make a question of its orders, if all of them are asked about."""
        taken: set[int] = set()
        for each in (sentence for sentence in SENTENCE.finditer(self.plain) if "L" in sentence[0]):
            start, end = each.span()
            if not (found := cue("ODDS").search(each[0][:LONGEST_CLAUSE])):
                return frozenset()
            supposing = _SUPPOSING.match(each[0], found.end())
            taken.update(range(start + found.start(), start + (supposing or found).end()))
            taken.update(range(start + len(each[0].rstrip("?!")), end))
        return frozenset(taken)

    def _at(self, word: Word) -> str:
        return self.folded[word.start : word.end]

    def _is_of_armies(self, word: Word) -> bool:
        is_figure = word.kind in NUMBERS and self._at(word).isdecimal()
        return is_figure and not cue("UNIT").match(self.plain[word.end : word.end + 10].lstrip())

    def _named(self, start: int, end: int) -> list[str]:
        return [self.names[word.value] for word in self.people if start <= word.start < end]

    def _clauses(self) -> Iterator[tuple[re.Match[str], int, int]]:
        """Each with its sentence, as far as a condition."""
        for sentence in SENTENCE.finditer(self.plain):
            found = _PAUSE.finditer(self.plain, *sentence.span())
            pauses = [each for each in found if self.text[each.start()] not in "éÉ"]
            starts = [sentence.start(), *(pause.end() for pause in pauses)]
            for start, end in zip(starts, [*(each.start() for each in pauses), sentence.end()], strict=True):
                if cue("IF").match(self.plain[start:end].lstrip()):
                    break
                if self.plain[start:end].strip(" .!\nL0123456789>"):
                    yield sentence, start, end

    def _wish(self, sentence: re.Match[str], start: int, end: int) -> Wish | None:
        found = wish_of(self.plain[start:end]) if end - start <= LONGEST_CLAUSE else None
        if not found or (self.has_orders and found.name in _ONLY_ALONE):
            return None
        if found.name == "wait" and sentence[0].endswith("?") and end < sentence.end() and not found.start:
            return None  # "Espera, o coringa vale tudo?"
        name, first, last = found.name, start + found.start, start + found.end
        values: Sequence[str] = ()
        taken = range(first, end if name in ("help", "rules", *_EXPLAINED) else last)
        if name == "nudge":
            return self._nudge(sentence, start, end, taken)
        if name == "autopilot":  # Its "3 dias" are no armies, but whatever may be an order is left.
            kept = (word.start for word in self.words if word.kind in _OF_ORDERS and word.start >= last)
            values, taken = (
                times_of(self.folded, sentence, start, last),
                range(first, min(end, next(kept, end))),
            )
        elif name == "language":
            values, taken = ["en"], range(start, end)
        elif name == "vote_none" or name.startswith("against_"):
            if cue(r"\?|BUT|IF|WAVERS|ANOTHER").search(sentence[0]):
                return None  # It ends a vote, so it must be his own, and firm.
            name, values = "vote", name.removeprefix("vote_").split("_")
        elif name == "resume":
            taken = range(0)  # Where the game is not paused, the same words may be his PRONTO.
        elif name in _EXPLAINED:
            taken = range(0) if "L" in self.plain else taken  # Beside orders it only adds an offer.
            name, values = (
                "help",
                [name, *tidied([self.folded[start : sentence.end()]] * (name == "holiday"))],
            )
        return Wish(Command(name, tuple(values), is_wish=True), first, frozenset(taken))

    def _nudge(self, sentence: re.Match[str], start: int, end: int, cues: range) -> Wish:
        exceptions = [each.span() for each in cue("SPARED").finditer(self.plain, *sentence.span())]
        spared = {name for span in exceptions for name in self._named(*span)}
        named = [name for name in self._named(start, end) if name not in spared]
        if not named and not cue("OTHERS(?<!dois)(?<!tres)").search(self.plain[start:end]):
            named = [name for name in self._named(0, len(self.plain)) if name not in spared]  # "cobra ele"
        if not named and spared:
            named = [name for name in self.names.values() if name not in spared]
        if not named and not cue("OTHERS").search(self.plain[cues.stop : end]):
            named = self._unlisted(cues, end)
        taken = frozenset(cues).union(*(range(*span) for span in exceptions))
        return Wish(Command("nudge", tuple(named), is_wish=True), cues.start, taken)

    def _unlisted(self, cues: range, end: int) -> list[str]:
        found = _A_NAME.fullmatch(self.text[cues.stop : end])
        if not (found and (found[1] or self.text[cues.start : cues.stop].isupper())):
            return []
        return [_nicknamed(self.names, found[2]) or found[2]]

    def _message(self, sentence: re.Match[str], start: int, heads: str) -> Wish | None:
        """ "Diz pro Davi que não ataco o Brasil" cancels nothing. With an amount, it is an order."""
        head = cue(heads).match(self.plain[start : start + LONGEST_CLAUSE].replace("\n", " "))
        if not head:
            return None
        begin, line_end = start + head.end(), (self.plain + "\n").index("\n", start + head.end())
        is_wrapped = self._goes_on(line_end, sentence.end())
        is_whole_line = head[0].endswith(":") or line_end < sentence.end()
        end = line_end if is_whole_line and not is_wrapped else sentence.end()
        words = [word for word in self.words if begin <= word.start < end]
        plain, is_called_out = self.plain[begin:end], self.has_orders and head[0].lstrip().startswith("P")
        is_a_taunt = is_called_out and "L" not in plain and not cue("SUES").search(plain)
        is_an_order = any(map(self._is_an_amount, words)) and not cue("DEAL").search(plain)
        if not words or is_a_taunt or is_an_order:
            return None
        said = " ".join(self.text[begin:end].split())[:_LONGEST_MESSAGE]
        values = ("message", ", ".join(self._named(start, begin)), said)
        return Wish(Command("help", values, is_wish=True), start, frozenset(range(start, end)))

    def _goes_on(self, line_end: int, sentence_end: int) -> bool:
        """Below a line that is too short to have been wrapped, what looks like an order is one."""
        is_short = line_end - self.text.rfind("\n", 0, line_end) < _SHORTEST_WRAPPED
        below = (word for word in self.words if line_end < word.start < sentence_end)
        has_orders = any(word.kind in _OF_A_TURN or self._is_an_amount(word) for word in below)
        return self.text[line_end + 1 : line_end + 2].islower() and not (is_short and has_orders)

    def _is_an_amount(self, word: Word) -> bool:
        return word.kind in AMOUNTS and self._at(word) not in ("uma", "um", "a")


def _with_one_trip(wishes: list[Wish]) -> list[Wish]:
    """ "Viajo amanhã" and "volto dia 15" tell of the same."""
    trips = [each for each in wishes if (each.command.name, each.command.value) == ("help", "holiday")]
    if len(trips) != 2 or not cue(r"\W*(e |eu |so )*volto").match(back := trips[1].command.values[1]):
        return wishes
    leaving = trips[0].command.values[1]
    when = leaving if back in leaving else f"{leaving} {back}"
    command = Command("help", ("holiday", *tidied([when])), is_wish=True)
    return [each._replace(command=command) if each in trips else each for each in wishes]


def _nicknamed(names: Mapping[Seat, str], nickname: str) -> str:
    """The one name that begins as it does, if there is one."""
    alike = [name for name in names.values() if folded(name[:3]) == folded(nickname[:3])]
    return alike[0] if len(alike) == 1 else ""


def offer_to_send(names: Mapping[Seat, str], reader: str, text: str) -> Command | None:
    """A message for "Bru" may be Bruno's. A secret is not sent on that guess."""
    found = _A_NICKNAME.fullmatch(reader)
    who = _nicknamed(names, found[1]) if found and 0 < len(text) <= _LONGEST_MESSAGE else ""
    return Command("help", ("message", who, text), is_wish=True) if who else None
