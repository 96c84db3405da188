"""Relays players' messages to each other."""

import re
from datetime import timedelta

from moderator.commands.request import Visit
from moderator.game.clock import iso
from moderator.game.outbox import write_to
from moderator.home.people import ADDRESS
from moderator.home.references import NOTE, REFERENCE
from moderator.reader.reading import Note
from moderator.record.events import Said
from moderator.reports.document import Document
from moderator.reports.view import View
from moderator.store.rows import RelayedNote

LONGEST_NOTE, MOST_LINES, NOTES_A_DAY = 2_000, 50, 30
_KEY_LENGTH = 8
_HIDDEN = "[…]"


def relay_answer(visit: Visit) -> None:
    """The new text of a mail that answers a message goes to whoever wrote that, or to all."""
    game, text = visit.place[0], "\n".join(visit.letter.lines).strip()
    answered = game.store.notes.first("key = ?", visit.topic[1:])
    author = next((member for member in game.members if answered and member.id == answered.author), None)
    visit.reply.kind = "receipt"
    if game.options.press != "private":
        relay(visit, Note((), text))
    elif author and author.role == "player":
        relay(visit, Note((author.seat,), text))
    else:
        visit.refuse("press.author_left" if author else "press.no_thread")


def relay(visit: Visit, note: Note) -> None:
    visit.reply.kind = "receipt"
    if obstacle := _obstacle(visit, note):
        visit.refuse(f"press.{obstacle}", characters=LONGEST_NOTE, lines=MOST_LINES, most=NOTES_A_DAY)
        return
    game, author = visit.place
    names, text = game.row.names, _redacted(visit, note.text)
    key = game.store.notes.add(RelayedNote(key=visit.home.key(_KEY_LENGTH), author=author.id)).key
    if not note.readers:
        game.record(Said(author.seat, text, iso(visit.home.now())))
    # By seat, as written: the order in which members joined would tell who holds an anonymous one.
    addressed = [seat for seat in note.readers or names if seat != author.seat]
    listeners = {member.seat: member for member in game.readers if member.role == "player"}

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.note", who=names[author.seat])
        key = "press.from_to" if note.readers else "press.from_to_all"
        doc.say(key, who=names[author.seat], readers=[names[seat] for seat in addressed])
        doc.list(text.split("\n"), "quote")
        doc.add("small", f"press.answer_{game.options.press}", who=names[author.seat])

    for seat in addressed:
        if seat in listeners:
            write_to(game, listeners[seat], "note", write, NOTE + key)
    reached = [names[seat] for seat in addressed if seat in listeners]
    if reached or not note.readers:
        visit.doc.say("press.sent" if note.readers else "press.sent_to_all", readers=reached)
        visit.doc.list(text.split("\n"), "quote")
    if note.readers and (deaf := [names[seat] for seat in addressed if seat not in listeners]):
        visit.doc.warn("press.deaf", readers=deaf)
    if text != note.text:
        visit.doc.add("small", "press.redacted")
    if visit.letter.sheets or visit.letter.unread:
        visit.doc.add("small", "press.no_attachments")


def _redacted(visit: Visit, text: str) -> str:
    text = REFERENCE.sub(_HIDDEN, ADDRESS.sub(_HIDDEN, text))
    for row in visit.home.store.tokens.where("person = ?", visit.person.id):  # As in a link that he pasted.
        text = re.sub(row.token, _HIDDEN, text, flags=re.IGNORECASE)
    game, author = visit.place
    if game.options.anonymous:  # His mail program may sign for him.
        for name in (visit.headers.sender_name.strip(), visit.person.name, author.name):
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", _HIDDEN, text) if name else text
    return text


def _obstacle(visit: Visit, note: Note) -> str:
    if not visit.is_playing or visit.place[1].away == "resigned":
        return "not_playing"
    game, member = visit.place
    if game.options.press == "off" or (note.readers and game.options.press == "public"):
        return game.options.press
    if note.readers == (member.seat,):
        return "to_himself"
    if not note.text:
        return "empty"
    if len(note.text) > LONGEST_NOTE or note.text.count("\n") >= MOST_LINES:
        return "too_long"
    now = visit.home.now()
    is_within_cap = game.store.allows(f"note {member.id}", now, NOTES_A_DAY, now - timedelta(days=1))
    return "" if is_within_cap else "too_many"
