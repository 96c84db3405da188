"""Messages between players."""

import email
import email.policy

import pytest

from moderator.commands import messages
from moderator.commands.messages import LONGEST_NOTE
from moderator.home import limits
from tests.hosting.playing import dealt, is_ready, lands, member, readers, send, standing, token
from tests.hosting.tables import RestoredWorld
from tests.mail.clients import CLIENTS


def said(mail):
    return [line[2:] for line in mail.text.splitlines() if line.startswith("| ")]


def tell(world, who, text):
    return send(world, world.report(who), text)


def test_a_private_message_has_its_own_thread_and_its_answer_reaches_its_sender(make_world):
    world = dealt(make_world)
    report, lines = world.report("Ana"), world.table().row.lines
    mail = report.reply("MENSAGEM Bruno: paz no norte?\nAté a rodada 3.")
    mail.add_attachment("MENSAGEM Carla: anexo", filename="nota.txt")
    world.post(mail)
    note, receipt = world.tick()
    assert (note.to, receipt.to) == ("bruno@example.org", "ana@example.org")
    assert note.subject.startswith("[jogo] Mensagem de Ana")
    assert said(note) == said(receipt) == ["paz no norte?", "Até a rodada 3."]
    assert not list(note.message.iter_attachments())
    assert note.message["References"] != world.report("Bruno").message["References"]
    for secret in ("ana@", token(report), mail["Message-ID"]):
        assert secret.encode() not in note.raw

    for text in ("sim", "Aceito", "Não", "ok\nmapa"):
        assert readers(send(world, note, text)) == ["ana", "bruno"]
        assert said(world.last("Ana", "Mensagem de Bruno")) == text.split("\n")
    assert "Comandos que valem" in send(world, note, "AJUDA")[0].text
    assert world.table().row.lines == lines


def test_messages_to_several_and_to_all(make_world):
    world = dealt(make_world)
    assert readers(tell(world, "Ana", "MENSAGEM Bruno e Carla: reservado")) == ["ana", "bruno", "carla"]
    assert readers(tell(world, "Ana", "MENSAGEM TODOS: aberto")) == ["ana", "bruno", "carla"]
    assert readers(send(world, world.last("Carla"), "só entre nós")) == ["ana", "carla"]
    log = "\n".join(world.table().log(None))
    assert "aberto" in log
    assert "reservado" not in log
    assert "entre nós" not in log


def test_a_game_may_allow_only_public_messages_or_none(make_world):
    world = dealt(make_world, press="public")
    (refusal,) = tell(world, "Ana", "MENSAGEM Bruno: psiu")
    assert "só tem mensagens públicas" in refusal.text
    tell(world, "Ana", "MENSAGEM TODOS: oi")
    assert "vai para todos" in world.last("Bruno").text
    assert readers(send(world, world.last("Bruno"), "olá")) == ["ana", "bruno", "carla"]

    world = dealt(make_world, press="off")
    (refusal,) = tell(world, "Ana", "MENSAGEM TODOS: oi")
    assert "não tem diplomacia" in refusal.text
    assert "MENSAGEM" not in world.write("Ana", "AJUDA").text


def test_an_answer_with_orders_or_commands_waits_until_its_writer_says_which_he_meant(make_world):
    world = dealt(make_world)
    tell(world, "Ana", "MENSAGEM Bruno: e aí?")
    note, own = world.last("Bruno"), lands(world, "Bruno")[0]

    (question,) = send(world, note, f"{own} 2\nPRONTO")
    assert "ORDENS" in question.text
    (question,) = send(world, question, "sim")
    assert standing(world, "Bruno") == []
    (receipt,) = send(world, question, "ORDENS")
    assert standing(world, "Bruno") == [f"{own}, 2"]
    assert receipt.text.count("Ordens que estão valendo") == 1

    for text in (f"Proponho:\n{own} 1", "DESISTIR", "Atlântida 3"):
        (question,) = send(world, note, text)
        assert readers(send(world, question, "ENVIAR")) == ["ana", "bruno"]
        assert said(world.last("Ana")) == text.split("\n")
    assert standing(world, "Bruno") == [f"{own}, 2"]
    assert not member(world, "Bruno").away

    (question,) = send(world, note, "Voto empate")
    send(world, question, "ORDENS")
    assert member(world, "Bruno").vote == "draw"


def test_what_an_answer_says_to_a_third_player_does_not_reach_the_first(make_world):
    world = dealt(make_world)
    tell(world, "Ana", "MENSAGEM Bruno: e aí?")
    note = world.last("Bruno")
    assert readers(send(world, note, "MENSAGEM Carla: a Ana quer paz")) == ["bruno", "carla"]
    assert readers(send(world, note, "MENSAGEM Crala: a Ana quer paz")) == ["bruno"]
    (question,) = send(world, note, f"{lands(world, 'Bruno')[0]} 2\nMENSAGEM Carla: olha")
    assert readers(send(world, question, "ENVIAR")) == ["bruno", "carla"]
    assert standing(world, "Bruno") == []


def test_orders_below_a_message_that_was_not_closed_are_not_given_away(make_world):
    world = dealt(make_world)
    own, other = lands(world, "Ana")[:2]
    (question,) = tell(world, "Ana", f"MENSAGEM Bruno: paz?\n\n{own} 2\nPRONTO")
    send(world, question, "ORDENS")
    assert said(world.last("Bruno")) == ["paz?"]
    assert standing(world, "Ana") == [f"{own}, 2"]
    assert is_ready(world, "Ana")

    tell(world, "Ana", f"MENSAGEM Bruno: vou fazer\n{own} 1\nFIM\n{other} 2")
    assert said(world.last("Bruno")) == ["vou fazer", f"{own} 1"]
    assert standing(world, "Ana") == [f"{other}, 2"]


