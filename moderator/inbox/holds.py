"""Mail that does nothing until its writer says so: it is kept, and he is asked."""

from datetime import timedelta

from moderator.commands.request import ONE_WORD_ORDERS, Visit
from moderator.game.clock import GRACE
from moderator.game.due import awaits_reports
from moderator.game.standing import unconfirmed_mail
from moderator.home.people import has_business
from moderator.home.references import HOLD, NOTE, without_tags
from moderator.inbox.feedback import show_problems
from moderator.inbox.reply import may_answer
from moderator.reader.commands import opening
from moderator.reports.receipt import written
from moderator.store.rows import Held, Incoming

LIFE = timedelta(days=7)
AWAITED_A_STEP = 3  # Of one player's, so that a forger cannot keep a step from closing early.
_KEY_LENGTH = 8
_SHOWN = 200  # Characters of a line.
_HELD = "status IN ('unconfirmed', 'stale', 'ambiguous')"
_AWAITED = "status IN ('unconfirmed', 'ambiguous') AND id > ?"
_HIS = "sender IN (SELECT address FROM addresses WHERE person = ?)"


def is_late(visit: Visit) -> bool:
    game = visit.game
    if not game or not visit.is_playing or game.row.paused or visit.mail.arrived <= game.cutoff:
        return False
    return not awaits_reports(game)  # While it does, the deadline is not yet fixed.


def hold(visit: Visit, why: Held) -> None:
    reply, has_orders = visit.reply, visit.is_playing and visit.has_orders
    reply.kind, reply.asks, reply.has_orders = "receipt", True, has_orders
    store = visit.home.store
    store.sql(f"UPDATE inbox SET status = 'done' WHERE {_HELD} AND arrived <= ?", visit.home.now() - LIFE)
    if visit.verified or may_answer(visit):
        visit.mail.status = why
    if not may_answer(visit):
        return
    ask(visit)
    if why != "stale" and (has_orders or why == "ambiguous"):
        _wait_for_the_answer(visit)


def ask(visit: Visit) -> None:
    """Always with all that a yes would do: the mail may not be his."""
    why, game = visit.mail.status, visit.game
    visit.reply.kind, visit.reply.title = "receipt", "confirm"
    visit.reply.topic = HOLD + visit.mail.key[:_KEY_LENGTH]
    request = next((command for command in visit.commands if command.name in ("watch", "create")), None)
    if request and not visit.verified and not has_business(visit.home, visit.person):
        # Anyone can have us write to any address in this way, so not a line of his goes along.
        visit.doc.warn(f"hold.newcomer_{request.name}", game=request.value[:40])
        return
    if why == "ambiguous" and visit.reading.notes and not visit.topic.startswith(NOTE):
        visit.doc.warn("hold.stray_orders")
    else:
        visit.doc.warn(f"hold.{why}", round=visit.round, present=game.position.round if game else 0)
    show_held(visit)


def show_held(visit: Visit) -> None:
    doc, reading, letter, why = visit.doc, visit.reading, visit.letter, visit.mail.status
    if why == "ambiguous" or (why == "unconfirmed" and visit.topic.startswith(NOTE)):
        doc.list((line[:_SHOWN] for line in letter.lines + letter.sheet_lines if line.strip()), "quote")
        return
    if visit.is_playing:
        doc.list(written(visit.view, reading.orders), "example")
    # The rest of a mail of another round was not held.
    names = {each.name for each in reading.commands if why != "stale" or each.name in ONE_WORD_ORDERS}
    lines = (without_tags(visit.headers.subject), *letter.lines, *letter.sheet_lines)
    doc.list(dict.fromkeys(line[:_SHOWN] for line in lines if opening(line) in names), "quote")
    if visit.is_playing and why != "stale":
        for note in reading.notes:
            readers = [visit.place[0].row.names[seat] for seat in note.readers]
            doc.say("hold.note" if readers else "hold.note_to_all", readers=readers)
            doc.list((line[:_SHOWN] for line in note.text.split("\n")), "quote")
    if visit.is_playing:
        show_problems(doc, reading.problems)


def _wait_for_the_answer(visit: Visit) -> None:
    """The mail keeps its arrival time, so the step waits a while to learn whether it counts."""
    game, member = visit.place
    row, until = game.row, visit.home.now() + GRACE
    if row.paused:
        return
    if game.store.inbox.count(f"{_AWAITED} AND member = ?", row.last_mail, member.id) >= AWAITED_A_STEP:
        visit.doc.say("hold.no_grace")
        return
    row.hold = max(until, row.hold or until)
    may_close_early = visit.view.ready or member not in game.present
    visit.doc.say("hold.grace", until=until if may_close_early else max(until, game.cutoff))


def stop_waiting(visit: Visit) -> None:
    if (game := visit.game) and game.row.hold:
        ours = "member IN (SELECT id FROM members WHERE game = ?)"
        if not game.store.inbox.count(f"{_AWAITED} AND {ours}", game.row.last_mail, game.row.id):
            game.row.hold = None


def held_mail(visit: Visit) -> Incoming | None:
    """The mail that this one answers about."""
    inbox, person, since = visit.home.store.inbox, visit.person.id, visit.mail.arrived - LIFE
    if visit.topic.startswith(HOLD):
        held = f"{_HELD} AND arrived > ? AND substr(key, 1, ?) = ?"
        return inbox.first(f"{held} AND {_HIS}", since, _KEY_LENGTH, visit.topic[1:], person)
    if visit.verified and visit.member and visit.reading.says("yes") and not visit.topic.startswith(NOTE):
        # A yes in answer to some other mail is good only for what is known to be his, and was his last word.
        before = f"{_HIS} AND member = ? AND id < ? AND status != 'unconfirmed' ORDER BY id DESC"
        last = inbox.first(before, person, visit.member.id, visit.mail.id)
        if last and last.status == "stale" and last.arrived > since and not visit.reading.orders.kinds:
            return last
        return None if visit.has_orders else unconfirmed_mail(*visit.place)
    return None
