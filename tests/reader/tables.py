"""The phrase tables in phrases/: `what was written  =>  how it reads`, one a line.

In what was written, ⏎ ends a line and ⇥ is a tab. The reading lists, parted by " ; ": orders in their
canonical form, `/command value|value`, `@readers text`, `!trouble [word]`, and `~remark`. It is `-` for
nothing. `!` alone stands for any problems, and remarks are compared only where the row lists one.
"""

from pathlib import Path

from moderator.editions.notation import write_orders
from moderator.reader.text import read_text

PLAYERS = {"vermelho": "Ana", "azul": "Bruno", "verde": "Carla Dias", "preto": "João Pedro"}
FOLDER = Path(__file__).parent / "phrases"


def rows(name):
    for row in (FOLDER / f"{name}.txt").read_text("utf-8").splitlines():
        if row and not row.startswith("# "):
            written, _, expected = row.rpartition("  =>  ")
            yield written, expected


def reads(edition, written, expected, players=PLAYERS):
    """How `written` reads, in as much detail as `expected` asks for."""
    reading = read_text(edition, players, written.replace("⇥", "\t").split("⏎"))
    wanted = expected.split(" ; ")
    found = write_orders(edition, players, "pt", reading.orders)
    found += [f"/{command.name} {'|'.join(command.values)}".strip() for command in reading.commands]
    found += [f"@{','.join(note.readers)} {note.text}".replace("\n", "⏎").strip() for note in reading.notes]
    for problem in reading.problems:
        short = f"!{problem.trouble}"
        found.append(short if short in wanted else f"{short} {problem.word}".strip())
    if "!" in wanted and reading.problems:
        found[-len(reading.problems) :] = ["!"]
    if any(item.startswith("~") for item in wanted):
        found += dict.fromkeys(f"~{remark.kind}" for remark in reading.remarks)
    return " ; ".join(found) or "-"
