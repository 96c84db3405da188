"""People answer any mail with anything, at any time."""

from datetime import timedelta
from random import Random

import pytest

from moderator.admin.demo import orders_for
from moderator.inbox import reply
from moderator.record.verify import verify
from tests.hosting.playing import create, dealt, post
from tests.hosting.world import PLAYERS, address_of, letter

INVITATION = "CONVIDAR bruno@example.org, carla@example.org"
PEOPLE = ("Ana", "Bruno", "Carla", "Davi")
LINES = """SIM|SIM|SIM|NÃO|ORDENS|ENVIAR|PRONTO|PRONTO|ESPERAR|PASSO|DESFAZER|TESTAR|Farol 1|Recife 9
Enseada > Recife todos|Lagoa > Mangue 1|TROCA|CORTAR Ana Farol 1|oi|AJUDA|REGRAS|JOGOS|RODADA 1|ENTRAR|ENTRAR
MENSAGEM Ana: oi|MENSAGEM TODOS: oi|MENSAGEM Zeca: oi|FIM|RECUSAR|COR azul|NOME Zeca|COMEÇAR|COMPUTADORES 1
CRIAR amigos|CRIAR outro|CONVIDAR davi@example.org, bruno@example.org|OPÇÃO edicao = roma|OPÇÃO anonimo = sim
PAUSAR|CONTINUAR|CONTINUAR|PRORROGAR|SUBSTITUIR Bruno por davi@example.org|VOTAR PAUSA|VOTAR EMPATE|FÉRIAS 1
DESISTIR|VOLTAR|ASSISTIR jogo|ASSISTIR amigos|SAIR|SAIR jogo|ENTRAR amigos|RECUSAR amigos|LANGUAGE English
RENOVAR|PARAR|ENDEREÇO x@example.org|CODIGO 1|POSIÇÃO|Atlântida 2|QUEM FALTA|CUTUCAR|REVANCHE
JOGA POR MIM|JOGA POR MIM 2 DIAS|JOGA POR MIM AMANHÃ|DESMARCAR|VOTAR CONTRA|RANKING|viajo sexta""".replace(
    "\n", "|"
).split("|")
OPTIONS = (
    *("ritmo = simples", "anonimo = sim", "rede = não", "antecipar = ordens", "antecipar = nunca"),
    *("disputa = escolha", "excesso = aparar", "mensagens = publicas", "prazo = 21:00", "rodadas = 1"),
    *("ausencia = 1", "lembrete = 0", "tolerancia = 1h", "edicao = roma"),
)


def begun(make_world, seed):
    if seed % 2:
        return dealt(
            make_world, {"creators": ("*",)}, absence=2, rounds=9, pace=("double", "single")[seed % 4 // 2]
        )
    options = [f"OPÇÃO {each}" for each in Random(seed).sample(OPTIONS, 3)]
    world = create(make_world, "\n".join(["CRIAR jogo", *options, INVITATION]))
    for who in ("Bruno", "Carla")[: seed % 3]:
        world.answer(world.last(who), "ENTRAR")
    return world


@pytest.mark.parametrize("option", OPTIONS)
def test_under_each_option_friends_gather_play_and_ask_for_another(make_world, option):
    world = create(make_world, f"CRIAR jogo\nOPÇÃO rodadas = 1\nOPÇÃO {option}\n{INVITATION}")
    for name in ("jogo", "jogo-2"):
        for who in ("Bruno", "Carla"):
            world.answer(world.last(who), "ENTRAR")
        while world.table(name).is_running:
            for who in PLAYERS:
                if text := orders_for(world.report(who).log, world.chance):
                    post(world, who, text)
            world.tick(hours=36)
        assert world.verify(name).finished
        world.write("Ana", "REVANCHE")


@pytest.mark.parametrize("seed", range(5))
def test_every_mail_is_answered_and_every_log_verifies(make_world, monkeypatch, seed):
    monkeypatch.setattr(reply, "REPLIES", dict.fromkeys(reply.REPLIES, 1_000))
    chance, world = Random(seed), begun(make_world, seed)
    store = world.home.store
    for _ in range(50):
        address = address_of(chance.choice(PEOPLE))
        text = "\n".join(chance.choices(LINES, k=chance.choice((1, 1, 2, 3))))
        mails = [mail for mail in world.sent if mail.to == address]
        is_heard = store.members._count(
            "person IN (SELECT id FROM people WHERE address = ? AND NOT stopped)", address
        )
        answered = chance.choice((mails[-1], mails[-1], chance.choice(mails))) if mails else None
        if not answered or chance.random() < 0.15:
            message = letter(text, From=address, Subject=chance.choice(("", "[jogo]", "[amigos]")))
        elif answered.buttons and chance.random() < 0.3:
            message = answered.tap(chance.choice(list(answered.buttons)))
        else:
            message = answered.reply(text, Cc="eve@example.org" if chance.random() < 0.05 else None)
        world.post(message)
        world.now += timedelta(hours=chance.choice((0, 0, 0, 0, 3, 13)))
        answers, text = world.tick(), message.get_content()
        may_be_silent = not is_heard or store.inbox.count(status="late") or "CUTUCAR" in text
        assert may_be_silent or address in [mail.to for mail in answers], text
    for path in (world.path / "games").glob("*/log.jsonl"):
        verify(path.read_text("utf-8"))
