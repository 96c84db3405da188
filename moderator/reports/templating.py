"""The one Jinja environment, for mail and for the archive's pages."""

import re
from contextlib import suppress
from functools import cache

from jinja2 import (
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    StrictUndefined,
    Template,
    select_autoescape,
)
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from moderator.resources import data

# A mail's first and last lines tell the reader where quoted mail lies, so nothing between may look like them.
_MARKER = re.compile(r"\b(war)\s+(?=simult)|\b(moderador|automatic)\s+(?=autom|moderator)", re.IGNORECASE)
_BEFORE_A_NUMBER = re.compile(r" (?=\+?\d+(?:[,;.]|$)|[→●■▲])")


class _Compiled(FileSystemBytecodeCache):
    """Compiling the templates is a sixth of a cold tick. The cache is private, and never needed."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _defuse(text: str) -> str:
    lower = text.lower()
    if "war" not in lower and "autom" not in lower:  # Ten times as quick as the pattern.
        return text
    return _MARKER.sub(lambda found: found[0].rstrip() + "_", text)


def _prose(text: str) -> Markup:
    """For HTML. A name stays on one line with its number."""
    unbroken = _BEFORE_A_NUMBER.sub("\N{NO-BREAK SPACE}", _defuse(text))
    return Markup(str(escape(unbroken)).replace("\n", "<br>"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader([data("templates") / "mail", data("templates") / "page"]),
        autoescape=select_autoescape(disabled_extensions=["txt"], default=True),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    with suppress(OSError, RuntimeError):
        environment.bytecode_cache = _Compiled()
    environment.filters |= {"defuse": _defuse, "prose": _prose}
    return environment


def template(name: str) -> Template:
    return _environment().get_template(name)
