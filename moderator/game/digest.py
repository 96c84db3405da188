"""Gathers the chatter that waits for one reader into one mail."""

from collections.abc import Sequence

from moderator.game.game import Game
from moderator.game.outbox import compose, envelope_for, new_message_id
from moderator.game.views import view_for
from moderator.home.references import NOTE
from moderator.reports.buttons import Button
from moderator.reports.document import Block, Document
from moderator.reports.duty import state_deadline
from moderator.reports.view import View
from moderator.reports.waiting import show_ballots
from moderator.store.rows import Gist, Member, Outgoing

# Well under the size at which Gmail clips a mail. Each item's frame and button count too.
_MOST_CHARACTERS, _FRAME = 20_000, 300


def gather(game: Game, mail: Outgoing) -> None:
    """This mail is leaving, and takes the others with it, as far as they fit."""
    assert mail.member and mail.gist
    member, outbox, items = game.member(mail.member), game.store.outbox, list(mail.gist)
    person = game.person(member)
    # A digest has today's key, which an earlier address must not get.
    if mail.recipient != person.address or not game.is_followed_by(member):
        return
    for other in outbox.find(
        game=game.row.id, status="queued", member=member.id, recipient=mail.recipient, refusals=0
    ):
        if other.id != mail.id and other.gist:
            if sum(len(each.text) + _FRAME for each in (*items, *other.gist)) > _MOST_CHARACTERS:
                break
            items += other.gist
            outbox.delete(id=other.id)
    if items != mail.gist:
        items.sort(key=lambda each: each.at)
        doc, topic = _digest(game, view_for(game, member, person.language), items)
        envelope = envelope_for(game.home, person, game, member, topic)
        mail.kind, mail.gist, mail.message_id = "note", items, new_message_id(game.home, envelope)
        mail.raw = compose(game.home, envelope, doc, mail.message_id)
        outbox.save(mail)


def _digest(game: Game, view: View, items: Sequence[Gist]) -> tuple[Document, str]:
    """And its topic. An answer is relayed only where it can be meant for nobody else."""
    doc, press = Document(view.words, view.words("digest.title")), game.options.press
    authors, topics = [_author(game, each) for each in items], [each.topic for each in items if each.topic]
    only = authors[0] if all(each is authors[0] for each in authors) else None
    doc.lead("digest.lead", count=len(items))
    for item, author in zip(items, authors, strict=True):
        doc.say("digest.item", at=item.at, lead=item.lead)
        doc.list(item.text.split("\n") if item.text else (), "quote")
        if author and not only and press == "private":
            label = view.words("digest.button", who=view.names[author.seat])
            doc.blocks.append(Block("buttons", buttons=(Button(label, lasts=True, topic=item.topic),)))
    topic = topics[-1] if topics else ""
    if topic and (only or press != "private"):
        doc.add("small", f"press.answer_{press}", who=view.names[only.seat] if only else "")
    elif topic:
        topic = NOTE  # With no key, which names nobody.
        doc.say("digest.how_to_answer")
    if len(topics) < len(items):
        show_ballots(doc, view)
    state_deadline(doc, view)
    return doc, topic


def _author(game: Game, item: Gist) -> Member | None:
    note = game.store.notes.first(key=item.topic[1:])
    author = game.member(note.author) if note else None
    return author if author and author.role == "player" else None
