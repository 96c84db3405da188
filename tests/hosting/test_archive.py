"""The home's games/ folder, `export` and `import`."""

import json
import sqlite3
from contextlib import closing

from moderator.record.verify import verify
from tests.hosting.operating import do, refusal
from tests.hosting.playing import dealt, game

FILES = ["historico.txt", "index.html", "log.jsonl", "mapa.png"]


def published(*folders):
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return b"".join(path.read_bytes() for path in files).decode(errors="replace")


def test_a_running_game_publishes_no_secret(make_world, tmp_path):
    world = dealt(make_world, players=["Anacleta", "Brunilda", "Carlota"], anonymous="yes")
    for _ in range(2):
        world.play_step()
    world.write("Anacleta", "Farol 765")
    do(world, "export", "jogo", tmp_path / "out")
    text, store = published(world.path / "games", tmp_path / "out"), world.home.store
    private = [line for (line,) in store._sql("SELECT line FROM events WHERE audience != ''")]
    tokens = [token for (token,) in store._sql("SELECT token FROM tokens")]
    keys = [game(world).secret, game(world).phase_secret, game(world).head.sealed]
    assert len(private) > 6
    for secret in [
        *private,
        *tokens,
        *keys,
        "Anacleta",
        "Brunilda",
        "Carlota",
        "@example.org",
        '"farol",765',
    ]:
        assert secret not in text
    with closing(sqlite3.connect(tmp_path / "out/game.sqlite")) as tables:
        assert not any(any(row) for row in tables.execute("SELECT objective, identity FROM players"))
    assert sorted(path.name for path in (world.path / "games/jogo").iterdir()) == FILES
    assert world.verify().head.chain == game(world).head.chain

    do(world, "abort", "jogo")
    world.tick()
    text = published(world.path / "games")
    assert all(secret in text for secret in [*private, keys[0], "Anacleta"])
    assert not any(secret in text for secret in [*tokens, "@example.org"])


def test_a_finished_game_moves_to_another_home(make_world, tmp_path):
    world, other, out = dealt(make_world, rounds=1), make_world(), tmp_path / "out"
    do(world, "export", "jogo", out)
    assert "has not ended" in refusal(other, "import", out)
    world.play_out()
    do(world, "export", "jogo", out)
    log = (out / "log.jsonl").read_text("utf-8")
    assert verify(log).finished
    (tmp_path / "forged.jsonl").write_text(log.replace("Bruno", "Breno"), "utf-8")
    assert "line 1" in refusal(other, "import", tmp_path / "forged.jsonl")
    assert "cannot name a game" in refusal(other, "import", out, "--name", "../fora")

    do(other, "import", out / "log.jsonl")
    assert (other.path / "games/jogo/log.jsonl").read_text("utf-8") == log
    assert json.loads(do(other, "show", "jogo", "--json")) == json.loads(do(world, "show", "jogo", "--json"))
    assert "already a game" in refusal(other, "import", out)
    do(other, "remove", "jogo")
    do(other, "import", out, "--name", "velho")
    assert "velho/" in (other.path / "games/index.html").read_text("utf-8")
    assert other.tick() == []
    assert "velho: finished, won by" in do(other, "status")
    do(other, "export", "velho", tmp_path / "again")
