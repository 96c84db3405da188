"""Sends the reply to a mail, within limits that end any loop with a robot."""

from datetime import timedelta

from moderator.hosting.post import envelope_for, queue
from moderator.hosting.visit import Visit
from moderator.reports.duty import state_deadline

REPLIES_A_DAY = 40
IDLE_REPLIES_A_DAY = 5  # To mail in which nothing was understood.


def is_within_cap(visit: Visit) -> bool:
    home, now = visit.home, visit.home.now()
    kind, most = ("idle", IDLE_REPLIES_A_DAY) if visit.reply.kind == "courtesy" else ("reply", REPLIES_A_DAY)
    return home.store.allows(f"{kind} {visit.person.id}", now, most, now - timedelta(days=1))


def send_reply(visit: Visit) -> None:
    home, reply, doc = visit.home, visit.reply, visit.doc
    if reply.elsewhere and not doc.blocks:
        return
    # The first orders of each step get their receipt whatever came before; later ones still count without it.
    table, member = visit.table, visit.member
    if table and member and reply.has_orders and visit.verified and member.receipted != table.game.step:
        member.receipted = table.game.step
    elif not is_within_cap(visit):
        return
    if visit.is_dealt_in:
        view = visit.view
        doc.title = doc.words(f"title.{reply.title}", round=view.position.round)
        state_deadline(doc, view)
    else:
        doc.title = doc.words("title.confirm_alone" if reply.title == "confirm" else "title.reply_alone")
    envelope = envelope_for(
        home, visit.person, table, member, reply.topic, visit.mail.sender, visit.headers.message_id
    )
    queue(home, reply.kind, envelope, doc)
