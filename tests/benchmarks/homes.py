"""Homes with many games, or with one long game, made without sending any mail."""

import os
import shutil
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from random import Random

from msgspec.structs import replace

from moderator.editions.atlas import shapes_for
from moderator.editions.load import bundled
from moderator.game.lobby import new_game
from moderator.game.phases import close_step
from moderator.home.home import Home
from moderator.home.people import Contact
from moderator.rules.board import Objective
from moderator.store.rows import Submission
from moderator.tick.archive import update_archives
from tests.bots.opponents import random_player

NOW = datetime.now(UTC).replace(microsecond=0)
PAST_THE_DEADLINE = NOW + timedelta(hours=25)
NAMES = ("Ana", "Bruno", "Carla", "Davi", "Eva", "Flora")


@contextmanager
def filling(path):
    """Whatever is queued inside counts as sent."""
    with Home(path, lambda: NOW, Random(1).randbytes) as home:
        with home.change():
            yield home
            home.store.outbox.delete()
            home.store._sql("UPDATE games SET told = ?, reminder = NULL, wake = deadline", NOW)
        update_archives(home)


def endless_edition():
    """The classic board, with objectives that nobody meets."""
    world = Objective(territories=42)
    return replace(bundled(), objectives=(world,) * 14, fallback_objective=world)


def deal(home, number, edition):
    players = [Contact(name, f"{name.lower()}{number}@example.org") for name in NAMES]
    return new_game(home, f"jogo{number}", players, edition, {})


def merciful_orders(board, rules, position, seat, chance):
    """A random player's, but sparing the weaker, so that all six are still at war in round 100."""
    orders = random_player(board, rules, position.seen_by(seat), seat, chance)
    size = {player: len(position.held(player)) for player in position.living}
    fair = [attack for attack in orders.attacks if size[position.owners[attack.target]] >= size[seat] - 1]
    return replace(orders, attacks=tuple(fair))


def give_orders(table, chance):
    position, rules = table.position, table.options.rules
    for member in table.present:
        orders = merciful_orders(table.edition, rules, position, member.seat, chance)
        mail = Submission(
            member=member.id, round=position.round, step=table.row.step, arrived=NOW, orders=orders
        )
        table.store.submissions.add(mail)


def play_until(table, number, chance):
    """Leaves the attack phase of that round open, with everyone's orders in."""
    give_orders(table, chance)
    while (table.position.round, table.position.phase) != (number, "attack"):
        close_step(table, NOW)
        give_orders(table, chance)
    table.save()


def fill(path, games, number=0):
    """That many six-player games: just dealt, or due to close the attack phase of that round."""
    with filling(path) as home:
        edition = home.store.editions.shelve(endless_edition(), shapes_for(bundled()))
        for index in range(games):
            table = deal(home, index, edition)
            if number:
                play_until(table, number, Random(index))
    return path


@contextmanager
def copy_of(path):
    copy = shutil.copytree(path, path.with_name("copy"))
    os.sync()  # Or the tick's first commit would pay for writing the copy out.
    try:
        yield copy
    finally:
        shutil.rmtree(copy)
