"""No mail is a dead end: it offers the move that is due, and says nothing that is out of date."""

import pytest

from moderator.reports.words import catalogue
from moderator.rules.board import JOKER
from moderator.rules.events import Received
from tests.hosting.deciding import ask_for_a_cut
from tests.hosting.playing import (
    all_say,
    create,
    dealt,
    front,
    is_ready,
    land,
    lands,
    member,
    place,
    placement,
    readers,
    says,
    seat,
    send,
    stage,
    standing,
)
from tests.hosting.test_leaving import tell

USE = "Usar estas ordens"
INVITING = (
    "CRIAR jogo\nCONVIDAR Bruno <bruno@example.org>, Carla <carla@example.org>, Davi <davi@example.org>"
)


@pytest.fixture
def attacking(make_world):
    world = dealt(make_world)
    world.first = world.report("Ana")
    world.write("Ana", f"{front(world, 'Ana')[0]} 2\nPRONTO")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.tick()
    assert stage(world) == (1, "attack")
    return world


@pytest.mark.parametrize("text", ["a sugestão é boa?", "gente, como joga isso?", "AJUDA", "kkkk"])
def test_who_has_yet_to_play_is_one_tap_from_it(make_world, text):
    world = dealt(make_world)
    world.tap(world.write("Ana", text), USE)
    assert standing(world, "Ana") and is_ready(world, "Ana")
    assert USE not in world.write("Ana", text).buttons


@pytest.mark.parametrize("text", ["voltei, bora continuar", "manda ver"])
def test_a_ready_that_was_only_guessed_does_not_cost_her_the_attack(attacking, text):
    reply = attacking.write("Ana", text)
    assert not is_ready(attacking, "Ana") and "tudo certo" not in reply.subject
    assert says(reply, "ainda espera a sua jogada")
    attacking.tap(reply, "Não atacar")
    assert is_ready(attacking, "Ana")


def test_a_late_placement_is_answered_with_the_attacks_and_no_button_that_skips_them(attacking):
    reply = attacking.answer(attacking.first, f"foi mal, só vi agora! {land(attacking, 'Ana')} 1")
    assert says(reply, "chegaram depois") and says(reply, "Mande seus ataques")
    assert "Não atacar" in reply.buttons and "Deixar como está" not in reply.buttons


def test_who_has_passed_is_asked_only_for_ready(attacking):
    assert [*attacking.write("Ana", "PASSO").buttons] == ["Pronto!"]
    tell(attacking, "Bruno", "CUTUCAR Ana")
    assert says(attacking.last("Ana"), "falta o seu PRONTO")


def test_the_result_is_the_last_players_receipt(attacking):
    all_say(attacking, "PASSO\nPRONTO", ["Bruno", "Carla"])
    attacking.post(move := attacking.report("Ana").reply("PASSO\nPRONTO"))
    assert readers(attacking.tick()) == ["ana", "bruno", "carla"]
    report = attacking.last("Ana")
    assert report.log and report.message["In-Reply-To"] == move["Message-ID"]
    assert [says(attacking.last(who), "Recebi sua jogada") for who in ("Ana", "Bruno")] == [True, False]


@pytest.mark.parametrize(
    "texts", [["JOGA POR MIM"], ["PASSO", "PRONTO"], ["PASSO\nPRONTO\nMENSAGEM Bruno: oi"]], ids=str
)
def test_a_last_receipt_with_more_to_tell_goes_too_and_names_no_deadline(attacking, texts):
    all_say(attacking, "PASSO\nPRONTO", ["Bruno", "Carla"])
    for text in texts:
        attacking.post(attacking.report("Ana").reply(text))
    attacking.tick()
    receipt = attacking.last("Ana", "recibo")
    assert says(receipt, "Só faltava você") and not says(receipt, "de março")


def test_thanks_get_no_mail_unless_she_has_yet_to_play(attacking):
    assert attacking.write("Ana", "Obrigada!")
    attacking.write("Ana", "PASSO\nPRONTO")
    assert tell(attacking, "Ana", "opa, valeu!") == []
    assert attacking.write("Ana", "valeu, mas cadê o resultado?")
    assert is_ready(attacking, "Ana")


