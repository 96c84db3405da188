"""Friends who have read no manual get a table together, in their own words."""

import pytest

from tests.hosting.playing import create, game, member, readers, says, send

FRIENDS = "CRIAR jogo\nCONVIDAR Bruno <bruno@example.org>, Carla <carla@example.org>, Davi <davi@example.org>"
ASKING = (
    "Cria um jogo pra gente, de 5 rodadas só. Chama o Bruno (bruno@example.org) e a Carla (carla@example.org)"
)


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("quero participar", "player"),
        ("Conta comigo!", "player"),
        ("Topo, mas viajo dia 10, tem problema?", "player"),
        ("Opa, topo! O que eu tenho que fazer?", "player"),
        ("Oi, Ana!\n\nO botão não funcionou, mas quero jogar", "player"),
        ("SIM\n\nThis email is confidential. If you received it in error, delete it.", "player"),
        ("NÃO\n\nEsta mensagem é confidencial. Se você a recebeu por engano, apague.", "left"),
        ("Não posso agora, mas quero jogar a próxima", "left"),
        ("Não posso, mas tamo junto!", "invited"),
        ("I'd love to, but I'm too busy", "invited"),
        ("Até quero jogar, mas estou viajando", "invited"),
        ("Obrigado, mas vou jogar outra coisa", "invited"),
        ("Dificilmente vou jogar", "invited"),
        ("Parem de me incluir nessas coisas", "invited"),
        ("O que é isso?\n\nConte comigo!\nBruno Lima - Corretor", "invited"),
        ("Sim, mas não posso jogar no domingo", "invited"),
        ("Beleza, to fora do jogo", "invited"),
        ("Tô fora do jogo", "left"),
        ("Ok, não vou poder jogar porque viajo sexta", "invited"),
        ("Ok\n\nVou pensar e te aviso", "invited"),
        ("Claro, adoraria\n\nMas infelizmente não vou poder", "invited"),
        ("Oi Ana, tudo bem?\n\nNão vou poder jogar, desculpa", "left"),
        ("Obrigado pelo convite!\n\nConta comigo", "player"),
        ("👍", "player"),
        ("Topo, mas hoje não", "invited"),
        ("Não comecem sem mim!", "invited"),
        ("Estou fora do escritório até dia 10", "invited"),
        ("Claro, por que não?", "player"),
        ("Não perco por nada", "player"),
        ("boraaaa", "player"),
        ("Sign me up", "player"),
        ("Nova partida hein! Topo", "player"),
        ("Topo! Quero jogar War sim. Pode me chamar de Brunão", "player"),
        ("Putz, esse mês tá corrido, vou passar dessa vez", "left"),
        ("Queria muito mas não vai rolar", "left"),
        ("Quero não, valeu", "left"),
        ("fica pra uma próxima tá?", "left"),
        ("passo", "left"),
        ("Se o Pedro for eu vou", "invited"),
        ("Sim, recebi o convite. Vou olhar com calma", "invited"),
        ("Posso entrar depois?", "invited"),
        ("O Davi disse que ele topa", "invited"),
        ("Não sei se vou jogar", "invited"),
    ],
)
def test_a_guest_answers_as_he_would_a_friend(make_world, text, role):
    world = create(make_world, FRIENDS)
    reply = world.answer(world.last("Bruno"), text)
    assert member(world, "Bruno").role == role
    assert reply.text.count("Para aceitar, responda ENTRAR") == (role == "invited")
    assert not says(reply, "não há ordens")


@pytest.mark.parametrize(
    ("texts", "colour"),
    [
        (["Topo! Quero o azul"], "azul"),
        (["Conta comigo, fico com as peças pretas"], "preto"),
        (["ENTRAR", "posso ser o verde?"], "verde"),
        (["Sign me up, I'll take red"], "vermelho"),
        (["Topo, mas fico vermelho de raiva quando perco"], ""),
        (["Topo. Só não quero o azul"], ""),
        (["Topo! Quero o azul ou o verde"], ""),
        (["Topo, deu branco aqui e esqueci de responder"], ""),
        (["ENTRAR\nCOR verde\nqueria o azul"], "verde"),
    ],
)
def test_a_colour_may_be_asked_for_in_words(make_world, texts, colour):
    world = create(make_world, FRIENDS)
    for text in texts:
        world.answer(world.last("Bruno"), text)
    assert member(world, "Bruno").seat == colour


