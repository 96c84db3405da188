import csv
import io
import zipfile
from datetime import date
from email.message import EmailMessage

import pytest

from moderator.mail.incoming import Sheet, read_file
from tests.mail.heavy import MB, encoded
from tests.mail.making import (
    FIRST,
    HEAD,
    LAST,
    OURS,
    raw_mail,
    read,
    repacked,
    with_files,
    with_tab,
    workbook,
)

ROWS = [
    ["Ordens, rodada 3"],
    [],
    ["De", "Para", "Exércitos"],
    ["Sudão", "África do Sul", 2],
    ["", "Índia", 1],
]
LINES = ("Ordens, rodada 3", "", "De\tPara\tExércitos", "Sudão\tÁfrica do Sul\t2", "\tÍndia\t1")


def attached(*file):
    return read(with_files("Segue.", file))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "mac-roman", "cp850"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(("quoting", "newline"), [(csv.QUOTE_MINIMAL, "\r\n"), (csv.QUOTE_ALL, "\r")])
def test_csv_however_it_is_saved(encoding, separator, quoting, newline):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=newline).writerows(
        [[], *ROWS, ["", ""]]
    )
    assert attached("Ordens.CSV", file.getvalue().encode(encoding)).sheet_lines == LINES


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ("Peru;1,20E+01", ("Peru\t12",)),
        ("sep=:\nPeru:2", ("Peru\t2",)),
        ('"Peru;2\nEgito;1', ("Peru\t2", "Egito\t1")),
        ('"Nova\nYork",2', ("Nova York\t2",)),
        ('"Peru 2\nEgito 1",', ("Peru 2", "Egito 1")),
        ("Peru;2,0\nEgito;1,0", ("Peru\t2,0", "Egito\t1,0")),
    ],
)
def test_odd_csv(content, lines):
    assert attached("a.csv", content.encode()).sheet_lines == lines


@pytest.mark.parametrize("name", ["ordens.xlsx", "ordens.csv", "ordens.xls"])
def test_a_workbook_under_any_name(name):
    assert attached(name, workbook({"Plan1": ROWS})).sheets == (Sheet("Plan1", LINES),)


def test_only_what_the_owner_sees_is_read():
    def hide(book):
        book["Rascunho"].sheet_state = "hidden"
        book["B"].row_dimensions[1].hidden = True

    tabs = {"A": [["Peru", 2.0]], "Rascunho": [["Omsk", 1]], "B": [["Omsk", 1], ["Egito", 1]], "Vazia": []}
    assert attached("a.xlsx", workbook(tabs, hide)).sheets == (
        Sheet("A", ("Peru\t2",)),
        Sheet("B", ("Egito\t1",)),
    )


def test_cells_that_are_no_number_of_armies_do_not_become_one():
    def percent(book):
        book["A"]["E1"].number_format = "0%"

    content = workbook({"A": [[date(2026, 4, 3), True, "=1+2", 2.5, 0.5]]}, percent)
    assert attached("a.xlsx", content).sheet_lines == ("03/04/2026\tTRUE\t#N/A\t2.5\t0.5",)


def test_workbooks_of_other_programs():
    xml = (
        '<x:worksheet xmlns:x="a"><x:sheetData><x:row><x:c t="inlineStr"><x:is><x:r><x:t>Pe</x:t></x:r>'
        "<x:r><x:t>ru</x:t></x:r></x:is></x:c><x:c><x:f>1+1</x:f><x:v>2</x:v></x:c></x:row></x:sheetData></x:worksheet>"
    )
    assert attached("a.xlsx", with_tab(xml)).sheet_lines == ("Peru\t2",)


@pytest.mark.parametrize(
    "file",
    [
        ("a.xls", b"\xd0\xcf\x11\xe0"),
        ("a.ods", b"PK\x03\x04"),
        ("ordens ç.pdf", b"%PDF"),
        ("a.csv", b"\xd0\xcf\x11\xe0"),
        ("a.xlsx", b""),
        ("a.xlsx", workbook({"A": ROWS})[:-40]),
        ("a.xlsx", with_tab("<worksheet>")),
        ("a.xlsx", with_tab('<!DOCTYPE a [<!ENTITY b "c">]><worksheet>&b;</worksheet>')),
        ("a.xlsx", repacked(workbook({"A": ROWS}), {}, zipfile.ZIP_BZIP2)),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_named(file):
    assert attached(*file).unread == read_file(*file).unread == (file[0],)


def pasted(markup, size=10):
    """A picture inside the HTML, where `markup` has {}."""
    message = EmailMessage()
    message.set_content(markup.format("<img src='cid:1@a'>"), subtype="html")
    message.add_related(bytes(size), "image", "png", cid="<1@a>", filename="image001.png")
    return message.as_bytes()


@pytest.mark.parametrize(
    ("raw", "named"),
    [
        (pasted("Peru 2<br>Ana{}"), False),
        (pasted("PRONTO<br>Ana{}"), False),
        (pasted(f"<blockquote type=cite>{FIRST}{{}}{LAST}</blockquote>", 300_000), False),
        (pasted("Peru 2{}", 300_000), True),
        (pasted("Peru 2, e os ataques no print:{}"), True),
        (pasted("Segue.{}"), True),
        (pasted("{}Enviado do meu iPhone"), True),
        (pasted(f"<blockquote type=cite>{FIRST}<br>{LAST}</blockquote>{{}}"), True),
    ],
    ids=range(8),
)
def test_a_picture_in_the_text_is_named_unless_it_is_a_logo_or_our_map(raw, named):
    assert read(raw).unread == ("image001.png",) * named


def test_a_film_is_named_and_not_opened():
    letter = read(HEAD + encoded(b"video/mp4; name=a.mp4", 25 * MB))
    assert letter.unread == ("a.mp4",)


@pytest.mark.parametrize("name", ["smime.p7s", "Ana.vcf", "convite.ics", "signature.asc"])
def test_what_programs_attach_is_passed_over(name):
    assert attached(name, b"BEGIN").unread == ()


@pytest.mark.parametrize(
    "name", ["historico.txt", "histórico (1).txt", "History.TXT", "log.jsonl.txt", "log.zip"]
)
def test_our_own_attachments_are_passed_over(name):
    letter = attached(name, b"Omsk 4")
    assert (letter.sheets, letter.unread) == ((), ())


def test_a_text_file_is_read_without_our_mail_in_it():
    assert attached("ordens.txt", f"Peru 2\n{OURS}".encode()).sheet_lines == ("Peru 2",)


def test_a_files_name_is_one_short_line_without_folders():
    kind = "application/pdf; name*=utf-8''..%2F..%5Ca%0D%0Ab%1B.pdf"
    assert read(raw_mail("%PDF", kind)).unread == ("a b.pdf",)
