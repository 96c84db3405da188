"""Writes the reports that wait in the outbox."""

from moderator.editions.edition import Language
from moderator.game.game import Game
from moderator.game.outbox import (
    compose,
    envelope_for,
    new_message_id,
)
from moderator.game.touch import orders_link
from moderator.game.views import view_for
from moderator.record.history import since_take_back
from moderator.record.log import read_events
from moderator.reports.archive.links import page_url
from moderator.reports.archive.story import Highlight, highlights
from moderator.reports.report import Bulletin, report
from moderator.store.rows import Outgoing
from moderator.tick.archive import keep_picture, picture_of
from moderator.tick.attachments import chronicle_of, log_files


class Printer:
    """A game's readers share the map and the chronicle, so the last game's are kept."""

    def __init__(self) -> None:
        self._issue = (0, 0)
        self._pictures: dict[tuple[Language, int], bytes] = {}
        self._stories: dict[Language, str] = {}
        self._highlights: dict[Language, list[Highlight]] = {}

    def write(self, game: Game, mail: Outgoing) -> None:
        assert mail.report and mail.member
        home, row, order = game.home, game.row, mail.report
        if self._issue != (row.id, row.lines):
            self._issue, self._pictures, self._stories, self._highlights = (row.id, row.lines), {}, {}, {}
        member = game.member(mail.member)
        person = game.person(member)
        language = person.language
        view = view_for(game, member, language)
        events = since_take_back(read_events(game.log(view.seat, order.since)))
        if (language, order.since) not in self._pictures:
            picture = self._pictures[language, order.since] = picture_of(game, view.words, events)
            keep_picture(game, language, picture)
        if language not in self._stories:
            self._stories[language] = chronicle_of(game, language)
            if not game.is_running:
                self._highlights[language] = highlights(view.words, read_events(game.log(None)))

        envelope = envelope_for(home, person, game, member, address=mail.recipient, answers=order.answers)
        unmasked = game.options.anonymous and not game.is_running
        bulletin = Bulletin(
            events=events,
            first=order.first,
            picture=self._pictures[language, order.since],
            luck=row.luck,
            count=row.head.count,
            chain=row.head.chain,
            identities={player.seat: player.name for player in game.players if unmasked},
            link=orders_link(game, member, view),
            page=page_url(home.config.public_url, view),
            story=self._highlights.get(language, ()),
        )
        mail.message_id = mail.message_id or new_message_id(home, envelope)
        files = log_files(game.log(view.seat), self._stories[language])
        mail.raw = compose(home, envelope, report(view, bulletin), mail.message_id, files)
