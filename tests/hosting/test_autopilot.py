"""JOGA POR MIM, players with no possible order, and the safety net."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from moderator.home.config import read_config
from moderator.record.events import Notice
from moderator.record.history import folded
from moderator.record.log import read_events
from moderator.rules.events import Decided, Marched, Ordered, Placed, Received, Traded
from tests.hosting.deciding import ask_for_a_cut
from tests.hosting.operating import do, run
from tests.hosting.playing import (
    all_say,
    dealt,
    events,
    front,
    game,
    is_ready,
    land,
    member,
    place,
    placement,
    post,
    readers,
    reports,
    says,
    seat,
    send,
    stage,
    standing,
)
from tests.hosting.test_takeback import board, finish, undo
from tests.hosting.world import PLAYERS
from tests.paths import ISLANDS

PLAYING = "O computador está jogando por você"
both_paces = pytest.mark.parametrize("pace", ["double", "single"])


def his(world, who, kind):
    return [event for event in events(world, kind) if event.seat == seat(world, who)]


def covered(world):
    log = folded(read_events(world.table().log(None)))
    return [
        game(world).names[each.seat] for each in log if isinstance(each, Notice) and each.matter == "covered"
    ]


def test_it_plays_one_phase_shows_its_orders_and_lets_him_change_them(make_world):
    world = dealt(make_world)
    receipt = world.write("Ana", "JOGA POR MIM")
    assert says(receipt, f"{PLAYING} nesta fase")
    assert standing(world, "Ana")
    assert all(line.partition(",")[0] in receipt.text for line in standing(world, "Ana"))
    assert is_ready(world, "Ana")
    world.write("Ana", f"{land(world, 'Ana', -1)} 2")
    assert standing(world, "Ana") == [f"{land(world, 'Ana', -1)}, 2"]
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.tick(minutes=15)
    assert (stage(world), is_ready(world, "Ana"), member(world, "Ana").away) == ((1, "attack"), False, "")
    assert events(world, Notice) == []


@both_paces
@pytest.mark.parametrize("in_one_mail", [True, False])
def test_it_completes_his_own_orders(make_world, pace, in_one_mail):
    world = dealt(make_world, pace=pace)
    own = f"{land(world, 'Ana', -1)}, 1"
    for text in [f"{own}\nPLAY FOR ME"] if in_one_mail else [own, "PLAY FOR ME"]:
        receipt = world.write("Ana", text)
    assert standing(world, "Ana")[0] == own
    assert "se perde" not in receipt.text
    assert is_ready(world, "Ana")
    all_say(world, "PASSO\nPRONTO", ["Bruno", "Carla"])
    world.tick(minutes=15)
    assert [(each.lost, each.trimmed) for each in his(world, "Ana", Placed)] == [(0, {})]
    assert bool(his(world, "Ana", Marched)) == (pace == "single")


def test_for_some_days_it_plays_each_phase_as_it_opens_and_then_stops(make_world):
    world = dealt(make_world)
    assert says(world.write("Ana", "JOGA POR MIM ATÉ AMANHÃ"), f"{PLAYING} até terça, 2 de março")
    world.play_step(silent=["Ana"])
    assert says(world.report("Ana"), PLAYING)
    assert any(">" in line for line in standing(world, "Ana"))
    world.play_step(silent=["Ana"])
    assert stage(world) == (2, "placement")
    assert "ana" not in readers(world.tick(hours=23))
    world.now += timedelta(hours=30)
    do(world, "extend", "jogo")
    world.tick()
    world.play_step(silent=["Ana"])
    assert (stage(world), is_ready(world, "Ana"), member(world, "Ana").missed) == ((2, "attack"), False, 0)
    assert not says(world.report("Ana"), PLAYING)


def test_it_keeps_the_attacks_that_he_sent_ahead_or_too_late_for_the_placement(make_world):
    world = dealt(make_world)
    for who in ("Ana", "Bruno"):
        world.write(who, f"{front(world, who)[0]} 2\nJOGA POR MIM 3 DIAS")
    attacks = {who: "{} > {} 1".format(*front(world, who)) for who in ("Ana", "Bruno")}
    world.write("Ana", attacks["Ana"])
    world.now += timedelta(hours=25)
    post(world, "Bruno", attacks["Bruno"])
    post(world, "Carla", "PASSO", arrived=world.now - timedelta(hours=5))
    world.tick(minutes=1)
    world.tick(minutes=15)
    assert [[len(each.attacks) for each in his(world, who, Ordered)] for who in attacks] == [[0, 1]] * 2
    assert [his(world, who, Marched)[0].legs[0].armies for who in attacks] == [1, 1]


def test_asked_too_late_it_plays_the_next_phase_but_leaves_him_time_to_look(make_world):
    world = make_world()
    world.new()
    post(world, "Ana", world.report("Ana").example)
    world.now += timedelta(hours=25)
    world.write("Ana", "JOGA POR MIM")
    assert (stage(world), is_ready(world, "Ana")) == ((1, "attack"), False)
    assert any(">" in line for line in standing(world, "Ana"))


def test_it_decides_for_him_so_that_no_decision_step_opens(make_world):
    world = dealt(make_world)
    all_say(world, "JOGA POR MIM", ["Bruno", "Carla"])
    post(world, "Ana", placement(world, "Ana", extra=1))
    assert len(reports(world.tick(hours=25))) == 3
    assert stage(world) == (1, "attack")
    assert [len(each.cuts) for each in events(world, Decided)] == [1]


def test_it_can_be_asked_for_a_decision(make_world):
    world = dealt(make_world)
    world.write(ask_for_a_cut(world), "JOGA POR MIM")
    assert stage(world) == (1, "decision")  # He may yet change it.
    world.tick(minutes=15)
    assert [len(each.cuts) for each in events(world, Decided)] == [1]


def test_its_time_is_bounded_and_a_trial_starts_nothing(make_world):
    world = dealt(make_world)
    world.write("Ana", "TESTAR\nJOGA POR MIM")
    assert (member(world, "Ana").autopilot, standing(world, "Ana")) == (None, [])
    assert says(world.write("Ana", "JOGA POR MIM 99 DIAS"), "O máximo é de 14 dias")
    assert member(world, "Ana").autopilot.until == world.now + timedelta(days=14)
    assert says(world.write("Bruno", "JOGA POR MIM POR 2 RODADAS"), "até o fim da rodada 2")


@both_paces
def test_with_everyone_on_it_a_game_takes_a_round_a_day_and_then_pauses(make_world, pace):
    world = make_world()
    world.new(deadline="30m", pace=pace)
    all_say(world, "JOGA POR MIM 2 DIAS")
    assert len(reports(world.tick(minutes=15))) == 3
    assert stage(world) == (2, "placement")
    assert world.tick(hours=23) == []
    assert (len(world.tick(hours=2)), stage(world)) == (3, (3, "placement"))
    for _ in range(4):
        world.tick(hours=25)
    assert game(world).paused == "moderator"
    assert stage(world) == ((3, "attack") if pace == "double" else (4, "placement"))


def test_coming_back_he_alone_is_told_what_it_did(make_world):
    world = dealt(make_world)
    world.write("Ana", "JOGA POR MIM 3 DIAS")
    for _ in range(2):
        world.play_step(silent=["Ana"])
    (reply,) = send(world, world.report("Ana"), "VOLTAR")
    assert says(reply, "Rodada 1 Colocou")
    assert says(reply, "valem até você mandar outras")
    assert (is_ready(world, "Ana"), member(world, "Ana").autopilot) == (False, None)


@pytest.mark.parametrize("steps", [0, 2])
def test_after_resigning_he_is_told_what_it_did_and_of_no_new_objective(make_world, steps):
    world = dealt(make_world)
    world.write("Ana", "DESISTIR")
    for _ in range(steps):
        world.play_step()
    (hers,) = (mail for mail in send(world, world.report("Ana"), "VOLTAR") if mail.to == "ana@example.org")
    assert hers is world.report("Ana") and "lugar é seu de novo" in hers.subject
    assert says(hers, "Rodada 1 Colocou" if steps else "nada mudou para você")
    assert not says(hers, "agora é")


def test_one_who_was_eliminated_meanwhile_is_told_why_he_cannot_return(make_world):
    world = dealt(make_world)
    world.write("Ana", "DESISTIR")
    with world.table().changing() as table:
        table.row.position = replace(table.position, out=(seat(world, "Ana"),))
    assert says(world.write("Ana", "VOLTAR"), "está fora do jogo")


@pytest.mark.no_net
def test_one_with_no_possible_order_is_told_so_and_not_awaited_nor_counted(make_world):
    world = dealt(make_world)
    place(world, players=["Ana", "Bruno"])
    world.tick(hours=25)
    assert [says(world.report(who), "não tem jogada possível") for who in PLAYERS] == [False, False, True]
    assert "carla" not in readers(world.tick(hours=12))
    all_say(world, "PRONTO", ["Ana", "Bruno"])
    assert (stage(world), member(world, "Carla").missed) == ((2, "placement"), 1)
    assert [each.silent for each in his(world, "Carla", Ordered)] == [True, False]


def test_he_may_still_ask_the_phase_to_wait(make_world):
    world = dealt(make_world)
    place(world, "PRONTO", players=["Ana"])
    all_say(world, "PASSO\nPRONTO", ["Bruno", "Carla"])
    world.write("Carla", "ESPERAR")
    world.write("Ana", "PRONTO")
    assert stage(world) == (1, "attack")


def test_a_phase_in_which_nobody_can_do_anything_sends_no_report(make_world):
    world = dealt(make_world)
    assert len(reports(all_say(world, "PASSO\nPRONTO"))) == 3
    assert stage(world) == (2, "placement")


def test_a_game_in_which_nobody_ever_can_pauses(make_world, tmp_path):
    barren = tmp_path / "barren.toml"
    lines = [
        line
        for line in ISLANDS.read_text().split("\n")
        if not line.startswith(("minimum_armies", "territories_per"))
    ]
    barren.write_text("\n".join(["minimum_armies = 0", "territories_per_army = 50", *lines]))
    world = dealt(make_world, edition=barren)
    assert says(world.report("Ana"), "não tem jogada possível")
    assert [len(world.tick(hours=25)) for _ in range(3)] == [3, 0, 0]
    assert (stage(world), game(world).paused) == ((1, "placement"), "moderator")


@both_paces
def test_the_net_places_never_attacks_and_the_phase_is_still_missed(make_world, pace):
    world = dealt(make_world, safety_net=True, pace=pace, absence=2)
    place(world, players=["Ana"])
    post(world, "Bruno", "PASSO")
    world.tick(hours=12)
    assert says(world.last("Carla"), "o computador coloca por você")
    world.tick(hours=13)
    assert [his(world, who, Placed)[0].lost for who in PLAYERS] == [0, 2, 0]
    assert (covered(world), member(world, "Carla").missed) == (["Carla"], 1)
    assert says(world.report("Carla"), "o computador colocou por você")
    assert says(world.report("Ana"), "O computador colocou por Carla")
    post(world, "Ana", "PASSO")
    world.tick(hours=25)
    assert (his(world, "Carla", Marched), member(world, "Carla").away) == ([], "absent")
    finish(world)


def test_the_net_takes_a_mail_that_places_nothing_but_not_one_that_places_too_little(make_world):
    world = dealt(make_world, safety_net=True)
    assert says(world.write("Ana", f"{land(world, 'Bruno')} 2"), "o computador coloca por você")
    assert says(world.write("Bruno", f"{land(world, 'Bruno')} 1"), "se perde")
    world.write("Carla", "PASSO")
    world.write("Carla", "DESFAZER")
    world.tick(hours=25)
    assert sorted(covered(world)) == ["Ana", "Carla"]


@pytest.mark.parametrize(("cards", "trades"), [(4, 0), (5, 1)])
def test_the_net_trades_only_a_full_hand_and_places_what_that_brings(make_world, cards, trades):
    world = make_world()
    world.new(safety_net=True)
    with world.home.change(), world.table().changing() as table:
        table.record(Received(seat(world, "Carla"), ("joker",) * cards))
        table.position.hand_sizes[seat(world, "Carla")] = cards
    post(world, "Ana", "PASSO")
    world.tick(hours=25)
    assert (len(his(world, "Carla", Traded)), his(world, "Carla", Placed)[0].lost) == (trades, 0)


def test_init_turns_the_net_on_and_a_home_made_without_it_stays_so(make_world, tmp_path):
    assert run("init", tmp_path / "new", "--address", "war@example.org").status == 0
    assert read_config(tmp_path / "new").options.safety_net
    assert not dealt(make_world, {"defaults": {}}).table().options.safety_net


@both_paces
@pytest.mark.parametrize("net", [True, False])
@pytest.mark.parametrize("steps", [1, 2, 3])
def test_redo_comes_out_the_same_though_he_has_since_come_back(make_world, pace, net, steps):
    world = make_world()
    world.new(safety_net=net, pace=pace, contested="choice", absence=0)
    world.write("Bruno", "JOGA POR MIM 9 DIAS")
    for _ in range(steps):
        world.write("Ana", world.report("Ana").example.replace("PRONTO", "ESPERAR"))
        world.tick(hours=25)
    world.write("Bruno", "VOLTAR")
    world.write("Carla", "JOGA POR MIM 2 DIAS\nESPERAR")

    def play():
        log = folded(read_events(world.table().log(None)))
        return board(world), covered(world), [event for event in log if isinstance(event, Ordered | Decided)]

    before = play()
    undo(world, "--redo")
    assert play() == before
    finish(world)


def test_redo_leaves_open_a_decision_that_he_handed_over_but_may_still_change(make_world):
    world = dealt(make_world)
    world.write(ask_for_a_cut(world), "JOGA POR MIM")
    before = board(world)
    do(world, "undo", "jogo", "--redo")
    assert board(world) == before


def test_without_his_key_he_is_shown_what_a_yes_would_do(make_world):
    world = dealt(make_world)
    question = world.write_afresh("Ana", "tô viajando, joga por mim até domingo")
    assert (standing(world, "Ana"), "joga por mim" in question.text.lower()) == ([], True)
    assert says(world.answer(question, "SIM"), f"{PLAYING} até domingo")


def test_a_reopened_phase_is_planned_afresh_from_there_on(make_world):
    world = dealt(make_world, safety_net=True)
    world.write("Ana", "JOGA POR MIM 3 DIAS")
    world.write("Bruno", "PASSO")
    world.tick(hours=25)
    assert any(">" in line for line in standing(world, "Ana"))
    undo(world, "--reopen")
    assert not any(">" in line for line in standing(world, "Ana"))
    assert (is_ready(world, "Ana"), covered(world)) == (True, [])


@pytest.mark.parametrize(
    ("text", "extent"),
    [
        ("tô viajando, joga por mim até domingo", "até domingo, 7 de março"),
        ("pode jogar por mim por 3 dias", "até quinta, 4 de março"),
        ("Tô fora até sexta, então joga por mim", "até sexta, 5 de março"),
        ("Oi! Joga por mim até\ndia 10, por favor.\n\nAna", "até quarta, 10 de março"),
        ("Domingo foi corrido. Sem tempo, joga por mim aí", "nesta fase"),
        ("deixa o computador jogar no meu lugar essa rodada", "até o fim da rodada 1"),
        ("I'm travelling, please play for me until Friday", "até sexta, 5 de março"),
        ("JOGA POR MIM UMA SEMANA", "até segunda, 8 de março"),
        ("Estarei ausente até quinta. Favor jogar por mim nesse período.", "até quinta, 4 de março"),
        ("faz minhas jogadas até sexta, sábado tô de volta", "até sexta, 5 de março"),
        ("me põe no automático por tempo indeterminado", "até segunda, 15 de março"),
        ("pode parar de jogar por mim", ""),
        ("não joga por mim", ""),
        ("se eu sumir, joga por mim", ""),
        ("MENSAGEM Bruno: joga por mim até domingo", ""),
    ],
)
def test_in_a_sentence(make_world, text, extent):
    world = dealt(make_world)
    reply = world.write("Ana", text)
    assert bool(standing(world, "Ana")) == is_ready(world, "Ana") == bool(extent)
    assert says(reply, f"{PLAYING} {extent}") == bool(extent)


def test_at_single_pace_he_is_told_what_the_net_may_do_to_his_attack_and_that_he_has_none(make_world):
    world = dealt(make_world, pace="single", safety_net=True)
    origin, target = front(world, "Ana")
    assert "colocação e ataque até" in world.report("Ana").subject
    assert says(world.write("Ana", f"{origin} > {target} 2"), "esse ataque sai com o reforço")
    reply = world.write("Ana", f"{origin} 2")
    assert not says(reply, "com o reforço") and not says(reply, "nenhum ataque")
    assert says(world.write("Bruno", placement(world, "Bruno")), "Você não mandou nenhum ataque")


def test_he_is_told_that_the_computer_does_not_stand_by(make_world):
    world = dealt(make_world)
    reply = world.write("Ana", f"{placement(world, 'Ana')}, e se eu não responder no ataque joga por mim")
    assert (
        says(reply, "Não dá para deixar o computador de reserva") and "Joga por mim 3 dias" in reply.buttons
    )
    assert standing(world, "Ana") and not member(world, "Ana").autopilot


def test_the_reminder_before_he_loses_his_seat_says_so(make_world):
    world, warned = dealt(make_world, absence=2, safety_net=True, reminder="12h"), []
    while not member(world, "Carla").away:
        step, seen = game(world).step, len(world.sent)
        all_say(world, "PASSO", players=["Ana", "Bruno"])
        while game(world).step == step:
            world.tick(hours=3)
        warned.append(any(says(mail, "Se você faltar a esta fase") for mail in world.sent[seen:]))
    assert warned == [False, True]


@pytest.mark.parametrize("pace", ["double", "single"])
def test_its_placement_is_not_called_his_where_one_report_tells_the_round(make_world, pace):
    world = dealt(make_world, pace=pace)
    all_say(world, "JOGA POR MIM 3 DIAS")
    world.tick(hours=1)
    report = world.report("Ana")
    assert says(report, "O computador colocou por você") and not says(report, "Você colocou")
