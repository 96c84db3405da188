"""Questions. They change nothing, and are answered only to a registered address, so they need no token."""

from msgspec import to_builtins

from moderator.commands.request import Refusal, Visit
from moderator.game.outbox import queue_report
from moderator.game.shelf import shapes_of
from moderator.inbox.reply import may_answer
from moderator.reader.reading import Command
from moderator.record.log import read_events
from moderator.reports.guide import explain_options, explain_rules
from moderator.reports.past_round import show_round
from moderator.reports.receipt import show_orders
from moderator.store.rows import ReportOrder

_LISTED = 20


def position(visit: Visit, _: Command) -> None:
    """The present report again, which has the log attached."""
    game, member = visit.place
    order = ReportOrder(game.row.news, answers=visit.headers.message_id)
    visit.reply.elsewhere = True
    if may_answer(visit):
        queue_report(game, member, order, visit.mail.sender)


def orders(visit: Visit, _: Command) -> None:
    view = visit.view
    show_orders(visit.doc, view, visit.place[1].seat, view.orders)
    if view.ready and not view.position.questions:
        visit.doc.say("receipt.ready")


def rules(visit: Visit, _: Command) -> None:
    options = visit.game.options if visit.game else visit.home.config.options
    explain_rules(visit.doc, options.rules)
    if visit.game:
        explain_options(visit.doc, to_builtins(options))


def past_round(visit: Visit, command: Command) -> None:
    game, number, doc = visit.place[0], int(command.value), visit.doc
    if not 1 <= number <= game.position.round:
        raise Refusal("asked.no_round", round=number, last=game.position.round)
    if not may_answer(visit):
        return
    show_round(
        doc, read_events(game.log(None)), game.row.name, number, shapes_of(game.store, game.row.edition)
    )


def games(visit: Visit, _: Command) -> None:
    store, words = visit.home.store, visit.doc.words
    query = """SELECT games.name, status, role, json_extract(position, '$.round') FROM games
        JOIN members ON members.game = games.id WHERE person = ? AND role != 'left' ORDER BY games.id DESC"""
    own = store.sql(query, visit.person.id)
    if not own:
        visit.doc.say("asked.no_games")
    visit.doc.section(
        "asked.your_games",
        [
            words(f"asked.game_{status}", game=name, role=words(f"role.{role}"), round=n)
            for name, status, role, n in own
        ],
    )
    running = store.sql(
        "SELECT name FROM games WHERE status = 'running' ORDER BY id DESC LIMIT ?", _LISTED + len(own)
    )
    if others := [name for (name,) in running if name not in {row[0] for row in own}][:_LISTED]:
        visit.doc.say("asked.other_games", games=others)
