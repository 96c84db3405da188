"""What an edition may add: amends for a short deal, wild cards and a common objective."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from moderator.bots.aims import objective_of
from moderator.bots.strategy import choose_orders
from moderator.editions.load import read_edition
from moderator.record.verify import check_extends, verify
from moderator.rules import events as ev
from moderator.rules.board import JOKER, Objective, Rules
from moderator.rules.placement import allowance
from moderator.rules.trade import best_set, is_set
from moderator.rules.victory import ending
from tests.paths import FIFTY, ISLANDS, ROOT
from tests.record.forgery import edited, fault, rechained, verdict
from tests.record.logs import Table
from tests.rules.games import dealt

BOARD = read_edition(FIFTY)
SEATS = list(BOARD.colours)[:3]
OLD = ROOT / "tests" / "formats" / "no-jokers"  # Played with release 0.1.0, which dealt a joker all the same.


@pytest.mark.parametrize(
    ("keys", "hand", "armies"),
    [
        ("jokers = 1", (JOKER,), 0),
        ("jokers = 0", (), 0),
        ("jokers = 0\nshort_deal = { joker = true }", (JOKER,), 0),
        ("jokers = 1\nshort_deal = {}", (), 0),
        ("jokers = 1\nshort_deal = { armies = 2 }", (), 2),
        ("jokers = 1\nshort_deal = { joker = true, armies = 1 }", (JOKER,), 1),
    ],
)
def test_what_makes_up_for_a_short_deal(keys, hand, armies, tmp_path):
    path = tmp_path / "edition.toml"
    path.write_text(ISLANDS.read_text("utf-8").replace("jokers = 1", keys), "utf-8")
    board = read_edition(path)
    position = dealt(board, list(board.colours), 1)
    for seat in position.living:
        is_short = len(position.held(seat)) == 3
        assert position.hands[seat] == (hand if is_short else ())
        assert allowance(board, position, seat).free == board.minimum_armies + armies * is_short
    assert position.deck.count(JOKER) == max(0, board.jokers - len(hand))


def test_the_armies_are_for_the_first_placement_even_when_it_is_taken_back():
    table = Table(1, SEATS, edition=BOARD)
    (short,) = table.position.extra
    bonus = sum(allowance(BOARD, table.position, short).bonuses.values())
    table.step()
    table.take_back("reopen")
    table.play(1)
    placed = [e for e in table.events if isinstance(e, ev.Placed) and e.seat == short]
    assert [sum(event.armies.values()) for event in placed] == [16 // 2 + 2 + bonus] * 2
    assert allowance(BOARD, table.position, short).free == len(table.position.held(short)) // 2
    log = table.log()
    assert verdict(log).rounds == 2
    assert fault(rechained(edited(log, 1, extra={short: 3}))).number == 2


def test_logs_that_were_dealt_a_joker_from_a_deck_with_none_still_verify():
    finished, mailed = (verify((OLD / name).read_text("utf-8")) for name in ("log.jsonl", "mailed-log.jsonl"))
    started, deal = (entry.event for entry in finished.entries[:2])
    assert (started.edition.jokers, deal.jokers, finished.finished) == (0, ("roxo",), True)
    check_extends(finished, mailed)


def test_an_edition_with_none_of_these_is_logged_as_it_always_was():
    assert not {"short_deal", "common_objective", "extra"} & set("".join(Table(0).lines[:2]).split('"'))


def test_a_wild_card_completes_any_set_and_is_spent_last():
    for pair in combinations(list(BOARD.territories)[1:8], 2):
        assert is_set(BOARD, [*pair, "argentina"])
    assert not is_set(BOARD, ["brasil", "peru", "chile"])
    position = dealt(BOARD, SEATS, 1)
    position = replace(position, hands={"azul": ("argentina", "brasil", "chile", "colombia")})
    position = replace(position, owners=dict.fromkeys(BOARD.territories, "preto"))
    assert best_set(BOARD, position, "azul") == ("brasil", "chile", "colombia")
    position = replace(position, owners=position.owners | {"argentina": "azul"})
    assert "argentina" in best_set(BOARD, position, "azul"), "it still brings its territory's armies"


def holding(count, **objectives):
    """Azul has the first territories, and Preto the rest but for one."""
    owners = {key: "azul" if n < count else "preto" for n, key in enumerate(BOARD.territories)}
    goals = dict.fromkeys(SEATS, Objective(territories=50)) | objectives
    return replace(dealt(BOARD, SEATS, 1), owners=owners | {"java": "vermelho"}, objectives=goals)


def test_the_common_objective_wins_and_shares_the_win():
    assert ending(BOARD, Rules(), holding(29), {}) is None
    assert ending(BOARD, Rules(), holding(30), {}) == ev.Ended("objective", ("azul",), ("azul",))
    both = holding(30, preto=Objective(territories=19))
    assert ending(BOARD, Rules(), both, {}) == ev.Ended("objective", ("azul", "preto"), ("azul",))


def test_a_computer_player_turns_to_the_common_objective_when_it_is_much_nearer():
    asia = Objective(continents=("asia",))
    assert objective_of(BOARD, holding(28, azul=asia), "azul") == BOARD.common_objective
    assert objective_of(BOARD, holding(9, azul=asia), "azul") == asia


def test_a_game_that_is_won_by_the_common_objective_verifies_and_cannot_go_on():
    board = replace(
        BOARD,
        objectives=(Objective(territories=50),) * 6,
        min_players=3,
        common_objective=Objective(territories=24),
    )
    table = Table(1, SEATS, edition=board).play(30)
    assert table.position.ended.common == table.position.ended.winners != ()
    assert verdict(table.lines).finished
    assert fault(table.lines[:-1]).number == len(table.lines) - 1

    careless = Table(1, SEATS, edition=board, player=lambda _, *view: choose_orders(board, *view))
    careless.board = replace(board, common_objective=Objective(territories=50))
    careless.play(table.position.round)
    assert 'the rules give {"type":"ended"' in str(fault(careless.log())), "no secret is needed to see it"
