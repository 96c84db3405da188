"""Finds an address's mail servers: by our presets, then by autoconfig, MX and SRV."""

import re
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.parse import quote
from xml.etree import ElementTree

import dns.exception
import dns.resolver

from moderator.home.providers import Provider, provider_at, provider_behind, provider_for

DIRECTORY = "https://autoconfig.thunderbird.net/v1.1"
SECONDS = 5.0
_MOST_BYTES = 200_000
_HOST = re.compile(r"(?:[a-z0-9-]{1,63}\.){0,10}[a-z0-9-]{1,63}")
# What goes without TLS is never offered.
_SECURITIES = {"SSL": "s", "STARTTLS": ""}


class Found(NamedTuple):
    provider: Provider
    source: str = ""
    """Who says so, unless it is one of our presets."""


def discover(address: str) -> Iterator[Found]:
    """The likeliest first. Nothing is looked up until it is needed, and only the domain is given away."""
    domain = address.rpartition("@")[2]
    if preset := provider_for(domain):
        yield Found(preset)
        return
    for url in (
        f"https://autoconfig.{domain}/mail/config-v1.1.xml",
        f"https://{domain}/.well-known/autoconfig/mail/config-v1.1.xml",
        f"{DIRECTORY}/{domain}",
    ):
        yield from _by_autoconfig(url, address)
    yield from _by_exchanger(domain, address)
    yield from _found(
        _by_service(domain, imaps="imaps", imap="imap"),
        _by_service(domain, submissions="smtps", submission="smtp"),
        f"the SRV records of {domain}",
    )


def _found(imap: str, smtp: str, source: str) -> Iterator[Found]:
    if imap and smtp:
        known = provider_at(imap) or Provider("", "", "")
        yield Found(known._replace(imap=imap, smtp=smtp), source)


def _by_exchanger(domain: str, address: str) -> Iterator[Found]:
    for record in sorted(_records(domain, "MX"), key=lambda record: record.preference)[:1]:
        host = _name(record.exchange)
        if preset := provider_behind(host):
            yield Found(preset)
            return
        # Where the host's own domain begins is not known: "mx.example.com.br" has it one label earlier.
        labels = host.split(".")
        for parent in (".".join(labels[-size:]) for size in (3, 2) if len(labels) > size):
            if parent != domain:
                yield from _by_autoconfig(f"{DIRECTORY}/{parent}", address)


def _by_service(domain: str, **schemes: str) -> str:
    """RFC 6186 and 8314. A target of "." means that the service is not offered."""
    for service, scheme in schemes.items():
        records = _records(f"_{service}._tcp.{domain}", "SRV")
        for record in sorted(records, key=lambda record: (record.priority, -record.weight)):
            if url := _url(scheme, "", _name(record.target), str(record.port)):
                return url
    return ""


def _records(name: str, kind: str) -> list[Any]:
    try:
        return list(dns.resolver.resolve(name, kind, lifetime=SECONDS))
    except (dns.exception.DNSException, OSError):
        return []


def _name(name: object) -> str:
    return str(name).lower().removesuffix(".")


def _by_autoconfig(url: str, address: str) -> Iterator[Found]:
    try:
        document = ElementTree.fromstring(_download(url))
    except (OSError, HTTPException, ValueError, LookupError, ElementTree.ParseError):
        return
    yield from _found(
        _listed(document, "incomingServer", "imap", address),
        _listed(document, "outgoingServer", "smtp", address),
        url.split("/")[2],
    )


def _download(url: str) -> bytes:
    """By HTTPS alone, even after a redirect: the answer decides where a password goes."""
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPSHandler())
    opener.add_handler(urllib.request.HTTPRedirectHandler())
    opener.add_handler(urllib.request.HTTPErrorProcessor())
    opener.add_handler(urllib.request.HTTPDefaultErrorHandler())
    opener.add_handler(urllib.request.UnknownHandler())
    with opener.open(url, timeout=SECONDS) as answer:
        return bytes(answer.read(_MOST_BYTES))


def _listed(document: ElementTree.Element, element: str, protocol: str, address: str) -> str:
    local, _, domain = address.rpartition("@")
    parts = {"%EMAILADDRESS%": address, "%EMAILLOCALPART%": local, "%EMAILDOMAIN%": domain}
    for server in document.iterfind(f"emailProvider/{element}[@type='{protocol}']"):
        security, user, host, port = (
            re.sub(r"%\w+%", lambda part: parts.get(part[0], part[0]), server.findtext(name, "").strip())
            for name in ("socketType", "username", "hostname", "port")
        )
        if security in _SECURITIES:
            scheme = protocol + _SECURITIES[security]
            if url := _url(scheme, "" if user == address else user, host.lower(), port):
                return url
    return ""


def _url(scheme: str, user: str, host: str, port: str) -> str:
    """Empty, unless the parts are what they should be."""
    is_port = re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 2**16
    if not (is_port and _HOST.fullmatch(host) and user.isprintable()):
        return ""
    return f"{scheme}://{quote(user, safe='')}{'@' if user else ''}{host}:{port}"
