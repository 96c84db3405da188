"""Makes a game, seats its players and deals."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

import msgspec

from moderator.editions.atlas import read_shapes
from moderator.editions.edition import Language
from moderator.editions.fields import BadEdition
from moderator.editions.load import edition_path, read_edition
from moderator.editions.names import fold, name_key
from moderator.errors import ModeratorError
from moderator.game.clock import iso
from moderator.game.game import Game
from moderator.game.phases import open_phase, open_step
from moderator.home.home import Home
from moderator.home.options import with_settings
from moderator.home.people import Contact, check_takes_mail, register
from moderator.reader.clashes import keyword_clashes
from moderator.record.events import LOG_FORMAT, Named, Started
from moderator.reports.words import Words
from moderator.rules.deal import deal
from moderator.rules.dice import SecretDice, commitment
from moderator.store.rows import GameRow, Member

# It names a folder, and stands in subjects.
GAME_NAME = re.compile(r"[^\W_][\w-]{0,39}")
_EVERYONE = ("todos", "todas", "todo mundo", "all", "everyone", "everybody")


def check_name(home: Home, name: str) -> None:
    if not GAME_NAME.fullmatch(name):
        raise ModeratorError(f"'{name}' cannot name a game: use up to 40 letters, digits, - and _")
    if home.store.games.count(key=fold(name)):
        raise ModeratorError(f"there is already a game '{name}'")


def free_game_name(home: Home, name: str) -> str:
    numbered = (name if number == 1 else f"{name[:35]}-{number}" for number in count(1))
    return next(each for each in numbered if not home.store.games.count(key=fold(each)))


def shelve_edition(home: Home, name_or_path: str) -> int:
    path = edition_path(name_or_path)
    edition = read_edition(path)
    if clashes := keyword_clashes(edition):
        raise BadEdition(path, clashes)
    return home.store.editions.shelve(edition, read_shapes(path))


def create(home: Home, name: str, edition: int, settings: Mapping[str, object]) -> Game:
    check_name(home, name)
    options = with_settings(home.config.options, settings)
    row = GameRow(name=name, key=fold(name), edition=edition, options=msgspec.to_builtins(options))
    return Game(home, home.store.games.add(row))


def is_name_taken(game: Game, name: str, own: Member | None = None) -> bool:
    others = [member for member in game.members if member.role in ("player", "invited") and member is not own]
    return name_key(name) in [name_key(member.name) for member in others]


def free_name(game: Game, name: str, own: Member | None = None) -> str:
    """Numbered if it is taken, or if a message to a colour or to all would reach him instead."""
    colours = (word for colour in game.edition.colours.values() for word in (colour.name, colour.english))
    reserved = {name_key(word) for word in (*colours, *_EVERYONE)}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(
        each for each in numbered if name_key(each) not in reserved and not is_name_taken(game, each, own)
    )


def new_game(
    home: Home,
    name: str,
    players: Sequence[Contact],
    edition: int,
    settings: Mapping[str, object],
    computers: int = 0,
    language: Language | None = None,
) -> Game:
    """The operator's way: everyone is seated without being asked."""
    with create(home, name, edition, settings).changing() as game:
        fewest, most, seats = game.edition.min_players, game.edition.max_players, len(players) + computers
        if not players or computers < 0 or not fewest <= seats <= most:
            raise ModeratorError(
                f"this edition is for {fewest} to {most} players, one a person; you gave {seats}"
            )
        for player in players:
            person = register(home, player, language)
            if game.member_for(person):
                raise ModeratorError(f"{player.address} is in the game twice")
            check_takes_mail(person)
            if is_name_taken(game, player.name):
                raise ModeratorError(f"two players are called '{player.name}'")
            game.add(Member(game=game.row.id, person=person.id, name=player.name, role="player"))
        game.row.computers = computers
        start(game, home.secret())
    return game


def start(game: Game, secret: str = "") -> None:
    """One that mail starts is dealt the same when a restored home replays that mail."""
    home, row, edition = game.home, game.row, game.edition
    robot = Words(home.config.language, edition)("lobby.computer")
    for member in game.members:
        member.role = "left" if member.role == "invited" else member.role
    for _ in range(row.computers):
        game.add(Member(game=row.id, person=None, name=free_name(game, robot), role="player"))
    row.secret, row.status = secret or home.draw("game", row.key).hex(), "running"
    anonymous = game.options.anonymous
    _give_colours(game)

    players = sorted(game.players, key=lambda member: list(edition.colours).index(member.seat))
    names = {m.seat: edition.colours[m.seat].name.capitalize() if anonymous else m.name for m in players}
    computers = tuple(member.seat for member in players if not member.person)
    promise = commitment(row.secret)
    game.record(
        Started(LOG_FORMAT, row.name, iso(home.now()), names, computers, game.options.rules, promise, edition)
    )
    game.record(*(Named(member.seat, member.name) for member in players if anonymous))
    game.record(*deal(edition, names, SecretDice(row.secret)))
    open_phase(game, 1, "placement")
    open_step(game)


def _give_colours(game: Game) -> None:
    players, colours = game.players, list(game.edition.colours)
    if game.options.anonymous:
        # Neither a wish nor the order of joining may tell who is who.
        colours = SecretDice(game.row.secret).shuffle("colours", colours)
        for member in players:
            member.seat = ""
    free = [colour for colour in colours if colour not in {member.seat for member in players}]
    for member in players:
        member.seat = member.seat or free.pop(0)