def test_a_resumed_game_says_by_whom_and_offers_the_move(make_world):
    world = dealt(make_world)
    all_say(world, "VOTAR PAUSA")
    tell(world, "Bruno", "bora voltar a jogar?")
    notice = world.last("Ana")
    assert says(notice, "Bruno retomou a partida") and notice.text.count("de março") == 1
    world.tap(notice, USE)
    assert is_ready(world, "Ana")


@pytest.mark.parametrize(
    ("text", "buttons"),
    [
        (
            "vou viajar amanhã e só volto quinta, sem internet",
            ["Tirar 4 dias de férias", "Joga por mim de 2/3 a 4/3"],
        ),
        ("vou tirar férias de quinta a sábado, dá pra esperar?", ["Joga por mim de 4/3 a 6/3"]),
        ("férias até quarta", ["Tirar 3 dias de férias", "Joga por mim até 3/3"]),
    ],
)
def test_a_trip_is_answered_with_buttons_for_its_own_days(make_world, text, buttons):
    world = dealt(make_world)
    reply = world.write("Ana", text)
    assert [*reply.buttons] == buttons
    day = buttons[-1].rpartition(" ")[2].partition("/")[0]
    assert says(world.tap(reply, buttons[-1]), f", {day} de março")


def test_a_holiday_is_told_once_to_each_and_only_while_it_lasts(make_world):
    world = dealt(make_world)
    assert readers(tell(world, "Carla", "FÉRIAS 4")) == ["ana", "bruno", "carla"]
    place(world, "PRONTO", players=["Ana", "Bruno"])
    world.tick()
    reply = world.write("Ana", "quem falta?")
    assert says(reply, "falta Carla (de férias)") and "Cutucar quem falta" not in reply.buttons
    assert readers(tell(world, "Carla", "voltei")) == ["ana", "bruno", "carla"]
    tell(world, "Carla", f"{placement(world, 'Carla')}\nPRONTO")
    assert says(world.report("Ana"), "Carla encerrou as férias") and not says(
        world.report("Ana"), "de férias"
    )


def test_an_answer_to_a_rival_that_is_held_is_brought_up_again(make_world):
    world = dealt(make_world)
    world.write("Bruno", "MENSAGEM Ana: paz?")
    (question,) = send(world, world.last("Ana"), f"Topo! {placement(world, 'Ana')}")
    tell(world, "Bruno", "CUTUCAR Ana")
    assert says(world.last("Ana"), "só vale se você confirmar que são ordens")
    for is_told in (True, False):
        all_say(world, "PASSO\nPRONTO")
        world.tick(hours=2)
        assert says(world.report("Ana"), "Um e-mail seu ficou parado") == is_told
    assert not says(world.report("Bruno"), "ficou parado")
    world.tap(question, "É mensagem")
    assert says(world.last("Bruno"), "Topo!")


@pytest.mark.parametrize(
    "text", ["Quero jogar", "Opa, tô dentro! Bora", "bora!", "quero", "Eu quero jogar sim"]
)
def test_a_guests_yes_seats_him(make_world, text):
    world = create(make_world, INVITING)
    world.answer(world.last("Bruno"), text)
    assert member(world, "Bruno").role == "player"


def test_a_guest_who_declines_or_is_not_understood_is_one_tap_from_a_seat(make_world):
    world = create(make_world, INVITING)
    world.tap(world.answer(world.last("Bruno"), "semana que vem eu viajo, tem problema?"), "Quero jogar")
    declined = world.answer(world.last("Carla"), "Fica pra próxima")
    assert member(world, "Carla").role == "left"
    world.tap(declined, "Mudei de ideia")
    assert [member(world, who).role for who in ("Bruno", "Carla")] == ["player", "player"]


