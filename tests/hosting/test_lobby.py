"""Making a game by mail, and joining it."""

from moderator.home import limits
from tests.hosting.playing import create, dealt, member, readers, send, send_afresh, standing

GUESTS = "CONVIDAR Bruno <bruno@example.org>, Carla carla@example.org e davi@example.org"


def names(world, game="amigos"):
    return sorted(world.table(game).row.names.values())


def test_only_those_whom_the_operator_lists_may_create(make_world):
    world = dealt(make_world)
    assert "quem o operador autorizou" in world.write("Ana", "CRIAR amigos\nCONVIDAR eve@example.org").text
    (answer,) = send_afresh(world, "Eve", "CRIAR amigos")
    assert "não está em nenhuma partida" in answer.text
    assert world.home.store.games.count() == 1

    world = make_world(creators=("*",))
    assert "escreva CRIAR" in world.write_afresh("Eve", "AJUDA").text
    question = world.write_afresh("Eve", "CONVIDAR bruno@example.org", "Criar amigos")
    assert world.home.store.games.count() == 0
    assert readers(send(world, question, "sim")) == ["bruno", "eve"]


def test_a_game_starts_when_every_guest_has_answered(make_world):
    options = "OPÇÃO prazo = 2 dias\nopção edição = roma\nOPÇÃO rodadas: 9"
    world = create(make_world, f"{GUESTS}\nCRIAR amigos\n{options}\nCOR preta")
    invitation = world.last("Bruno")
    for fact in ("Ana convida", "Império Romano", "2 dias", "9 rodadas", "ENTRAR"):
        assert fact in invitation.text
    assert "carla" not in invitation.text.lower()

    assert "Estão livres: vermelho, bege e verde" in world.answer(invitation, "ENTRAR\nCOR preto").text
    assert "Bruno aceitou" in world.last("Ana").text
    assert "ainda não começou" in world.answer(invitation, "Roma 3").text
    assert "escolha outro" in world.answer(invitation, "NOME ana").text
    assert "escolha outro" in world.answer(invitation, "NOME Todos").text
    world.answer(invitation, "COR verde\nNOME Bruninho")
    world.answer(world.last("Carla"), "Sim!\nLANGUAGE English")
    assert readers(world.sent).count("davi") == 1
    assert "fora da partida" in world.answer(world.last("Davi"), "não").text

    assert names(world) == ["Ana", "Bruninho", "Carla"]
    assert [member(world, who, "amigos").seat for who in ("Ana", "Bruninho")] == ["preto", "verde"]
    assert world.report("Carla").subject.startswith("[amigos] Round 1")
    assert readers(world.sent).count("davi") == 2


def test_the_creator_starts_it_and_a_silent_guest_hears_no_more(make_world):
    world = create(make_world, f"CRIAR amigos\n{GUESTS}")
    world.answer(world.last("Bruno"), "ENTRAR")
    assert "isso é com quem criou" in world.answer(world.last("Bruno"), "COMEÇAR").text
    assert "o mínimo é de 3" in world.answer(world.last("Ana"), "COMEÇAR").text
    refusal = world.answer(world.last("Ana"), "COMEÇAR\nCOMPUTADORES 1\nOPÇÃO ritmo = lento")
    assert "Tente duplo ou simples" in refusal.text
    assert "por causa do problema" in refusal.text
    world.answer(refusal, "COMEÇAR")
    assert names(world) == ["Ana", "Bruno", "Robô"]
    world.write("Ana", "MENSAGEM TODOS: oi\nFIM\nPAUSAR")
    assert readers(world.sent).count("carla") == 1
    assert "Não há mais lugar" in world.answer(world.last("Carla"), "ENTRAR").text


def test_a_game_starts_when_its_seats_are_full(make_world):
    world = create(make_world, f"CRIAR amigos\nOPÇÃO edicao = roma\nCOMPUTADORES 2\n{GUESTS}")
    assert "até 4 jogadores" in world.answer(world.last("Ana"), "COMPUTADORES 4").text
    world.answer(world.last("Carla"), "ENTRAR\nCOR rosa")
    assert "mesa está completa" in world.last("Ana").text
    assert "até 4 jogadores" in world.answer(world.last("Bruno"), "ENTRAR").text
    world.answer(world.last("Carla"), "AJUDA")
    assert not world.table("amigos").is_running
    world.answer(world.last("Carla"), "COR bege")
    assert names(world) == ["Ana", "Carla", "Robô", "Robô 2"]


