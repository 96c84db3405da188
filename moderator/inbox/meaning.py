"""What a mail's commands mean from where its writer stands, and which game they are for."""

from dataclasses import replace

from msgspec import structs

from moderator.commands.registry import COMMANDS, entries
from moderator.commands.request import Request
from moderator.game.ballots import ballot_on, vote_of
from moderator.game.game import Game
from moderator.game.rematch import rematch_of
from moderator.game.standing import is_on_autopilot
from moderator.home.references import AMEND, NOTE, VOTE
from moderator.reader.assent import answer_to_invitation, colour_in, says_near_the_top, says_only, vote_in
from moderator.reader.reading import ONE_WORD_ORDERS, Command, Reading


def with_reading(request: Request, reading: Reading) -> Request:
    """What a word means depends on where its writer stands: to a guest, SIM is ENTRAR."""
    request, meanings = _in_named_game(replace(request, reading=reading)), {}
    if COMMANDS["unbook"].applies(request) and not (
        COMMANDS["return"].applies(request) or reading.has_orders
    ):
        meanings = {"return": "unbook"}  # "Cancela o joga por mim"
    elif request.is_playing and is_on_autopilot(*request.place) and not request.place[1].booking:
        meanings = {"unbook": "return"} if Command("unbook") in reading.commands else {}  # Its day has come.
    if request.has_status("running") and COMMANDS["leave"].applies(request):  # "Chega desses e-mails"
        said = (Command("leave") if (x.name, x.value) == ("help", "resign") else x for x in reading.commands)
        reading = structs.replace(reading, commands=tuple(said))
    commands = tuple(
        each
        for each in reading.commands
        if not each.is_wish or request.doubts or _is_meant(request, meanings.get(each.name, each.name), each)
    )
    if request.is_playing and not (request.has_a_voice or reading.changes_orders or reading.says("return")):
        # "Fechado", to the news of his own resignation, does not take it back.
        commands = tuple(x for x in commands if x.name not in ONE_WORD_ORDERS or request.spells(x.name))
    if request.has_role("invited") and not request.topic:
        meanings, commands = {"leave": "decline"}, _about_the_invitation(request, commands)
    elif request.has_role("player") and request.has_status("lobby"):
        meanings = {"leave": "decline", "resign": "decline"}
    elif request.has_role("player") and request.has_status("finished") and not request.topic:
        commands = _about_a_rematch(request, commands)
    elif request.is_playing and request.topic.startswith(VOTE):
        commands = _about_the_vote(request, commands)
    elif any(each.name == "resume" and each.is_wish for each in commands):
        commands = tuple(each for each in commands if each.name != "ready")  # "Pode continuar"
    elif request.is_playing and (request.topic in ("", AMEND) or reading.notes):
        # "Topo" is said of something else.
        is_tapped = ("join", request.words("button.join.text")) in reading.quotes
        commands = tuple(x for x in commands if is_tapped or x != Command("join"))
    commands = tuple(structs.replace(each, name=meanings.get(each.name, each.name)) for each in commands)
    return request.saying((*commands, *_colour_asked_for(request, commands)))


def _colour_asked_for(request: Request, commands: tuple[Command, ...]) -> tuple[Command, ...]:
    """By one who is at the table, or sits down with this mail."""
    names = {each.name for each in commands}
    is_seated = request.has_role("player") or (request.has_role("invited") and "join" in names)
    if not (is_seated and request.has_status("lobby")) or names & {"colour", "decline"}:
        return ()
    game = request.place[0]
    wanted = None if game.options.anonymous else colour_in(request.mail.letter.lines, game.edition)
    return (wanted,) if wanted else ()


def _is_meant(request: Request, name: str, wish: Command) -> bool:
    """Where it does not apply it was only chat. The help about one matter is for those in play."""
    if not COMMANDS[name].applies(request):
        return name == "autopilot" and request.has_status("lobby")  # He is told why not.
    if name == "vote":
        game, member = request.place
        return bool(vote_of(game, member) if wish.value == "none" else ballot_on(game, wish.values[-1]))
    return request.is_playing or name != "help" or not wish.values


def _about_the_invitation(request: Request, commands: tuple[Command, ...]) -> tuple[Command, ...]:
    """Unless he has used a command for it, the whole mail is his answer: "passo" is no PASSO here."""
    if any(each.name in ("join", "decline", "leave", "stop", "rematch") for each in commands):
        return commands
    rest = tuple(each for each in commands if each.name not in ("yes", "no"))
    if not (answer := answer_to_invitation(request.mail.letter.lines)):
        return rest
    kept = (each for each in rest if not each.is_wish or (answer.name, each.name) == ("join", "autopilot"))
    return (answer, *(each for each in kept if each.name not in ONE_WORD_ORDERS))


def _about_a_rematch(request: Request, commands: tuple[Command, ...]) -> tuple[Command, ...]:
    """A yes joins one that is gathering. It begins none, as that mails the whole table."""
    lines, sequel = request.mail.letter.lines, rematch_of(request.place[0])
    rest = tuple(each for each in commands if each not in (Command("join"), Command("yes")))
    if (
        sequel
        and sequel.row.status == "lobby"
        and (Command("join") in commands or says_only(lines, "ONE_MORE"))
    ):
        return (*rest, Command("rematch"))
    is_denied = says_near_the_top(lines, "NOT|DECLINES|WAVERS")
    return tuple(each for each in rest if not (each.name == "rematch" and each.is_wish and is_denied))


def _about_the_vote(request: Request, commands: tuple[Command, ...]) -> tuple[Command, ...]:
    """In answer to the mail that asks for his vote, a yes or a no is one, and "fechado" is no PRONTO."""
    reading, choice = request.saying(commands).reading, request.topic.removeprefix(VOTE)
    unmeant = ("join", "decline", *ONE_WORD_ORDERS * (reading.inferred and not reading.changes_orders))
    rest = tuple(each for each in commands if each.name not in unmeant)
    if not request.ballot or (request.place[1].vote == choice and reading.says("vote")):
        return rest
    rest = tuple(each for each in rest if (each.name, each.value) != ("help", f"vote_{choice}"))
    if not (vote := vote_in(reading, request.mail.letter.lines, choice)):
        return rest
    return (
        *(each for each in rest if each.name != "vote" and not (each.is_wish and each.name == "resume")),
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
