"""`moderator verify`."""

import io
import zipfile
from random import Random

import pytest

from moderator.cli.main import main
from moderator.errors import ModeratorError
from moderator.record import files
from tests.record.forgery import edited, places
from tests.record.logs import Table


def plain(lines):
    return "".join(f"{line}\n" for line in lines).encode()


def zipped(content, name="log.jsonl", method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def verify(log, earlier=None):
        (tmp_path / "log").write_bytes(log)
        (tmp_path / "earlier").write_bytes(earlier or b"")
        return main(["verify", "log", *(["--against", "earlier"] if earlier else [])]), *capsys.readouterr()

    return verify


@pytest.mark.parametrize("pack", [bytes, zipped, lambda content: b"\xef\xbb\xbf" + content], ids=range(3))
def test_a_running_game_says_what_must_wait(run, pack):
    table = Table(1).play(1)
    code, out, err = run(pack(plain(table.log("azul"))))
    assert (code, err) == (0, "")
    assert "running, in round 2" in out
    assert table.head.chain in out
    assert "Cannot be checked yet" in out


def test_a_finished_game_extends_a_mailed_copy_and_lists_take_backs(run):
    table = Table(1).play(1)
    mailed = table.log("azul")
    table.take_back("redo")
    table.stop("draw")
    code, out, _ = run(plain(table.log()), zipped(plain(mailed)))
    assert code == 0
    assert "finished" in out and "extends earlier" in out and "attack of round 1 (redo)" in out
    assert "Cannot" not in out


def test_a_fault_is_one_line_with_its_file_and_line(run):
    log = Table(1).play(1).log()
    index = places(log, "battle")[0]
    forged = plain(edited(log, index, dice="6:6"))
    for name, logs in ("log", [forged]), ("earlier", [plain(log), forged]):
        code, out, err = run(*logs)
        assert (code, out, err.count("\n")) == (1, "", 1)
        assert err.startswith(f"moderator: {name}: line {index + 1}: the rules give")
    assert "log: line 1: it differs" in run(plain(log), plain(Table(2).log()))[2]
    assert f"log: line {index + 2}: " in run(b"\n" + forged)[2]


NO_LOGS = {
    "line 1: the log is empty": b" \n\n",
    "line 1: not a log entry": Random(1).randbytes(99_999),
    "line 1: a log begins with": b'{"n":1,"type":"drew","seat":"azul","check":""}',
    "no log.jsonl in it": zipped(b"", "other.txt"),
    "damaged": zipped(b"{}")[:40],
    "unusual compression": zipped(b"{}", method=zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("message", NO_LOGS)
def test_a_file_that_is_no_log(run, message):
    code, _, err = run(NO_LOGS[message])
    assert (code, err.count("\n")) == (1, 1)
    assert message in err


def test_a_log_past_the_limit_is_refused_plain_or_zipped(run, monkeypatch):
    monkeypatch.setattr(files, "_LARGEST_LOG", 1000)
    for content in b"\n" * 1001, zipped(b"\n" * 1001):
        assert "more than 1,000 bytes" in run(content)[2]


def test_a_zip_with_any_byte_damaged_reads_the_same_or_is_refused():
    sound = zipped(b"some lines\n" * 9)
    for index in range(4, len(sound)):
        for flip in 0x01, 0x80, 0xFF:
            try:
                text = files.log_text(sound[:index] + bytes([sound[index] ^ flip]) + sound[index + 1 :])
            except ModeratorError:
                continue
            assert text == "some lines\n" * 9
