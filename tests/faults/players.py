"""Players who know only their mail, and remember what they ordered."""

from collections import defaultdict
from datetime import timedelta

from msgspec.structs import replace

from moderator.bots.strategy import choose_orders
from moderator.editions.notation import write_orders
from moderator.record.log import read_events, start_of
from moderator.record.replay import Replay
from moderator.rules.orders import Orders, Placement
from moderator.rules.steps import due_kinds, step_of
from tests.hosting.world import Mail


class Player:
    def __init__(self, name, server, mailbox, chance):
        self.name, self.address = name, server.address(name)
        self._server, self._mailbox, self._chance = server, mailbox, chance
        self.copies = defaultdict(list)  # Of each mail that he got, by Message-ID.
        self.reports = []
        self.wrote = []  # The Message-IDs of his mails that were on time.
        self.late = 0
        self.ordered = {}  # By round and step: the orders that must count.
        self.afterthoughts = {}  # By round: the deadline that each missed, and its orders.
        self.boards = {}  # By round and step: the position that he was first shown.
        self.out_of_order = 0
        self._afterthought = None

    def read_mail(self, now):
        for mail in map(Mail, self._server.new_mail(self.address)):
            copies = self.copies[mail.message["Message-ID"]]
            copies.append(mail)
            if len(copies) == 1 and mail.log:
                self.reports.append(mail)
                self._answer(mail, now)

    def write_too_late(self, deadline):
        if self._afterthought:
            number, orders, mail = self._afterthought
            self.afterthoughts[number] = deadline, orders
            self._server.append(self._mailbox, mail, arrived=deadline + timedelta(seconds=1))
            self.late += 1
        self._afterthought = None

    def _answer(self, report, now):
        events = read_events(report.log.split("\n"))
        start, replay, chance = start_of(events), Replay(events), self._chance
        position = replay.position
        moment, board = (
            (position.round, step_of(position), bool(position.ended)),
            (position.owners, position.armies),
        )
        is_news = moment not in self.boards
        assert self.boards.setdefault(moment, board) == board, "the game has forked"
        if not is_news:
            return
        self._afterthought = None
        self.seat = seat = next(seat for seat, name in start.players.items() if name == self.name)
        if (
            position.ended
            or seat not in position.living
            or (position.questions and not position.asked_of(seat))
        ):
            return

        def reply(orders, *words):
            lines = write_orders(start.edition, replay.names, "pt", orders) or ["PASSO"]
            return report.reply("\n".join([*lines, *words]))

        step = step_of(position)
        orders = choose_orders(start.edition, start.options, position, seat, chance)
        orders = orders.only(*due_kinds(start.options, step))
        folder, arrived = None, now
        if step == "placements":
            other = Orders(placements=(Placement(chance.choice(position.held(seat)), 1),))
            self._afterthought = position.round, other, bytes(reply(other))
            if chance.random() < 0.4:
                if chance.random() < 0.3:  # The server's clock steps back between his two mails.
                    folder, arrived = "INBOX", now - timedelta(hours=1)
                    self.out_of_order += 1
                self._post(reply(other), now - timedelta(seconds=5), folder)  # He then changes his mind.
            if chance.random() < 0.15:  # Too many, so that a rival must cut.
                first, *rest = orders.placements
                orders = replace(orders, placements=(replace(first, armies=first.armies + 2), *rest))
        self.ordered[position.round, step] = orders
        self._post(reply(orders, *["PRONTO"] * (chance.random() < 0.85)), arrived, folder)

    def _post(self, message, arrived, folder):
        self.wrote.append(message["Message-ID"])
        for _ in range(1 + (self._chance.random() < 0.15)):
            chosen = folder or ("Junk" if self._chance.random() < 0.15 else "INBOX")
            self._server.append(self._mailbox, bytes(message), arrived=arrived, folder=chosen)
