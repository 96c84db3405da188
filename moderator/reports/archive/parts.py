"""What the archive's pages are put together from: templates/page/ and each language's page.toml."""

import tomllib
from functools import cache
from typing import Any

from moderator.editions.edition import Language
from moderator.resources import data


@cache
def page_words(language: Language) -> dict[str, Any]:
    return tomllib.loads((data("templates") / language / "page.toml").read_text("utf-8"))


@cache
def inlined(*names: str) -> str:
    """Style sheets or scripts, one after another. They are no templates, so Jinja need not read them."""
    return "\n".join((data("templates") / "page" / name).read_text("utf-8") for name in names)
