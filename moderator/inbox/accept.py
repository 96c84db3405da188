"""Does what a mail says, once the checks have let it through."""

from collections.abc import Sequence
from dataclasses import replace

from moderator.commands.lobby import settle_lobby
from moderator.commands.messages import relay_notes
from moderator.commands.other_games import warn_of_other_games
from moderator.commands.refusals import refuse
from moderator.commands.registry import COMMANDS, changes_something
from moderator.commands.request import NOTHING, Outcome, Request, marked, refusal, say, show, warn
from moderator.game.orders import rehearse, submit
from moderator.game.standing import lacks_only_ready, owing
from moderator.game.touch import restate
from moderator.home import limits
from moderator.home.references import AMEND
from moderator.inbox.arrangements import what_else_stands
from moderator.inbox.holds import hold, recall_held_orders
from moderator.inbox.nothing import nothing_found
from moderator.inbox.offers import close_the_offer
from moderator.inbox.undoing import ask_what_to_undo, reaches_too_far, with_going_back
from moderator.reader.assent import says_near_the_top, says_only
from moderator.reader.reading import ONE_WORD_ORDERS, Command
from moderator.reports.document import Document
from moderator.reports.duty import offer_a_move
from moderator.reports.receipt import Receipt, show_late_word, show_problems, show_receipt
from moderator.reports.standing import written

MOST_COMMANDS = 30


def accept(request: Request, is_stale: bool = False) -> Outcome:
    request = _with_yes_as_ready(with_going_back(request))
    changes_lobby = request.verified and changes_something(request)
    was_seated = request.has_role("player") and request.has_status("lobby")
    commands = sorted(request.commands, key=lambda command: COMMANDS[command.name].turn)
    outcome = _end_silence(request) + warn_of_other_games(request)
    if len(commands) > MOST_COMMANDS:
        outcome, commands = outcome + refusal("reply.too_many_commands", most=MOST_COMMANDS), []
    outcome = obey(request, [each for each in commands if COMMANDS[each.name].turn < 0], outcome)
    # Orders that would wipe some which their page did not show are held like those of another round.
    is_stale = is_stale or (request.is_playing and restate(*request.place, request.reading).clashes)
    outcome += hold(request, "stale") if is_stale else take_orders(request)
    outcome += relay_notes(request) + close_the_offer(request)
    outcome = obey(request, [each for each in commands if COMMANDS[each.name].turn > 0], outcome)
    outcome += warn("ballot.not_counted") if _may_have_voted(request) else NOTHING
    if not (outcome.passages or outcome.marks or commands):
        outcome = nothing_found(request)
    return outcome + settle_lobby(_after(request, outcome), changes_lobby, was_seated)


def _with_yes_as_ready(request: Request) -> Request:
    """A receipt that lacks only PRONTO asks "É isso mesmo?"."""
    reading = request.reading
    if reading.has_orders or reading.notes or request.topic or not (request.verified and request.has_a_voice):
        return request
    names = [each.name for each in reading.commands]
    lines = request.mail.letter.lines
    is_yes = names == ["yes"] or (not names and (reading.gist == "yes" or _says_that_is_all(lines)))
    leaves_it = not names and says_only(lines, "AS_IT_IS")
    if not (is_yes or leaves_it):
        return request
    game, member = request.place
    is_current = request.round == game.position.round and not request.predates_the_step
    is_asked = lacks_only_ready(game, member) or (leaves_it and request.view.has_ordered)
    return request.saying((Command("ready"),)) if is_current and is_asked else request


def _says_that_is_all(lines: Sequence[str]) -> bool:
    """ "Era isso, valeu" may be thanks for some other answer."""
    return says_only(lines, "AS_IT_IS|THAT_IS_ALL") and not says_near_the_top(lines, "THANKS")


def _may_have_voted(request: Request) -> bool:
    """Beside orders or a message, a yes or a no may be about those."""
    reading = request.reading
    if not (request.is_playing and (reading.changes_orders or reading.notes)) or reading.says("vote"):
        return False
    is_missing = (ballot := request.ballot) and request.place[1].seat in ballot.missing
    return bool(is_missing) and reading.gist in ("yes", "leaning", "no")


def _after(request: Request, outcome: Outcome) -> Request:
    return replace(outcome.request or request, is_faulty="refusal" in outcome.marks)


def _end_silence(request: Request) -> Outcome:
    """One who said PARAR gets mail again by writing."""
    if not (
        request.verified and request.person.stopped and (request.commands or request.reading.gives_orders)
    ):
        return NOTHING
    request.person.stopped = False
    request.home.store.people.save(request.person)
    return NOTHING if request.reading.says("stop") else say("account.unstopped")


