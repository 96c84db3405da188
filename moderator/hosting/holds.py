"""Mail that does nothing until its writer says so."""

from datetime import timedelta

from moderator.editions.notation import write_orders
from moderator.hosting.feedback import show_problems
from moderator.hosting.references import HOLD
from moderator.hosting.visit import Visit
from moderator.orders.commands import read_command
from moderator.store.rows import Held, Incoming

GRACE = timedelta(hours=2)
_KEY_LENGTH = 8
_LINES_SHOWN = 15


def hold(visit: Visit, why: Held) -> None:
    mail, doc, table, reading = visit.mail, visit.doc, visit.table, visit.reading
    mail.status = why
    visit.reply.kind, visit.reply.title = "receipt", "confirm"
    visit.reply.topic = HOLD + mail.key[:_KEY_LENGTH]
    doc.warn(f"hold.{why}", round=visit.round)
    if table and reading.orders.kinds and not reading.commands and not reading.notes and why != "ambiguous":
        doc.list(write_orders(table.edition, table.game.names, doc.words.language, reading.orders), "example")
        show_problems(doc, reading)
    else:
        lines = [line[:200] for line in visit.letter.lines + visit.letter.sheet_lines if line.strip()]
        doc.list(lines[:_LINES_SHOWN] + ["…"] * (len(lines) > _LINES_SHOWN), "quote")
    if why != "stale" and table and visit.is_playing and not table.game.paused:
        # It keeps its arrival time, so the step waits a while to learn whether it counts.
        until = visit.home.now() + GRACE
        table.game.hold = max(until, table.game.hold or until)
        doc.say("hold.grace", until=max(until, table.cutoff))
        visit.reply.has_orders = True


def held_mail(visit: Visit) -> Incoming | None:
    """The mail that this one answers about."""
    inbox = visit.home.store.inbox
    his = "sender IN (SELECT address FROM addresses WHERE person = ?)"
    if not visit.verified:
        return None
    if visit.topic.startswith(HOLD):
        condition = f"status IN ('unconfirmed', 'stale', 'ambiguous') AND {his} AND substr(key, 1, ?) = ?"
        return inbox.first(condition, visit.person.id, _KEY_LENGTH, visit.topic[1:])
    if visit.member and visit.reading.says("yes"):
        # Only what is known to be his, and only if he has written nothing since.
        last = inbox.first(
            f"{his} AND member = ? AND id < ? ORDER BY id DESC",
            visit.person.id,
            visit.member.id,
            visit.mail.id,
        )
        return last if last and last.status == "stale" else None
    return None


def agrees(visit: Visit) -> bool:
    """With a yes, or with a reply that adds nothing: "sim, fui eu" will do, and "não fui eu" must not."""
    words = " ".join(visit.letter.lines).split()
    opening = read_command(words[0]) if words else None
    if visit.reading.says("no"):
        return False
    return not words or visit.reading.says("yes", "ready") or bool(opening and opening.name == "yes")
