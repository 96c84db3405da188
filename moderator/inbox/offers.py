"""Lines that our mail offered, and that a few words in answer stand for: a message, or the suggested move."""

from moderator.commands.request import NOTHING, Outcome, Request, say
from moderator.home.references import MAIL_KEY_LENGTH, OFFER
from moderator.reader.assent import says_only
from moderator.reports.duty import suggestion
from moderator.store.rows import Incoming


def _open_offer(request: Request) -> Incoming | None:
    topic, member = request.topic, request.member
    if not (member and topic.startswith(OFFER) and len(topic) > MAIL_KEY_LENGTH):
        return None
    return request.home.store.inbox.offer(member.id, topic[1:])


def message_taken(request: Request) -> tuple[str, ...]:
    if (offer := _open_offer(request)) and says_only(request.mail.letter.lines, "SEND_IT|AGREES"):
        return tuple(offer.reading.splitlines())
    return ()


def close_the_offer(request: Request) -> Outcome:
    """The message that was offered goes once, or never."""
    if not (request.verified and (offer := _open_offer(request))):
        return NOTHING
    is_refused = request.reading.gist == "no"
    if request.reading.notes or is_refused:
        request.home.store.inbox.update(offer.id, reading="")
    return say("how_to.message_dropped") if is_refused else NOTHING


def suggestion_taken(request: Request) -> tuple[str, ...]:
    """ "Pode ser a sugestão" stands for its lines, in answer to a mail of the open phase."""
    letter = request.mail.letter
    if request.topic or letter.sheets or not (request.is_playing and says_only(letter.lines, "SUGGESTION")):
        return ()
    member, view = request.place[1], request.view
    if not request.answers_this_step:
        return ()
    return () if view.has_ordered else tuple(line.text for line in suggestion(view, member.seat))
