"""Word from a server that a mail of ours, which had been accepted, is late or lost.

A bounce counts only if it quotes a secret of that mail, and then only for that mail. Its reader knows those
secrets too, so only our own host can make a game's clock wait.
"""

import re
from hashlib import sha256
from itertools import islice

from moderator.game.undelivered import put_off, tell_of_undelivered
from moderator.home import limits
from moderator.home.home import Home
from moderator.home.references import REFERENCE
from moderator.mail.address import is_same_mailbox
from moderator.mail.bounce import Bounce, read_bounce
from moderator.mail.trace import is_from_our_host
from moderator.mail.transport import Fetched
from moderator.store.rows import Outgoing

_MESSAGE_ID = re.compile(r"<[^<>\s]{1,200}>")
_OUR_MESSAGE_ID = re.compile(rf"<{REFERENCE.pattern}\.[a-z2-7]+@")
_MOST_MARKS = 5


def take_bounce(home: Home, message: Fetched) -> str:
    """Returns our host's words, if it says that the account's quota is spent."""
    bounce, headers = read_bounce(message.raw), message.headers
    mail = _mail_of(home, bounce) if bounce else None
    key = sha256(headers.message_id.encode() or message.raw).hexdigest()[:16]
    if not bounce or not mail or not limits.BOUNCE.allows(home, key):
        return ""
    mail.trouble = bounce.words
    is_quota = not bounce.is_delay and bounce.cause == "quota"
    stops_all = is_quota and not bounce.is_hearsay and is_from_our_host(headers.block, headers.sender)
    if stops_all:
        mail.status, mail.due, mail.trouble = "queued", home.now(), ""
    elif not bounce.is_delay:
        put_off(mail, home.now(), for_good=bounce.cause not in ("quota", "sender", "account"))
    if not is_quota:
        tell_of_undelivered(home, mail, bounce.cause, bounce.is_delay)
    if mail.status == "queued" and mail.report:
        mail.message_id = ""  # It is written afresh, and a provider may drop a second mail with the same id.
    home.store.outbox.save(mail)
    if mail.status == "queued" and _is_outdated(home, mail):
        home.store.outbox.delete(id=mail.id)
    return bounce.words if stops_all else ""


def _mail_of(home: Home, bounce: Bounce) -> Outgoing | None:
    """By its Message-ID or, where the provider has replaced that, by its reader's token."""
    outbox = home.store.outbox
    ids = tuple(_MESSAGE_ID.findall(bounce.marks)[:_MOST_MARKS])
    mail = outbox.first(status="sent", message_id=ids)
    if not mail and not _OUR_MESSAGE_ID.search(bounce.marks):
        references = islice(REFERENCE.finditer(bounce.marks.lower()), _MOST_MARKS)
        mail = next(filter(None, (outbox.last_sent(f"<{each[0]}.") for each in references)), None)
    if (
        mail
        and bounce.recipients
        and not any(is_same_mailbox(mail.recipient, each) for each in bounce.recipients)
    ):
        return None
    return mail


def _is_outdated(home: Home, mail: Outgoing) -> bool:
    """Each report and each notice says what is due, so the last is enough."""
    if not (mail.raw or mail.report):
        return True
    return mail.kind in ("report", "notice") and not mail.restarts and home.store.outbox.has_successor(mail)
