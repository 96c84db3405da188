"""Writes the reports that wait in the outbox."""

from urllib.parse import quote

from moderator.editions.edition import Language
from moderator.game.game import Game
from moderator.game.outbox import (
    Envelope,
    compose,
    envelope_for,
    new_message_id,
    reply_address,
    subject_line,
)
from moderator.game.views import view_for
from moderator.record.history import since_take_back
from moderator.record.log import read_events
from moderator.reports.archive.touch import touch_link
from moderator.reports.map.picture import draw_map
from moderator.reports.map.scene import scene_of
from moderator.reports.report import Bulletin, report
from moderator.reports.view import View
from moderator.rules.orders import Trade
from moderator.rules.placement import allowance
from moderator.rules.trade import judge_trade, must_trade
from moderator.store.rows import Outgoing
from moderator.tick.archive import PAGE_NAME
from moderator.tick.attachments import chronicle_of, log_files


class Printer:
    """A game's readers share the map and the chronicle, so the last game's are kept."""

    def __init__(self) -> None:
        self._issue = (0, 0)
        self._pictures: dict[tuple[Language, int], bytes] = {}
        self._stories: dict[Language, str] = {}

    def write(self, game: Game, mail: Outgoing) -> None:
        assert mail.report and mail.member
        home, row, order = game.home, game.row, mail.report
        if self._issue != (row.id, row.lines):
            self._issue, self._pictures, self._stories = (row.id, row.lines), {}, {}
        member = game.member(mail.member)
        person = game.person(member)
        language = person.language
        view = view_for(game, member, language)
        events = since_take_back(read_events(game.log(view.seat, order.since)))
        if (language, order.since) not in self._pictures:
            scene = scene_of(view.words, f"{row.name} · {view.title}", view.names, view.position, events)
            shapes = game.shapes
            self._pictures[language, order.since] = draw_map(game.edition, shapes, language, scene)
        if language not in self._stories:
            self._stories[language] = chronicle_of(game, language)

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
            link=_link(game, view, envelope),
        )
        mail.message_id = mail.message_id or new_message_id(home, envelope)
        files = log_files(game.log(view.seat), self._stories[language])
        mail.raw = compose(home, envelope, report(view, bulletin), mail.message_id, files)


def _link(game: Game, view: View, envelope: Envelope) -> str:
    base, seat, position = game.home.config.public_url, view.player, view.position
    if not base:
        return ""
    page = f"{base.rstrip('/')}/{quote(view.game)}/{PAGE_NAME}"
    if not seat or position.questions:
        return page
    purse = allowance(view.edition, position, seat)
    traded = judge_trade(view.edition, position, seat, [Trade()]) if position.phase == "placement" else None
    return touch_link(
        page,
        seat=seat,
        reply_to=reply_address(game.home, envelope),
        subject=subject_line(envelope, view.title),
        round=position.round,
        phase=position.phase,
        free=purse.free,
        bonuses=purse.bonuses,
        trade=traded.value if traded else 0,
        forced=bool(traded) and must_trade(view.edition, position, seat),
        language=view.words.language,
    )
