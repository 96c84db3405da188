"""Buttons for what a player's standing orders leave undone."""

from collections import Counter

from moderator.reader.reading import Answer
from moderator.reports.document import Document
from moderator.reports.examples import spread
from moderator.reports.questions import choice_of
from moderator.reports.view import View
from moderator.rules.board import Seat
from moderator.rules.forecast import forecast
from moderator.rules.orders import Order, Orders, Placement, Trade, gather
from moderator.rules.placement import left_over
from moderator.rules.steps import step_of
from moderator.rules.trade import judge_trade, must_trade

_MOST_PLACES = 3


def offer_trade(doc: Document, view: View, seat: Seat) -> None:
    """While he may trade, and would not unless he said so."""
    board, position = view.edition, view.position
    if step_of(position) != "placements" or view.orders.trades or must_trade(board, position, seat):
        return
    if traded := judge_trade(board, position, seat, [Trade()]):
        doc.mention("trade", armies=traded.value)


def places_all(view: View, seat: Seat, orders: Orders) -> bool:
    """With no army left over, and none too many."""
    placed = forecast(view.edition, view.rules, view.position, seat, orders).placed
    return bool(placed and not (placed.lost or placed.trimmed))


def offer_fewer(doc: Document, view: View, seat: Seat, orders: Orders) -> None:
    """The places from which his whole excess could be taken."""
    is_placing = step_of(view.position) == "placements"
    if not (is_placing and (now := forecast(view.edition, view.rules, view.position, seat, orders).placed)):
        return
    excess, lines, fitting = sum(now.trimmed.values()), Counter(x.territory for x in orders.placements), {}
    for line in (x for x in orders.placements if 0 < excess <= x.armies and lines[x.territory] == 1):
        left: list[Order] = [Placement(line.territory, line.armies - excess)] if line.armies > excess else []
        if places_all(view, seat, gather([*(each for each in orders.lines if each != line), *left])):
            fitting[line.territory] = choice_of(view, Answer(gather(left), gather([line]))).text
    for land in [*fitting][:_MOST_PLACES]:
        doc.mention("fewer", armies=excess, land=view.words.land(land), text=fitting[land])


def offer_the_rest(doc: Document, view: View, seat: Seat, orders: Orders) -> None:
    """The armies that are left, where he has placed or an attack lacks them, if one can take them all."""
    outlook = forecast(view.edition, view.rules, view.position, seat, orders)
    if not ((placed := outlook.placed) and placed.lost):
        return
    short = [leg.origin for leg in outlook.attacks if leg.lacks_armies]
    words, fitting = view.words, []
    for land in list(dict.fromkeys([*short, *placed.wanted]))[:_MOST_PLACES]:
        fuller = gather([*orders.lines, Placement(land, placed.lost)])
        fitting += [land] * places_all(view, seat, fuller)
    for land in fitting:
        doc.mention("more", armies=placed.lost, land=words.land(land))
    if fitting or not placed.wanted or sum(placed.trimmed.values()) > placed.lost:
        return  # What to drop of a true excess is for him to say.
    rest = spread(view.edition, view.position, seat, left_over(view.edition, view.position, placed))
    if placed.trimmed:  # He has put a continent's bonus outside it.
        armies = Counter(placed.armies) + Counter({each.territory: each.armies for each in rest})
        doc.mention("mended", text="\n".join(view.write(Placement(*each)) for each in armies.items()))
    else:
        lines = [words("button.more.text", armies=x.armies, land=words.land(x.territory)) for x in rest]
        doc.mention("rest", text="\n".join(lines))
