"""The moderator's real mail, of every kind: as it looks, and as it comes back quoted."""

import base64
import re
from string import Formatter

import pytest
from selectolax.lexbor import LexborHTMLParser

from moderator.editions.load import bundled
from moderator.game.outbox import Envelope, compose
from moderator.inbox.letters import OWN_MAIL
from moderator.mail.incoming import read_letter
from moderator.mail.outgoing import picture_id
from moderator.reader.read import read
from moderator.reader.reading import Reading, Situation
from moderator.reports.document import Document
from moderator.reports.words import Words, catalogue
from moderator.rules.orders import Orders, Placement
from tests.hosting.world import Mail, World
from tests.mail.clients import CLIENTS

NAMES = {"vermelho": "Ana", "azul": "Bruno", "amarelo": "Carla"}
WORDS = {
    "pt": "AJUDA\nREGRAS\nRODADA 1\nJOGOS",
    "en": "HELP\nRULES\nROUND 1\nGAMES",
}


@pytest.fixture(scope="module", params=["pt", "en"])
def mails(request, tmp_path_factory):
    """What Ana gets in a game of one round in which much happens."""
    world = World(
        tmp_path_factory.mktemp("mail") / "home", language=request.param, public_url="https://example.org/w"
    )
    with world.home:
        world.new(rounds=1)
        world.tick(hours=23)
        world.write_afresh("Ana", world.report("Ana").example)
        world.write("Ana", world.report("Ana").example + "\nXanadu, 3\nTROCA\nMoscuo 1")
        world.write("Ana", re.sub(r"\d+", "9", world.report("Ana").example))
        world.write("Bruno", re.sub(r"\d+", "9", world.report("Bruno").example))
        note = "Brasil > Peru 3\nEgito, 2\nPRONTO\n<b>oi</b>\nFIM"
        world.write("Carla", f"MENSAGEM TODOS: {note}")
        world.write("Carla", "VOTAR PAUSA")
        world.tick(hours=4)
        assert world.table().position.stage == "decision"
        world.tick(hours=7)
        world.write("Ana", world.report("Ana").example)
        world.write("Ana", WORDS[request.param])
        world.play_out()
        sample = [mail for mail in world.sent if mail.to == "ana@example.org"]
        assert len({mail.title for mail in sample}) >= 10, sample
        return [*sample, every_sentence(world, request.param)]


def every_sentence(world, language):
    """With an order wherever a fact would stand."""
    doc = Document(Words(language, bundled()), "Rodada 1")
    for key, sentence in catalogue(language).items():
        if key != "mail.signature":
            text = "".join(
                f"{literal}{'Brasil 2' * bool(name)}" for literal, name, *_ in Formatter().parse(sentence)
            )
            doc.say("mail.plain", text=text)
    return Mail(compose(world.home, Envelope("ana@example.org", game="jogo"), doc, "<all@example.org>"))


@pytest.mark.parametrize("client", CLIENTS)
def test_quoted_back_it_never_turns_into_orders(mails, client):
    for mail in mails:
        for text, orders in (("", Orders()), ("Peru, 2", Orders(placements=(Placement("peru", 2),)))):
            letter = read_letter(bytes(CLIENTS[client](mail.message, text)), OWN_MAIL)
            assert read(letter, Situation(bundled(), NAMES)) == Reading(orders), mail


def test_text_and_html_hold_the_same_words_and_numbers(mails):
    # Of a button, in plain text.
    spelling = {"se", "preferir", "responda", "com", "estas", "linhas"}
    spelling |= {"if", "you", "prefer", "reply", "with", "these", "lines"}

    def words(*texts):
        return set(re.findall(r"\w+", " ".join(texts).lower()))

    for mail in mails:
        page = LexborHTMLParser(mail.html)
        links = [
            node.attributes.get("alt") or node.attributes["href"] for node in page.css("img, a[href^=h]")
        ]
        typed = [mail.tap(label).get_content() for label in mail.buttons]
        shown = words(page.body.text(separator=" "), *links, *typed)
        assert shown - words(*mail.buttons) <= words(mail.text) <= shown | spelling, mail
        assert words(*typed) <= words(mail.text), mail


def test_it_stays_within_what_mail_clients_support(mails):
    for mail in mails[:-1]:
        assert len(mail.html.encode()) < 80_000
        assert not LexborHTMLParser(mail.html).css("script, style, svg, link, [src^=http], [src^=data]")
        assert mail.message["Auto-Submitted"] in ("auto-generated", "auto-replied")
    assert "&lt;b&gt;oi&lt;/b&gt;" in next(mail.html for mail in mails if "<b>oi</b>" in mail.text)


def test_a_report_has_its_map_inline_and_the_log_attached(mails):
    reports = [mail for mail in mails if mail.log]
    assert len(reports) == 4
    for mail in reports:
        picture = next(part for part in mail.message.walk() if part.get_content_type() == "image/png")
        assert picture["Content-ID"] == f"<{picture_id(picture.get_content())}>"
        assert f"cid:{picture['Content-ID'][1:-1]}" in mail.html
        assert [part.get_filename() for part in mail.message.iter_attachments()] == [
            "historico.txt",
            "log.jsonl",
        ]


_LOOK = """() => {
    const shade = colour => colour.match(/[\\d.]+/g).slice(0, 3).reduce((sum, part) => sum + +part, 0) / 3;
    const texts = [...document.querySelectorAll("p, td, h2")];
    const shades = texts.map(node => shade(getComputedStyle(node).color));
    return [document.documentElement.scrollWidth, Math.min(...shades), Math.max(...shades)];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_in_light_and_dark(mails, browser, scheme):
    page = browser.new_page(viewport={"width": 375, "height": 667}, color_scheme=scheme)
    for mail in mails:
        pictures = [
            part.get_content() for part in mail.message.walk() if part.get_content_type() == "image/png"
        ]
        source = f"data:image/png;base64,{base64.b64encode(b''.join(pictures)).decode()}"
        page.set_content(re.sub('cid:[^"]+', source, mail.html))
        width, darkest, lightest = page.evaluate(_LOOK)
        assert width <= 375, mail
        assert darkest > 200 if scheme == "dark" else lightest < 60, mail
    page.close()


def test_the_first_screen_has_what_is_due_and_the_button(mails, browser):
    page = browser.new_page(viewport={"width": 390, "height": 560})  # What a mail app leaves of a phone's.
    for mail in (mail for mail in mails if mail.log and mail.buttons):
        page.set_content(mail.html)
        button = page.locator("a[href^='mailto:']").first.bounding_box()
        assert button["y"] + button["height"] < 560 and button["height"] >= 44, mail
    page.close()
