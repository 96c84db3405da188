"""Relays players' messages to each other."""

import re
from functools import partial

from moderator.commands.request import NOTHING, Outcome, Request, refusal, say, show, warn
from moderator.editions.names import fold, name_key
from moderator.game.clock import iso
from moderator.game.game import Game
from moderator.game.outbox import write_to
from moderator.home import limits
from moderator.home.references import NOTE, REFERENCE, is_key
from moderator.mail.address import ADDRESS
from moderator.reader.commands import opening
from moderator.reader.messages import first_aside
from moderator.reader.reading import Note
from moderator.record.events import Said
from moderator.reports.document import Document
from moderator.reports.notices import message
from moderator.store.rows import Member, RelayedNote

LONGEST_NOTE, MOST_LINES = 2_000, 50
_KEY_LENGTH = 8
_SHOWN = 120  # Characters.
_LONGEST_NAME = 5  # Words.
_HIDDEN = "[…]"
_WORD = re.compile(r"(?:[^\W\d_][\u0300-\u036f]?){2,}")
# A link, a handle or a telephone.
_CONTACT = re.compile(
    r"(?:https?://|www\.)\S+|(?<![\w.-])[\w.-]+\.(?:com|net|org|br)\b\S*|(?<!\w)@\w[\w.]*"
    r"|(?:\+\d\d ?)?(?:\(\d\d\) ?|\b\d\d )?\b(?!(?:19|20)\d\d\W(?:19|20)\d\d)\d{4,9}[ .-]?\d{4}\b",
    re.IGNORECASE,
)
_POSTSCRIPT = re.compile(r"\W*(?:p\.?s|obs)\b", re.IGNORECASE)
_PARTICLES = {"de", "da", "do", "das", "dos", "dr", "dra", "sr", "sra", "mr", "mrs", "ms", "the"}
_TITLES = {"prof", "profa", "eng", "adv"}


def may_talk(request: Request) -> bool:
    """While he plays, and for some days after the end, when no secret is left."""
    if not (request.has_role("player") and request.has_status("finished")):
        return request.has_a_voice
    return not _why_silent_afterwards(*request.place)


def _why_silent_afterwards(game: Game, member: Member) -> str:
    store, deadline = game.store, game.row.deadline
    if not (deadline and game.home.now() < deadline + limits.TALK_AFTER_THE_END):
        return "long_over"
    seats = store.members.find(person=member.person, role="player")
    # What he writes may be meant for that game, and hold his orders.
    return "other_game" * bool(store.games.count(id=tuple(each.game for each in seats), status="running"))


def is_at_the_table(request: Request) -> bool:
    """The guards on messages apply to him."""
    return request.is_playing or may_talk(request)


def _author_answered(request: Request) -> Member | None:
    game = request.place[0]
    answered = game.store.notes.first(key=request.topic[1:])
    return next((member for member in game.members if answered and member.id == answered.author), None)


def has_an_aside(request: Request) -> bool:
    """His answer to a message has words that are not for its writer."""
    (game, member), author = request.place, _author_answered(request)
    own = [game.row.names[each.seat] for each in (member, author) if each and each.seat in game.row.names]
    others = [name for name in game.row.names.values() if name not in own]
    first_names = {name.split()[0] for name in others} - {name.split()[0] for name in own}
    return first_aside(request.mail.letter.lines, [*others, *sorted(first_names)]) is not None


def relay_answer(request: Request) -> Outcome:
    """The new text of a mail that answers a message goes to whoever wrote that, or to all."""
    game, text = request.place[0], "\n".join(request.mail.letter.lines).strip()
    author = _author_answered(request)
    if game.options.press != "private":
        return _relay(request, Note((), text))
    if author and author.role == "player":
        return _relay(request, Note((author.seat,), text))
    return refusal("press.author_left" if author else "press.no_thread")


def relay_notes(request: Request) -> Outcome:
    outcome = sum((_relay(request, note) for note in request.reading.notes), NOTHING)
    if request.reading.notes and request.topic.startswith(NOTE):
        outcome += _about_the_line_above(request)
    return outcome


def _about_the_line_above(request: Request) -> Outcome:
    """Unless it is a message or a command, it was his answer to the message that he replied to."""
    reading, first = request.reading, request.mail.letter.first_line
    obeyed = [line.strip() for name, line in reading.quotes if reading.says(name)]
    is_used = opening(first) == "message" or first.strip() in obeyed
    return NOTHING if is_used else warn("press.rest_unsent", text=first[:_SHOWN])


