"""The report that follows each step: first what happened to the reader and what is due, then the rest."""

from collections.abc import Mapping, Sequence
from itertools import takewhile

from msgspec import Struct

from moderator.record import events as frame
from moderator.record.standings import standings
from moderator.reports.archive.links import last_played
from moderator.reports.archive.story import Highlight, tell_story
from moderator.reports.document import Block, Document, Item
from moderator.reports.duty import explain_duty, state_deadline
from moderator.reports.happenings import tell_events, tell_standings
from moderator.reports.league import Epilogue, tell_epilogue
from moderator.reports.map.picture import Drawing
from moderator.reports.narration import Narrator
from moderator.reports.news import tell_news
from moderator.reports.outlook import show_continents, show_front, show_secrets
from moderator.reports.recap import Absence, show_recap
from moderator.reports.view import View
from moderator.reports.waiting import show_ballots
from moderator.rules import events as ev
from moderator.rules.board import Objective, Seat


class Bulletin(Struct, frozen=True, kw_only=True):
    """What a report holds besides its reader's view."""

    events: Sequence[ev.Event]  # Since his last report.
    first: bool
    drawing: Drawing
    common: Sequence[Block]
    identities: Mapping[Seat, str]
    link: str  # For giving orders.
    page: str  # The game's, if it is published.
    story: Sequence[Highlight]
    dealt: Mapping[Seat, Objective]  # Once the game is over.
    epilogue: Epilogue | None
    has_unsent_message: bool = False  # He has left our question about it unanswered.
    unanswered: Sequence[str] = ()  # Lines of his that a question kept out of the phase.
    may_replace: bool = False
    is_anonymous: bool = False
    is_receipt: bool = False
    was_piloted: bool = False
    has_left_the_placement: bool = False  # To the autopilot.
    absence: Absence | None = None  # One that he has just ended.


def common_part(
    view: View, events: Sequence[ev.Event], luck: Mapping[Seat, float], count: int, chain: str
) -> list[Block]:
    """How every reader's report ends. `view` is the public's; `count` and `chain` are its log's head."""
    doc = Document(view.words)
    tell_events(doc, Narrator(view.words, view.names), events)
    tell_standings(doc, view, luck)
    # The chain covers every commitment and secret in the log, so its head is the whole proof.
    doc.add("proof", "dice.head", count=count, hash=chain)
    return doc.blocks


def report(view: View, bulletin: Bulletin) -> Document:
    doc = Document(view.words, view.title)
    narrator = Narrator(view.words, view.names)
    events, seat, position = bulletin.events, view.player, view.position
    if bulletin.is_receipt:
        doc.add("small", "report.received" if position.questions else "report.receipt")
    for event in events:
        if isinstance(event, frame.Undone):
            doc.warn("mail.plain", text=narrator.tell(event)[0].text)
            if seat and view.has_ordered and not (view.ready or view.early == "never"):
                doc.say("report.ready_again")
    if position.ended:
        doc.add("due", "mail.plain", text=narrator.tell(position.ended)[0].text)
        if view.seat in position.ended.winners:
            doc.say("report.won_for_you" if view.away else "report.congratulations")
    if bulletin.absence:
        doc.headline = view.words("subject.back")
        show_recap(doc, view, bulletin.absence)
    if bulletin.first:
        _welcome(doc, view, bulletin.is_anonymous)
    elif view.seat and not (bulletin.absence and _ends_his_absence(events, view.seat)):
        tell_news(doc, view, view.seat, events, bulletin.has_left_the_placement, bulletin.unanswered)

    if position.ended and position.ended.reason == "limit":
        _tell_the_count(doc, view)
    if bulletin.epilogue:
        tell_epilogue(doc, bulletin.epilogue)
    if position.ended:
        _tell_ending(doc, view, bulletin)
        tell_story(doc, bulletin.story, bulletin.page)
    else:
        if seat and bulletin.was_piloted and not (view.autopilot or view.away):
            doc.say("autopilot.over")
        _tell_duty(doc, view, bulletin.link)
        if bulletin.may_replace:
            _offer_seats(doc, view, events)
        if bulletin.has_unsent_message:
            doc.warn("report.unsent")
        if seat:
            show_secrets(doc, view, seat, events)
        if bulletin.first and seat:
            _teach(doc, view)
        show_continents(doc, view)
        show_front(doc, view, bulletin.drawing, events)
    doc.show(bulletin.drawing.whole)
    doc.link("report.replay", bulletin.page and f"{bulletin.page}#{last_played(position, events)}")
    doc.blocks += bulletin.common
    return doc


