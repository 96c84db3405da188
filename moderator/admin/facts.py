"""A position as `--json` gives it."""

from collections.abc import Mapping
from typing import Any

from moderator.editions.edition import Edition
from moderator.rules.board import Seat
from moderator.rules.position import Position


def position_facts(edition: Edition, names: Mapping[Seat, str], position: Position) -> dict[str, Any]:
    lands, armies = edition.territories, position.armies
    return {
        "territories": {lands[key].name: [names[seat], armies[key]] for key, seat in position.owners.items()},
        "cards": {name: position.hand_sizes[seat] for seat, name in names.items()},
        "trades": position.trades,
        "eliminated": sorted(names[seat] for seat in position.out),
        "winners": sorted(names[seat] for seat in position.ended.winners) if position.ended else [],
    }
