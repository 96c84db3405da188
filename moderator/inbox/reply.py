"""Words the reply to a mail and queues it, within limits that end any loop with a robot."""

from msgspec.structs import replace

from moderator.commands.registry import entries
from moderator.commands.request import Grant, Outcome, Request
from moderator.game.outbox import envelope_for, queue, queue_report
from moderator.game.standing import owing, standing_of
from moderator.game.touch import orders_link
from moderator.home.limits import REPLIES, Limit
from moderator.home.people import may_create
from moderator.home.references import AMEND
from moderator.reader.assent import says_near_the_top
from moderator.reports.document import Document
from moderator.reports.duty import state_deadline
from moderator.store.rows import MailKind, ReportOrder


def reply(request: Request, outcome: Outcome) -> None:
    marks, headers, is_idle = outcome.marks, request.mail.headers, outcome.marks == {"idle"}
    has_words = outcome.passages or "elsewhere" not in marks
    if (is_idle and request.person.stopped) or not (has_words or "report" in marks):
        return
    if (grant := outcome.grant or count_reply(request, outcome)) == "no":
        return
    if "report" in marks and request.is_dealt_in:
        game, member = request.place
        queue_report(game, member, ReportOrder(game.row.news, answers=headers.message_id), headers.sender)
    if has_words:
        place = request.game, request.member
        envelope = envelope_for(
            request.home, request.person, *place, outcome.topic, headers.sender, headers.message_id
        )
        doc = _document(request, outcome, grant)
        if request.is_playing and outcome.topic in ("", AMEND):
            doc.link("report.touch", orders_link(*request.place, request.view), quiet=True)
        if request.is_playing:
            envelope = replace(envelope, changes=standing_of(*request.place).times_changed)
        queue(request.home, _mail_kind(request, outcome), envelope, doc)


def _mail_kind(request: Request, outcome: Outcome) -> MailKind:
    if outcome.marks == {"idle"}:  # It may have been meant for the orders that he owes.
        owes = request.verified and request.is_playing and request.member in owing(request.place[0])
        return "warning" if owes else "courtesy"
    if _is_an_outsider(request):
        return "courtesy"
    has_more = (
        outcome.marks & {"question", "recap"} or request.reading.notes or any(e.act for e in entries(request))
    )
    return "orders" if "receipt" in outcome.marks and not has_more else "receipt"


def _is_an_outsider(request: Request) -> bool:
    """He has no seat anywhere, and is not making a game."""
    home, person = request.home, request.person
    if request.reading.says("create") and may_create(home, person.address):
        return False
    return not home.store.members.count(person=person.id, role=("player", "invited"))


def _document(request: Request, outcome: Outcome, grant: Grant) -> Document:
    doc = Document(request.words)
    if _may_not_read_it(request, outcome):
        doc.say("account.other_language")
    for passage in outcome.passages:
        passage(doc)
    if not doc.blocks:
        doc.say("reply.done")
    if outcome.topic == AMEND:
        doc.say("receipt.how_to_amend")
    if grant == "last" and (kind := _kind(request, outcome)) != "stopped":
        doc.warn(f"cap.{kind}")
    asks = outcome.topic not in ("", AMEND)
    if request.is_dealt_in:
        title = "confirm" if asks else "receipt" if "receipt" in outcome.marks else "reply"
        doc.title = doc.words(f"title.{title}", round=request.place[0].position.round)
        if not request.place[1].muted:
            state_deadline(doc, request.view)
    else:
        doc.title = doc.words("title.confirm_alone" if asks else "title.reply_alone")
    return doc


def _may_not_read_it(request: Request, outcome: Outcome) -> bool:
    is_lost = "idle" in outcome.marks or (request.reading.says("help") and not request.reading.has_orders)
    own, other = ("IN_PT", "IN_EN") if request.person.language == "pt" else ("IN_EN", "IN_PT")
    lines = request.mail.letter.lines
    return is_lost and says_near_the_top(lines, other) and not says_near_the_top(lines, own)


def replies(kind: str) -> Limit:
    """All but the last of the day, which says that it is."""
    return Limit(kind, REPLIES[kind] - 1)


def count_reply(request: Request, outcome: Outcome) -> Grant:
    home, kind = request.home, _kind(request, outcome)
    if _is_first_of_its_step(request, outcome) or replies(kind).allows(home, request.person.id):
        return "yes"
    return "last" if Limit(f"last {kind}").allows(home, request.person.id) else "no"


def _kind(request: Request, outcome: Outcome) -> str:
    asks = "question" in outcome.marks
    if not request.verified:
        return "stopped" if request.person.stopped else "tokenless_question" if asks else "tokenless"
    return "question" if asks else "idle" if outcome.marks == {"idle"} else "reply"


def _is_first_of_its_step(request: Request, outcome: Outcome) -> bool:
    """The first orders of each step are answered whatever came before."""
    game, member = request.game, request.member
    if not (game and member and "orders" in outcome.marks) or request.person.stopped:
        return False
    if "question" in outcome.marks:
        return Limit(_kind(request, outcome), days=None).allows(
            request.home, member.id, "step", game.row.step
        )
    if not request.verified or member.receipted == game.row.step:
        return False
    member.receipted = game.row.step
    return True
