"""Mail providers that `init` knows, from their published settings. None has been tried for real."""

from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from moderator.errors import ModeratorError


class Provider(NamedTuple):
    title: str
    imap: str
    smtp: str
    """In both, {local} and {domain} stand for the parts of the address."""
    login: str = ""
    """How to get what its servers take for a password."""
    notes: str = ""
    """Its limits and traps."""
    daily_quota: int = 0
    plus_addressing: bool = True
    """Where nobody knows, it stays on for `check` to try."""
    domains: tuple[str, ...] = ()
    exchangers: tuple[str, ...] = ()
    """How the MX names end, for the domains that it hosts."""
    is_microsoft: bool = False

    def settings(self, address: str) -> dict[str, Any]:
        local, _, domain = address.strip().lower().rpartition("@")
        imap, smtp = (
            url.replace("{local}", quote(local, safe="")).replace("{domain}", domain)
            for url in (self.imap, self.smtp)
        )
        traits = {"daily_quota": self.daily_quota, "plus_addressing": self.plus_addressing}
        return {"imap": imap, "smtp": smtp, **traits}


_GMAIL = Provider(
    "Gmail",
    "imaps://imap.gmail.com:993",
    "smtps://smtp.gmail.com:465",
    login="Google wants an app password, not the account's own. Signed in as this mailbox, turn on 2-Step "
    "Verification, then make one at https://myaccount.google.com/apppasswords",
    notes="It sends 500 mails a day, enough for about 20 games.",
    daily_quota=500,
    domains=("gmail.com", "googlemail.com"),
)
_MICROSOFT = Provider(
    "Microsoft 365",
    "imaps://outlook.office365.com:993",
    "smtp://smtp.office365.com:587",
    login="Microsoft takes no passwords, only OAuth2: 'moderator init' signs in, when run at a terminal "
    "without --address. Or token_command must print an access token.",
    notes="An administrator must turn on IMAP and Authenticated SMTP for this mailbox. "
    "It sends 30 mails a minute, and none once Sent Items has filled it.",
    exchangers=("mail.protection.outlook.com", "mx.microsoft"),
    is_microsoft=True,
)
_OWN_PASSWORD = "Give the mailbox's own password, the one for its webmail."


def _zoho(domain: str) -> Provider:
    return Provider(
        f"Zoho Mail ({domain})",
        f"imaps://imap.{domain}:993",
        f"smtps://smtp.{domain}:465",
        login="Turn on IMAP in Zoho's Settings, under Mail Accounts; new free accounts have none. "
        f"With two-factor sign-in, make an app password under Security at https://accounts.{domain}",
        notes="It sends 50 to 500 mails an hour, and blocks bursts.",
        domains=(domain, domain.replace("zoho", "zohomail")),
        exchangers=(domain,),
    )


