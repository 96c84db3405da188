"""Buttons, each of which opens a new mail with its text written. Their words are in buttons.toml."""

from typing import NamedTuple

from moderator.reports.words import Words


class Button(NamedTuple):
    label: str
    text: str = ""
    url: str = ""  # Of a page, for one that writes no mail.
    answers: bool = False  # It is about the question that its own mail asks.
    lasts: bool = False  # It is as good once the step has closed.
    quiet: bool = False  # It is a way out, not the way on.
    topic: str = ""  # Of the message that it answers, where its own mail has several.
    ballot: str = ""  # The choice that it agrees to. Once that vote is over, it must not begin another.
    undoes: bool = False  # It is about the change that its own mail tells of.


_ANSWERS = {"yes", "confirm", "no", "apply", "orders", "send", "game"}
_LASTING = {
    *("yes", "no", "orders", "send", "message", "to_all", "join", "rejoin", "decline", "start", "start_now"),
    *("language", "watch", "leave", "renew", "return", "unbook", "as_written"),
    *("autopilot_days", "autopilot_trip", "autopilot_until"),
    *(
        f"{side}_{choice}"
        for side in ("propose", "vote", "against")
        for choice in ("pause", "extend", "draw")
    ),
}
_QUIET = {
    *("no", "decline", "wait", "undo", "pass", "leave", "renew", "trade", "default", "as_it_is"),
    *("autopilot", "autopilot_days", "nudge", "vote_pause", "vote_extend", "vote_draw", "start_now"),
    *("against_pause", "against_extend", "against_draw", "autopilot_now", "unbook", "leave_out"),
}

# These sentences bring their buttons, wherever they are said.
OFFERS = {
    "account.is_it_yours": ("yes",),
    "account.other_language": ("language",),
    "autopilot.next": ("return",),
    "autopilot.round": ("return",),
    "autopilot.set_aside": ("autopilot", "return"),
    "autopilot.time": ("return",),
    "ballot.without_you": ("against_draw",),
    "booking.day": ("unbook",),
    "booking.days": ("unbook",),
    "booking.meanwhile": ("autopilot_now",),
    "booking.stands": ("unbook",),
    "booking.which_days": ("autopilot_now",),
    "due.away": ("return",),
    "due.paused_moderator": ("resume",),
    "due.paused_own": ("resume",),
    "due.paused_vote": ("resume",),
    "hold.ambiguous": ("orders", "send"),
    "hold.guessed": ("confirm", "no"),
    "hold.newcomer_create": ("yes",),
    "hold.newcomer_watch": ("yes",),
    "hold.robotic": ("send",),
    "hold.stale": ("apply", "no"),
    "hold.stray_orders": ("orders", "send"),
    "hold.unconfirmed": ("yes", "no"),
    "how_to.message": ("message",),
    "how_to.resign": ("autopilot_days",),
    "how_to.stand_by": ("autopilot_days",),
    "how_to.vote_draw": ("propose_draw",),
    "how_to.vote_extend": ("propose_extend",),
    "how_to.vote_pause": ("propose_pause",),
    "lobby.declined": ("rejoin",),
    "lobby.how_to_join": ("join", "decline"),
    "lobby.may_start": ("start",),
    "lobby.stalled_start": ("start_now",),
    "lobby.too_late": ("watch",),
    "lobby.waiting_creator": ("start_now",),
    "news.follows": ("leave",),
    "question.how_to_answer": ("as_it_is",),
    "question.or_leave_it_out": ("leave_out",),
    "receipt.dropped": ("undo",),
    "receipt.not_undone": ("undo",),
    "receipt.old_undo": ("undo",),
    "receipt.or_leave_it_out": ("leave_out",),
    "receipt.ready": ("wait",),
    "receipt.ready_ignored": ("as_it_is",),
    "receipt.say_ready": ("ready",),
    "receipt.say_ready_anyway": ("as_it_is",),
    "receipt.still_standing": ("pass",),
    "receipt.waiting": ("ready",),
    "rematch.as_it_was": ("rematch",),
    "rematch.offer": ("rematch",),
    "reply.only_to_me": ("to_all",),
    "stranger.if_not": ("renew",),
    "table.farewell": ("watch",),
    "table.still_on_holiday": ("return",),
    "table.watching": ("leave",),
    "touch.clash": ("apply", "no"),
}


def button(words: Words, name: str, /, **facts: object) -> Button:
    label, text = words(f"button.{name}.label", **facts), words(f"button.{name}.text", **facts)
    return Button(
        label,
        text,
        answers=name in _ANSWERS,
        lasts=name in _LASTING,
        quiet=name in _QUIET,
        ballot=name.removeprefix("vote_") if name.startswith("vote_") else "",
        undoes=name == "undo",
    )


def spelled(words: Words, button: Button) -> str:
    """What the plain part says in its place."""
    if "\n" in button.text:
        return "\n  ".join([words("buttons.lines", label=button.label), *button.text.split("\n")])
    key = "link" if button.url else "same" if button.label.upper().rstrip("!") == button.text else "spelled"
    return words(f"buttons.{key}", label=button.label, text=button.text, url=button.url)
