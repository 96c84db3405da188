"""One mail's way from the inbox to its reply, in a transaction of its own."""

from collections.abc import Iterable
from functools import partial

from moderator.commands.messages import relay_answer
from moderator.commands.request import (
    ELSEWHERE,
    NOTHING,
    Mail,
    Outcome,
    Request,
    marked,
    refusal,
    say,
    show,
    warn,
)
from moderator.game.absence import last_absence
from moderator.game.clock import announce, give_full_time
from moderator.game.outbox import tell_operator
from moderator.game.standing import withdraw_readiness
from moderator.game.trouble import attempt
from moderator.home import limits
from moderator.home.home import Home
from moderator.home.people import has_business
from moderator.inbox.accept import accept
from moderator.inbox.checks import Verdict, check, is_late, needs_a_game
from moderator.inbox.confirming import settle_hold
from moderator.inbox.holds import hold
from moderator.inbox.identify import identify, read_mail, route
from moderator.inbox.letters import open_mail
from moderator.inbox.meaning import with_reading
from moderator.inbox.old_buttons import refuse_old_button, refuse_second_tap
from moderator.inbox.reply import reply
from moderator.inbox.robots import hear
from moderator.inbox.strangers import meet_stranger, renew_exposed_tokens
from moderator.mail.headers import read_headers
from moderator.mail.incoming import Letter
from moderator.reports.recap import show_recap

_KEPT_BYTES = 300_000  # Of a mail that is done with; a larger one is mostly photos.


def handle(home: Home, key: int) -> None:
    home.store.inbox.update(key, status="done", trouble="")  # Unless it is held or deferred below.
    request = identify(home, open_mail(home.store.inbox.get(key)))
    request = with_reading(request, read_mail(request))
    # Mail without his token has a budget of its own, which is all that a forger can spend.
    with home.caused_by(request.person.address + "?" * (not request.verified)):
        was_away = request.is_playing and bool(request.place[1].away)
        outcome = act(request)
        outcome = (_welcome_back(request) if was_away else NOTHING) + outcome
        request = outcome.request or request
        if not (request.is_stranger or request.mail.letter.automatic):
            _finish(request, outcome + renew_exposed_tokens(request))
    _drop_content(request)


def _welcome_back(request: Request) -> Outcome:
    """What the computer did in his seat, unless a report is about to tell him."""
    if not request.is_playing or request.place[1].away:
        return NOTHING
    game, member = request.place
    queued = game.store.outbox.find(game=game.row.id, status="queued", member=member.id, raw=b"")
    if any(each.report and each.report.is_return for each in queued):
        return NOTHING
    return show(show_recap, request.view, last_absence(game, member)) + marked("recap")


def _drop_content(request: Request) -> None:
    """Its key stays, for a rescan to know it by. A newcomer's that is held needs only its headers."""
    mail, inbox = request.mail, request.home.store.inbox
    is_outsiders = request.is_stranger or not has_business(request.home, request.person)
    if (is_outsiders or len(mail.raw) > _KEPT_BYTES) and inbox.count(id=mail.id, status="done"):
        inbox.update(mail.id, raw=b"")
    elif is_outsiders:
        inbox.update(mail.id, raw=mail.headers.block)


def act(request: Request, after: Verdict | None = None) -> Outcome:
    match verdict := check(request, after):
        case "automatic":
            return NOTHING
        case "stranger":
            if not (person := meet_stranger(request)):
                return NOTHING
            admitted = with_reading(route(request.home, request.mail, person, None), request.reading)
            return Outcome(request=admitted) + act(admitted)
        case "over_limit":
            return _refuse_unread(request)
        case "old_button":
            return refuse_old_button(request)
        case "second_tap":
            return refuse_second_tap(request)
        case "answer":
            return settle_hold(request, act)
        case "late":
            request.home.store.inbox.update(request.mail.id, status="late")
            return ELSEWHERE
        case "which_game" if not needs_a_game(request):
            return warn("reply.which_game", games=list(request.doubts)) + marked("idle")
        case "which_game" | "unconfirmed" | "guessed" | "ambiguous" | "robotic":
            return hold(request, verdict)
        case "talk":
            hear(request, is_talk=True)
            return relay_answer(request)
        case "stale" | "accepted":
            hear(request)
            return accept(request, is_stale=verdict == "stale")


def _finish(request: Request, outcome: Outcome) -> None:
    member = request.member
    request.home.store.inbox.update(
        request.mail.id, member=member.id if member else None, round=request.round
    )
    reply(request, outcome)
    if request.game:
        request.game.touch()


def _refuse_unread(request: Request) -> Outcome:
    refused = request.mail.over_limit
    assert refused
    if request.verified and request.is_playing and not is_late(request):
        withdraw_readiness(*request.place)
    facts = {"most": refused.maximum, "megabytes": max(1, refused.maximum // 1_000_000)}
    return refusal(f"limit.{refused.limit}", **facts) + say("limit.advice") + marked("orders")


def handle_new_mail(home: Home, keys: Iterable[int]) -> None:
    """One that raises is set aside, and harms no other."""
    for key in keys:
        if trouble := attempt(home, partial(handle, home, key), f"mail {key}"):
            home.store.inbox.update(key, status="failed", trouble=trouble)
            if limits.FAILED_MAIL_ALERT.allows(home, key):
                tell_operator(home, f"mail {key} could not be handled and is set aside: {trouble}")
                attempt(home, partial(_apologise, home, key))


def _apologise(home: Home, key: int) -> None:
    """The fault is ours, so a player is given the time to send it again."""
    row = home.store.inbox.get(key)
    request = identify(home, Mail(key, row.key, row.arrived, row.raw, read_headers(row.raw), Letter()))
    if request.is_stranger:
        return
    if request.is_playing and request.verified:  # A forger must not be able to move a deadline.
        game, member = request.place
        withdraw_readiness(game, member)
        if not game.row.paused and limits.EXTENSION_FOR_A_FAILURE.allows(home, game.row.id, game.row.step):
            give_full_time(game)
            announce(game, "extended", "moderator", detail="failure", until=game.row.deadline)
    _finish(request, refusal("reply.failed") + marked("orders"))
