"""A mail's content as blocks. Its text and its HTML are both made from these, so they hold the same facts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from moderator.reports.buttons import OFFERS, Button, button
from moderator.reports.words import Words

Kind = Literal[
    "heading",
    "text",
    "small",
    "alert",
    "due",
    "list",
    "example",
    "quote",
    "table",
    "picture",
    "link",
    "buttons",
]
# Keeps a mail under the size at which Gmail clips it, whatever players write.
LONGEST_LIST = 60


class Item(NamedTuple):
    text: str
    detail: str = ""
    colour: str = ""
    cells: Sequence[object] = ()  # In a table, the columns after the first.


@dataclass(frozen=True)
class Block:
    kind: Kind
    text: str = ""
    items: Sequence[Item] = ()
    url: str = ""
    buttons: Sequence[Button] = ()  # The block's text says the same, for a reader of plain text.


class Document:
    def __init__(self, words: Words, title: str = "") -> None:
        self.words, self.title = words, title
        self.blocks: list[Block] = []
        self.picture: bytes | None = None

    def add(self, kind: Kind, key: str, /, **facts: object) -> None:
        self.blocks.append(Block(kind, self.words(key, **facts)))
        if key in OFFERS:
            self.buttons(
                (button(self.words, name, **facts) for name in OFFERS[key]), told=self.blocks[-1].text
            )

    def offer(self, *names: str, **facts: object) -> None:
        self.buttons(button(self.words, name, **facts) for name in names)

    def buttons(self, buttons: Iterable[Button], told: str = "") -> None:
        """No button comes twice. The plain part says what to type, unless that is `told` beside them."""
        shown = {each.text for block in self.blocks for each in block.buttons}
        if not (new := [each for each in buttons if each.text not in shown]):
            return
        row = self.blocks.pop() if self.blocks and self.blocks[-1].buttons else Block("buttons")
        untold = (each for each in new if each.text not in told)
        lines = (self.words("buttons.spelled", label=each.label, text=each.text) for each in untold)
        text = "\n".join([row.text, *lines]).strip()
        self.blocks.append(Block("buttons", text, buttons=[*row.buttons, *new]))

    def say(self, key: str, /, **facts: object) -> None:
        self.add("text", key, **facts)

    def warn(self, key: str, /, **facts: object) -> None:
        self.add("alert", key, **facts)

    def section(self, key: str, items: Iterable[Item | str], kind: Kind = "list") -> None:
        """A heading and its items, or nothing where there are none."""
        if listed := list(items):
            self.add("heading", key)
            self.list(listed, kind)

    def list(self, items: Iterable[Item | str], kind: Kind = "list") -> None:
        listed = [Item(item) if isinstance(item, str) else item for item in items]
        if len(listed) > LONGEST_LIST:
            listed[LONGEST_LIST:] = [Item(self.words("mail.more", count=len(listed) - LONGEST_LIST))]
        if listed:
            self.blocks.append(Block(kind, items=listed))

    def show(self, picture: bytes) -> None:
        self.picture = picture
        self.add("picture", "mail.map")
