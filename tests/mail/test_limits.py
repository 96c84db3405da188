"""Past a limit, a refusal; short of it, no bytes crash the reader. tests/benchmarks/reading.py times them."""

import base64
import itertools
import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.inbox.letters import OWN_MAIL
from moderator.mail.apart import run_apart
from moderator.mail.headers import read_headers
from moderator.mail.incoming import Refused, read_file
from moderator.mail.limits import Budget, Unreadable
from tests.mail.heavy import MB, PAST_A_LIMIT, TOO_MUCH_FOR_CALAMINE, photos
from tests.mail.making import FIRST, LAST, raw_mail, read, winmail, with_tab, workbook
from tests.paths import SAMPLE_MAIL

SAMPLES = [path.read_bytes() for path in sorted(SAMPLE_MAIL.glob("*.eml"))]
WORKBOOKS = [path.read_bytes() for path in sorted(SAMPLE_MAIL.glob("sheets/*"))]
SCRAPS = [
    *(FIRST, LAST, "\n", "\n", "> ", "-- \n", "De: a@b\n", "Data: 1\n", "Em 10/03/2026 09:00, ", "escreveu:"),
    *("<table>", "<tr>", "<td>", "</td>", "</tr>", "</table>", "<p>"),
    *("</p>", "<pre>", "<br>", "&#x", '"', "<"),
    *("<blockquote>", "</blockquote>", "Peru 2", "sep=", ";", "--b\n", "--b--"),
    *("=?utf-8?b?", "?=", "\0", " "),
]
CELLS = [
    '<row r="x">',
    "<row>",
    "</row>",
    '<c t="s"><v>9</v></c>',
    "<c><v>nan</v></c>",
    '<c r="!"><v>1</v></c>',
]


@st.composite
def damaged(draw, originals):
    content = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(content)))
        patch = draw(st.binary(max_size=8) | st.sampled_from(SCRAPS).map(str.encode))
        content = content[:at] + patch + content[at + draw(st.sampled_from([0, len(patch), 200])) :]
    return content


def assert_read_or_refused(name, content):
    with suppress(Refused):
        letter = read_file(name, content, OWN_MAIL)
        for line in (*letter.lines, *letter.sheet_lines, *letter.signature, *letter.unread):
            assert line.encode().splitlines() in ([], [line.encode()])
            assert "\0" not in line


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_refused(case):
    limit, make = PAST_A_LIMIT[case]
    with pytest.raises(Refused) as refusal:
        read(make())
    assert refusal.value.limit == limit


def test_a_reply_with_phone_photos_is_normal():
    letter = read(photos())
    assert (letter.lines, letter.unread) == (("Peru 2",), ("a.jpg",))


def test_a_photo_pasted_into_the_html_is_normal():
    picture = base64.b64encode(bytes(3_000_000)).decode()
    assert read(raw_mail(f'Peru 2<img src="data:image/jpeg;base64,{picture}">', "text/html")).lines == (
        "Peru 2",
    )


def test_automatic_mail_is_never_refused():
    assert read(b"Auto-Submitted: auto-replied\n" + raw_mail("a\n" * 100_000)).automatic


@settings(max_examples=120)
@given(st.binary() | damaged(SAMPLES))
def test_no_message_crashes_the_reader(raw):
    assert "\n" not in read_headers(raw).subject
    assert_read_or_refused("a.eml", raw)


@settings(max_examples=120)
@given(st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join))
def test_no_text_crashes_the_reader(text):
    for name in ("a.txt", "a.html", "a.csv"):
        assert_read_or_refused(name, text.encode())
    for kind in ("text/plain; format=flowed", "multipart/mixed; boundary=b", text):
        assert_read_or_refused("a.eml", raw_mail(text, kind))


@pytest.mark.parametrize("case", TOO_MUCH_FOR_CALAMINE)
def test_a_workbook_that_takes_too_much_is_named_and_the_text_counts(case, capfd):
    letter = read(TOO_MUCH_FOR_CALAMINE[case]())
    assert (letter.lines, letter.unread) == (("Peru 2",), ("a.xlsx",))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("work", [os.abort, lambda: bytes(500 * MB), lambda: sum(itertools.count())])
def test_a_crash_a_huge_allocation_or_an_endless_loop_ends_only_its_own_process(work):
    with pytest.raises(Unreadable):
        run_apart(lambda: work() and b"done", Budget())


@settings(max_examples=120)
@given(damaged([workbook({"A": [["Peru", 2]]}), winmail(("a.csv", b"Peru;2")), *WORKBOOKS]))
def test_no_workbook_crashes_the_reader(content):
    assert_read_or_refused("a.xlsx", content)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(CELLS), max_size=3).map("".join))
def test_no_cells_crash_the_reader(cells):
    assert_read_or_refused(
        "a.xlsx", with_tab(f"<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>")
    )
