"""Messages past each limit, and the costliest that we know of short of one."""

import base64

from tests.mail.making import FIRST, HEAD, LAST, raw_mail, repacked, with_files, with_tab, workbook
from tests.paths import SAMPLE_MAIL

MB = 1_000_000


def html(markup):
    return raw_mail(markup, "text/html")


def mixed(parts):
    return raw_mail(b"".join(b"--b\n" + part + b"\n" for part in parts), "multipart/mixed; boundary=b")


def nested(depth, content=b""):
    return (
        HEAD
        + b"".join(b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(depth))
        + content
    )


def encoded(kind, size):
    return b"Content-Type: %s\nContent-Transfer-Encoding: base64\n\n" % kind + base64.encodebytes(
        bytes(57)
    ) * (size // 77)


def photos():
    return mixed([b"\nPeru 2", *[encoded(b"image/jpeg; name=a.jpg", 6 * MB)] * 8])


def tab(xml):
    return with_tab(f"<worksheet><sheetData>{xml}</sheetData></worksheet>")


def rows(xml, times=1):
    return with_files("Peru 2", *[("a.xlsx", tab(xml))] * times)


def one_string_everywhere(cells):
    book = tab('<row><c t="s"><v>0</v></c></row>' * cells)
    strings = f"<sst><si><t>{'a' * MB}</t></si></sst>"
    return with_files("Peru 2", ("a.xlsx", repacked(book, {"xl/sharedStrings.xml": strings})))


def repeated_ods():
    book = (SAMPLE_MAIL / "sheets" / "ordens.fods").read_bytes()
    row = (
        b'<table:table-cell table:number-columns-repeated="999" office:value-type="float" office:value="1"/>'
    )
    rows = b'<table:table-row table:number-rows-repeated="999">%s</table:table-row>' % (row * 16) * 5
    return with_files("Peru 2", ("a.xlsx", book.replace(b"</table:table>", rows + b"</table:table>")))


def entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    xml = f'<!DOCTYPE a [<!ENTITY e0 "ha">{levels}]><Workbook a="b">&e10;</Workbook>'
    return with_files("Peru 2", ("a.xlsx", xml.encode()))


TOO_MUCH_FOR_CALAMINE = {
    "one string in 20,000 cells": lambda: one_string_everywhere(20_000),
    "far cells": lambda: rows('<row><c><v>1</v></c><c r="XFD1"><v>1</v></c></row>' * 5_000),
    "repeated cells": repeated_ods,
    "entities": entities,
}
PAST_A_LIMIT = {
    "51 MB": ("size", lambda: raw_mail(b"a" * 51 * MB)),
    "19 MB of encoded text": ("size", lambda: HEAD + encoded(b"text/html", 19 * MB)),
    "45 MB workbook": ("size", lambda: HEAD + encoded(b"x/y; name=a.xlsx", 45 * MB)),
    "huge header": ("headers", lambda: b"To: " + b"(" * MB + b"\n" + raw_mail("a")),
    "many headers": ("headers", lambda: b"To: a@b\n" * MB + raw_mail("a")),
    "long line": ("characters", lambda: raw_mail("a" * MB)),
    "many parts": ("parts", lambda: mixed([b"\na"] * 1_000)),
    "many boundaries": ("lines", lambda: mixed([b""] * MB)),
    "deep MIME": ("nesting", lambda: nested(5_000)),
    "deep HTML": ("nesting", lambda: html("<div>" * 50_000)),
    "many tags": ("lines", lambda: html("<b></b>" * 200_000)),
    "many lines": ("lines", lambda: raw_mail("\n" * MB)),
    "many new lines": ("lines", lambda: raw_mail("Peru 2\n" * 59_000)),
    "zip bomb": ("sheet", lambda: rows(" " * 30 * MB)),
    "several small bombs": ("sheet", lambda: rows(" " * MB, times=5)),
    "many cells": ("lines", lambda: rows("<row>" + "<c/>" * 900_000 + "</row>")),
    "one string everywhere": ("size", lambda: one_string_everywhere(5)),
    "many zip entries": (
        "parts",
        lambda: with_files(
            "", ("a.xlsx", repacked(workbook({"A": []}), dict.fromkeys(map(str, range(3_000)), "")))
        ),
    ),
    "wide CSV": ("lines", lambda: with_files("", ("a.csv", b";" * 1_900_000))),
}


def repeated(scrap, make=raw_mail, size=1_900_000):
    return lambda: make(scrap * (size // len(scrap.encode())))


EMPTY_ROWS = f"<worksheet><sheetData>{'<row/>' * 140_000}</sheetData></worksheet>"
COSTLY = {
    "48 MB of photos": photos,
    "49 MB of blank lines, nested": lambda: nested(19, b"Content-Type: image/png\n\n" + b"\n" * 49 * MB),
    "deep XML": lambda: rows("<a>" * 140_000 + "</a>" * 140_000),
    **TOO_MUCH_FOR_CALAMINE,
    "a far column": lambda: rows('<row><c r="XFD1"><v>1</v></c></row>' * 38_000),
    "190 workbooks": lambda: rows("<row><c><v>1</v></c></row>", times=190),
    "bare blockquotes": lambda: html("<blockquote>a</blockquote>" * 29_000),
    "quotes with a foot": lambda: html(f"<blockquote cite>{LAST}<br>a</blockquote>" * 19_000),
    "a long foot": lambda: html(f"<blockquote cite>{LAST}{'<br>Peru 2' * 29_000}"),
    "empty rows": lambda: rows("<row/>" * 140_000),
    "stray bytes": lambda: raw_mail(b"\xe9a" * 900_000),
    "unmatched end tags": lambda: html("<div>" * 390 + "</p>" * 59_000),
    "empty cells": lambda: html("<table><tr>" + "<td>a" * 59_000),
    "long attributes": lambda: html("<p " + "a=b " * 400_000 + ">"),
    "styled tags": lambda: html(("<p style='" + "text-decoration:" * 2 + "'>") * 40_000),
    "merged cells": lambda: html("<table><tr>" + "<td rowspan=999>a" * 150 + "<tr><td>" * 20_000),
    "first lines": lambda: raw_mail(f"{FIRST}\n{'De: a' * 70}\n{LAST}\n" * 4_000),
    "cells, one a line": lambda: raw_mail(
        "1\n" + "".join(f"Brasl{'abcdefghij'[n % 10] * (n // 10 % 30)}\n" for n in range(990))
    ),
    "orders after empty rows": lambda: with_files(
        "".join(f"Brasl{n} Argelya xyzzy {n}\n" for n in range(990)), ("a.xlsx", with_tab(EMPTY_ROWS))
    ),
    "orders": lambda: raw_mail("Brasil Argélia 3\n" * 999),
    "orders in a signature": lambda: raw_mail("-- \n" + "Brasil Argelia 3 xyzzy qwert plugh\n" * 999),
    "orders in many tabs": lambda: with_files(
        "",
        (
            "a.xlsx",
            workbook(
                {f"Ataques {n}": [[f"Brasl{n} Argelya xyzzy", row] for row in range(12)] for n in range(80)}
            ),
        ),
    ),
    **{
        f"lines of {scrap!r}": repeated(scrap, size=min(1_900_000, 59_000 * len(scrap) // scrap.count("\n")))
        for scrap in (
            "De: a\n",
            "Em 1 Em 1\n",
            "Para: a\nDe: b\n",
            "Em 1 1:00 escreveu:\na\n>\n",
            f"a\n{LAST}\n",
            "Van: a@b\n",
            "2026 9:00 a@b\n",
            "Esta mensagem\n",
        )
    },
    **{
        f"a line of {scrap!r}": repeated(scrap)
        for scrap in (
            "-",
            " ",
            "@",
            "a",
            "<",
            "De:",
            "Em 1",
            "\u0301",
            "Ã©",
            FIRST,
            "War Simultaneo ",
            "[cid:",
            "<http:",
            "Rua A ",
            "this is an automatic ",
        )
    },
    **{f"HTML of {scrap!r}": repeated(scrap, html) for scrap in ("&", "&a", "&#10;", ";base64,")},
    **{
        f"open {scrap!r}": repeated(scrap, html, 250_000)
        for scrap in ('<a b="', "<!-- ", "<style ", "<a b='>\"")
    },
    **{
        f"{name} of {scrap!r}": repeated(
            scrap, lambda text, name=name: f"{name}: {text}\n".encode() + raw_mail("a"), 240_000
        )
        for name in ("From", "Content-Type", "Subject")
        for scrap in ("(", '"', "a,", "=?a?q?", "; a*1=")
    },
}
