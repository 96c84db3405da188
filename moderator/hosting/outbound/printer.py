"""Writes the reports that wait in the outbox."""

from urllib.parse import quote

from moderator.editions.edition import Language
from moderator.hosting.archive import PAGE_NAME
from moderator.hosting.game.shelf import shapes_of
from moderator.hosting.game.table import Table
from moderator.hosting.game.views import view_for
from moderator.hosting.outbound.attachments import chronicle_of, log_files
from moderator.hosting.outbound.post import (
    Envelope,
    compose,
    envelope_for,
    new_message_id,
    reply_address,
    subject_line,
)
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


class Printer:
    """A game's readers share the map and the chronicle, so the last game's are kept."""

    def __init__(self) -> None:
        self._issue = (0, 0)
        self._pictures: dict[tuple[Language, int], bytes] = {}
        self._stories: dict[Language, str] = {}

    def write(self, table: Table, mail: Outgoing) -> None:
        assert mail.report and mail.member
        home, game, order = table.home, table.game, mail.report
        if self._issue != (game.id, game.lines):
            self._issue, self._pictures, self._stories = (game.id, game.lines), {}, {}
        member = table.member(mail.member)
        person = table.person(member)
        language = person.language
        view = view_for(table, member, language)
        events = since_take_back(read_events(table.log(view.seat, order.since)))
        if (language, order.since) not in self._pictures:
            scene = scene_of(view.words, f"{game.name} · {view.title}", view.names, view.position, events)
            shapes = shapes_of(table.store, game.edition)
            self._pictures[language, order.since] = draw_map(table.edition, shapes, language, scene)
        if language not in self._stories:
            self._stories[language] = chronicle_of(table, language)

        envelope = envelope_for(home, person, table, member, address=mail.recipient, answers=order.answers)
        unmasked = table.options.anonymous and not table.is_running
        bulletin = Bulletin(
            events=events,
            first=order.first,
            picture=self._pictures[language, order.since],
            luck=game.luck,
            count=game.head.count,
            chain=game.head.chain,
            identities={player.seat: player.name for player in table.players if unmasked},
            link=_link(table, view, envelope),
        )
        mail.message_id = mail.message_id or new_message_id(home, envelope)
        files = log_files(table.log(view.seat), self._stories[language])
        mail.raw = compose(home, envelope, report(view, bulletin), mail.message_id, files)


def _link(table: Table, view: View, envelope: Envelope) -> str:
    base, seat, position = table.home.config.public_url, view.player, view.position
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
        reply_to=reply_address(table.home, envelope),
        subject=subject_line(envelope, view.title),
        round=position.round,
        phase=position.phase,
        free=purse.free,
        bonuses=purse.bonuses,
        trade=traded.value if traded else 0,
        forced=bool(traded) and must_trade(view.edition, position, seat),
        language=view.words.language,
    )
