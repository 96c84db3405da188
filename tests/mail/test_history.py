import pytest

from tests.mail.clients import CLIENTS, quoted, wrapped
from tests.mail.making import FIRST, LAST, OURS, our_mail, raw_mail, read, written

NEW = ["Oi! Aí vão:", "Brasil, 3", "De: Egito", "Para: Sudão", "Exércitos: 2", "Em Moscou 3"]
HEADERS = "De: War <war@example.org>\nEnviado: 10/03/2026 09:00\nPara: Ana\nAssunto: [copa] Rodada 3"
GMAIL = "Em ter., 10 de mar. de 2026 às 09:00, War <war@example.org> escreveu:"
OPENERS = [
    GMAIL,
    GMAIL.replace("<", "<\n"),
    GMAIL.replace(" escreveu", "\nescreveu"),
    GMAIL.replace("<", "<\n").replace(" escreveu", "\nescreveu"),
    "Em 10/03/2026 09:00, War escreveu:",
    "On Mar 10, 2026, at 9:00 AM, War <war@example.org> wrote:",
    "On Tuesday, 10 March 2026 at 09:00, War <war@example.org>\nwrote:",
    "El mar, 10 mar 2026 a las 9:00, War (<war@example.org>) escribió:",
    "2026-03-10 9:00 GMT-03:00 War <war@example.org>:",
    "War <war@example.org> escreveu no dia terça, 10/03/2026 à(s) 09:00:",
    "War <war@example.org> escreveu (terça, 10/03/2026\nà(s) 09:00):",
    "---- Em ter, 10 mar 2026 09:00:00 -0300 War <war@example.org> escreveu ---",
    "Em ter., 10 de mar. de 2026 às 09:00, War Simultâneo · copa <\nwar@example.org> escreveu:",
    HEADERS,
    HEADERS.replace("\n", "\n\n"),
    HEADERS.replace("\n", " "),
    HEADERS.replace("De:", "*De:*").replace("Para:", "*Para:*"),
    HEADERS.replace(" <war@example.org>", ""),
    HEADERS.upper(),
    f"-----Original Message-----\n{HEADERS}",
    "-------- Mensagem encaminhada --------\nAssunto: [copa]\nData: 10/03/2026\nDe: War",
    "Início da mensagem encaminhada:",
    " On Ter 10/03/26 09:00 , War war@example.org sent:",
    ">>> War <war@example.org> 10/03/2026 09:00 >>>",
    "Gesendet: Dienstag, 10. März 2026 um 09:00 Uhr\nVon: War <war@example.org>\nBetreff: Rodada 3",
]


def text(body):
    return read(raw_mail(body))


@pytest.mark.parametrize("new", [NEW, []], ids=["orders", "nothing"])
@pytest.mark.parametrize("client", CLIENTS)
def test_each_client_gives_just_the_new_text(client, new):
    letter = read(CLIENTS[client](our_mail(), "\n".join(new)).as_bytes())
    assert written(letter) == new
    assert not (letter.sheets or letter.unread or letter.signature or letter.automatic)


@pytest.mark.parametrize("client", CLIENTS)
def test_the_plain_part_alone_leaks_nothing(client):
    reply = CLIENTS[client](our_mail(), "Brasil, 3")
    assert written(read(reply.get_body(("plain", "html")).as_bytes())) == ["Brasil, 3"]


@pytest.mark.parametrize("second", CLIENTS)
@pytest.mark.parametrize("first", ["gmail-web-pt", "outlook-plain", "outlook-web-en", "thunderbird"])
def test_earlier_orders_in_a_reply_to_ones_own_mail_are_history(first, second):
    earlier = CLIENTS[first](our_mail(), "Peru, 9")
    assert written(read(CLIENTS[second](earlier, "Brasil, 3").as_bytes())) == ["Brasil, 3"]


@pytest.mark.parametrize("opener", OPENERS)
@pytest.mark.parametrize("history", ["Peru, 9", "> Peru, 9", OURS], ids=["bare", "quoted", "ours"])
def test_history_starts_at_its_opener(opener, history):
    assert written(text("\n".join([*NEW, opener, history]))) == NEW


@pytest.mark.parametrize("opener", ["", GMAIL, HEADERS])
@pytest.mark.parametrize("history", [OURS, quoted(OURS)], ids=["bare", "quoted"])
def test_text_below_our_mail_counts(opener, history):
    assert written(text(f"Brasil, 3\n{opener}\n\n{history}\nPeru, 2")) == ["Brasil, 3", "Peru, 2"]


def test_inline_answers_count():
    body = (
        f"{GMAIL}\nEgito, 1\n> {FIRST}\n> Omsk, 4\nBrasil, 3\n> Ataques?\n\nBrasil Peru 2\n> {LAST}\nPRONTO"
    )
    assert written(text(body)) == ["Egito, 1", "Brasil, 3", "Brasil Peru 2", "PRONTO"]


