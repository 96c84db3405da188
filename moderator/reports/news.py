"""What a phase did to the reader himself, in a few lines."""

from collections.abc import Iterator, Sequence

from moderator.record.events import Notice
from moderator.reports.narration import Narrator
from moderator.reports.view import View
from moderator.rules import events as ev
from moderator.rules.board import Seat


def own_news(view: View, seat: Seat, events: Sequence[ev.Event]) -> Iterator[str]:
    words, position = view.words, view.position
    battles = [event for event in events if isinstance(event, ev.Battle) and not event.strike]
    attacks = [battle for battle in battles if battle.attacker == seat]
    defences = [battle for battle in battles if battle.defender == seat]
    if any(isinstance(event, ev.Ordered) and event.seat == seat and event.silent for event in events):
        yield words("news.silent")
    if won := [words.land(battle.territory) for battle in attacks if battle.won]:
        yield words("news.conquered", lands=won)
    for rival, name in view.names.items():
        if lost := [words.land(b.territory) for b in defences if b.won and b.attacker == rival]:
            yield words("news.lost", lands=lost, who=name)
    if failed := [words.land(battle.territory) for battle in attacks if not battle.won]:
        yield words("news.failed", lands=failed, count=len(failed))
    kept = dict.fromkeys(b.territory for b in defences if position.owners[b.territory] == seat)
    if kept:
        yield words("news.held", lands=[words.land(key) for key in kept])

    for event in events:
        match event:
            case Notice(matter="covered") if event.seat == seat:
                yield words("net.news")
            case ev.Traded() if event.seat == seat:
                yield words("news.traded", armies=event.value)
            case ev.Exceeded() if event.seat == seat and event in position.questions:
                yield words("news.exceeded", armies=event.armies, who=view.names[event.chooser or ""])
            case ev.Placed() if event.seat == seat:
                key = "news.placed" if event.armies else "news.placed_nothing"
                placed = words(key, armies=words.counts(event.armies, "+"))
                yield f"{placed} {Narrator(words, view.names).shortfall(event)}".strip()
            case ev.Battle(strike=True) if seat in (event.attacker, event.defender):
                rival = event.defender if event.attacker == seat else event.attacker
                key = "news.strike_won" if event.won == (event.attacker == seat) else "news.strike_lost"
                yield words(key, land=words.land(event.territory), who=view.names[rival])
            case ev.Received() if event.seat == seat:
                cards = [words.card(card) for card in event.cards]
                yield words("news.received", cards=cards, count=len(cards))
            case ev.Assigned() if event.seat == seat and not any(isinstance(e, ev.Dealt) for e in events):
                yield words("news.new_goal", goal=words.objective(event.objective, view.names))
            case ev.Eliminated():
                yield words(
                    "news.out" if event.seat == seat else "news.rival_out", who=view.names[event.seat]
                )
