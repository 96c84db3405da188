"""Questions about mail that is to be sent, or was."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from moderator.store.rows import MailKind, Outgoing, Rank
from moderator.store.tables import Rows, marks

SENDABLE = "status = 'queued' AND (refusals = 0 OR due <= ?)"
_SENT_SINCE = "status = 'sent' AND due > ?"


class Ticket(NamedTuple):
    """As much of a mail as decides its turn."""

    id: int
    kind: MailKind
    rank: Rank
    game: int | None
    member: int | None
    cause: str
    was_refused: bool
    due: datetime


class OutboxRows(Rows[Outgoing]):
    def sendable(self, now: datetime, most: int, but: Sequence[int]) -> list[Outgoing]:
        """What has been refused before goes last, so that it cannot stand in the way of the rest."""
        order = "ORDER BY trouble != '', id LIMIT ?"
        return self._where(f"{SENDABLE} AND id NOT IN ({marks(but)}) {order}", now, *but, most)

    def due_tickets(self, now: datetime, but: Sequence[int]) -> list[Ticket]:
        return self._tickets(f"{SENDABLE} AND id NOT IN ({marks(but)})", now, *but)

    def sent_tickets(self, since: datetime) -> list[Ticket]:
        return self._tickets(_SENT_SINCE, since)

    def _tickets(self, condition: str, *values: object) -> list[Ticket]:
        query = (
            f"SELECT id, kind, rank, game, member, cause, trouble != '', due FROM outbox WHERE {condition}"
        )
        rows = self._sql(query, *values)
        return [Ticket._make((*cells, datetime.fromisoformat(due))) for *cells, due in rows]

    def count_sent(self, since: datetime) -> int:
        return self._count(_SENT_SINCE, since)

    def count_untried(self, before: datetime) -> int:
        return self._count("status = 'queued' AND NOT refusals AND due < ?", before)

    def awaited(self, game: int, step: int, status: str) -> list[Outgoing]:
        """The mails that a step's clock waits for."""
        its_step = "coalesce(json_extract(report, '$.step'), restarts) = ?"
        return self._where(f"game = ? AND status = ? AND {its_step}", game, status, step)

    def put_off(self, times: int) -> list[Outgoing]:
        return self._where("status = 'queued' AND refusals >= ? ORDER BY id", times)

    def last_sent(self, id_start: str) -> Outgoing | None:
        return self._last("status = 'sent' AND substr(message_id, 1, length(?1)) = ?1", id_start)

    def has_chased(self, member: int, since: datetime) -> bool:
        return bool(self._count(f"member = ? AND kind = 'reminder' AND {_SENT_SINCE}", member, since))

    def last_report(self, game: int, member: int) -> datetime | None:
        query = (
            "SELECT max(due) FROM outbox WHERE game = ? AND member = ? AND kind = 'report' AND NOT refusals"
        )
        ((last,),) = self._sql(query, game, member)
        return datetime.fromisoformat(last) if last else None

    def has_successor(self, mail: Outgoing | Ticket) -> bool:
        return bool(
            self._count(
                "game = ? AND member = ? AND kind = ? AND id > ?", mail.game, mail.member, mail.kind, mail.id
            )
        )

    def undelivered(self, since: datetime) -> list[Outgoing]:
        """Of the last mail that left for each address, those that are late or lost."""
        last = "SELECT max(id) FROM outbox WHERE status IN ('sent', 'dead') AND due > ? GROUP BY recipient"
        return self._where(f"trouble != '' AND id IN ({last}) ORDER BY id", since)

    def dead_addresses(self) -> list[tuple[str, str]]:
        """With the server's words: those of players in running games, which nothing has reached since."""
        return self._sql(
            """SELECT recipient, max(outbox.trouble) FROM outbox JOIN members ON members.id = outbox.member
            JOIN games ON games.id = members.game JOIN people ON people.id = members.person
            WHERE outbox.status = 'dead' AND games.status = 'running' AND role = 'player'
            AND recipient = people.address
            AND NOT EXISTS (SELECT 1 FROM outbox later WHERE later.game = outbox.game
                AND later.status = 'sent' AND later.recipient = outbox.recipient AND later.id > outbox.id)
            GROUP BY recipient"""
        )
