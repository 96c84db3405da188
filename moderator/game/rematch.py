"""The game that follows a finished one, with its table, board and options. There is one at most."""

import re

from moderator.game.game import Game
from moderator.game.lobby import create, free_game_name
from moderator.home.people import may_create
from moderator.store.league import Rematch
from moderator.store.rows import Member


def rematch_of(game: Game) -> Game | None:
    """One that was cancelled, or removed, leaves room for another."""
    sequels = (Game.load(game.home, row.sequel) for row in game.store.rematches.find(game=game.row.id))
    return next((sequel for sequel in sequels if sequel.row.status != "cancelled"), None)


def is_rematch(game: Game) -> bool:
    return bool(game.store.rematches.count(sequel=game.row.id))


def is_anyones_to_start(game: Game) -> bool:
    """Once the wait for its guests is over: whoever asked for it may have drifted off too."""
    return is_rematch(game) and not game.row.reminder


def may_ask_for_rematch(game: Game, member: Member) -> bool:
    """Anyone at the table may join one that exists."""
    home = game.home
    if member.role != "player":
        return False
    return home.config.rematches or may_create(home, game.person(member).address) or bool(rematch_of(game))


def rematch_hosts(game: Game, member: Member) -> list[str]:
    """For a player who may not ask for one, the names of those who may."""
    if member.role != "player" or may_ask_for_rematch(game, member):
        return []
    return [each.name for each in game.players if each.person and may_ask_for_rematch(game, each)]


def new_rematch(game: Game, host: Member) -> Game:
    """After copa comes copa-2, and then copa-3."""
    stem = re.sub(r"-\d+$", "", game.row.name) if is_rematch(game) else game.row.name
    sequel = create(game.home, free_game_name(game.home, stem), game.row.edition, {})
    sequel.options, sequel.row.creator = game.options, host.person
    sequel.row.computers = sum(not member.person for member in game.players)
    sequel.add(Member(game=sequel.row.id, person=host.person, name=host.name, role="player"))
    game.store.rematches.add(Rematch(game=game.row.id, sequel=sequel.row.id))
    sequel.save()
    return sequel
