"""Freezes a home in today's formats: python -m tests.formats.make FOLDER

Run it once for each new format. What it wrote before is never written again: that is what users have.
"""

import sys
import tempfile
from pathlib import Path

from moderator.admin.backup import back_up
from tests.hosting.world import World


def make(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        world = World(Path(scratch, "home"), creators=["davi@example.org"], defaults={"reminder": "2h"})
        world.new("antigo", edition="roma", rounds=1)
        world.play_out("antigo")
        world.new("jogo", rounds=2)
        world.play_step()
        world.answer(world.write_afresh("Davi", "CRIAR novo\nCONVIDAR Eva <eva@example.org>"), "SIM")
        world.write("Carla", "MENSAGEM TODOS: boa sorte")
        world.write("Ana", world.report("Ana").example)
        confirmation = world.write_afresh("Bruno", world.report("Bruno").example, "[jogo]")
        back_up(world.home, folder / "home.zip")
        (folder / "confirmation.eml").write_bytes(confirmation.raw)
        (folder / "invitation.eml").write_bytes(world.last("Eva").raw)
        (folder / "mailed-log.jsonl").write_text(world.report("Ana").log, "utf-8")
        (folder / "now.txt").write_text(world.now.isoformat())


if __name__ == "__main__":
    make(Path(sys.argv[1]))
