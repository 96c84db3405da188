"""Ticks through Dovecot, beside bare scripts that do only the mail's part."""

from datetime import timedelta

from moderator.game.game import Game
from moderator.home.home import Home
from moderator.home.people import token_of
from tests.benchmarks.homes import NOW, copy_of, fill
from tests.benchmarks.measuring import run_python, run_tick, side_by_side
from tests.hosting.world import World
from tests.mail.clients import CLIENTS

SOON = NOW + timedelta(hours=3)
_LOG_IN = """
import os, ssl, sys
from imapclient import IMAPClient
host, imap_port, smtp_port, user = sys.argv[1:]
password, context = os.environ["MODERATOR_PASSWORD"], ssl.create_default_context()
imap = IMAPClient(host, int(imap_port), ssl_context=context, timeout=30)
imap.login(user, password)
imap.select_folder("INBOX", readonly=True)
found = imap.search("ALL")
"""
_BARE_IDLE = _LOG_IN + "imap.logout()"
_BARE_ANSWERS = (
    _LOG_IN
    + """
import email, email.policy, smtplib
smtp = smtplib.SMTP(host, int(smtp_port), timeout=30)
smtp.starttls(context=context)
smtp.login(user, password)
for start in range(0, len(found), 200):
    for parts in imap.fetch(found[start : start + 200], ["BODY.PEEK[]"]).values():
        mail = email.message_from_bytes(parts[b"BODY[]"], policy=email.policy.default)
        reply = email.message.EmailMessage()
        reply["From"], reply["To"], reply["Subject"] = user, mail["From"], mail["Subject"]
        reply.set_content(mail.get_body(["plain"]).get_content()[:600])
        smtp.send_message(reply)
smtp.quit()
imap.logout()
"""
)


def over_imap(dovecot, folder, games, repeats):
    """Yields the moderator's and the bare script's cost: idle, and then with one order mail for each game."""
    path = folder / "imap"
    mailbox = dovecot.make_home(path).address
    fill(path, games)
    server = (dovecot.host, dovecot.imap_port, dovecot.smtp_port, mailbox)

    def bare(script):
        return lambda: run_python(script, *server, environment=dovecot.environment)

    def answer_all():
        with copy_of(path) as copy:
            cost = run_tick(copy, SOON, dovecot.environment)
            with Home(copy) as home:
                assert home.store.outbox.count(kind=("receipt", "orders"), status="sent") == games
                assert home.store.submissions.count(ready=True) == games
        return cost

    run_tick(path, SOON, dovecot.environment)
    yield side_by_side(7 * repeats, lambda: run_tick(path, SOON, dovecot.environment), bare(_BARE_IDLE))
    dovecot.append(mailbox, *_order_mails(path, mailbox, folder))
    side_by_side(1, bare(_BARE_ANSWERS))  # Dovecot makes each player's mailbox at his first mail.
    yield side_by_side(repeats, answer_all, bare(_BARE_ANSWERS))


def _order_mails(path, mailbox, folder):
    """As Gmail sends them: text and HTML, with the whole report quoted."""
    world = World(folder / "sample")
    world.new()
    sample_token = world.home.store.tokens.get(1).token
    with Home(path) as home:
        for key in home.store.games._ids("1"):
            table = Game.load(home, key)
            member, person = table.players[0], table.person(table.players[0])
            lands = [table.edition.territories[land].name for land in table.position.held(member.seat)]
            first, second = lands[:2]
            message = CLIENTS["gmail-web-pt"](world.report("Ana").message, f"{first}, 2\n{second}, 1\nPRONTO")
            token = token_of(home, person, member)
            for name in ("Subject", "In-Reply-To", "References"):
                message.replace_header(
                    name, message[name].replace(sample_token, token).replace("[jogo]", f"[{table.row.name}]")
                )
            message.replace_header("From", person.address)
            message.replace_header("To", mailbox.replace("@", f"+{token}-1@"))
            yield message.as_bytes()
