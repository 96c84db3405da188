"""An earlier round, told again."""

from moderator.editions.shapes import Shapes
from moderator.record.events import AnyEvent
from moderator.record.history import folded
from moderator.record.replay import Replay
from moderator.reports.document import Document
from moderator.reports.happenings import tell_events
from moderator.reports.map.picture import draw_map
from moderator.reports.map.scene import scene_of
from moderator.reports.narration import Narrator
from moderator.rules.events import Event


def show_round(doc: Document, log: list[AnyEvent], game: str, number: int, shapes: Shapes) -> None:
    replay, events = Replay(), list[Event]()
    then, names = replay.position, replay.names
    for event in folded(log):
        replay.follow(event)
        if replay.position.round == number:
            events.append(event)
            then, names = replay.position, replay.names
    title = doc.words("title.round", round=number)
    doc.add("heading", "mail.plain", text=title)
    scene = scene_of(doc.words, f"{game} · {title}", names, then, events)
    if not doc.pictures:
        doc.show(draw_map(doc.words.edition, shapes, doc.words.language, scene))
    tell_events(doc, Narrator(doc.words, names), events)
