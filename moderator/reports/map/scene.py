"""What the map shows of a position and of the events that led to it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from moderator.reports.map.picture import Arrow, Scene
from moderator.reports.words import Words
from moderator.rules import events as ev
from moderator.rules.board import Seat
from moderator.rules.position import Position


def scene_of(
    words: Words, title: str, names: Mapping[Seat, str], position: Position, events: Sequence[ev.Event]
) -> Scene:
    placed: Counter[str] = Counter()
    marches: Counter[tuple[str, str, Seat]] = Counter()
    outcomes: dict[tuple[str, Seat], bool] = {}
    for event in events:
        if isinstance(event, ev.Placed):
            placed.update(event.armies)
        elif isinstance(event, ev.Traded):
            placed.update(event.bonus)
        elif isinstance(event, ev.Marched):
            for leg in event.legs:
                marches[leg.origin, leg.target, event.seat] += leg.armies
        elif isinstance(event, ev.Battle) and event.strike:
            outcomes[event.territory, event.defender if event.won else event.attacker] = False
        elif isinstance(event, ev.Battle):
            outcomes[event.territory, event.attacker] = event.won
    arrows = [
        Arrow(origin, target, seat, armies, outcomes.get((target, seat)))
        for (origin, target, seat), armies in marches.items()
        if armies
    ]
    return Scene(
        title=title,
        owners=position.owners,
        armies=position.armies,
        legend={
            seat: words("report.legend", who=name, count=len(position.held(seat)))
            for seat, name in names.items()
        },
        # Both at once would bury the map.
        placed={} if arrows or outcomes else placed,
        arrows=arrows,
        conquered={land for (land, _), won in outcomes.items() if won},
    )
