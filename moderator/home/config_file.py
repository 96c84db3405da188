"""The text of a new moderator.toml: every setting, with a comment on what it does."""

import json
import re
from datetime import datetime

from msgspec import Struct, structs

_COMMENTS = {
    "format": "The version of this file's format.",
    "address": "The moderator's own mailbox, and the name that players see.",
    "operator": "Who is told of trouble.",
    "heartbeat": "A URL that each healthy tick fetches, or a command that it runs: for a dead man's switch.",
    "timezone": 'The zone of new games, and the language of new players: "pt" or "en".',
    "public_url": "Where you publish this home's games/ folder, if you do. Reports then link to it.",
    "public_folder": "A folder outside this home, like /var/www/war, that is kept as a copy of games/.",
    "plus_addressing": "Whether mail to NAME+anything@ reaches the mailbox. 'moderator check' tests it.",
    "trusted_authentication": 'Your provider\'s id in Authentication-Results, such as "mx.google.com".\n'
    "# Fresh mail that it vouches for then needs no confirmation.",
    "creators": 'Who may create games by mail; ["*"] for anyone.',
    "rematches": "Whether any player of a finished game may ask for a rematch, as creators always may.",
    "daily_quota": "The most mails that may be sent in 24 hours; 0 for no limit.",
    "imap": "imaps://USER@HOST:PORT (TLS) or imap://... (STARTTLS), or else the Maildir of an own server;\n"
    "# and smtps://... or smtp://... likewise.\n"
    "# With none of them, mail is read from mail/inbox and written to mail/sent.",
    "ca_file": "Authorities to trust beside the system's, in PEM.",
    "password_file": "One of these four, unless MODERATOR_PASSWORD is set. token_command prints an OAuth2\n"
    "# token; with the id of your application at Microsoft, 'moderator init' signs in there.",
    "smtp_password_file": "One of these two, if SMTP has a password of its own.",
    "since": "Mail that reached the server before this is never read.",
}


def config_text(config: Struct) -> str:
    lines, settings = [], structs.asdict(config)
    seasons, defaults = settings.pop("seasons"), settings.pop("defaults")
    for key, value in settings.items():
        if key in _COMMENTS:
            lines.append(f"\n# {_COMMENTS[key]}")
        if value is not None:
            lines.append(f"{key} = {_value(value)}")
    lines += ["\n# The league's seasons, such as:", '#   "2027" = [2027-01-01, 2027-12-31]', "[seasons]"]
    lines += [f"{_value(name)} = [{first}, {last}]" for name, (first, last) in seasons.items()]
    lines += ["\n# Options for new games, such as:", '#   deadline = "mon-fri 21:00"', "[defaults]"]
    lines += [f"{_value(key)} = {_value(value)}" for key, value in defaults.items()]
    return "\n".join(lines).lstrip() + "\n"


def with_setting(text: str, key: str, value: object) -> str:
    """Only that line changes. A new one goes first, where it cannot fall under [defaults]."""
    line = f"{key} = {_value(value)}"
    settings, *tables = re.split(r"(?m)^(?=[ \t]*\[)", text)
    settings, found = re.subn(rf"(?m)^[ \t]*{key}[ \t]*=.*", lambda _: line, settings, count=1)
    return "".join([settings, *tables]) if found else f"{line}\n{text}"


def _value(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat()
    # JSON's strings, numbers, booleans and lists are TOML's too, but for one control character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
