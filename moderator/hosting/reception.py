"""Handles stored mail, each in a transaction of its own, so that one that raises harms no other."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from moderator.editions.load import bundled
from moderator.hosting.clock import announce, give_full_time
from moderator.hosting.handling import handle, open_letter, read
from moderator.hosting.home import Home
from moderator.hosting.people import Contact, may_create, person_at, register, tidy_name
from moderator.hosting.post import tell_operator
from moderator.hosting.replying import send_reply
from moderator.hosting.routing import route, token_in
from moderator.hosting.standing import withdraw_readiness
from moderator.hosting.strangers import redeem_code, turn_away, warn_owner
from moderator.hosting.trouble import attempt
from moderator.hosting.visit import Visit
from moderator.mail.headers import Headers, read_headers
from moderator.mail.incoming import Letter
from moderator.mail.limits import Refused
from moderator.store.rows import Person

_KEPT_BYTES = 300_000  # Of a mail that is done with; a larger one is mostly photos.
_KNOCKS_A_DAY = 3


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
        letter = open_letter(mail)
    except Refused as error:
        letter, refusal = Letter(), error
    if not letter.automatic and (person := _writer(home, headers, letter)):
        visit = route(home, mail, headers, person)
        if refusal:
            _refuse(visit, refusal)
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


def _writer(home: Home, headers: Headers, letter: Letter) -> Person | None:
    """The person to deal with. Mail from anybody else is dealt with here."""
    sender, now = headers.sender, home.now()
    person, found = person_at(home, sender), token_in(home, headers)
    if person and (found[0].person == person.id if found else _has_business(home, person)):
        return person
    reading = read(bundled(), {}, letter, headers)
    if redeem_code(home, headers, reading):
        return None
    if found:
        warn_owner(home, found[0], sender)
        return None
    is_welcome = sender in home.config.creators or reading.says("watch")
    is_welcome = is_welcome or (may_create(home, sender) and reading.says("create"))
    if is_welcome and home.store.allows(f"knock {sender}", now, _KNOCKS_A_DAY, now - timedelta(days=1)):
        name = tidy_name(headers.sender_name) or tidy_name(sender).capitalize()
        return register(home, Contact(name, sender))
    turn_away(home, headers)
    return None


def _has_business(home: Home, person: Person) -> bool:
    return person.address in home.config.creators or bool(home.store.members.count("person = ?", person.id))


def _refuse(visit: Visit, refusal: Refused) -> None:
    visit.reply.kind, visit.reply.has_orders = "receipt", visit.verified
    visit.refuse(
        f"limit.{refusal.limit}", most=refusal.maximum, megabytes=max(1, refusal.maximum // 1_000_000)
    )
    visit.doc.say("limit.advice")
    if visit.verified and visit.is_playing:
        withdraw_readiness(*visit.place)


def _apologise(home: Home, key: int) -> None:
    """The fault is ours, so a player is given the time to send it again."""
    mail = home.store.inbox.get(key)
    headers = read_headers(mail.raw)
    person, found = person_at(home, headers.sender), token_in(home, headers)
    if not person or (found and found[0].person != person.id):
        return
    visit = route(home, mail, headers, person)
    visit.reply.kind, visit.reply.has_orders = "receipt", True
    visit.refuse("reply.failed")
    if visit.is_playing:
        table, member = visit.place
        withdraw_readiness(table, member)
        if not table.game.paused and home.store.allows(
            f"failed {table.game.id} {table.game.step}", home.now()
        ):
            give_full_time(table)
            announce(table, "extended", "moderator", detail="failure", until=table.game.deadline)
    _finish(visit)
    home.store.inbox.save(mail)
