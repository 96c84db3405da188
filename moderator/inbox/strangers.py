"""Mail from somebody who is not a player, and tokens in the wrong hands."""

from contextlib import suppress

from moderator.commands.addresses import is_free, issue_code, redeem_code
from moderator.commands.registry import COMMANDS
from moderator.commands.request import NOTHING, Outcome, Request, marked, warn
from moderator.game.game import Game
from moderator.game.outbox import Envelope, envelope_for, queue
from moderator.game.views import view_for, words_for
from moderator.home import limits
from moderator.home.people import Contact, goes_to_others, has_business, is_listed, may_create, register
from moderator.home.references import references_in
from moderator.inbox.letters import OWN_MAIL
from moderator.mail.incoming import read_letter
from moderator.reader.commands import read_command
from moderator.reader.founding import founding
from moderator.reports.document import Document
from moderator.reports.duty import state_deadline
from moderator.reports.notices import sentence
from moderator.store.rows import Person, Token


def opens_with_a_command(subject: str, raw: bytes) -> bool:
    """A stranger's mail is looked at, but kept only if it knocks at the door."""
    with suppress(Exception):  # What cannot be read is not a command, and must not stop the poll.
        lines = [line for line in read_letter(raw, OWN_MAIL).lines if line.strip()]
        names = {command.name for line in (subject, *lines[:3]) if (command := read_command(line[:200]))}
        names |= {command.name for command in founding(lines)[0]}
        return any(COMMANDS[name].public for name in names & COMMANDS.keys())
    return False


def meet_stranger(request: Request) -> Person | None:
    """Returns him if he is let in. Otherwise whoever should hear of the mail has been told."""
    home, person, sender = request.home, request.person, request.mail.headers.sender
    if redeem_code(home, request.mail.headers, request.reading):
        return None
    if request.token:
        _warn_owner(request, request.token)
        _return_to_sender(request)
    elif is_listed(home, sender):
        return register(home, Contact(person.name, sender))
    elif _knocks(request):
        if limits.KNOCK.allows(home, sender) and limits.STRANGERS.allows(home):
            return register(home, Contact(person.name, sender))
    elif not person.id and limits.TURNING_AWAY.allows(home, sender) and limits.STRANGERS.allows(home):
        # Without a word of what he wrote: his address may be forged.
        doc = sentence(request.words, "title.stranger", "stranger.unknown")
        if may_create(home, sender):
            doc.say("stranger.may_create")
        queue(home, "courtesy", Envelope(sender, answers=request.mail.headers.message_id), doc)
    return None


def _knocks(request: Request) -> bool:
    """Whether he asks for something that anyone may have."""
    watched = next((command.value for command in request.commands if command.name == "watch"), "")
    if watched and request.home.store.games.count(key=watched):
        return True
    return request.reading.says("create") and may_create(request.home, request.mail.headers.sender)


def _warn_owner(request: Request, token: Token) -> None:
    """Most often it is the player himself, writing from another account."""
    home, headers = request.home, request.mail.headers
    owner, sender = home.store.people.get(token.person), headers.sender
    if is_exposed := goes_to_others(home, headers.recipients, owner):
        home.store.tokens.delete(id=token.id)
    game = Game.load(home, home.store.members.get(token.member).game) if token.member else None
    step = (game.row.id, game.row.step) if game else ()  # Each may cost him a turn.
    if owner.stopped or not limits.TOKEN_WARNING_ABOUT_A_SENDER.allows(home, owner.id, sender, *step):
        return
    if not limits.TOKEN_WARNINGS.allows(home, owner.id):
        return
    member = game.member(token.member) if game and token.member else None
    words, number = words_for(home, game, owner.language), game.position.round if game else 0
    doc = Document(words, words("title.warning", round=number) if number else words("stranger.title"))
    if is_free(home, sender):
        doc.warn("stranger.used_token", address=sender)
        code = issue_code(home, owner, sender)
        doc.say("stranger.if_you", address=sender, moderator=home.config.address, code=code)
    else:
        doc.warn("stranger.player_used_token")  # A player's address is shown to nobody.
    doc.say("stranger.exposed" if is_exposed else "stranger.if_not")
    if game and member and game.is_followed_by(member):
        state_deadline(doc, view_for(game, member, owner.language))
    queue(home, "receipt", envelope_for(home, owner, game, member), doc)


def _return_to_sender(request: Request) -> None:
    """A player answered a mail that was forwarded to him, and may think that his orders are in."""
    home, person, headers = request.home, request.person, request.mail.headers
    is_heard = person.id and has_business(home, person) and not person.stopped
    if is_heard and limits.BORROWED_TOKEN_WARNINGS.allows(home, person.id):
        envelope = envelope_for(home, person, address=headers.sender, answers=headers.message_id)
        queue(
            home,
            "receipt",
            envelope,
            sentence(request.words, "title.reply_alone", "stranger.not_your_token", True),
        )


def renew_exposed_tokens(request: Request) -> Outcome:
    """Those in a mail that also went to others. A late mail needs its token once more, so it waits."""
    store, mail = request.home.store, request.mail
    if not goes_to_others(request.home, mail.headers.recipients, request.person):
        return NOTHING
    referred, text = (
        {reference.token for reference in references_in(request.home, mail.headers)},
        mail.raw.lower(),
    )
    tokens = store.tokens.find(person=request.person.id)
    exposed = tuple(row.id for row in tokens if row.token in referred or row.token.encode() in text)
    if not exposed or store.inbox.count(id=mail.id, status="late"):
        return NOTHING
    store.tokens.delete(id=exposed)
    return warn("account.exposed") + marked("refusal")
