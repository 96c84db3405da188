"""What a text was understood to say."""

from typing import Literal

from msgspec import Struct

from moderator.rules.orders import Orders

LARGEST_NUMBER = 99_999

Trouble = Literal[
    "unknown_name",
    "ambiguous_name",
    "continent",
    "unknown_player",
    "no_number",
    "no_origin",
    "no_place",
    "bad_number",
    "empty_cell",
    "three_cards",
    "doubtful",
    "unclear",
    "too_long",
    "bad_command",
    "unread_file",
    "in_signature",
]


class Problem(Struct, frozen=True, omit_defaults=True):
    """Something that looks like an order and could not be read."""

    trouble: Trouble
    text: str
    word: str = ""
    suggestions: tuple[str, ...] = ()  # Territory ids.
    line: int = 0


class Remark(Struct, frozen=True, omit_defaults=True):
    """How something was taken, where the writer might have meant otherwise."""

    kind: Literal["corrected", "talk", "ready_inline"]
    text: str
    territory: str = ""


class Command(Struct, frozen=True, omit_defaults=True):
    """`name` is a rule of grammar/commands.lark."""

    name: str
    values: tuple[str, ...] = ()

    @property
    def value(self) -> str:
        return self.values[0] if self.values else ""


class Note(Struct, frozen=True):
    """A message for other players. No `readers` means everyone."""

    readers: tuple[str, ...]
    text: str


class Reading(Struct, frozen=True, omit_defaults=True):
    orders: Orders = Orders()
    commands: tuple[Command, ...] = ()
    notes: tuple[Note, ...] = ()
    problems: tuple[Problem, ...] = ()
    remarks: tuple[Remark, ...] = ()

    def says(self, *names: str) -> bool:
        return any(command.name in names for command in self.commands)

    @property
    def has_order_lines(self) -> bool:
        return bool(self.orders.kinds or self.problems)
