"""Whether a mail leaves its writer ready, and how his receipt puts that."""

from moderator.game.folding import Standing, kinds_changed
from moderator.game.game import Game
from moderator.game.standing import (
    has_a_move,
    has_a_part,
    has_decided,
    has_moved,
    has_passed,
    is_on_autopilot,
    is_ready,
    owing,
    standing_of,
)
from moderator.reader.reading import Reading
from moderator.reports.receipt import Readiness
from moderator.rules.forecast import forecast
from moderator.rules.orders import Orders
from moderator.store.rows import Member, Submission


def asks_for_the_autopilot(game: Game, member: Member, reading: Reading) -> bool:
    """Not if he has only asked for a later day."""
    return reading.says("autopilot") and is_on_autopilot(game, member)


def _declines(reading: Reading) -> bool:
    """If he is left with no orders, he has said so."""
    return reading.withdraws or bool(reading.cancels.kinds)


def _may_pass_only_the_attacks(game: Game, member: Member) -> bool:
    """At single pace, after his placement."""
    are_both_due = {"placements", "attacks"} <= {*game.due_kinds}
    return are_both_due and bool(standing_of(game, member).orders.placements)


def readiness_after(
    game: Game,
    member: Member,
    mail: Submission,
    reading: Reading,
    orders: Orders,
    said: set[str],
    is_current: bool,
) -> bool | None:
    """None leaves it as it was."""
    is_news = reading.changes_orders or mail.undoes or reading.remarks
    may_mean_less = "pass" in said and _may_pass_only_the_attacks(game, member)
    if may_mean_less and "ready" in said and not orders.placements:
        return False
    if "ready" in said and not (is_news or (reading.inferred and member in owing(game))):
        return True  # He has had the receipt for whatever is wrong, and lets it stand.
    outlook = forecast(
        game.edition, game.options.rules, game.position.seen_by(member.seat), member.seat, orders
    )
    has_placed = not outlook.wastes_armies
    is_unsure = (reading.inferred or reading.remarks) and "pass" not in said
    # "Bora continuar" must not cost him his turn.
    has_lost_all = not orders.kinds and (bool(reading.remarks) or not _declines(reading))
    if not outlook.is_clean or (
        is_unsure and (has_lost_all or not has_placed) and not asks_for_the_autopilot(game, member, reading)
    ):
        return False  # Armies that are left over may be what was misread.
    knows_of_the_trade = reading.says("touch", "pass") or (reading.orders.trades and "ready" in said)
    if outlook.traded and not (has_placed or knows_of_the_trade):
        return False
    if "ready" in said:
        has_no_placement = not (has_placed or orders.placements or "pass" in said)
        mistakes_the_phase = has_no_placement and (reading.orders.attacks or reading.orders.moves)
        return not mistakes_the_phase or has_passed(game, standing_of(game, member))
    is_declined = "pass" in said and not may_mean_less
    wastes_armies = not has_placed and "placements" in kinds_changed(mail) and not is_declined
    if wastes_armies and is_ready(game, member, standing_of(game, member)):
        return False  # His PRONTO, or the computer's, was for other orders.
    if game.position.questions:
        return "pass" in said or has_decided(game, member, orders)
    due = set(game.due_kinds)
    if game.options.early != "orders" or not is_current or not due & kinds_changed(mail):
        return False if mail.undoes else None
    has_marched = "attacks" not in due or bool(orders.attacks or orders.moves)
    return "pass" in said or (has_placed and has_marched)


def where_he_stands(
    game: Game, member: Member, reading: Reading, said: set[str], earlier: Standing, is_anyone_awaited: bool
) -> Readiness:
    ready = is_ready(game, member, standing := standing_of(game, member))
    is_last = ready and not (is_anyone_awaited or game.row.paused or game.row.hold)
    if not has_a_part(game, member):
        return ""
    if game.position.questions:
        return "last" if is_last else "decided" if ready else "undecided"
    if game.options.early == "never":
        return "never_early" if "ready" in said else ""
    if ready:
        return "last" if is_last else "ready"
    if "wait" in said:
        return "waiting"
    has_move = has_moved(game, standing) if "ready" in said else has_a_move(game, standing)
    if not (has_move or reading.problems or _declines(reading)):
        return "no_move"
    words = [mail for mail in earlier.mails if mail.ready is not None]
    was_ready = is_ready(game, member, earlier) and not any(mail.automatic for mail in words[-1:])
    return "ready_ignored" if "ready" in said or was_ready else "say_ready"
