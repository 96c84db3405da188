"""A player's mail of the open step that still waits for his word."""

from moderator.game.game import Game
from moderator.game.standing import standing_of
from moderator.home.references import HOLD, topic_about
from moderator.reader.reading import Reading, recalled
from moderator.reports.held import HeldMail
from moderator.store.rows import Incoming, Member


def _shown(mail: Incoming) -> HeldMail:
    return HeldMail(mail.status, topic_about(HOLD, mail.key), recalled(mail.reading) or Reading())


def held_orders_of(game: Game, member: Member) -> HeldMail | None:
    """Unless he has given others since."""
    own = [change.mail.arrived for change in standing_of(game, member).changes[-1:]]
    mails = reversed(game.store.inbox.held_of(member.id, game.row.last_mail))
    later = (_shown(mail) for mail in mails if all(mail.arrived > time for time in own))
    return next((held for held in later if held.reading.changes_orders), None)


def held_mail_of(game: Game, member: Member) -> HeldMail | None:
    """The one that matters most."""
    mails = game.store.inbox.held_of(member.id, game.row.last_mail)
    return (held_orders_of(game, member) or _shown(mails[-1])) if mails else None


def has_held_orders(game: Game) -> bool:
    return any(held_orders_of(game, member) for member in game.living)
