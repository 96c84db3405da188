"""From the link in a mail, through the page on a phone, to the receipt."""

import re
from random import Random

import pytest

from moderator.game.views import view_for
from moderator.reports.standing import written
from moderator.rules import events as ev
from moderator.rules.board import JOKER
from moderator.rules.forecast import forecast
from tests.hosting.deciding import ask_for_a_cut, ask_for_a_target
from tests.hosting.playing import dealt, events, front, is_ready, land, member, placement, says, seat, stage
from tests.hosting.world import PLAYERS, World, address_of, letter
from tests.reports.browser import PHONE, letter_of

SITE = "https://example.org/war"
# Presses the controls that these numbers pick, among those on the panel at each moment.
FIDDLE = """numbers => numbers.forEach(([part, number]) => {
    const controls = [...document.querySelectorAll(part)].filter(one => one.checkVisibility());
    controls[number % controls.length]?.click();
})"""
MARCH = ("#choices button", "#choices button", ".fewer")
GESTURES = [
    *[("#tabs button", *MARCH), ("#tabs button", ".more", ".more"), ("#tabs button", ".remove", ".remove")]
    * 2,
    *[(part,) for part in (".most", ".fewer", "#rows .option input", "#trade", "#ready", "#ahead button")],
]


@pytest.fixture
def make_world(tmp_path):
    worlds = []

    def make_world(**settings):
        worlds.append(World(tmp_path / "home", public_url=SITE, **settings))
        return worlds[-1]

    yield make_world
    for world in worlds:
        world.home.store.close()


def link_in(world, mail):
    (url,) = re.findall(r"https://\S+#s=\S+", mail.text)
    assert url.replace("&", "&amp;") in mail.html
    return url.replace(SITE, (world.path / "games").as_uri())


@pytest.fixture
def open_link(visit):
    return lambda world, mail: visit(link_in(world, mail), PHONE)


def send(world, who, page):
    """Returns the receipt."""
    address, subject, text = letter_of(page)
    page.evaluate("byId('send').addEventListener('click', event => event.preventDefault())")
    page.tap("#send")
    world.post(letter(text, From=address_of(who), To=address, Subject=subject))
    return next(mail for mail in world.tick() if mail.to == address_of(who))


def view_of(world, who):
    return view_for(world.table(), member(world, who), world.home.config.language)


def standing(world, who):
    view = view_of(world, who)
    return sorted(written(view, view.orders))


def shown(page):
    others = ("PELO MAPA", "FROM THE MAP", "PASS", "PRONTO", "READY", "ESPERAR", "WAIT")
    lines = [line for line in page.text_content("#letter").split("\n") if not line.startswith(others)]
    return sorted(lines + page.locator("#ahead .row p").all_inner_texts())


def give_cards(world, who, *cards):
    with world.home.change(), world.table().changing() as game:
        game.record(*[ev.Drew(seat(world, who))] * len(cards), ev.Received(seat(world, who), cards))


@pytest.mark.parametrize(
    ("edition", "pace", "language"), [("classic", "double", "pt"), ("roma", "single", "en")]
)
def test_what_the_page_shows_when_he_sends_is_what_stands(make_world, open_link, edition, pace, language):
    world, rng, kinds, removals = make_world(language=language), Random(1), set(), set()
    world.new(edition=edition, pace=pace, contested="choice")
    give_cards(world, "Ana", *world.table().position.held(seat(world, "Ana"))[:2], JOKER, JOKER)
    page = open_link(world, world.write("Ana", "ORDENS"))
    with world.home.change(), world.table().changing() as game:
        game.record(ev.Placed(seat(world, "Ana"), dict.fromkeys(game.position.held(seat(world, "Ana")), 3)))
    for _ in range(2):
        # What he typed, void or sent ahead, is on the page too.
        own, rival = front(world, "Ana")
        mail = world.write("Ana", f"{rival}, 1\n{own}, 2\n{own}, 1\n{own} > {rival} 1\nTROCA")
        for turn in range(10):
            if turn == 0 or rng.random() < 0.5:
                page.goto("about:blank")
                page.goto(link_in(world, mail))
            elif rng.random() < 0.5:
                page.reload()
            gestures = rng.choices(GESTURES, k=rng.choice([1, 4, 12]))
            presses = [(part, rng.randrange(99)) for gesture in gestures for part in gesture]
            # Last he gives an order on each tab, and then removes all that he can.
            for tab in range(3) if turn >= 8 else ():
                giving = ("#trade:not(:checked)", ".more", *MARCH)
                parts = giving if turn == 8 else ("#trade:checked", ".remove", ".given:not(.leg) .fewer") * 20
                presses += [("#tabs button", tab), *((part, 0) for part in parts)]
            page.evaluate(FIDDLE, presses)
            removals.update(re.findall(r" ([pam](?=\d)|t\b)", page.text_content("#letter")))
            mail, view = send(world, "Ana", page), view_of(world, "Ana")
            assert standing(world, "Ana") == shown(page)
            due = view.orders.only(*world.table().due_kinds)
            assert forecast(view.edition, view.rules, view.position, view.seat, due).is_clean
            if not page.locator("#ahead .row").count():
                assert view.ready == page.is_checked("#ready")
            kinds.update(view.orders.kinds)
        world.tick(hours=25)
    assert kinds == {"placements", "trades", "attacks", "moves"}
    assert removals == set("pamt")


