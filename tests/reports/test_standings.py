import re

from moderator.record.log import read_events
from moderator.reports.archive.rows import tabulate
from tests.hosting.deciding import ask_for_a_target
from tests.hosting.operating import do
from tests.hosting.world import World
from tests.paths import ISLANDS


def test_page_mail_and_tables_all_count_marching_armies(visit, tmp_path):
    world = World(tmp_path / "home")
    with world.home:
        world.new(edition=ISLANDS, contested="choice")
        ask_for_a_target(world)
        position, names = world.table().position, world.table().row.names
        assert position.forces
        expected = {
            name: position.strength(seat) + sum(force.get(seat, 0) for force in position.forces.values())
            for seat, name in names.items()
        }
        page = visit((world.path / "games/jogo/index.html").as_uri())
        rows = [row.locator("td").all_inner_texts() for row in page.locator("#standings tbody tr").all()]
        assert {row[0].split()[0]: int(row[2]) for row in rows} == expected
        mailed = re.findall(r"- (\w+): \d+ \w+, (\d+) ", world.report("Ana").text)
        assert mailed == [(row[0].split()[0], row[2]) for row in rows]

        do(world, "abort", "jogo")
        exported = tabulate(read_events(world.table().log(None)))["standings"][-len(names) :]
        assert {names[seat]: armies for _, _, seat, _, armies, *_ in exported} == expected
