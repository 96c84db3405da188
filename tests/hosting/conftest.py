import pytest

from tests.hosting.world import World


@pytest.fixture
def make_world(tmp_path, request):
    worlds, older = [], {"defaults": {}} if request.node.get_closest_marker("no_net") else {}

    def make(**settings):
        worlds.append(World(tmp_path / f"home{len(worlds)}", **older | settings))
        return worlds[-1]

    yield make
    for world in worlds:
        world.home.store.close()


@pytest.fixture
def world(make_world):
    """Ana, Bruno and Carla have the opening mail of "jogo"."""
    world = make_world()
    world.new()
    return world
