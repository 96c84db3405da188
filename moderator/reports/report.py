"""The report that follows each step: first what happened to the reader and what is due, then the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from moderator.record import events as frame
from moderator.record.standings import standings
from moderator.reports.archive.links import last_played, offer_link
from moderator.reports.archive.story import Highlight, tell_story
from moderator.reports.document import Document, Item
from moderator.reports.duty import explain_duty, state_deadline
from moderator.reports.narration import Narrator, common_objective
from moderator.reports.news import own_news
from moderator.reports.receipt import show_orders
from moderator.reports.view import View
from moderator.reports.waiting import show_ballots
from moderator.rules import events as ev
from moderator.rules.board import Seat


@dataclass(frozen=True, kw_only=True)
class Bulletin:
    """What a report holds besides its reader's view."""

    events: Sequence[ev.Event]  # Since his last report.
    first: bool
    picture: bytes
    luck: Mapping[Seat, float]
    count: int  # The head of the public hash chain.
    chain: str
    identities: Mapping[Seat, str]
    link: str  # For giving orders.
    page: str  # The game's, if it is published.
    story: Sequence[Highlight]


def report(view: View, bulletin: Bulletin) -> Document:
    doc = Document(view.words, view.title)
    narrator = Narrator(view.words, view.names)
    events = bulletin.events
    for event in events:
        if isinstance(event, frame.Undone):
            doc.warn("mail.plain", text=narrator.tell(event)[0].text)
    if view.position.ended:
        _tell_ending(doc, view, narrator, bulletin.identities)
    if bulletin.first:
        _welcome(doc, view)
    elif view.seat:
        doc.list(own_news(view, view.seat, events))

    if not view.position.ended:
        state_deadline(doc, view)
        explain_duty(doc, view)
    offer_link(doc, "report.touch", bulletin.link)
    if view.player and view.orders.kinds:
        show_orders(doc, view, view.player, view.orders, "receipt.kept")
    show_ballots(doc, view)
    doc.show(bulletin.picture)
    offer_link(
        doc, "report.replay", bulletin.page and f"{bulletin.page}#{last_played(view.position, events)}"
    )
    tell_story(doc, bulletin.story, bulletin.page)
    if view.player:
        _tell_secrets(doc, view, view.player)
    tell_events(doc, narrator, events)
    _tell_standings(doc, view, bulletin.luck)
    _tell_dice(doc, view, bulletin)
    return doc


def tell_events(doc: Document, narrator: Narrator, events: Sequence[ev.Event]) -> None:
    def told(*kinds: type[ev.Event]) -> list[Item]:
        return [item for event in events if isinstance(event, kinds) for item in narrator.tell(event)]

    doc.section("report.battles", battles := told(ev.Battle))
    if battles:
        doc.add("small", "report.battles_key")
    orders = (ev.Ordered, ev.Traded, ev.Exceeded, ev.Placed, ev.Marched, ev.Contested, ev.Decided, ev.Moved)
    doc.section("report.orders", told(*orders))
    drawers = sorted(narrator.names[event.seat] for event in events if isinstance(event, ev.Drew))
    drew = [Item(doc.words("report.drew", who=drawers, count=len(drawers)))] if drawers else []
    doc.section("report.round_end", told(ev.Eliminated, ev.Inherited) + drew)
    doc.section("report.table_talk", told(frame.Notice, frame.Said))


def _welcome(doc: Document, view: View) -> None:
    words, seat = view.words, view.player
    if not seat:
        doc.say("welcome.watcher", game=view.game)
        return
    rivals = [name for other, name in view.names.items() if other != seat]
    doc.say("welcome.hello", who=view.names[seat], colour=words.colour(seat), rivals=rivals)
    doc.say("welcome.goal", goal=words.objective(view.position.objectives[seat], view.names))
    for sentence in common_objective(words):
        doc.say("mail.plain", text=sentence)
    doc.list([words(f"welcome.pace_{view.rules.pace}"), words("welcome.reply"), words("welcome.secret")])
    edition = view.edition
    if note := edition.english_note if words.language == "en" and edition.english_note else edition.note:
        doc.add("small", "mail.plain", text=note)


def _tell_ending(doc: Document, view: View, narrator: Narrator, identities: Mapping[Seat, str]) -> None:
    words, position = view.words, view.position
    assert position.ended
    doc.add("due", "mail.plain", text=narrator.tell(position.ended)[0].text)
    if view.seat in position.ended.winners:
        doc.say("report.congratulations")
    doc.add("heading", "report.secrets")
    doc.list(
        Item(
            words(
                "told.assigned",
                who=f"{name} ({identities[seat]})" if seat in identities else name,
                goal=words.objective(position.objectives[seat], view.names),
            ),
            _hand(view, seat),
            view.edition.colours[seat].rgb,
        )
        for seat, name in view.names.items()
    )


def _hand(view: View, seat: Seat) -> str:
    cards = [view.words.card(card) for card in view.position.hands.get(seat, ())]
    return view.words("report.cards" if cards else "report.no_cards", cards=cards)


def _tell_secrets(doc: Document, view: View, seat: Seat) -> None:
    words, position = view.words, view.position
    goal = words("report.goal", goal=words.objective(position.objectives[seat], view.names))
    worth = words("report.next_trade", armies=view.edition.trade_value(position.trades))
    doc.section("report.yours", [goal, *common_objective(words), Item(_hand(view, seat), worth)])


def _tell_standings(doc: Document, view: View, luck: Mapping[Seat, float]) -> None:
    words, position = view.words, view.position
    titles = [words(f"report.column_{key}") for key in ("territories", "armies", "cards", "luck")]
    rows, holdings = [Item("", cells=titles)], []
    for row in standings(view.edition, position, luck):
        seat = row.seat
        held, colour = position.held(seat), view.edition.colours[seat].rgb
        name = words("report.computer", who=view.names[seat]) if seat in view.computers else view.names[seat]
        cells = (row.territories, row.armies, row.cards, words.decimal(row.luck, "+"))
        rows.append(Item(name, colour=colour, cells=cells))
        continents = [words.continent(key) for key in row.continents]
        if held:
            key = "report.owner_of_continents" if continents else "report.owner"
            owner = words(key, who=view.names[seat], colour=words.colour(seat), continents=continents)
            holdings.append(Item(owner, words.counts({key: position.armies[key] for key in held}), colour))
    doc.section("report.standings", rows, "table")
    doc.add("small", "report.luck")
    doc.section("report.position", holdings)


def _tell_dice(doc: Document, view: View, bulletin: Bulletin) -> None:
    doc.add("heading", "report.dice")
    for event in bulletin.events:
        if isinstance(event, frame.Started):
            doc.add("small", "dice.game_promise", hash=event.commitment)
        elif isinstance(event, frame.Revealed):
            doc.add("small", "dice.revealed", secret=event.secret)
        elif isinstance(event, frame.Unsealed):
            doc.add("small", "dice.game_revealed", secret=event.secret)
    if not view.position.ended:
        doc.add("small", "dice.promise", hash=view.position.commitment)
    doc.add("small", "dice.head", count=bulletin.count, hash=bulletin.chain)
