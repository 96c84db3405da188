"""Mail that nobody asked for, other than reports."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from moderator.editions.edition import name_of
from moderator.reader.reading import Problem
from moderator.record.events import Notice
from moderator.reports.document import Document
from moderator.reports.duty import explain_duty, has_loose_ends, offer_a_move, state_deadline
from moderator.reports.guide import explain_options
from moderator.reports.held import HeldMail, remind_of
from moderator.reports.map.picture import Drawing
from moderator.reports.narration import Narrator
from moderator.reports.outlook import show_front, show_secrets
from moderator.reports.questions import show_questions
from moderator.reports.receipt import Receipt, show_receipt
from moderator.reports.standing import show_orders
from moderator.reports.view import View
from moderator.reports.waiting import show_ballot, show_ballots, show_standby
from moderator.reports.words import Words, catalogue
from moderator.rules.board import Seat


def titled(view: View, title: str) -> Document:
    return Document(view.words, view.words(title, round=view.position.round))


def sentence(words: Words, title: str, key: str, warns: bool = False, /, **facts: object) -> Document:
    doc = Document(words, words(title))
    doc.add("alert" if warns else "text", key, **facts)
    return doc


def announcement(view: View, names: Mapping[Seat, str], notice: Notice) -> Document:
    doc = titled(view, "title.notice")
    for key in (f"subject.{notice.matter}", f"subject.{notice.matter}_{notice.detail}"):
        doc.headline = view.words(key) if key in catalogue(view.words.language) else doc.headline
    ballot = next(
        (each for each in view.ballots if (notice.matter, notice.detail) == ("voted", each.choice)), None
    )
    if ballot and view.seat in ballot.missing:
        show_ballot(doc, view, ballot, asks=True)
    elif (notice.matter, view.paused) != ("paused", "own"):
        # The line on what is due follows, and gives the new deadline.
        is_due = notice.matter in ("resumed", "extended") and not view.paused
        told = Narrator(view.words, names).tell(replace(notice, until="") if is_due else notice)
        doc.lead("mail.plain", text=told[0].text)
    if ballot and ballot.choice == "draw" and view.away == "absent" and view.seat not in ballot.missing:
        doc.say("ballot.without_you")
    if notice.matter == "resumed":
        offer_a_move(doc, view)
    return doc


def reminder(
    view: View,
    held: HeldMail | None,
    has_written: bool,
    asked: Sequence[Problem],
    is_nudge: bool,
    link: str,
    drawing: Drawing,
) -> Document:
    """With all that he needs to answer, so that he need not look for the report."""
    doc, position, seat = (
        titled(view, "nudge.title" if is_nudge else "title.reminder"),
        view.position,
        view.player,
    )
    assert seat
    if asked:
        doc.lead("nudge.question" if is_nudge else "reminder.question")
        show_questions(doc, view, asked)
    elif (held or has_written) and not (is_nudge or position.questions):
        doc.lead("reminder.deadline")
    elif is_nudge and (view.owes_a_move or position.questions):
        doc.lead("nudge.orders")
    elif is_nudge:
        doc.lead("nudge.loose_ends" if has_loose_ends(view, seat) else "nudge.ready")
    elif position.questions:
        doc.lead("reminder.decision")
    else:
        doc.lead("net.reminder" if view.has_net else "reminder.orders")
    if view.is_last_chance and not (position.questions or view.has_ordered or has_written):
        doc.warn("reminder.last_chance")
    if held:
        remind_of(doc, view, held)
    state_deadline(doc, view)
    explain_duty(doc, view, link)
    show_ballots(doc, view)
    if view.has_net:
        doc.add("small", "net.warning")
    doc.say(
        "reminder.lands", armies=view.words.counts({key: position.armies[key] for key in position.held(seat)})
    )
    show_secrets(doc, view, seat)
    show_front(doc, view, drawing)
    doc.show(drawing.whole)
    return doc


def still_paused(view: View) -> Document:
    doc = titled(view, "title.notice")
    doc.headline = view.words("subject.still_paused")
    doc.lead("delay.still_paused")
    return doc


def entered(view: View, seat: Seat, receipt: Receipt) -> Document:
    doc = titled(view, "title.receipt")
    show_receipt(doc, view, seat, receipt)
    return doc


def as_booked(view: View) -> Document:
    doc = titled(view, "title.receipt")
    doc.lead("booking.begins")
    show_standby(doc, view)
    assert view.seat
    show_orders(doc, view, view.seat, view.orders)
    return doc


def invitation(
    view: View, host: str, seat: Seat, options: Mapping[str, object], is_rematch: bool
) -> Document:
    doc, edition = titled(view, "title.invitation"), name_of(view.edition, view.words.language)
    key = "lobby.invitation_to_seat" if seat else "rematch.invitation" if is_rematch else "lobby.invitation"
    doc.lead(key, who=host, game=view.game, edition=edition, seat=view.names.get(seat, ""))
    doc.add("due", "lobby.how_to_join")
    explain_options(doc, options)
    doc.add("small", "lobby.other_language")
    return doc


def stalled(view: View, silent: list[str], address: str, may_start: bool) -> Document:
    doc = titled(view, "title.lobby")
    doc.lead("lobby.stalled", who=silent, count=len(silent), game=view.game, address=address)
    if may_start:
        doc.say("lobby.stalled_start")
    return doc


def message(view: View, author: Seat, readers: list[Seat], text: str, press: str) -> Document:
    """No `readers` means everyone. `press` is empty where an answer would not be relayed."""
    who = view.names[author]
    doc = Document(view.words, view.words("title.note", who=who))
    key = "press.from_to" if readers else "press.from_to_all"
    doc.lead(key, who=who, readers=[view.names[seat] for seat in readers])
    doc.list(text.split("\n"), "quote")
    if view.player:
        doc.add("small", f"press.answer_{press}", who=who)
    elif view.position.ended and press:
        doc.add("small", f"press.afterwards_{press}", who=who)
    return doc
