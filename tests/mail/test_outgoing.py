"""What is built is read back by the standard library's parser, which had no part in building it."""

import email
import email.policy
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from moderator.mail.headers import read_headers
from moderator.mail.outgoing import Attachment, Outgoing, build, picture_id

RECEIPT = Outgoing(
    sender="war@example.org",
    sender_name="War Simultâneo",
    recipient="ana@example.org",
    recipient_name='Silva, Ana "A"',
    reply_to="war+token@example.org",
    subject="[copa] Rodada 3: distribuição de exércitos até às 21h, atenção à situação no Japão",
    message_id="<1@example.org>",
    references=("<0@example.org>", f"<{'x' * 300}@example.org>"),
    in_reply_to=f"<{'x' * 300}@example.org>",
    date=datetime(2026, 7, 1, tzinfo=UTC),
    is_reply=True,
    language="pt",
    text="Olá!\nFrom here \n.\n--=_mixed\n",
)
LOG = Attachment("histórico.jsonl", "application/x-ndjson", b'{"a": 1}\n\xff')
REPORT = replace(RECEIPT, is_reply=False, html="<p>Olá</p>", pictures=(b"\x89PNG",), attachments=(LOG,))
FRAGMENTS = [
    "\r\nBcc: eve@example.org",
    "\n\n",
    "\x85",
    "\u2028",
    "\0",
    "\ud800",
    '"',
    "\\",
    "ç",
    "a",
    ",",
    ">",
]
AWKWARD = st.lists(st.sampled_from([*FRAGMENTS, "=?utf-8?q?=0ABcc:_x?=", "😀" * 90, "x" * 600])).map("".join)


def parsed(outgoing):
    return email.message_from_bytes(build(outgoing).replace(b"\r\n", b"\n"), policy=email.policy.default)


def test_a_receipt_reads_back():
    message = parsed(RECEIPT)
    assert message["Subject"] == RECEIPT.subject
    assert message["From"] == "War Simultâneo <war@example.org>"
    assert message["To"].addresses[0].display_name == RECEIPT.recipient_name
    assert message["Reply-To"].addresses[0].addr_spec == RECEIPT.reply_to
    assert message["Date"].datetime == RECEIPT.date
    assert message.get_content() == RECEIPT.text


def test_a_report_has_its_picture_beside_the_page_and_its_log_attached():
    message = parsed(REPORT)
    kinds = [part.get_content_subtype() for part in message.walk()]
    assert kinds == ["mixed", "alternative", "plain", "related", "html", "png", "x-ndjson"]
    *_, picture, log = message.walk()
    assert (picture["Content-ID"], picture.get_filename()) == (
        f"<{picture_id(picture.get_content())}>",
        "mapa.png",
    )
    assert (picture.get_content_disposition(), picture.get_content()) == ("inline", *REPORT.pictures)
    assert (log.get_filename(), log.get_content()) == (LOG.name, LOG.content)
    assert message.get_body(["plain"]).get_content() == REPORT.text
    assert not any(part.defects for part in message.walk())
    assert build(REPORT) == build(REPORT)


@pytest.mark.parametrize(("outgoing", "mark"), [(RECEIPT, "auto-replied"), (REPORT, "auto-generated")])
def test_other_programs_are_told_not_to_answer(outgoing, mark):
    message = parsed(outgoing)
    assert (message["Auto-Submitted"], message["X-Auto-Response-Suppress"]) == (mark, "All")
    assert read_headers(build(outgoing)).automatic


def test_long_ids_are_written_as_they_are():
    assert f"\r\nIn-Reply-To: {RECEIPT.in_reply_to}\r\n".encode() in build(RECEIPT)
    assert read_headers(build(RECEIPT)).references == RECEIPT.references[::-1]


def test_an_accented_domain_goes_in_ascii():
    assert parsed(replace(RECEIPT, recipient="ana@ação.example"))["To"].endswith("@xn--ao-siap.example>")


@given(AWKWARD)
def test_no_text_adds_a_field_a_recipient_or_a_part(text):
    texts = dict.fromkeys(
        ("sender_name", "recipient_name", "subject", "language", "text", "html"), f"a{text}"
    )
    references = ("<0@example.org>", text)
    outgoing = replace(REPORT, **texts, references=references, attachments=(Attachment(text, text, b""),))
    raw = build(outgoing)
    assert raw.isascii()
    assert all(len(line) <= 998 and b"\r" not in line and b"\n" not in line for line in raw.split(b"\r\n"))
    message = email.message_from_bytes(raw)
    assert [part.keys() for part in message.walk()] == [part.keys() for part in parsed(REPORT).walk()]
    assert read_headers(raw).recipients == (REPORT.recipient,)


def test_an_address_cannot_bring_another():
    raw = build(replace(RECEIPT, recipient="ana@example.org>,\r\nBcc: <eve@example.org"))
    assert "eve@example.org" not in read_headers(raw).recipients


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r")))
@example("é" * 200 + " \n" + "=" * 75 + "\n\t")
def test_any_body_reads_back(text):
    assert parsed(replace(RECEIPT, text=text + "\n")).get_content() == text + "\n"


def test_a_subject_that_looks_encoded_stays_text():
    assert parsed(replace(RECEIPT, subject="=?utf-8?q?x?="))["Subject"] == "=?utf-8?q?x?="