@pytest.mark.parametrize("language", ["pt", "en"])
def test_the_label_of_an_invitations_button_does_the_same_when_typed(make_world, language):
    world, words = create(make_world, INVITING), catalogue(language)
    for who, name, role in (("Bruno", "join", "player"), ("Carla", "decline", "left")):
        world.answer(world.last(who), words[f"button.{name}.label"])
        assert member(world, who).role == role


@pytest.mark.parametrize(
    "text",
    [
        "Quero começar um War com o Bruno (bruno@example.org)",
        "Criar War da galera\nconvidar Bruno <bruno@example.org>",
    ],
)
def test_a_game_is_made_of_plain_words(make_world, text):
    world = create(make_world, text)
    assert "Quero jogar" in world.last("Bruno").buttons


@pytest.mark.parametrize(
    ("wish", "label"),
    [
        ("semana que vem eu viajo", "Joga por mim de 8/3 a 14/3"),
        ("Vou viajar dia 10 e volto dia 14", "Joga por mim de 10/3 a 14/3"),
        ("gente, dá pra dar mais um dia?", "Propor mais prazo"),
        ("vamos dar uma pausa até segunda?", "Propor a pausa"),
    ],
)
def test_a_wish_beside_orders_gets_its_button_too(make_world, wish, label):
    world = dealt(make_world)
    assert label in world.write("Ana", f"{placement(world, 'Ana')}\n{wish}").buttons
    assert standing(world, "Ana") == [f"{land(world, 'Ana')}, 2"]
    assert label in world.write("Bruno", wish).buttons


def test_a_trade_that_was_refused_does_not_spoil_her_next_ready(make_world):
    world = dealt(make_world)
    assert says(world.write("Ana", f"TROCA\n{placement(world, 'Ana', 4)}\nPRONTO"), "três figuras iguais")
    assert not says(world.write("Ana", f"{placement(world, 'Ana')}\nPRONTO"), "TROCA")
    assert is_ready(world, "Ana")


def test_one_whose_ready_did_not_count_is_nudged(make_world):
    world = dealt(make_world)
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.write("Ana", f"{placement(world, 'Ana', 1)}\nPRONTO")
    (nudge,) = world.tick(hours=3)
    assert says(nudge, "suas ordens têm um problema") and says(nudge, "a mais do que tem")


def test_a_vote_for_more_time_is_in_the_reminder_and_ends_with_that_deadline(make_world):
    world = dealt(make_world)
    tell(world, "Ana", "VOTAR PRORROGAR")
    place(world, players=["Ana"])
    world.tick(hours=12)
    assert "Topo mais prazo" in world.last("Bruno", "lembrete").buttons
    world.tick(hours=13)
    assert says(world.report("Bruno"), "O voto de Ana por mais prazo expirou")


def test_a_move_out_of_a_land_that_she_attacks_is_told_the_rule(attacking):
    origin, target = front(attacking, "Ana")
    receipt = attacking.write("Ana", f"{origin} > {target} 2\nMOVER {target} > {origin} 1")
    assert says(receipt, "de onde já se estava antes das batalhas")


@pytest.mark.parametrize("pace", ["double", "single"])
@pytest.mark.parametrize("text", ["pode ser a sugestão mesmo", "Vou com a sua sugestão, valeu!", USE])
def test_the_suggestion_can_be_taken_in_words(make_world, text, pace):
    world = dealt(make_world, edition="classic", pace=pace)
    world.write("Ana", text)
    said = standing(world, "Ana"), is_ready(world, "Ana")
    world.write("Ana", "DESFAZER")
    assert not standing(world, "Ana")
    world.tap(world.report("Ana"), USE)
    assert said == (standing(world, "Ana"), True)


@pytest.mark.parametrize(
    "text",
    [
        "não quero a sugestão",
        "pode ser a sugestão?",
        "usa a sugestão, mas não ataca a Carla",
        "Aceito a sugestão de trégua da Carla",
        "manda a sugestão de novo, não achei",
        "quero sugestão de onde colocar",
        "usar a sugestão seria burrice",
        "Usar a sugestão, nem pensar",
        "Oi Carla,\nsigo a sua sugestão, trégua",
        "Fala pro Bruno:\nuso a sua sugestão, não te ataco",
    ],
)
def test_a_suggestion_that_is_only_spoken_of_is_not_taken(make_world, text):
    world = dealt(make_world)
    world.write("Ana", text)
    assert (standing(world, "Ana"), is_ready(world, "Ana")) == ([], False)


