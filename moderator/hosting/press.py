"""Relays players' messages to each other."""

from datetime import timedelta

from moderator.hosting.clock import iso
from moderator.hosting.people import ADDRESS
from moderator.hosting.post import write_to
from moderator.hosting.references import NOTE, REFERENCE
from moderator.hosting.visit import Visit
from moderator.orders.reading import Note
from moderator.record.events import Said
from moderator.reports.document import Document
from moderator.reports.view import View
from moderator.store.rows import RelayedNote

LONGEST_NOTE, MOST_LINES, NOTES_A_DAY = 2_000, 50, 30
_KEY_LENGTH = 8


def answer_to_note(visit: Visit) -> Note | None:
    """The new text of a mail that answers a message, addressed to whoever wrote that."""
    if not (visit.topic.startswith(NOTE) and visit.table and visit.member) or visit.reading.notes:
        return None
    answered = visit.home.store.notes.first("key = ?", visit.topic[1:])
    if not answered or answered.author not in [member.id for member in visit.table.members]:
        return None
    readers = (visit.table.member(answered.author).seat,) if visit.table.options.press == "private" else ()
    return Note(readers, "\n".join(visit.letter.lines).strip())


def _redacted(text: str) -> str:
    return REFERENCE.sub("[…]", ADDRESS.sub("[…]", text))


def _obstacle(visit: Visit, note: Note) -> str:
    if not visit.is_playing:
        return "not_playing"
    table, member = visit.place
    now = visit.home.now()
    if table.options.press == "off" or (note.readers and table.options.press == "public"):
        return table.options.press
    if not note.text:
        return "empty"
    if len(note.text) > LONGEST_NOTE or note.text.count("\n") >= MOST_LINES:
        return "too_long"
    return (
        ""
        if table.store.allows(f"note {member.id}", now, NOTES_A_DAY, now - timedelta(days=1))
        else "too_many"
    )


def relay(visit: Visit, note: Note) -> None:
    visit.reply.kind = "receipt"
    if obstacle := _obstacle(visit, note):
        visit.refuse(f"press.{obstacle}", characters=LONGEST_NOTE, lines=MOST_LINES, most=NOTES_A_DAY)
        return
    table, author = visit.place
    names, text = table.game.names, _redacted(note.text)
    key = table.store.notes.add(RelayedNote(key=visit.home.key(_KEY_LENGTH), author=author.id)).key
    if not note.readers:
        table.record(Said(author.seat, text, iso(visit.home.now())))

    def write(doc: Document, view: View) -> None:
        doc.title = view.words("title.note", who=names[author.seat])
        to = [names[seat] for seat in note.readers]
        doc.say("press.from_to" if to else "press.from_to_all", who=names[author.seat], readers=to)
        doc.list(text.split("\n"), "quote")
        doc.add("small", f"press.answer_{table.options.press}", who=names[author.seat])

    addressed = [m for m in table.players if m is not author and m.seat in (note.readers or names)]
    for member in addressed:
        if member in table.readers:
            write_to(table, member, "note", write, NOTE + key)
    sent_to = [names[member.seat] for member in addressed]
    visit.doc.say("press.sent" if note.readers else "press.sent_to_all", readers=sent_to)
    visit.doc.list(text.split("\n"), "quote")
    if deaf := [names[m.seat] for m in addressed if note.readers and (not m.person or m.away == "resigned")]:
        visit.doc.warn("press.computer", readers=deaf)
    if visit.letter.sheets or visit.letter.unread:
        visit.doc.add("small", "press.no_attachments")
