"""The answer to our question about a mail that is held."""

import dataclasses
import re
from typing import Literal

from msgspec.structs import replace

from moderator.commands.messages import relay, relay_answer
from moderator.commands.request import Visit
from moderator.home.references import HOLD, NOTE, topic_in
from moderator.inbox.accept import act, carry_out, deal_with_orders
from moderator.inbox.holds import ask, held_mail, is_late, show_held, stop_waiting
from moderator.inbox.letters import open_letter
from moderator.inbox.reply import spare_question
from moderator.inbox.understanding import understand
from moderator.mail.headers import read_headers
from moderator.reader.commands import opening
from moderator.reader.reading import Command
from moderator.store.rows import Incoming

Choice = Literal["apply", "send", "drop", "supersede", ""]
_DOUBT = re.compile(r"\?|\b(?:n[aã]o|not|never|nunca)\b|n['’]t\b", re.IGNORECASE)
_READY = Command("ready")


def settle_hold(visit: Visit) -> bool:
    """Returns whether that is all there is to this mail."""
    held = held_mail(visit)
    if not held or _comes_too_late(visit, held) or (visit.gives_orders and not visit.verified):
        return False
    # What may be forged is confirmed only by answering the mail that shows it.
    has_seen_it = visit.topic.startswith(HOLD) or held.status != "unconfirmed"
    choice = _choice(visit, held) if visit.verified and has_seen_it else ""
    earlier, answers = _recall(visit, held), ["orders"] if held.status == "ambiguous" else []
    visit.reply.kind = "receipt"
    if choice == "drop":
        held.status = "done"
        visit.doc.say("hold.dropped")
    elif choice == "supersede":
        if earlier.reading.orders != visit.reading.orders or earlier.reading.notes:
            visit.doc.warn("hold.superseded")
            show_held(earlier)
        held.status = "done"
    elif choice:
        if choice == "apply" and visit.reading.says("ready") and not visit.reading.has_order_lines:
            # One receipt for both.
            earlier.reading = replace(earlier.reading, commands=(*earlier.reading.commands, _READY))
            answers.append("ready")
        _release(earlier, visit.mail, choice)
    else:
        ask(earlier)
    visit.game, visit.member = earlier.game, earlier.member
    visit.home.store.inbox.save(held)
    stop_waiting(visit)
    # Whatever else this mail says is handled as usual, but for the words that were its answer.
    rest = tuple(command for command in visit.commands if command.name not in answers)
    visit.reading = replace(visit.reading, commands=rest)
    return not (visit.verified and (rest or visit.has_orders or visit.reading.notes))


def _comes_too_late(visit: Visit, held: Incoming) -> bool:
    if not is_late(visit):
        return False
    row = visit.place[0].row
    is_awaited = held.status != "stale" and held.id > row.last_mail and not row.forced
    return not (is_awaited and row.hold and visit.mail.arrived <= row.hold)


def _choice(visit: Visit, held: Incoming) -> Choice:
    reading = visit.reading
    if held.status == "ambiguous" and reading.says("orders") != reading.says("send"):
        return "apply" if reading.says("orders") else "send"
    if held.status != "ambiguous" and _agrees(visit):
        return "apply"
    if reading.says("no"):
        return "drop"
    return "supersede" if reading.orders.kinds or reading.says("pass") else ""


def _agrees(visit: Visit) -> bool:
    """With a yes, or a reply that adds nothing: "sim, fui eu" will do, and "ok, mas não fui eu" must not."""
    text, reading = " ".join(visit.letter.lines).strip(), visit.reading
    if reading.says("no"):
        return False
    if reading.says("yes") or (opening(text) == "yes" and not _DOUBT.search(text)):
        return True
    return not reading.has_order_lines and (not text or reading.commands == (_READY,))


def _recall(visit: Visit, held: Incoming) -> Visit:
    headers = read_headers(held.raw)
    earlier = dataclasses.replace(
        visit, mail=held, headers=headers, round=held.round, topic=topic_in(headers)
    )
    understand(earlier, open_letter(held.raw))
    return earlier


def _release(earlier: Visit, answer: Incoming, choice: Choice) -> None:
    held, game = earlier.mail, earlier.game
    why, held.status = held.status, "done"
    if game and held.id <= game.row.last_mail:
        held.arrived = answer.arrived  # Its step has closed, and he has seen what the others did in it.
    if why == "stale":
        # They are orders for this round only from now.
        earlier.mail, earlier.round, earlier.topic = answer, game.position.round if game else 0, ""
        deal_with_orders(earlier)
    elif why == "unconfirmed":
        spare_question(earlier)
        carry_out(earlier)
    elif choice == "apply":
        _take_as_orders(earlier)
    elif not earlier.topic.startswith(NOTE):
        act(earlier)
    elif earlier.reading.notes:
        for note in earlier.reading.notes:
            relay(earlier, note)
    else:
        relay_answer(earlier)


def _take_as_orders(visit: Visit) -> None:
    """A message in it ends where the orders begin."""
    visit.topic = "" if visit.topic.startswith(NOTE) else visit.topic
    understand(visit, visit.letter, split=visit.is_playing)
    act(visit)
