"""Robots, strangers and floods."""

from moderator.home import limits
from moderator.home.limits import REPLIES
from tests.hosting.playing import dealt, is_ready, lands, readers, send, send_afresh, standing
from tests.hosting.world import letter

AUTOMATIC = [
    {"Auto_Submitted": "auto-replied"},
    {"Precedence": "bulk"},
    {"List_Id": "<amigos.example.org>"},
    {"Return_Path": "<>"},
    {"Subject": "Resposta automática: [jogo] Rodada 1"},
    {"From": "mailer-daemon@example.org"},
    {"From": "war@example.org"},
]


def test_automatic_mail_changes_nothing_and_gets_no_answer(make_world):
    world = dealt(make_world)
    report, orders = world.report("Ana"), f"{lands(world, 'Ana')[0]} 2\nPRONTO"
    for headers in AUTOMATIC:
        world.post(report.reply(orders, **headers))
    for subtype, kind in (
        ("disposition-notification", "message"),
        ("vnd.google.email-reaction+json", "text"),
    ):
        mail = report.reply(orders)
        mail.add_attachment(b"{}", maintype=kind, subtype=subtype, cte="7bit")
        world.post(mail)
    assert world.tick() == []
    assert standing(world, "Ana") == []


def test_our_mail_says_that_it_is_automatic(make_world):
    world = dealt(make_world)
    assert world.report("Ana").message["Auto-Submitted"] == "auto-generated"
    for answer in (world.write("Ana", "PASSO"), world.write_afresh("Eve", "oi", "[jogo]")):
        assert answer.message["Auto-Submitted"] == "auto-replied"
        assert answer.message["In-Reply-To"]


def test_a_robot_that_hides_what_it_is_soon_gets_no_answer(make_world):
    world = dealt(make_world)
    mail, answers = world.report("Ana"), 0
    while (mail := world.answer(mail, "Estou fora até segunda.")) and answers < 100:
        answers += 1
    assert answers == REPLIES["idle"]
    assert "recibo" in world.write("Ana", "PASSO").subject


def test_past_the_cap_orders_still_count(make_world):
    world = dealt(make_world, deadline="9d")
    report, own = world.report("Ana"), lands(world, "Ana")[0]
    for _ in range(REPLIES["reply"] + 5):
        world.post(report.reply("ORDENS"))
    answers = world.tick()
    assert len(answers) == REPLIES["reply"]
    assert sum("limite de respostas" in answer.text for answer in answers) == 1
    assert "recibo" in world.write("Ana", f"{own} 1").subject
    assert world.write("Ana", f"{own} 2\nPRONTO") is None
    assert standing(world, "Ana") == [f"{own}, 2"]
    assert is_ready(world, "Ana")
    world.tick(days=1)
    assert world.write("Ana", "ORDENS")


def test_forged_mail_does_not_spend_the_replies_that_real_mail_needs(make_world):
    world = dealt(make_world)
    for text in ("oi", "AJUDA", "ORDENS", "DESISTIR", "PASSO") * 15:
        world.post(letter(text, From="ana@example.org"))
    answers = world.tick()
    assert len(answers) == REPLIES["tokenless"] + REPLIES["tokenless_question"] + 1
    assert any("Responda a um relatório" in answer.text for answer in answers)
    for text in ("PASSO", "PRONTO", "AJUDA", "oi"):
        assert world.write("Ana", text)


def test_a_stranger_gets_one_short_answer_without_his_words(make_world):
    world = dealt(make_world)
    assert send_afresh(world, "Eve", "Compre já", "Promoção") == []
    assert world.home.store.inbox.count() == 0
    (answer,) = send_afresh(world, "Eve", "Compre já\nFarol 2", "[jogo] Compre já")
    assert "Compre" not in answer.text + answer.subject
    assert len(answer.text) < 600
    world.tick(hours=3)
    for text in ("Farol 2", "AJUDA", "CRIAR meu", "ASSISTIR nenhum"):
        assert send_afresh(world, "Eve", text, "[jogo]") == []


def test_a_forged_request_to_watch_carries_no_text_to_its_victim(make_world):
    world = dealt(make_world)
    for _ in range(4):
        world.post(letter("ASSISTIR jogo\nNOME Compre já\nCompre já", From="victim@example.org"))
    (question,) = world.tick()
    assert "Compre" not in question.text
    assert len(world.table().members) == 3


def test_strangers_together_are_capped_too(make_world):
    world = dealt(make_world)
    for number in range(limits.STRANGERS.most + 5):
        world.post(letter("AJUDA" if number % 2 else "ASSISTIR jogo", From=f"victim{number}@example.org"))
    assert len(world.tick()) == limits.STRANGERS.most


def test_a_player_cannot_flood_the_table_with_notices(make_world):
    world = dealt(make_world)
    for text in ("VOTAR PAUSA", "VOTAR NÃO") * limits.LOUD_COMMANDS.most:
        world.post(world.report("Ana").reply(text))
    assert readers(world.tick()).count("bruno") == limits.LOUD_COMMANDS.most // 2
    (refusal,) = send(world, world.report("Ana"), "FÉRIAS 1")
    assert "amanhã" in refusal.text
