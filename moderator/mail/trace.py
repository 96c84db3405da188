"""What the servers on a message's way wrote on it, and how much of that is our own host's word.

A sender can write any header, but none above the Received line of the server that took the mail from him.
Some providers put their verdict (RFC 8601) below that line. It is believed only of those that are known
to write one on all mail, ahead of any that came with it.
"""

import re
from itertools import dropwhile, takewhile
from typing import NamedTuple

from moderator.mail.address import ascii_domain
from moderator.mail.fields import tokens, without_comments

_TRACE = re.compile(
    rb"^(received|received-spf|authentication-results)[ \t]*:([^\n]*+(?:\n[ \t][^\n]*+)*+)", re.I | re.M
)
_RESULTS = "authentication-results"
_PUBLIC_HOST = re.compile(r"(?:[\w-]+\.)+(?!(?:internal|local|localdomain)$)[a-z]{2,}")
_INNER_PROTOCOLS = ("lmtp", "utf8lmtp", "local")


class _Provider(NamedTuple):
    domains: tuple[str, ...]
    """Of its servers' names and of its ids, which may differ from mail to mail."""
    writes_several: bool = False
    may_omit_its_id: bool = False


_PROVIDERS = (
    _Provider(("google.com",)),
    _Provider(("outlook", "outlook.com", "office365.com", "microsoft.com"), may_omit_its_id=True),
    _Provider(("icloud.com", "me.com", "apple.com"), writes_several=True),
    _Provider(("messagingengine.com", "fastmail.com"), writes_several=True),
    _Provider(("yahoo.com",)),
    _Provider(
        tuple(f"zoho{mail}.{end}" for mail in ("", "mail") for end in ("com", "eu", "in", "com.au", "jp"))
    ),
)


class _Line(NamedTuple):
    name: str
    value: str

    def after(self, keyword: str) -> str:
        """Of a Received line, the word after "by" or "with". A second could only be the sender's doing."""
        route = without_comments(self.value).partition(";")[0]
        found = re.findall(rf"(?<!\S){keyword}\s+(\S+)", route) if self.name == "received" else []
        return found[0] if len(found) == 1 else ""

    @property
    def may_be_the_border(self) -> bool:
        return self.name == "received" and not self.after("with").startswith(_INNER_PROTOCOLS)


def vouches_for(block: bytes, authserv_id: str, sender: str) -> bool:
    """Whether that server found that DMARC passes for the sender's domain. "outlook" stands for Microsoft."""
    wanted, lines = authserv_id.strip().lower(), _lines(block)
    known = next((each for each in _PROVIDERS if _is_under(wanted, each.domains)), None)
    if known:
        return _passes(_written_by(known, lines), known, sender)
    above = list(takewhile(lambda line: not line.may_be_the_border, lines))
    results = [line for line in above if line.name == _RESULTS]
    # With no border at all, nothing shows where the host's headers end.
    return bool(wanted) and _passes(results if above != lines else results[:1], _Provider((wanted,)), sender)


def is_from_our_host(block: bytes, sender: str) -> bool:
    """Whether the mailbox's own server wrote this mail, and nobody handed it in."""
    lines = _lines(block)
    # What a server writes itself comes from nowhere, as Postfix's "Received: by HOST (Postfix) id ...".
    if not any(line.may_be_the_border and line.value.startswith("from") for line in lines):
        return True
    return sender == "mailer-daemon@googlemail.com" and vouches_for(block, "google.com", sender)


def _lines(block: bytes) -> list[_Line]:
    return [
        _Line(name.decode().lower(), " ".join(value.decode(errors="replace").lower().split()))
        for name, value in _TRACE.findall(block)
    ]


def _is_under(host: str, domains: tuple[str, ...]) -> bool:
    return any(host == domain or host.endswith(f".{domain}") for domain in domains)


def _written_by(provider: _Provider, lines: list[_Line]) -> list[_Line]:
    """Nothing, unless it is this provider that received the mail."""
    hosts = [line.after("by") for line in lines if line.name == "received"]
    host = next(filter(_PUBLIC_HOST.fullmatch, hosts), "")
    if hosts and not _is_under(host, provider.domains):
        return []
    first_on = dropwhile(lambda line: line.name != _RESULTS, lines)
    together = list(takewhile(lambda line: line.name == _RESULTS, first_on))
    return together if provider.writes_several else together[:1]


def _passes(results: list[_Line], provider: _Provider, sender: str) -> bool:
    verdicts = []
    for line in results:
        clauses = _clauses(line.value)
        first = clauses[0][0] if clauses[0] else ""
        has_no_id = first.startswith(("spf=", "dkim=", "dmarc="))
        if provider.may_omit_its_id if has_no_id else _is_under(first, provider.domains):
            verdicts += [words for words in clauses if words and re.match("dmarc[=/]", words[0])]
    # Exactly one: a second could only have been smuggled in.
    if len(verdicts) != 1:
        return False
    result, *properties = verdicts[0]
    named = [word.partition("=")[2].strip("<>") for word in properties if word.startswith("header.from=")]
    return result in ("dmarc=pass", "dmarc/1=pass") and list(map(ascii_domain, named)) == [
        ascii_domain(sender)
    ]


def _clauses(results: str) -> list[list[str]]:
    """The words between semicolons. Comments vanish, and a quoted string can only ever be one word."""
    clauses: list[list[str]] = [[]]
    for token in tokens(results):
        if token == ";":
            clauses.append([])
        elif token[0] == "(":
            clauses[-1].append(" ")
        elif token[0] == '"':
            clauses[-1].append(token[1:-1] if re.fullmatch(r'"[\w.-]+"', token) else '""')
        else:
            clauses[-1].append(token)
    return [re.sub(" ?= ?", "=", " ".join("".join(clause).split())).split() for clause in clauses]
