"""A game by mail with armies for a short deal, wild cards and a common objective, as its players read it."""

import pytest

from tests.hosting.playing import says
from tests.hosting.world import PLAYERS, World
from tests.paths import FIFTY

SENTENCES = {
    "pt": (
        "Objetivo comum, que também dá a vitória a qualquer jogador: conquistar 22 países.",
        "já contando 2 por você ter recebido menos países",
        "Cartas que valem por qualquer figura: Argentina ●■▲ e Taimir ●■▲.",
        "cumpriu o objetivo comum, conquistar 22 países, e venceu!",
    ),
    "en": (
        "The common objective, with which any player wins too: hold 22 countries.",
        "counting 2 for being dealt fewer countries",
        "Cards that count as any figure: Argentina ●■▲ and Taymyr ●■▲.",
        "met the common objective, to hold 22 countries, and won!",
    ),
}


@pytest.mark.parametrize("language", SENTENCES)
def test_mail_and_page_tell_of_them(language, tmp_path):
    common, extra, wild, ending = SENTENCES[language]
    text = FIFTY.read_text("utf-8").replace("territories = 30", "territories = 22")
    (tmp_path / "edition.toml").write_text(text.replace("min_players = 2", "min_players = 3"), "utf-8")
    world = World(tmp_path / "home", language=language)
    with world.home:
        world.new(edition=tmp_path / "edition.toml")
        assert all(says(world.report(who), common) for who in PLAYERS)
        assert sum(says(world.report(who), extra) for who in PLAYERS) == 1
        assert says(world.write("Ana", "REGRAS"), wild)
        assert world.play_out().finished
        assert says(world.last("Ana"), ending)
        for name in "index.html", "historico.txt":
            told = " ".join((world.path / "games" / "jogo" / name).read_text("utf-8").split())
            assert common in told and ending in told
