"""Lines that our mail offered, and that a few words in answer stand for: a message, or the suggested move."""

from msgspec.structs import replace

from moderator.commands.request import NOTHING, Outcome, Request, say
from moderator.game.folding import edited
from moderator.home.references import MAIL_KEY_LENGTH, OFFER
from moderator.mail.incoming import Letter
from moderator.reader.assent import beside_the_suggestion, says_only
from moderator.reader.read import read
from moderator.reader.reading import Reading, Situation
from moderator.reports.duty import suggestion
from moderator.rules.orders import Orders, gather, subject_of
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


def suggestion_taken(request: Request, situation: Situation, split: bool) -> Reading | None:
    """ "Pode ser a sugestão" stands for its lines, in answer to a mail of the open phase."""
    letter = request.mail.letter
    if request.topic or letter.sheets or not request.is_playing:
        return None
    is_alone, rest = says_only(letter.lines, "SUGGESTION"), beside_the_suggestion(letter.lines)
    if not (is_alone or rest) or not request.answers_this_step or not request.view.owes_a_move:
        return None
    lines = tuple(line.text for line in suggestion(request.view, request.place[1].seat))
    taken = replace(read(Letter(lines), situation), inferred=True)
    if is_alone:
        return taken
    # The rest changes it. He has not seen what comes of that, so he is asked for his PRONTO afterwards.
    change = read(Letter(rest, unread=letter.unread), replace(situation, standing=taken.orders), split)
    is_understood = change.changes_orders or (change.notes and not rest[0])
    is_whole = not change.amends and _placed(change.orders) >= _placed(taken.orders) > 0
    if is_whole or not is_understood or change.withdraws or change.says("pass", "undo"):
        return None
    subjects = () if change.amends else set(map(subject_of, change.orders.lines))
    gone = [*change.cancels.lines, *(line for line in taken.orders.lines if subject_of(line) in subjects)]
    return replace(
        change,
        orders=gather(edited(list(taken.orders.lines), gone, list(change.orders.lines))),
        commands=tuple(each for each in change.commands if each.name != "ready"),
        cancels=Orders(),
        amends=False,
        inferred=True,
    )


def _placed(orders: Orders) -> int:
    return sum(line.armies for line in orders.placements)
