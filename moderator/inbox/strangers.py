"""Who a mail is from. One that is not from a player, or has another's token, is dealt with here."""

from datetime import timedelta

from moderator.commands.addresses import is_free, issue_code, redeem_code
from moderator.editions.load import bundled
from moderator.game.game import Game
from moderator.game.outbox import Envelope, envelope_for, follows, queue
from moderator.game.views import view_for, words_for
from moderator.home.home import Home
from moderator.home.people import (
    contact_of,
    goes_to_others,
    has_business,
    is_listed,
    may_create,
    person_at,
    register,
)
from moderator.inbox.understanding import read
from moderator.mail.headers import Headers
from moderator.mail.incoming import Letter
from moderator.reader.reading import Reading
from moderator.reports.document import Document
from moderator.reports.duty import state_deadline
from moderator.store.rows import Person, Token

_DAY = timedelta(days=1)
STRANGERS_A_DAY = 50  # Forged senders must not spend the mailbox's quota, or its good name.
WARNINGS_A_DAY = 3


def admit(home: Home, headers: Headers, letter: Letter, token: Token | None) -> Person | None:
    sender = headers.sender
    person = person_at(home, sender)
    if person and (token.person == person.id if token else has_business(home, person)):
        return person
    reading = read(bundled(), {}, letter, headers)
    if redeem_code(home, headers, reading):
        return None
    if token:
        _warn_owner(home, token, headers)
        if person and has_business(home, person):
            _return_to_sender(home, person, headers)
    elif is_listed(home, sender):
        return register(home, contact_of(headers.sender_name, sender))
    elif _knocks(home, sender, reading):
        if home.store.allows(f"knock {sender}", home.now(), since=home.now() - _DAY) and _has_room(home):
            return register(home, contact_of(headers.sender_name, sender))
    elif not person:
        _turn_away(home, headers)
    return None


def _knocks(home: Home, sender: str, reading: Reading) -> bool:
    """Whether he asks for something that anyone may have."""
    watched = next((command.value for command in reading.commands if command.name == "watch"), "")
    if watched and home.store.games.count("key = ?", watched):
        return True
    return reading.says("create") and may_create(home, sender)


def _has_room(home: Home) -> bool:
    return home.store.allows("strangers", home.now(), STRANGERS_A_DAY, home.now() - _DAY)


def _turn_away(home: Home, headers: Headers) -> None:
    """Once and for all, and without a word of what he wrote: his address may be forged."""
    if home.store.allows(f"stranger {headers.sender}", home.now()) and _has_room(home):
        doc = Document(words := words_for(home, None, home.config.language), words("title.stranger"))
        doc.say("stranger.unknown")
        if may_create(home, headers.sender):
            doc.say("stranger.may_create")
        queue(home, "courtesy", Envelope(headers.sender, answers=headers.message_id), doc)


def _warn_owner(home: Home, token: Token, headers: Headers) -> None:
    """Most often it is the player himself, writing from another account."""
    store, now, owner = home.store, home.now(), home.store.people.get(token.person)
    sender, is_exposed = headers.sender, goes_to_others(home, headers.recipients, owner)
    if is_exposed:
        store.tokens.delete("id = ?", token.id)
    if owner.stopped or not store.allows(f"impostor {owner.id} {sender}", now, since=now - _DAY):
        return
    if not store.allows(f"impostor {owner.id}", now, WARNINGS_A_DAY, now - _DAY):
        return
    game = Game.load(home, store.members.get(token.member).game) if token.member else None
    member = game.member(token.member) if game and token.member else None
    words = words_for(home, game, owner.language)
    number = game.position.round if game else 0
    doc = Document(words, words("title.warning", round=number) if number else words("stranger.title"))
    if is_free(home, sender):
        doc.warn("stranger.used_token", address=sender)
        code = issue_code(home, owner, sender)
        doc.say("stranger.if_you", address=sender, moderator=home.config.address, code=code)
    else:
        doc.warn("stranger.player_used_token")  # A player's address is shown to nobody.
    doc.say("stranger.exposed" if is_exposed else "stranger.if_not")
    if game and member and follows(game, member):
        state_deadline(doc, view_for(game, member, owner.language))
    queue(home, "receipt", envelope_for(home, owner, game, member), doc)


def _return_to_sender(home: Home, person: Person, headers: Headers) -> None:
    """He answered a mail that was forwarded to him, and may think that his orders are in."""
    now = home.now()
    if not person.stopped and home.store.allows(f"borrowed {person.id}", now, WARNINGS_A_DAY, now - _DAY):
        doc = Document(words := words_for(home, None, person.language), words("title.reply_alone"))
        doc.warn("stranger.not_your_token")
        envelope = envelope_for(home, person, None, None, "", headers.sender, headers.message_id)
        queue(home, "receipt", envelope, doc)
