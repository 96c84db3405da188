"""Where the new text starts and ends, in any language, and what is never lost in silence."""

import pytest

from tests.mail.clients import GMAIL_QUOTE, divs, quoted
from tests.mail.making import LAST, OURS, outcome, raw_mail, read, written

WAR, ANA = "War <war@example.org>", "Ana <ana@example.org>"
SUBJECT = "RE: [copa] Rodada 3"
GMAIL = f"Em ter., 10 de mar. de 2026 às 09:00, {WAR} escreveu:"
HEADERS = f"De: {ANA}\nEnviado: 10/03/2026 09:00\nPara: {WAR}\nAssunto: {SUBJECT}\n"
BLOCKS = [
    f"Van: {ANA}\nVerzonden: dinsdag 10 maart 2026 10:15\nAan: {WAR}\nOnderwerp: {SUBJECT}",
    f"Od: {ANA}\nWysłane: wtorek, 10 marca 2026 10:15\nDo: {WAR}\nTemat: {SUBJECT}",
    f"Från: {ANA}\nSkickat: den 10 mars 2026 10:15\nTill: {WAR}\nÄmne: ordens",
    f"Lähettäjä: {ANA}\nLähetetty: tiistai 10. maaliskuuta 2026 10.15\nVastaanottaja: War\nAihe: {SUBJECT}",
    f"От: {ANA}\nОтправлено: 10 марта 2026 г. 10:15\nКому: {WAR}\nТема: {SUBJECT}",
    f"发件人：{ANA}\n发送时间：2026年3月10日 10:15\n收件人：{WAR}\n主题：回复：[copa] Rodada 3",
    f"差出人: {ANA}\n送信日時: 2026年3月10日 10:15\n宛先: {WAR}\n件名: {SUBJECT}",
    f"מאת: {ANA}\nנשלח: יום שלישי 10 מרץ 2026 10:15\nאל: {WAR}\nנושא: {SUBJECT}",
    f"Từ: {ANA}\nĐã gửi: 10 Tháng Ba 2026 10:15\nĐến: {WAR}\nChủ đề: {SUBJECT}",
    f"प्रेषक: {ANA}\nभेजा गया: 10 मार्च 2026 10:15\nप्रति: {WAR}\nविषय: {SUBJECT}",
    f"จาก: {ANA}\nส่ง: 10 มีนาคม 2569 10:15\nถึง: {WAR}\nชื่อเรื่อง: {SUBJECT}",
    f"No: {ANA}\nNosūtīts: 2026. gada 10. marts 10:15\nKam: War\nTēma: ordens 3",
    f"Van: {ANA}\nVerzonden: 10 maart 2026 10:15\nAan: Bia <b@example.org>;\n{WAR}\nOnderwerp: {SUBJECT}",
    f"Kimden: Ana\nGönderildi: 10 Mart 2026 Salı 10:15\nKime: War\nKonu: {SUBJECT}",
    f"*Fra:* Ana [mailto:ana@example.org]\n\n*Sendt:* 10. mars 2026 10:15\n\n*Til:* War\n\n*Emne:* {SUBJECT}",
    f"-----Oorspronkelijk bericht-----\nVan: {ANA}\nVerzonden: 10-3-2026 10:15\nAan: War\nOnderwerp: Rodada",
    f"Feladó: {ANA}\nCímzett: {WAR}\nTárgy: {SUBJECT}\nDátum: 2026. 03. 10. 10:15",
    f"Onderwerp: {SUBJECT}\nDatum: Tue, 10 Mar 2026 10:15:00 -0300\nVan: {ANA}\nAan: {WAR}",
]
ATTRIBUTIONS = [
    "Mar 10, 2026, 09:00 by war@example.org:",
    "10 de mar. de 2026, 09:00 por war@example.org:",
    "10. März 2026, 09:00 von war@example.org:",
    f"10 de mar. de 2026 09:00:12 {WAR}:",
    f"вт, 10 мар. 2026 г. в 09:00, {WAR}:",
    f"2026年3月10日(火) 9:00 {WAR}:",
    "ti 10.3.2026 klo 9.00 War (war@example.org) kirjoitti:",
    f"wt., 10 mar 2026 o 09:00 {WAR} napisał(a):",
    "Op di 10 mrt 2026 om 09:00 schreef Moderador War <\nwar@example.org>:",
    f"{WAR} 于2026年3月10日周二 09:00写道：",
    f"Terça-feira, 10 Março 2026, 09:00AM -03:00 de {WAR}:",
]


