"""Mail that does not reach somebody: when it is tried again, and how the operator and the creator hear."""

from datetime import datetime, timedelta

from moderator.game.game import Game
from moderator.game.outbox import envelope_for, queue, tell_operator
from moderator.game.trouble import attempt
from moderator.game.views import words_for
from moderator.home import limits
from moderator.home.home import Home
from moderator.mail.refusals import Cause
from moderator.reports.notices import sentence
from moderator.store.rows import Outgoing

_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=5), timedelta(hours=4)
_MOST_REFUSALS = 30  # About four days of them.


def put_off(mail: Outgoing, now: datetime, for_good: bool = False) -> None:
    mail.status, mail.due = "queued", now + min(_FIRST_WAIT * 2**mail.refusals, _LONGEST_WAIT)
    mail.refusals += 1
    if for_good or mail.refusals >= _MOST_REFUSALS:
        mail.status, mail.due, mail.raw = "dead", now, b""


def tell_of_undelivered(home: Home, mail: Outgoing, cause: Cause, is_delay: bool = False) -> None:
    """`mail.trouble` has the server's words."""
    if not mail.member:
        return
    if not is_delay and limits.DEAD_ADDRESS_ALERT.allows(home, mail.recipient):
        tell_operator(home, f"mail to {mail.recipient} is refused: {mail.trouble}")
    why = "late" if is_delay else cause if cause in ("address", "full") else "refused"
    attempt(home, lambda: _tell_creator(home, mail, why))  # A game that cannot be read must not stop mail.


def _tell_creator(home: Home, mail: Outgoing, why: str) -> None:
    assert mail.game and mail.member
    game = Game.load(home, mail.game)
    member = game.member(mail.member)
    is_awaited = member.role in ("player", "invited") and game.row.status in ("lobby", "running")
    if not is_awaited or game.row.creator in (None, member.person):
        return
    creator = home.store.people.get(game.row.creator or 0)
    if creator.stopped or not limits.UNDELIVERED_NOTICE.allows(home, member.id, why):
        return
    # He typed a guest's address himself. A player's is shown to nobody.
    name = game.row.names.get(member.seat, member.name)
    who = f"{member.name} ({mail.recipient})" if member.role == "invited" else name
    doc = sentence(
        words_for(home, game, creator.language), "undelivered.title", f"undelivered.{why}", True, who=who
    )
    if why != "late":
        doc.say(f"undelivered.{member.role}")
    queue(home, "warning", envelope_for(home, creator, game, game.member_for(creator)), doc)
