"""Who is writing: tokens, confirmations, second addresses, and people in several games."""

import re
from datetime import timedelta
from itertools import product

import pytest

from moderator.home import limits
from moderator.inbox import accept
from moderator.inbox.holds import AWAITED_A_STEP
from tests.hosting.playing import (
    all_say,
    dealt,
    front,
    is_ready,
    lands,
    member,
    readers,
    send,
    send_afresh,
    stage,
    standing,
    token,
)
from tests.hosting.world import ADDRESS, letter
from tests.paths import ISLANDS

TRUSTED = {"trusted_authentication": "mx.example.org"}
PASSES = "mx.example.org; dmarc=pass header.from=example.org"


def code_in(mail):
    return re.search(r"CODIGO \d+", mail.text)[0]


@pytest.mark.parametrize("plus_addressing", [True, False])
def test_any_one_of_the_tokens_places_is_enough(make_world, plus_addressing):
    world = dealt(make_world, {"plus_addressing": plus_addressing})
    report, own = world.report("Ana"), lands(world, "Ana")[0]
    assert ("+" in report.message["Reply-To"]) == plus_addressing
    for armies, kept in enumerate(product([True, False], repeat=4), 1):
        dropped = [{"To": ADDRESS}, {"Subject": "RES: [jogo]"}, {"In_Reply_To": None}, {"References": None}]
        headers = {
            k: v for is_kept, each in zip(kept, dropped, strict=True) if not is_kept for k, v in each.items()
        }
        answer = world.answer(report, f"{own} {armies}", **headers)
        has_token = any(kept[1:]) or (kept[0] and plus_addressing)
        assert (standing(world, "Ana") == [f"{own}, {armies}"]) == has_token
        assert ("confirme" in answer.subject) != has_token


def test_answers_go_only_to_the_registered_address(make_world):
    world = dealt(make_world)
    mails = send_afresh(world, "Ana", "ORDENS", Reply_To="eve@example.org", Cc="eve@example.org")
    assert readers(mails) == ["ana"]
    assert b"eve@" not in mails[0].raw


@pytest.mark.parametrize("answer", ["SIM", "sim, fui eu", "", "PRONTO"])
def test_fresh_mail_counts_once_confirmed(make_world, answer):
    world = dealt(make_world)
    own = lands(world, "Ana")[0]
    question = world.write_afresh("Ana", f"{own} 2", "Minhas ordens")
    assert f"{own}, 2" in question.text
    assert standing(world, "Ana") == []
    receipt = world.answer(question, answer)
    assert standing(world, "Ana") == [f"{own}, 2"]
    assert receipt.text.count("Ordens que estão valendo") == 1
    assert is_ready(world, "Ana") == (answer == "PRONTO")


def test_nothing_but_a_yes_to_its_own_question_confirms_a_mail(make_world):
    world = dealt(make_world)
    own, other = lands(world, "Ana")[:2]
    question = world.write_afresh("Ana", f"{own} 2\n" + "blá blá\n" * 80 + "DESISTIR")
    assert "| DESISTIR" in question.text
    world.write("Ana", "SIM")
    world.write_afresh("Ana", "SIM")
    # A forger can work out the topic, but not the token.
    world.write_afresh("Ana", "SIM", question.subject.replace(token(question), "a" * 12))
    for doubt in ("Ok, mas não sei", "sim?", "o que é isto"):
        assert "| DESISTIR" in world.answer(question, doubt).text
    assert standing(world, "Ana") == []

    mail = question.reply("")
    mail.add_attachment(f"{other},2\n", subtype="csv", filename="ordens.csv")
    world.post(mail)
    assert "descartei" in world.tick()[0].text
    assert standing(world, "Ana") == [f"{other}, 2"]
    assert not member(world, "Ana").away


def test_a_held_mail_is_forgotten_in_the_end(make_world):
    world = dealt(make_world, deadline="20d")
    question = world.write_afresh("Ana", "DESISTIR")
    world.now += limits.HELD_LIFE
    assert "nada esperando" in world.answer(question, "SIM").text
    assert not member(world, "Ana").away