def test_the_suggestion_ousts_no_orders_and_is_not_that_of_a_later_phase(make_world):
    world = dealt(make_world)
    opening = world.report("Ana")
    world.write("Ana", f"{land(world, 'Ana', 1)} 1")
    world.write("Ana", "usa a sugestão")
    assert standing(world, "Ana") == [f"{land(world, 'Ana', 1)}, 1"]
    place(world, "PRONTO")
    world.tick()
    world.tick(minutes=20)
    before = standing(world, "Ana")
    assert stage(world) == (1, "attack")
    world.answer(opening, "usa a sugestão")
    assert (standing(world, "Ana"), is_ready(world, "Ana")) == (before, False)


@pytest.mark.parametrize(
    ("text", "is_yes"),
    [
        ("isso, valeu", True),
        ("beleza", True),
        ("👍", True),
        ("perfeito, obrigada", True),
        ("deixa assim mesmo", True),
        ("isso não", False),
    ],
)
def test_a_yes_in_other_words_answers_a_receipt_that_lacks_only_ready(make_world, text, is_yes):
    world = dealt(make_world)
    world.answer(world.write("Ana", placement(world, "Ana")), text)
    assert is_ready(world, "Ana") == is_yes


def test_a_refused_order_of_one_who_has_no_move_keeps_nobody_waiting(make_world):
    world = dealt(make_world)
    place(world, "PRONTO", players=["Bruno", "Carla"])
    all_say(world, "PASSO\nPRONTO", ["Ana"])
    assert stage(world) == (1, "attack") and is_ready(world, "Ana")
    for text in (
        f"Perdi o prazo! Coloca 2 em {land(world, 'Ana')}",
        "{} > {} 3".format(*front(world, "Ana")),
    ):
        assert not says(world.write("Ana", text), "espera a sua jogada")
        assert is_ready(world, "Ana")
    world.write("Ana", "ESPERAR")
    assert not is_ready(world, "Ana")


def test_a_broken_command_is_answered_with_how_it_is_written(make_world):
    assert says(dealt(make_world).write("Ana", "VOTAR talvez"), "É assim: VOTAR EMPATE")


def test_a_round_limit_is_told_all_along_and_its_count_at_the_end(make_world):
    world = dealt(make_world, edition="classic", rounds=2, pace="single")
    assert says(world.report("Ana"), "Esta é a rodada 1 de 2") and says(world.report("Ana"), "Limite de 2")
    world.play_step()
    assert says(world.report("Ana"), "Última rodada!") and not says(world.report("Ana"), "rodada 2 de 2")
    world.play_out()
    position, text = world.table().position, world.report("Ana").text
    held = position.held(member(world, "Ana").seat)
    count = f"Ana: {len(held)} territórios e {sum(map(position.armies.get, held))} exércitos"
    assert text.index(count) < text.index("Como ficou o ranking")


def asked_about_poland(make_world, text):
    world = dealt(make_world, edition="classic")
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.write("Ana", "Alemanha 3\nFrança 4\nPRONTO")
    return world, world.write("Ana", text)


@pytest.mark.parametrize("text", ["Isso, as duas", "ambas", "sim", "1 e 2"])
def test_two_questions_with_one_answer_each_are_settled_at_once(make_world, text):
    world, asked = asked_about_poland(make_world, "Alemanha > Polônia 3 se der\nFrança > Polônia 4 se der")
    assert not any(">" in line for line in standing(world, "Ana"))
    world.answer(asked, text)
    assert standing(world, "Ana")[2:] == ["Alemanha > Polônia 3", "França > Polônia 4"]


