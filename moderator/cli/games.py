"""`new` and `show`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from moderator.admin.facts import position_facts
from moderator.admin.status import summary
from moderator.cli.common import open_home
from moderator.errors import ModeratorError
from moderator.game.clock import announce
from moderator.game.game import Game
from moderator.game.lobby import new_game, shelve_edition
from moderator.game.views import view_for, words_for
from moderator.home.people import contact
from moderator.reports.standing import written


def _setting(text: str) -> tuple[str, str]:
    option, sign, value = text.partition("=")
    if not sign:
        raise ArgumentTypeError(f"'{text}' is not OPTION=VALUE")
    return option, value


def new_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME")
    add(
        "--player",
        action="extend",
        nargs="+",
        required=True,
        metavar='"NAME <ADDRESS>"',
        help="once for each",
    )
    add("--computers", type=int, default=0, metavar="N", help="seats for computer players")
    add("--deadline", help='of each phase: 24h (the default), 2d, 21:00, "mon,wed,fri 21:00"')
    add("--edition", default="classic", metavar="NAME-OR-PATH", help="classic, roma, or an edition file")
    add("--language", choices=["pt", "en"], help="of players who are new to this home")
    add(
        "--set",
        action="extend",
        nargs="+",
        type=_setting,
        default=[],
        metavar="OPTION=VALUE",
        help="see docs/reference.md",
    )


def run_new(args: Namespace) -> None:
    settings = dict(args.set) | ({"deadline": args.deadline} if args.deadline is not None else {})
    players = [contact(text) for text in args.player]
    with open_home(args) as home, home.change():
        edition = shelve_edition(home, args.edition)
        game = new_game(home, args.name, players, edition, settings, args.computers, args.language)
    names = ", ".join(game.row.names.values())
    print(f"Game {game.row.name} is dealt, to {names}. The next tick mails them.")


def begun(game: Game) -> Game:
    if not game.row.lines:
        raise ModeratorError(f"game {game.row.name} has not started")
    return game


def show_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--json", action="store_true")
    secrets = "also objectives, hands and sealed orders; the players are told that you looked"
    parser.add_argument("--secrets", action="store_true", help=secrets)


def run_show(args: Namespace) -> None:
    with open_home(args) as home:
        if args.secrets:
            with home.change(), begun(Game.named(home, args.name)).changing() as game:
                if game.is_running:
                    announce(game, "peeked", "operator")
                facts = _public_facts(game) | {"secrets": _secrets(game)}
        else:
            facts = _public_facts(begun(Game.named(home, args.name)))
    print(json.dumps(facts, ensure_ascii=False) if args.json else _as_text(facts))


def _public_facts(game: Game) -> dict[str, Any]:
    position, names = game.position, game.row.names
    colours, ending = {name: seat for seat, name in names.items()}, position.ended and position.ended.reason
    return (
        summary(game) | position_facts(game.edition, names, position) | {"colours": colours, "ending": ending}
    )


def _secrets(game: Game) -> dict[str, dict[str, object]]:
    words, position, names = words_for(game.home, game, "en"), game.position, game.row.names
    views = {member.seat: view_for(game, member, "en") for member in game.players if game.is_running}
    return {
        name: {
            "objective": words.objective(position.objectives[seat], names),
            "cards": [words.card(card) for card in position.hands[seat]],
            "orders": written(views[seat], views[seat].orders) if seat in views else [],
        }
        for seat, name in names.items()
    }


def _as_text(facts: dict[str, Any]) -> str:
    state = "paused" if facts["paused"] else f"deadline {facts['deadline']}"
    if facts["ending"]:
        state = f"won by {', '.join(facts['winners'])}" if facts["winners"] else facts["ending"]
    lines = [f"{facts['name']}: round {facts['round']}, {facts['phase']}, {state}"]
    for name, colour in facts["colours"].items():
        held = {land: armies for land, (owner, armies) in facts["territories"].items() if owner == name}
        score = f"territories {len(held)}, armies {sum(held.values())}, cards {facts['cards'][name]}"
        lines += ["", f"{name} ({colour}): {score}"]
        lines += ["  " + (", ".join(f"{land} {armies}" for land, armies in held.items()) or "out")]
        for title, secret in facts.get("secrets", {}).get(name, {}).items():
            lines.append(f"  {title}: {secret if isinstance(secret, str) else '; '.join(secret) or 'none'}")
    return "\n".join(lines)
