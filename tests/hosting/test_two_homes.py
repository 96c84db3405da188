"""Of two homes on one mailbox, the one that was moved from stops."""

import shutil
from datetime import UTC, datetime

import pytest

from moderator.mail.maildir import MaildirInbox
from moderator.mail.transport import ServerTrouble
from tests.hosting.moving import copied, halted, obey, restored
from tests.hosting.operating import WITH_OPERATOR, command, do, run
from tests.hosting.playing import answered, dealt, place, stage, titled
from tests.hosting.test_servers import Hosted
from tests.hosting.world import PLAYERS


@pytest.mark.parametrize("way", ["restored", "copied"])
def test_the_home_that_was_moved_from_stops(make_world, tmp_path, way):
    old = dealt(make_world, WITH_OPERATOR)
    do(old, "backup", tmp_path / "war.zip")
    new = restored(old, tmp_path / "war.zip") if way == "restored" else copied(old)
    assert old.tick() == new.tick() == []
    place(new, "PRONTO")
    error = halted(old)
    assert "another home has taken over" in error
    assert halted(old) == error == command(old, "status").err
    mails = new.tick()
    assert (titled(mails, "attention"), answered(mails)) == (["Op"], list(PLAYERS))
    assert (stage(old), stage(new)) == ((1, "placement"), (1, "attack"))
    do(new, "status")

    obey(error)
    assert command(old, "tick").status == 0
    assert "taken over" in halted(new)
    assert stage(old) == (1, "attack")


def test_a_stopped_home_is_not_woken_by_touching_its_files(make_world):
    old = dealt(make_world)
    new = copied(old)
    new.tick()
    halted(old)
    (old.path / "tick.lock").unlink()
    halted(old)
    new.tick()


def test_a_home_from_before_there_were_signs_gives_way(make_world, tmp_path):
    old = dealt(make_world)
    old.home.store.remember(sign="", place="")
    next((old.path / "mail/inbox").glob("Moderator*")).unlink()
    do(old, "backup", tmp_path / "war.zip")
    new = restored(old, tmp_path / "war.zip")
    new.tick()
    halted(old)
    new.tick()


def test_a_mailbox_that_takes_no_sign_still_carries_games(make_world, monkeypatch):
    def refuse(*_):
        raise ServerTrouble("read-only", "refused")

    monkeypatch.setattr(MaildirInbox, "leave_sign", refuse)
    world = dealt(make_world)
    place(world, "PRONTO")
    world.tick()
    assert stage(world) == (1, "attack")


def test_on_a_real_server_one_answers_and_one_empty_folder_is_all_that_is_left(dovecot, tmp_path):
    hosted = Hosted(dovecot, tmp_path / "first")
    (report,) = hosted.tick()
    for name in ("second", "third"):
        old, hosted.path = hosted.path, shutil.copytree(hosted.path, tmp_path / name)
        assert hosted.tick() == []
        dovecot.send(hosted.ana, hosted.mailbox, bytes(report.reply("PASSO")))
        assert "taken over" in run("--home", old, "--now", datetime.now(UTC).isoformat(), "tick").err
        assert len(hosted.tick()) == 1
    with dovecot.client(hosted.mailbox) as client:
        (sign,) = [name for _, _, name in client.list_folders() if name not in ("INBOX", "Junk", "Sent")]
        assert client.folder_status(sign)[b"MESSAGES"] == 0
