"""What a mail says, given its subject and what it answers."""

from collections.abc import Mapping

from msgspec.structs import replace

from moderator.commands.request import Visit
from moderator.editions.edition import Edition
from moderator.game.game import Game
from moderator.home.references import NOTE, without_tags
from moderator.mail.headers import Headers
from moderator.mail.incoming import Letter
from moderator.reader.commands import opening, read_command
from moderator.reader.read import read as read_mail
from moderator.reader.reading import Command, Reading, Situation
from moderator.rules.board import Seat

NAMING_A_GAME = ("create", "join", "decline", "watch", "leave")
NEEDING_NO_GAME = ("games", "help", "rules", "language", "address", "code", "renew", "stop")
_SETTING_UP = ("invite", "option", "computers", "start", "colour", "name")


def read(
    edition: Edition, names: Mapping[Seat, str], letter: Letter, headers: Headers, split: bool = False
) -> Reading:
    """In a fresh mail the subject may be a command, though above orders "Ordens" is only a title."""
    reading = read_mail(letter, Situation(edition, names), split)
    command = None if headers.references else read_command(without_tags(headers.subject))
    if not command or command.name == "message" or reading.says(command.name):
        return reading
    is_empty = not (reading.has_order_lines or reading.commands or reading.notes)
    if is_empty or command.name in (*NAMING_A_GAME, *NEEDING_NO_GAME, "trial"):
        return replace(reading, commands=(command, *reading.commands))
    return reading


def understand(visit: Visit, letter: Letter, split: bool = False) -> None:
    names = visit.game.row.names if visit.game else {}
    visit.letter, visit.reading = letter, read(visit.doc.words.edition, names, letter, visit.headers, split)
    if not visit.topic.startswith(NOTE):
        _follow_named_game(visit)
    if visit.has_role("invited") and not visit.topic:
        if not visit.commands and opening(" ".join(letter.lines)) == "no" and not visit.reading.says("no"):
            visit.reading = replace(visit.reading, commands=(Command("no"),))  # "Não, obrigado"
        _reword(visit, {"yes": "join", "no": "decline", "leave": "decline"})
    elif visit.has_role("player") and visit.has_status("lobby"):
        _reword(visit, {"leave": "decline", "resign": "decline"})


def _reword(visit: Visit, meanings: Mapping[str, str]) -> None:
    commands = (Command(meanings.get(each.name, each.name), each.values) for each in visit.reading.commands)
    visit.reading = replace(visit.reading, commands=tuple(commands))


def _follow_named_game(visit: Visit) -> None:
    """A mail is about one game: the one that it names, unless something in it is for the one it answers."""
    named = next((each for each in visit.commands if each.name in NAMING_A_GAME and each.value), None)
    may_go_along = (*NAMING_A_GAME, *NEEDING_NO_GAME, *_SETTING_UP)
    is_bound = visit.gives_orders or visit.reading.notes
    if not named or is_bound or any(command.name not in may_go_along for command in visit.commands):
        return
    visit.doubts = []
    if named.name == "create":
        visit.sit(None)
    elif not visit.is_about(named.value) and (game := Game.find(visit.home, named.value)):
        visit.sit(game)
        visit.round = game.position.round
