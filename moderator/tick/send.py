"""Empties the outbox. A mail is stored as it will go before it goes, and marked sent only afterwards."""

from datetime import datetime, timedelta
from functools import partial

from moderator.game.clock import GRACE, announce, start_clock
from moderator.game.due import awaits_reports
from moderator.game.game import Game
from moderator.game.outbox import tell_operator
from moderator.game.trouble import attempt, attempt_game, blame
from moderator.home.home import Home
from moderator.mail.transport import Outlet, ServerTrouble, Undelivered
from moderator.store.conditions import SENDABLE_MAIL
from moderator.store.rows import Outgoing
from moderator.store.tables import stamp
from moderator.tick.printer import Printer

_BATCH = 30
_MOMENT = timedelta(minutes=1)
_DAY = timedelta(days=1)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=5), timedelta(hours=4)
_LONGEST_REST = timedelta(minutes=30)
_MOST_REFUSALS = 30  # About four days of them.
_RESERVED = 0.2  # The share of a daily quota that is kept for reports.
_URGENT = "(kind = 'report' OR restarts)"
_BY_URGENCY = f"NOT {_URGENT}, kind != 'alert', kind != 'notice', kind != 'receipt', id"


class Courier:
    def __init__(self, home: Home, outlet: Outlet) -> None:
        self.home, self.outlet, self.store = home, outlet, home.store
        self._printer = Printer()
        self._has_sent = False
        self._is_stopped = self.store.recall("outlet_rests") > stamp(home.now())

    def deliver(self) -> None:
        """Until nothing is due, the quota is spent or the server fails, which ends sending for this tick."""
        if self._is_stopped:
            return
        try:
            self._empty_outbox()
        except ServerTrouble as trouble:
            self._is_stopped = True
            self.home.troubles.append(str(trouble))
            self._note_failure(trouble)
        else:
            if self.store.recall("outlet_trouble"):
                self.store.sql("DELETE FROM state WHERE key LIKE 'outlet%'")

    def _note_failure(self, trouble: ServerTrouble) -> None:
        """A server that answers, and keeps saying no, is left alone for longer each time."""
        store = self.store
        failures = (
            int(store.recall("outlet_failures") or 0) if trouble.kind == store.recall("outlet_kind") else 0
        )
        has_answered = trouble.kind in ("quota", "refused", "lost")
        rest = min(_FIRST_WAIT * failures**2, _LONGEST_REST) if has_answered else timedelta()
        with store.transaction(durable=False):
            store.remember("outlet_trouble", str(trouble))
            store.remember("outlet_kind", trouble.kind)
            store.remember("outlet_failures", str(failures + 1))
            store.remember("outlet_rests", stamp(self.home.now() + rest) if rest else "")

    def _empty_outbox(self) -> None:
        while batch := self._next_batch():
            unwritten = [mail for mail in batch if not mail.raw]
            if any(mail.report or mail.step for mail in batch):
                with self.store.transaction():
                    batch = [mail for mail in batch if not (mail.report or mail.step) or self._prepare(mail)]
            prepared = self.home.now()
            for index, mail in enumerate(batch):
                try:
                    self._send(mail, prepared)
                except ServerTrouble as trouble:
                    # Unless the link broke, it did not leave: it is written afresh when it can.
                    self._unwrite(
                        [each for each in batch[index + (trouble.kind == "lost") :] if each in unwritten]
                    )
                    raise

    def _next_batch(self) -> list[Outgoing]:
        now, quota, outbox = self.home.now(), self.home.config.daily_quota, self.store.outbox
        due = SENDABLE_MAIL
        # Writing reports is wasted while the server is down, so the first mail goes alone.
        size = _BATCH if self._has_sent else 1
        # Unless mail is scarce it goes in the order written, a receipt before the report that follows it.
        is_scarce = self.store.recall("outlet_kind") == "quota"
        if quota:
            left = quota - outbox.count("status = 'sent' AND due > ?", now - _DAY)
            spare = left - int(quota * _RESERVED)
            is_scarce = is_scarce or outbox.count(due, now) > spare
            if spare <= 0:
                due += f" AND ({_URGENT} OR kind = 'alert')"
            size = max(0, min(size, spare if spare > 0 else left))
        return outbox.where(f"{due} ORDER BY {_BY_URGENCY if is_scarce else 'id'} LIMIT ?", now, size)

    def _prepare(self, mail: Outgoing) -> bool:
        frozen = mail.raw
        if trouble := attempt(self.home, partial(self._write, mail)):
            mail.raw = frozen
            self._set_aside(mail, trouble)
        return not trouble

    def _set_aside(self, mail: Outgoing, trouble: str) -> None:
        mail.status, mail.trouble = "failed", trouble
        self.store.outbox.save(mail)
        tell_operator(self.home, f"{mail.kind} {mail.id} is set aside until `moderator retry`: {trouble}")

    def _write(self, mail: Outgoing) -> None:
        assert mail.game
        game = Game.load(self.home, mail.game)
        start_clock(game, mail)
        if not mail.raw:
            self._printer.write(game, mail)
            self.store.outbox.save(mail)
        game.save()

    def _unwrite(self, mails: list[Outgoing]) -> None:
        with self.store.transaction():
            for mail in mails:
                mail.raw = b""
                self.store.outbox.save(mail)

    def _send(self, mail: Outgoing, prepared: datetime) -> None:
        refusal = None
        try:
            self.outlet.send(self.home.config.address, mail.recipient, mail.raw)
        except Undelivered as error:
            refusal = error
        except ServerTrouble:
            raise
        except Exception as error:
            with self.store.transaction():
                self._set_aside(mail, blame(error))
            return
        self._has_sent, now = True, self.home.now()
        # If a power cut loses this, the mail only goes a second time, under the same Message-ID.
        with self.store.transaction(durable=False):
            if mail.game and mail.step and now - prepared > _MOMENT:  # The machine slept, or the server did.
                attempt_game(self.home, mail.game, partial(start_clock, mail=mail))
            if mail.game and mail.kind == "receipt":
                self._release_hold(mail, now)
            if refusal:
                self._note_refusal(mail, refusal)
            else:
                mail.status, mail.due, mail.raw, mail.trouble = "sent", now, b"", ""
            self.store.outbox.save(mail)
            if mail.game and mail.step:
                self.store.sql("UPDATE games SET wake = ? WHERE id = ?", now, mail.game)
                if self.store.games.count("id = ? AND slipped", mail.game):
                    attempt_game(self.home, mail.game, _announce_slip)

    def _release_hold(self, receipt: Outgoing, now: datetime) -> None:
        """It may be the question about a held mail, which the step has been waiting for."""
        is_late = not receipt.refusals and now - receipt.due > _MOMENT
        query = "UPDATE games SET wake = ?, hold = max(hold, ?) WHERE id = ? AND hold IS NOT NULL"
        self.store.sql(query, now, now + GRACE if is_late else "", receipt.game)

    def _note_refusal(self, mail: Outgoing, refusal: Undelivered) -> None:
        now = self.home.now()
        mail.trouble = str(refusal)
        mail.due = now + min(_FIRST_WAIT * 2**mail.refusals, _LONGEST_WAIT)
        mail.refusals += 1
        if refusal.permanent or mail.refusals >= _MOST_REFUSALS:
            mail.status, mail.due, mail.raw = "dead", now, b""
            if mail.member and self.store.allows(f"dead {mail.recipient}", now):
                tell_operator(self.home, f"mail to {mail.recipient} is refused: {refusal}")


def _announce_slip(game: Game) -> None:
    """Once, when the deadline has stopped moving."""
    if not awaits_reports(game):
        game.row.slipped = False
        if game.is_running and not game.row.paused and not game.row.forced:
            announce(game, "extended", "moderator", until=game.row.deadline)
