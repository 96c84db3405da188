"""A home's settings, moderator.toml.

Every tick starts here, so whatever an idle one can do without is imported only when it is needed.
"""

import os
import re
import tomllib
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from zoneinfo import ZoneInfo

import msgspec

from moderator.errors import ModeratorError
from moderator.mail.account import IMAP_SCHEMES, SMTP_SCHEMES, Server, read_server
from moderator.mail.address import as_address

if TYPE_CHECKING:
    from moderator.home.options import Options

CONFIG_NAME = "moderator.toml"
INBOX = Path("mail/inbox")
SENT = Path("mail/sent")
LOGINS = ("password_file", "password_command", "token_command", "microsoft_client_id")
CLIENT_ID = r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_FORMAT = 1
# The server's clock may be a little behind ours.
_CLOCK_SLACK = timedelta(minutes=5)


class Config(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int = _FORMAT
    address: str
    name: str = "War Simultâneo"
    operator: str = ""
    heartbeat: str = ""
    timezone: str = "America/Sao_Paulo"
    language: Literal["pt", "en"] = "pt"
    public_url: str = ""
    public_folder: str = ""
    plus_addressing: bool = True
    trusted_authentication: str = ""
    creators: tuple[str, ...] = ()
    rematches: bool = False
    daily_quota: Annotated[int, msgspec.Meta(ge=0)] = 0
    imap: str = ""
    maildir: str = ""
    smtp: str = ""
    ca_file: str = ""
    password_file: str = ""
    password_command: str = ""
    token_command: str = ""
    microsoft_client_id: str = ""
    smtp_password_file: str = ""
    smtp_password_command: str = ""
    since: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    seasons: dict[str, tuple[date, date]] = msgspec.field(default_factory=dict)
    defaults: dict[str, str | int | bool] = msgspec.field(default_factory=dict)

    @property
    def options(self) -> "Options":
        """What a new game starts from: this home's zone and its [defaults]."""
        from moderator.home.options import Options, with_settings

        return with_settings(Options(timezone=self.timezone), self.defaults)

    @property
    def imap_server(self) -> Server:
        return read_server(self.imap, IMAP_SCHEMES, self.address)

    @property
    def smtp_server(self) -> Server:
        return read_server(self.smtp, SMTP_SCHEMES, self.address)

    @property
    def is_rehearsal(self) -> bool:
        """With no servers, mail is read from INBOX and written to SENT."""
        return not self.smtp

    @property
    def has_login(self) -> bool:
        return any(getattr(self, key) for key in LOGINS)

    @property
    def logs_in(self) -> bool:
        """With the mailbox's password. A Maildir, and an SMTP server on this machine, may need none."""
        if not self.maildir or self.has_login:
            return not self.is_rehearsal
        has_its_own = self.smtp_password_file or self.smtp_password_command
        return not has_its_own and (self.smtp_server.names_user or not self.smtp_server.is_local)


def read_config(home: Path) -> Config:
    path = home / CONFIG_NAME
    try:
        return checked(tomllib.loads(path.read_text(encoding="utf-8-sig")), home)
    except (FileNotFoundError, NotADirectoryError):
        raise ModeratorError(
            f"{home.absolute()} is not a home, as it has no {CONFIG_NAME}: "
            "name one with --home, or make one with 'moderator init'"
        ) from None
    except UnicodeDecodeError:
        raise ModeratorError(f"{path} is not saved as UTF-8") from None
    except (tomllib.TOMLDecodeError, ModeratorError) as error:
        raise ModeratorError(f"{path}: {error}") from None


def create_home(directory: Path, address: str, now: datetime, **settings: object) -> Config:
    """`settings` are fields of Config. Nothing is written unless they are all good."""
    from moderator.home.config_file import config_text
    from moderator.mail.maildir import create_maildir

    # Not the settings' own defaults, which older homes keep.
    newer = {"rematches": True, "defaults": {"safety_net": True}}
    given = {"address": address, "since": reading_since(now), **newer, **settings}
    config = checked(given, directory)
    content = config_text(config).encode()
    path = directory / CONFIG_NAME
    if path.exists():
        raise ModeratorError(f"{directory} is already a home; to change it, edit {path}")
    make_folder(directory)
    if config.is_rehearsal:
        create_maildir(directory / INBOX)
        create_maildir(directory / SENT)
    path.touch(mode=0o600, exist_ok=False)
    path.write_bytes(content)
    return config


def reading_since(now: datetime) -> datetime:
    return (now - _CLOCK_SLACK).replace(microsecond=0)


def make_folder(directory: Path) -> None:
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    if directory.stat().st_mode & 0o077 and any(directory.iterdir()):
        raise ModeratorError(f"{directory} holds other files and is not private: choose a new folder")
    directory.chmod(0o700)


def checked(settings: Mapping[str, object], home: Path) -> Config:
    if settings.get("format", _FORMAT) != _FORMAT:
        raise ModeratorError(f"format {settings['format']} is not {_FORMAT}, the one that this version reads")
    for key in settings:
        if key not in Config.__struct_fields__:
            known = ", ".join(Config.__struct_fields__)
            raise ModeratorError(f"there is no setting '{key}'; the settings are {known}")
    if settings.get("language", "pt") not in ("pt", "en"):
        raise ModeratorError('language must be "pt" or "en"')
    _check_seasons(settings.get("seasons", {}))
    try:
        config = msgspec.convert(settings, Config)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).replace("`", "").partition(" - at $.")
        raise ModeratorError(
            f"{key}: {problem}" if key else problem.replace("Object missing", "missing")
        ) from None
    config = msgspec.structs.replace(
        config,
        address=_address("address", config.address),
        operator=config.operator and _address("operator", config.operator),
        public_folder=config.public_folder and _public_folder(config.public_folder, home),
        creators=tuple(each if each == "*" else _address("creators", each) for each in config.creators),
    )
    _check_mailbox(config)
    try:
        ZoneInfo(config.timezone)
    except (KeyError, ValueError, OSError):
        raise ModeratorError(f"timezone '{config.timezone}' is not a zone like America/Sao_Paulo") from None
    if config.public_url and not re.fullmatch(r"https?://[^\s/#?\"<>][^\s#?\"<>]*", config.public_url):
        raise ModeratorError(f"public_url '{config.public_url}' is not like https://example.org/war")
    if config.defaults:
        _ = config.options
    return config