PROVIDERS = {
    "gmail": _GMAIL,
    "workspace": _GMAIL._replace(
        title="Google Workspace",
        notes="It sends 2,000 mails a day. Its administrator may have forbidden app passwords.",
        daily_quota=2000,
        domains=(),
        exchangers=("google.com", "googlemail.com"),
    ),
    "outlook": _MICROSOFT,
    "outlook.com": _MICROSOFT._replace(
        title="Outlook.com",
        smtp="smtp://smtp-mail.outlook.com:587",
        notes="Turn on IMAP in its Settings, under Mail, Forwarding and IMAP. "
        "It sends about 300 mails a day, and a new account as few as 10.",
        daily_quota=300,
        domains=("outlook.com", "outlook.com.br", "hotmail.com", "hotmail.com.br", "live.com", "msn.com"),
        exchangers=("olc.protection.outlook.com",),
    ),
    "icloud": Provider(
        "iCloud",
        "imaps://{local}@imap.mail.me.com:993",
        "smtp://smtp.mail.me.com:587",
        login="Apple wants an app-specific password: make one under Sign-In and Security at "
        "https://account.apple.com",
        notes="It sends 1,000 mails a day.",
        daily_quota=1000,
        domains=("icloud.com", "me.com", "mac.com"),
    ),
    "yahoo": Provider(
        "Yahoo",
        "imaps://imap.mail.yahoo.com:993",
        "smtps://smtp.mail.yahoo.com:465",
        login="Yahoo wants an app password: make one at https://login.yahoo.com/account/security",
        notes="Its sending limit is not published. NAME+tag@ addresses are unreliable, so none are used.",
        plus_addressing=False,
        domains=("yahoo.com", "yahoo.com.br", "ymail.com", "rocketmail.com"),
        exchangers=("yahoodns.net",),
    ),
    "zoho": _zoho("zoho.com"),
    "zoho.eu": _zoho("zoho.eu"),
    "zoho.in": _zoho("zoho.in"),
    "fastmail": Provider(
        "Fastmail",
        "imaps://imap.fastmail.com:993",
        "smtps://smtp.fastmail.com:465",
        login="Fastmail needs a plan that includes IMAP, and an app password: "
        "make one in its Settings, under Privacy & Security.",
        domains=("fastmail.com", "fastmail.fm"),
        exchangers=("messagingengine.com",),
    ),
    "uol": Provider(
        "UOL",
        "imaps://{local}@imap.uol.com.br:993",
        "smtp://{local}@smtps.uol.com.br:587",
        login=_OWN_PASSWORD,
        notes="Its sending limit is unknown. Orders may stop in Quarentena, which the moderator does "
        "not read: turn off the anti-spam check of senders in the webmail.",
        domains=("uol.com.br",),
    ),
    "terra": Provider(
        "Terra",
        "imaps://imap.terra.com.br:993",
        "smtp://smtp.terra.com.br:587",
        login=_OWN_PASSWORD,
        notes="Its sending limit is unknown. If orders go missing, look in the webmail's Quarentena.",
        domains=("terra.com.br",),
    ),
    "locaweb": Provider(
        "Locaweb",
        "imaps://email-ssl.com.br:993",
        "smtps://email-ssl.com.br:465",
        login=_OWN_PASSWORD,
        notes="It sends about 100 mails an hour.",
        exchangers=("locaweb.com.br",),
    ),
    "cpanel": Provider(
        "cPanel (HostGator and other web hosts)",
        "imaps://mail.{domain}:993",
        "smtps://mail.{domain}:465",
        notes="The password is the mailbox's, not cPanel's. NAME+tag@ addresses would each make a folder, "
        "so none are used. At most 500 mails a day are sent, as HostGator discards mail past 500 an hour.",
        daily_quota=500,
        plus_addressing=False,
    ),
}


def is_under(host: str, domain: str) -> bool:
    return f".{host}".endswith(f".{domain}")


def provider_for(domain: str) -> Provider | None:
    return next((each for each in PROVIDERS.values() if domain in each.domains), None)


def provider_behind(exchanger: str) -> Provider | None:
    hosting = (each for each in PROVIDERS.values() for end in each.exchangers if is_under(exchanger, end))
    return next(hosting, None)


def provider_at(imap: str) -> Provider | None:
    """The first that has this IMAP host."""
    host = urlsplit(imap).hostname
    return next((each for each in PROVIDERS.values() if urlsplit(each.imap).hostname == host), None)


def provider_named(name: str, address: str) -> Provider:
    """With "auto", by the address alone."""
    if provider := PROVIDERS.get(name) or provider_for(address.strip().lower().rpartition("@")[2]):
        return provider
    raise ModeratorError(
        f"cannot tell the provider of {address}: name {', '.join(PROVIDERS)}, or give --imap and --smtp"
    )


def advice_for(imap: str) -> str:
    """What to know about logging in to that server, if it is a known provider's."""
    return provider.login if (provider := provider_at(imap)) else ""
