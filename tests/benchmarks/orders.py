"""Processor time of reading order text: python -m tests.benchmarks.orders"""

import random
import string
import time
from statistics import median

from moderator.editions.load import bundled
from moderator.reader.text import LONGEST_LINE, LONGEST_TEXT, read_text
from tests.reader.tables import PLAYERS

MAIL = "Oi, pessoal!\n\nMoscou, {0}; Egito, 3\nBrasil > Argélia {0}\nEgito > Sudão 2\nPRONTO\n\nAbraço,\nAna"
ORDER_WORDS = "brasil peru 3 de para em com ataco mover coloco troca cortar Ana alvo + , ; e se não ( ) :"
WIDTHS = (5, 20, 70, LONGEST_LINE)
chance = random.Random(1)


def letters(count):
    return "".join(chance.choices(string.ascii_lowercase, k=count))


HOSTILE = {
    "short unknown words": lambda: f"{letters(2)} ",
    "words that start like names": lambda: f"{chance.choice('áóñ')}{letters(3)} ",
    "unknown cells": lambda: f"{letters(2)},",
    "order words at random": lambda: chance.choice(ORDER_WORDS.split()) + " ",
    "orders without spaces": lambda: f"ny{chance.randrange(10)}",
    "faults among orders": lambda: f"{letters(4)} 1;peru 1;",
    "conditions": lambda: f"peru {chance.randrange(10)} se,",
    "names without numbers": lambda: chance.choice(["peru,", "china,", "aral,"]),
    "digits and dashes": lambda: chance.choice("123-+("),
    "message heads": lambda: f"msg Ana {letters(1)} ",
    "letters that unfold": lambda: f"ﷺ{letters(1)}",
}


def text_of(piece, width):
    lines, size = [], 0
    while size < LONGEST_TEXT:
        line = ""
        while len(line) < width:
            line += piece()
        lines.append(line[:LONGEST_LINE])
        size += len(line)
    return lines


def seconds(players, lines):
    start = time.process_time()
    read_text(bundled(), players, lines)
    return time.process_time() - start


def main():
    bundled()
    print(f"{'first mail of a run':32}{seconds(PLAYERS, MAIL.format(1).splitlines()) * 1000:8.1f} ms")
    mails = (seconds(PLAYERS | {"preto": letters(6)}, MAIL.format(n).splitlines()) for n in range(1000))
    print(f"{'a mail, median of 1,000 games':32}{median(mails) * 1000:8.2f} ms")
    for name, piece in HOSTILE.items():
        worst = max(median(seconds(PLAYERS, text_of(piece, width)) for _ in range(3)) for width in WIDTHS)
        print(f"{name:32}{worst * 1000:8.0f} ms")


if __name__ == "__main__":
    main()
