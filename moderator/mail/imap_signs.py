"""A home's sign on an IMAP server is the name of an empty folder. No other folder is ever written to."""

from datetime import UTC, datetime

from imapclient.exceptions import IMAPClientError

from moderator.mail.imap_link import ImapLink
from moderator.mail.transport import Sign, signs_in

_QUESTION = "What time is it?"


def leave_sign(link: ImapLink, sign: Sign, instead_of: Sign | None) -> None:
    client, folders = link.client, _folders(link)
    own = client.namespace().personal if client.has_capability("NAMESPACE") else None
    name = f"{own[0][0] if own else ''}{sign}"  # Some servers keep every folder under "INBOX.".
    if instead_of in folders:
        client.rename_folder(folders[instead_of], name)
    else:
        client.create_folder(name)


def servers_time(link: ImapLink) -> datetime | None:
    """IMAP tells it only as the arrival of a message."""
    if not (folder := next(iter(_folders(link).values()), None)):
        return None
    try:
        link.client.append(folder, f"Subject: {_QUESTION}\r\n\r\nThe moderator deletes this.\r\n")
    except IMAPClientError:
        return None  # The mailbox may be full.
    with link.changing(folder) as client:
        ours = client.search(["SUBJECT", _QUESTION])
        dates = client.fetch(ours, "INTERNALDATE")
        client.delete_messages(ours, silent=True)
    return dates[max(dates)][b"INTERNALDATE"].astimezone(UTC) if dates else None


def _folders(link: ImapLink) -> dict[Sign, str]:
    return signs_in(name for _, _, name in link.client.list_folders())
