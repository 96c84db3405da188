"""What a known person's mail does. Each check answers one question, and _CHECKS gives their order."""

from collections.abc import Callable

from moderator.commands.registry import changes_something
from moderator.commands.request import Visit
from moderator.game.standing import withdraw_readiness
from moderator.home.people import goes_to_others
from moderator.home.references import NOTE, references_in
from moderator.inbox.accept import carry_out
from moderator.inbox.confirming import settle_hold
from moderator.inbox.holds import hold, is_late
from moderator.inbox.understanding import NEEDING_NO_GAME, understand
from moderator.mail.incoming import Letter
from moderator.mail.limits import Refused


def handle(visit: Visit, letter: Letter) -> None:
    understand(visit, letter)
    if not any(check(visit) for check in _CHECKS):
        carry_out(visit)
    if visit.mail.status != "late":  # A late one needs its token once more.
        _renew_exposed_tokens(visit)


def refuse(visit: Visit, refusal: Refused) -> None:
    """For a mail that is past a limit."""
    visit.reply.kind, visit.reply.has_orders = "receipt", True
    megabytes = max(1, refusal.maximum // 1_000_000)
    visit.refuse(f"limit.{refusal.limit}", most=refusal.maximum, megabytes=megabytes)
    visit.doc.say("limit.advice")
    if visit.verified and visit.is_playing and not is_late(visit):
        withdraw_readiness(*visit.place)
    _renew_exposed_tokens(visit)


def _renew_exposed_tokens(visit: Visit) -> None:
    home, person = visit.home, visit.person
    if not goes_to_others(home, visit.headers.recipients, person):
        return
    referred, text = {reference.token for reference in references_in(visit.headers)}, visit.mail.raw.lower()
    tokens = home.store.tokens.where("person = ?", person.id)
    if exposed := [row for row in tokens if row.token in referred or row.token.encode() in text]:
        for row in exposed:
            home.store.tokens.delete("id = ?", row.id)
        visit.reply.kind = "receipt"
        visit.doc.warn("account.exposed")


def _waits_for_the_close(visit: Visit) -> bool:
    """Late mail is answered once the step has closed, when it is known what it still can do."""
    if is_late(visit):
        visit.mail.status, visit.reply.elsewhere = "late", True
    return visit.mail.status == "late"


def _names_no_game(visit: Visit) -> bool:
    names = {command.name for command in visit.commands}
    needs_one = visit.has_orders or visit.reading.notes or not names <= set(NEEDING_NO_GAME)
    if not (visit.doubts and (needs_one or not names)):
        return False
    visit.reply.kind = "receipt" if needs_one else "courtesy"
    visit.refuse("reply.which_game", games=visit.doubts, example=visit.doubts[0])
    return True


def _needs_confirming(visit: Visit) -> bool:
    """Without a token a mail gets answers, which go to the registered address, and nothing else."""
    if visit.verified:
        return False
    has_orders = visit.has_orders and not visit.reading.says("trial")
    plays = visit.is_playing and (has_orders or visit.reading.notes or visit.topic.startswith(NOTE))
    if plays or changes_something(visit) or (visit.person.stopped and visit.commands):
        hold(visit, "unconfirmed")
        return True
    return False


_CHECKS: tuple[Callable[[Visit], bool], ...] = (
    settle_hold,
    _waits_for_the_close,
    _names_no_game,
    _needs_confirming,
)