def test_a_held_mail_keeps_its_time_and_the_phase_waits_the_stated_grace(make_world):
    world = dealt(make_world)
    own = lands(world, "Ana")[0]
    world.write("Bruno", "PASSO")
    world.tick(hours=23, minutes=50)
    question = world.write_afresh("Ana", f"{own} 2")
    assert "espera sua resposta até terça, 2 de março, às 10:50" in question.text
    world.tick(hours=1, minutes=50)
    assert stage(world) == (1, "placement")
    world.answer(question, "SIM")
    assert stage(world) == (1, "attack")
    assert "Você colocou" in world.report("Ana").text


@pytest.mark.no_net
def test_a_yes_after_the_grace_is_late_even_if_no_tick_ran_in_between(make_world):
    world = dealt(make_world)
    world.write("Bruno", f"{lands(world, 'Bruno')[0]} 2")
    world.tick(hours=23, minutes=50)
    question = world.write_afresh("Ana", f"{lands(world, 'Ana')[0]} 2")
    world.now += timedelta(hours=3)
    world.answer(question, "SIM")
    assert "sem ordens suas" in world.report("Ana").text
    assert "depois que a fase delas fechou" in world.last("Ana", "recibo").text


def test_attacks_cannot_be_confirmed_after_seeing_the_placements(make_world):
    world = dealt(make_world, pace="single")
    own, target = front(world, "Ana")
    world.write("Ana", f"{own} 2")
    question = world.write_afresh("Ana", f"{own} > {target} 2")
    world.write("Bruno", "{} 9\n{} 1".format(*lands(world, "Bruno")))
    world.tick(hours=24)
    assert stage(world) == (1, "decision")
    world.answer(question, "SIM")
    world.tick(hours=7)
    assert stage(world) == (2, "placement")
    assert '"battle"' not in world.report("Ana").log.lower()


def test_forged_mail_changes_nothing_and_cannot_keep_a_phase_open(make_world):
    world = dealt(make_world)
    own, lines = lands(world, "Ana")[0], world.table().row.lines
    world.write("Ana", f"{own} 2\nPRONTO")
    commands = ["DESISTIR", "PARAR", "FÉRIAS 5", "VOTAR EMPATE", "IDIOMA inglês", "ENDEREÇO eve@example.org"]
    for text in (*commands, "MENSAGEM TODOS: oi", "x 1\n" * 3000):
        assert readers(send_afresh(world, "Ana", text)) == ["ana"]
    assert (world.table().row.lines, world.table().row.hold) == (lines, None)
    assert is_ready(world, "Ana")
    assert standing(world, "Ana") == [f"{own}, 2"]

    world.tick(hours=1)
    world.write_afresh("Bruno", "ESPERAR")
    all_say(world, "PRONTO")
    for _ in range(AWAITED_A_STEP):
        assert stage(world) == (1, "placement")
        world.now += timedelta(minutes=110)
        world.write_afresh("Bruno", "ESPERAR")
    world.tick(minutes=15)
    assert stage(world) == (1, "attack")


def test_a_forged_mail_that_crashes_moves_no_deadline(make_world, monkeypatch):
    world = dealt(make_world)
    deadline = world.table().row.deadline
    monkeypatch.delenv("MODERATOR_DEBUG", raising=False)
    monkeypatch.setattr(accept, "obey", None)
    world.post(letter("AJUDA", From="ana@example.org"))
    (apology,) = world.tick(healthy=False, hours=5)
    assert "falhou" in apology.text
    assert world.table().row.deadline == deadline


def test_trusted_authentication_spares_the_confirmation(make_world):
    world = dealt(make_world, TRUSTED)
    own = lands(world, "Ana")[0]
    for results in (PASSES.replace("pass", "fail"), PASSES.replace("mx.", "other."), None):
        assert "confirme" in world.write_afresh("Ana", f"{own} 1", Authentication_Results=results).subject
    assert standing(world, "Ana") == []
    world.write_afresh("Ana", f"{own} 2", Authentication_Results=PASSES)
    assert standing(world, "Ana") == [f"{own}, 2"]

    # Even with only the start of its subject left, an answer to a message is not taken for orders.
    subject = "Re: [jogo] Mensagem de Bruno"
    question = world.write_afresh("Ana", f"{own} 1", subject, Authentication_Results=PASSES)
    assert "não sei a qual mensagem" in world.answer(question, "ENVIAR").text
    assert standing(world, "Ana") == [f"{own}, 2"]


