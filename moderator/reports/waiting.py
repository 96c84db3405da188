"""What the table is waiting for: players, and votes. Never what anybody wrote."""

from collections.abc import Sequence

from moderator.reports.document import Document
from moderator.reports.view import Ballot, View
from moderator.rules.board import Seat


def show_awaited(doc: Document, view: View, seats: Sequence[Seat]) -> None:
    """`seats` have not finished, and may include the reader's."""
    others = [
        view.words("awaited.on_holiday", who=view.names[seat])
        if seat in view.on_holiday
        else view.names[seat]
        for seat in seats
        if seat != view.seat
    ]
    if others:
        doc.say("awaited.and_you" if view.seat in seats else "awaited.others", who=others, count=len(others))
    else:
        doc.say("awaited.only_you" if seats else "awaited.nobody")
    if set(seats) - view.on_holiday - {view.seat} and view.ready and not view.paused and not view.autopilot:
        doc.mention("nudge")


def show_standby(doc: Document, view: View) -> None:
    """Why he need not answer, if that is so."""
    if view.autopilot:
        doc.say(f"autopilot.{view.autopilot.extent}", end=view.autopilot.end)
    elif view.is_idle:
        doc.say("standby.idle")


def show_ways_on(doc: Document, view: View, seats: Sequence[Seat]) -> None:
    """For a mail that was not understood: it was most likely after one of these."""
    show_standby(doc, view)
    if view.autopilot and view.autopilot.extent == "time":
        doc.add("small", "autopilot.other_days")
    show_awaited(doc, view, seats)
    show_ballots(doc, view)
    if view.has_booking:
        doc.mention("unbook")
    if view.autopilot or view.away or view.paused:
        return
    if view.seat in seats and view.has_ordered:
        doc.mention("ready")
    elif view.ready and not (view.is_idle or view.early == "never" or view.position.questions):
        doc.mention("wait")


def show_ballots(doc: Document, view: View) -> None:
    for ballot in view.ballots:
        show_ballot(doc, view, ballot)


def show_ballot(doc: Document, view: View, ballot: Ballot, asks: bool = False) -> None:
    """Only the mail that `asks` can be answered with a yes or a no."""
    words = view.words
    names = {seat: words("ballot.you") if seat == view.seat else name for seat, name in view.names.items()}
    ayes, missing = (
        [names[seat] for seat in sorted(seats, key=lambda seat: seat != view.seat)]
        for seats in (ballot.ayes, ballot.missing)
    )
    voted = words("ballot.open", matter=words(f"ballot.{ballot.choice}"), voted=len(ayes), ayes=ayes)
    voted = voted[0].upper() + voted[1:] if view.seat in ballot.ayes else voted
    awaited = words("ballot.missing", missing=missing, count=len(missing), until=ballot.until)
    if asks:  # A digest keeps only the first sentence, as it cannot be answered so.
        doc.lead("mail.plain", text=voted)
    doc.say("mail.plain", text=f"{words('ballot.asked') if asks else voted} {awaited}")
    if asks and ballot.choice != "draw":
        doc.add("small", f"ballot.{ballot.choice}_lasts")
    is_travelling = view.autopilot and view.autopilot.extent == "time"
    if ballot.choice == "extend" and is_travelling and view.seat in ballot.missing:
        doc.say("ballot.not_awaited")
    if list(ballot.missing) == [view.seat] and ballot.choice == "draw":
        doc.say("ballot.last")
    if view.seat in ballot.missing:
        if view.away:
            doc.say("ballot.brings_back")
        doc.offer(f"vote_{ballot.choice}", f"against_{ballot.choice}")
    elif view.seat in ballot.ayes and ballot.choice == "draw":  # It cannot be undone afterwards.
        doc.offer("against_draw")