@pytest.mark.parametrize("text", ["sim", "pode ser"])
def test_what_does_not_choose_between_two_answers_takes_neither(make_world, text):
    world, asked = asked_about_poland(make_world, "Ataca a Polônia com 2")
    again = world.answer(asked, text)
    assert not any(">" in line for line in standing(world, "Ana"))
    world.tap(again, next(label for label in again.buttons if "França" in label))
    assert standing(world, "Ana")[2:] == ["França > Polônia 2"]


def test_both_is_no_amount_where_two_are_asked_for(make_world):
    world, asked = asked_about_poland(make_world, "Ataca a Polônia com a Alemanha e a França juntas")
    assert world.answer(asked, "as duas").text.count("com quantos?") == 2


@pytest.mark.parametrize("text", ["sim\nnão", "sim, mas só uma delas"])
def test_a_yes_to_only_some_questions_settles_none(make_world, text):
    world, asked = asked_about_poland(make_world, "Alemanha > Polônia 3 se der\nFrança > Polônia 4 se der")
    assert world.answer(asked, text).text.count("É isto que você quer?") == 2
    assert not any(">" in line for line in standing(world, "Ana"))


@pytest.mark.parametrize(
    ("text", "is_sent"),
    [
        ("sim", True),
        ("sim, pode mandar", True),
        ("manda", True),
        ("não", False),
        ("sim, mas não agora", False),
    ],
)
def test_a_yes_sends_the_message_that_was_offered_and_is_no_ready(make_world, text, is_sent):
    world = dealt(make_world)
    world.write("Ana", placement(world, "Ana"))
    offer = world.write("Ana", "diz pro Bruno que eu quero paz")
    assert readers(send(world, offer, text)) == ["ana", "bruno"][: 1 + is_sent]
    assert says(world.last("Bruno"), "eu quero paz") == is_sent and not is_ready(world, "Ana")
    is_closed = is_sent or text == "não"
    assert ("bruno" in readers(send(world, offer, "manda sim, obrigada"))) != is_closed


def test_leaving_things_as_they_are_confirms_no_held_mail(make_world):
    world = dealt(make_world)
    world.write("Ana", placement(world, "Ana"))
    before = standing(world, "Ana")
    world.answer(world.write_afresh("Ana", f"{land(world, 'Ana', 1)} 2"), "Deixa como está")
    assert standing(world, "Ana") == before


@pytest.mark.parametrize(
    ("text", "applies"), [("isso, é pra essa rodada mesmo", True), ("Beleza, pode descartar", False)]
)
def test_orders_of_an_old_round_take_a_plain_yes(make_world, text, applies):
    world = dealt(make_world)
    old = world.report("Ana")
    while stage(world)[0] == 1:
        world.play_step()
    world.answer(world.answer(old, f"{land(world, 'Ana')} 1"), text)
    assert bool(standing(world, "Ana")) == applies


@pytest.mark.parametrize("between", ["\n", " / "])  # The second is how older mail spelt it.
def test_a_message_beside_orders_is_offered_and_its_plain_form_can_be_typed(make_world, between):
    world = dealt(make_world)
    receipt = world.write("Ana", f"{placement(world, 'Ana')}. Fala pro Bruno que eu não vou atacar ele")
    assert standing(world, "Ana") and "Mandar para Bruno" in receipt.buttons
    world.answer(receipt, between.join(receipt.spelled("Mandar para Bruno")))
    assert says(world.last("Bruno"), "eu não vou atacar ele") and not says(world.last("Bruno"), "ele /")


@pytest.mark.parametrize(
    ("text", "whose"),
    [
        ("são ordens", "ours"),
        ("é ordem sim, foi mal", "ours"),
        ("é mensagem", "his"),
        ("não é mensagem", ""),
        ("Era mensagem pra você, moderador", ""),
        ("Nem era mensagem", ""),
        ("É mensagem\n\nMas não manda", ""),
        ("Era ordem, mas esquece", ""),
    ],
)
def test_whose_a_held_answer_is_can_be_said_in_words(make_world, text, whose):
    world = dealt(make_world)
    world.write("Bruno", "MENSAGEM Ana: paz?\nFIM")
    question = world.answer(world.last("Ana"), placement(world, "Ana"))
    mails = send(world, question, text)
    assert (bool(standing(world, "Ana")), "bruno" in readers(mails)) == (whose == "ours", whose == "his")