def text(body):
    return raw_mail(body)


def html(markup):
    return raw_mail(markup, "text/html")


@pytest.mark.parametrize("form", [text, lambda body: html(divs(body))], ids=["text", "html"])
@pytest.mark.parametrize("opener", BLOCKS + ATTRIBUTIONS, ids=lambda value: ascii(value[:12]))
def test_her_old_orders_under_an_opener_in_any_language(opener, form):
    letter = read(form(f"Peru 2\n{opener}\n\nCongo, 4\n\n{opener}\n\n{OURS}"))
    assert (written(letter), letter.signature) == (["Peru 2"], ())


@pytest.mark.parametrize(
    "attribution",
    [*ATTRIBUTIONS, "Op 10-03-2026 om 09:00 schreef War:", "Mar 10, 09:00 by war@example.org:"],
    ids=ascii,
)
def test_an_attribution_above_a_quote(attribution):
    assert written(read(text(f"Peru 2\n{attribution}\n\n> Omsk 4\nEgito 1"))) == ["Peru 2", "Egito 1"]


@pytest.mark.parametrize(
    "own",
    [
        "Jogo: copa\nAmigos: bia@example.org, caio@example.org\nPrazo: 12/03/2026 21:00\nModo: rápido",
        "Bia: bia@example.org\nCaio: caio@example.org\nDani: dani@example.org\nInício: 12/03/2026 21:00",
        "Jogador: Ana\nData: 10/03/2026 09:00\nColocação: Egito 1\nAtaques: nenhum",
        "Minhas ordens de 10/03/2026 09:00:",
        "Convide bia@example.org até 12/03/2026:",
    ],
    ids=range(5),
)
def test_a_form_that_she_typed_is_not_history(own):
    assert written(read(text(f"{own}\nPeru 2"))) == [*own.split("\n"), "Peru 2"]


FOOTERS = [
    "Ana Exemplo\nPça. Portugal, 40\n(11) 5555-0100",
    "Ana\nPraça Argentina, 12 - Centro",
    "Ana\nAv. Brasil, 15, sala 3\nCEP 01310-100",
    "Ana\nR. Peru 20",
    "Ana\nAl. Polônia, nº 7 | Jardim Europa",
    "Exemplo Ltda. | Largo da China, 8 | São Paulo",
    "Ana\nTv. do México 9",
    "Ana\nEndereço: Rod. Índia, km 12",
    "Ana\nEd. Califórnia, 3º andar",
    "Ana\n12 India Street\nPhone +1 555 555 0100",
    "Ana Exemplo Pça. Portugal, 40",
    "Central de atendimento 4004 0000 (capitais)",
    "Ana\nCalle Venezuela 14",
    "Banco Exemplo\nSAC 0800 000 0000\nOuvidoria: 0800-000-0001\nCNPJ 00.000.000/0001-00",
    "Ana\nCel 11 95555-0100\nRamal 204",
    "Ana\nBrasil +55 11 5555-0100",
    "Esta mensagem é confidencial (Lei 13.709, art. 7). Se você não é o\ndestinatário, apague-a em 2 dias.",
]


@pytest.mark.parametrize("footer", FOOTERS, ids=lambda value: value[:30])
@pytest.mark.parametrize(
    "body", ["{}\n\n" + HEADERS + OURS, HEADERS + OURS + "\n\n{}", "-- \n{}"], ids=range(3)
)
def test_a_footer_is_no_order_and_no_problem(body, footer):
    assert outcome(text(f"Egito 1\n\n{body.format(footer)}")) == ["egito 1"]


@pytest.mark.parametrize(
    "line",
    [
        "Largo 3 no Peru",
        "Via Egito, 2",
        "Peru 2, dúvidas no (11) 5555-0100",
        "CODIGO 12345678",
        "Prazo 2026-03-12",
        "Peru\t1200\t1000",
        "meu zap é 11 95555-0100",
        "O churrasco vai ser aqui:\nRua Peru, 20",
        "Esta mensagem é confidencial, hein",
    ],
)
def test_her_own_line_is_no_footer(line):
    assert written(read(text(f"Oi\n{line}"))) == ["Oi", *line.split("\n")]