def obey(request: Request, commands: list[Command], outcome: Outcome) -> Outcome:
    for command in commands:
        if act := COMMANDS[command.name].act:
            request = _after(request, outcome)
            outcome += _obstacle(request, command) or act(request, command)
            if command.name == "create" and not (outcome.request or request).game:
                break  # The lines after it were for that game.
    return outcome


def _obstacle(request: Request, command: Command) -> Outcome | None:
    entry, game, named = COMMANDS[command.name], request.game, command.value[:50]
    if command.name == "create":
        if game:
            return refusal("reply.one_game", game=named)
    elif entry.game == "named" and named and not request.is_about(command.value):
        exists = request.home.store.games.count(key=command.value)
        return refusal("reply.one_game" if exists else "table.no_game", game=named)
    if not entry.applies(request):
        return refuse(request, command.name)
    if entry.loud and game and not limits.LOUD_COMMANDS.allows(request.home, request.person.id, game.row.id):
        return refusal("reply.too_loud", most=limits.LOUD_COMMANDS.most)
    return None


def take_orders(request: Request) -> Outcome:
    reading, is_trial = request.reading, request.reading.says("trial")
    if not request.is_playing or not (reading.has_orders or is_trial):
        # Where no order is due, a line that only looks like one is chat.
        problems = [problem for problem in reading.problems if problem.of_command]
        outcome = show(show_problems, problems) + marked("refusal") if problems else NOTHING
        return outcome + (warn(_why_no_orders(request)) if reading.gives_orders or is_trial else NOTHING)
    game, member = request.place
    reading, unseen, _ = restate(game, member, reading)
    if is_trial:
        return show(show_receipt, request.view, member.seat, rehearse(game, member, reading))
    if request.round != game.position.round or (member.away and not reading.gives_orders):
        told = show(show_late_word, reading) if reading.says(*ONE_WORD_ORDERS) else warn("reply.unchanged")
        due = show(offer_a_move, request.view) if reading.gives_orders else NOTHING
        return show(show_problems, reading.problems) + told + due + marked("orders")
    is_current = _is_for_this_step(request)
    if is_current and reaches_too_far(request):
        return show(show_problems, reading.problems) + ask_what_to_undo(request)
    held = recall_held_orders(request) if is_current else NOTHING
    receipt = submit(game, member, reading, request.mail.arrived, is_current)
    view = request.view
    lines = written(view, unseen)
    outcome = warn("touch.unseen", count=len(lines)) + show(Document.list, lines) if lines else NOTHING
    outcome += held
    outcome += say("receipt.earlier_step") if _is_about_an_earlier_step(request, receipt) else NOTHING
    outcome += show(show_receipt, view, member.seat, receipt) + marked("orders", "receipt")
    outcome += what_else_stands(request, view)
    outcome += show(offer_a_move, view) if _has_yet_to_move(receipt) else NOTHING
    # What is sent again in place of an unread file or choice is all of it, not a correction.
    may_amend = any(
        problem.trouble not in ("unread_file", "no_choice") and not problem.answers
        for problem in reading.order_problems
    )
    return outcome + Outcome(topic=AMEND) if may_amend else outcome


def _is_for_this_step(request: Request) -> bool:
    """A bare PASSO or PRONTO, in answer to a mail of a step that has closed, must not cost him this one."""
    (game, member), reading = request.place, request.reading
    if request.predates_the_step:
        return False
    if reading.changes_orders or request.answers_this_step is not False:
        return True
    return not reading.says("pass") and (not reading.says("ready") or member not in owing(game))


def _is_about_an_earlier_step(request: Request, receipt: Receipt) -> bool:
    """As far as can be told: it answers a mail of one, and gives no order for this one."""
    reading = receipt.reading
    if reading.changes_orders or receipt.late_word or reading.questions:
        return False
    return bool(reading.order_problems or reading.says("wait")) and request.answers_this_step is False


def _has_yet_to_move(receipt: Receipt) -> bool:
    reading = receipt.reading
    is_unread = reading.order_problems and not reading.questions
    if is_unread and receipt.readiness in ("say_ready", "ready_ignored"):
        return True
    has_only_traded = receipt.orders.is_only_a_trade and not (reading.problems or reading.says("pass"))
    return receipt.readiness in ("no_move", "undecided", "waiting") or receipt.late_word or has_only_traded


def _why_no_orders(request: Request) -> str:
    if request.has_status("lobby"):
        return "reply.not_started"
    return "reply.over" if request.has_status("finished") else "reply.no_seat"