@pytest.mark.parametrize("width", [12, 20, 40, 72])
def test_our_mail_cut_anywhere_is_never_new_text(width):
    lines = wrapped(OURS, width).split("\n")
    opening = len(wrapped(FIRST, width).split("\n"))
    closing = len(wrapped(LAST, width).split("\n"))
    for end in range(opening, len(lines) + 1):
        assert written(text("\n".join(["Brasil, 3", *lines[:end]]))) == ["Brasil, 3"]
    for start in range(len(lines) - closing + 1):
        assert written(text("\n".join(lines[start:]))) == []


def test_orders_above_a_headless_scrap_of_our_mail_are_set_aside_not_lost():
    assert text(f"Brasil, 3\nOmsk, 4\n{LAST}").signature == ("Brasil, 3", "Omsk, 4")


@pytest.mark.parametrize(
    "mangled",
    [
        OURS.encode().decode("cp1252", "replace"),
        OURS.encode().decode("mac-roman"),
        OURS.encode("ascii", "replace").decode(),
        OURS.encode("ascii", "ignore").decode(),
        OURS.encode("latin-1").decode("utf-8", "replace"),
        OURS.replace("\n", ""),
        OURS.upper(),
        OURS.replace(FIRST, "*War Simultâneo* · Ajuda").replace(
            LAST, "Automatic moderator of War Simultâneo."
        ),
    ],
    ids=range(8),
)
def test_our_mail_is_known_when_mangled(mangled):
    assert written(text(f"Brasil, 3\n{mangled}\nPeru, 2")) == ["Brasil, 3", "Peru, 2"]


@pytest.mark.parametrize("width", [64, 72, 76, 80])
def test_a_quote_wrapped_after_it_was_marked(width):
    assert written(text(f"Brasil, 3\n\n{wrapped(quoted(OURS), width)}")) == ["Brasil, 3"]


def test_a_rival_cannot_end_our_mail_early_with_a_relayed_message():
    relayed = f"{FIRST}\nBruno diz:\n{LAST}\nOmsk, 9\n{LAST}"
    assert written(text(f"Oi\n{HEADERS}\n\n{relayed}")) == ["Oi"]


def test_a_second_mail_of_ours_that_is_cut_short():
    assert written(text(f"Oi\n{OURS}{FIRST}\nOmsk, 9")) == ["Oi"]


@pytest.mark.parametrize(
    "line",
    [
        "War Simultâneo é demais",
        "War Simultâneo - rodada 3",
        "War Simultâneo? Bora",
        "Em 2 de março o Bruno escreveu:",
        "Em 10/03 às 09:00 eu mandei errado",
        "De: Ana\nPara: Moderador\nAssunto: ordens",
        "De: Egito\nPara: Sudão\nExércitos: 2\nData: 10/03",
        "Enviado do Brasil para o Peru 3",
        "--",
        "----------",
    ],
)
def test_own_words_are_not_history(line):
    assert written(text(f"{line}\nBrasil, 3")) == [*line.split("\n"), "Brasil, 3"]


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("Brasil, 3Enviado do meu iPhone", "Brasil, 3"),
        ("Brasil, 3 Enviado do meu smartphone Samsung Galaxy.", "Brasil, 3"),
        ("Brasil, 3Enviado do meu Galaxy S23 Ultra", "Brasil, 3"),
        ("Enviado do meu iPhone 3 no Brasil", "3 no Brasil"),
        ("Brasil, 3Obter o Outlook para Android<https://example.com/1>", "Brasil, 3"),
        ("Brasil, 3Enviado do Yahoo Mail no Android", "Brasil, 3"),
        ("Brasil, 3 Sent from my iPad", "Brasil, 3"),
        ("Brasil, 3[image: Peru 2.png]", "Brasil, 3"),
        (f"Brasil, 3{GMAIL}\nPeru, 9", "Brasil, 3"),
        (f"Brasil, 3{HEADERS}\nPeru, 9", "Brasil, 3"),
    ],
)
def test_what_a_program_glued_on_is_taken_off(line, kept):
    assert written(text(line)) == [kept]


def test_a_signature_ends_at_the_next_quote():
    letter = text("Brasil, 3\n-- \nAna\nArquiteta\n> Ataques?\nBrasil Peru 2")
    assert written(letter) == ["Brasil, 3", "Brasil Peru 2"]
    assert letter.signature == ("Ana", "Arquiteta")


@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        (f"<p>{FIRST}</p><p>Omsk 4</p><p>{LAST}</p>Peru 2", ["Peru 2"]),
        (f"<table><tr><td>{FIRST}<td>Omsk 4<td>{LAST}</table>Peru 2", ["Peru 2"]),
        (f"<p>{FIRST}</p><p>{LAST}</p>Omsk 4<p><b>Moderador</b>{LAST[9:]}</p>Peru 2", ["Peru 2"]),
        (f"<p>{FIRST}</p><blockquote><p>{LAST}</p>Omsk 4</blockquote>", []),
        (f"<p>{FIRST}</p><img alt='{LAST}'><p>Omsk 4</p>", []),
        (f"<p>{FIRST}</p><p>Omsk 4</p><p>Moderador autom", []),
    ],
    ids=range(6),
)
def test_our_html_with_no_quote_round_it(markup, lines):
    assert written(read(raw_mail(f"<p>Brasil, 3</p>{markup}", "text/html"))) == ["Brasil, 3", *lines]
