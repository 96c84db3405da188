"""A person's own settings."""

from dataclasses import replace

from moderator.commands.addresses import is_free, send_code
from moderator.commands.lobby import withdraw
from moderator.commands.questions import position
from moderator.commands.request import ELSEWHERE, NOTHING, Outcome, Request, refusal, say, show
from moderator.game import seats
from moderator.game.game import Game
from moderator.home import limits
from moderator.home.people import addresses_of, contacts_in, is_ours
from moderator.reader.reading import Command
from moderator.reports.duty import offer_a_move


def language(request: Request, command: Command) -> Outcome:
    was, request.person.language = request.person.language, "en" if command.value == "en" else "pt"
    request.home.store.people.save(request.person)
    is_asked = request.is_playing and not request.reading.has_orders
    if is_asked and was != request.person.language and len(request.commands) == 1:
        return position(request, command)  # He could not read his objective.
    return say("account.language") + (show(offer_a_move, request.view) if is_asked else NOTHING)


def address(request: Request, command: Command) -> Outcome:
    home, person = request.home, request.person
    new = next((contact.address for contact in contacts_in(command.value)), "")
    if not new or is_ours(home, new) or not is_free(home, new):
        return refusal("account.bad_address", address=command.value[:80])
    if not limits.CODES.allows(home, person.id):
        return refusal("account.too_many_codes")
    send_code(home, person, new)
    return ELSEWHERE if request.mail.headers.sender == person.address else say("account.code_sent")


def code(_: Request, __: Command) -> Outcome:
    """A good one never gets here: it comes from an address that is not yet anybody's."""
    return refusal("account.code_from_here")


def renew(request: Request, _: Command) -> Outcome:
    """All of them: he cannot know which was seen, and one from outside any game opens them all."""
    request.home.store.tokens.delete(person=request.person.id)
    return say("account.renewed")


def stop(request: Request, _: Command) -> Outcome:
    home, person = request.home, request.person
    person.stopped = True
    home.store.people.save(person)
    home.store.outbox.delete(status=("queued", "failed"), recipient=addresses_of(home, person))
    if request.game:
        request.game.touch()  # It is loaded again below.
    has_resigned = False
    for place in home.store.games.places_of(person.id):
        with Game.load(home, place.game).changing() as game:
            member = game.member_for(person)
            assert member
            if member.role == "watcher":
                member.role, member.muted = "left", True
            elif member.role == "invited" or game.row.status == "lobby":
                withdraw(game, member)
            elif game.is_running and member in game.living and member.away != "resigned":
                seats.resign(game, member)
                has_resigned = True
    return say("account.stopped_playing" if has_resigned else "account.stopped") + Outcome(
        request=replace(request, game=None)
    )