def _relay(request: Request, note: Note) -> Outcome:
    if obstacle := _obstacle(request, note):
        return refusal(
            f"press.{obstacle}", characters=LONGEST_NOTE, lines=MOST_LINES, most=limits.MESSAGES.most
        )
    game, author = request.place
    names, text, press = game.row.names, _redacted(request, note.text), game.options.press
    key = game.store.notes.add(RelayedNote(key=request.home.key(_KEY_LENGTH), author=author.id)).key
    is_logged = game.is_running and not note.readers  # A finished game's log is sealed.
    if is_logged:
        game.record(Said(author.seat, text, iso(request.home.now())))
    # By seat, as written: the order in which members joined would tell who holds an anonymous one.
    addressed = [seat for seat in note.readers or names if seat != author.seat]
    listeners = {member.seat: member for member in game.readers if member.role == "player"}
    named = addressed if note.readers else []
    for member in (listeners[seat] for seat in addressed if seat in listeners):
        may_answer = game.is_running or not _why_silent_afterwards(game, member)
        write = partial(message, author=author.seat, readers=named, text=text, press=press * may_answer)
        write_to(game, member, "note", write, NOTE + key)

    outcome, reached = NOTHING, [names[seat] for seat in addressed if seat in listeners]
    if reached or is_logged:
        outcome += say("press.sent_to_all" if is_logged else "press.sent", readers=reached)
        outcome += show(Document.list, text.split("\n"), "quote")
    if reached and note.readers and request.topic.startswith(NOTE):  # He is used to answering the last mail.
        outcome += show(Document.add, "small", "press.reply_is_mine", readers=reached)
    if deaf := [names[seat] for seat in named if seat not in listeners]:
        outcome += warn("press.deaf", readers=deaf)
    if text != note.text:
        outcome += show(Document.add, "small", "press.redacted")
    if request.mail.letter.sheets or request.mail.letter.unread:
        outcome += show(Document.add, "small", "press.no_attachments")
    return outcome


def _redacted(request: Request, text: str) -> str:
    text = ADDRESS.sub(_HIDDEN, text)
    text = REFERENCE.sub(lambda found: _HIDDEN if is_key(request.home, found[1].lower()) else found[0], text)
    for row in request.home.store.tokens.find(person=request.person.id):  # As in a link that he pasted.
        text = re.sub(row.token, _HIDDEN, text, flags=re.IGNORECASE)
    game = request.place[0]
    return _anonymous(request, text) if game.options.anonymous and game.is_running else text


def _anonymous(request: Request, text: str) -> str:
    """His mail program may sign for him. To blank only his own name would point him out."""
    game, sender = request.place[0], request.mail.headers.sender_name
    text = _unsigned(text, sender or request.person.name)
    colours = [word for colour in game.edition.colours.values() for word in colour.spellings]
    kept = {f"@{fold(word)}" for word in (*colours, "todos", "all")}
    text = _CONTACT.sub(lambda found: found[0] if fold(found[0].rstrip(".")) in kept else _HIDDEN, text)
    people = [member for member in game.players if member.person]
    names = {name for member in people for name in (member.name, game.person(member).name)}
    for name in sorted(names | {sender.strip()}, key=lambda each: (-len(each), each)):
        text = _without_name(game, text, name)
    return text


def _unsigned(text: str, name: str) -> str:
    """From his name or a "--", in a last paragraph and as far as a PS, come his firm and his trade."""
    above, gap, last = text.rpartition("\n\n")
    lines = last.split("\n")
    starts = (at for at, line in enumerate(lines) if _signs(line, name) or (not at and line.strip() == "--"))
    signed = next(starts, len(lines))
    end = next((at for at in range(signed, len(lines)) if _POSTSCRIPT.match(lines[at])), len(lines))
    kept = [*lines[:signed], *[_HIDDEN] * (signed < end), *lines[end:]]
    return above + gap + "\n".join(kept) if above.strip() else text


def _signs(line: str, name: str) -> bool:
    """ "carla", or "Profa. Dra. Carla M. Souza" though we know her only as Carla."""
    own, words = name_key(name), [word for word in name_key(line) if word not in _PARTICLES | _TITLES]
    is_proper = all(word[0].isupper() or fold(word) in _PARTICLES for word in _WORD.findall(line))
    is_in_full = is_proper and words[:1] == [*own[:1]] and {*line}.isdisjoint("?!:")
    return bool(words) and ({*words} <= {*own} or (is_in_full and len(words) <= _LONGEST_NAME))


def _without_name(game: Game, text: str, name: str) -> str:
    """All of it, its first word, and its other words where they have a capital: "Paz", but not "paz"."""
    text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", _HIDDEN, text, flags=re.IGNORECASE) if name else text
    edition = game.edition
    things = [(each.name, each.english) for each in edition.colours.values()]
    things += [(each.name, each.english) for each in edition.territories.values()]
    # To blank the Branco of "Ana Branco" wherever she names that colour would tell who she is.
    kept = {word for thing in things for word in name_key(" ".join(thing))} | _PARTICLES
    parts = [word for word in map(fold, _WORD.findall(name)) if word not in kept]

    def shown(word: re.Match[str]) -> str:
        return _HIDDEN if fold(word[0]) in (parts if word[0][0].isupper() else parts[:1]) else word[0]

    return _WORD.sub(shown, text)


def _obstacle(request: Request, note: Note) -> str:
    if request.has_status("lobby"):
        return "not_begun"
    if not may_talk(request):
        is_over = request.has_role("player") and request.has_status("finished")
        return _why_silent_afterwards(*request.place) if is_over else "not_playing"
    game, member = request.place
    if game.options.press == "off" or (note.readers and game.options.press == "public"):
        return game.options.press
    if note.readers == (member.seat,):
        return "to_himself"
    if not note.text:
        return "empty"
    if len(note.text) > LONGEST_NOTE or note.text.count("\n") >= MOST_LINES:
        return "too_long"
    return "" if limits.MESSAGES.allows(request.home, member.id) else "too_many"
