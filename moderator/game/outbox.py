"""Addresses mail and puts it in the outbox, in the transaction of whatever caused it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from moderator.game.game import Game
from moderator.game.marks import mark_of
from moderator.game.ranks import gist_of, rank_of, rank_of_report
from moderator.game.views import view_for
from moderator.home.config import Config
from moderator.home.home import Home
from moderator.home.people import token_of
from moderator.home.references import NO_GAME, UNDO, VOTE, Reference
from moderator.mail import outgoing
from moderator.reports.buttons import Button
from moderator.reports.document import Document
from moderator.reports.duty import state_deadline
from moderator.reports.layout import lay_out
from moderator.reports.view import View
from moderator.store.rows import MailKind, Member, Outgoing, Person, ReportOrder


class Envelope(Struct, frozen=True):
    address: str
    name: str = ""
    reference: Reference | None = None
    game: str = ""
    member: Member | None = None
    answers: str | None = None  # For a reply: the Message-ID that it answers, which may be empty.
    step: int = 0  # Of its game.
    mark: str = ""
    changes: int = 0  # To his orders of this round, where the mail may offer to undo one.


def envelope_for(
    home: Home,
    person: Person,
    game: Game | None = None,
    member: Member | None = None,
    topic: str = "",
    address: str = "",
    answers: str | None = None,
) -> Envelope:
    if not game or not member or member.role == "left":
        game = member = None
    reference = Reference(token_of(home, person, member), game.position.round if game else 0, topic)
    name = member.name if member else person.name
    title, step, mark = (game.row.name, game.row.step, mark_of(game)) if game else ("", 0, "")
    return Envelope(address or person.address, name, reference, title, member, answers, step, mark)


def subject_line(envelope: Envelope, title: str) -> str:
    # The reference here is for the clients that keep neither Reply-To nor References.
    tail = f" ({envelope.reference})" if envelope.reference else ""
    return f"[{envelope.game or NO_GAME}] {title}{tail}"


def reply_address(home: Home, envelope: Envelope) -> str:
    local, _, domain = home.config.address.rpartition("@")
    tagged = f"{local}+{envelope.reference}"
    fits = home.config.plus_addressing and envelope.reference and len(tagged) <= 64
    return f"{tagged}@{domain}" if fits else home.config.address


def _mailto(home: Home, envelope: Envelope, title: str, button: Button) -> str:
    """A phone makes a new mail of it, so its address and subject say all that a reply's headers would."""
    if reference := envelope.reference:
        own = VOTE + button.ballot if button.ballot else button.topic
        own = f"{UNDO}{envelope.changes}" if button.undoes else own
        topic, step = reference.topic if button.answers else own, 0 if button.lasts else envelope.step
        envelope = replace(envelope, reference=reference._replace(topic=topic, step=step))
    # The blank line keeps the phone's signature off the last word.
    body = f"{button.text}\n\n".replace("\n", "\r\n")
    address, subject = reply_address(home, envelope), f"Re: {subject_line(envelope, title)}"
    return f"mailto:{quote(outgoing.wire_address(address), '@')}?subject={quote(subject)}&body={quote(body)}"


def _in_domain(home: Home, name: object) -> str:
    return f"<{name}@{outgoing.wire_address(home.config.address).rpartition('@')[2]}>"


def new_message_id(home: Home, envelope: Envelope) -> str:
    return _in_domain(home, f"{envelope.reference or 'war'}.{envelope.mark}{home.key(12)}")


def compose(
    home: Home, envelope: Envelope, doc: Document, message_id: str, files: Sequence[outgoing.Attachment] = ()
) -> bytes:
    text, html = lay_out(doc, envelope.game, outgoing.picture_id, partial(_mailto, home, envelope, doc.title))
    own_reference = _in_domain(home, envelope.reference) if envelope.reference else ""
    message = outgoing.Outgoing(
        sender=home.config.address,
        sender_name=home.config.name,
        recipient=envelope.address,
        recipient_name=envelope.name,
        reply_to=reply_address(home, envelope),
        subject=subject_line(envelope, doc.subject),
        message_id=message_id,
        references=(own_reference, envelope.answers or ""),
        in_reply_to=envelope.answers or "",
        date=home.now(),
        is_reply=envelope.answers is not None,
        language=doc.words("mail.language"),
        text=text,
        html=html,
        pictures=doc.pictures,
        attachments=tuple(files),
    )
    return outgoing.build(message)


