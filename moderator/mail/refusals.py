"""What a mail server's refusal is about, whether it comes as a reply or in a bounce."""

import re
from typing import Literal

Cause = Literal["quota", "sender", "account", "address", "full", "size", "unknown"]


def _status(codes: str) -> str:
    return rf"(?<![\w.])(?:{codes})(?!\w|\.\d)"


# The first that matches counts.
_SIGNS: dict[Cause, str] = {
    # The account's own allowance, as against a recipient's full mailbox or a recipient who gets too much.
    "quota": _status(r"5\.4\.5|5\.1\.90|5\.7\.23[23]")
    + r"|QuotaExceededException|(?:daily|hourly|sending|sender|outgoing)\b[\w ]{0,30}(?:quota|limit)"
    r"|limit for sending|limite (?:de|para) (?:envio|enviar)|max emails per hour|too much mail",
    # It may send nothing for now. Some servers judge the sender only at RCPT or after DATA.
    "sender": _status(r"5\.2\.25[1-5]|5\.1\.[78]|5\.7\.60")
    + r"|STOREDRV\.Submission|SendAsDenied|OutboundSpam|Unusual sending activity|Concurrent connections"
    r"|(?:Sender address|Client host) rejected|Sender verify failed",
    # It may not send this, though mail to its own domain, or with other words, may pass.
    "account": r"Relay access denied|Relaying disallowed|Request failed; Mailbox unavailable|"
    + _status(r"6\.6\.0"),
    "full": _status(r"[45]\.2\.2") + r"|mailbox (?:is )?full|over ?quota",
    "address": _status(r"5\.1\.(?:[1236]|10)|5\.2\.1|5\.4\.4")
    + r"|no such (?:user|mailbox|recipient|person)|(?:user|recipient) (?:unknown|not found)"
    r"|unknown (?:user|recipient)|(?:user|mailbox|address|account) does ?n[o']t exist|Unrouteable address",
    "size": _status(r"5\.3\.4|5\.2\.3") + r"|too (?:big|large)|size exceeds",
}
_ADDRESS = re.compile(r"(?<![^\s<])[^\s<@]+@[^\s>]+")


def cause_of(words: str) -> Cause:
    words = _ADDRESS.sub("", " ".join(words.split()))  # A player's address may spell anything.
    return next((cause for cause, sign in _SIGNS.items() if re.search(sign, words, re.IGNORECASE)), "unknown")