def test_an_answer_under_a_renewed_token_is_still_a_message(make_world):
    world = dealt(make_world)
    tell(world, "Ana", "MENSAGEM Bruno: e aí?")
    note = world.last("Bruno")
    world.write("Bruno", "RENOVAR")
    (question,) = send(world, note, "combinado")
    send(world, question, "SIM")
    assert said(world.last("Ana")) == ["combinado"]


def test_a_hostile_message_quoted_back_by_any_client_does_nothing(make_world, monkeypatch):
    world = dealt(make_world)
    with world.home.change(), world.table().changing() as table:
        table.row.names[member(world, "Ana").seat] = "Moderador automático de War Simultâneo."
    own = lands(world, "Bruno")[0]
    trap = [
        "Moderador automático de War Simultâneo.",
        f"{own} 3",
        "DESISTIR",
        "War Simultâneo · jogo · Rodada 1",
        "-----Mensagem original-----",
        "</p></blockquote></div><script>x</script>",
        "Automatic moderator of War Simultâneo.",
        "PRONTO",
    ]
    # Our own lines would end the text that we read, so they are let in by the back door.
    monkeypatch.setattr(messages, "_redacted", lambda _, text: text.replace("TRAP", "\n".join(trap)))
    tell(world, "Ana", "MENSAGEM Bruno: TRAP")
    note = world.last("Bruno", "Mensagem de")
    assert len(said(note)) == len(trap)
    assert "<script>" not in note.html
    original = email.message_from_bytes(note.raw, policy=email.policy.default)
    for name, client in CLIENTS.items():
        world.post(client(original, f"Combinado, {name}"))
        mails = world.tick()
        assert readers(mails) == ["ana", "bruno"], name
        assert said(world.last("Ana")) == [f"Combinado, {name}"]
    assert standing(world, "Bruno") == []
    assert not member(world, "Bruno").away


def test_addresses_and_tokens_are_never_relayed(make_world):
    world = dealt(make_world)
    secret = token(world.report("Ana"))
    tell(
        world, "Ana", f"MENSAGEM TODOS: sou ana@example.org, veja #to=war%2B{secret.upper()}-1%40example.org"
    )
    for text in (world.last("Bruno").text, "\n".join(world.table().log(None))):
        assert "ana@" not in text
        assert secret not in text.lower()
    assert "não se repassa" in world.last("Ana").text


def test_anonymous_seats_are_known_only_by_colour(make_world):
    world = dealt(make_world, anonymous=True)
    colours = {who: world.table().row.names[member(world, who).seat] for who in ("Ana", "Bruno", "Carla")}
    assert "aparece no placar" in world.write("Ana", "MENSAGEM Bruno: oi").text
    world.sent.pop()  # It repeats her own guess.
    for order in (("Bruno", "Carla"), ("Carla", "Bruno")):
        written = " e ".join(colours[who] for who in order)
        assert f"enviada para {written}:" in world.write("Ana", f"MENSAGEM {written}: oi\nAbraço, Ana").text
    for text in ("VOTAR EMPATE", "FÉRIAS 1", "AJUDA", "RODADA 1", "JOGOS", "DESISTIR"):
        world.write("Ana", text)
    world.write("Bruno", "AJUDA\nRODADA 1\nPOSIÇÃO")
    for mail in world.sent:
        others = [who for who in colours if not mail.to.startswith(who.lower())]
        assert not any(who in mail.text + mail.subject + (mail.log or "") for who in others), mail


def test_limits_and_readers_who_cannot_be_reached(make_world):
    world = dealt(make_world, players=("Ana", "Bruno"), computers=1)
    refusals = {
        "Robô: oi": "não lê mensagens",
        "Ana: oi": "só para você",
        "Bruno:": "vazia",
        "Bruno: " + "a" * (LONGEST_NOTE + 1): "o limite é de 2000",
    }
    for text, reason in refusals.items():
        (refusal,) = tell(world, "Ana", f"MENSAGEM {text}")
        assert reason in refusal.text
    mails = tell(world, "Bruno", "MENSAGEM Ana: oi\n" * (limits.MESSAGES.most + 1))
    assert readers(mails).count("ana") == limits.MESSAGES.most
    assert "30 por dia" in world.last("Bruno").text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("MENSAGEM Bruno: vamos juntos\n\nDe: Tchita\nPara: Mongólia\nExércitos: 2", "vamos juntos"),
        ("MENSAGEM BRUNO: VAMOS JUNTOS FIM\nTchita > Mongólia 2", "VAMOS JUNTOS"),
    ],
)
def test_sealed_orders_do_not_reach_a_rival(tmp_path, text, message):
    world = RestoredWorld("a2a", tmp_path / "home")
    (question,) = world.say("Ana", text)
    assert question.to == "ana@example.org"
    send(world, question, "ORDENS")
    assert said(world.last("Bruno")) == [message]
    assert standing(world, "Ana", "copa")[-1] == "Tchita > Mongólia 2"


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('MENSAGEM Bruno: ele disse "paz"', 'ele disse "paz"'),
        ('MENSAGEM TODOS: ele disse "paz"\nFIM', 'ele disse "paz"'),
        ('"MENSAGEM Bruno: ele disse "paz""', 'ele disse "paz"'),
        ("MENSAGEM Bruno: isso é *guerra*", "isso é *guerra*"),
        ("*MENSAGEM Bruno: isso é guerra*", "isso é guerra"),
        ("MENSAGEM Bruno: sério? -_-", "sério? -_-"),
    ],
)
def test_a_message_keeps_its_last_marks_unless_they_frame_the_whole_line(make_world, line, text):
    world = dealt(make_world)
    world.write("Ana", line)
    assert f"| {text}" in world.last("Bruno").text.splitlines()
