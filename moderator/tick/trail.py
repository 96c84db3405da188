"""How far players have seen a game go, as told by their mail and by its published log."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from moderator.editions.names import fold
from moderator.errors import ModeratorError
from moderator.game.game import Game
from moderator.game.marks import Mark, board_of, marks_in
from moderator.home.home import Home
from moderator.home.people import person_at, token_in
from moderator.home.references import references_in, round_in, tags_in
from moderator.mail.headers import Headers
from moderator.record.log import read_events
from moderator.record.replay import Replay
from moderator.rules.events import Decided, Event, Opened, Ordered

_ATTACK = re.compile(r"\b(?:rodada|round) [0-9]+: (?:ataque|attack)", re.IGNORECASE)


class Sighting(NamedTuple):
    """What somebody had before him at that time."""

    at: datetime
    phase: tuple[int, bool]  # The round, and whether it is known to be the attack.
    step: int = 0  # Exact, where it is known.
    board: int | None = None  # Known only from what we wrote ourselves.
    is_decision: bool = False
    is_last: bool = False  # That phase was played, and ended the game.
    opened: datetime | None = None  # The step was open by then. Known only from the published log.
    closings: Mapping[tuple[int, str], datetime] = {}  # The same: when each phase with no decision closed.

    def lead(self, game: Game) -> int:
        """1 if it is later than the open step, -1 if earlier, and 0 if it is that step."""
        if self.step:
            return (self.step > game.row.step) - (self.step < game.row.step)
        phase = game.position.round, game.position.phase == "attack"
        if self.phase == phase and (self.is_decision or self.is_last):
            return int(self.is_last or not game.position.questions)
        return (self.phase > phase) - (self.phase < phase)


class Trail:
    def __init__(self, game: Game, mails: dict[int, tuple[datetime, Headers]]) -> None:
        self.marks: dict[int, Mark] = {}  # For each step: its last deadline, and its first mail's time.
        self.mails: dict[int, Sighting] = {}
        self.published: Sighting | None = None
        for key, (arrived, headers) in mails.items():
            marks = sorted(marks_in(headers.references, game.row.secret))
            for mark in marks:
                known = self.marks.get(mark.step, mark)
                self.marks[mark.step] = max(mark, known)._replace(written=min(mark.written, known.written))
            if marks:
                last = marks[-1]
                self.mails[key] = Sighting(
                    arrived, (round_in(game.home, headers), False), last.step, last.board
                )
            elif sighting := _claimed(game, arrived, headers):
                self.mails[key] = sighting

    @property
    def sightings(self) -> list[Sighting]:
        return [*self.mails.values(), *filter(None, [self.published])]

    def goes_beyond(self, game: Game) -> bool:
        return game.is_running and any(each.lead(game) > 0 for each in self.sightings)

    def ends_at(self, game: Game) -> bool:
        """Whether it is certain that the board is the last that players saw."""
        board = board_of(game.position)
        return not self.goes_beyond(game) and any(each.board == board for each in self.sightings)


def _claimed(game: Game, arrived: datetime, headers: Headers) -> Sighting | None:
    """From a button, from an answer to the first release's mail, or from a client that keeps no thread."""
    person, references = person_at(game.home, headers.sender), references_in(game.home, headers)
    if not (person and game.member_for(person) and references):
        return None
    phase = references[0].round, bool(_ATTACK.search(headers.subject))
    sighting = Sighting(arrived, phase, references[0].step)
    # It may answer a report of a phase that was taken back.
    is_known = sighting.lead(game) > 0 and game.store.outbox.count(message_id=headers.references[:1])
    return None if is_known else sighting


def game_of(home: Home, headers: Headers) -> str:
    """The key of the game that it answers, which this home may not have yet."""
    if (token := token_in(home, headers)) and token.member:
        ((key,),) = home.store.games.cells("key", id=home.store.members.get(token.member).game)
        return str(key)
    tags = [fold(tag) for tag in tags_in(headers.subject)]  # Filters put theirs, such as [SPAM], before ours.
    return next((tag for tag in tags if home.store.games.count(key=tag)), tags[-1] if tags else "")


def is_ahead(home: Home, headers: Headers) -> bool:
    """Whether it answers mail that this home has yet to write, as when a whole disk is put back."""
    games = home.store.games.cells("step", "secret", key=game_of(home, headers), status="running")
    return any(mark.step > step for step, secret in games for mark in marks_in(headers.references, secret))


def published_beyond(game: Game, log: Path) -> Sighting | None:
    """Where the published log stands, if it has lines that the game has not."""
    with suppress(OSError, ValueError, ModeratorError):  # The disk that lost the database may have lost this.
        lines = log.read_text("utf-8").rstrip("\n").split("\n")
        if lines[-1] not in game.log(None):
            events = read_events(lines)
            position = Replay(events).position
            at = max(datetime.fromisoformat(event.at) for event in events if isinstance(event, Opened))
            phase, is_decision = (position.round, position.phase == "attack"), bool(position.questions)
            moves = [event for event in events if isinstance(event, Opened | Ordered)]
            is_last = bool(position.ended) and isinstance(moves[-1], Ordered)
            # The log does not say when a decision step opened, or when the last step closed.
            written = min(datetime.fromtimestamp(log.stat().st_mtime, UTC), game.home.now())
            opened = written if is_decision else at
            at = game.home.now() if is_decision or is_last else at
            return Sighting(at, phase, 0, board_of(position), is_decision, is_last, opened, _closings(events))
    return None


def _closings(events: Sequence[Event]) -> dict[tuple[int, str], datetime]:
    steps = (event for event in events if isinstance(event, Opened | Decided))
    return {
        (phase.round, phase.phase): datetime.fromisoformat(following.at)
        for phase, following in pairwise(steps)
        if isinstance(phase, Opened) and isinstance(following, Opened)
    }
