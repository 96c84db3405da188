"""Tell mail that a program sent from mail that a person wrote, so that two programs never converse."""

import re
from collections.abc import Callable

from moderator.mail.fields import Fields, decode_words, mailboxes

REACTION_TYPE = "text/vnd.google.email-reaction+json"
REPORT_TYPES = (
    "multipart/report",
    "message/delivery-status",
    "message/global-delivery-status",
    "message/disposition-notification",
    "message/feedback-report",
)
# List-Unsubscribe is left out: some relays add it to everything that their users write.
_LIST_FIELDS = ("list-id", "list-post", "list-help", "mailing-list", "x-mailing-list")
# X-Auto-Response-Suppress is left out too: Exchange puts it on people's own mail.
_ROBOT_FIELDS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from", "x-failed-recipients")
_ROBOT_SENDER = re.compile(
    r"(?:mailer[-_.]?daemon|postmaster|(?:no|do[-_.]?not|nao)[-_.]?(?:reply|responda|responder)|bounces?)"
    r"(?:[-+][^@]*)?(?:@|$)"
)
# Anchored, so that a person's "Re: Resposta automática: ..." is still read.
_ROBOT_SUBJECT = re.compile(
    r"(?:auto(?:matic|mated)?[- ]?(?:reply|response)|out of (?:the )?office(?: auto ?reply| reply)?"
    r"|resposta autom[aá]tica(?: de aus[eê]ncia(?: tempor[aá]ria)?)?|respuesta autom[aá]tica"
    r"|auto[- ]?resposta"
    r"|aus[eê]ncia tempor[aá]ria|fora do escrit[oó]rio|undeliverable|undelivered mail|returned mail"
    r"|n[aã]o [eé] poss[ií]vel entregar|mail delivery failed|delivery status notification"
    r"|read receipt|return receipt|confirma[cç][aã]o de leitura)\s*[:(]"
    r"|(?:auto|read|not read|lida|n[aã]o lida): *(?:re: *)?\[",
    re.IGNORECASE,
)


def _says_so(fields: Fields) -> bool:
    """RFC 3834, and the fields that came before it."""
    return fields.keyword("auto-submitted") not in ("", "no") or any(
        name in fields and fields.keyword(name) not in ("no", "false") for name in _ROBOT_FIELDS
    )


def _wants_no_answer(fields: Fields) -> bool:
    return fields.first("return-path").replace(" ", "").lower() in ("<>", "<mailer-daemon>")


def _is_bulk(fields: Fields) -> bool:
    ranks = {fields.keyword("precedence"), fields.keyword("x-precedence")}
    if ranks & {"bulk", "junk", "list", "auto_reply", "auto-reply"}:
        return True
    newsletter = "list-unsubscribe" in fields and "in-reply-to" not in fields and "references" not in fields
    return newsletter or any(name in fields for name in _LIST_FIELDS)


def _is_report(fields: Fields) -> bool:
    return fields.keyword("content-type") in REPORT_TYPES


def is_reaction(fields: Fields) -> bool:
    """Gmail's form and RFC 9078's. Both may mark a part and not the whole message."""
    return (
        fields.keyword("content-type") == REACTION_TYPE or fields.keyword("content-disposition") == "reaction"
    )


def _is_from_a_robot(fields: Fields) -> bool:
    sender = fields.first("from")[:1_000]
    names = [address for _, address in mailboxes(sender)] or [sender.lower()]
    return any(_ROBOT_SENDER.match(name) for name in names)


def _has_a_robots_subject(fields: Fields) -> bool:
    return bool(_ROBOT_SUBJECT.match(decode_words(fields.first("subject")[:1_000])))


_SIGNS: tuple[Callable[[Fields], bool], ...] = (
    _says_so,
    _wants_no_answer,
    _is_bulk,
    _is_report,
    is_reaction,
    _is_from_a_robot,
    _has_a_robots_subject,
)


def is_automatic(fields: Fields) -> bool:
    return any(sign(fields) for sign in _SIGNS)
