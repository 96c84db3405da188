"""Bounces and away notices that no header field gives away, and people who look like them."""

import pytest

from tests.mail.making import OURS, outcome, read

ANA = "Ana <ana@example.org>"
REPLY = "Re: [copa] Rodada 3"
RETURNED = f"\n\nFrom: war@example.org\nTo: ana@example.org\nSubject: [copa] Rodada 3\n\n{OURS}"


def mail(sender, subject, body):
    return f"From: {sender}\nSubject: {subject}\n\n{body}".encode()


@pytest.mark.parametrize(
    ("sender", "subject", "body"),
    [
        ("<>", "Erro", "Peru 2"),
        ("MAILER-DAEMON <>", "Your message", "No such user."),
        ("Mail Delivery System <mta@example.org>", "Warning: message delayed 24 hours", "Still trying."),
        ('"Mail Delivery Subsystem" <root@example.org>', REPLY, "User unknown"),
        ("Postmaster <admin@example.org>", "Aviso", "Caixa cheia."),
        ("mta@example.org", "failure notice", "I could not deliver your message.\n550 5.1.1 User unknown"),
        ("mta@example.org", "Undelivered Mail Returned to Sender", "said: 552 5.2.2 Mailbox full"),
        ("mta@example.org", "Delivery Status Notification", "Delivery to these recipients failed."),
        ("suporte@example.org", "Falha na entrega", "Sua mensagem não pôde ser entregue: caixa cheia."),
        ("suporte@example.org", "Mensagem não entregue", "550 5.1.1 <ana@example.org>: não existe"),
        ("admin@example.org", "Unzustellbar: [copa] Rodada 3", "Fehler bei der Nachrichtenzustellung."),
        ("admin@example.org", "Non remis : [copa] Rodada 3", "Le message n'a pas pu être remis."),
        (
            "mta@example.org",
            "Warning: could not send message",
            "THIS IS A WARNING ONLY\n451 4.4.1 read error",
        ),
        ("mta@example.org", "Mail System Error - Returned Mail", "This message was undeliverable."),
        (ANA, "Mail delivery failed", "A message that you sent could not be delivered."),
    ],
    ids=lambda value: value[:25],
)
def test_a_bounce(sender, subject, body):
    assert read(mail(sender, subject, body + RETURNED)).automatic


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Automatic reply", "I am out of the office until March 23."),
        ("Resposta automática", "Estou de férias de 10/03 a 23/03, no Peru."),
        ("Auto-Reply - Ana Exemplo", "I am on leave, back in 5 days."),
        ("Out of Office", "I am away until Monday. For urgent matters please contact Bruno."),
        ("Ausente", "Estarei ausente até o dia 23. Em caso de urgência, ligue (11) 5555-0100, ramal 204."),
        ("Férias", "Estou em férias até 23 de março e responderei assim que retornar."),
        ("Fora do escritório", "Esta é uma mensagem automática.\nVolto em 23/03."),
        (REPLY, "Esta é uma resposta automática. Estou fora do escritório, na China, até 23/03."),
        (REPLY, "This is an automated response. I am currently on vacation."),
        ("Abwesenheitsnotiz: [copa] Rodada 3", "Ich bin bis 23.03. nicht im Büro."),
        ("Automatische Antwort: [copa] Rodada 3", "Danke."),
        ("Réponse automatique : [copa] Rodada 3", "Je suis absente."),
        ("Risposta automatica: [copa] Rodada 3", "Sono fuori ufficio."),
        ("Automatisch antwoord: [copa] Rodada 3", "Ik ben afwezig."),
        ("Fuera de la oficina", "Estoy de vacaciones. Para asuntos urgentes, escriba a Bruno."),
        ("[Auto-Reply] [copa] Rodada 3", "Recebi o seu e-mail."),
        ("Autoreply", "Hi, I'm travelling."),
        ("Out of the office", "I am away until March 23rd. For immediate assistance, contact Bruno."),
        (REPLY, "*** Mensagem automática ***\nEstou de licença até 23/03."),
        ("Out of Office: [copa] Rodada 3", "Back soon."),
        ("Ausência Temporária: [copa] Rodada 3", "Volto logo."),
    ],
    ids=lambda value: value[:25],
)
def test_an_away_notice(subject, body):
    assert read(mail(ANA, subject, body)).automatic


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Férias", "Estou de férias até 23/03. Pode pausar o jogo?"),
        ("Out of office", "I am away until 23 March, so I pass."),
        ("Ausente", "FERIAS 10"),
        ("De férias", "Estou de férias, responderei quando retornar. Dois no Peru"),
        ("Ausente", "Vou estar ausente. Em caso de urgência, chamem o Bruno. Passo a vez."),
        ("Erro na entrega", "Meu e-mail não foi entregue? Ataco o Peru com tudo"),
        ("Automatic reply", "sorry about that. ready"),
        ("Fora do escritório: minhas ordens", "Peru 2"),
        ("Out of office (orders inside)", "I am on vacation, but: Peru 2"),
        ("Resposta automática", "Desculpe pela resposta automática de ontem. PRONTO"),
        ("Out of Office reply", "Ignore the last one. Peru 2"),
        ("Mail delivery failed", "My last mail could not be delivered, so again:\nPeru 2"),
        ("Fwd: Falha na entrega", "Voltou com 550 5.1.1, mando de novo.\nPRONTO"),
        (REPLY, "Isso é uma resposta automática? Estou de férias, passo."),
        (REPLY, "PRONTO\n\nAna\nEstarei ausente de 10/03 a 23/03. Em caso de urgência, fale com o Bruno."),
        (REPLY, "Estou de férias, responderei com calma depois."),
        (REPLY, "Peru 2\n\nEsta é uma mensagem automática do antivírus: nada foi encontrado."),
    ],
    ids=lambda value: value[:25],
)
def test_a_player_who_speaks_of_absence_or_of_robots(subject, body):
    assert outcome(mail(ANA, subject, body)) != "automatic"


@pytest.mark.parametrize("sender", ["Daemon <ana@example.org>", "Ana Postmaster <ana@example.org>"])
def test_a_player_with_a_robots_nickname(sender):
    assert outcome(mail(sender, REPLY, "Peru 2")) == ["peru 2"]
