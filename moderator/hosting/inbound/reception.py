"""Handles stored mail, each in a transaction of its own, so that one that raises harms no other."""

from collections.abc import Iterable
from functools import partial

from moderator.hosting.game.clock import announce, give_full_time
from moderator.hosting.game.standing import withdraw_readiness
from moderator.hosting.home import Home
from moderator.hosting.inbound.handling import handle, refuse
from moderator.hosting.inbound.letters import open_letter
from moderator.hosting.inbound.replying import send_reply
from moderator.hosting.inbound.routing import route, token_in
from moderator.hosting.inbound.strangers import admit
from moderator.hosting.inbound.visit import Visit
from moderator.hosting.outbound.post import tell_operator
from moderator.hosting.people import person_at
from moderator.hosting.trouble import attempt
from moderator.mail.headers import read_headers
from moderator.mail.incoming import Letter
from moderator.mail.limits import Refused

_KEPT_BYTES = 300_000  # Of a mail that is done with; a larger one is mostly photos.


def handle_new_mail(home: Home, keys: Iterable[int]) -> None:
    for key in keys:
        if trouble := attempt(home, partial(_receive, home, key)):
            home.store.sql("UPDATE inbox SET status = 'failed', trouble = ? WHERE id = ?", trouble, key)
            if home.store.allows(f"failed mail {key}", home.now()):
                tell_operator(home, f"mail {key} could not be handled and is set aside: {trouble}")
                attempt(home, partial(_apologise, home, key))


def _receive(home: Home, key: int) -> None:
    mail = home.store.inbox.get(key)
    mail.status, mail.trouble = "done", ""
    headers, refusal = read_headers(mail.raw), None
    try:
        letter = open_letter(mail.raw, mail.oversize)
    except Refused as error:
        letter, refusal = Letter(), error
    token = token_in(home, headers)
    if not letter.automatic and (person := admit(home, headers, letter, token)):
        visit = route(home, mail, headers, person, token)
        if refusal:
            refuse(visit, refusal)
        else:
            handle(visit, letter)
        _finish(visit)
    if mail.status == "done" and len(mail.raw) > _KEPT_BYTES:
        mail.raw = b""
    home.store.inbox.save(mail)


def _finish(visit: Visit) -> None:
    visit.mail.member, visit.mail.round = visit.member.id if visit.member else None, visit.round
    send_reply(visit)
    if visit.table:
        visit.table.touch()


def _apologise(home: Home, key: int) -> None:
    """The fault is ours, so a player is given the time to send it again."""
    mail = home.store.inbox.get(key)
    headers = read_headers(mail.raw)
    person, token = person_at(home, headers.sender), token_in(home, headers)
    if not person or (token and token.person != person.id):
        return
    visit = route(home, mail, headers, person, token)
    visit.reply.kind, visit.reply.has_orders = "receipt", True
    visit.refuse("reply.failed")
    if visit.is_playing and visit.verified:  # A forger must not be able to move a deadline.
        table, member = visit.place
        withdraw_readiness(table, member)
        occasion = f"failed {table.game.id} {table.game.step}"
        if not table.game.paused and home.store.allows(occasion, home.now()):
            give_full_time(table)
            announce(table, "extended", "moderator", detail="failure", until=table.game.deadline)
    _finish(visit)
    home.store.inbox.save(mail)
