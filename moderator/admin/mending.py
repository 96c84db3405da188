"""Checks a mailbox with the operator, and lets him mend what fails until it works."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import structs

from moderator.admin.ask_login import NO_LOGIN, lacks_login, take_login, uses_microsoft
from moderator.admin.ask_servers import Settings, described, find_servers, type_servers
from moderator.admin.checkup import PATIENCE, Finding, check_up
from moderator.admin.terminal import ask, choose, confirm, say
from moderator.home.changes import change_config
from moderator.home.config import Config, checked, read_config, reading_since
from moderator.home.home import Home

Remedy = Callable[[Path, Config], Config]
_NO_SECRETS = NO_LOGIN | {"smtp_password_file": "", "smtp_password_command": ""}


def get_working(home: Path, config: Config) -> Config | None:
    """None if he stops first."""
    remedy: Remedy | None = None
    while True:
        if remedy is not take_login and lacks_login(home, config):
            config = take_login(home, config)
        findings = [Finding(False, "", cause="login")] if lacks_login(home, config) else _check(home, config)
        causes: set[str] = {finding.cause for finding in findings if not finding.good}
        is_only_plus = causes <= {"plus"} and any(finding.cause == "plus" for finding in findings)
        if is_only_plus and confirm("All else works. Turn plus_addressing off?"):
            return change_config(home, {"plus_addressing": False})
        if not causes:
            return config
        if not (remedy := choose("What now?", _remedies(home, config, causes))):
            return None
        config = remedy(home, read_config(home))


def _check(home: Path, config: Config) -> list[Finding]:
    say(f"\nChecking the mailbox with test mail, which may take {PATIENCE} seconds to arrive...\n")
    findings: list[Finding] = []
    for finding in check_up(home, config, PATIENCE):
        print(finding._replace(advice=""), flush=True)
        if finding.advice and finding.advice not in (each.advice for each in findings):
            say(finding.advice, indent=" " * 8)
        findings.append(finding)
    return findings


def _remedies(home: Path, config: Config, causes: set[str]) -> dict[str, Remedy | None]:
    """The likeliest first."""
    login = "Sign in again" if uses_microsoft(config) else "Give the password"
    offers: list[tuple[str, Remedy, bool]] = [
        ("Check again", lambda _, config: config, False),
        (login, take_login, "login" in causes),
        ("Change the servers", _change_servers, bool({"unreachable", "certificate"} & causes)),
    ]
    if "certificate" in causes:
        offers.append(("Trust a certificate authority of my own", _trust_authority, False))
    if not has_games(home):
        offers.append(("Use another address", _change_address, False))
    offers.sort(key=lambda offer: not offer[2])
    return {label: remedy for label, remedy, _ in offers} | {"Stop for now": None}


def _change_servers(home: Path, config: Config) -> Config:
    return move(home, config, type_servers(config))


def move(home: Path, config: Config, changes: Settings) -> Config:
    """A stored secret goes to other hosts only if the operator says so."""
    moved = structs.replace(config, **changes)
    is_elsewhere = not _hosts(moved) <= _hosts(config)
    if is_elsewhere and any(getattr(config, key) for key in _NO_SECRETS):
        say(f"\n{described(moved)}\n")
        if not confirm("Use the same login there?"):
            changes = _NO_SECRETS | changes
    return change_config(home, changes)


def _hosts(config: Config) -> set[str | None]:
    return {urlsplit(url).hostname for url in (config.imap, config.smtp) if url}


def _change_address(home: Path, config: Config) -> Config:
    address = ask_address(home)
    changes = find_servers(address) | _NO_SECRETS
    changes |= {"address": address, "since": reading_since(datetime.now(UTC))}
    return change_config(home, changes | ({"operator": ""} if config.operator == address else {}))


def _trust_authority(home: Path, config: Config) -> Config:
    path = ask("The authority's certificate, a PEM file", str, config.ca_file)
    return change_config(home, {"ca_file": path and str(Path(path).expanduser().absolute())})


def has_games(home: Path) -> bool:
    with Home(home) as opened:
        return bool(opened.store.games.count())


def ask_address(home: Path) -> str:
    return ask("The mailbox's address", lambda text: checked({"address": text}, home).address)
