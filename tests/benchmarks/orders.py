"""Processor time of reading order text: python -m tests.benchmarks.orders"""

import json
import random
import string
import time

from moderator.editions.load import bundled
from moderator.mail.incoming import Letter
from moderator.reader.read import read
from moderator.reader.reading import Situation
from moderator.reader.text import LONGEST_LINE, LONGEST_TEXT
from tests.benchmarks.replies import FILES
from tests.reader.boards import dealt
from tests.reader.tables import PLAYERS

MAIL = "Oi, pessoal!\n\nMoscou, 2; Egito, 3\nBrasil > Argélia 3\nEgito > Sudão 2\nPRONTO\n\nAbraço,\nAna"
ORDER_WORDS = "brasil peru 3 de para em com ataco mover coloco troca cortar Ana alvo + , ; e se não ( ) :"
CHANGES = "muda cancela tira mais aliás não troca pelo 2 1 pra peru china aral omsk egito ,"
LISTS = "1 em cada tudo resto divide entre e ásia europa Bruno china aral omsk com"
WIDTHS = (5, 20, 70, LONGEST_LINE)
chance = random.Random(1)


def letters(count):
    return "".join(chance.choices(string.ascii_lowercase, k=count))


HOSTILE = {
    "short unknown words": lambda: f"{letters(2)} ",
    "words that start like names": lambda: f"{chance.choice('áóñ')}{letters(3)} ",
    "unknown cells": lambda: f"{letters(2)},",
    "order words at random": lambda: chance.choice(ORDER_WORDS.split()) + " ",
    "changes": lambda: chance.choice(CHANGES.split()) + " ",
    "one long clause": lambda: chance.choice(["com 2 ", "peru ", "aral 1 ", "muda ", "o resto ", "china "]),
    "cancellings": lambda: chance.choice(["peru 1, ", "china > aral 2, ", "cancela 1, ", "tira a china, "]),
    "lists": lambda: chance.choice(LISTS.split()) + " ",
    "lines below a message": lambda: chance.choice(["msg Ana: a\n", "peru e tal\n", "oi 2\n", "china?\n"]),
    "orders without spaces": lambda: f"ny{chance.randrange(10)}",
    "faults among orders": lambda: f"{letters(4)} 1;peru 1;",
    "conditions": lambda: f"peru {chance.randrange(10)} se,",
    "names without numbers": lambda: chance.choice(["peru,", "china,", "aral,"]),
    "wishes": lambda: chance.choice(["joga por mim ", "cutuca Bruno ", "volto dia 3 ", "quem manda ", ", "]),
    "hand-overs": lambda: "joga por mim\n" if chance.random() < 0.9 else "volto já\n",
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
        lines += line[:LONGEST_LINE].splitlines()
        size += len(line)
    return lines


def seconds(situation, lines):
    start = time.process_time()
    read(Letter(tuple(lines)), situation)
    return time.process_time() - start


def main():
    boards = [dealt(bundled(), chance, step, standing=5) for step in ("placements", "attacks")]
    print(f"{'first mail of a run':32}{seconds(boards[0], MAIL.splitlines()) * 1000:8.1f} ms")
    cases = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]
    times = sorted(
        seconds(boards[case["table"].endswith("a")], mail.split("\n"))
        for case in cases
        for mail in case["mails"]
    )
    for name, share in (("median", 0.5), ("99th percentile", 0.99), ("slowest", 1)):
        print(
            f"{f'{len(times):,} replies, {name}':32}{times[round(share * (len(times) - 1))] * 1000:8.1f} ms"
        )
    for name, piece in HOSTILE.items():
        situations = (Situation(bundled(), PLAYERS), *boards)
        worst = max(seconds(each, text_of(piece, width)) for width in WIDTHS for each in situations)
        print(f"{name:32}{worst * 1000:8.0f} ms")


if __name__ == "__main__":
    main()
