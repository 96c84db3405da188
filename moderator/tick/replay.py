"""A restored home goes through the mail that came after its backup, each in the step that it was written for.

Secrets and tokens are drawn from the home's seed, so the same orders meet the same dice.
"""

from collections import defaultdict
from contextlib import nullcontext
from datetime import datetime
from functools import partial

from moderator.editions.names import fold
from moderator.game.clock import announce, give_full_time, iso, set_deadline
from moderator.game.game import Game
from moderator.game.outbox import queue_report
from moderator.game.trouble import attempt_game
from moderator.home.folder import published_logs
from moderator.home.home import Home
from moderator.home.people import person_at, token_of
from moderator.home.references import references_in
from moderator.inbox.handle import handle_new_mail
from moderator.mail.headers import Headers, read_headers
from moderator.store.rows import ReportOrder
from moderator.tick.catching_up import catch_up, open_as_before
from moderator.tick.trail import Sighting, Trail, game_of, published_beyond


class Replayer:
    def __init__(self, home: Home) -> None:
        self._home, self._store = home, home.store
        self._mails: dict[str, dict[int, tuple[datetime, Headers]]] = defaultdict(dict)  # By game.
        self._game_of: dict[int, str] = {}
        self._logs = {fold(log.parent.name): log for log in published_logs(home.path)}
        self._trails: dict[int, Trail] = {}
        self._behind: dict[int, tuple[int, str]] = {}  # Where each stood that players have seen further.
        self._is_past = False  # Whether the mail in hand was answered long ago.
        # Each member's last, if it was. Its only answer may have been a report that never left.
        self._past_mail: dict[int, str | None] = {}
        self._forks: list[str] = []

    def run(self) -> list[str]:
        """Returns what players have seen that the backup had not."""
        home, store = self._home, self._store
        for key in store.inbox.next_new(-1):
            row = store.inbox.get(key)
            headers = read_headers(row.raw)
            self._game_of[key] = game_of(home, headers)
            self._mails[self._game_of[key]][key] = row.arrived, headers
        while keys := store.inbox.next_new(1):
            self._handle(keys[0])
        for key, name in store.games.cells("id", "key", status="running", archived=0):
            if name in self._logs:
                attempt_game(home, key, self._follow_the_log)
        for key in self._behind:
            attempt_game(home, key, self._conclude)
        return self._forks + [f"the backup lacks the game {name}" for name in self._lost_games()]

    def _handle(self, mail: int) -> None:
        home, name, self._is_past = self._home, self._game_of.get(mail, ""), False
        for (key,) in self._store.games.cells("id", key=name, status="running"):
            attempt_game(home, key, partial(self._make_way, mail=mail))
        with home.on_clock(lambda: self._mails[name][mail][0]) if self._is_past else nullcontext():
            handle_new_mail(home, [mail])

    def _trail(self, game: Game) -> Trail:
        row = game.row
        if row.id not in self._trails:
            trail = self._trails[row.id] = Trail(game, self._mails[row.key])
            if not row.archived and row.key in self._logs:
                trail.published = published_beyond(game, self._logs[row.key])
            if trail.published or trail.goes_beyond(game):
                self._behind[row.id] = row.step, _stage(game)
            if row.last_mail >= (first := min(self._mails[row.key], default=row.last_mail + 1)):
                open_as_before(game, trail, first)  # It was begun by this very mail.
            if (mark := trail.marks.get(row.step)) and row.deadline and mark.deadline > row.deadline:
                set_deadline(game, mark.deadline)
        return self._trails[row.id]

    def _make_way(self, game: Game, mail: int) -> None:
        trail, (arrived, headers) = self._trail(game), self._mails[game.row.key][mail]
        seen = trail.mails.get(mail, Sighting(arrived, (0, False)))
        person = person_at(self._home, headers.sender)
        member = game.member_for(person) if person else None
        if person and member and member.role != "left":
            token_of(self._home, person, member)  # It may have been drawn after the backup.
            for report in self._store.outbox.awaited(game.row.id, seen.step, "queued") if seen.step else ():
                if report.member == member.id and report.report:  # He has had it, then.
                    self._store.outbox.delete(id=report.id)
                    game.row.told = game.row.told or arrived
        catch_up(game, trail, seen, mail)
        self._is_past = trail.goes_beyond(game)
        if member:
            self._past_mail[member.id] = headers.message_id if self._is_past else None

    def _follow_the_log(self, game: Game) -> None:
        if (trail := self._trail(game)).published:
            catch_up(game, trail, trail.published, self._store.inbox.last_id() + 1)

    def _conclude(self, game: Game) -> None:
        row, trail = game.row, self._trails[game.row.id]
        is_the_same, (step, stage) = trail.ends_at(game), self._behind[row.id]
        self._forks.append(_account(game, stage, is_the_same))
        if not game.is_running:
            return
        announce(game, "restored", "operator", detail="same" if is_the_same else "")
        # With no answer to tell its deadline, it must end no earlier than players may have been told.
        is_unknown = row.step != step and row.step not in trail.marks
        if is_unknown and trail.published:
            give_full_time(game, trail.published.opened)
        # A step whose time is up may have shown its dice, so it gets no more.
        is_open = self._home.now() < game.cutoff or trail.goes_beyond(game)
        if is_unknown and is_open:
            give_full_time(game)
        for member in game.readers:
            awaited = row.step * (is_open and member in game.present)
            queue_report(game, member, ReportOrder(row.news, awaited, answers=self._past_mail.get(member.id)))
        row.wake = self._home.now()

    def _lost_games(self) -> list[str]:
        answered = {
            name
            for name, mails in self._mails.items()
            if name
            and any(
                each.round for _, headers in mails.values() for each in references_in(self._home, headers)
            )
        }
        return sorted(name for name in answered | self._logs.keys() if not self._store.games.count(key=name))


def _stage(game: Game) -> str:
    return f"round {game.position.round}, {game.position.stage}"


def _account(game: Game, before: str, is_the_same: bool) -> str:
    board = "the board that they saw" if is_the_same else "a board that MAY DIFFER from theirs"
    account = (
        f"players have seen {game.row.name} further than the backup ({before}); "
        f"played again from their mail it comes to {_stage(game)}, with {board}"
    )
    late = game.store.inbox.count(status="late", member=tuple(member.id for member in game.members))
    if late and game.is_running:
        account += (
            f" (mails after its deadline of {iso(game.cutoff)}: {late}; if that had moved, `extend` it)"
        )
    return account
