"""Seats that say nothing: when the computer takes one, what it plays there, and its owner's return."""

from datetime import datetime
from random import Random

from moderator.bots.strategy import choose_orders
from moderator.game.clock import announce
from moderator.game.game import Game
from moderator.game.standing import has_written, owing, submissions
from moderator.rules.board import Seat
from moderator.rules.orders import Orders
from moderator.rules.steps import step_of
from moderator.store.rows import Member


def is_deserted(game: Game) -> bool:
    """Nobody is left who could write."""
    return not any(member.person and member.away != "resigned" for member in game.living)


def is_forgotten(game: Game) -> bool:
    """Nobody wrote in this phase, so its deadline pauses the game and counts against none of them."""
    return not game.position.questions and len(owing(game)) == len(game.present)


def count_misses(game: Game, cutoff: datetime) -> None:
    for member in game.present:
        wrote = has_written(game, submissions(game, member, cutoff), game.row.step)
        member.missed = 0 if wrote else member.missed + 1


def unseat_the_absent(game: Game) -> None:
    for member in game.present if game.is_running else ():
        if 0 < game.options.absence <= member.missed:
            member.away = "absent"
            announce(game, "absent", "moderator", member.seat, quietly=True)


def come_back(game: Game, member: Member) -> None:
    member.away, member.missed, member.back = "", 0, None
    announce(game, "returned", "player", member.seat)


def computer_orders(game: Game, seat: Seat) -> Orders:
    position = game.position
    # Not from the phase's secret: once that is revealed, a rerun of its thinking would tell its objective.
    chance = Random(f"{game.row.secret} {position.round} {step_of(position)} {seat}")
    return choose_orders(game.edition, game.options.rules, position.seen_by(seat), seat, chance)
