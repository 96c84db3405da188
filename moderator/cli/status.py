"""`status`: exits 1 when something needs the operator."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from moderator.admin.status import status, status_of_a_ruin
from moderator.cli.common import open_home, print_troubles
from moderator.errors import Halted


def status_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true")


def run_status(args: Namespace) -> int:
    try:
        with open_home(args) as home:
            facts = status(home)
        text = _as_text(facts)
    except Halted as ruin:
        facts, text = status_of_a_ruin(str(ruin)), "Needs attention."
    print(json.dumps(facts, ensure_ascii=False) if args.json else text)
    return print_troubles(facts["troubles"])


def _as_text(facts: dict[str, Any]) -> str:
    outbox, held = facts["outbox"], ", ".join(f"{rank} {count}" for rank, count in facts["held_back"].items())
    return "\n".join(
        [
            *(map(_game_line, facts["games"]) if facts["games"] else ["No games yet."]),
            f"Last good poll: {facts['last_poll'] or 'never'}",
            "Outbox: {queued} queued ({refused} refused for now), {sent_in_24h} sent in 24 h".format(
                **outbox
            ),
            *([f"Held back by daily_quota: {held}"] if held else []),
            *("Undelivered to {to} ({fate}): {why}".format(**each) for each in facts["undelivered"]),
            f"Set aside: {len(facts['set_aside'])}",
            "Healthy." if facts["healthy"] else "Needs attention.",
        ]
    )


def _game_line(game: dict[str, Any]) -> str:
    if game["phase"] == "lobby":
        return f"{game['name']}: gathering players"
    if game["ending"]:
        result = f"won by {', '.join(game['winners'])}" if game["winners"] else game["ending"]
        return f"{game['name']}: finished, {result}"
    clock = f"paused by the {game['paused']}" if game["paused"] else f"due {game['deadline']}"
    awaited = ", ".join(game["awaited"]) or "nobody"
    gone = ", ".join(f"{name} ({why})" for name, why in game["dropped_out"].items())
    dropped = gone and f"; dropped out: {gone}"
    written = ", ".join(name for name in game["not_ready"] if name not in game["awaited"])
    rest = (written and f"; not ready: {written}") + dropped
    return f"{game['name']}: round {game['round']}, {game['phase']}, {clock}; awaiting {awaited}{rest}"
