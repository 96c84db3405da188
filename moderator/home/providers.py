"""Mail providers that `init` knows, from their published settings. None has been tried for real."""

from typing import NamedTuple

from moderator.errors import ModeratorError


class Provider(NamedTuple):
    imap: str
    smtp: str
    daily_quota: int
    domains: tuple[str, ...]
    advice: str


PROVIDERS = {
    "gmail": Provider(
        "imaps://imap.gmail.com:993",
        "smtps://smtp.gmail.com:465",
        daily_quota=500,
        domains=("gmail.com", "googlemail.com"),
        advice="Gmail wants an app password, not the account's own; making one needs 2-Step Verification.",
    ),
    "outlook": Provider(
        "imaps://outlook.office365.com:993",
        "smtp://smtp.office365.com:587",
        daily_quota=0,
        domains=("outlook.com", "outlook.com.br", "hotmail.com", "hotmail.com.br", "live.com", "msn.com"),
        advice="Outlook takes no passwords, only OAuth2: token_command must print an access token.",
    ),
    "fastmail": Provider(
        "imaps://imap.fastmail.com:993",
        "smtps://smtp.fastmail.com:465",
        daily_quota=0,
        domains=("fastmail.com", "fastmail.fm"),
        advice="Fastmail needs an app password, and a plan that includes IMAP.",
    ),
}


def provider_of(address: str) -> Provider:
    domain = address.rpartition("@")[2].lower()
    for provider in PROVIDERS.values():
        if domain in provider.domains:
            return provider
    raise ModeratorError(
        f"cannot tell the provider of {address}: name {', '.join(PROVIDERS)}, or give --imap and --smtp"
    )


def advice_for(imap: str) -> str:
    """What to know about logging in to that server, if it is a known provider's."""
    hosts = {each.imap.removeprefix("imaps://").partition(":")[0]: each for each in PROVIDERS.values()}
    return next((provider.advice for host, provider in hosts.items() if host in imap.lower()), "")
