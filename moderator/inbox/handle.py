"""Handles stored mail, each in a transaction of its own, so that one that raises harms no other."""

from collections.abc import Iterable
from functools import partial

from moderator.commands.request import Visit
from moderator.game.clock import announce, give_full_time
from moderator.game.outbox import tell_operator
from moderator.game.standing import withdraw_readiness
from moderator.game.trouble import attempt
from moderator.home.home import Home
from moderator.home.people import person_at
from moderator.inbox.checks import handle, refuse
from moderator.inbox.identify import route, token_in
from moderator.inbox.letters import open_letter
from moderator.inbox.reply import send_reply
from moderator.inbox.strangers import admit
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
    if visit.game:
        visit.game.touch()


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
        game, member = visit.place
        withdraw_readiness(game, member)
        occasion = f"failed {game.row.id} {game.row.step}"
        if not game.row.paused and home.store.allows(occasion, home.now()):
            give_full_time(game)
            announce(game, "extended", "moderator", detail="failure", until=game.row.deadline)
    _finish(visit)
    home.store.inbox.save(mail)
