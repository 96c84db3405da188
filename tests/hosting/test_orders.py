"""How one mail's orders meet the last one's, and what the receipt says."""

from datetime import timedelta

import pytest

from tests.hosting.playing import (
    all_say,
    dealt,
    front,
    is_ready,
    land,
    lands,
    member,
    placement,
    says,
    send,
    stage,
    standing,
)


def test_later_mail_replaces_only_its_kinds_and_can_be_undone(make_world):
    world = dealt(make_world)
    (own, target), other = front(world, "Ana"), lands(world, "Ana")[-1]
    attack = f"{own} > {target} todos"
    receipt = world.write("Ana", f"{own} 2\n{attack}")
    assert receipt.subject.startswith("[jogo] Rodada 1: recibo")
    assert "% de chance" in receipt.text
    assert "terça, 2 de março, às 09:00 (horário de Brasília)" in receipt.text

    receipt = world.answer(receipt, f"{other} 1")
    assert standing(world, "Ana") == [f"{other}, 1", attack]
    opening = receipt.text.split("\n\n")[1:3]
    assert "deixou de valer" in opening[0]
    assert opening[1] == f"- {own}, 2"
    assert "Ainda falta 1 navio" in receipt.text

    assert "nada mudou" in world.answer(receipt, "Valeu, bom jogo a todos!").text
    assert "desfeita" in world.answer(receipt, "DESFAZER").text
    assert standing(world, "Ana") == [f"{own}, 2", attack]
    world.write("Ana", "DESFAZER")
    assert standing(world, "Ana") == []
    assert "nada para desfazer" in world.write("Ana", "DESFAZER").text


def test_pass_clears_the_open_phase_only_and_only_alone_on_a_line(make_world):
    world = dealt(make_world)
    own, target = front(world, "Ana")
    world.write("Ana", f"{own} 2\n{own} > {target} 1")
    world.write("Ana", "amanhã eu passo aí, o bolo está pronto")
    assert len(standing(world, "Ana")) == 2
    assert not is_ready(world, "Ana")
    assert "passou a vez" in world.write("Ana", "PASSO").text
    assert standing(world, "Ana") == [f"{own} > {target} 1"]
    world.write("Ana", "DESFAZER")
    assert len(standing(world, "Ana")) == 2


def test_only_an_answer_to_a_receipt_with_unreadable_lines_amends(make_world):
    world = dealt(make_world)
    first, second, third = lands(world, "Ana")[:3]
    faulty = world.write("Ana", f"{first} 1\nAtlântida 1")
    assert "“Atlântida 1”" in faulty.text
    assert "só com as linhas corrigidas" in faulty.text
    assert standing(world, "Ana") == [f"{first}, 1"]

    trial = world.answer(faulty, f"TESTAR\n{second} 1")
    assert trial.text.count("- Colocar") == 2
    mended = world.answer(faulty, f"{second} 1")
    assert f"Entrou: {second}, 1" in mended.text
    assert standing(world, "Ana") == [f"{first}, 1", f"{second}, 1"]
    world.answer(faulty, f"{first} 0\n{second} 2")
    assert standing(world, "Ana") == [f"{second}, 2"]
    world.answer(mended, f"{third} 2")
    assert standing(world, "Ana") == [f"{third}, 2"]


def test_what_is_sent_in_place_of_an_unreadable_file_replaces(make_world):
    world = dealt(make_world)
    first, second = lands(world, "Ana")[:2]
    world.write("Ana", f"{first} 2\nPRONTO")
    mail = world.report("Ana").reply("Mudei de ideia, segue em anexo.")
    mail.add_attachment(b"%PDF-1.4", maintype="application", subtype="pdf", filename="<i>ordens.pdf")
    world.post(mail)
    (receipt,) = world.tick()
    assert "&lt;i&gt;ordens.pdf" in receipt.html
    assert not is_ready(world, "Ana")
    world.answer(receipt, f"{second} 2")
    assert standing(world, "Ana") == [f"{second}, 2"]


def test_ready_is_ignored_beside_a_problem_a_void_line_or_an_excess(make_world):
    world = dealt(make_world)
    own, foreign = front(world, "Ana")
    for text in (f"{own} 2\nAtlântida 1", f"{foreign} 2", f"{own} 9", f"{own} 2\nVOTAR talvez"):
        assert "PRONTO anotado" in world.write("Ana", f"{own} 2\nPRONTO").text
        assert "PRONTO não está valendo" in world.write("Ana", f"{text}\nPRONTO").text
        assert not is_ready(world, "Ana")
    world.write("Ana", f"{own} 2\nPRONTO")
    assert "incompleto ou errado" in world.write("Ana", "VOTAR talvez").text
    assert is_ready(world, "Ana")


@pytest.mark.no_net
def test_a_phase_closes_early_only_if_all_are_ready_after_all_fetched_mail(make_world):
    world = dealt(make_world)
    for who, text in [("Ana", "PRONTO"), ("Bruno", "PRONTO"), ("Carla", "PRONTO"), ("Ana", "ESPERAR")]:
        world.post(world.report(who).reply(text))
    assert len(world.tick()) == 4
    assert stage(world) == (1, "placement")
    world.write("Ana", "PRONTO")
    assert stage(world) == (2, "placement")
    assert not is_ready(world, "Ana")


def test_attacks_sent_ahead_are_shown_again_and_any_mail_of_the_round_replaces_them(make_world):
    world = dealt(make_world)
    own, target = front(world, "Ana")
    opening = world.report("Ana")
    assert "ficam guardadas" in world.write("Ana", f"{own} 2\n{own} > {target} 2").text
    all_say(world, "PRONTO")
    assert "Ordens que você já mandou" in world.report("Ana").text
    receipt = world.answer(opening, f"{own} 1\n{own} > {target} 1\nPRONTO")
    assert "depois que a fase delas fechou" in receipt.text
    assert standing(world, "Ana")[-1] == f"{own} > {target} 1"
    assert not is_ready(world, "Ana")


