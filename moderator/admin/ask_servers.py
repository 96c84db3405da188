"""Agrees with the operator on a mailbox's servers. Nothing connects to them before he has seen them."""

from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from moderator.admin.discovery import Found, discover
from moderator.admin.terminal import ask, confirm, say
from moderator.errors import ModeratorError
from moderator.home.config import Config
from moderator.home.providers import PROVIDERS, Provider, is_under, provider_at, provider_for
from moderator.mail.account import IMAP_SCHEMES, SMTP_SCHEMES, Server, read_server

Settings = dict[str, Any]
_NO_PROVIDER: Settings = {"imap": "", "maildir": "", "smtp": "", "daily_quota": 0, "plus_addressing": True}


def find_servers(address: str) -> Settings:
    domain, seen = address.rpartition("@")[2], []
    if not provider_for(domain):
        say(f"\nLooking for the mail servers of {domain}...")
    for found in discover(address):
        settings = _NO_PROVIDER | found.provider.settings(address)
        if (urls := (settings["imap"], settings["smtp"])) not in seen:
            seen.append(urls)
            if _accepts(found, Config(address=address, **settings)):
                return preset(found.provider, address)
    if not seen:
        say("None were found. If the address is misspelt, press Ctrl-C and start again.")
    return _NO_PROVIDER | type_servers(Config(address=address))


def _accepts(found: Found, config: Config) -> bool:
    provider, domain = found.provider, config.address.rpartition("@")[2]
    source = f"According to {found.source}" if found.source else f"At {provider.title}"
    say(f"\n{source}, the servers are:\n\n{described(config)}\n")
    trusted = [domain, *(_host(url) for each in PROVIDERS.values() for url in (each.imap, each.smtp))]
    hosts = dict.fromkeys((config.imap_server.host, config.smtp_server.host))
    if foreign := [host for host in hosts if not any(is_under(host, each) for each in trusted)]:
        say(f"Outside {domain}: {' and '.join(foreign)}. Say yes only if that is where you have your mail.")
    return confirm("Log in there?", default=not foreign)


def _host(url: str) -> str:
    return urlsplit(url).hostname or ""


def described(config: Config) -> str:
    reading = config.maildir or _described(config.imap_server, True)
    return f"    Reading:  {reading}\n    Sending:  {_described(config.smtp_server, config.logs_in)}"


def _described(server: Server, logs_in: bool) -> str:
    security = {"s": "TLS", "p": "STARTTLS"}.get(server.scheme[-1], "plain text")
    return f"{server.host}:{server.port} ({security})" + (f", as {server.user}" if logs_in else "")


def preset(provider: Provider, address: str) -> Settings:
    if provider.notes:
        say(f"\nAbout {provider.title}: {provider.notes}")
    return _NO_PROVIDER | provider.settings(address)


def type_servers(config: Config) -> Settings:
    """Those that it has are the defaults."""
    address = config.address
    say(
        "\nWhere is mail read? Give an IMAP server (HOST, HOST:PORT, or USER@HOST:PORT), the path of your "
        f"own server's Maildir, or one of these providers: {', '.join(PROVIDERS)}."
    )
    reading = ask("Reading", lambda text: _reading(text, address), config.imap or config.maildir)
    if isinstance(reading, Provider):
        settings = preset(reading, address)
        say(f"\n{described(Config(address=address, **settings))}")
        return settings
    settings = {"imap": "", "maildir": ""} | reading
    host = _host(settings["imap"])
    if config.smtp and host == _host(config.imap):
        usual = config.smtp
    elif known := provider_at(settings["imap"]):
        settings = preset(known, address) | settings
        usual = settings["smtp"]
    else:
        usual = host.replace("imap.", "smtp.", 1) or "localhost:25"
    say("\nWhere is mail sent? Give an SMTP server likewise. Port 465 has TLS; 587, the default, STARTTLS.")
    return settings | {"smtp": ask("Sending", lambda text: _url(text, SMTP_SCHEMES, address), usual)}


def _reading(text: str, address: str) -> Provider | Settings:
    if text.startswith(("/", "~/", "./")):
        return {"maildir": str(Path(text).expanduser().absolute())}
    return PROVIDERS.get(text.lower()) or {"imap": _url(text, IMAP_SCHEMES, address)}


def _url(text: str, schemes: tuple[str, ...], address: str) -> str:
    if not text:
        raise ModeratorError("name a server, such as mail.example.org")
    if "://" not in text:
        scheme = schemes[0]
        with suppress(ValueError):
            scheme = {143: "imap", 465: "smtps"}.get(urlsplit(f"//{text}").port or 0, scheme)
        text = f"{scheme}://{text}"
    read_server(text, schemes, address)
    return text
