"""What a phase did to the reader himself, in a few lines and in a few words for the subject."""

from collections import Counter
from collections.abc import Iterator, Sequence

from moderator.record.events import Notice
from moderator.reports.document import Document
from moderator.reports.narration import Narrator
from moderator.reports.view import View
from moderator.rules import events as ev
from moderator.rules.board import Seat

_MOST_NAMED = 3


def tell_news(doc: Document, view: View, seat: Seat, events: Sequence[ev.Event]) -> None:
    battles = [event for event in events if isinstance(event, ev.Battle) and not event.strike]
    # Where several phases are told at once, the battles are the news.
    massing = [] if battles else _massing(view, seat, events)
    public = [
        *_of_battles(view, seat, battles),
        *_of_the_rest(view, seat, events),
        *_of_massing(view, massing),
    ]
    has_closed = not view.position.questions and any(isinstance(event, ev.Ordered) for event in events)
    if not public and view.player and has_closed:
        public = [view.words("news.quiet")]
    doc.list([*public, *_of_his_goal(view, seat, events)])
    if not view.position.ended and _is_eliminated(seat, events):
        doc.say("news.follows")
    doc.preview += public
    doc.headline = _headline(view, seat, events, massing)


def _is_eliminated(seat: Seat, events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.Eliminated) and event.seat == seat for event in events)


def _headline(view: View, seat: Seat, events: Sequence[ev.Event], massing: list[tuple[str, int]]) -> str:
    words = view.words
    if _is_eliminated(seat, events):
        return words("subject.out")
    conquests = [event for event in events if isinstance(event, ev.Battle) and event.conquest]
    deeds = [
        words(
            f"subject.{key}_{'one' if len(lands) == 1 else 'many'}",
            land=words.land(lands[0]),
            count=len(lands),
        )
        for key, lands in (
            (
                "won",
                [
                    each.territory
                    for each in conquests
                    if each.attacker == seat == view.position.owners[each.territory]
                ],
            ),
            ("lost", [each.territory for each in conquests if each.defender == seat]),
        )
        if lands
    ]
    if deeds:
        return words("subject.you", deeds=deeds)
    if massing:
        return words("subject.massing", land=words.land(massing[0][0]))
    fought = [event for event in events if isinstance(event, ev.Battle)]
    if any(battle.attacker == seat for battle in fought):
        return words("subject.failed")
    return words("subject.held") if any(battle.defender == seat for battle in fought) else ""


def _of_battles(view: View, seat: Seat, battles: list[ev.Battle]) -> Iterator[str]:
    words = view.words
    attacks = [battle for battle in battles if battle.attacker == seat]
    defences = [battle for battle in battles if battle.defender == seat]
    if won := [words.land(battle.territory) for battle in attacks if battle.won]:
        yield words("news.conquered", lands=won)
    losses = [
        words("news.loss", lands=lost, who=name)
        for rival, name in view.names.items()
        if (lost := [words.land(b.territory) for b in defences if b.won and b.attacker == rival])
    ]
    if losses:
        yield words("news.lost", losses="; ".join(losses))
    if failed := [words.land(battle.territory) for battle in attacks if not battle.won]:
        yield words("news.failed", lands=failed, count=len(failed))
    if kept := dict.fromkeys(b.territory for b in defences if view.position.owners[b.territory] == seat):
        yield words("news.held", lands=[words.land(key) for key in kept])


def _massing(view: View, seat: Seat, events: Sequence[ev.Event]) -> list[tuple[str, int]]:
    """What rivals have just placed along his borders, the most first."""
    owners, placed = view.position.owners, Counter[str]()
    for event in events:
        if isinstance(event, ev.Placed | ev.Traded) and event.seat != seat:
            placed.update(event.armies if isinstance(event, ev.Placed) else event.bonus)
    return [
        (land, count)
        for land, count in placed.most_common()
        if owners[land] != seat
        and any(owners[key] == seat for key in view.edition.territories[land].neighbours)
    ]


def _of_massing(view: View, massing: list[tuple[str, int]]) -> Iterator[str]:
    words, owners = view.words, view.position.owners
    if massing:
        each = [
            words("news.reinforcement", who=view.names[owners[land]], armies=count, land=words.land(land))
            for land, count in massing[:_MOST_NAMED]
        ]
        yield words("news.massing", reinforcements=each)


def _of_the_rest(view: View, seat: Seat, events: Sequence[ev.Event]) -> Iterator[str]:
    words = view.words
    is_silent = any(isinstance(event, ev.Ordered) and event.seat == seat and event.silent for event in events)
    if is_silent:
        yield words("news.silent")
    is_covered = False
    for event in events:
        match event:
            case Notice(matter="covered") if event.seat == seat:
                is_covered = True
            case ev.Exceeded() if event.seat == seat and event in view.questions:
                yield words("news.exceeded", armies=event.armies, who=view.names[event.chooser or ""])
            case ev.Placed() if event.seat == seat:
                key = "net.news" if is_covered else "news.placed" if event.armies else "news.placed_nothing"
                is_covered = False
                placed = words(key, armies=words.counts(event.armies, "+"))
                yield f"{placed} {Narrator(words, view.names).shortfall(event)}".strip()
            case ev.Battle(strike=True) if seat in (event.attacker, event.defender):
                rival = event.defender if event.attacker == seat else event.attacker
                key = "news.strike_won" if event.won == (event.attacker == seat) else "news.strike_lost"
                yield words(key, land=words.land(event.territory), who=view.names[rival])
            case ev.Eliminated():
                yield words(
                    "news.out" if event.seat == seat else "news.rival_out", who=view.names[event.seat]
                )


def _of_his_goal(view: View, seat: Seat, events: Sequence[ev.Event]) -> Iterator[str]:
    """The objective itself is told below, out of a preview's reach."""
    is_new = not any(isinstance(event, ev.Dealt) for event in events)
    if is_new and view.player and any(isinstance(each, ev.Assigned) and each.seat == seat for each in events):
        yield view.words("news.goal_changed")
