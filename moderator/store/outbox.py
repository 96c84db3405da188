"""Questions about mail that is to be sent, or was."""

from collections.abc import Sequence
from datetime import datetime

from moderator.store.rows import Outgoing
from moderator.store.tables import Rows, marks

SENDABLE = "status = 'queued' AND (refusals = 0 OR due <= ?)"
_URGENT = "(kind = 'report' OR restarts)"
_BY_URGENCY = f"NOT {_URGENT}, kind != 'alert', kind != 'notice', kind != 'receipt', trouble != '', id"


class OutboxRows(Rows[Outgoing]):
    def sendable(
        self, now: datetime, most: int, by_urgency: bool, only_urgent: bool, but: Sequence[int] = ()
    ) -> list[Outgoing]:
        """What has been refused before goes last, so that it cannot stand in the way of the rest."""
        kinds = f"AND ({_URGENT} OR kind = 'alert')" if only_urgent else ""
        order = _BY_URGENCY if by_urgency else "trouble != '', id"
        return self._where(
            f"{SENDABLE} {kinds} AND id NOT IN ({marks(but)}) ORDER BY {order} LIMIT ?", now, *but, most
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

    def last_sent(self, id_start: str) -> Outgoing | None:
        return self._last("status = 'sent' AND substr(message_id, 1, length(?1)) = ?1", id_start)

    def has_successor(self, mail: Outgoing) -> bool:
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
