"""Nobody loses a turn to a question he missed, or to a PRONTO that meant something else."""

import pytest

from moderator.game.views import view_for
from moderator.reports.document import Document
from moderator.reports.news import tell_news
from moderator.rules.board import JOKER
from moderator.rules.events import Eliminated, Received
from tests.hosting.playing import dealt, is_ready, member, place, placement, says, stage
from tests.hosting.tables import RestoredWorld

HEDGED = "Índia ataca China com 3 se der"


@pytest.fixture
def attacking(tmp_path):
    return RestoredWorld("c3a", tmp_path / "home")


@pytest.fixture
def placing(make_world):
    world = make_world()
    world.new(players=("Ana", "Bruno", "Carla", "Davi", "Elisa", "Gil"))
    return world


def say(world, who, text):
    world.say(who, text)
    return world.last(who)


def until_the_step_closes(world, who, game="copa"):
    step, count = world.table(game).row.step, len(world.sent)
    while world.table(game).row.step == step:
        world.tick(hours=1)
    return [mail for mail in world.sent[count:] if mail.to == world.last(who).to]


def test_pronto_is_not_offered_where_it_would_drop_his_only_order(attacking):
    receipt = say(attacking, "Davi", f"{HEDGED}. Pronto")
    assert list(receipt.buttons) == ["1) Índia > China 3"]
    assert "responda PRONTO" not in receipt.text
    assert "só PRONTO" not in receipt.text
    again = attacking.answer(receipt, "PRONTO")
    assert "1) Índia > China 3" in again.buttons
    assert not is_ready(attacking, "Davi", "copa")
    attacking.answer(again, "PRONTO")
    assert is_ready(attacking, "Davi", "copa")


def test_beside_other_orders_it_says_what_pronto_leaves_out(attacking):
    receipt = say(attacking, "Davi", f"Austrália > Sumatra 1\n{HEDGED}")
    assert "Se responder PRONTO, isso fica de fora" in receipt.text
    attacking.tap(receipt, "Deixar de fora")
    assert is_ready(attacking, "Davi", "copa")


def test_a_reminder_repeats_the_question_and_the_report_tells_of_its_line(attacking):
    say(attacking, "Davi", HEDGED)
    say(attacking, "Ana", "PASSO")
    *chasers, report = until_the_step_closes(attacking, "Davi")
    assert any("lembrete" in mail.subject for mail in chasers)
    assert all("1) Índia > China 3" in mail.buttons for mail in chasers)
    assert f"“{HEDGED}” ficou de fora" in report.text
    assert "ficou de fora" not in attacking.last("Ana").text


def test_a_question_that_was_answered_is_not_brought_up(attacking):
    attacking.answer(say(attacking, "Davi", HEDGED), "1")
    mails = until_the_step_closes(attacking, "Davi")
    assert not any("dúvida." in mail.text or "lembrete" in mail.subject for mail in mails)


def test_a_mail_that_could_not_be_read_gets_a_move_and_a_reminder(attacking):
    receipt = say(attacking, "Davi", "Índia > Atlântida 3")
    assert "Usar estas ordens" in receipt.buttons
    assert "Deixar como está" not in receipt.buttons
    assert any("lembrete" in mail.subject for mail in until_the_step_closes(attacking, "Davi"))


def test_attacks_with_pronto_do_not_give_up_the_placement(tmp_path):
    world = RestoredWorld("c5p", tmp_path / "home")
    receipt = say(world, "Carla", "Brasil > Argélia 2, pronto")
    assert not is_ready(world, "Carla", "copa")
    assert "Usar estas ordens" in receipt.buttons


def test_an_attack_that_lacks_armies_is_offered_them(tmp_path):
    world = RestoredWorld("c5p", tmp_path / "home")
    receipt = say(world, "Carla", "Alasca 2\nVenezuela > México 5")
    assert "Atacar o México com 5" in world.tap(receipt, "Mais 5 na Venezuela").text


def test_the_news_tells_of_his_attack_that_did_not_go(attacking):
    say(attacking, "Davi", "Índia > Brasil 2")
    report = until_the_step_closes(attacking, "Davi")[-1]
    assert "Um ataque seu não saiu. Índia → Brasil 2" in report.text
    assert report.html.count("Um ataque seu") == 1  # Not in the preview too.


