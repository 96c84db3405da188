"""Away robots that no header and no word gives away, beside people who talk as much."""

from random import Random

import pytest

from moderator.home import limits
from moderator.record.events import Said
from tests.hosting.playing import dealt, events, game, land, readers, says, send
from tests.hosting.test_press import said

WORDS = "sol lua mar rio céu flor pedra vento chuva areia folha nuvem fogo neve ilha ponte"
ROBOTS = {
    "the same words": lambda _: "Agradeço o contato, mas só leio a caixa na segunda.",
    "a ticket": lambda number: (
        f"Seu contato gerou o protocolo {number:x}q{number}. Obrigado pela preferência."
    ),
    "a command": lambda _: "Mensagem para todos: só leio a caixa na segunda.",
    "our own word": lambda _: "Só leio a caixa na segunda.\nENVIAR",
    "a yes": lambda _: "Ok",
    "any words": lambda number: " ".join(Random(number).sample(WORDS.split(), 4)),
}


def let_them_talk(world, mails, robot, **headers):
    """Bruno's and Carla's answer all that they get, until nothing more comes. Returns how much that was."""
    count = 0
    while mails := [mail for mail in mails if not mail.to.startswith("ana")]:
        for mail in mails:
            count += 1
            world.post(mail.reply(robot(count), **headers))
        mails = world.tick(minutes=2)
    return count


@pytest.mark.parametrize("name", ROBOTS)
def test_two_robots_neither_keep_talking_nor_fill_the_log(make_world, name):
    world = dealt(make_world, press="public", deadline="9d")
    most = 2 * (limits.MESSAGES_IN_A_ROW if name == "any words" else 3)
    mails = send(world, world.report("Ana"), "MENSAGEM TODOS: bom dia")
    assert let_them_talk(world, mails, ROBOTS[name]) < 10 + 4 * most + 40 * (name == "a command")
    assert len(events(world, Said)) <= 1 + most
    assert not game(world).hold

    world.tick(days=1)
    before = len(events(world, Said))
    let_them_talk(world, send(world, world.report("Ana"), "MENSAGEM TODOS: alguém aí?"), ROBOTS[name])
    assert len(events(world, Said)) == before + 1


def test_a_robot_that_keeps_no_thread(make_world):
    world = dealt(make_world)
    mails = send(world, world.report("Bruno"), "MENSAGEM Carla: oi")
    let_them_talk(world, mails, ROBOTS["the same words"], In_Reply_To=None, References=None, Subject="Olá")
    assert sum("Mensagem de" in mail.subject for mail in world.sent) <= 5


def test_people_are_asked_once_in_a_long_talk_and_lose_no_word(make_world):
    world = dealt(make_world)
    send(world, world.report("Ana"), "MENSAGEM Bruno: oi")
    questions = []
    for number in range(50):
        writer, reader = ("Bruno", "Ana") if number % 2 == 0 else ("Ana", "Bruno")
        text = "ok" if number < 4 else ROBOTS["any words"](number)
        answer = world.answer(world.last(writer, "Mensagem de"), text)
        if says(answer, "resposta automática"):
            questions.append(writer)
            assert said(answer) == [text]
            assert readers(world.tick()) == []
            world.tap(answer, "É mensagem")
        assert said(world.last(reader, "Mensagem de")) == [text]
    assert questions == ["Bruno", "Ana"]


def test_one_who_also_plays_is_never_asked(make_world):
    world = dealt(make_world)
    for number in range(2 * limits.MESSAGES_IN_A_ROW):
        send(world, world.report("Ana"), "MENSAGEM Bruno: e aí?")
        assert readers(send(world, world.last("Bruno"), ROBOTS["any words"](number))) == ["ana", "bruno"]
        if number % 8 == 7:
            world.write("Bruno", f"{land(world, 'Bruno')} 1")
