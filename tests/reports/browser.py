"""Helps to drive the archive's pages."""

from dataclasses import fields
from datetime import UTC, datetime
from urllib.parse import unquote, urlsplit

from moderator.editions.atlas import shapes_for
from moderator.reports.archive.links import touch_link
from moderator.reports.archive.page import game_page
from moderator.reports.view import View
from moderator.reports.words import Words
from moderator.rules.orders import Orders

DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
ADDRESS = "war+k3y-r1@example.org"
SUBJECT = "[sítio] Rodada 1 & 100% #2"


def publish(table, directory, language="pt"):
    """The URL of the table's page as it stands."""
    path = directory / f"page-{len(table.lines)}-{language}.html"
    path.write_text(game_page(table.log(), shapes_for(table.board), language), "utf-8")
    return path.as_uri()


def link_to(url, table, seat, language="pt", written=None, **facts):
    known = {
        "words": Words(language, table.board),
        "position": table.position.seen_by(seat),
        "seat": seat,
        "orders": Orders(),
        "ready": False,
    }
    view = View(**dict.fromkeys(field.name for field in fields(View)) | known | facts)
    return touch_link(f"{url}?step", view, ADDRESS, SUBJECT, written or datetime.now(UTC))


def badge(page, land):
    return page.locator(f'.post[data-land="{land}"] path').bounding_box()


def touch(page, land):
    """One tap, or click, on a territory's badge."""
    box = badge(page, land)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    (page.touchscreen.tap if page.viewport_size == PHONE["viewport"] else page.mouse.click)(x, y)


def letter_of(page):
    """The address, subject and text that the send button hands to the mail client."""
    url = urlsplit(page.get_attribute("#send", "href"))
    parts = {key: unquote(value) for key, value in (pair.split("=") for pair in url.query.split("&"))}
    assert url.scheme == "mailto"
    assert parts["body"].strip().split("\r\n") == page.text_content("#letter").split("\n")
    return unquote(url.path), parts["subject"], parts["body"].replace("\r\n", "\n")


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
