"""Which folders beside INBOX may hold players' mail."""

from collections.abc import Iterable

from moderator.mail.transport import IsTag

Listed = tuple[
    tuple[bytes, ...], bytes | None, str
]  # A folder's flags, delimiter and name, as LIST has them.

_JUNK_NAMES = ("junk", "spam", "junk email", "junk e-mail", "bulk", "bulk mail", "lixo eletrônico")


def junk_folders(listed: Iterable[Listed]) -> list[str]:
    """Those flagged as junk, or else those with a usual name."""
    folders = _openable(listed)
    flagged = [folder for folder, (flags, _) in folders.items() if b"\\junk" in flags]
    return flagged or [folder for folder, (_, name) in folders.items() if name in _JUNK_NAMES]


def tag_folders(listed: Iterable[Listed], is_tag: IsTag | None) -> list[str]:
    """cPanel files mail for NAME+tag@ in a new folder that it names after the tag."""
    return [folder for folder, (_, name) in _openable(listed).items() if is_tag and is_tag(name)]


def _openable(listed: Iterable[Listed]) -> dict[str, tuple[set[bytes], str]]:
    """Each with its flags and its own name, in lower case."""
    folders = {}
    for flags, delimiter, folder in listed:
        lower = {flag.lower() for flag in flags}
        if not lower & {b"\\noselect", b"\\nonexistent"}:
            folders[folder] = lower, folder.lower().removeprefix("inbox" + (delimiter or b"").decode())
    return folders
