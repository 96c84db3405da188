"""A World whose mail passes through scripted servers on loopback."""

from contextlib import ExitStack, contextmanager

from moderator.home.config import SENT
from moderator.mail.maildir import create_maildir, deliver
from tests.hosting.world import World
from tests.mock_servers import MockMailbox, MockSmtp
from tests.paths import ISLANDS

GUESTS = ("ana@example.net", "bia@example.net", "caio@example.com")


class MockedWorld(World):
    def __init__(self, path, imap, smtp):
        super().__init__(path, imap=imap.url, smtp=smtp.url, operator="op@example.org")
        self.imap, self.smtp = imap, smtp
        create_maildir(path / SENT)
        smtp.take = lambda message: deliver(path / SENT, message.encode())

    def post(self, message, arrived=None):
        """Returns its UID."""
        return self.imap.deliver(bytes(message), arrived or self.now)

    def deal(self, players=GUESTS):
        self.new(players=players, edition=ISLANDS)

    def refuse(self, stage, reply, when=lambda recipient: True):
        """At MAIL the recipient is not known yet, so all mail is refused."""
        self.smtp.refuse = lambda command, to: (
            reply if command == stage and (stage == "MAIL" or when(to)) else None
        )

    def mend(self):
        self.refuse("", None)


@contextmanager
def mocked_world(dovecot, path):
    with ExitStack() as stack:
        imap, smtp = (
            stack.enter_context(mock(dovecot, secret=dovecot.password)) for mock in (MockMailbox, MockSmtp)
        )
        world = MockedWorld(path, imap, smtp)
        with world.home:
            yield world
