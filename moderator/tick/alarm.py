"""Tells the operator of trouble that stops every tick, and so cannot go through the outbox."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from moderator.errors import ModeratorError
from moderator.home.config import read_config
from moderator.home.mailbox import open_outlet
from moderator.mail.transport import Undelivered

_TOLD = "alarm.txt"


def raise_alarm(home: Path, trouble: str) -> None:
    """Once for each trouble. On a disk too full to note that, not at all: it would go at every tick."""
    config, told = read_config(home), home / _TOLD
    with suppress(OSError):
        if not config.operator or (told.exists() and told.read_text("utf-8", "replace") == trouble):
            return
        from moderator.game.outbox import alert_mail

        told.write_text(trouble, "utf-8")
        message_id = f"<war.{secrets.token_hex(8)}@{config.address.rpartition('@')[2]}>"
        mail = alert_mail(config, trouble, message_id, datetime.now(UTC))
        try:
            with suppress(Undelivered), open_outlet(home, config) as outlet:
                outlet.send(config.address, config.operator, mail)
        except ModeratorError:
            told.unlink()


def end_alarm(home: Path) -> None:
    (home / _TOLD).unlink(missing_ok=True)