def test_later_goes_by_arrival_and_a_duplicate_counts_once(make_world):
    world = dealt(make_world)
    first, second = lands(world, "Ana")[:2]
    newer = world.report("Ana").reply(f"{first} 2")
    world.tick(hours=1)
    world.post(newer)
    world.post(newer)
    assert len(world.tick()) == 1
    world.post(world.report("Ana").reply(f"{second} 2"), world.now - timedelta(minutes=30))
    assert "vale o mais recente" in world.tick()[0].text
    assert standing(world, "Ana") == [f"{first}, 2"]


def test_orders_for_an_earlier_round_wait_for_one_yes(make_world):
    world = dealt(make_world, pace="single")
    old = {who: world.report(who) for who in ("Ana", "Bruno", "Carla")}
    all_say(world, "PASSO\nPRONTO")
    own = lands(world, "Ana")[0]
    mails = send(world, old["Ana"], f"{own} 2\nPRONTO\nMENSAGEM Bruno: oi")
    question = world.last("Ana")
    assert len(mails) == 2
    assert "para a rodada 1, mas estamos na 2" in question.text
    assert standing(world, "Ana") == []
    (receipt,) = send(world, question, "Sim")
    assert standing(world, "Ana") == [f"{own}, 2"]
    assert "PRONTO anotado" in receipt.text
    assert "nada esperando confirmação" in world.answer(question, "SIM").text

    # A yes to the report will do too, but not a yes to a rival's message.
    own = lands(world, "Bruno")[0]
    world.answer(old["Bruno"], f"{own} 2")
    world.answer(world.last("Bruno", "Mensagem de Ana"), "sim")
    assert standing(world, "Bruno") == []
    assert "| sim" in world.last("Ana", "Mensagem de Bruno").text
    world.answer(old["Bruno"], f"{own} 1")
    world.write("Bruno", "SIM")
    assert standing(world, "Bruno") == [f"{own}, 1"]

    question = world.answer(old["Carla"], f"{lands(world, 'Carla')[0]} 2")
    assert "descartado" in world.answer(question, "não").text
    world.answer(question, "SIM")
    assert standing(world, "Carla") == []


@pytest.mark.no_net
def test_late_mail_is_answered_and_its_one_word_orders_do_not_spill_over(make_world):
    world = dealt(make_world)
    own, target = front(world, "Ana")
    world.write("Carla", f"{lands(world, 'Carla')[0]} 2")
    world.now += timedelta(hours=25)
    world.post(world.report("Carla").reply("PASSO\nPRONTO"))
    send(world, world.report("Ana"), f"{own} 2\n{own} > {target} 1")
    assert stage(world) == (1, "attack")
    assert "depois que a fase delas fechou" in world.last("Ana", "recibo").text
    assert "Seu PASSO era para a fase anterior" in world.last("Carla", "recibo").text
    assert not is_ready(world, "Carla")
    assert world.table().position.strength(member(world, "Ana").seat) == len(lands(world, "Ana"))


def test_a_trial_keeps_nothing(make_world):
    world = dealt(make_world)
    first, second = lands(world, "Ana")[:2]
    world.write("Ana", f"{first} 2")
    trial = world.write("Ana", f"TESTAR\n{second} 5\nPRONTO")
    assert "nada foi registrado" in trial.text
    assert "3 navios a mais" in trial.text
    assert "ficariam valendo" in world.write_afresh("Ana", f"{second} 2", "Testar").text
    assert standing(world, "Ana") == [f"{first}, 2"]
    assert not is_ready(world, "Ana")


def test_a_mail_past_a_limit_is_refused_and_the_phase_waits(make_world):
    world = dealt(make_world)
    own = lands(world, "Ana")[0]
    world.write("Ana", f"{own} 2\nPRONTO")
    refusal = world.write("Ana", f"{own} 1\n" * 3000)
    assert "não foi lido: tem mais de" in refusal.text
    assert standing(world, "Ana") == [f"{own}, 2"]
    assert not is_ready(world, "Ana")


def test_ready_alone_lets_a_faulty_order_stand(make_world):
    world = make_world()
    world.new()
    excess = placement(world, "Ana", extra=99) + "\nPRONTO"
    assert "responda só PRONTO" in world.write("Ana", excess).text
    for who in ("Ana", "Bruno", "Carla"):
        assert ("Só faltava você" if who == "Carla" else "PRONTO anotado") in world.write(who, "PRONTO").text
    assert world.table().position.stage == "decision"


@pytest.mark.parametrize(
    "text",
    ["Mudei de ideia, sem ataques\nPRONTO", "muda isso, por favor"],
)
def test_talk_of_withdrawing_is_told_how_and_does_not_let_the_phase_close(make_world, text):
    world = make_world()
    world.new()
    assert "Não falta nada" in world.write("Ana", world.report("Ana").example).text
    receipt = world.write("Ana", text)
    assert "Suas ordens continuam valendo" in receipt.text
    assert "Você pode mudar suas ordens" in receipt.text
    assert not is_ready(world, "Ana")


def test_a_list_of_zeros_replaces_a_full_placement_too(world):
    world.write("Ana", placement(world, "Ana"))
    assert says(world.write("Ana", f"{land(world, 'Ana')} 0"), "deixou de valer")
    assert standing(world, "Ana") == [f"{land(world, 'Ana')}, 0"]
