"""What strangers send takes no room."""

import zipfile
from random import Random

import pytest

from tests.hosting.operating import do
from tests.hosting.playing import dealt, send
from tests.hosting.world import letter


def with_a_picture(number, text):
    mail = letter(f"{text}\n\nbugiganga", From=f"eve{number}@example.org", Subject="[jogo] oferta")
    mail.add_attachment(Random(number).randbytes(200_000), "image", "jpeg", filename="a.jpg")
    return mail


@pytest.mark.parametrize("text", ["Compre já", "ASSISTIR jogo"])
def test_it_stays_in_neither_the_database_nor_a_backup_and_is_still_a_duplicate(make_world, tmp_path, text):
    world = dealt(make_world)
    mails = [with_a_picture(number, text) for number in range(20)]
    for mail in mails:
        world.post(mail)
    answers = world.tick(hours=1)
    assert len(answers) == len(mails)
    do(world, "backup", tmp_path / "backup.zip")
    copy = zipfile.ZipFile(tmp_path / "backup.zip").read("moderator.db")
    assert len(copy) < 1_000_000 and b"bugiganga" not in copy
    assert sum(path.stat().st_size for path in world.path.glob("moderator.db*")) < 1_000_000

    for mail in mails:
        world.post(mail)
    assert world.tick(hours=1) == []
    assert world.home.store.inbox.count() == len(mails)
    assert any(mail.log for mail in send(world, answers[0], "SIM")) == (text == "ASSISTIR jogo")