def test_a_right_token_from_another_address_changes_nothing_and_its_owner_is_told(make_world):
    world = dealt(make_world)
    report, orders = world.report("Ana"), f"{lands(world, 'Ana')[0]} 2"
    (warning,) = send(world, report, orders, From="ana@work.example.org")
    assert warning.to == "ana@example.org"
    assert "ana@work.example.org" in warning.text
    assert send(world, report, orders, From="ana@work.example.org") == []

    warning, bounced = send(world, report, orders, From="bruno@example.org")
    assert (warning.to, bounced.to) == ("ana@example.org", "bruno@example.org")
    assert "bruno" not in warning.text.lower()
    assert "outra pessoa" in bounced.text
    assert token(report) not in bounced.subject + bounced.text + bounced.message["Reply-To"]
    assert standing(world, "Ana") == standing(world, "Bruno") == []

    (warning,) = send(world, report, "oi", From="eve@example.org", Cc="amigos@example.org")
    assert "foi trocada" in warning.text
    assert token(warning) != token(report)


def test_a_second_address_takes_a_code_that_was_sent_to_the_first(make_world):
    world = dealt(make_world)
    second, third, own = "ana@work.example.org", "ana@home.example.org", lands(world, "Ana")[0]
    assert "já está em uso" in world.write("Ana", "ENDEREÇO bruno@example.org").text
    assert "inválido" in world.write("Ana", f"ENDEREÇO {ADDRESS}").text
    (mail,) = send(world, world.report("Ana"), f"ENDEREÇO {second}")
    code = code_in(mail)
    assert mail.to == "ana@example.org"
    assert "tem de vir do endereço" in world.answer(mail, code).text
    assert send_afresh(world, "eve@example.org", code) == []
    assert [each.to for each in send_afresh(world, second, "CODIGO 1")] == ["ana@example.org"]
    (question,) = send_afresh(world, second, code)
    assert {each.to for each in send(world, question, "SIM")} == {"ana@example.org", second}

    (receipt,) = send(world, world.report("Ana"), f"{own} 2", From=second)
    assert receipt.to == second
    assert standing(world, "Ana") == [f"{own}, 2"]

    # The warning about an unknown address brings a code too, and a new second address replaces the old.
    (warning,) = send(world, world.report("Ana"), f"{own} 1", From=third)
    (question,) = send_afresh(world, third, "", code_in(warning))
    assert f"{second} deixou de valer" in world.answer(question, "SIM").text
    send(world, world.report("Ana"), f"{own} 1", From=second)
    assert standing(world, "Ana") == [f"{own}, 2"]


def test_a_player_cannot_claim_an_address_that_he_only_forges(make_world):
    world = dealt(make_world)
    mail = world.write("Ana", "ENDEREÇO davi@example.org")
    (question,) = send_afresh(world, "Davi", code_in(mail))
    assert question.to == "davi@example.org"
    assert token(question) != token(mail)
    send_afresh(world, "Davi", f"{code_in(mail)}\nSIM")
    send(world, mail, "SIM", From="davi@example.org")
    send(world, question, "O que é isto?")
    assert readers(world.new("outro", ("Davi", "Eva", "Gil"), ISLANDS)) == ["davi", "eva", "gil"]


def test_a_code_dies_of_wrong_tries_and_of_age(make_world):
    world = dealt(make_world, deadline="9d")
    code = code_in(world.write("Ana", "ENDEREÇO a@work.example.org"))
    for guess in range(5):
        send_afresh(world, "a@work.example.org", f"CODIGO {guess}")
    assert "não está em nenhuma" in world.write_afresh("a@work.example.org", code).text
    code = code_in(world.write("Ana", "ENDEREÇO b@work.example.org"))
    world.tick(days=3)
    assert not any("responda SIM" in mail.text for mail in send_afresh(world, "b@work.example.org", code))


