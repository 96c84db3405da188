"""Questions. They change nothing, and are answered only to a registered address, so they need no token."""

from msgspec import to_builtins

from moderator.hosting.game.shelf import shapes_of
from moderator.hosting.inbound.replying import may_answer
from moderator.hosting.inbound.visit import Refusal, Visit
from moderator.hosting.outbound.post import queue_report
from moderator.reader.reading import Command
from moderator.record.log import read_events
from moderator.reports.guide import explain_options, explain_rules
from moderator.reports.past_round import show_round
from moderator.reports.receipt import show_orders
from moderator.store.rows import ReportOrder

_LISTED = 20


def position(visit: Visit, _: Command) -> None:
    """The present report again, which has the log attached."""
    table, member = visit.place
    order = ReportOrder(table.game.news, answers=visit.headers.message_id)
    visit.reply.elsewhere = True
    if may_answer(visit):
        queue_report(table, member, order, visit.mail.sender)


def orders(visit: Visit, _: Command) -> None:
    view = visit.view
    show_orders(visit.doc, view, visit.place[1].seat, view.orders)
    if view.ready and not view.position.questions:
        visit.doc.say("receipt.ready")


def rules(visit: Visit, _: Command) -> None:
    options = visit.table.options if visit.table else visit.home.config.options
    explain_rules(visit.doc, options.rules)
    if visit.table:
        explain_options(visit.doc, to_builtins(options))


def past_round(visit: Visit, command: Command) -> None:
    table, number, doc = visit.place[0], int(command.value), visit.doc
    if not 1 <= number <= table.position.round:
        raise Refusal("asked.no_round", round=number, last=table.position.round)
    if not may_answer(visit):
        return
    show_round(
        doc, read_events(table.log(None)), table.game.name, number, shapes_of(table.store, table.game.edition)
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
