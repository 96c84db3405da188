"""Questions about mail that is to be sent, or was."""

from datetime import datetime

from moderator.store.rows import Outgoing
from moderator.store.tables import Rows

SENDABLE = "status = 'queued' AND (refusals = 0 OR due <= ?)"
_URGENT = "(kind = 'report' OR restarts)"
_BY_URGENCY = f"NOT {_URGENT}, kind != 'alert', kind != 'notice', kind != 'receipt', id"


class OutboxRows(Rows[Outgoing]):
    def sendable(self, now: datetime, most: int, by_urgency: bool, only_urgent: bool) -> list[Outgoing]:
        kinds = f"AND ({_URGENT} OR kind = 'alert')" if only_urgent else ""
        return self._where(
            f"{SENDABLE} {kinds} ORDER BY {_BY_URGENCY if by_urgency else 'id'} LIMIT ?", now, most
        )

    def count_sendable(self, now: datetime) -> int:
        return self._count(SENDABLE, now)

    def count_sent(self, since: datetime) -> int:
        return self._count("status = 'sent' AND due > ?", since)

    def count_untried(self, before: datetime) -> int:
        return self._count("status = 'queued' AND NOT refusals AND due < ?", before)

    def awaited(self, game: int, step: int, status: str) -> list[Outgoing]:
        """The mails that a step's clock waits for."""
        its_step = "coalesce(json_extract(report, '$.step'), restarts) = ?"
        return self._where(f"game = ? AND status = ? AND {its_step}", game, status, step)

    def put_off(self, times: int) -> list[Outgoing]:
        return self._where("status = 'queued' AND refusals >= ? ORDER BY id", times)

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
