"""Buttons, each of which opens a new mail with its text written. Their words are in buttons.toml."""

from typing import NamedTuple

from moderator.reports.words import Words


class Button(NamedTuple):
    label: str
    text: str
    answers: bool = False  # It is about the question that its own mail asks.
    lasts: bool = False  # It is as good once the step has closed.
    quiet: bool = False  # It is a way out, not the way on.


_ANSWERS = {"yes", "no", "apply", "orders", "send"}
_LASTING = {"yes", "no", "orders", "send", "join", "decline", "start", "watch", "leave", "renew", "write"}
_QUIET = {"no", "decline", "wait", "undo", "pass", "leave", "renew", "write"}

# These sentences bring their buttons, wherever they are said.
OFFERS = {
    "account.is_it_yours": ("yes",),
    "due.away": ("return",),
    "due.paused_moderator": ("resume",),
    "due.paused_vote": ("resume",),
    "hold.ambiguous": ("orders", "send"),
    "hold.newcomer_create": ("yes",),
    "hold.newcomer_watch": ("yes",),
    "hold.stale": ("apply", "no"),
    "hold.stray_orders": ("orders", "send"),
    "hold.unconfirmed": ("yes", "no"),
    "lobby.how_to_join": ("join", "decline"),
    "lobby.may_start": ("start",),
    "lobby.too_late": ("watch",),
    "receipt.dropped": ("undo",),
    "receipt.ready": ("wait",),
    "receipt.ready_ignored": ("ready",),
    "receipt.say_ready": ("ready",),
    "receipt.still_standing": ("pass",),
    "receipt.undecided": ("pass",),
    "stranger.if_not": ("renew",),
    "table.farewell": ("watch",),
    "table.watching": ("leave",),
}


def button(words: Words, name: str, /, **facts: object) -> Button:
    label, text = words(f"button.{name}.label", **facts), words(f"button.{name}.text", **facts)
    return Button(label, text, name in _ANSWERS, name in _LASTING, name in _QUIET)
