"""A home on Maildirs with a clock of its own, and the people who write to it."""

import email
import email.policy
import re
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import make_msgid
from html import unescape
from random import Random
from urllib.parse import unquote, urlsplit

from moderator.admin.demo import attached_log, orders_for
from moderator.game.game import Game
from moderator.game.lobby import new_game, shelve_edition
from moderator.home.config import CONFIG_NAME, INBOX, SENT, create_home
from moderator.home.home import Home
from moderator.home.people import contact
from moderator.mail.maildir import deliver
from moderator.record.verify import verify
from moderator.tick.tick import tick

START = datetime(2027, 3, 1, 12, tzinfo=UTC)
ADDRESS = "war@example.org"
PLAYERS = ("Ana", "Bruno", "Carla")


class Mail:
    """One that the moderator sent."""

    def __init__(self, raw):
        self.raw = raw
        self.message = email.message_from_bytes(raw, policy=email.policy.default)
        self.to = self.message["To"].addresses[0].addr_spec
        self.subject = str(self.message["Subject"])

    def __repr__(self):
        return f"<{self.to}: {self.subject}>"

    @property
    def title(self):
        """Its subject, without the deadline, the news and the key."""
        return re.split(r" até | by | · | \(", self.subject)[0]

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content()

    @property
    def html(self):
        return self.message.get_body(["html"]).get_content()

    @property
    def log(self):
        return attached_log(self.message)

    @property
    def example(self):
        """The orders that it suggests."""
        return "\n".join(line.strip() for line in self.text.splitlines() if line.startswith("    "))

    @property
    def buttons(self):
        """Each one's link, by its label."""
        links = re.findall(r'<a href="(mailto:[^"]+)"[^>]*>([^<]+)', self.html)
        return {unescape(label): unescape(link) for link, label in links}

    def spelled(self, label):
        """The lines that its plain part gives in place of a button that writes several."""
        found = re.search(rf"{re.escape(label)}: .*((?:\n  \S.*)+)", self.text)
        return found[1].split("\n  ")[1:]

    def tap(self, label, signature=""):
        """The new mail that a phone makes of that button."""
        link = urlsplit(self.buttons[label])
        fields = {name: unquote(value) for name, value in (pair.split("=") for pair in link.query.split("&"))}
        return letter(
            fields["body"] + signature, From=self.to, To=unquote(link.path), Subject=fields["subject"]
        )

    def reply(self, text, **headers):
        """A header given as None is left out."""
        answered = self.message
        threading = {
            "From": self.to,
            "To": answered["Reply-To"],
            "Subject": f"Re: {self.subject}",
            "In-Reply-To": answered["Message-ID"],
            "References": f"{answered['References'] or ''} {answered['Message-ID']}".strip(),
        }
        return letter(text, **threading | {name.replace("_", "-"): value for name, value in headers.items()})


def letter(text, **headers):
    message = EmailMessage(email.policy.default.clone(max_line_length=998))
    for name, value in ({"To": ADDRESS, "Message-ID": make_msgid(domain="example.org")} | headers).items():
        if value is not None:
            message[name.replace("_", "-")] = value
    message.set_content(text)
    return message


def address_of(name):
    return name if "@" in name else f"{name.lower()}@example.org"


class World:
    """People are known by their names: Ana is ana@example.org."""

    def __init__(self, path, seed=1, **settings):
        self.path, self.now, self.chance = path, START, Random(seed)
        if not (path / CONFIG_NAME).exists():
            create_home(path, ADDRESS, START, **settings)
        self.home = Home(path, lambda: self.now, Random(seed).randbytes)
        self.sent, self._seen = [], set()

    def new(self, name="jogo", players=PLAYERS, edition="classic", computers=0, **options):
        """Deals a game and sends its opening mail."""
        contacts = [contact(f"{player} <{address_of(player)}>") for player in players]
        with self.home.change():
            new_game(self.home, name, contacts, shelve_edition(self.home, str(edition)), options, computers)
        return self.tick()

    def table(self, name="jogo"):
        return Game.named(self.home, name)

    def tick(self, healthy=True, **later):
        """Lets that much time pass, ticks, and returns the mail that went out."""
        self.now += timedelta(**later)
        self.home.troubles.clear()
        tick(self.home)
        assert not (healthy and self.home.troubles), self.home.troubles
        paths = sorted(set((self.path / SENT / "new").iterdir()) - self._seen)
        self._seen.update(paths)
        mails = [Mail(path.read_bytes()) for path in paths]
        self.sent += mails
        return mails

    def post(self, message, arrived=None):
        """Into the inbox, a second later than whatever came before."""
        self.now += timedelta(seconds=1)
        deliver(self.path / INBOX, bytes(message), arrived or self.now)

    def last(self, who, subject=""):
        return next(m for m in reversed(self.sent) if m.to == address_of(who) and subject in m.subject)

    def report(self, who, game=""):
        mails = (
            m for m in reversed(self.sent) if m.to == address_of(who) and m.subject.startswith(f"[{game}")
        )
        return next(mail for mail in mails if mail.log)

    def answer(self, mail, text, **headers):
        """Replies, ticks, and returns the first mail that its writer gets, or None."""
        self.post(mail.reply(text, **headers))
        return next((each for each in self.tick() if each.to == mail.to), None)

    def tap(self, mail, label, signature=""):
        """As `answer`, with one of its buttons."""
        self.post(mail.tap(label, signature))
        return next((each for each in self.tick() if each.to == mail.to), None)

    def write(self, who, text, **headers):
        """As an answer to his latest report."""
        return self.answer(self.report(who), text, **headers)

    def write_afresh(self, who, text, subject="", **headers):
        self.post(letter(text, From=address_of(who), Subject=subject, **headers))
        return next((each for each in self.tick() if each.to == address_of(who)), None)

    def play_step(self, name="jogo", silent=()):
        """Everyone answers his report as a computer player would."""
        table = self.table(name)
        for member in table.present:
            report = self.report(table.person(member).address, name)
            if member.name not in silent and (text := orders_for(report.log, self.chance)):
                self.post(report.reply(text))
        return self.tick(hours=1)

    def play_out(self, name="jogo"):
        while self.table(name).is_running:
            step = self.table(name).row.step
            self.play_step(name)
            if self.table(name).row.step == step:  # The new orders took the place of others.
                self.tick(minutes=15)
            assert self.table(name).row.step > step
        return self.verify(name)

    def verify(self, name="jogo"):
        return verify((self.path / "games" / name / "log.jsonl").read_text("utf-8"))
