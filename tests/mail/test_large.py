"""Large mail comes without its photos, from a Maildir and from Dovecot, and reads as it would have whole."""

import resource
import subprocess
import sys
from base64 import encodebytes

import pytest

from moderator.home.config import INBOX, SENT
from moderator.mail import imap, maildir, slim
from moderator.mail.imap_link import ImapLink
from moderator.mail.incoming import read_letter
from moderator.mail.maildir import deliver
from tests.hosting.operating import run
from tests.hosting.playing import says
from tests.hosting.world import Mail
from tests.mail.test_transports import mailbox, on_dovecot, on_maildir  # noqa: F401
from tests.paths import ISLANDS, SAMPLE_MAIL

CAP = 192 * 2**20
HEAD = b"From: ana@example.org\nSubject: Ordens\nMIME-Version: 1.0\n"


def file(name, kind, size, content=None):
    head = f'Content-Type: {kind}\nContent-Disposition: inline; filename="{name}"'
    head += "\nContent-Transfer-Encoding: base64"
    return f"{head}\n\n".encode() + encodebytes(content or b"\xff\xd8\xff\0" * (size * 57 // 78 // 4))


def text(words, kind="plain"):
    return f"Content-Type: text/{kind}; charset=utf-8\n\n{words}".encode()


def together(kind, *parts):
    opening = f"\n--{kind}\n".encode()
    return (
        opening.join([f"Content-Type: multipart/{kind}; boundary={kind}\n".encode(), *parts])
        + opening[:-1]
        + b"--\n"
    )


def fetched(mailbox, body):  # noqa: F811
    mailbox.receive(HEAD + body)
    ((message,),) = [batch.messages for batch in mailbox.poll()]
    return message


def test_the_text_and_the_sheet_come_and_the_rest_is_named(mailbox, monkeypatch):  # noqa: F811
    downloaded, fetch = [], ImapLink.fetch
    monkeypatch.setattr(ImapLink, "fetch", lambda *ask: downloaded.append(fetch(*ask)) or downloaded[-1])
    page = together("related", text("<p>Peru 2</p>", "html"), file("praia ç.jpg", "image/jpeg", 900_000))
    body = together(
        "mixed",
        together("alternative", text("Peru 2"), page),
        file("filme.mp4", "video/mp4", 900_000),
        file("ordens.csv", "application/octet-stream", 0, b"Brasil;3\n"),
        text("Chile 1"),
    )
    message = fetched(mailbox, body)
    letter = read_letter(message.raw)
    assert letter == read_letter(HEAD + body)
    assert (letter.lines, letter.sheet_lines) == (("Peru 2", "Chile 1"), ("Brasil\t3",))
    assert letter.unread == ("praia ç.jpg", "filme.mp4")
    assert len(message.raw) + len(repr(downloaded)) < 10_000


def test_a_mail_that_is_only_a_photo(mailbox):  # noqa: F811
    message = fetched(mailbox, file("foto.jpg", "image/jpeg", 1_100_000))
    assert (read_letter(message.raw).unread, len(message.raw) < 1_000) == (("foto.jpg",), True)


def test_what_is_needed_but_too_large(mailbox, monkeypatch):  # noqa: F811
    monkeypatch.setattr(slim, "MAX_OPENED_BYTES", 600_000)
    long = "x" * 70 + "\n"
    parts = (
        together("alternative", text("Peru 2"), text(long * 9_000, "html")),
        file("a.csv", "text/csv", 700_000),
    )
    letter = read_letter(fetched(mailbox, together("mixed", *parts)).raw)
    assert (letter.lines, letter.unread) == (("Peru 2",), ("a.csv",))
    assert fetched(mailbox, text(long * 16_000)).oversize
    assert fetched(mailbox, together("mixed", *[file("a.jpg", "image/jpeg", 5_000)] * 250)).oversize


def test_every_sample_reads_the_same_when_it_is_fetched_in_parts(mailbox, monkeypatch):  # noqa: F811
    for module in (imap, maildir):
        monkeypatch.setattr(module, "WHOLE_BYTES", 0)
    samples = [path.read_bytes() for path in sorted(SAMPLE_MAIL.glob("*.eml"))]
    mailbox.receive_all(samples)
    messages = [message for batch in mailbox.poll() for message in batch.messages]
    for message, sample in zip(messages, samples, strict=True):
        assert read_letter(message.raw) == read_letter(sample), sample[:600]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(("has_server", "sheet_bytes"), [(False, 0), (True, 0), (True, 19_000_000)])
def test_orders_beside_49_mb_of_photos_count_under_a_memory_cap(request, tmp_path, has_server, sheet_bytes):
    def tick():
        program = [sys.executable, "-m", "moderator", "--home", tmp_path, "tick"]
        done = subprocess.run(
            program,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
        )
        assert (done.returncode, done.stderr) == (0, b"")
        if has_server:
            return [Mail(raw) for raw in dovecot.new_mail(ana)]
        return [Mail(path.read_bytes()) for path in sorted((tmp_path / SENT / "new").iterdir())]

    if has_server:
        dovecot = request.getfixturevalue("dovecot")
        ana, address = dovecot.address("ana"), dovecot.make_home(tmp_path).address
    else:
        ana = "ana@example.org"
        run("init", tmp_path, "--address", "war@example.org")
    run("--home", tmp_path, "new", "jogo", "--edition", ISLANDS, "--computers", 2, "--player", ana)
    (report,) = tick()
    files = [file(f"IMG_{number}.jpg", "image/jpeg", (49_000_000 - sheet_bytes) // 7) for number in range(7)]
    files += [file("plano.xlsx", "application/octet-stream", sheet_bytes)] if sheet_bytes else []
    head = f"From: {ana}\nSubject: Re: {report.subject}\nMIME-Version: 1.0\n".encode()
    raw = head + together("mixed", text(report.example.replace("PRONTO", "")), *files)
    assert len(raw) > 48_000_000
    dovecot.append(address, raw) if has_server else deliver(tmp_path / INBOX, raw)
    receipt = tick()[-1]
    assert "recibo" in receipt.subject
    assert says(receipt, report.example.split(",")[0]) and says(receipt, "IMG_0.jpg")
    assert "awaiting nobody" in run("--home", tmp_path, "status").out
    assert (tmp_path / "moderator.db").stat().st_size < 2 * sheet_bytes + 2_000_000
