"""The open decisions, with all that the touch page needs to offer only answers that count."""

from collections.abc import Mapping

from msgspec import Struct

from moderator.editions.edition import LANGUAGES, Edition, Language
from moderator.editions.notation import write_player
from moderator.rules import events as ev
from moderator.rules import referee
from moderator.rules.board import Seat
from moderator.rules.orders import Cut
from moderator.rules.position import Position


class Question(Struct):
    chooser: Seat | None
    written: dict[Language, dict[Seat, str]]  # Each player that an answer may name, as an order writes him.


class Excess(Question):
    seat: Seat
    armies: int
    wanted: dict[str, int]
    limits: dict[str, int]  # By continent: a cut beyond this would not lower the excess.


class Contest(Question):
    land: str
    forces: list[tuple[Seat, int]]  # In the order in which they attack.


def open_questions(board: Edition, names: Mapping[Seat, str], position: Position) -> list[Question]:
    def written(*seats: Seat) -> dict[Language, dict[Seat, str]]:
        return {key: {seat: write_player(board, names, key, seat) for seat in seats} for key in LANGUAGES}

    def excess(question: ev.Exceeded) -> Excess:
        seat = question.seat
        wanted, limits = referee.placed(board, position, seat).wanted, {}
        for continent, members in board.members.items():
            cuts = tuple(Cut(seat, land, wanted[land]) for land in members if land in wanted)
            limits[continent] = sum(referee.placed(board, position, seat, cuts).cut.values())
        return Excess(question.chooser, written(seat), seat, question.armies, wanted, limits)

    def contest(question: ev.Contested) -> Contest:
        forces = [(seat, position.forces[question.territory][seat]) for seat in question.order]
        return Contest(question.chooser, written(*question.order), question.territory, forces)

    return [excess(each) if isinstance(each, ev.Exceeded) else contest(each) for each in position.questions]