def in_the_attack(make_world):
    """Ana has armies to spare in three territories."""
    world = make_world()
    world.new()
    world.write("Bruno", "PASSO")
    with world.home.change(), world.table().changing() as game:
        game.record(
            ev.Placed(seat(world, "Ana"), dict.fromkeys(game.position.held(seat(world, "Ana"))[:4], 3))
        )
    world.tick(hours=25)
    return world


def attack(page, origin=0):
    page.locator("#choices button").nth(origin).tap()
    page.locator("#choices button").first.tap()


def test_an_old_link_adds_to_what_it_does_not_show(make_world, open_link):
    world = in_the_attack(make_world)
    first, second = (open_link(world, world.report("Ana")) for _ in range(2))
    attack(first)
    attack(first)
    assert shown(open_link(world, send(world, "Ana", first))) == shown(first) == standing(world, "Ana")
    send(world, "Ana", second)  # With nothing in it.
    assert standing(world, "Ana") == shown(first)
    attack(second, 2)
    second.tap("#ready")
    receipt = send(world, "Ana", second)
    assert standing(world, "Ana") == sorted(shown(first) + shown(second))
    assert len(standing(world, "Ana")) == 3
    assert says(receipt, "link antigo, que não mostrava estas ordens")
    assert not is_ready(world, "Ana")


def test_an_old_link_that_leaves_no_room_for_what_stands_needs_a_yes(make_world, open_link):
    world = dealt(make_world)
    page = open_link(world, world.report("Ana"))
    world.write("Ana", placement(world, "Ana"))
    typed = standing(world, "Ana")
    page.get_by_role("button", name=f"O máximo: {land(world, 'Ana', 1)}").tap()
    question = send(world, "Ana", page)
    assert says(question, "nada mudou")
    assert standing(world, "Ana") == typed != shown(page)
    world.answer(question, "SIM")
    assert standing(world, "Ana") == shown(page)


def test_a_reminder_and_a_receipt_that_asks_for_a_correction_link_to_the_page(make_world, open_link):
    world = dealt(make_world)
    receipt = world.write("Ana", f"{land(world, 'Ana')}, 1\nAtlântida, 1")
    page = open_link(world, receipt)
    assert shown(page) == [f"{land(world, 'Ana')}, 1"]
    assert letter_of(page)[0] == world.report("Ana").message["Reply-To"].addresses[0].addr_spec
    for _ in range(22):
        world.tick(hours=1)
    assert shown(open_link(world, world.last("Bruno", "lembrete"))) == []


def test_a_cut_by_touch(make_world, open_link):
    world = dealt(make_world)
    chooser = ask_for_a_cut(world)
    assert [who for who in PLAYERS if "#s=" in world.report(who).text] == [chooser]
    page = open_link(world, world.report(chooser))
    assert page.inner_text("#tally").strip() == "Falta cortar 1"
    page.tap(".row .most")
    assert shown(page) == [f"CORTAR Ana {land(world, 'Ana')} 1"]
    send(world, chooser, page)
    assert stage(world) == (1, "attack")
    assert [sum(placed.cut.values()) for placed in events(world, ev.Placed) if placed.cut] == [1]


def test_a_target_by_touch(make_world, open_link):
    world = dealt(make_world, contested="choice")
    chooser, strike = ask_for_a_target(world)
    page = open_link(world, world.report(chooser))
    assert shown(page) == [strike.rpartition(" ")[0]]
    page.tap("text=Enfrentar antes")
    assert shown(page) == [strike]
    send(world, chooser, page)
    assert events(world, ev.Battle)[0].strike
