"""The part of a report that is the same for all: what happened, and how everyone stands."""

from collections.abc import Iterator, Mapping, Sequence

from moderator.record import events as frame
from moderator.record.standings import standings
from moderator.reports.document import Document, Item
from moderator.reports.narration import Narrator
from moderator.reports.view import View
from moderator.rules import events as ev
from moderator.rules.board import Seat

_ORDERS = (ev.Ordered, ev.Traded, ev.Exceeded, ev.Placed, ev.Marched, ev.Contested, ev.Decided, ev.Moved)
# Notices that one line gives for all whom they concern.
_SHARED = ("covered", "absent", "voted_lapsed_pause", "voted_lapsed_extend", "voted_lapsed_draw")


def tell_events(doc: Document, narrator: Narrator, events: Sequence[ev.Event]) -> None:
    words, names = doc.words, dict(narrator.names)

    def told(some: Sequence[ev.Event], *kinds: type[ev.Event]) -> list[Item]:
        return [item for event in some if isinstance(event, kinds) for item in narrator.tell(event)]

    def together(key: str, seats: Sequence[Seat | None]) -> list[Item]:
        who = sorted({names[seat] for seat in seats if seat})
        return [Item(words(key, who=who, count=len(who)))] if who else []

    battles = list(_battles(narrator, events))
    doc.section("report.battles", battles)
    if battles:
        doc.add("small", "report.battles_key")
    silent = [event.seat for event in events if isinstance(event, ev.Ordered) and event.silent]
    doc.section(
        "report.orders",
        told(list(_not_yet_told(events, silent)), *_ORDERS)
        + together("report.silent", silent)
        + told(events, ev.Eliminated, ev.Inherited)
        + together("report.drew", [event.seat for event in events if isinstance(event, ev.Drew)]),
    )
    shared = [event for event in events if isinstance(event, frame.Notice) and _kind(event) in _SHARED]
    talk = told(
        [event for event in events if event not in shared and not _is_overtaken(event, events)],
        frame.Notice,
        frame.Said,
    )
    for matter in _SHARED:
        talk += together(f"notice.{matter}", [each.seat for each in shared if _kind(each) == matter])
    doc.section("report.table_talk", talk)


def _kind(notice: frame.Notice) -> str:
    return f"voted_{notice.detail}" if notice.matter == "voted" else notice.matter


def _is_overtaken(event: ev.Event, events: Sequence[ev.Event]) -> bool:
    """A single vote is overtaken by its tally or its result, and a holiday by a return or a newcomer."""
    if not isinstance(event, frame.Notice):
        return False
    if event.matter == "voted":
        return event.detail in ("pause", "extend", "draw", "none")
    return event.matter == "holiday" and any(
        isinstance(each, frame.Notice) and each.matter in ("returned", "replaced") and each.seat == event.seat
        for each in events[events.index(event) :]
    )


def _battles(narrator: Narrator, events: Sequence[ev.Event]) -> Iterator[Item]:
    """Each with where its attackers came from."""
    words, marches = narrator.words, dict[Seat, ev.Marched]()
    for event in events:
        if isinstance(event, ev.Marched):
            marches[event.seat] = event
        elif isinstance(event, ev.Battle):
            (item,) = narrator.tell(event)
            legs = marches[event.attacker].legs if event.attacker in marches else ()
            origins = [
                words("report.origin", armies=leg.armies, land=words.land(leg.origin))
                for leg in legs
                if leg.armies and leg.target == event.territory
            ]
            yield (
                item._replace(detail=words("report.from", origins=origins, rest=item.detail))
                if origins
                else item
            )


def _not_yet_told(events: Sequence[ev.Event], silent: Sequence[Seat]) -> Iterator[ev.Event]:
    """A battle tells of the march that led to it, and one line of all who did not write."""
    fought = {(event.attacker, event.territory) for event in events if isinstance(event, ev.Battle)}
    for event in events:
        match event:
            case ev.Marched():
                if legs := tuple(
                    leg for leg in event.legs if leg.fault or (event.seat, leg.target) not in fought
                ):
                    yield ev.Marched(event.seat, legs)
            case ev.Ordered(silent=True):
                pass
            case ev.Placed() if event.seat in silent and not event.armies:
                pass
            case _:
                yield event


def tell_standings(doc: Document, view: View, luck: Mapping[Seat, float]) -> None:
    words, position = view.words, view.position
    titles = tuple(words(f"report.column_{key}") for key in ("territories", "armies", "cards", "luck"))
    rows, holdings = [Item("", cells=titles)], []
    for row in standings(view.edition, position, luck):
        seat = row.seat
        held, colour = position.held(seat), view.edition.colours[seat].rgb
        name = words("report.computer", who=view.names[seat]) if seat in view.computers else view.names[seat]
        cells = {"lands": row.territories, "armies": row.armies, "cards": row.cards}
        fortune = words.decimal(row.luck, "+")
        rows.append(
            Item(name, words("report.row", **cells, luck=fortune), colour, (*cells.values(), fortune))
        )
        continents = [words.continent(key) for key in row.continents]
        if held:
            owner = words.with_colour(view.names[seat], seat)
            owner = (
                words("report.owner_of_continents", who=owner, continents=continents) if continents else owner
            )
            holdings.append(Item(owner, words.counts({key: position.armies[key] for key in held}), colour))
    if not view.is_just_dealt:  # The deal leaves nobody ahead.
        doc.section("report.standings", rows, "table")
        doc.add("small", "report.luck")
    doc.section("report.position", holdings)
