"""Tell mail that a program sent from mail that a person wrote, so that two programs never converse."""

import re
from collections.abc import Callable, Sequence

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
_ROBOT_NAME = re.compile(r'.*<\s*>$|"?(?:mailer[- ]daemon|postmaster|mail delivery \w+)"? *<')
# What programs call their mail. People use the same words, the last group most of all.
_ANSWER = (
    r"auto(?:matic|mated)?[- ]?(?:reply|response|resposta)|out of (?:the )?office (?:auto ?)?reply"
    r"|(?:resposta|respuesta|risposta|r[eé]ponse) autom[aá]ti(?:ca|que)(?: de aus[eê]ncia(?: temp\w+)?)?"
    r"|automatische? antwo+r[td]|abwesenheitsnotiz|autosvar|(?:read|return) receipt"
    r"|confirma[cç][aã]o de leitura"
)
_FAILURE = (
    r"undeliver(?:able|ed mail)|returned mail|(?:mail )?delivery (?:failed|failure|status notification)"
    r"|failure notice|(?:falha|erro) (?:na|de) entrega|(?:mensagem |e-?mail )?n[aã]o entregue|unzustellbar"
    r"|n[aã]o [eé] poss[ií]vel entregar|no se puede entregar|non remis|non recapitabile|onbestelbaar"
)
_ABSENCE = (
    r"out of (?:the )?office|fora do escrit[oó]rio|fuera de la oficina|aus[eê]n(?:te|cia)(?: tempor[aá]ria)?"
    r"|f[eé]rias|de licença|vacaciones|vacation|on (?:annual )?(?:leave|holiday)|away"
)
# Anchored, so that a person's "Re: Resposta automática: ..." is still read.
_ROBOT_SUBJECT = re.compile(
    rf"\[?(?:{_ANSWER}|{_FAILURE})\s*[]:(]"
    rf"|(?:out of (?:the )?office|fora do escrit[oó]rio|aus[eê]ncia tempor[aá]ria|auto|read|not read|lida"
    r"|n[aã]o lida): *(?:re: *)?\[",
    re.IGNORECASE,
)
# Where no header tells: signs in the subject and in the text, with their weights. Three make a robot.
_SUBJECT_SIGNS = {
    rf"\W*(?:{_ANSWER})\b": 3,
    rf"(?!\w{{2,3}} ?:).{{0,40}}\b(?:{_FAILURE}|delivery has failed|could not send message)\b": 2,
    rf"(?!\w{{2,3}} ?:).{{0,40}}\b(?:{_ABSENCE})\b": 1,
}
_THIS_IS = r"(?:est[ae] [eé] uma?|this is an?|(?:est[ae]|this) [\w-]+ (?:foi|was|is|[eé]))"
_TEXT_SIGNS = {
    rf"\b{_THIS_IS} (?:[\w-]+ )?autom[aá]t[^?.\n]{{0,100}}+(?!\?)": 2,
    rf"^\W*(?:{_ANSWER}|mensagem autom[aá]tica) ?[-:*.\n]": 2,
    rf"\b(?:{_ABSENCE})\b": 1,
    r"em caso de urg|(?:ass?untos?|casos|quest[oõ]es|for|is) urgent|immediate assistance"
    r"|(?:responderei|will reply|will respond).{0,40}(?:retorn|return)": 1,
    r"\b[45]\d\d[ -]#?[45]\.\d\.\d|(?:not |n't |un)(?:be )?deliver|deliver.{0,40}fail"
    r"|n[aã]o .{0,20}entreg": 1,
}
# They are outweighed by what may be an order: our own subject matter, a word in capitals, or a small number.
_SHOUTED = re.compile(r"(?:.*[.,:!] )?[A-ZÀ-Ü]{3,}[.!]*")
_MONTH = (
    r"(?:(?:jan|fev|feb|mar|abr|apr|mai|may|jun|jul|ago|aug|set|sep|out|oct|nov|dez|dec)\b|march|mar[cç]o"
    r"|\w+(?:eiro|uary|bro|ber)|a[bp]ril|maio|ju[nl]ho|june|july|agosto|august)"
)
_NO_COUNT = re.compile(
    rf"\d++(?:[/.:)-]++ ?\d++)+|\+\d\d?|\b(?:dia|ramal|{_MONTH}\.?) \d+"
    rf"|(?:\b\d\d? (?:a|e|to|and) )?\b\d\d? (?:de |of )?(?:{_MONTH}|dias|days|horas|hours|semanas|weeks)"
)
# Outlook's fall-back for a reaction, where the other side has none.
_REACTION = re.compile(r".{0,120} (?:reacted to your message|reagiu [àa] sua mensagem) ?:")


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
    sender = fields.first("from")[:1_000].lower()
    names = [address for _, address in mailboxes(sender)] or [sender]
    return bool(_ROBOT_NAME.match(sender)) or any(_ROBOT_SENDER.match(name) for name in names)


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


def reads_as_automatic(subject: str, lines: Sequence[str], topic: re.Pattern[str] | None) -> bool:
    """By its new text. In doubt it is a person's: a lost order is worse than an answered robot."""
    if lines and _REACTION.fullmatch(lines[0]):
        return True
    subject, text = subject.lower(), "\n".join(lines).lower()
    weight = max((weight for sign, weight in _SUBJECT_SIGNS.items() if re.match(sign, subject)), default=0)
    if not weight and "autom" not in text:
        return False
    weight += sum(weight for sign, weight in _TEXT_SIGNS.items() if re.search(sign, text))
    has_a_count = re.search(r"\b\d\d?\b", _NO_COUNT.sub("", text))
    if has_a_count or any(map(_SHOUTED.fullmatch, lines)) or (topic and topic.search(text)):
        weight -= 3
    return weight >= 3
