"""Spreadsheets in each format. LibreOffice Calc 7.4 saved those in tests/data/mail/sheets."""

import io
import zipfile

import pytest

from moderator.mail.incoming import Sheet, read_file
from tests.mail.making import outcome, read, winmail, with_files, workbook
from tests.paths import SAMPLE_MAIL

FORMATS = ["xlsx", "xls", "ods", "fods", "xml"]
PERU = workbook({"A": [["Peru", 2]]})
XML_2003 = """<?xml version="1.0" encoding="{}"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="Colocação"><Table><Row>
<Cell><Data ss:Type="String">Peru</Data><Comment><Data>Omsk 1</Data></Comment></Cell>
<Cell><Data ss:Type="Number">2.0</Data></Cell></Row></Table></Worksheet></Workbook>"""


def saved(ending):
    return (SAMPLE_MAIL / "sheets" / f"ordens.{ending}").read_bytes()


def rewritten(name=str, content=lambda member: member):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(PERU)) as old, zipfile.ZipFile(file, "w") as new:
        for path in filter(name, old.namelist()):
            new.writestr(name(path), content(old.read(path)))
    return file.getvalue()


@pytest.mark.parametrize("name", ["ordens.{}", "ordens.xls", "ordens"])
@pytest.mark.parametrize("ending", FORMATS)
def test_what_the_owner_sees_is_read_whatever_the_name(ending, name):
    """The file also has a hidden tab, two hidden rows, a comment, a formula and a merged cell."""
    # LibreOffice leaves out of the XML of 2003 that a tab is hidden. Excel says it so.
    hidden = b"<x:WorksheetOptions><x:Visible>SheetHidden</x:Visible></x:WorksheetOptions>"
    content = saved(ending).replace(b"<x:WorksheetOptions/>", hidden, 1)
    orders, moves, cells = read(with_files("Segue.", (name.format(ending), content))).sheets
    placements = ("Território\tExércitos", "Suécia\t2", "Moscou\t3")
    attacks = ("De\tPara\tExércitos", "Moscou\tAral\t2", "\tPolônia\t1")
    assert orders == Sheet("Ordens", (*placements, "", *attacks, "Boa sorte"))
    assert moves == Sheet("Remanejamento", ("Suécia\tMoscou\t1",))
    assert cells.lines == ("03/04/2026\t2.5\t2\t2\tPeru", "Peru" if ending == "xls" else "Peru\t#DIV/0!")


@pytest.mark.parametrize("ending", FORMATS)
def test_a_workbook_that_is_not_in_a_mail(ending):
    assert "Suécia\t2" in read_file("-", saved(ending)).sheet_lines


@pytest.mark.parametrize(
    "content",
    [
        rewritten(lambda path: path.replace("/", "\\")),
        rewritten(str.upper),
        rewritten(lambda path: f"/{path}"),
        rewritten(lambda path: path if path.startswith("xl/") else ""),
        rewritten(lambda path: path.replace("xl/", "wb/"), lambda xml: xml.replace(b"xl/", b"wb/")),
        rewritten(content=lambda xml: xml.replace(b"/xl/worksheets", b"./worksheets")),
        rewritten(content=lambda xml: xml.replace(b"/xl/worksheets", b"../xl/worksheets")),
        rewritten(content=lambda xml: xml.decode().encode("utf-16")),
        workbook({"A": [["Peru", 2]]}, lambda book: book["A"].cell(1_048_576, 16_384, " ")),
        b"<html><body><table><tr><td>Peru</td><td>2</td></tr></table></body></html>",
        b"Peru\t2\r\n",
        XML_2003.format("windows-1252").encode("cp1252"),
        XML_2003.format("UTF-16").encode("utf-16"),
    ],
    ids=range(13),
)
def test_odd_files_that_excel_opens(content):
    assert outcome(with_files("Segue.", ("a.xls", content))) == ["peru 2"]


@pytest.mark.parametrize(
    ("summary", "heads", "sheet", "table"),
    [
        (
            "Export Summary",
            ["Numbers Sheet Name", "Numbers Table Name", "Excel Worksheet Name"],
            "Sheet",
            "Table",
        ),
        ("Resumo", ["Folha do Numbers", "Tabela do Numbers", "Planilha do Excel"], "Folha", "Tabela"),
        ("Übersicht", ["Numbers-Blattname", "Numbers-Tabellenname", "Excel-Blattname"], "Blatt", "Tabelle"),
    ],
)
def test_an_export_from_numbers(summary, heads, sheet, table):
    title = f"{sheet} 1 - {table} 1"
    tabs = {
        summary: [[], ["", *heads], ["", f"{sheet} 1"], ["", "", f"{table} 1", title]],
        title: [[f"{table} 1"], ["Peru", 2]],
    }
    assert outcome(with_files("", ("a.xlsx", workbook(tabs)))) == ["peru 2"]
    assert outcome(with_files("", ("a.xlsx", workbook({f"{sheet} 1": tabs[title]})))) == ["peru 2"]
    assert outcome(with_files("", ("a.csv", f"{table} 1\nPeru;2".encode()))) == ["peru 2"]


@pytest.mark.parametrize(
    ("packed", "found"),
    [
        (winmail(("ordens.xlsx", PERU)), ["egito 1", "peru 2"]),
        (
            winmail(("ordens.csv", b"Peru;2"), ("más notícias.pdf", b"%PDF")),
            ["egito 1", "peru 2", "? más notícias.pdf"],
        ),
        (winmail(("historico.txt", b"Omsk 4")), ["egito 1"]),
        (winmail(), ["egito 1"]),
        (winmail(("ordens.xlsx", PERU))[:-300], ["egito 1", "? winmail.dat"]),
    ],
    ids=range(5),
)
def test_winmail(packed, found):
    assert outcome(with_files("Egito 1", ("winmail.dat", packed, "application/ms-tnef"))) == found


@pytest.mark.parametrize(
    "file",
    [
        ("ordens.xml", b"<ordens/>", "text/xml"),
        ("ordens.json", b"{}", "application/json"),
        ("audio.m4a", b"\0\0\0 ftypM4A", "audio/mp4"),
        ("IMG_1.jpg", b"\xff\xd8\xff", "image/jpeg"),
        ("ordens.eml", b"From: a@b.c\n\nPeru 2", "application/octet-stream"),
        ("ordens.numbers", rewritten(lambda path: f"Index/{path}.iwa")),
        ("ordens", bytes(range(256))),
        ("vazia.csv", b""),
        ("vazia.xlsx", workbook({"A": []})),
    ],
    ids=lambda file: file[0],
)
def test_what_cannot_be_read_is_named_even_beside_orders(file):
    assert outcome(with_files("Egito 1", file)) == ["egito 1", f"? {file[0]}"]
