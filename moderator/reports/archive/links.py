"""Links into a game's page: to a moment of the replay, or for giving orders (see templates/page/link.js)."""

from collections.abc import Sequence
from datetime import datetime
from itertools import combinations
from urllib.parse import quote, urlencode

from msgspec.structs import replace

from moderator.editions.codes import order_code
from moderator.reports.view import View
from moderator.rules.board import Seat
from moderator.rules.events import Battle, Event
from moderator.rules.orders import Trade
from moderator.rules.placement import allowance
from moderator.rules.position import Position
from moderator.rules.steps import step_of
from moderator.rules.trade import SET_SIZE, is_set, judge_trade, must_trade

PAGE_NAME = "index.html"
PICTURE_NAME = "mapa.png"
_MOST_SETS = 20  # All that six cards can make.


def moment(number: int, kind: str, battle: int = 0) -> str:
    """The name of a step, or of its battle of that number, counting from 1."""
    step = kind if kind in ("deal", "end") else f"r{number}-{kind}"
    return f"{step}-{battle}" if battle else step


def last_played(position: Position, news: Sequence[Event]) -> str:
    """The moment that a report of `news` tells of."""
    if position.ended:
        return moment(position.round, "end")
    if position.questions or position.phase == "attack":
        return moment(position.round, position.phase if position.questions else "placement")
    kind = "battles" if any(isinstance(event, Battle) for event in news) else "attack"
    return moment(position.round - 1, kind if position.round > 1 else "deal")


def folder_url(public_url: str, game: str) -> str:
    return public_url and f"{public_url.rstrip('/')}/{quote(game)}/"


def page_url(public_url: str, view: View) -> str:
    """Empty if nothing is published. A fragment may follow.

    The query gets past a cached page of an earlier step. It also takes in a `#` that a mail filter
    has rewritten as `%23`, which would otherwise become part of the file's name.
    """
    step = f"r{view.position.round}-{step_of(view.position)}" + "-end" * bool(view.position.ended)
    return public_url and f"{folder_url(public_url, view.game)}{PAGE_NAME}?{step}"


def touch_link(page: str, view: View, reply_to: str, subject: str, now: datetime) -> str:
    """Empty if he has no orders to give. All goes in the fragment, which a browser sends to no server."""
    board, position, seat = view.edition, view.position, view.player
    if not page or not seat or (position.questions and not position.asked_of(seat)):
        return ""
    fields: dict[str, object] = {"s": seat, "r": position.round, "p": position.stage}
    orders = view.orders
    if position.stage == "placement":
        fields |= _purse(view, seat)
        if orders.trades and (traded := judge_trade(board, position, seat, orders.trades)):
            orders = replace(orders, trades=(Trade(traded.cards),))
    fields |= {
        "o": "_".join(order_code(board, line) for line in orders.lines),
        "y": int(view.ready),
        "n": int(view.early == "never"),
        "w": int(now.timestamp()) // 60,
        "m": reply_to,
        "j": subject,
        "l": view.words.language,  # Last, so that the page can tell a link that was cut short.
    }
    return f"{page}#{urlencode({key: value for key, value in fields.items() if value}, safe=':,')}"


def _purse(view: View, seat: Seat) -> dict[str, object]:
    board, position = view.edition, view.position
    purse = allowance(board, position, seat)
    fields: dict[str, object] = {
        "f": purse.free,
        "b": ",".join(f"{continent}:{bonus}" for continent, bonus in purse.bonuses.items()),
    }
    if best := judge_trade(board, position, seat, [Trade()]):
        standing = judge_trade(board, position, seat, view.orders.trades) or best
        hand = sorted(position.hands[seat], key=board.rank.__getitem__)
        others = (cards for cards in combinations(hand, SET_SIZE) if is_set(board, cards))
        sets = list(dict.fromkeys([best.cards, standing.cards, *others]))[:_MOST_SETS]
        fields |= {
            "t": best.value,
            "x": int(must_trade(board, position, seat)),
            "c": "_".join(order_code(board, Trade(cards)) for cards in sets),
        }
    return fields