def queue(
    home: Home, kind: MailKind, envelope: Envelope, doc: Document, restarts: int = 0, is_chatter: bool = False
) -> None:
    message_id, member = new_message_id(home, envelope), envelope.member
    mail = Outgoing(kind=kind, recipient=envelope.address, message_id=message_id, due=home.now())
    mail.member, mail.game = (member.id, member.game) if member else (None, None)
    mail.raw, mail.restarts = compose(home, envelope, doc, message_id), restarts
    mail.rank, mail.cause = "report" if restarts else rank_of(kind, member, doc, is_chatter), home.cause
    if is_chatter and envelope.reference and home.config.daily_quota:
        mail.gist = [gist_of(doc, envelope.reference.topic, mail.due)]
    home.store.outbox.add(mail)


def write_to(
    game: Game,
    member: Member,
    kind: MailKind,
    write: Callable[[View], Document],
    topic: str = "",
    restarts: int = 0,
) -> None:
    """Mail that he did not ask for. What is due follows what `write` gives."""
    person = game.person(member)
    if person.stopped:
        return
    doc = write(view := view_for(game, member, person.language))
    if game.is_followed_by(member):
        state_deadline(doc, view)
    is_chatter = kind in ("note", "notice") and game.is_running and member in game.readers and not restarts
    queue(game.home, kind, envelope_for(game.home, person, game, member, topic), doc, restarts, is_chatter)


def queue_report(game: Game, member: Member, order: ReportOrder, address: str = "") -> None:
    """A report that has not been written yet is folded into this one."""
    home, person = game.home, game.person(member)
    if person.stopped:
        return
    for earlier in home.store.outbox.find(
        game=game.row.id, status=("queued", "failed"), member=member.id, raw=b""
    ):
        assert earlier.report
        since, first = min(order.since, earlier.report.since), order.first or earlier.report.first
        step, is_return = max(order.step, earlier.report.step), order.is_return or earlier.report.is_return
        piloted = order.was_piloted or earlier.report.was_piloted
        order = replace(order, since=since, step=step, first=first, is_return=is_return, was_piloted=piloted)
        if earlier.report.is_receipt and order.answers is None:
            order = replace(order, answers=earlier.report.answers, is_receipt=True)
        home.store.outbox.delete(id=earlier.id)
    # Its Message-ID comes when it is written, with the token and the round of that day.
    mail = Outgoing(kind="report", recipient=address or person.address, message_id="", due=home.now())
    mail.member, mail.game, mail.report = member.id, member.game, order
    mail.rank, mail.cause = rank_of_report(member, order), home.cause
    home.store.outbox.add(mail)


def let_reports_answer(game: Game) -> None:
    """A receipt with nothing to warn of, which would come together with the result, is one mail too many."""
    outbox = game.store.outbox
    for receipt in outbox.find(game=game.row.id, status="queued", kind="orders", rank="receipt", refusals=0):
        match outbox.find(game=game.row.id, status="queued", member=receipt.member):
            case [_, Outgoing(report=ReportOrder() as order) as report] if (
                report.recipient == receipt.recipient
            ):
                answers = _answered_by(receipt)
                report.report = replace(order, answers=answers, is_receipt=True)
                outbox.save(report)
                outbox.delete(id=receipt.id)


def _answered_by(mail: Outgoing) -> str:
    from moderator.mail.fields import Fields  # A tick that only closes a phase reads no mail.

    return Fields(mail.raw).first("in-reply-to")


def tell_operator(home: Home, trouble: str) -> None:
    home.troubles.append(trouble)
    if not home.config.operator:
        return
    config, message_id = home.config, new_message_id(home, Envelope(home.config.operator))
    mail = Outgoing(kind="alert", recipient=config.operator, message_id=message_id, due=home.now())
    mail.raw = alert_mail(config, trouble, message_id, mail.due)
    mail.rank, mail.cause = "alert", "moderator"  # With a budget, as troubles may come by the hundred.
    home.store.outbox.add(mail)


def alert_mail(config: Config, trouble: str, message_id: str, now: datetime) -> bytes:
    text = f"{trouble}\n\nRun `moderator status` for the whole picture. You are told of this only once.\n"
    return plain_mail(config, config.operator, "The moderator needs attention", text, message_id, now)


def plain_mail(config: Config, to: str, subject: str, text: str, message_id: str, now: datetime) -> bytes:
    """In English, and about no game."""
    message = outgoing.Outgoing(
        sender=config.address,
        sender_name=config.name,
        recipient=to,
        recipient_name="",
        reply_to="",
        subject=subject,
        message_id=message_id,
        references=(),
        in_reply_to="",
        date=now,
        is_reply=False,
        language="en",
        text=text,
    )
    return outgoing.build(message)