def _check_seasons(seasons: object) -> None:
    for name, days in seasons.items() if isinstance(seasons, dict) else ():
        try:
            first, last = msgspec.convert(days, tuple[date, date])
        except msgspec.ValidationError:
            raise ModeratorError(
                f"season '{name}' must be its first and last days, like [2027-01-01, 2027-06-30]"
            ) from None
        if last < first:
            raise ModeratorError(f"season '{name}' ends before it begins")


def _check_mailbox(config: Config) -> None:
    if config.imap and config.maildir:
        raise ModeratorError("give only one of imap and maildir: mail is read from one place")
    if bool(config.imap or config.maildir) != bool(config.smtp):
        raise ModeratorError(
            "imap and smtp go together, as do maildir and smtp; a rehearsal has none of them"
        )
    _ = config.imap and config.imap_server, config.smtp and config.smtp_server
    if config.smtp_password_file and config.smtp_password_command:
        raise ModeratorError("give only one of smtp_password_file and smtp_password_command")
    if sum(bool(getattr(config, key)) for key in LOGINS) > 1:
        raise ModeratorError(f"give only one of {', '.join(LOGINS)}")
    if config.microsoft_client_id and not re.fullmatch(CLIENT_ID, config.microsoft_client_id):
        raise ModeratorError("microsoft_client_id must look like 01234567-89ab-cdef-0123-456789abcdef")
    if config.operator == config.address:
        raise ModeratorError("operator must be an address other than the moderator's own mailbox")
    if config.plus_addressing and "+" in config.address:
        raise ModeratorError(f"address '{config.address}' has a +, but the mailbox must be one of its own")


def _public_folder(text: str, home: Path) -> str:
    folder = os.path.expanduser(text)  # noqa: PTH111 (Path's raises for an unknown user)
    if "\0" in text or not Path(folder).is_absolute():
        raise ModeratorError(f"public_folder '{text}' is not a whole path, like /var/www/war")
    public, private = Path(os.path.realpath(folder)), home.resolve()
    if public.is_relative_to(private) or private.is_relative_to(public):
        raise ModeratorError(f"public_folder '{text}' must lie apart from the home, which is private")
    return folder


def _address(key: str, text: str) -> str:
    if not (text.strip().isascii() and as_address(text)):
        raise ModeratorError(f"{key}: '{text}' is not an address like war@example.org")
    return as_address(text)
