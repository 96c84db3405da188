"""Paired games that differ in one secret of Bruno's must look the same to Ana and to the public."""

import json
import re

import pytest
from msgspec.structs import replace

from moderator.cli.main import main
from moderator.game import lobby
from moderator.record.log import read_events
from moderator.rules import events as ev
from moderator.rules.board import JOKER, Objective, Rules
from moderator.rules.deal import deal
from moderator.rules.orders import Trade
from moderator.rules.steps import can_order
from moderator.rules.trade import judge_trade

BRUNO = "azul"


def all_that_ana_sees(world, capsys):
    """The twins share their seed, so not even ids and commitments may differ."""
    home, folder = ["--home", str(world.path), "--now", world.now.isoformat()], world.path / "export"
    capsys.readouterr()
    for command in (["show", "jogo"], ["show", "jogo", "--json"], ["status", "--json"]):
        assert main([*home, *command]) == 0
    printed = capsys.readouterr().out
    assert main([*home, "export", "jogo", str(folder)]) == 0
    files = [
        path for top in (folder, world.path / "games") for path in sorted(top.rglob("*")) if path.is_file()
    ]
    assert {"log.jsonl", "index.html", "historico.txt", "game.sqlite"} <= {path.name for path in files}
    # A reply repeats the Message-ID that her own mail client made up.
    mails = [re.sub(rb"<[\d.]+@example.org>", b"", m.raw) for m in world.sent if m.to == "ana@example.org"]
    return printed, mails, [(path.name, path.read_bytes()) for path in files]


def dealing(monkeypatch, change):
    monkeypatch.setattr(lobby, "deal", lambda *table: [change(event) for event in deal(*table)])


def follow_examples(world, steps):
    for _ in range(steps):
        for name in ("Ana", "Bruno", "Carla"):
            world.post(world.report(name).reply(world.report(name).example))
        world.tick()
    world.write("Ana", "AJUDA\nORDENS\nPOSIÇÃO\nRODADA 1\nJOGOS")


def test_a_rivals_objective_shows_nowhere_until_the_end(make_world, monkeypatch, capsys):
    twins = []
    for goal in (Objective(territories=24), Objective(destroy="vermelho")):
        with_goal(monkeypatch, goal)
        twins.append(world := make_world(public_url="https://example.org/war"))
        world.new()
        follow_examples(world, 2)
    assert twins[0].report("Bruno").text != twins[1].report("Bruno").text
    assert all_that_ana_sees(twins[0], capsys) == all_that_ana_sees(twins[1], capsys)

    for world in twins:
        assert main(["--home", str(world.path), "--now", world.now.isoformat(), "abort", "jogo"]) == 0
        world.tick()
    assert "Objetivo de Bruno: conquistar 24 territórios" in twins[0].report("Ana").text
    assert "Objetivo de Bruno: destruir Ana" in twins[1].report("Ana").text


def test_the_end_reveals_an_objective_that_was_lost(make_world, monkeypatch):
    with_goal(monkeypatch, Objective(destroy="vermelho"))
    world = make_world()
    world.new()
    with world.table().changing() as game:
        game.record(ev.Assigned(BRUNO, game.edition.fallback_objective))
    assert main(["--home", str(world.path), "--now", world.now.isoformat(), "abort", "jogo"]) == 0
    world.tick()
    assert world.report("Carla").text.count("No começo era destruir Ana.") == 1


def test_a_rivals_hand_and_the_deck_show_nowhere(make_world, monkeypatch, capsys):
    twins = []
    for hand in (("brasil", "egito"), (JOKER, "china")):
        dealing(
            monkeypatch,
            lambda e, hand=hand: replace(e, deck=(*e.deck[:9], *hand)) if isinstance(e, ev.Shuffled) else e,
        )
        twins.append(world := make_world())
        world.new()
        with world.home.change(), world.table().changing() as table:
            table.record(ev.Received(BRUNO, hand))
        world.write("Bruno", "TROCA Brasil, Egito, China")  # Void, and would name cards if it were published.
        world.tick(hours=25)
        follow_examples(world, 0)
    assert twins[0].report("Bruno").text != twins[1].report("Bruno").text
    assert all_that_ana_sees(twins[0], capsys) == all_that_ana_sees(twins[1], capsys)


