"""Orders as short codes, for the link to the touch page and the mail that it sends back.

A code is a letter and numbers joined by dashes: `a7-12-3` attacks territory 12 from 7 with three armies.
Without its count it is the order's subject. Links outlive releases, so this form only grows.
templates/page/codes.js has the page's side.
"""

from moderator.editions.edition import Edition
from moderator.rules.orders import Attack, Cut, Move, Order, Placement, Target, Trade


def subject_code(edition: Edition, order: Order) -> str:
    """The same for two orders of which one would replace the other."""
    rank = edition.rank
    match order:
        case Placement():
            return f"p{rank[order.territory]}"
        case Attack() | Move():
            return f"{'a' if isinstance(order, Attack) else 'm'}{rank[order.origin]}-{rank[order.target]}"
        case Cut():
            return f"c{list(edition.colours).index(order.seat)}-{rank[order.territory]}"
        case Target():
            return f"v{rank[order.territory]}"
        case Trade():
            return "t"


def order_code(edition: Edition, order: Order) -> str:
    subject = subject_code(edition, order)
    if isinstance(order, Trade):
        return subject + "-".join(str(edition.rank[card]) for card in order.cards)
    if isinstance(order, Target):
        return f"{subject}-{list(edition.colours).index(order.rival)}" if order.rival else subject
    return f"{subject}-{order.armies}"
