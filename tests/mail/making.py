"""Messages and workbooks for the tests of the reader."""

import io
import struct
import zipfile
from email.message import EmailMessage

import openpyxl
from msgspec.structs import astuple

from moderator.editions.load import bundled
from moderator.inbox.letters import OWN_MAIL
from moderator.mail.incoming import read_letter
from moderator.reader.read import read as read_texts
from moderator.reader.reading import Situation

FIRST = "War Simultâneo · copa · Rodada 3"
LAST = "Moderador automático de War Simultâneo."
OURS = f"""{FIRST}

Olá, Ana! Responda a este e-mail com as suas ordens até quinta-feira. Por exemplo, Omsk 4 e Dudinka 1.

Omsk, 4; Dudinka, 1; Sibéria, 2; Tchita, 3; Mongólia, 1; Vladivostok, 2; Aral, 1; China, 5
DE PARA EXERCITOS
Omsk Mongólia 2
PRONTO

{LAST}"""
HEAD = b"From: Ana <ana@example.org>\nSubject: Re: [copa] Rodada 3\nMIME-Version: 1.0\n"


def our_mail():
    message = EmailMessage()
    message["From"] = "War Simultâneo <war@example.org>"
    message["To"] = "Ana <ana@example.org>"
    message["Reply-To"] = "war+token@example.org"
    message["Subject"] = "[copa] Rodada 3"
    message["Message-ID"] = "<1@example.org>"
    message.set_content(OURS)
    rows = "".join(f"<tr><td><p>{line}</p></td></tr>" for line in OURS.split("\n"))
    message.add_alternative(f"<html><body><table>{rows}</table></body></html>", subtype="html")
    message.add_attachment("Omsk, 4", filename="historico.txt")
    message.add_attachment(b"PK\x03\x04", "application", "zip", filename="log.zip")
    return message


def raw_mail(body, kind="text/plain"):
    content = body if isinstance(body, bytes) else body.encode()
    return HEAD + f"Content-Type: {kind}\n\n".encode() + content


def with_files(body, *files):
    """Each file is (name, content) or (name, content, type)."""
    message = EmailMessage()
    message["From"] = "ana@example.org"
    message.set_content(body)
    for name, content, *kind in files:
        message.add_attachment(content, *(*kind, "application/octet-stream")[0].split("/"), filename=name)
    return message.as_bytes()


def read(raw):
    return read_letter(raw, OWN_MAIL)


def written(letter):
    return [line for line in letter.lines if line]


def workbook(tabs, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    if change:
        change(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def repacked(content, members, method=zipfile.ZIP_DEFLATED):
    """The workbook with some of its members replaced."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", method) as new:
        for name, member in ({name: old.read(name) for name in old.namelist()} | members).items():
            new.writestr(name, member)
    return file.getvalue()


def with_tab(xml, **options):
    return repacked(workbook({"Plan1": [["Brasil", 3]]}), {"xl/worksheets/sheet1.xml": xml}, **options)


def winmail(*files):
    """Outlook's TNEF wrapper (MS-OXTNEF), with a short name for each file and its real one."""

    def attribute(level, key, value):
        return struct.pack("<BII", level, key, len(value)) + value + struct.pack("<H", sum(value) % 65536)

    packed = struct.pack("<IH", 0x223E9F78, 1) + attribute(1, 0x89006, struct.pack("<I", 0x10000))
    for name, content in files:
        wide = f"{name}\0".encode("utf-16-le")
        properties = struct.pack("<IHHII", 1, 0x1F, 0x3707, 1, len(wide)) + wide + bytes(-len(wide) % 4)
        short = f"{name[:4]}~1.{name.rpartition('.')[2][:3]}\0".upper().encode("cp1252")
        for key, value in {0x69002: bytes(14), 0x18010: short, 0x6800F: content, 0x69005: properties}.items():
            packed += attribute(2, key, value)
    return packed


def outcome(raw):
    """What a mail comes to: "automatic", or its orders in the order of play, and then its problems."""
    letter = read(raw)
    if letter.automatic:
        return "automatic"
    found = read_texts(letter, Situation(bundled(), {}))
    orders = (*found.orders.placements, *found.orders.attacks, *found.orders.moves)
    return [
        *(" ".join(map(str, astuple(order))) for order in orders),
        *(f"? {problem.text}" for problem in found.problems),
    ]
