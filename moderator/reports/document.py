"""A mail's content as blocks. Its text and its HTML are both made from these, so they hold the same facts."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from moderator.reports.buttons import OFFERS, Button, button, spelled
from moderator.reports.words import Words

Kind = Literal[
    "heading",
    "text",
    "small",
    "proof",
    "alert",
    "due",
    "list",
    "example",
    "quote",
    "table",
    "odds",
    "progress",
    "picture",
    "buttons",
]
# Keeps a mail under the size at which Gmail clips it, whatever players write.
LONGEST_LIST = 60
# These sentences are the news of their mail, and tell no secret.
_HEADLINES = {
    "buttons.too_old": "unchanged",
    "lobby.created": "created",
    "lobby.joined": "joined",
    "lobby.has_joined": "guest",
    "nudge.sent": "nudged",
    "receipt.not_undone": "check",
    "receipt.old_undo": "check",
    "reply.nothing": "unchanged",
    "reply.which_game": "unchanged",
}


class Item(NamedTuple):
    text: str
    detail: str = ""
    colour: str = ""
    cells: tuple[object, ...] = ()  # A table's further columns, a chance, or a part and its whole.
    url: str = ""


class Block(NamedTuple):
    kind: Kind
    text: str = ""
    items: tuple[Item, ...] = ()
    buttons: tuple[Button, ...] = ()  # The block's text says the same, for a reader of plain text.
    picture: bytes = b""


class Document:
    def __init__(self, words: Words, title: str = "") -> None:
        self.words, self.title = words, title
        self.blocks: list[Block] = []
        # A locked screen shows these, so they never tell an objective, a card or an order.
        self.headline = ""  # For the subject. It names no player, as a name could pass for a key or a game.
        self.deadline = ""  # The same.
        self.task = ""  # In the subject, in place of the title and the deadline.
        self.preview: list[str] = []
        self._floats = False  # The last block is a row of buttons that stays below what is added.
        self._named: list[str] = []

    @property
    def subject(self) -> str:
        parts = (self.task, self.headline) if self.task else (self.title, self.headline, self.deadline)
        return " · ".join(filter(None, parts))

    @property
    def warns(self) -> bool:
        return any(block.kind == "alert" for block in self.blocks)

    @property
    def pictures(self) -> tuple[bytes, ...]:
        return tuple(block.picture for block in self.blocks if block.picture)

    def add(self, kind: Kind, key: str, /, **facts: object) -> None:
        self._append(Block(kind, text := self.words(key, **facts)))
        if kind == "due" or key in _HEADLINES:
            self.preview.append(text)
        if key in _HEADLINES and not self.headline:
            self.headline = self.words(f"subject.{_HEADLINES[key]}")
        if key in OFFERS:
            self.buttons((button(self.words, name, **facts) for name in OFFERS[key]), told=text, floats=True)

    def _append(self, block: Block) -> None:
        self._floats &= block.kind not in ("heading", "picture", "buttons")
        self.blocks.insert(len(self.blocks) - self._floats, block)

    def say_of_all(self, key: str, who: str) -> None:
        """Said of several in a row, it is said once."""
        if self.blocks and self.blocks[-1].text == self.words(key, who=self._named):
            self.blocks.pop()
        else:
            self._named = []
        self._named.append(who)
        self.say(key, who=self._named)

    def say(self, key: str, /, **facts: object) -> None:
        self.add("text", key, **facts)

    def lead(self, key: str, /, **facts: object) -> None:
        """Says it in the inbox's preview too."""
        self.preview.append(self.words(key, **facts))
        self.say(key, **facts)

    def warn(self, key: str, /, **facts: object) -> None:
        self.add("alert", key, **facts)

    def offer(self, /, *names: str, **facts: object) -> None:
        self.buttons(button(self.words, name, **facts) for name in names)

    def mention(self, name: str, /, **facts: object) -> None:
        """Offers it at the end of the section."""
        self.buttons([button(self.words, name, **facts)], floats=True)

    def link(self, key: str, url: str, quiet: bool = False) -> None:
        if url:
            self.buttons([Button(self.words(key), url=url, quiet=quiet)])

    def buttons(self, buttons: Iterable[Button], told: str = "", floats: bool = False) -> None:
        """No button comes twice. The plain part says what to type, unless that is `told` beside them.

        A row that `floats` sinks to the end of its section, so that a short mail has one row, read last.
        """
        shown = {(each.text, each.url) for block in self.blocks for each in block.buttons}
        if not (new := [each for each in buttons if (each.text, each.url) not in shown]):
            return
        row = self.blocks.pop() if self.blocks and self.blocks[-1].buttons else Block("buttons")
        lines = [spelled(self.words, each) for each in new if each.url or each.text not in told]
        in_order = tuple(sorted([*row.buttons, *new], key=lambda each: each.quiet))
        self.blocks.append(Block("buttons", "\n".join([row.text, *lines]).strip(), buttons=in_order))
        self._floats = floats

    def choose(self, answers: Iterable[Button], plain: str = "") -> None:
        """The plain part lists their labels, unless it says `plain`."""
        buttons = tuple(answers)
        labels = "\n".join(f"- {each.label}" for each in buttons)
        self._append(Block("buttons", plain or labels, buttons=buttons))

    def section(self, key: str, items: Iterable[Item | str], kind: Kind = "list") -> None:
        """A heading and its items, or nothing where there are none."""
        if listed := list(items):
            self.add("heading", key)
            self.list(listed, kind)

    def list(self, items: Iterable[Item | str], kind: Kind = "list", plain: str = "") -> None:
        """The plain part keeps an example's lines fit to copy, and gives their details as `plain`."""
        listed = [Item(item) if isinstance(item, str) else item for item in items]
        if len(listed) > LONGEST_LIST:
            listed[LONGEST_LIST:] = [Item(self.words("mail.more", count=len(listed) - LONGEST_LIST))]
        if listed:
            self._append(Block(kind, plain, tuple(listed)))

    def show(self, picture: bytes, key: str = "mail.map") -> None:
        if picture:
            self._append(Block("picture", self.words(key), picture=picture))
