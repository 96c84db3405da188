"""A finished game's highlights, for its page and its last mail."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from moderator.record.history import folded
from moderator.record.replay import Replay
from moderator.record.standings import standings, surprise
from moderator.reports.archive.links import moment
from moderator.reports.document import Document, Item
from moderator.reports.narration import Narrator
from moderator.reports.words import Words
from moderator.rules import events as ev
from moderator.rules.board import Seat
from moderator.rules.position import Position


class Highlight(NamedTuple):
    item: Item
    moment: str


class _Fought(NamedTuple):
    battle: ev.Battle
    round: int
    number: int
    names: dict[Seat, str]


def highlights(words: Words, events: Sequence[ev.Event]) -> list[Highlight]:
    """`events` is the whole log. A highlight that the game did not have is left out."""
    replay, battles, ends = Replay(), list[_Fought](), dict[int, Position]()
    for event in folded(events):
        replay.follow(event)
        number = replay.position.round
        ends[number] = replay.position
        if isinstance(event, ev.Battle):
            count = battles[-1].number if battles and battles[-1].round == number else 0
            battles.append(_Fought(event, number, count + 1, replay.names))
    if not battles:
        return []
    return [*_turning_round(words, list(ends.values()), replay.names), *_battles(words, battles)]


def tell_story(doc: Document, story: Sequence[Highlight], page: str) -> None:
    doc.section("story.heading", [item._replace(url=page and f"{page}#{moment}") for item, moment in story])


def _turning_round(words: Words, ends: list[Position], names: dict[Seat, str]) -> Iterator[Highlight]:
    """When the winner, or whoever finished first, took the lead for good; else when he gained most."""
    seat = standings(words.edition, ends[-1], {})[0].seat
    held = [len(position.held(seat)) for position in ends]
    leads = [
        all(len(end.held(seat)) > len(end.held(rival)) for rival in names if rival != seat) for end in ends
    ]
    gains = [number for number in range(1, len(ends)) if held[number] > held[number - 1]]
    if not gains:
        return
    for_good = [number for number in gains if not leads[number - 1] and all(leads[number:])]
    number = for_good[0] if for_good else max(gains, key=lambda each: held[each] - held[each - 1])
    key = "story.took_lead" if for_good and number < len(ends) - 1 else "story.gained"
    detail = words(key, who=names[seat], before=held[number - 1], after=held[number])
    item = Item(words("story.turn", round=number), detail, words.edition.colours[seat].rgb)
    yield Highlight(item, moment(number, "battles"))


def _battles(words: Words, battles: list[_Fought]) -> Iterator[Highlight]:
    def luck(fought: _Fought) -> float:
        return surprise(words.edition, fought.battle)

    luckiest, unluckiest = max(battles, key=luck), min(battles, key=luck)
    # By its losses: a great army that walks over a small one is no great battle.
    chosen = {"biggest": max(battles, key=lambda fought: sum(fought.battle.armies) - sum(fought.battle.left))}
    # Only a result that went against the odds was luck.
    chosen |= {"luckiest": luckiest} if luck(luckiest) > 0.5 else {}
    chosen |= {"unluckiest": unluckiest} if luck(unluckiest) < -0.5 else {}
    for key, (battle, number, place, names) in chosen.items():
        (told,) = Narrator(words, names, dice=False).tell(battle)
        title = words(f"story.{key}", round=number, who=names[battle.attacker])
        colour = told.colour if key == "biggest" else words.edition.colours[battle.attacker].rgb
        yield Highlight(Item(title, f"{told.text}. {told.detail}", colour), moment(number, "battles", place))
