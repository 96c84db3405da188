"""A guest's commands."""

from moderator.commands.lobby import withdraw
from moderator.commands.request import ELSEWHERE, NOTHING, Outcome, Request, refusal, say, warn
from moderator.editions.names import name_key
from moderator.game.game import Game
from moderator.game.lobby import free_name
from moderator.game.seats import hand_over
from moderator.home.people import tidy_name
from moderator.reader.reading import Command
from moderator.store.rows import Member


def may_join(request: Request) -> bool:
    """One who declined may change his mind; a watcher who left was never asked."""
    if request.has_role("invited"):
        return request.has_status("lobby", "running")
    game = request.game
    member = game.member_for(request.person) if game and game.row.status == "lobby" else None
    return bool(member and member.role == "left" and not member.muted)


def why_not_join(request: Request) -> Outcome | None:
    game = request.game
    if request.has_role("player"):
        return refusal("table.already_in")
    if game and game.member_for(request.person) and not request.member and game.row.status != "lobby":
        return refusal(
            "lobby.cancelled" if game.row.status == "cancelled" else "lobby.too_late", game=game.row.name
        )
    return None


def join(request: Request, _: Command) -> Outcome:
    game = request.game
    member = game.member_for(request.person) if game else None
    assert game and member
    if game.is_running:
        return _take_seat(game, member)
    if game.seated >= game.edition.max_players:
        return refusal("lobby.full", most=game.edition.max_players)
    member.name, member.role = free_name(game, member.name, member), "player"
    return say("lobby.joined", game=game.row.name)


def _take_seat(game: Game, member: Member) -> Outcome:
    holder = next(player for player in game.players if player.seat == member.seat)
    if not holder.away or holder not in game.living:
        member.role, member.seat = "left", ""
        return refusal("lobby.seat_taken")
    hand_over(game, holder, member, "creator")
    return ELSEWHERE


def decline(request: Request, _: Command) -> Outcome:
    game, member = request.place
    key = "you_cancelled" if request.is_creator else "declined_seat" if game.is_running else "declined"
    told = say(f"lobby.{key}", game=game.row.name)
    withdraw(game, member)
    return told


def colour(request: Request, command: Command) -> Outcome:
    game, member = request.place
    taken = {other.seat for other in game.players if other is not member}
    free = {seat: shade for seat, shade in game.edition.colours.items() if seat not in taken}
    wanted = name_key(command.value)
    for seat, shade in free.items():
        if wanted in map(name_key, shade.spellings):
            member.seat = seat
            return NOTHING
    tell = warn if command.is_wish else refusal  # A passing wish does not hold up the start.
    return tell("lobby.bad_colour", colours=[request.words.colour(seat) for seat in free])


def name(request: Request, command: Command) -> Outcome:
    game, member = request.place
    wanted = tidy_name(command.value)
    if not name_key(wanted) or free_name(game, wanted, member) != wanted:
        return refusal("lobby.name_taken", name=wanted)
    member.name = wanted
    return NOTHING if request.reading.says("join", "create") else say("lobby.named", name=wanted)