def test_a_placement_that_comes_again_is_not_called_lost(placing):
    report = placing.report("Ana")
    placing.answer(report, report.example)
    until_the_step_closes(placing, "Ana", "jogo")
    for _ in range(2):
        assert "já tinha chegado a tempo" in placing.answer(report, report.example).text
    assert "não valem" in placing.answer(report, "Brasil, 1").text
    assert "é de uma fase que já fechou" in placing.answer(report, "espera! quero mudar").text


@pytest.mark.parametrize(
    ("proposal", "answer", "vote"),
    [
        ("VOTAR PRORROGAR", "topo, e 3 no Brasil", "extend"),
        ("VOTAR PAUSA", "sim\nBrasil 3", "pause"),
        ("VOTAR PAUSA", "bora, Brasil 3", ""),
        ("VOTAR EMPATE", "topo, e 3 no Brasil", ""),
        ("VOTAR PAUSA", "não\nBrasil 3", ""),
    ],
)
def test_a_vote_beside_orders_counts_or_he_is_told(placing, proposal, answer, vote):
    placing.write("Elisa", proposal)
    receipt = placing.answer(placing.last("Ana"), answer)
    assert "Colocar 3 no Brasil" in receipt.text
    assert member(placing, "Ana").vote == vote
    assert ("Seu voto ainda não contou" in receipt.text) == (not vote)


@pytest.mark.parametrize(
    ("span", "choice", "passes"),
    [(" 7 DIAS", "PRORROGAR", True), (" 7 DIAS", "EMPATE", False), ("", "PRORROGAR", False)],
)
def test_a_traveller_holds_up_no_vote_for_time(placing, span, choice, passes):
    deadline = placing.table().row.deadline
    placing.write("Davi", f"JOGA POR MIM{span}")
    for who in ("Ana", "Bruno", "Carla", "Elisa"):
        receipt = placing.write(who, f"VOTAR {choice}")
    assert "faltam Davi e Gil" in receipt.text
    placing.write("Gil", f"VOTAR {choice}")
    assert placing.table().is_running
    assert (placing.table().row.deadline > deadline) == passes


def test_nobody_extends_a_deadline_alone(make_world):
    world = make_world()
    world.new()
    deadline = world.table().row.deadline
    for who in ("Bruno", "Carla"):
        world.write(who, "JOGA POR MIM 7 DIAS")
    world.write("Ana", "VOTAR PRORROGAR")
    assert world.table().row.deadline == deadline
    assert "pode passar sem o seu voto" in world.last("Carla").text


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("só consigo jogar amanhã à noite, dá pra esperar?", "Propor mais prazo"),
        ("não quero mais receber esses emails", "Joga por mim 3 dias"),
    ],
)
def test_a_plain_request_is_shown_the_way(placing, text, offer):
    assert offer in placing.write("Ana", text).buttons


def test_the_news_names_who_put_a_player_out(placing):
    view = view_for(placing.table(), member(placing, "Ana"), "pt")
    ana, bruno, carla = (member(placing, who).seat for who in ("Ana", "Bruno", "Carla"))
    for victim, destroyers, told in [
        (ana, (bruno,), "Bruno tirou você do jogo."),
        (bruno, (ana, carla), "Você e Carla tiraram Bruno do jogo."),
        (bruno, (), "Bruno ficou sem territórios"),
    ]:
        doc = Document(view.words)
        tell_news(doc, view, ana, [Eliminated(victim, destroyers)], is_placed_for=False)
        assert doc.preview[0].startswith(told)


@pytest.mark.parametrize(("word", "waits"), [("pronto", True), ("PRONTO", False)])
def test_the_last_player_has_time_to_place_what_he_left_over(make_world, word, waits):
    world = dealt(make_world)
    place(world, "PRONTO", players=("Bruno", "Carla"))
    world.write("Ana", f"{placement(world, 'Ana', extra=-1)}\n{word}")
    assert (stage(world) == (1, "placement")) == waits


def test_a_trade_alone_is_reminded_of_its_armies(make_world):
    world = dealt(make_world)
    with world.home.change(), world.table().changing() as table:
        table.record(Received(member(world, "Ana").seat, (*[*table.edition.territories][:2], JOKER)))
    assert says(world.write("Ana", "TROCA"), "Trocar")
    reminders = [mail for _ in range(23) for mail in world.tick(hours=1) if mail.to == "ana@example.org"]
    assert ["Usar estas ordens" in mail.buttons for mail in reminders] == [True]