def _ends_his_absence(events: Sequence[ev.Event], seat: Seat) -> bool:
    """Nothing was played since he came back, so the computer's deeds are all his news."""
    since = takewhile(
        lambda e: not (isinstance(e, frame.Notice) and (e.matter, e.seat) == ("returned", seat)),
        reversed(events),
    )
    return all(isinstance(event, frame.Notice | frame.Said) for event in since)


def _tell_duty(doc: Document, view: View, link: str) -> None:
    state_deadline(doc, view)
    if doc.deadline:  # Here the title is what is due, and an inbox shows little more of a subject than that.
        doc.task = view.words("subject.task", title=doc.title, deadline=view.deadline)
    if view.rules.rounds == view.position.round:
        doc.warn("report.last_round")
    explain_duty(doc, view, link)
    if view.position.round < view.rules.rounds:
        doc.add("small", "report.rounds_left", round=view.position.round, last=view.rules.rounds)
    show_ballots(doc, view)


def _offer_seats(doc: Document, view: View, events: Sequence[ev.Event]) -> None:
    for event in events:
        match event:
            case frame.Notice(matter="absent" | "resigned", seat=str(seat)) if seat in view.computers - {
                view.seat
            }:
                doc.add("small", "report.replace", who=view.names[seat])


def _tell_the_count(doc: Document, view: View) -> None:
    """It decided the game, so it comes before the league's table."""
    rows = [row for row in standings(view.edition, view.position, {}) if row.territories]
    doc.section(
        "report.count",
        [
            view.words("report.counted", who=view.names[row.seat], lands=row.territories, armies=row.armies)
            for row in rows
        ],
    )


def _welcome(doc: Document, view: View, is_anonymous: bool) -> None:
    words, seat = view.words, view.player
    doc.headline = words("subject.started" if view.is_just_dealt else "subject.joined")
    if seat:
        rivals = [name for other, name in view.names.items() if other != seat]
        hello = "welcome.hello_anonymous" if is_anonymous else "welcome.hello"
        doc.lead(
            hello if view.is_just_dealt else "welcome.hello_late",
            who=view.names[seat],
            colour=words.colour(seat),
            rivals=rivals,
        )
    else:
        doc.lead("welcome.watcher", game=view.game)


def _teach(doc: Document, view: View) -> None:
    words, edition = view.words, view.edition
    topics = (f"pace_{view.rules.pace}", "reply", f"early_{view.early}", "win")
    limit = [words("option.rounds", value=view.rules.rounds)] * bool(view.rules.rounds)
    doc.section("welcome.heading", [*(words(f"welcome.{topic}") for topic in topics), *limit])
    if note := edition.english_note if words.language == "en" and edition.english_note else edition.note:
        doc.add("small", "mail.plain", text=note)


def _tell_ending(doc: Document, view: View, bulletin: Bulletin) -> None:
    words, position = view.words, view.position
    assert position.ended
    winners = position.ended.winners
    has_won = view.seat in winners and not view.away
    key = "victory" if has_won else "winners" if winners else position.ended.reason
    doc.headline = words(f"subject.{key}", colours=[words.colour(seat) for seat in winners])
    doc.add("heading", "report.secrets")
    doc.list(_secrets_of(view, bulletin, seat) for seat in view.names)


def _secrets_of(view: View, bulletin: Bulletin, seat: Seat) -> Item:
    words, name, goal = view.words, view.names[seat], view.position.objectives[seat]
    who = f"{name} ({bulletin.identities[seat]})" if seat in bulletin.identities else name
    notes = []
    if (dealt := bulletin.dealt[seat]) != goal and dealt.destroy:
        notes.append(words("report.first_goal", who=view.names[dealt.destroy]))
    if hand := view.position.hands.get(seat):
        notes.append(words("report.cards", cards=list(map(words.card, hand))))
    told = words("told.assigned", who=who, goal=words.objective(goal, view.names))
    return Item(told, " ".join(notes), view.edition.colours[seat].rgb)
