"""Mail servers that fail."""

from moderator.mail.maildir import MaildirInbox, MaildirOutlet
from moderator.mail.transport import ServerTrouble

DOWN = ServerTrouble("cannot reach the server", "unreachable")


class Servers:
    """Makes the Maildirs fail as servers do. `outlet` maps a recipient and a mail to an error, or to None."""

    def __init__(self, monkeypatch):
        self.inbox, self.outlet, self.tries = None, lambda *_: None, []
        poll, hand_over = MaildirInbox.poll, MaildirOutlet.send

        def polling(*arguments):
            if self.inbox:
                raise self.inbox
            return poll(*arguments)

        def sending(outlet, sender, recipient, raw):
            self.tries.append((recipient, raw))
            if error := self.outlet(recipient, raw):
                raise error
            hand_over(outlet, sender, recipient, raw)

        monkeypatch.setattr(MaildirInbox, "poll", polling)
        monkeypatch.setattr(MaildirOutlet, "send", sending)

    def refuse(self, error, only=None):
        self.outlet = lambda recipient, _: error if only in (None, recipient) else None

    def mend(self):
        self.inbox = None
        self.refuse(None)