def test_orders_below_a_signature_count():
    assert outcome(text("Att,\nAna\nRua Peru, 20\n(11) 5555-0100\nEgito 1")) == ["egito 1"]


CITED = f"<div>{GMAIL.replace('<', '&lt;')}</div>{GMAIL_QUOTE}{divs(OURS)}</blockquote>"


@pytest.mark.parametrize(
    "markup",
    [
        f"<blockquote>Peru 2</blockquote>{CITED}",
        f"Coloco:<blockquote><blockquote><p>Peru 2</blockquote></blockquote>{CITED}",
        f"{CITED}<blockquote>Peru 2</blockquote>",
        '<blockquote style="margin-left:40px">Peru 2</blockquote>',
        '<blockquote dir="ltr" style="MARGIN-RIGHT: 0px">Peru 2</blockquote>',
        f"Peru 2<blockquote>{divs(OURS)}</blockquote>",
        "Em 10/03/2026 09:00, Ana escreveu:<br><blockquote>Omsk 4</blockquote>Peru 2<blockquote>Aral 1",
        "Op 10-03-2026 om 09:00 schreef Ana:<blockquote>Omsk 4</blockquote>Peru 2",
        f"Peru 2<blockquote>{divs(HEADERS)}Omsk 4</blockquote>",
        f"<div class=gmail_signature>Peru 2<br>Ana<br>Av. Brasil, 15</div>{CITED}",
        f"<br><div id=Signature><p>Peru 2<p>Ana</div>{divs(HEADERS + OURS)}",
        f"<div class=protonmail_signature_block>Peru 2</div>{CITED}",
        f"{CITED}<pre class=moz-signature>Peru 2</pre>",
        "Oi, pessoal!<div class=gmail_signature>Peru 2<br>Ana</div>",
        "<blockquote class=webkit-indent-blockquote>Peru 2</blockquote>",
        f"Minhas ordens:<div class=gmail_signature>Peru 2</div>{CITED}",
        f"Peru 2<div class=gmail_signature>Ana<br>Brasil 2014</div>{CITED}",
    ],
    ids=range(17),
)
def test_her_text_in_a_blockquote_or_in_the_signatures_element(markup):
    assert outcome(html(markup)) == ["peru 2"]


TWO_MAILS = f"{HEADERS}\nCongo, 4\n\n{HEADERS}\n{OURS}"


@pytest.mark.parametrize(
    "raw",
    [
        text(f"{TWO_MAILS}\n\nPeru 2"),
        text(f"Egito 1\n{TWO_MAILS}\nPeru 2"),
        html(divs(f"{TWO_MAILS}\n\nPeru 2")),
        text(f"{HEADERS}\nCongo, 4\n\nPeru 2"),
        text(f"Oi!\n{HEADERS}\nSua vez, Ana.\nPeru 2"),
        text(f"Seguem abaixo.\n{HEADERS}\n{OURS.removesuffix(LAST)}Peru 2\n\nAna"),
        text(f"{GMAIL}\n{quoted(OURS)}\n> Peru 2"),
        text(f"{GMAIL}\n{quoted(OURS)} Peru 2"),
        html(CITED.replace("</blockquote>", "<div>Peru 2</div></blockquote>")),
        html("Egito 1" + CITED.replace(LAST, f"{LAST}<br>Peru 2")),
        html(f"<div class=yahoo_quoted>{divs(OURS)}<div>Peru 2</div></div>"),
    ],
    ids=range(11),
)
def test_orders_at_the_foot_of_the_history_are_asked_about(raw):
    assert [line for line in outcome(raw) if line != "egito 1"] == ["? Peru 2"]


@pytest.mark.parametrize(
    "raw",
    [
        text("Peru 2\n" + quoted(f"{quoted(OURS)}\nCongo, 4")),
        html(f"Peru 2{GMAIL_QUOTE}{CITED}Congo, 4</blockquote>"),
        text(f"Peru 2\n{HEADERS}\nCongo, 4"),
    ],
    ids=range(3),
)
def test_her_old_orders_at_the_foot_of_the_history_are_not(raw):
    assert outcome(raw) == ["peru 2"]
