"""Helps to drive the archive's pages."""

from moderator.editions.atlas import shapes_for
from moderator.reports.archive.page import game_page

DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}


def publish(table, directory, language="pt"):
    """The URL of the table's page as it stands."""
    path = directory / f"page-{len(table.lines)}-{language}.html"
    path.write_text(game_page(table.log(), shapes_for(table.board), language), "utf-8")
    return path.as_uri()


def touch(page, land):
    """A finger, or the mouse, on a territory's badge."""
    badge = page.locator(f'.post[data-land="{land}"]')
    box = badge.locator("path").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    (page.touchscreen.tap if page.viewport_size == PHONE["viewport"] else page.mouse.click)(x, y)


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
