"""Questions at a terminal. Ctrl-D stops them as Ctrl-C does."""

import getpass
import shutil
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from moderator.errors import ModeratorError

with suppress(ImportError):
    import readline  # noqa: F401 (with it, arrow keys edit an answer)

T = TypeVar("T")


def say(text: str, indent: str = "") -> None:
    """Lines that begin with four spaces are to be copied, and stay whole."""
    width = min(shutil.get_terminal_size().columns, 100) - 1
    wrapper = textwrap.TextWrapper(width, indent, indent, break_long_words=False, break_on_hyphens=False)
    for line in text.split("\n"):
        print(line if line.startswith("    ") else wrapper.fill(line), flush=True)


def explain(error: Exception) -> None:
    words = str(error).removesuffix(".")
    say(f"That did not work: {words}.")


def _read(reader: Callable[[str], str], prompt: str) -> str:
    try:
        return reader(prompt)
    except EOFError:
        raise KeyboardInterrupt from None


def ask(question: str, understand: Callable[[str], T], default: str = "") -> T:
    """Until `understand` raises no ModeratorError."""
    while True:
        answer = _read(input, f"{question} [{default}]: " if default else f"{question}: ").strip()
        try:
            return understand(answer or default)
        except ModeratorError as error:
            explain(error)


def ask_unseen(question: str) -> str:
    return _read(getpass.getpass, f"{question}: ")


def confirm(question: str, default: bool = True) -> bool:
    def understand(answer: str) -> bool:
        if answer.lower() not in ("y", "yes", "s", "sim", "n", "no", "não", "nao"):
            raise ModeratorError("answer yes or no")
        return not answer.lower().startswith("n")

    return ask(question, understand, "yes" if default else "no")


def choose(question: str, choices: Mapping[str, T]) -> T:
    """The first is the default."""
    numbered = {str(number): label for number, label in enumerate(choices, 1)}

    def understand(answer: str) -> T:
        if answer not in numbered:
            raise ModeratorError(f"answer with a number from 1 to {len(numbered)}")
        return choices[numbered[answer]]

    say("".join(f"\n    {number}. {label}" for number, label in numbered.items()) + "\n")
    return ask(question, understand, "1")
