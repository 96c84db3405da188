"""Empties the outbox. A mail is stored as it will go before it goes, and marked sent only afterwards."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from moderator.game.clock import GRACE, announce, awaits_reports, start_clock
from moderator.game.game import Game
from moderator.game.reminders import keep_for_the_morning
from moderator.game.trouble import attempt, attempt_game, blame, tell_of_set_aside
from moderator.home.home import Home
from moderator.mail.transport import Outlet, ServerTrouble, Undelivered
from moderator.store.rows import Outgoing
from moderator.tick import health
from moderator.tick.printer import Printer
from moderator.tick.refusals import Refusals
from moderator.tick.shares import MOMENT, next_to_send, tend_held_mail

_BATCH = 30


class Courier:
    def __init__(self, home: Home, outlet: Outlet) -> None:
        self.home, self.outlet, self.store = home, outlet, home.store
        self._printer = Printer()
        self._refusals = Refusals(home)
        self._game: Game | None = None  # That of the last mail written in this batch.
        self._has_sent = False
        self._is_stopped = health.is_outlet_resting(home)

    def deliver(self) -> None:
        """Until nothing is due, the quota is spent or the server fails, which ends sending for this tick."""
        if self._is_stopped:
            return
        self._hold_night_reminders()
        tend_held_mail(self.home)
        try:
            self._empty_outbox()
            self._refusals.settle()
        except ServerTrouble as trouble:
            self._is_stopped = True
            if alert := health.note_outlet_trouble(self.home, trouble):
                with suppress(ServerTrouble):  # A server that will not relay still takes mail for its own.
                    self._send(alert, self.home.now())
        else:
            health.note_outlet_works(self.home)

    def _hold_night_reminders(self) -> None:
        for mail in self.store.outbox.find(status="queued", kind="reminder"):
            if mail.game and (mail.refusals or self.home.now() - mail.due > MOMENT):
                attempt_game(self.home, mail.game, partial(keep_for_the_morning, mail=mail))

    def _next_batch(self) -> list[Outgoing]:
        if self._refusals.are_many:
            return []
        # Writing reports is wasted while the server takes none, so until it does they go one by one.
        return next_to_send(self.home, _BATCH if self._has_sent else 1, self._refusals.resting)

    def _empty_outbox(self) -> None:
        while batch := self._next_batch():
            unwritten, self._game = [mail for mail in batch if not mail.raw], None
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

    def _prepare(self, mail: Outgoing) -> bool:
        frozen = mail.raw
        if trouble := attempt(self.home, partial(self._write, mail), f"{mail.kind} {mail.id}"):
            mail.raw, self._game = frozen, None
            self._set_aside(mail, trouble)
        return not trouble

    def _set_aside(self, mail: Outgoing, trouble: str) -> None:
        mail.status, mail.trouble = "failed", trouble
        self.store.outbox.save(mail)
        tell_of_set_aside(self.home, f"{mail.kind} {mail.id}", trouble)

    def _write(self, mail: Outgoing) -> None:
        assert mail.game
        if not self._game or self._game.row.id != mail.game:
            self._game = Game.load(self.home, mail.game)
        if start_clock(self._game, mail):
            self._game.save()
        if not mail.raw:
            self._printer.write(self._game, mail)
            self.store.outbox.save(mail)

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
        self._has_sent, now = not refusal, self.home.now()
        # If a power cut loses this, the mail only goes a second time, under the same Message-ID.
        with self.store.transaction(durable=False):
            if mail.game and mail.step and now - prepared > MOMENT:  # The machine slept, or the server did.
                attempt_game(self.home, mail.game, partial(start_clock, mail=mail))
            if mail.game and (mail.kind, mail.rank) == ("receipt", "warning"):
                # It may be the question about a held mail, which the step has been waiting for.
                is_late = not mail.refusals and now - mail.due > MOMENT
                self.store.games.prolong_hold(mail.game, now, now + GRACE if is_late else None)
            if refusal:
                self._refusals.note(mail, refusal)
            else:
                self._refusals.note_pass(mail)
                # In case it bounces for a quota. A report can be written again.
                mail.raw = b"" if mail.report else mail.raw
                mail.status, mail.due, mail.trouble, mail.gist = "sent", now, "", None
            self.store.outbox.save(mail)
            if mail.game and mail.step:
                self.store.games.update(mail.game, wake=now)
                if self.store.games.count(id=mail.game, slipped=True):
                    attempt_game(self.home, mail.game, _announce_slip)


def _announce_slip(game: Game) -> None:
    """Once, when the deadline has stopped moving."""
    if not awaits_reports(game):
        game.row.slipped = False
        game.store.remember(backed_up="")  # Answers to the reports will not tell a restored home of it.
        if game.is_running and not game.row.paused and not game.row.forced:
            announce(game, "extended", "moderator", until=game.row.deadline)
