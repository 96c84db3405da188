"""Makes a game, seats its players and deals."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

import msgspec

from moderator.editions.edition import Language
from moderator.editions.fields import BadEdition
from moderator.editions.load import edition_path, read_edition
from moderator.editions.names import fold, name_key
from moderator.editions.shapes import read_shapes
from moderator.errors import ModeratorError
from moderator.hosting.game.clock import iso
from moderator.hosting.game.phases import open_phase, open_step
from moderator.hosting.game.shelf import shelve
from moderator.hosting.game.table import Table
from moderator.hosting.home import Home
from moderator.hosting.people import Contact, check_takes_mail, register
from moderator.hosting.settings.options import with_settings
from moderator.reader.clashes import keyword_clashes
from moderator.record.events import LOG_FORMAT, Named, Started
from moderator.reports.words import Words
from moderator.rules.deal import deal
from moderator.rules.dice import SecretDice, commitment
from moderator.store.rows import Game, Member

# It names a folder, and stands in subjects.
GAME_NAME = re.compile(r"[^\W_][\w-]{0,39}")
_EVERYONE = ("todos", "todas", "todo mundo", "all", "everyone", "everybody")


def check_name(home: Home, name: str) -> None:
    if not GAME_NAME.fullmatch(name):
        raise ModeratorError(f"'{name}' cannot name a game: use up to 40 letters, digits, - and _")
    if home.store.games.count("key = ?", fold(name)):
        raise ModeratorError(f"there is already a game '{name}'")


def shelve_edition(home: Home, name_or_path: str) -> int:
    path = edition_path(name_or_path)
    edition = read_edition(path)
    if clashes := keyword_clashes(edition):
        raise BadEdition(path, clashes)
    return shelve(home.store, edition, read_shapes(path))


def create(home: Home, name: str, edition: int, settings: Mapping[str, object]) -> Table:
    check_name(home, name)
    options = with_settings(home.config.options, settings)
    game = Game(name=name, key=fold(name), edition=edition, options=msgspec.to_builtins(options))
    return Table(home, home.store.games.add(game))


def is_name_taken(table: Table, name: str, own: Member | None = None) -> bool:
    others = [
        member for member in table.members if member.role in ("player", "invited") and member is not own
    ]
    return name_key(name) in [name_key(member.name) for member in others]


def free_name(table: Table, name: str, own: Member | None = None) -> str:
    """Numbered if it is taken, or if a message to a colour or to all would reach him instead."""
    colours = (word for colour in table.edition.colours.values() for word in (colour.name, colour.english))
    reserved = {name_key(word) for word in (*colours, *_EVERYONE)}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(
        each for each in numbered if name_key(each) not in reserved and not is_name_taken(table, each, own)
    )


def new_game(
    home: Home,
    name: str,
    players: Sequence[Contact],
    edition: int,
    settings: Mapping[str, object],
    computers: int = 0,
    language: Language | None = None,
) -> Table:
    """The operator's way: everyone is seated without being asked."""
    with create(home, name, edition, settings).changing() as table:
        fewest, most, seats = table.edition.min_players, table.edition.max_players, len(players) + computers
        if not players or computers < 0 or not fewest <= seats <= most:
            raise ModeratorError(
                f"this edition is for {fewest} to {most} players, one a person; you gave {seats}"
            )
        for player in players:
            person = register(home, player, language)
            if table.member_for(person):
                raise ModeratorError(f"{player.address} is in the game twice")
            check_takes_mail(person)
            if is_name_taken(table, player.name):
                raise ModeratorError(f"two players are called '{player.name}'")
            table.add(Member(game=table.game.id, person=person.id, name=player.name, role="player"))
        table.game.computers = computers
        start(table)
    return table


def start(table: Table) -> None:
    home, game, edition = table.home, table.game, table.edition
    robot = Words(home.config.language, edition)("lobby.computer")
    for member in table.members:
        member.role = "left" if member.role == "invited" else member.role
    for _ in range(game.computers):
        table.add(Member(game=game.id, person=None, name=free_name(table, robot), role="player"))
    game.secret, game.status = home.secret(), "running"
    anonymous = table.options.anonymous
    _give_colours(table)

    players = sorted(table.players, key=lambda member: list(edition.colours).index(member.seat))
    names = {m.seat: edition.colours[m.seat].name.capitalize() if anonymous else m.name for m in players}
    computers = tuple(member.seat for member in players if not member.person)
    promise = commitment(game.secret)
    table.record(
        Started(
            LOG_FORMAT, game.name, iso(home.now()), names, computers, table.options.rules, promise, edition
        )
    )
    table.record(*(Named(member.seat, member.name) for member in players if anonymous))
    table.record(*deal(edition, names, SecretDice(game.secret)))
    open_phase(table, 1, "placement")
    open_step(table)


def _give_colours(table: Table) -> None:
    players, colours = table.players, list(table.edition.colours)
    if table.options.anonymous:
        # Neither a wish nor the order of joining may tell who is who.
        colours = SecretDice(table.game.secret).shuffle("colours", colours)
        for member in players:
            member.seat = ""
    free = [colour for colour in colours if colour not in {member.seat for member in players}]
    for member in players:
        member.seat = member.seat or free.pop(0)
