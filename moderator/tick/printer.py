"""Writes the reports that wait in the outbox."""

from dataclasses import replace

from moderator.editions.edition import Language
from moderator.game.absence import last_absence
from moderator.game.drawing import drawing_of
from moderator.game.game import Game
from moderator.game.league import league_of
from moderator.game.outbox import compose, envelope_for, new_message_id
from moderator.game.rematch import may_ask_for_rematch, rematch_hosts
from moderator.game.seats import may_replace
from moderator.game.standing import has_left_the_placement, left_unanswered
from moderator.game.touch import orders_link
from moderator.game.views import view_for
from moderator.home import limits
from moderator.record.history import since_take_back
from moderator.record.league import League
from moderator.record.log import read_events
from moderator.reports.archive.links import page_url
from moderator.reports.archive.story import highlights
from moderator.reports.league import Epilogue
from moderator.reports.report import Bulletin, common_part, report
from moderator.reports.view import View
from moderator.rules.events import Assigned
from moderator.rules.orders import Orders
from moderator.store.rows import Member, Outgoing
from moderator.tick.archive import keep_picture
from moderator.tick.attachments import chronicle_of, log_files


class _Issue:
    """What is made once, of public facts, for all who read the same events in the same language."""

    def __init__(self, game: Game, view: View, since: int) -> None:
        row, words = game.row, view.words
        events = since_take_back(read_events(game.log(None, since)))
        self.drawing = drawing_of(game, words, events)
        self.common = common_part(view, events, row.luck, row.head.count, row.head.chain)
        self.chronicle = chronicle_of(game, words.language)
        whole = [] if game.is_running else read_events(game.log(None))
        self.story = highlights(words, whole) if whole else []
        self.dealt = {each.seat: each.objective for each in reversed(whole) if isinstance(each, Assigned)}


def _brings_up_a_held_message(game: Game, member: Member) -> bool:
    held = game.store.inbox.held_messages(member.id, game.home.now() - limits.HELD_LIFE)
    return bool(held) and limits.HELD_MESSAGE_NOTICE.allows(game.home, max(held))


class Printer:
    def __init__(self) -> None:
        self._state = (0, 0)
        self._issues: dict[tuple[Language, int], _Issue] = {}  # The last game's.
        self._league: League | None = None
        self._ended: set[int] = set()  # The games that are in it.

    def _epilogue(self, game: Game, member: Member) -> Epilogue:
        if not self._league or game.row.id not in self._ended:
            self._ended = {key for (key,) in game.store.games.cells("id", status="finished")}
            self._league = league_of(game.home)
        hosts = rematch_hosts(game, member)
        return Epilogue(self._league, game.row.name, may_ask_for_rematch(game, member), hosts)

    def write(self, game: Game, mail: Outgoing) -> None:
        assert mail.report and mail.member
        home, row, order = game.home, game.row, mail.report
        if self._state != (row.id, row.lines):
            self._state, self._issues = (row.id, row.lines), {}
        member = game.member(mail.member)
        person = game.person(member)
        view = view_for(game, member, person.language)
        if not (issue := self._issues.get((person.language, order.since))):
            public = replace(view, seat=None, position=view.position.seen_by(None), orders=Orders())
            issue = self._issues[person.language, order.since] = _Issue(game, public, order.since)
            keep_picture(game, person.language, issue.drawing.whole)

        envelope = envelope_for(home, person, game, member, address=mail.recipient, answers=order.answers)
        unmasked = game.options.anonymous and not game.is_running
        bulletin = Bulletin(
            events=since_take_back(read_events(game.log(view.seat, order.since))),
            first=order.first,
            is_anonymous=game.options.anonymous,
            is_receipt=order.is_receipt,
            was_piloted=order.was_piloted,
            has_left_the_placement=has_left_the_placement(game, member),
            drawing=issue.drawing,
            common=issue.common,
            identities={player.seat: player.name for player in game.players if unmasked},
            link=orders_link(game, member, view),
            page=page_url(home.config.public_url, view),
            story=issue.story,
            dealt=issue.dealt,
            absence=last_absence(game, member) if order.is_return and not member.away else None,
            epilogue=None if game.is_running else self._epilogue(game, member),
            has_unsent_message=_brings_up_a_held_message(game, member),
            unanswered=left_unanswered(game, member),
            may_replace=may_replace(game, member),
        )
        mail.message_id = mail.message_id or new_message_id(home, envelope)
        files = log_files(view.words, game.log(view.seat), issue.chronicle)
        mail.raw = compose(home, envelope, report(view, bulletin), mail.message_id, files)
