"""People answer any mail with anything, at any time."""

from datetime import timedelta
from random import Random

import pytest

from moderator.inbox import reply
from moderator.record.verify import verify
from tests.hosting.playing import create, dealt
from tests.hosting.world import address_of, letter

PEOPLE = ("Ana", "Bruno", "Carla", "Davi")
LINES = """SIM|SIM|SIM|NÃO|ORDENS|ENVIAR|PRONTO|PRONTO|ESPERAR|PASSO|DESFAZER|TESTAR|Farol 1|Recife 9
Enseada > Recife todos|Lagoa > Mangue 1|TROCA|CORTAR Ana Farol 1|oi|AJUDA|REGRAS|JOGOS|RODADA 1|ENTRAR|ENTRAR
MENSAGEM Ana: oi|MENSAGEM TODOS: oi|MENSAGEM Zeca: oi|FIM|RECUSAR|COR azul|NOME Zeca|COMEÇAR|COMPUTADORES 1
CRIAR amigos|CRIAR outro|CONVIDAR davi@example.org, bruno@example.org|OPÇÃO edicao = roma|OPÇÃO anonimo = sim
PAUSAR|CONTINUAR|CONTINUAR|PRORROGAR|SUBSTITUIR Bruno por davi@example.org|VOTAR PAUSA|VOTAR EMPATE|FÉRIAS 1
DESISTIR|VOLTAR|ASSISTIR jogo|ASSISTIR amigos|SAIR|SAIR jogo|ENTRAR amigos|RECUSAR amigos|LANGUAGE English
RENOVAR|PARAR|ENDEREÇO x@example.org|CODIGO 1|POSIÇÃO|Atlântida 2""".replace("\n", "|").split("|")


@pytest.mark.parametrize("seed", range(3))
def test_every_mail_is_answered_and_every_log_verifies(make_world, monkeypatch, seed):
    monkeypatch.setattr(reply, "REPLIES", dict.fromkeys(reply.REPLIES, 1_000))
    chance = Random(seed)
    if seed % 3 == 2:
        world = create(make_world, "CRIAR jogo\nCONVIDAR bruno@example.org, carla@example.org")
    else:
        world = dealt(
            make_world, {"creators": ("*",)}, absence=2, rounds=9, pace=("double", "single")[seed % 2]
        )
    store = world.home.store
    for _ in range(50):
        address = address_of(chance.choice(PEOPLE))
        text = "\n".join(chance.choices(LINES, k=chance.choice((1, 1, 2, 3))))
        mails = [mail for mail in world.sent if mail.to == address]
        is_heard = store.members._count(
            "person IN (SELECT id FROM people WHERE address = ? AND NOT stopped)", address
        )
        if mails and chance.random() < 0.85:
            answered = chance.choice((mails[-1], mails[-1], chance.choice(mails)))
            world.post(answered.reply(text, Cc="eve@example.org" if chance.random() < 0.05 else None))
        else:
            world.post(letter(text, From=address, Subject=chance.choice(("", "[jogo]", "[amigos]"))))
        world.now += timedelta(hours=chance.choice((0, 0, 0, 0, 3, 13)))
        answers = world.tick()
        is_waiting = store.inbox.count(status="late")
        assert not is_heard or is_waiting or address in [mail.to for mail in answers], text
    for path in (world.path / "games").glob("*/log.jsonl"):
        verify(path.read_text("utf-8"))
