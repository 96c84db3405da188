"""Questions. They change nothing, and are answered only to a registered address, so they need no token."""

from msgspec import to_builtins

from moderator.commands.request import NOTHING, Outcome, Request, marked, refusal, say, show
from moderator.reader.reading import Command
from moderator.record.log import read_events
from moderator.reports.document import Document
from moderator.reports.guide import explain_options, explain_rules
from moderator.reports.past_round import show_round
from moderator.reports.standing import show_orders

_LISTED = 20


def position(_: Request, __: Command) -> Outcome:
    """The present report again, which has the log attached."""
    return marked("report", "elsewhere")


def orders(request: Request, _: Command) -> Outcome:
    view = request.view
    standing = show(show_orders, view, request.place[1].seat, view.orders)
    return standing + (say("receipt.ready") if view.ready and not view.position.questions else NOTHING)


def rules(request: Request, _: Command) -> Outcome:
    if not (game := request.game):
        return show(explain_rules, request.home.config.options.rules)
    return show(explain_rules, game.options.rules) + show(explain_options, to_builtins(game.options))


def past_round(request: Request, command: Command) -> Outcome:
    game, number = request.place[0], int(command.value)
    if not 1 <= number <= game.position.round:
        return refusal("asked.no_round", round=number, last=game.position.round)
    return show(lambda doc: show_round(doc, read_events(game.log(None)), game.row.name, number, game.shapes))


def games(request: Request, _: Command) -> Outcome:
    rows, words = request.home.store.games, request.words
    away = {each.game for each in request.home.store.members.find(person=request.person.id) if each.away}
    own = {
        name: words(
            f"asked.game_{status}",
            game=name,
            role=words(f"role.{'away' if key in away else role}"),
            round=number,
        )
        for key, name, status, role, number in reversed(rows.places_of(request.person.id))
    }
    others = [name for (name,) in reversed(rows.cells("name", status="running")) if name not in own]
    his = show(Document.section, "asked.your_games", own.values()) if own else say("asked.no_games")
    return his + (say("asked.other_games", games=others[:_LISTED]) if others else NOTHING)