@pytest.mark.parametrize("steps", [0, 1], ids=["placement", "attack"])
def test_sealed_orders_show_only_when_their_phase_closes(make_world, capsys, steps):
    twins = [make_world(), make_world()]
    for world, change in zip(twins, (str, lambda text: re.sub(r"\d+", "1", text)), strict=True):
        world.new()
        follow_examples(world, steps)
        world.write("Bruno", change(world.report("Bruno").example))
        world.write("Ana", world.report("Ana").example + "\nPOSIÇÃO")
        world.tick(hours=23)  # Past the reminder.
    assert twins[0].last("Bruno", "recibo").text != twins[1].last("Bruno", "recibo").text
    assert all_that_ana_sees(twins[0], capsys) == all_that_ana_sees(twins[1], capsys)

    for world in twins:
        world.tick(hours=4)
    assert twins[0].report("Ana").text != twins[1].report("Ana").text


def test_replaced_orders_addresses_and_tokens_are_never_published(make_world, capsys):
    world = make_world()
    world.new(rounds=1)
    land = world.report("Bruno").example.split(",")[0]
    world.write("Bruno", f"{land}, 9876")
    world.write("Bruno", "MENSAGEM Carla: vamos trair a Ana")
    tokens = [row.token.encode() for row in world.home.store.tokens.find()]
    assert world.play_out().finished

    _, _, files = all_that_ana_sees(world, capsys)
    for name, content in [*files, ("mailed log", world.report("Ana").log.encode())]:
        for secret in (b",9876]", b" 9876", b"trair", b"bruno@", *tokens):
            assert secret not in content, name


def test_a_mailed_log_holds_only_its_readers_private_lines(world):
    follow_examples(world, 2)
    for name, seat in (("Ana", "vermelho"), ("Bruno", BRUNO)):
        lines = [json.loads(line) for line in world.report(name).log.splitlines()]
        assert {line["to"] for line in lines if "to" in line} == {seat}


def test_at_single_pace_a_computer_player_attacks_without_seeing_the_placements(make_world):
    attacks = []
    for orders in ("{example}", "PASSO\nPRONTO"):
        world = make_world()
        world.new(players=("Ana", "Bruno"), computers=1, pace="single")
        for name in ("Ana", "Bruno"):
            world.write(name, orders.format(example=world.report(name).example))
        events = read_events(world.table().log(None))
        attacks += [
            e.attacks for e in events if isinstance(e, ev.Ordered) and e.seat == "amarelo" and e.attacks
        ]
    assert len(attacks) == 2
    assert attacks[0] == attacks[1]


def with_goal(monkeypatch, goal):
    dealing(
        monkeypatch,
        lambda e: replace(e, objective=goal) if isinstance(e, ev.Assigned) and e.seat == BRUNO else e,
    )


def asks_around(world):
    world.write("Ana", "QUEM FALTA\nCUTUCAR")
    world.write("Ana", "JOGA POR MIM\nESPERAR")


def test_who_is_awaited_tells_nothing_of_what_was_written_or_by_whom(make_world, capsys):
    twins = [make_world() for _ in range(3)]
    for world, text in zip(twins, ("{example}", "PASSO\nPRONTO", "JOGA POR MIM 3 DIAS"), strict=True):
        world.new()
        world.write("Bruno", text.format(example=world.report("Bruno").example))
        asks_around(world)
    assert "Cutuquei Carla." in twins[0].last("Ana", "resposta").text
    first, *others = (all_that_ana_sees(world, capsys) for world in twins)
    assert others == [first, first]


def test_neither_the_net_nor_anas_autopilot_knows_brunos_secrets(make_world, monkeypatch, capsys):
    """One hand holds a set and the other does not."""
    twins = []
    for goal, hand in (
        (Objective(continents=("asia", "africa")), (JOKER, JOKER, "china")),
        (Objective(destroy="vermelho"), ("brasil", "brasil", "egito")),
    ):
        with_goal(monkeypatch, goal)
        twins.append(world := make_world())
        world.new(safety_net=True)
        with world.home.change(), world.table().changing() as table:
            table.record(ev.Received(BRUNO, hand))
            table.position.hand_sizes[BRUNO] = len(hand)
        asks_around(world)
        world.tick(hours=25)
        asks_around(world)
    assert [judge_trade(w.table().edition, w.table().position, BRUNO, [Trade()]) is None for w in twins] == [
        False,
        True,
    ]
    assert '"covered"' in twins[0].report("Ana").log
    assert all_that_ana_sees(twins[0], capsys) == all_that_ana_sees(twins[1], capsys)


def test_whether_he_has_a_possible_order_does_not_depend_on_his_cards(world):
    table = world.table()
    barren = replace(table.edition, minimum_armies=0, territories_per_army=50)
    for size in range(6):
        position = replace(table.position, hand_sizes={BRUNO: size})
        hands = [(JOKER,) * size, ("brasil", "brasil", "china", "china")[:size]]
        verdicts = {
            can_order(barren, Rules(), replace(position, hands={BRUNO: hand}), BRUNO) for hand in hands
        }
        assert verdicts == {size >= 3}
