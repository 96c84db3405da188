"""The link that opens a game's page for giving orders. templates/page/link.js reads it."""

from collections.abc import Mapping
from urllib.parse import urldefrag, urlencode

from moderator.editions.edition import Language
from moderator.rules.board import Seat


def touch_link(
    page_url: str,
    *,
    seat: Seat,
    reply_to: str,
    subject: str,
    round: int,
    phase: str,
    free: int,
    bonuses: Mapping[str, int],
    trade: int,
    forced: bool,
    language: Language,
) -> str:
    """All goes in the fragment, which a browser sends to no server. `free` leaves out the trade's value."""
    fields = {
        "s": seat,
        "r": round,
        "p": phase,
        "f": free,
        "b": ",".join(f"{continent}:{bonus}" for continent, bonus in bonuses.items()),
        "t": trade,
        "x": int(forced),
        "m": reply_to,
        "j": subject,
        "l": language,  # Last, so that the page can tell a link that was cut short.
    }
    fragment = urlencode({key: value for key, value in fields.items() if value}, safe=":,")
    return f"{urldefrag(page_url).url}#{fragment}"