def test_a_guest_may_change_his_mind_and_a_creator_cancel(make_world):
    world = create(make_world, "CRIAR amigos\nCOMPUTADORES 2\nCONVIDAR bruno@example.org")
    invitation = world.last("Bruno")
    world.answer(invitation, "RECUSAR")
    assert "Bruno não vai jogar" in world.last("Ana").text
    assert not world.table("amigos").is_running
    world.answer(world.last("Ana"), "CONVIDAR bruno@example.org, carla@example.org")
    assert "já recebeu um convite" in world.last("Ana").text
    assert "Você entrou" in world.answer(invitation, "ENTRAR").text

    assert readers(send(world, world.last("Ana"), "DESISTIR")) == ["ana", "bruno"]
    assert "cancelada" in world.answer(world.last("Carla"), "ENTRAR").text
    assert "amigos criada" in world.answer(world.last("Ana"), "CRIAR amigos").text


def test_nobody_joins_uninvited(make_world):
    world = create(make_world, "CRIAR amigos")
    answer = world.answer(world.write_afresh("Eve", "ASSISTIR amigos"), "SIM")
    for text in ("ENTRAR", "SAIR", "ENTRAR amigos"):
        answer = world.answer(answer, text)
    assert [each.name for each in world.table("amigos").players] == ["Ana"]


def test_the_lines_of_a_game_that_could_not_be_made_fall_on_no_other(make_world):
    world = create(make_world, "CRIAR amigos")
    lobby = world.last("Ana")
    (refusal,) = send(world, lobby, f"CRIAR AMIGOS\n{GUESTS}\nCOMPUTADORES 2")
    assert refusal.text.count("(!)") == 1
    assert "Tente clássico ou roma" in world.answer(lobby, "OPÇÃO edicao = ../../etc/passwd").text
    assert (len(world.table("amigos").members), world.table("amigos").row.computers) == (1, 0)


def test_a_player_creates_a_game_without_disturbing_the_one_he_plays(make_world):
    world = dealt(make_world, {"creators": ("ana@example.org",)})
    assert "e-mail à parte" in world.write("Ana", "Farol 2\nCRIAR amigos").text
    assert world.write("Ana", "CRIAR amigos\nSala 12").subject.startswith("[amigos]")
    assert standing(world, "Ana") == ["Farol, 2"]


def test_invitations_are_no_way_to_send_mail_in_bulk(make_world):
    crowd = ", ".join(f"guest{number}@example.org" for number in range(60))
    world = create(make_world, f"CRIAR a\nCONVIDAR {crowd}")
    for number in range(limits.GAMES.most):
        world.answer(world.last("Ana"), f"CRIAR b{number}\nCONVIDAR {crowd}")
    assert sum(mail.to.startswith("guest") for mail in world.sent) == limits.INVITATIONS.most
    assert "partidas por dia" in world.last("Ana").text

    for number in range(limits.INVITATIONS_TO_A_GUEST.most + 1):
        world.tick(days=1)
        world.answer(world.last("Ana"), f"CRIAR c{number}\nCONVIDAR guest0@example.org")
    assert readers(world.sent).count("guest0") == limits.INVITATIONS_TO_A_GUEST.most

    world.answer(world.last("guest1"), "PARAR")
    (answer,) = send(
        world, world.last("Ana", "[c0]"), "CONVIDAR guest1@example.org war+x@example.org root@localhost"
    )
    assert answer.text.count("(!)") == 3


def test_hostile_names_stay_text(make_world):
    names = ["<img src=x onerror=alert(1)>", "=?utf-8?q?a=0D=0ABcc:e?= '); DROP"]
    world = create(make_world, f"CRIAR amigos\nNOME {names[0]}\nCONVIDAR bruno@example.org\nCOMPUTADORES 1")
    world.answer(world.last("Bruno"), f"ENTRAR\nNOME {names[1]}")
    assert set(names) < set(world.table("amigos").row.names.values())
    for who in ("Ana", "Bruno"):
        world.write(who, "MENSAGEM TODOS: {army} {0} {{7*7}}\nFIM\nAJUDA")
    assert names[1] in world.last("Ana", "Mensagem de").subject
    assert "{army} {0} {{7*7}}" in world.last("Ana", "Mensagem de").text
    for mail in world.sent:
        assert "<img src=x" not in mail.html
        assert not mail.message["Bcc"]
        assert len(mail.message["To"].addresses) == 1
    assert "incompleto ou errado" in world.write("Ana", "CRIAR ../fora").text
    assert sorted(path.name for path in (world.path / "games").iterdir() if path.is_dir()) == ["amigos"]


def test_an_invitation_can_be_answered_in_plain_words(make_world):
    world = create(make_world, "CRIAR copa\nCONVIDAR bruno@example.org, carla@example.org")
    assert "Você entrou" in world.answer(world.last("Bruno"), "Tô dentro!").text
    assert "fora da partida" in world.answer(world.last("Carla"), "Não, obrigada").text
