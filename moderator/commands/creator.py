"""The creator's commands, until the game starts."""

from dataclasses import replace

from moderator.commands import invitations
from moderator.commands.request import NOTHING, Outcome, Request, refusal, say
from moderator.editions.load import bundled_names
from moderator.editions.names import fold
from moderator.errors import ModeratorError
from moderator.game import lobby
from moderator.home import limits
from moderator.home.options import BadOption, with_settings
from moderator.home.people import contacts_in, tidy_name
from moderator.reader.reading import Command
from moderator.reports.guide import choices_in_words
from moderator.store.rows import Member

_SHOWN = 60  # Characters of what he wrote.


def create(request: Request, command: Command) -> Outcome:
    home, person, name = request.home, request.person, command.value
    try:
        lobby.check_name(home, name)
    except ModeratorError:
        return refusal("lobby.bad_name", game=name[:_SHOWN])
    if not limits.GAMES.allows(home, person.id):
        return refusal("lobby.too_many_games", most=limits.GAMES.most)
    game = lobby.create(home, name, lobby.shelve_edition(home, "classic"), {})
    game.row.creator = person.id
    own_name = lobby.free_name(game, tidy_name(request.mail.headers.sender_name) or person.name)
    game.add(Member(game=game.row.id, person=person.id, name=own_name, role="player"))
    return say("lobby.created", game=name) + Outcome(request=replace(request, game=game))


def option(request: Request, command: Command) -> Outcome:
    game, (key, value), words = request.place[0], command.values, request.words
    try:
        if key in ("edicao", "edition", "tabuleiro"):
            return _choose_edition(request, key, fold(value))
        game.options = with_settings(game.options, {key: value})
    except BadOption as bad:
        if bad.unknown:
            return refusal("lobby.no_option", key=key[:_SHOWN], names=words("option.names"))
        return refusal(
            "lobby.bad_value", key=key, value=value[:_SHOWN], choices=choices_in_words(words, bad.choices)
        )
    return NOTHING


def _choose_edition(request: Request, key: str, name: str) -> Outcome:
    """Only those that come with the moderator: a mail never names a path."""
    game, name = request.place[0], {"classico": "classic", "classica": "classic"}.get(name, name)
    if name not in bundled_names():
        raise BadOption(key, name, tuple(bundled_names()))
    shelved = lobby.shelve_edition(request.home, name)
    edition = game.store.editions.edition(shelved)
    if game.seated > edition.max_players:
        return refusal("lobby.full", most=edition.max_players)
    game.row.edition, game.edition = shelved, edition
    for member in game.members:
        member.seat = member.seat if member.seat in edition.colours else ""
    return NOTHING


def computers(request: Request, command: Command) -> Outcome:
    game = request.place[0]
    if len(game.players) + int(command.value) > game.edition.max_players:
        return refusal("lobby.full", most=game.edition.max_players)
    game.row.computers = int(command.value)
    return NOTHING


def invite(request: Request, command: Command) -> Outcome:
    game, guests = request.place[0], contacts_in(command.value)
    if not guests:
        return refusal("lobby.bad_address", address=command.value[:_SHOWN])
    if game.seated >= game.edition.max_players:
        return refusal("lobby.full", most=game.edition.max_players)
    return sum(
        (invitations.invite(request, guest) for guest in guests[: limits.INVITATIONS.most + 1]), NOTHING
    )


def start(request: Request, _: Command) -> Outcome:
    game = request.place[0]
    if request.is_faulty:
        return refusal("lobby.not_started")
    if game.seated < game.edition.min_players:
        return refusal("lobby.too_few", fewest=game.edition.min_players, count=game.seated)
    lobby.start(game)
    return say("lobby.started")
