"""A whole game between computer players who know only what the moderator mails them."""

import base64
import email
import email.policy
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path
from random import Random

from moderator.bots.strategy import choose_orders
from moderator.editions.notation import write_orders
from moderator.game.game import Game
from moderator.game.lobby import new_game, shelve_edition
from moderator.home.config import INBOX, SENT, create_home
from moderator.home.home import Home
from moderator.home.people import contact
from moderator.mail.maildir import deliver
from moderator.record.files import log_text
from moderator.record.log import read_events, start_of
from moderator.record.replay import Replay
from moderator.rules.events import Assigned
from moderator.tick.tick import tick

GAME = "demo"
READING_COPIES = "reports"
_PLAYERS = ("Ana", "Bruno", "Carla", "Davi")
_START = datetime(2027, 1, 4, 12, tzinfo=UTC)
_OPTIONS = {"rounds": 30}  # So that it ends in time, whatever the seed.


def attached_log(mail: EmailMessage) -> str | None:
    logs = (part for part in mail.iter_attachments() if (part.get_filename() or "").startswith("log."))
    return next((log_text(part.get_content()) for part in logs), None)


def orders_for(log: str, chance: Random) -> str | None:
    """What the log's reader answers, or None if nothing is asked of him."""
    events = read_events(log.split("\n"))
    start, replay = start_of(events), Replay(events)
    position = replay.position
    seat = next((event.seat for event in events if isinstance(event, Assigned)), None)
    if (
        position.ended
        or not seat
        or seat not in position.living
        or (position.questions and not position.asked_of(seat))
    ):
        return None
    orders = choose_orders(start.edition, start.options, position, seat, chance)
    return "\n".join([*(write_orders(start.edition, replay.names, "pt", orders) or ["PASSO"]), "PRONTO"])


def play_demo(directory: Path, seed: int) -> Iterator[Game]:
    """Yields the game after each tick."""
    now, chance, seen = _START, Random(seed), set[Path]()
    create_home(directory, "war@example.org", now)
    (directory / READING_COPIES).mkdir()
    with Home(directory, lambda: now, Random(seed).randbytes) as home:
        players = [contact(f"{name} <{name.lower()}@example.org>") for name in _PLAYERS]
        with home.change():
            key = new_game(home, GAME, players, shelve_edition(home, "classic"), _OPTIONS).row.id
        while True:
            tick(home)
            for path in sorted(set((directory / SENT / "new").iterdir()) - seen):
                seen.add(path)
                _open_mail(directory, path.read_bytes(), now, chance)
            game = Game.load(home, key)
            yield game
            if not game.is_running or home.troubles:
                return
            now += timedelta(hours=3)


def _open_mail(directory: Path, raw: bytes, now: datetime, chance: Random) -> None:
    mail = email.message_from_bytes(raw, policy=email.policy.default)
    if mail["To"].addresses[0].display_name == _PLAYERS[0]:
        _keep_for_reading(directory / READING_COPIES, mail)
    if (log := attached_log(mail)) and (text := orders_for(log, chance)):
        reply = EmailMessage()
        reply["From"], reply["To"], reply["Subject"] = mail["To"], mail["Reply-To"], f"Re: {mail['Subject']}"
        reply["Message-ID"] = f"<{chance.getrandbits(64):x}@example.org>"
        reply.set_content(text)
        deliver(directory / INBOX, bytes(reply), now + timedelta(minutes=chance.randrange(5, 170)))


def as_page(mail: EmailMessage) -> str:
    """A browser cannot open a mail, but it can its HTML with the pictures inside."""
    page: str = next(part for part in mail.walk() if part.get_content_type() == "text/html").get_content()
    for part in mail.walk():
        if part.get_content_type() == "image/png":
            picture = base64.b64encode(part.get_content()).decode()
            page = page.replace(f"cid:{part['Content-ID'][1:-1]}", f"data:image/png;base64,{picture}")
    return page


def _keep_for_reading(folder: Path, mail: EmailMessage) -> None:
    title = re.split(r" até | · | \(", mail["Subject"].partition("] ")[2])[0]
    name = "-".join(title.replace(":", "").lower().split())
    (folder / f"{len(list(folder.iterdir())) + 1:03}-{name}.html").write_text(as_page(mail), "utf-8")
