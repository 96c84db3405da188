"""Short ways to finish games and to read the league."""

import json

from moderator.home.config import CONFIG_NAME, read_config
from moderator.rules.board import Rules
from tests.hosting.operating import do
from tests.hosting.world import PLAYERS
from tests.paths import ISLANDS
from tests.record.logs import Table


def finish(world, name="jogo", players=PLAYERS, edition=ISLANDS, **options):
    world.new(name, players, edition, rounds=1, **options)
    world.play_out(name)
    return world


def members(world):
    """By their labels."""
    return {each["label"]: each for each in json.loads(do(world, "league", "--json"))["members"]}


def log_file(folder, seed, *events):
    """A finished game of Ana, Bruno and Carla from elsewhere."""
    table, path = Table(seed, 3, Rules(rounds=2)), folder / f"{seed}.jsonl"
    table.write(*events)
    path.write_text("\n".join(table.play(2).log()) + "\n", "utf-8")
    return path


def set_seasons(world, text):
    path = world.path / CONFIG_NAME
    path.write_text(path.read_text("utf-8").replace("[seasons]", f"[seasons]\n{text}"), "utf-8")
    world.home.config = read_config(world.path)
