"""A guest's commands."""

from moderator.commands.lobby import seated, withdraw
from moderator.commands.request import Refusal, Visit
from moderator.editions.names import name_key
from moderator.game import lobby
from moderator.game.seats import hand_over
from moderator.home.people import tidy_name
from moderator.reader.reading import Command


def may_join(visit: Visit) -> bool:
    """One who declined may change his mind; a watcher who left was never asked."""
    if visit.has_role("invited"):
        return visit.has_status("lobby", "running")
    game = visit.game
    member = game.member_for(visit.person) if game and game.row.status == "lobby" else None
    return bool(member and member.role == "left" and not member.muted)


def join(visit: Visit, _: Command) -> None:
    assert visit.game
    visit.member = visit.game.member_for(visit.person)
    game, member = visit.place
    if game.is_running:
        _take_seat(visit)
    elif seated(game) >= game.edition.max_players:
        raise Refusal("lobby.full", most=game.edition.max_players)
    else:
        member.name = lobby.free_name(game, member.name, member)
        member.role, visit.has_joined = "player", True
        visit.doc.say("lobby.joined", game=game.row.name)


def _take_seat(visit: Visit) -> None:
    game, member = visit.place
    holder = next(player for player in game.players if player.seat == member.seat)
    if not holder.away or holder not in game.living:
        member.role, member.seat = "left", ""
        raise Refusal("lobby.seat_taken")
    hand_over(game, holder, member, "creator")
    visit.reply.elsewhere = True


def decline(visit: Visit, _: Command) -> None:
    game, member = visit.place
    visit.doc.say("lobby.you_cancelled" if visit.is_creator else "lobby.declined", game=game.row.name)
    withdraw(game, member)
    visit.sit(game)


def colour(visit: Visit, command: Command) -> None:
    game, member = visit.place
    taken = {other.seat for other in game.players if other is not member}
    free = {seat: shade for seat, shade in game.edition.colours.items() if seat not in taken}
    wanted = name_key(command.value)
    for seat, shade in free.items():
        # "Vermelha" is as good as "vermelho".
        if wanted in (name_key(shade.name), name_key(shade.name[:-1] + "a"), name_key(shade.english)):
            member.seat = seat
            return
    raise Refusal("lobby.bad_colour", colours=[visit.doc.words.colour(seat) for seat in free])


def name(visit: Visit, command: Command) -> None:
    game, member = visit.place
    wanted = tidy_name(command.value)
    if not name_key(wanted) or lobby.free_name(game, wanted, member) != wanted:
        raise Refusal("lobby.name_taken", name=wanted)
    member.name = wanted
    if not visit.reading.says("join", "create"):
        visit.doc.say("lobby.named", name=wanted)