def test_a_guest_does_not_name_the_game_and_its_rounds_are_heard(make_world):
    world = create(make_world, ASKING)
    assert world.table("war-bruno").options.rounds == 5


@pytest.mark.parametrize("text", ["Sim, mas o nome é galera", "Sim, sem a Carla", "Sim\n\nMenos a Carla"])
def test_a_yes_with_a_correction_invites_nobody(make_world, text):
    world = make_world(creators=("ana@example.org",))
    (again,) = send(world, world.write_afresh("Ana", ASKING), text)
    assert says(again, "Ainda não criei a partida") and not world.home.store.games.count()
    mails = send(world, again, "CRIAR galera\nCONVIDAR Bruno <bruno@example.org>")
    assert readers(mails) == ["ana", "bruno"]


def test_what_the_creator_asks_in_prose_is_one_tap_away(make_world):
    world = create(make_world, FRIENDS)
    text = "Quero só 8 rodadas. E chama a Elisa também: elisa@example.org"
    (offer,) = send(world, world.last("Ana"), text)
    assert not world.table().options.rounds
    world.tap(offer, "É isso")
    assert (world.table().options.rounds, member(world, "Elisa").role) == (8, "invited")
    assert says(world.answer(offer, "Ah deixa, cancela essa partida"), "Se quem a criou recusar")


@pytest.mark.parametrize(
    ("text", "option", "value"), [("rodadas 5", "rounds", 5), ("prazo 48h", "deadline", "48h")]
)
def test_an_option_with_a_figure_needs_no_equals_sign(make_world, text, option, value):
    world = create(make_world, f"{FRIENDS}\nOPÇÃO {text}")
    assert getattr(world.table().options, option) == value


def test_the_creator_hears_once_and_by_day_of_guests_who_stay_silent(make_world):
    world = create(make_world, FRIENDS)
    world.tick(hours=14)
    world.answer(world.last("Ana"), "CONVIDAR Elisa <elisa@example.org>")  # At 23:00.
    for who in ("Bruno", "Carla"):
        world.answer(world.last(who), "ENTRAR")
    assert world.tick(hours=49) == []
    (notice,) = world.tick(hours=8)
    assert says(notice, "Davi e Elisa ainda não disseram se vão jogar") and readers([notice]) == ["ana"]
    assert world.tick(days=5) == []
    world.tap(notice, "Começar com quem já topou")
    assert game(world).status == "running"


def test_a_guest_who_lost_his_invitation_gets_in_as_the_creator_is_told(make_world):
    world = create(make_world, FRIENDS)
    refused = world.answer(world.last("Ana"), "CONVIDAR Davi <davi@example.org>")
    assert says(refused, "basta escrever ENTRAR jogo para war@example.org")
    world.answer(world.write_afresh("Davi", "ENTRAR jogo"), "SIM")
    assert member(world, "Davi").role == "player"


def test_the_creator_is_led_to_replace_one_who_has_gone(make_world):
    world = create(make_world, f"{FRIENDS}\nOPÇÃO ausência = 2")
    for who in ("Bruno", "Carla", "Davi"):
        world.answer(world.last(who), "ENTRAR")
    assert says(world.write("Ana", "O Davi sumiu, põe o Gui: gui@example.org"), "SUBSTITUIR Bruno por")
    replacing = "SUBSTITUIR Davi por Gui <gui@example.org>"
    assert says(world.write("Ana", replacing), "Fica ausente quem falta a 2 fases seguidas")
    while not member(world, "Davi").away:
        world.play_step(silent=["Davi"])
        if not member(world, "Davi").away:
            world.tick(hours=24)
    assert [says(world.report(who), "SUBSTITUIR Davi por") for who in ("Ana", "Bruno")] == [True, False]
    world.write("Ana", replacing)
    world.answer(world.last("Gui"), "Conta comigo")
    assert says(world.report("Gui"), "A partida já está andando")
    assert says(world.write("Davi", "Gente, desculpa, tava sem celular"), "passou para outra pessoa")
    world.play_step()
    world.tick(minutes=15)
    assert says(world.report("Bruno"), "Gui entrou no lugar de quem saiu")


