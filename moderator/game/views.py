"""The gate between a game and what is written to one of its readers."""

from moderator.editions.edition import Language
from moderator.editions.load import bundled
from moderator.game.ballots import ballots
from moderator.game.folding import Standing
from moderator.game.game import Game
from moderator.game.holidays import is_on_holiday
from moderator.game.standing import (
    has_moved,
    is_on_autopilot,
    is_ready,
    needs_the_net,
    open_orders,
    questions_of,
    shares_its_creators_powers,
    standing_of,
    turn_of,
)
from moderator.home.home import Home
from moderator.reader.reading import Situation
from moderator.reports.view import Stint, View
from moderator.reports.words import Words
from moderator.store.rows import Member


def words_for(home: Home, game: Game | None, language: Language) -> Words:
    if game:
        return Words(language, game.edition, game.options.timezone)
    return Words(language, bundled(), home.config.timezone)


def view_for(game: Game, member: Member, language: Language) -> View:
    row = game.row
    seat = member.seat if member.role == "player" else None
    standing = standing_of(game, member) if seat else Standing()
    return View(
        game=row.name,
        words=words_for(game.home, game, language),
        rules=game.options.rules,
        names=row.names,
        computers=frozenset(player.seat for player in game.players if player.away or not player.person),
        position=row.position.seen_by(seat),
        deadline=row.deadline,
        is_overdue=bool(row.deadline and not row.paused) and (row.forced or game.home.now() > game.cutoff),
        paused=_pause(game, member),
        early=game.options.early,
        seat=seat,
        away=member.away,
        orders=open_orders(game, standing),
        has_ordered=has_moved(game, standing),
        ready=bool(seat) and is_ready(game, member, standing),
        autopilot=_stint(game, member),
        has_booking=bool(member.booking),
        has_net=member in game.present and needs_the_net(game, member.seat, standing),
        is_last_chance=member.missed == game.options.absence - 1,
        on_holiday=frozenset(each.seat for each in game.players if is_on_holiday(game, each)),
        ballots=[each for each in ballots(game) if each.missing],
        paused_until=row.paused_until if row.paused == "creator" else None,
    )


def _pause(game: Game, member: Member) -> str:
    if game.row.paused != "creator":
        return game.row.paused
    if member.person == game.row.creator:
        return "own"
    return "vote" if shares_its_creators_powers(game) else "creator"


def _stint(game: Game, member: Member) -> Stint | None:
    pilot = member.autopilot
    if not (pilot and game.is_running and member in game.living and is_on_autopilot(game, member)):
        return None
    if not pilot.last:
        return Stint("time", pilot.until)
    left = pilot.last - turn_of(game.position)
    is_for_the_next = left == 1 and game.position.questions and game.options.pace == "double"
    return Stint("next" if is_for_the_next else "round" if left else "phase", pilot.last // 2)


def situation_for(game: Game | None, member: Member | None) -> Situation:
    """What a mail of his is read against."""
    if not game:
        return Situation(bundled())
    if not (member and game.is_running and member in game.living):
        return Situation(game.edition, game.row.names)
    seat, standing = member.seat, standing_of(game, member)
    return Situation(
        game.edition,
        game.row.names,
        game.options.rules,
        seat,
        game.position.seen_by(seat),
        open_orders(game, standing),
        questions_of(standing, game.row.step),
        dropped=standing.dropped.only(*game.open_kinds),
    )
