"""Whose a mail is, which game and round it is for, and what it says there. Nothing here writes."""

from dataclasses import replace

from msgspec import structs

from moderator.commands.registry import COMMANDS, entries
from moderator.commands.request import Mail, Request
from moderator.editions.names import fold
from moderator.game.ballots import ballot_on
from moderator.game.game import Game
from moderator.game.views import situation_for
from moderator.home.home import Home
from moderator.home.people import contact_of, has_business, person_at, token_in
from moderator.home.references import AMEND, NOTE, VOTE, round_in, tags_in, topic_in, without_tags
from moderator.mail.headers import Headers
from moderator.reader.commands import read_command
from moderator.reader.intent import vote_in
from moderator.reader.read import read
from moderator.reader.reading import ONE_WORD_ORDERS, Command, Reading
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


def read_mail(request: Request, split: bool = False) -> Reading:
    """In a fresh mail the subject may be a command, though above orders "Ordens" is only a title."""
    headers, game, topic = request.mail.headers, request.game, request.topic
    situation = situation_for(game, request.member)
    situation = structs.replace(
        situation, amending=topic == AMEND, is_talk=topic.startswith(NOTE), is_ballot=topic.startswith(VOTE)
    )
    if game and request.predates_the_step and game.position.phase == "attack":
        # Written before this step opened, perhaps to place armies, it must not be read as attacks.
        situation = structs.replace(situation, position=None)
    reading = read(request.mail.letter, situation, split)
    command = None if headers.references else read_command(without_tags(headers.subject))
    if not command or command.name == "message" or reading.says(command.name):
        return reading
    is_empty = not (reading.has_order_lines or reading.commands or reading.notes)
    stands_alone = command.name in COMMANDS and COMMANDS[command.name].game in ("named", "none")
    if is_empty or stands_alone or command.name == "trial":
        quotes = ((command.name, without_tags(headers.subject)), *reading.quotes)
        return structs.replace(reading, commands=(command, *reading.commands), quotes=quotes)
    return reading


def with_reading(request: Request, reading: Reading) -> Request:
    """What a word means depends on where its writer stands: to a guest, SIM is ENTRAR."""
    request, meanings = _in_named_game(replace(request, reading=reading)), {}
    if COMMANDS["unbook"].applies(request) and not (
        COMMANDS["return"].applies(request) or reading.has_orders
    ):
        meanings = {"return": "unbook"}  # "Cancela o joga por mim"
    commands = tuple(
        each
        for each in reading.commands
        if not each.is_wish or request.doubts or _is_meant(request, meanings.get(each.name, each.name), each)
    )
    if request.has_role("invited") and not request.topic:
        meanings = {"yes": "join", "no": "decline", "leave": "decline"}
        if not request.commands and reading.gist == "no":
            commands = (Command("no"),)  # "Não, obrigado"
        elif not request.saying(commands).commands and reading.gist in ("yes", "leaning"):
            commands = (Command("yes"),)  # "Opa, bora!"
    elif request.has_role("player") and request.has_status("lobby"):
        meanings = {"leave": "decline", "resign": "decline"}
    elif request.is_playing and request.topic.startswith(VOTE):
        commands = _about_the_vote(request, commands)
    elif any(each.name == "resume" and each.is_wish for each in commands):
        commands = tuple(each for each in commands if each.name != "ready")  # "Pode continuar"
    elif request.is_playing and request.topic in ("", AMEND):
        commands = tuple(
            each for each in commands if each != Command("join")
        )  # A "topo" about something else.
    commands = tuple(structs.replace(each, name=meanings.get(each.name, each.name)) for each in commands)
    return request.saying(commands)


def _is_meant(request: Request, name: str, wish: Command) -> bool:
    """Where it does not apply it was only chat. The help about one matter is for those in play."""
    return COMMANDS[name].applies(request) and (request.is_playing or name != "help" or not wish.values)


def _about_the_vote(request: Request, commands: tuple[Command, ...]) -> tuple[Command, ...]:
    """In answer to the mail that asks for his vote, a yes or a no is one, and "fechado" is no PRONTO."""
    reading, choice = request.reading, request.topic.removeprefix(VOTE)
    unmeant = ("join", "decline", *ONE_WORD_ORDERS * (reading.inferred and not reading.changes_orders))
    rest = tuple(each for each in commands if each.name not in unmeant)
    if not (ballot_on(request.place[0], choice) and (vote := vote_in(reading, choice))):
        return rest
    return (
        *(
            each
            for each in rest
            if each.name != "vote" and not (each.is_wish and each.name in ("help", "resume"))
        ),
        vote,
    )


def _in_named_game(request: Request) -> Request:
    """A mail is about one game: the one that it names, unless something in it is for the one it answers."""
    named = next(
        (each for each in request.commands if COMMANDS[each.name].game == "named" and each.value), None
    )
    is_bound = request.reading.gives_orders or request.reading.notes or request.topic.startswith(NOTE)
    if (
        not named
        or is_bound
        or request.is_stranger
        or any(entry.game == "answered" for entry in entries(request))
    ):
        return request
    if named.name == "create":
        return replace(request, doubts=(), game=None)
    if not request.is_about(named.value) and (game := Game.find(request.home, named.value)):
        return replace(request, doubts=(), game=game, round=game.position.round)
    return replace(request, doubts=())