@pytest.mark.parametrize(("text", "headers"), [("RENOVAR", {}), ("PASSO", {"Cc": "bruno@example.org"})])
def test_a_renewed_token_is_worthless_but_loses_no_orders(make_world, text, headers):
    world = dealt(make_world)
    old, own = world.report("Ana"), lands(world, "Ana")[0]
    (answer,) = send(world, old, text, **headers)
    assert "trocada" in answer.text
    assert token(answer) != token(old)
    question = world.answer(old, f"{own} 2")
    assert standing(world, "Ana") == []
    world.answer(question, "SIM")
    assert standing(world, "Ana") == [f"{own}, 2"]


def test_late_mail_with_a_copy_to_others_still_counts_and_renews(make_world):
    world = dealt(make_world)
    own, target = front(world, "Ana")
    old = world.report("Ana")
    world.write("Ana", f"{own} 2")
    world.now += timedelta(hours=25)
    send(world, old, f"{own} > {target} 2", Cc="eve@example.org")
    assert standing(world, "Ana")[-1] == f"{own} > {target} 2"
    assert token(world.last("Ana", "recibo")) != token(old)


def test_a_person_in_several_games_is_never_routed_to_the_wrong_one(make_world):
    world = dealt(make_world, TRUSTED)
    world.new("war", edition=ISLANDS)
    first, second = world.report("Ana", "jogo"), world.report("Ana", "war")
    assert token(first) != token(second)

    def both():
        return [standing(world, "Ana", game) for game in ("jogo", "war")]

    doubt = world.write_afresh("Ana", "Farol 1", Authentication_Results=PASSES)
    assert "jogo ou war" in doubt.text
    assert "jogo ou war" in world.answer(doubt, "Farol 1").text
    assert "jogo ou war" in world.answer(first, "Farol 1", Subject="[war] ordens").text
    assert both() == [[], []]
    world.answer(first, "Farol 2", Subject="[EXTERNO] ordens")
    world.answer(world.write_afresh("Ana", "Farol 3", "[WAR] ordens"), "SIM")
    assert both() == [["Farol, 2"], ["Farol, 3"]]

    # A command that names the other game takes nothing else along, and does not fall on this one.
    world.answer(first, "SAIR war\nVOTAR EMPATE")
    assert "e-mail à parte" in world.last("Ana").text
    assert [member(world, "Ana", game).vote for game in ("jogo", "war")] == ["draw", ""]
    games = world.write_afresh("Ana", "JOGOS").text
    assert "jogo: rodada 1" in games
    assert "war: rodada 1" in games


def test_a_yes_to_the_reminder_gets_the_question_again(make_world):
    world = make_world()
    world.new()
    world.write_afresh("Ana", world.report("Ana").example)
    world.tick(hours=12)
    reminder = world.last("Ana", "lembrete")
    assert "só valem se você confirmar" in reminder.text
    question = world.answer(reminder, "SIM")
    assert "confirme" in question.subject
    assert standing(world, "Ana") == []
    world.answer(question, "SIM")
    assert len(standing(world, "Ana")) == 2


def test_fresh_mails_that_are_confirmed_never_reach_the_cap(make_world):
    world = make_world()
    world.new()
    land = lands(world, "Ana")[0]
    for armies in range(11, 25):
        world.answer(world.write_afresh("Ana", f"{land}, {armies}"), "SIM")
        assert standing(world, "Ana") == [f"{land}, {armies}"]


def test_orders_from_another_address_draw_a_warning_in_each_phase(world):
    for _ in range(2):
        report = world.report("Ana")
        assert len(send(world, report, "PASSO", From="ana@work.example.org")) == 1
        assert not send(world, report, "PASSO", From="ana@work.example.org")
        world.play_step()


def test_a_code_that_comes_twice_is_no_strangers_mail(world):
    second = "ana@work.example.org"
    code = re.search(r"CODIGO \d+", world.write("Ana", f"ENDEREÇO {second}").text)[0]
    (question,) = send_afresh(world, second, code)
    assert not send_afresh(world, second, code)
    assert "mande de novo" in " ".join(world.tap(question, "Sim, fui eu").text.split())
