"""What submitting orders does, whether a player mailed them or the operator entered them."""

from collections import Counter
from datetime import datetime

from moderator.game.absence import come_back
from moderator.game.clock import resume
from moderator.game.game import Game
from moderator.game.standing import has_decided, in_force, is_ready, open_orders, submissions
from moderator.reader.reading import ONE_WORD_ORDERS, Reading
from moderator.reports.receipt import Readiness, Receipt
from moderator.rules.forecast import forecast
from moderator.rules.orders import Orders, gather
from moderator.store.rows import Member, Submission


def submit(
    game: Game,
    member: Member,
    reading: Reading,
    arrived: datetime,
    amends: bool = False,
    is_current: bool = True,
) -> Receipt:
    """What was already here when the open step began is not current: it was meant for the step before."""
    if member.away:
        come_back(game, member)
    if game.row.paused == "moderator":
        resume(game, "player")

    said = {name for name in ONE_WORD_ORDERS if reading.says(name) and is_current}
    earlier, mail = submissions(game, member), _submission(game, member, reading, arrived, amends)
    mail.clears = game.due_kinds if "pass" in said else ()
    mail.undoes = _last_change(game, earlier) if "undo" in said else 0
    if not is_current and not open_orders(game, [mail]).kinds:
        mail.step = 0  # It says nothing of this step, so he has not written in it.
    mails = sorted([*earlier, mail], key=lambda each: each.arrived)
    orders, closed = open_orders(game, mails), _closed(game, reading)
    before = open_orders(game, [each for each in earlier if each.id != mail.undoes])
    withdraws = reading.withdraws and bool(orders.kinds)
    is_faulty = withdraws or bool(closed.kinds or reading.problems)
    mail.ready = (
        False if is_faulty or "wait" in said else _readiness(game, member, mail, orders, said, is_current)
    )
    game.store.submissions.add(mail)
    return Receipt(
        reading=reading,
        orders=orders,
        closed=closed,
        dropped=gather(list((Counter(before.lines) - Counter(orders.lines)).elements())),
        undone=bool(mail.undoes) if "undo" in said else None,
        amended=mail.amends,
        passed=bool(mail.clears) and not orders.only(*mail.clears).kinds,
        overtaken=any(
            set(later.orders.kinds) & set(mail.orders.kinds) for later in mails[mails.index(mail) + 1 :]
        ),
        late_word=not is_current and reading.says(*ONE_WORD_ORDERS),
        readiness=_where_he_stands(
            game, member, said, is_ready(game, member, earlier), is_ready(game, member, mails)
        ),
    )


def rehearse(game: Game, member: Member, reading: Reading, amends: bool) -> Receipt:
    """TESTAR: what these orders would come to, and nothing kept."""
    mails = [*submissions(game, member), _submission(game, member, reading, game.home.now(), amends)]
    return Receipt(
        reading=reading, orders=open_orders(game, mails), closed=_closed(game, reading), is_trial=True
    )


def _submission(game: Game, member: Member, reading: Reading, arrived: datetime, amends: bool) -> Submission:
    return Submission(
        id=-1,  # Until it is stored: 0 is what a mail undoes when it undoes none.
        member=member.id,
        round=game.position.round,
        step=game.row.step,
        arrived=arrived,
        orders=reading.orders,
        amends=amends and bool(reading.orders.kinds),
    )


def _closed(game: Game, reading: Reading) -> Orders:
    return reading.orders.only(*(kind for kind in reading.orders.kinds if kind not in game.open_kinds))


def _last_change(game: Game, earlier: list[Submission]) -> int:
    changes = [
        mail.id for mail in in_force(earlier) if {*game.open_kinds} & {*mail.orders.kinds, *mail.clears}
    ]
    return changes[-1] if changes else 0


def _readiness(
    game: Game, member: Member, mail: Submission, orders: Orders, said: set[str], is_current: bool
) -> bool | None:
    """None leaves it as it was."""
    if "ready" in said and not (mail.orders.kinds or mail.undoes):
        return True  # He has had the receipt for whatever is wrong, and lets it stand.
    outlook = forecast(
        game.edition, game.options.rules, game.position.seen_by(member.seat), member.seat, orders
    )
    if not outlook.is_clean:
        return False
    if "ready" in said:
        return True
    if game.position.questions:
        return "pass" in said or has_decided(game, member, orders)
    due = set(game.due_kinds)
    if game.options.early != "orders" or not is_current or not due & {*mail.orders.kinds, *mail.clears}:
        return False if mail.undoes else None
    has_placed = not (outlook.placed and outlook.placed.lost)
    has_marched = "attacks" not in due or bool(orders.attacks or orders.moves)
    return "pass" in said or (has_placed and has_marched)


def _where_he_stands(game: Game, member: Member, said: set[str], was_ready: bool, ready: bool) -> Readiness:
    if game.position.questions:
        return "" if not game.position.asked_of(member.seat) else "decided" if ready else "undecided"
    if game.options.early == "never":
        return "never_early" if "ready" in said else ""
    if ready or "wait" in said:
        return "ready" if ready else "waiting"
    return "ready_ignored" if "ready" in said or was_ready else "say_ready"