@pytest.mark.parametrize(
    "text", ["pode manter", "mantém os dois", "não era a intenção! quero os dois ataques"]
)
def test_an_attack_that_was_replaced_is_kept_in_plain_words(make_world, text):
    world, _ = asked_about_poland(make_world, "Alemanha ataca a Polônia com 3")
    world.answer(world.write("Ana", "França ataca a Argélia com 2"), text)
    assert sorted(standing(world, "Ana")[2:]) == ["Alemanha > Polônia 3", "França > Argélia 2"]


def test_a_choice_can_come_with_another_amount(make_world):
    world, asked = asked_about_poland(make_world, "Ataca a Polônia com 3")
    first = next(iter(asked.buttons)).removeprefix("1) ")
    world.answer(asked, "o primeiro, mas só 2")
    assert standing(world, "Ana")[2:] == [first.replace("3", "2")]


def test_an_amount_that_is_still_owed_is_asked_for_once_more(make_world):
    world, asked = asked_about_poland(make_world, "Alemanha ataca a Polônia")
    again = world.answer(asked, "França ataca a Argélia com 2")
    assert says(again, "Alemanha > Polônia, com quantos?")
    world.answer(again, "3")
    assert sorted(standing(world, "Ana")[2:]) == ["Alemanha > Polônia 3", "França > Argélia 2"]


@pytest.fixture
def trading(world):
    """Ana may trade."""
    with world.home.change(), world.table().changing() as table:
        table.record(Received(seat(world, "Ana"), (JOKER, "brasil", "china")))
    return world


def test_ready_waits_while_a_trade_leaves_armies_unplaced(trading):
    receipt = trading.write("Ana", f"{placement(trading, 'Ana')}\nPRONTO")
    assert is_ready(trading, "Ana")
    receipt = trading.tap(receipt, "Trocar as cartas (+4)")
    assert not is_ready(trading, "Ana")
    trading.tap(receipt, "Deixar como está")
    assert is_ready(trading, "Ana")


@pytest.mark.parametrize(
    ("words", "is_asked"),
    [("e as cartas no {}", True), ("tenho 3 cartas na mão", False), ("uso as cartas depois", False)],
)
def test_cards_that_are_sent_somewhere_ask_about_the_trade(trading, words, is_asked):
    text = f"{placement(trading, 'Ana')}\n{words.format(land(trading, 'Ana', 1))}\nPRONTO"
    assert ("1) TROCA" in trading.write("Ana", text).buttons) == is_asked
    assert (is_ready(trading, "Ana"), len(standing(trading, "Ana"))) == (not is_asked, 1)


@pytest.mark.parametrize(
    ("text", "is_warned"),
    [("joga por mim, mas não troca as cartas", True), ("joga por mim, não dá hoje", False)],
)
def test_the_autopilot_says_that_it_takes_no_instructions(trading, text, is_warned):
    assert says(trading.write("Ana", text), "não segue instruções") == is_warned


@pytest.mark.parametrize("text", ["english", "Can I get this in English please?", "LANGUAGE English"])
def test_english_is_given_for_the_asking_with_the_move_that_is_due(world, text):
    assert "Use these orders" in world.write("Ana", text).buttons


def test_naming_the_cards_that_she_uses_trades_them(trading):
    trading.write("Ana", "uso o coringa, Brasil e China")
    assert [line.split()[0] for line in standing(trading, "Ana")] == ["TROCA"]


@pytest.mark.parametrize("pace", ["double", "single"])
@pytest.mark.parametrize("text", ["JOGA POR MIM", "JOGA POR MIM 1 rodada"])
def test_the_autopilot_asked_during_a_rivals_decision_plays_his_next_move(make_world, pace, text):
    world = dealt(make_world, pace=pace)
    (other,) = {"Bruno", "Carla"} - {chooser := ask_for_a_cut(world)}
    assert not says(world.write(other, text), "nesta fase")
    world.write(chooser, "PASSO")
    world.tick(minutes=16)
    assert stage(world)[1] != "decision" and is_ready(world, other)
    all_say(world, "PASSO\nPRONTO", ["Ana", chooser])
    assert stage(world) == ((2 if pace == "double" else 3), "placement") and not is_ready(world, other)


