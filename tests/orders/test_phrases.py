import pytest

from moderator.editions.load import bundled
from tests.orders.tables import reads, rows

CLASSIC = ("placements", "attacks", "trades-and-decisions", "tables", "talk", "commands")


def misread(edition, table, **more):
    found = (
        (written, expected, reads(edition, written, expected, **more)) for written, expected in rows(table)
    )
    return [f"{written}  =>  {got}  (not {expected})" for written, expected, got in found if got != expected]


@pytest.mark.parametrize("table", CLASSIC)
def test_phrases_on_the_classic_board(table):
    assert misread(bundled(), table) == []
