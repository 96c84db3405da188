"""Sends the reply to a mail, within limits that end any loop with a robot."""

from datetime import timedelta

from moderator.commands.request import Visit
from moderator.game.outbox import envelope_for, queue
from moderator.reports.duty import state_deadline

# Replies to one person in 24 hours. Each kind has its own count: a forger cannot spend what real mail needs.
CAPS = {
    "reply": 40,
    "question": 20,  # About mail of his that is held.
    "idle": 5,  # To mail in which nothing was understood.
    "tokenless_question": 10,
    "tokenless": 10,
    "stopped": 1,
}


def _kind(visit: Visit) -> str:
    if not visit.verified and visit.person.stopped:
        return "stopped"
    if not visit.verified:
        return "tokenless_question" if visit.reply.asks else "tokenless"
    return "question" if visit.reply.asks else "idle" if visit.reply.kind == "courtesy" else "reply"


def _is_first_of_its_step(visit: Visit) -> bool:
    """The first orders of each step are answered whatever came before."""
    game, member = visit.game, visit.member
    if not (game and member and visit.reply.has_orders) or visit.person.stopped:
        return False
    if visit.reply.asks:
        return game.store.allows(f"{_kind(visit)} {member.id} step {game.row.step}", visit.home.now())
    if not visit.verified or member.receipted == game.row.step:
        return False
    member.receipted = game.row.step
    return True


def may_answer(visit: Visit) -> bool:
    """Counts this reply, once however often it is asked."""
    reply, store, now = visit.reply, visit.home.store, visit.home.now()
    if reply.allowed is None:
        kind, since = _kind(visit), now - timedelta(days=1)
        key = f"{kind} {visit.person.id}"
        reply.allowed = _is_first_of_its_step(visit) or store.allows(key, now, CAPS[kind] - 1, since)
        if not reply.allowed and store.allows(f"last {key}", now, since=since):
            reply.allowed, reply.last_of = True, kind
    return reply.allowed


def spare_question(visit: Visit) -> None:
    """A mail that he has confirmed was no forgery, so the question about it is not counted."""
    visit.home.store.forgive(f"tokenless_question {visit.person.id}")


def send_reply(visit: Visit) -> None:
    home, reply, doc = visit.home, visit.reply, visit.doc
    is_unwanted = visit.person.stopped and reply.kind == "courtesy"
    if is_unwanted or (reply.elsewhere and not doc.blocks) or not may_answer(visit):
        return
    if not doc.blocks:
        doc.say("reply.done")
    if reply.last_of not in ("", "stopped"):
        doc.warn(f"cap.{reply.last_of}")
    if visit.is_dealt_in:
        view = visit.view
        doc.title = doc.words(f"title.{reply.title}", round=view.position.round)
        state_deadline(doc, view)
    else:
        doc.title = doc.words("title.confirm_alone" if reply.title == "confirm" else "title.reply_alone")
    envelope = envelope_for(
        home,
        visit.person,
        visit.game,
        visit.member,
        reply.topic,
        visit.mail.sender,
        visit.headers.message_id,
    )
    queue(home, reply.kind, envelope, doc)
