"""The creator's commands, until the game starts."""

from datetime import timedelta

from moderator.commands import invitations
from moderator.commands.lobby import seated
from moderator.commands.request import Refusal, Visit
from moderator.editions.load import bundled_names
from moderator.editions.names import fold
from moderator.errors import ModeratorError
from moderator.game import lobby
from moderator.game.shelf import edition_of
from moderator.home.options import BadOption, with_settings
from moderator.home.people import contacts_in, tidy_name
from moderator.reader.reading import Command
from moderator.reports.guide import choices_in_words
from moderator.store.rows import Member

GAMES_A_DAY = 5
_SHOWN = 60  # Characters of what he wrote.


def create(visit: Visit, command: Command) -> None:
    home, name, now = visit.home, command.value, visit.home.now()
    try:
        lobby.check_name(home, name)
    except ModeratorError:
        raise Refusal("lobby.bad_name", game=name[:_SHOWN]) from None
    if not home.store.allows(f"create {visit.person.id}", now, GAMES_A_DAY, now - timedelta(days=1)):
        raise Refusal("lobby.too_many_games", most=GAMES_A_DAY)
    game = lobby.create(home, name, lobby.shelve_edition(home, "classic"), {})
    game.row.creator = visit.person.id
    own_name = lobby.free_name(game, tidy_name(visit.headers.sender_name) or visit.person.name)
    game.add(Member(game=game.row.id, person=visit.person.id, name=own_name, role="player"))
    visit.sit(game)
    visit.doc.say("lobby.created", game=name)


def option(visit: Visit, command: Command) -> None:
    game, (key, value) = visit.place[0], command.values
    if key in ("edicao", "edition", "tabuleiro"):
        _choose_edition(visit, key, fold(value))
        return
    try:
        game.options = with_settings(game.options, {key: value})
    except BadOption as bad:
        if bad.unknown:
            raise Refusal(
                "lobby.no_option", key=key[:_SHOWN], names=visit.doc.words("option.names")
            ) from None
        choices = choices_in_words(visit.doc.words, bad.choices)
        raise Refusal("lobby.bad_value", key=key, value=value[:_SHOWN], choices=choices) from None


def _choose_edition(visit: Visit, key: str, name: str) -> None:
    """Only those that come with the moderator: a mail never names a path."""
    game, name = visit.place[0], {"classico": "classic", "classica": "classic"}.get(name, name)
    if name not in bundled_names():
        choices = choices_in_words(visit.doc.words, bundled_names())
        raise Refusal("lobby.bad_value", key=key, value=name[:_SHOWN], choices=choices)
    shelved = lobby.shelve_edition(visit.home, name)
    edition = edition_of(game.store, shelved)
    if seated(game) > edition.max_players:
        raise Refusal("lobby.full", most=edition.max_players)
    game.row.edition, game.edition = shelved, edition
    for member in game.members:
        member.seat = member.seat if member.seat in edition.colours else ""
    visit.sit(game)


def computers(visit: Visit, command: Command) -> None:
    game = visit.place[0]
    if len(game.players) + int(command.value) > game.edition.max_players:
        raise Refusal("lobby.full", most=game.edition.max_players)
    game.row.computers = int(command.value)


def invite(visit: Visit, command: Command) -> None:
    game, guests = visit.place[0], contacts_in(command.value)
    if not guests:
        raise Refusal("lobby.bad_address", address=command.value[:_SHOWN])
    if seated(game) >= game.edition.max_players:
        raise Refusal("lobby.full", most=game.edition.max_players)
    for guest in guests[: invitations.INVITATIONS_A_DAY + 1]:
        with visit.explaining_refusals():
            invitations.invite(visit, guest)


def start(visit: Visit, _: Command) -> None:
    game = visit.place[0]
    if visit.faulty:
        raise Refusal("lobby.not_started")
    if seated(game) < game.edition.min_players:
        raise Refusal("lobby.too_few", fewest=game.edition.min_players, count=seated(game))
    lobby.start(game)
    visit.doc.say("lobby.started")