def test_orders_that_end_a_pause_are_not_asked_for_again(world):
    world.tick(hours=25)
    assert not any(
        USE in mail.buttons
        for mail in send(world, world.report("Ana"), placement(world, "Ana"))
        if "ana@" in mail.to
    )
    assert USE in world.last("Bruno").buttons


def test_one_with_no_holidays_left_is_told_so(make_world):
    assert says(dealt(make_world, holidays=0).write("Ana", "FÉRIAS 1"), "você tem 0 dias")


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("usa a sugestão\nMENSAGEM Bruno: paz?", {}),
        ("usa a sugestão\n{other} 1\nPRONTO", {"other": 1}),
        ("pode ser a sugestão, mas troca {first} por {other}", {"first": 0, "other": 4}),
    ],
)
def test_the_suggestion_can_be_taken_with_a_change_and_is_then_shown_for_a_yes(make_world, text, counts):
    world = dealt(make_world, edition="classic")
    lines = [line.split(", ") for line in world.report("Ana").example.splitlines() if ", " in line]
    wanted = {name: int(count) for name, count in lines}
    names = {"first": lines[0][0], "other": next(each for each in lands(world, "Ana") if each not in wanted)}
    wanted |= {names[key]: count for key, count in counts.items()}
    world.write("Ana", text.format(**names))
    assert set(standing(world, "Ana")) == {f"{name}, {count}" for name, count in wanted.items() if count}
    assert not is_ready(world, "Ana")


def test_orders_below_a_message_reach_no_rival_when_the_suggestion_is_taken_too(make_world):
    world = dealt(make_world, edition="classic")
    order = f"{land(world, 'Ana')} 1"
    world.answer(world.write("Ana", f"usa a sugestão\nMENSAGEM Bruno: paz?\n{order}"), "ORDENS")
    assert says(world.last("Bruno"), "paz?") and not says(world.last("Bruno"), order)


@pytest.mark.parametrize("first", ["JOGA POR MIM", "{placement}\nPRONTO"])
def test_a_new_list_that_wastes_armies_withdraws_the_readiness_given_for_the_old(make_world, first):
    world = dealt(make_world, edition="classic")
    world.write("Ana", first.format(placement=placement(world, "Ana")))
    assert is_ready(world, "Ana")
    receipt = world.write("Ana", f"{land(world, 'Ana', 2)} 1")
    assert not is_ready(world, "Ana") and not says(receipt, "Não falta nada")


def test_the_creator_has_a_button_to_end_her_own_pause(make_world):
    world = create(make_world, "CRIAR jogo\nCOMPUTADORES 2\nCOMEÇAR")
    world.tap(world.write("Ana", "PAUSAR"), "Retomar a partida")
    assert not world.table().row.paused


def test_a_whole_placement_beside_the_suggestion_is_not_added_to_it(make_world):
    world = dealt(make_world, edition="classic")
    world.write("Ana", f"Segue a sugestão\n{placement(world, 'Ana')}")
    assert standing(world, "Ana") == [f"{land(world, 'Ana')}, 7"]


def test_ready_beside_a_suggestion_that_was_not_taken_does_not_cost_her_the_attack(attacking):
    reply = attacking.write("Ana", "Topo a sugestão. Tô no trabalho\nPRONTO\n\nAna Souza")
    assert not is_ready(attacking, "Ana") and says(reply, "ainda espera a sua jogada")


def test_a_trade_alone_is_answered_with_the_armies_to_place(trading):
    receipt = trading.tap(trading.write("Ana", "POSIÇÃO"), "Trocar as cartas (+4)")
    assert says(receipt, "Você tem 11 exércitos para colocar")
    assert "Deixar como está" not in receipt.buttons
    assert "tudo certo" in trading.tap(receipt, "Usar estas ordens").subject
    assert is_ready(trading, "Ana")


