"""What a text was understood to say."""

from collections.abc import Mapping
from typing import Literal

from msgspec import DecodeError, Struct, json

from moderator.editions.edition import Edition
from moderator.rules.board import Rules, Seat
from moderator.rules.orders import Orders
from moderator.rules.position import Position

LARGEST_NUMBER = 99_999
ANSWERS = ("yes", "no", "send", "end")  # These only answer a question of ours, or end a message.
ONE_WORD_ORDERS = ("ready", "wait", "pass", "undo")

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
    "in_message",
    "which",
    "unchanged",
    "replaced",
    "added",
    "no_such_order",
    "no_choice",
]
# "yes" is nothing but agreement, "leaning" goes on to say more, and "command" is a line begun in capitals.
Gist = Literal["", "yes", "leaning", "no", "thanks", "command"]


class Answer(Struct, frozen=True, omit_defaults=True):
    """One meaning of a doubtful line: what it would add to his orders, and what it would take away."""

    orders: Orders = Orders()
    cancels: Orders = Orders()
    number: int = 0  # What he writes to choose it.


class Problem(Struct, frozen=True, omit_defaults=True):
    """Something that looks like an order and could not be read."""

    trouble: Trouble
    text: str
    word: str = ""
    suggestions: tuple[str, ...] = ()  # Territory ids.
    line: int = 0
    of_command: bool = False  # Or of a message's head: no order was meant.
    answers: tuple[Answer, ...] = ()  # With these it is a question.
    is_repeated: bool = False

    @property
    def awaits_an_answer(self) -> bool:
        """Until it has one, what he wrote is left out."""
        return bool(self.answers) and self.trouble not in ("unchanged", "replaced", "added")

    @property
    def asks_how_many(self) -> bool:
        """Then a digit is an amount, and its one answer is "all"."""
        return (
            self.trouble == "no_number" and len(self.answers) == 1 and not self.answers[0].orders.placements
        )


class Situation(Struct, frozen=True):
    """What a moderator has before him as he reads. Outside a game that is only an edition."""

    edition: Edition
    names: Mapping[Seat, str] = {}
    rules: Rules = Rules()
    seat: Seat | None = None  # The writer's, while it has a part to play.
    position: Position | None = None  # As that seat sees it.
    standing: Orders = Orders()
    questions: tuple[Problem, ...] = ()  # Those that his last receipt put to him.
    crossed: bool = False  # He answers a mail that is older than those.
    amending: bool = False  # He answers a receipt that asked for only the corrected lines.
    is_talk: bool = False  # He answers another player's message.
    is_ballot: bool = False  # He answers the mail that asks for his vote.
    dropped: Orders = Orders()  # Those that his last change cancelled.


class Remark(Struct, frozen=True, omit_defaults=True):
    """How something was taken, where the writer might have meant otherwise."""

    kind: Literal["corrected", "talk", "holder", "unheeded"]
    text: str
    territory: str = ""


class Command(Struct, frozen=True, omit_defaults=True):
    """`name` is a rule of grammar/commands.lark."""

    name: str
    values: tuple[str, ...] = ()
    is_wish: bool = False  # It was put in his own words, so where it does not apply it was only chat.

    @property
    def value(self) -> str:
        return self.values[0] if self.values else ""


class Note(Struct, frozen=True):
    """A message for other players. No `readers` means everyone."""

    readers: tuple[str, ...]
    text: str
    hides_orders: bool = False  # It was left open, and lines of it would be orders outside it.


class Reading(Struct, frozen=True, omit_defaults=True):
    """Its `orders` replace the standing ones of their kinds, unless it `amends` them."""

    orders: Orders = Orders()
    commands: tuple[Command, ...] = ()
    notes: tuple[Note, ...] = ()
    problems: tuple[Problem, ...] = ()
    remarks: tuple[Remark, ...] = ()
    withdraws: bool = False  # It gives no order, and may mean "forget my orders".
    amends: bool = False  # What stands goes on standing, but for `cancels`.
    cancels: Orders = Orders()
    inferred: bool = False  # It took more than tidy orders say, or passed over something like an order.
    declines: bool = False  # It says no to the questions of his last receipt, and no more.
    is_guess: bool = False  # Its commands make a game, from prose that may have meant another.
    gist: Gist = ""  # Of the mail as an answer to a question of ours.
    quotes: tuple[tuple[str, str], ...] = ()  # Each command's name, and the line that gave it.

    def says(self, *names: str) -> bool:
        return any(command.name in names for command in self.commands)

    @property
    def changes_orders(self) -> bool:
        return bool(self.orders.kinds or self.cancels.kinds)

    @property
    def has_order_lines(self) -> bool:
        return bool(self.changes_orders or self.problems)

    @property
    def gives_orders(self) -> bool:
        return self.changes_orders or self.says(*ONE_WORD_ORDERS)

    @property
    def order_problems(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.of_command]

    @property
    def questions(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.answers]

    @property
    def has_orders(self) -> bool:
        """Counting those that could not be read, and a no to one that was in doubt."""
        return self.gives_orders or self.declines or bool(self.order_problems)


def recalled(stored: str) -> Reading | None:
    """That of a held mail. None if another release stored it in a shape that is no longer read."""
    try:
        return json.decode(stored, type=Reading)
    except DecodeError:
        return None
