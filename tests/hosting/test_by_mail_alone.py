"""From an empty mailbox to the last report, through a real server, with the operator only running ticks."""

from random import Random

from moderator.admin.demo import orders_for
from moderator.home.home import Home
from moderator.record.verify import verify
from moderator.tick.tick import tick
from tests.hosting.world import Mail, letter


def test_a_group_creates_joins_negotiates_replaces_and_finishes_a_game(dovecot, tmp_path):
    address = {who: dovecot.address(who) for who in ("Ana", "Bruno", "Carla", "Davi")}
    config = dovecot.make_home(tmp_path / "home", creators=(address["Ana"],))
    inbox, chance = {who: [] for who in address}, Random(1)

    def post(who, message):
        dovecot.send(address[who], message["To"].addresses[0].addr_spec, bytes(message))

    def run():
        with Home(tmp_path / "home") as home:
            tick(home)
        assert not home.troubles
        for who, mails in inbox.items():
            mails += map(Mail, dovecot.new_mail(address[who]))

    def last(who, subject=""):
        return next(mail for mail in reversed(inbox[who]) if subject in mail.subject)

    def report(who):
        return next(mail for mail in reversed(inbox[who]) if mail.log)

    def answer(who, mail, text):
        post(who, mail.reply(text))
        run()

    def play(*players):
        for who in players:
            if text := orders_for(report(who).log, chance):
                post(who, report(who).reply(text))
        run()

    guests = f"CONVIDAR Bruno <{address['Bruno']}>, Carla <{address['Carla']}>"
    request = f"CRIAR amigos\nOPÇÃO rodadas = 2\nOPÇÃO ritmo = simples\n{guests}"
    post("Ana", letter(request, From=f"Ana <{address['Ana']}>", To=config.address, Subject="Novo jogo"))
    run()
    answer("Ana", last("Ana", "Confirme"), "SIM")
    post("Bruno", last("Bruno", "Convite").reply("ENTRAR\nCOR azul"))
    answer("Carla", last("Carla", "Convite"), "JOIN\nLANGUAGE English")
    assert "Você joga com o azul" in report("Bruno").text

    answer("Ana", report("Ana"), "MENSAGEM Carla: paz até a rodada 2?")
    answer("Carla", last("Carla", "Message from Ana"), "Deal.")
    assert "| Deal." in last("Ana", "Mensagem de Carla").text
    play("Ana", "Bruno", "Carla")

    answer("Bruno", report("Bruno"), "DESISTIR")
    answer("Ana", last("Ana", "aviso"), f"SUBSTITUIR Bruno por Davi <{address['Davi']}>")
    answer("Davi", last("Davi", "Convite"), "ENTRAR")
    assert "agora o azul é seu" in report("Davi").text
    heard = len(inbox["Bruno"])
    for _ in range(4):
        play("Ana", "Carla", "Davi")

    assert "Rodada 2: fim de jogo" in report("Ana").subject
    assert report("Ana").log == report("Carla").log == report("Davi").log
    verify(report("Davi").log)
    assert "paz até" not in report("Davi").log
    assert len(inbox["Bruno"]) == heard
    del inbox["Ana"][0]  # It shows her own request, with the addresses that she wrote.
    for who, mails in inbox.items():
        others = [each.encode() for other, each in address.items() if other != who]
        assert not any(each in mail.raw for each in others for mail in mails)