@pytest.mark.parametrize("text", ["preciso de mais tempo", "esse prazo tá muito curto"])
def test_one_who_wants_time_and_has_no_orders_is_not_offered_ready(make_world, text):
    reply = dealt(make_world).write("Ana", text)
    assert "Propor mais prazo" in reply.buttons and "Pronto!" not in reply.buttons


def test_a_nudge_puts_armies_that_would_be_lost_before_the_way_to_waive_them(make_world):
    world = dealt(make_world)
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.write("Ana", placement(world, "Ana", -1))
    (nudge,) = world.tick(hours=3)
    assert [label.split()[0] for label in nudge.buttons] == ["Mais", "Deixar"]
    assert nudge.text.index("se perde") < nudge.text.index("Deixar como está")


def test_a_confirmation_states_one_time_and_does_not_ask_for_the_orders_again(make_world):
    world = dealt(make_world)
    question = world.write_afresh("Ana", placement(world, "Ana"))
    assert " ".join(question.text.split()).count("2 de março") == 1
    assert "prazo ter 2/3" in question.subject


def test_the_suggestion_after_a_trade_is_taken_in_words(trading):
    trading.answer(trading.write("Ana", "TROCA"), "aceito a sugestão")
    assert len(standing(trading, "Ana")) == 3


def test_the_same_trade_said_another_way_is_not_reported_as_dropped(trading):
    trading.write("Ana", "JOGA POR MIM")
    assert "tudo certo" in trading.write("Ana", "TROCA").subject


def test_a_confirmation_near_the_deadline_keeps_the_true_one(make_world):
    world = dealt(make_world)
    world.tick(hours=23, minutes=30)
    assert "prazo ter 2/3, 9h " in world.write_afresh("Ana", placement(world, "Ana")).subject


def test_a_button_lowers_the_placement_that_it_names(world):
    world.tap(world.report("Ana"), "Usar estas ordens")
    first, second = standing(world, "Ana")
    question = world.write("Ana", "na verdade só 1")
    name, armies = first.split(", ")
    world.tap(question, f"1) {name}, 1 (em vez de {armies})")
    assert standing(world, "Ana") == [f"{name}, 1", second]


@pytest.mark.parametrize(
    "mails",
    [
        ("{one} 7", "{other} 7", "DESFAZER"),
        ("{one} 7\nAtlântida 3", "{one} 7"),
        ("ESPERAR", "{one} 7"),
        ("JOGA POR MIM 3 DIAS", "VOLTAR"),
    ],
)
def test_a_yes_answers_every_mail_that_asks_whether_that_is_all(make_world, mails):
    world = dealt(make_world, edition="classic")
    for text in mails:
        reply = world.write("Ana", text.format(one=land(world, "Ana"), other=land(world, "Ana", 1)))
    assert says(reply, "É isso mesmo?")
    world.answer(reply, "sim")
    assert is_ready(world, "Ana")


@pytest.mark.parametrize("mails", [("{one} 7", "DESFAZER"), ("{one} 3", "{one} 7", "DESFAZER")])
def test_a_yes_after_an_undo_waives_no_armies(make_world, mails):
    world = dealt(make_world, edition="classic")
    for text in mails:
        reply = world.write("Ana", text.format(one=land(world, "Ana")))
    world.answer(reply, "sim")
    assert not (says(reply, "É isso mesmo?") or is_ready(world, "Ana"))


def test_more_time_is_not_offered_to_one_who_has_voted_for_it(make_world):
    world = dealt(make_world)
    world.tap(world.write("Ana", "ESPERAR"), "Propor mais prazo")
    assert "Propor mais prazo" not in world.write("Ana", "ESPERAR").buttons


def test_a_vote_that_takes_the_place_of_another_says_so(make_world):
    world = dealt(make_world)
    assert not says(world.write("Ana", "VOTAR EMPATE"), "retirei")
    assert says(world.write("Ana", "VOTAR PAUSA"), "retirei o seu voto pelo empate")
