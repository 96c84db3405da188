"""Files of the checkout that tests in several folders read."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
ISLANDS = ROOT / "tests" / "editions" / "islands.toml"  # A small edition, on which games are quick.
FIFTY = ISLANDS.with_name("fifty.toml")  # Wild cards, a common objective, no jokers and no map.
SAMPLE_MAIL = ROOT / "tests" / "data" / "mail"
TABLES = ROOT / "tests" / "data" / "replies" / "tables"


def manual_page(name):
    return (ROOT / "docs" / name).read_text("utf-8")
