"""Questions about stored mail."""

from datetime import datetime

from moderator.store.rows import Incoming
from moderator.store.tables import Rows

_HELD = "status IN ('unconfirmed', 'stale', 'ambiguous', 'guessed', 'robotic', 'which_game')"
_ITS_KEY = "substr(key, 1, length(?1)) = ?1"
_FROM_PERSON = "sender IN (SELECT address FROM addresses WHERE person = ?)"
_OF_GAME = "member IN (SELECT id FROM members WHERE game = ?1)"


class InboxRows(Rows[Incoming]):
    def next_new(self, most: int) -> list[int]:
        return self._ids("status = 'new' ORDER BY id LIMIT ?", most)

    def last_id(self) -> int:
        return max(self._ids("1 ORDER BY id DESC LIMIT 1"), default=0)

    def last_arrival(self, sender: str, folder: str, until: datetime) -> datetime | None:
        query = "SELECT max(arrived) FROM inbox WHERE sender = ? AND folder = ? AND arrived <= ?"
        ((last,),) = self._sql(query, sender, folder, until)
        return datetime.fromisoformat(last) if last else None

    def release_late(self, game: int) -> None:
        """Has the mail that waited for a step to close handled again."""
        self._sql(f"UPDATE inbox SET status = 'new' WHERE status = 'late' AND {_OF_GAME}", game)

    def drop_held(self, until: datetime) -> None:
        self._sql(f"UPDATE inbox SET status = 'done' WHERE {_HELD} AND arrived <= ?", until)

    def held(self, person: int, key_start: str, since: datetime) -> Incoming | None:
        return self._last(
            f"{_ITS_KEY} AND {_HELD} AND arrived > ? AND {_FROM_PERSON}", key_start, since, person
        )

    def offer(self, member: int, key_start: str) -> Incoming | None:
        """That mail of his, while its `reading` holds the lines that a yes to our answer stands for."""
        is_open = "member = ? AND status = 'done' AND reading != ''"
        return self._last(f"{_ITS_KEY} AND {is_open}", key_start, member)

    def unconfirmed(self, member: int, after: int) -> Incoming | None:
        return self._last("status = 'unconfirmed' AND member = ? AND id > ?", member, after)

    def held_of(self, member: int, after: int) -> list[Incoming]:
        return self._where(f"{_HELD} AND member = ? AND id > ? ORDER BY id", member, after)

    def held_messages(self, member: int, since: datetime) -> list[int]:
        return self._ids("status IN ('ambiguous', 'robotic') AND member = ? AND arrived > ?", member, since)

    def last_word(self, person: int, member: int, before: int) -> Incoming | None:
        """The last mail that is known to be his."""
        earlier = "member = ? AND id < ? AND status != 'unconfirmed'"
        return self._last(f"{_FROM_PERSON} AND {earlier}", person, member, before)

    def awaited(self, game: int, after: int) -> list[int]:
        """The member of each held mail that could still count in the open step."""
        held = f"{_OF_GAME} AND status IN ('unconfirmed', 'ambiguous') AND id > ?"
        return [member for (member,) in self._sql(f"SELECT member FROM inbox WHERE {held}", game, after)]

    def passed_over(self, game: int, number: int, until: datetime) -> list[int]:
        """Mail for that round, on time, that did not count. One that failed early may have no member."""
        theirs = "sender IN (SELECT address FROM addresses JOIN members USING (person) WHERE game = ?1)"
        traced = f"status IN ('failed', 'stale') AND {_OF_GAME} AND round = ?2"
        untraced = f"status = 'failed' AND member IS NULL AND {theirs}"
        return self._ids(
            f"({traced} OR {untraced}) AND arrived <= ?3 ORDER BY arrived, id", game, number, until
        )
