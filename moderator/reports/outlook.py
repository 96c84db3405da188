"""How the game stands for one player: his objective, the continents about to fall, and his dangers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from moderator.reports.document import Document, Item
from moderator.reports.duty import show_attacks
from moderator.reports.map.front import interest
from moderator.reports.map.picture import Drawing
from moderator.reports.view import View
from moderator.rules.board import Objective, Seat
from moderator.rules.events import Event, Received
from moderator.rules.odds import win_chance

_MOST = 4  # Lines of each list.
_MOST_NAMED = 6  # Territories that an objective lacks.
_DANGEROUS, _LIKELY = 0.3, 0.5  # For a territory of his, and for anyone's continent.


class Threat(NamedTuple):
    land: str
    rival: Seat
    force: int
    chance: float


def show_secrets(doc: Document, view: View, seat: Seat, events: Sequence[Event] = ()) -> None:
    """His objective and his hand, in which the cards that `events` gave him are marked."""
    words, position, common = view.words, view.position, view.edition.common_objective
    goals = {"outlook.goal": position.objectives[seat]} | ({"told.common": common} if common else {})
    doc.add("heading", "outlook.secrets")
    for key, goal in goals.items():
        lacking, share = _progress(view, seat, goal)
        doc.list([Item(words(key, goal=words.objective(goal, view.names)), lacking, cells=share)], "progress")
    new = {card for event in events if isinstance(event, Received) for card in event.cards}
    cards = [
        words("outlook.new_card", card=words.card(card)) if card in new else words.card(card)
        for card in position.hands.get(seat, ())
    ]
    if cards:
        worth = words("outlook.next_trade", armies=view.edition.trade_value(position.trades))
        doc.list([Item(words("outlook.cards", cards=cards, count=len(cards)), worth)], "progress")


def _progress(view: View, seat: Seat, goal: Objective) -> tuple[str, tuple[int, ...]]:
    """What is lacking, and how much he has of how much."""
    board, position, words = view.edition, view.position, view.words
    if goal.destroy:
        left = position.held(goal.destroy)
        facts = {"who": view.names[goal.destroy], "count": len(left), "lands": _named(view, left)}
        return words("outlook.to_destroy", **facts), ()
    if goal.territories:
        count = sum(position.armies[key] >= goal.armies for key in position.held(seat))
        lacking = goal.territories - count
        told = words("outlook.count", count=count, lacking=lacking) if lacking > 0 else words("outlook.met")
        return told, (min(count, goal.territories), goal.territories)

    foreign = {
        continent: [key for key in members if position.owners[key] != seat]
        for continent, members in board.members.items()
    }
    nearest = sorted(
        (key for key in foreign if key not in goal.continents), key=lambda key: len(foreign[key])
    )
    wanted = [*goal.continents, *nearest[: goal.others]]
    left, whole = (
        [key for each in wanted for key in foreign[each]],
        sum(len(board.members[c]) for c in wanted),
    )
    told = (
        words("outlook.lacking", count=len(left), lands=_named(view, left)) if left else words("outlook.met")
    )
    if left and goal.others:
        told += " " + words("outlook.counting", continents=list(map(words.continent, nearest[: goal.others])))
    return told, (whole - len(left), whole)


def _named(view: View, lands: list[str]) -> list[object]:
    shown = lands if len(lands) <= _MOST_NAMED else lands[: _MOST_NAMED - 1]
    others = [view.words("outlook.others", count=len(lands) - len(shown))] * (shown != lands)
    return [*map(view.words.land, shown), *others]


def show_continents(doc: Document, view: View) -> None:
    """Those that somebody is about to complete, and then those that their owner may lose."""
    shaky = () if _have_marched(view) else _nearly_lost(view)
    doc.section("outlook.continents", [*_nearly_won(view), *shaky][:_MOST])


def _have_marched(view: View) -> bool:
    """The attacks are known, so what a neighbour could send is no longer the danger."""
    return view.position.phase == "attack" and bool(view.position.questions)


def _nearly_won(view: View) -> Iterator[Item]:
    board, owners, words = view.edition, view.position.owners, view.words
    for continent in sorted(board.continents, key=lambda key: -board.continents[key].bonus):
        members = board.members[continent]
        ((seat, count),) = Counter(owners[key] for key in members).most_common(1)
        if count > len(members) / 2 and 0 < len(members) - count <= (2 if len(members) > 5 else 1):
            left = [words.land(key) for key in members if owners[key] != seat]
            yield _about(view, seat, "nearly", continent, lands=left, count=len(left))


def _nearly_lost(view: View) -> Iterator[Item]:
    board, owners = view.edition, view.position.owners
    for continent, members in board.members.items():
        seat = owners[members[0]]
        if all(owners[key] == seat for key in members) and (threats := _threats(view, members, _LIKELY)):
            land, chance = view.words.land(threats[0].land), view.words.rough(threats[0].chance)
            yield _about(view, seat, "shaky", continent, land=land, chance=chance)


def _about(view: View, seat: Seat, key: str, continent: str, **facts: object) -> Item:
    words, board = view.words, view.edition
    facts |= {"continent": words.continent(continent), "bonus": board.continents[continent].bonus}
    text = words(
        f"outlook.{key}_own" if seat == view.seat else f"outlook.{key}", who=view.names[seat], **facts
    )
    return Item(text, colour=board.colours[seat].rgb)


def _threats(view: View, lands: Iterable[str], least: float) -> list[Threat]:
    """The worst first, if the strongest rival came with all that he has at the border."""
    board, owners, armies = view.edition, view.position.owners, view.position.armies
    threats = []
    for land in lands:
        forces: dict[Seat, int] = {}
        for key in board.territories[land].neighbours:
            if owners[key] != owners[land]:
                forces[owners[key]] = forces.get(owners[key], 0) + armies[key] - 1
        if rival := max(forces, key=forces.__getitem__, default=None):
            threats.append(Threat(land, rival, forces[rival], win_chance(board, forces[rival], armies[land])))
    return sorted((each for each in threats if each.chance >= least), key=lambda each: -each.chance)


def _show_dangers(doc: Document, view: View, seat: Seat) -> None:
    words, threats = view.words, _threats(view, view.position.held(seat), _DANGEROUS)
    items = [
        Item(
            words(
                "outlook.danger",
                land=words.land(land),
                armies=view.position.armies[land],
                force=force,
                who=view.names[rival],
            ),
            cells=(words.rough(chance),),
        )
        for land, rival, force, chance in threats[:_MOST]
    ]
    doc.section("outlook.dangers", items, "odds")
    if threats:
        doc.add("small", f"outlook.dangers_{view.position.phase}")
    if rest := [threat.land for threat in threats[_MOST:]]:
        doc.add("small", "outlook.more_dangers", lands=_named(view, rest), count=len(rest))


def show_front(doc: Document, view: View, drawing: Drawing, events: Sequence[Event] = ()) -> None:
    """His dangers, the close-up, and his chances."""
    if view.player and not _have_marched(view):
        _show_dangers(doc, view, view.player)
    doc.show(drawing.close_up(interest(view.edition, view.position, view.player, events)), "mail.close_up")
    show_attacks(doc, view)
