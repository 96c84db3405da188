"""AJUDA: how to write each order and command that applies now."""

from collections.abc import Iterable, Iterator

from moderator.commands.request import Visit
from moderator.reports.view import View
from moderator.rules.board import Seat
from moderator.rules.orders import Attack, Cut, Move, Order, Placement, Target, Trade


def show_help(visit: Visit, names: Iterable[str]) -> None:
    doc = visit.doc
    if visit.is_playing:
        view = visit.view
        orders = _examples(view, visit.place[1].seat)
        doc.section(
            "help.orders_heading",
            (doc.words(f"help.order_{kind}", example=view.write(order)) for kind, order in orders),
        )
    doc.section("help.heading", (help_for(visit, name) for name in names))


def help_for(visit: Visit, name: str) -> str:
    game, words = visit.game, visit.doc.words
    if name == "message" and game and game.options.press == "public":
        return words("help.public_message")
    own = visit.member.seat if visit.member else ""
    rivals = (rival for seat, rival in game.row.names.items() if seat != own) if game else iter(())
    return words(f"help.{name}", rival=next(rivals, "Ana"), options=words("option.names"))


def _examples(view: View, seat: Seat) -> Iterator[tuple[str, Order]]:
    """With names from his own position."""
    owners, board = view.position.owners, view.edition
    borders = [
        (own, other) for own in view.position.held(seat) for other in board.territories[own].neighbours
    ]
    origin, target = next(((own, other) for own, other in borders if owners[other] != seat), borders[0])
    yield "place", Placement(origin, 2)
    yield "trade", Trade()
    yield "attack", Attack(origin, target, 3)
    yield (
        "move",
        Move(*next(((own, other) for own, other in borders if owners[other] == seat), borders[0]), 2),
    )
    if view.rules.excess == "rival":
        yield "cut", Cut(owners[target], target, 1)
    if view.rules.contested == "choice":
        third = next((other for other in view.names if other not in (seat, owners[target])), None)
        yield "target", Target(target, third)
