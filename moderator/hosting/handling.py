"""What a known person's mail does. Each check answers one question, and _CHECKS gives their order."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import msgspec

from moderator.editions.edition import Edition
from moderator.hosting.commands.making import settle_lobby
from moderator.hosting.commands.registry import ANSWERS, COMMANDS, obey
from moderator.hosting.feedback import show_remarks
from moderator.hosting.holds import agrees, held_mail, hold
from moderator.hosting.letters import OWN_MAIL, read_mail
from moderator.hosting.ordering import has_orders, take_orders, try_orders
from moderator.hosting.people import addresses_of, is_ours, revoke_token
from moderator.hosting.press import answer_to_note, relay
from moderator.hosting.references import references_in
from moderator.hosting.review import awaits_reports
from moderator.hosting.routing import token_in
from moderator.hosting.table import Table
from moderator.hosting.visit import Visit
from moderator.mail.headers import Headers, read_headers
from moderator.mail.incoming import Letter, read_letter
from moderator.mail.limits import MAX_MESSAGE_BYTES, Refused
from moderator.orders.commands import read_command
from moderator.orders.reading import Reading
from moderator.reports.receipt import show_orders
from moderator.rules.board import Seat
from moderator.store.rows import Incoming

_NAMING_A_GAME = ("join", "decline", "watch", "leave")
_NEEDING_NO_GAME = ("create", "games", "watch", "help", "rules", "language", "address", "stop")


def open_letter(mail: Incoming) -> Letter:
    if mail.oversize:
        raise Refused("size", MAX_MESSAGE_BYTES)
    return read_letter(mail.raw, OWN_MAIL)


def read(edition: Edition, names: Mapping[Seat, str], letter: Letter, headers: Headers) -> Reading:
    """In a fresh mail the subject may be the command."""
    reading = read_mail(edition, names, letter)
    command = None if headers.references else read_command(headers.subject)
    if (
        command
        and command.name in (*_NEEDING_NO_GAME, *_NAMING_A_GAME, "code")
        and not reading.says(command.name)
    ):
        return msgspec.structs.replace(reading, commands=(command, *reading.commands))
    return reading


def handle(visit: Visit, letter: Letter) -> None:
    _read_into(visit, letter)
    _renew_exposed_token(visit)
    if not any(check(visit) for check in _CHECKS):
        _act(visit)


def _read_into(visit: Visit, letter: Letter) -> None:
    visit.letter = letter
    visit.reading = read(
        visit.doc.words.edition, visit.table.game.names if visit.table else {}, letter, visit.headers
    )
    for command in visit.reading.commands:
        if command.name in _NAMING_A_GAME and command.value and not has_orders(visit):
            if not (visit.table and visit.table.game.key == command.value):
                visit.sit(Table.find(visit.home, command.value))
                visit.round = visit.table.position.round if visit.table else 0
            visit.doubts = []
            return


def _renew_exposed_token(visit: Visit) -> None:
    home, person = visit.home, visit.person
    others = [address for address in visit.headers.recipients if not is_ours(home, address)]
    if others and set(others) - addresses_of(home, person) and (found := token_in(home, visit.headers)):
        revoke_token(home, person.id, home.store.members.get(found[0].member) if found[0].member else None)
        visit.reply.kind, visit.reply.has_orders = "receipt", True
        visit.doc.warn("account.exposed")


def _is_late(visit: Visit) -> bool:
    table = visit.table
    if not table or not visit.is_playing or table.game.paused or visit.mail.arrived <= table.cutoff:
        return False
    return not awaits_reports(table)  # While it does, the deadline is not yet fixed.


def _settles_a_hold(visit: Visit) -> bool:
    held = held_mail(visit)
    if not held or (held.status == "stale" and _is_late(visit)):
        return False
    if held.status == "ambiguous":
        choice = "orders" if visit.reading.says("orders") else "note" if visit.reading.says("send") else ""
    else:
        choice = "orders" if agrees(visit) else ""
    if choice:
        _release(visit, held, choice)
    elif visit.reading.says("no"):
        held.status, visit.reply.kind = "done", "receipt"
        visit.doc.say("hold.dropped")
    elif not has_orders(visit) and not visit.reading.notes and not _commands(visit):
        visit.reply.topic = visit.topic
        visit.doc.warn("hold.still_ambiguous" if held.status == "ambiguous" else "hold.still")
    else:
        return False
    visit.home.store.inbox.save(held)
    _lift_hold(visit)
    # Whatever else this mail says is handled as usual, but for the words that were its answer.
    rest = tuple(command for command in visit.reading.commands if command.name not in ("orders", *ANSWERS))
    visit.reading = msgspec.structs.replace(visit.reading, commands=rest, remarks=())
    return not (rest or has_orders(visit) or visit.reading.notes)


def _release(visit: Visit, held: Incoming, choice: str) -> None:
    why, held.status = held.status, "done"
    headers = read_headers(held.raw)
    topic = next((reference.topic for reference in references_in(headers)), "") if why == "ambiguous" else ""
    earlier = replace(visit, mail=held, headers=headers, round=held.round, topic=topic)
    _read_into(earlier, open_letter(held))
    visit.reply.kind = "receipt"
    if why == "stale" and earlier.is_playing:
        earlier.mail = visit.mail  # They are orders for this round only from now.
        take_orders(earlier)
    elif choice == "note" and (note := answer_to_note(earlier)):
        relay(earlier, note)
    else:
        earlier.topic = ""
        _act(earlier)
    visit.table, visit.member = earlier.table, earlier.member


def _lift_hold(visit: Visit) -> None:
    if table := visit.table:
        ours = "member IN (SELECT id FROM members WHERE game = ?)"
        waiting = f"status IN ('unconfirmed', 'ambiguous') AND id > ? AND {ours}"
        if not table.store.inbox.count(waiting, table.game.last_mail, table.game.id):
            table.game.hold = None


def _waits_for_the_close(visit: Visit) -> bool:
    """Late mail is answered once the step has closed, when it is known what it still can do."""
    if _is_late(visit):
        visit.mail.status, visit.reply.elsewhere = "late", True
    return visit.mail.status == "late"


def _commands(visit: Visit) -> list[str]:
    return [command.name for command in visit.reading.commands if command.name not in ANSWERS]


def _names_no_game(visit: Visit) -> bool:
    commands = _commands(visit)
    needs_none = "create" in commands or (commands and set(commands) <= set(_NEEDING_NO_GAME))
    if not visit.doubts or (needs_none and not has_orders(visit) and not visit.reading.notes):
        return False
    visit.reply.kind = "receipt"
    visit.refuse("reply.which_game", games=visit.doubts, example=visit.doubts[0])
    return True


def _needs_confirming(visit: Visit) -> bool:
    changes_nothing = all(COMMANDS[name].harmless for name in _commands(visit)) and not visit.reading.notes
    has_real_orders = visit.reading.has_order_lines and visit.is_playing and not visit.reading.says("trial")
    if visit.verified or (changes_nothing and not has_real_orders):
        return False
    hold(visit, "unconfirmed")
    return True


def _answers_a_note(visit: Visit) -> bool:
    note = answer_to_note(visit)
    is_only_a_command = _commands(visit) and len(note.text.split("\n")) == 1 if note else False
    if note and has_orders(visit) and visit.is_playing:
        hold(visit, "ambiguous")
    elif note and not (is_only_a_command and note.text.split()[0].isupper()):
        relay(visit, note)
    else:
        return False
    return True


_CHECKS: tuple[Callable[[Visit], bool], ...] = (
    _settles_a_hold,
    _waits_for_the_close,
    _names_no_game,
    _needs_confirming,
    _answers_a_note,
)


def _act(visit: Visit) -> None:
    reading = visit.reading
    if visit.verified and visit.person.stopped:
        visit.person.stopped = False
        visit.home.store.people.save(visit.person)
    if has_orders(visit) or reading.says("trial"):
        _deal_with_orders(visit)
    for note in reading.notes:
        relay(visit, note)
    obey(visit)
    if visit.verified:
        settle_lobby(visit)
    if not (has_orders(visit) or reading.notes or _commands(visit)):
        visit.doc.say("reply.nothing" if visit.is_playing else "reply.no_command")
        show_remarks(visit.doc, reading)
        if visit.is_playing:
            show_orders(visit.doc, view := visit.view, visit.place[1].seat, view.orders)


def _deal_with_orders(visit: Visit) -> None:
    if not visit.is_playing:
        lines = [problem.text for problem in visit.reading.problems if problem.trouble == "bad_command"]
        for line in lines:
            visit.refuse("reply.bad_command", text=line)
        if (
            visit.reading.orders.kinds
            or not (lines or _commands(visit))
            or visit.reading.says("ready", "pass", "trial")
        ):
            visit.doc.warn("reply.no_seat")
    elif visit.reading.says("trial"):
        visit.reply.kind = "receipt"
        try_orders(visit)
    elif visit.round != visit.place[0].position.round:
        hold(visit, "stale")
    else:
        take_orders(visit)
