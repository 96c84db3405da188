"""Why a command does not apply, and what its writer can do instead."""

from moderator.commands.registry import COMMANDS, help_for
from moderator.commands.request import NOTHING, Outcome, Request, refusal, show
from moderator.reports.document import Document

_OF_THE_LOBBY = {"join", "decline", "colour", "name", "invite", "option", "computers", "start"}
_THE_CREATORS = {"invite", "option", "computers", "start", "pause", "extend", "replace"}


def refuse(request: Request, name: str) -> Outcome:
    if own := COMMANDS[name].why_not(request):
        return own
    line = dict(request.reading.quotes).get(name) or help_for(request, name).partition(" — ")[0]
    reason = _of_the_game(request, name) or _of_his_place(request, name) or _of_the_moment(request, name)
    outcome = refusal("refused.line", line=line.strip(), reason=request.words(f"refused.{reason}"))
    may_propose = reason == "not_creator" and request.has_a_voice and name in ("pause", "extend")
    return outcome + (show(Document.mention, f"propose_{name}") if may_propose else NOTHING)


def _of_the_game(request: Request, name: str) -> str:
    if name == "create":
        return "not_allowed"
    if not request.member:
        return "outsider" if request.game else "no_game"
    if name == "rematch" and request.has_role("watcher"):
        return "watcher"
    status = request.place[0].row.status
    if status in ("finished", "cancelled"):
        return status
    if (status == "lobby") != (name in _OF_THE_LOBBY):
        return status
    return ""


def _of_his_place(request: Request, name: str) -> str:
    game, member = request.place
    if member.role != "player":
        return member.role
    if name in ("pause", "extend") and game.row.paused:
        return "paused"
    if name in _THE_CREATORS and not request.is_creator:
        return "not_creator"
    if game.is_running and not request.is_playing:
        return "out"
    is_beside_the_point = name in ("unbook", "resume") or (name, member.away) == ("leave", "absent")
    return "" if is_beside_the_point else member.away


def _of_the_moment(request: Request, name: str) -> str:
    if name == "resume":
        return "anothers_pause" if request.place[0].row.paused else "not_paused"
    return {"colour": "anonymous", "leave": "in_play", "unbook": "no_booking"}.get(name, "otherwise")