@pytest.mark.parametrize(
    "text",
    [
        "Cria uma partida que vai se chamar copa com bruno@example.org. Quem faltar 2 rodadas sai.",
        "Cria uma partida e chama de copa com bruno@example.org, umas duas rodadas na semana",
    ],
)
def test_a_name_beside_an_address_is_kept_and_not_every_count_of_rounds_is_a_limit(make_world, text):
    world = make_world(creators=("ana@example.org",))
    world.answer(world.write_afresh("Ana", text), "Sim, sem pressa\n\nAna\nPenso, logo existo, mas devagar")
    assert not world.table("copa").options.rounds


@pytest.mark.parametrize(
    ("text", "anonymous", "pace"),
    [
        (FRIENDS + "\nquero que seja anônima e com uma fase só por rodada", True, "single"),
        (
            "Quero criar um jogo anônimo chamado jogo, com o Bruno bruno@example.org e mais 2 robôs",
            True,
            "double",
        ),
        (FRIENDS + "\nnão precisa ser anônimo", False, "double"),
        (FRIENDS + "\nAnônima, não quero que saibam quem é quem", True, "double"),
        (FRIENDS + "\nAnônima não, hein", False, "double"),
        (FRIENDS + "\nOPÇÃO ritmo = uma fase", False, "single"),
        ("novo jogo jogo\nBruno bruno@example.org, Carla carla@example.org", False, "double"),
    ],
)
def test_a_kind_of_game_asked_for_in_words_is_shown_before_anyone_is_invited(
    make_world, text, anonymous, pace
):
    world = create(make_world, text)
    assert says(world.sent[0], "OPÇÃO anonimo = sim") == anonymous
    assert (world.table().options.anonymous, world.table().options.pace) == (anonymous, pace)


def test_it_waits_for_a_yes_even_with_her_key(make_world):
    world = create(make_world, "CRIAR outro")
    text = FRIENDS + "\ntem que ser anônimo"
    (question,) = send(world, world.write_afresh("Ana", "JOGOS"), text)
    assert says(question, "tive de supor")
    assert "bruno" in readers(send(world, question, "sim")) and world.table().options.anonymous


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Topo! Quero o preto", "já tem dono"),
        ("ENTRAR\nvou viajar até domingo, joga por mim", "Peça de novo quando a partida começar"),
        ("Topo! Joga por mim até domingo", "Peça de novo quando a partida começar"),
    ],
)
def test_a_wish_that_cannot_be_met_is_answered_and_does_not_hold_up_the_start(make_world, text, told):
    world = create(make_world, FRIENDS)
    for who, answer in (("Bruno", "ENTRAR\nCOR preto"), ("Carla", "ENTRAR")):
        world.answer(world.last(who), answer)
    assert any(says(mail, told) for mail in send(world, world.last("Davi"), text))
    assert world.table().is_running


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("Topo, chama também o Edu", True),
        ("Topo!\nConvida o Edu: edu@example.org", True),
        ("Topo, bota meu nome também", False),
        ("Topo! Valeu por convidar a gente", False),
        ("Topo, posso levar a cerveja?", False),
    ],
)
def test_a_guest_who_asks_for_one_more_is_told_who_invites(make_world, text, is_told):
    world = create(make_world, FRIENDS)
    assert says(world.answer(world.last("Bruno"), text), "Não chamei mais ninguém") == is_told
    assert member(world, "Bruno").role == "player"
