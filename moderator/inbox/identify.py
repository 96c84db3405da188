"""Whose a mail is, which game and round it is for, and what it says there. Nothing here writes."""

from dataclasses import replace

from msgspec import structs

from moderator.commands.registry import COMMANDS
from moderator.commands.request import Mail, Request
from moderator.editions.names import fold
from moderator.game.game import Game
from moderator.game.views import situation_for
from moderator.home.home import Home
from moderator.home.people import contact_of, has_business, person_at, token_in
from moderator.home.references import AMEND, HOLD, NOTE, VOTE, round_in, tags_in, topic_in, without_tags
from moderator.inbox.offers import message_taken, suggestion_taken
from moderator.mail.headers import Headers
from moderator.mail.incoming import Letter
from moderator.reader.assent import games_named, heads, speaks_of_the_suggestion
from moderator.reader.commands import read_command
from moderator.reader.read import read
from moderator.reader.reading import Command, Reading
from moderator.store.rows import Person, Token


def identify(home: Home, mail: Mail) -> Request:
    headers = mail.headers
    token = token_in(home, headers)
    person = person_at(home, headers.sender, token)
    if person and (token.person == person.id if token else has_business(home, person)):
        return route(home, mail, person, token)
    name, address = contact_of(headers.sender_name, headers.sender)
    person = person or Person(name=name, address=address, language=home.config.language)
    return Request(home, mail, person, is_stranger=True, token=token)


def route(home: Home, mail: Mail, person: Person, token: Token | None) -> Request:
    """For mail whose token, if it has one, is this person's."""
    headers, trusted = mail.headers, home.config.trusted_authentication
    verified = bool(token) or (bool(trusted) and headers.authenticated_by(trusted))
    request = Request(home, mail, person, token=token, verified=verified, topic=topic_in(home, headers))
    games = _named_games(home, headers, person, token)
    places = [] if games else home.store.games.places_of(person.id)
    names = [game.row.name for game in games] or [p.name for p in places if p.status in ("lobby", "running")]
    if len(names) > 1 and not games:
        first = mail.letter.first_line
        headed = [name for name in names if heads(first, name) or heads(headers.subject, name)]
        names = headed if headed and {*games_named(mail.letter.lines, names)} <= {*headed} else names
    if len(names) != 1:
        return replace(request, doubts=tuple(names))
    game = games[0] if games else Game.named(home, names[0])
    return replace(request, game=game, round=round_in(home, headers) or game.position.round)


def _named_games(home: Home, headers: Headers, person: Person, token: Token | None) -> list[Game]:
    """By the token and by the subject. A subject edited to name another game of his makes a doubt."""
    tags = dict.fromkeys(map(fold, tags_in(headers.subject)))
    own = Game.load(home, home.store.members.get(token.member).game) if token and token.member else None
    if own:
        tags.pop(fold(own.row.name), None)
    tagged = [game for tag in tags if (game := Game.find(home, tag))]
    his = [game for game in tagged if game.member_for(person)]
    return [own, *his] if own else his or tagged[:1]


def command_in_subject(headers: Headers) -> Command | None:
    return None if headers.references else read_command(without_tags(headers.subject))


def read_mail(request: Request, split: bool = False) -> Reading:
    """In a fresh mail the subject may be a command, though above orders "Ordens" is only a title."""
    headers, game, topic = request.mail.headers, request.game, request.topic
    situation = situation_for(game, request.member)
    situation = structs.replace(
        situation, amending=topic == AMEND, is_talk=topic.startswith(NOTE), is_ballot=topic.startswith(VOTE)
    )
    if topic.startswith(HOLD):  # Its yes or no is about the mail that is held.
        situation = structs.replace(situation, questions=())
    if situation.questions and request.crosses_his_last_receipt:
        situation = structs.replace(situation, crossed=True)
    if game and request.predates_the_step and game.position.phase == "attack":
        # Written before this step opened, perhaps to place armies, it must not be read as attacks.
        situation = structs.replace(situation, position=None)
    if lines := message_taken(request):
        return read(Letter(lines), situation)
    if taken := suggestion_taken(request, situation, split):
        return taken
    reading = read(request.mail.letter, situation, split)
    if not reading.changes_orders and speaks_of_the_suggestion(request.mail.letter.lines):
        reading = structs.replace(reading, inferred=True)  # His PRONTO may be for orders that were not taken.
    command = command_in_subject(headers)
    if not command or command.name == "message" or reading.says(command.name):
        return reading
    is_empty = not (reading.has_order_lines or reading.commands or reading.notes)
    stands_alone = command.name in COMMANDS and COMMANDS[command.name].game in ("named", "none")
    if is_empty or stands_alone or command.name == "trial":
        quotes = ((command.name, without_tags(headers.subject)), *reading.quotes)
        return structs.replace(reading, commands=(command, *reading.commands), quotes=quotes)
    return reading
