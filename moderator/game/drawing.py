"""A game's map as it stands."""

from collections.abc import Sequence

from moderator.game.game import Game
from moderator.reports.map.picture import Drawing
from moderator.reports.map.scene import scene_of
from moderator.reports.words import Words
from moderator.rules.events import Event


def drawing_of(game: Game, words: Words, news: Sequence[Event]) -> Drawing:
    """The same for every reader: it shows nothing secret."""
    position = game.position.seen_by(None)
    title = f"{game.row.name} · {words(f'title.{position.stage}', round=position.round)}"
    return Drawing(
        game.edition, game.shapes, words.language, scene_of(words, title, game.row.names, position, news)
    )
