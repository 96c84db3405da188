"""The touch page by itself. test_touch_mail.py follows its mail to the receipt."""

from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, quote

import pytest
from msgspec.structs import replace

from moderator.editions.load import bundled
from moderator.rules import events as ev
from moderator.rules.board import JOKER, Rules
from moderator.rules.odds import win_chance
from moderator.rules.orders import ALL, Attack, Move, Orders, Placement
from tests.record.logs import Table
from tests.reports.browser import (
    ADDRESS,
    DESKTOP,
    PHONE,
    SUBJECT,
    badge,
    letter_of,
    link_to,
    overflows,
    publish,
    touch,
)

SEAT = "vermelho"
HELD = ("brasil", "peru", "argentina", "venezuela", "alemanha", "alasca")


def table_with(armies, pace="double", phase="placement", cards=()):
    """Red holds South America, Alemanha and Alasca; blue holds the rest."""
    table = Table(1, 3, Rules(pace=pace, contested="choice"))
    owners = {key: SEAT if key in HELD else "azul" for key in table.board.territories} | {"japao": "amarelo"}
    table.write(ev.Dealt(owners, (), 0), ev.Placed(SEAT, {key: n - 1 for key, n in armies.items()}))
    table.write(*[ev.Drew(SEAT)] * len(cards), ev.Received(SEAT, cards))
    table.write(ev.Opened(1, phase, "", ev.RULES_VERSION, table.now))
    return table


@pytest.fixture
def pad(visit, tmp_path):
    def pad(table, device=PHONE, options=None, **facts):
        return visit(link_to(publish(table, tmp_path), table, SEAT, **facts), device, **options or {})

    return pad


def lines(page):
    address, subject, text = letter_of(page)
    assert (address, subject) == (ADDRESS, SUBJECT)
    return text.strip().split("\n")


def choose(page, *names):
    for name in names:
        page.locator("#choices button", has_text=name).tap()


def test_all_of_a_link_is_in_its_fragment():
    table = table_with({}, cards=("brasil", JOKER, JOKER))
    link = link_to("https://example.org/a/index.html", table, SEAT, orders=Orders((Placement("peru", 2),)))
    page, fragment = link.split("#")
    assert page == "https://example.org/a/index.html?step"
    assert parse_qs(fragment)["m"] == [ADDRESS]
    assert len(fragment) < 200


def test_the_first_tap_comes_close_enough_to_read_and_hit_europe(pad):
    page = pad(table_with({}))
    assert page.locator("#map .name:visible").count() == 0
    touch(page, "alemanha")
    assert lines(page) == ["PELO MAPA", "PASSO"]
    sizes = page.locator("#map .name").evaluate_all(
        "names => names.map(name => name.getAttribute('font-size') * name.getScreenCTM().a)"
    )
    assert page.is_visible("#map .name >> text=Alemanha")
    assert min(sizes) >= 11
    where = badge(page, "alemanha")
    assert min(where["width"], where["height"]) >= 44
    touch(page, "franca")
    assert page.inner_text("#refusal") == "França pertence a Bruno."
    for _ in range(4):
        touch(page, "alemanha")
        assert badge(page, "alemanha") == where
    assert "Não sobra nada" in page.inner_text("#refusal")
    assert page.inner_text("#tally").split() == ["Falta", "colocar", "2", "América", "do", "Sul:", "+2"]
    page.get_by_role("button", name="O máximo: Brasil").tap()
    page.tap("#ready")
    assert lines(page) == ["PELO MAPA", "Alemanha, 3", "Brasil, 2", "PRONTO"]
    assert page.inner_text("#tally").strip() == "Tudo colocado"


@pytest.mark.parametrize("phase", ["placement", "attack"])
def test_every_control_has_a_name_and_room_for_a_finger_and_the_bar_stays_in_sight(pad, phase):
    table = table_with({"brasil": 5}, phase=phase, cards=("brasil", "china", JOKER, JOKER))
    page = pad(table, orders=Orders(attacks=(Attack("brasil", "argelia", 2),)))
    if phase == "placement":
        page.tap("#trade")
    small = page.locator(":is(button, a, input):visible").evaluate_all(
        """controls => controls.map(one => one.closest("label") ?? one).filter(one => {
            const {width, height} = one.getBoundingClientRect();
            return Math.min(width, height) < 44;
        }).map(one => one.outerHTML)"""
    )
    assert small == []
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    roles = ("button", "link", "checkbox", "radio", "textbox")
    names = [node["name"]["value"] for node in tree if node.get("role", {}).get("value") in roles]
    assert len(names) > 12
    assert all(any(letter.isalpha() for letter in name) for name in names)
    assert not overflows(page)
    for depth in 0, 400, 9999:
        page.evaluate("depth => scrollTo(0, depth)", depth)
        for part in "tally", "send":
            assert page.locator(f"#{part}").evaluate(
                """part => {
                    const {x, y, width, height} = part.getBoundingClientRect();
                    return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
                }"""
            )


def test_he_chooses_his_cards_and_may_attack_with_their_bonus(pad):
    page = pad(table_with({}, pace="single", cards=("brasil", "china", JOKER, JOKER)))
    page.tap("#trade")
    assert "Falta colocar 9" in page.inner_text("#tally")
    page.locator(".option", has_text="Coringa, Coringa").filter(has_text="Brasil +2").tap()
    page.tap("#tabs >> text=Atacar")
    choose(page, "Brasil", "Argélia")
    assert lines(page) == ["PELO MAPA", "Brasil > Argélia 2", "TROCA Brasil, Coringa, Coringa"]
    page.tap("#tabs >> text=Colocar")
    page.locator(".option", has_text="China").filter(has_not_text="Brasil").tap()
    assert lines(page) == ["PELO MAPA", "TROCA China, Coringa, Coringa"]


def test_a_forced_trade_cannot_be_declined(pad):
    page = pad(table_with({}, cards=("brasil", "china", "egito", JOKER, JOKER)))
    assert page.is_checked("#trade")
    assert page.is_disabled("#trade")
    assert "Falta colocar 9" in page.inner_text("#tally")


def test_attacks_and_moves_by_tapping(pad):
    table = table_with({"brasil": 9, "argelia": 4, "peru": 3, "alasca": 2}, phase="attack")
    page = pad(table)
    for land in "brasil", "brasil":
        touch(page, land)
    choose(page, "Argélia")
    assert f"{round(100 * win_chance(table.board, 8, 4))}%" in page.inner_text(".row")
    page.fill(".row input", "6")
    page.tap(".row .fewer")
    assert f"{round(100 * win_chance(table.board, 5, 4))}%" in page.inner_text(".row")
    choose(page, "Alasca", "Vladivostok")
    page.tap("#tabs >> text=Mover")
    choose(page, "Brasil", "Argélia", "Peru")
    touch(page, "brasil")
    attacks, moves = (
        ["Brasil > Argélia 5", "Alasca > Vladivostok 1"],
        ["MOVER Brasil > Argélia 3", "MOVER Peru > Brasil 2"],
    )
    assert lines(page)[1:] == attacks + moves
    # Without its attack, the move into the conquest goes too.
    page.tap("#tabs >> text=Atacar")
    page.get_by_role("button", name="Apagar: Brasil → Argélia").tap()
    assert lines(page)[1:] == [attacks[1], moves[1]]


def test_all_is_done_by_keyboard_too(pad):
    table = table_with({}, pace="single")
    page = pad(table, DESKTOP, {"permissions": ["clipboard-read", "clipboard-write"]}, language="en")

    def reach(name, key="Tab"):
        for _ in range(60):
            page.keyboard.press(key)
            if name in page.evaluate(
                "document.activeElement.ariaLabel ?? document.activeElement.textContent"
            ):
                return page.keyboard.press("Enter")
        pytest.fail(name)

    reach("One more: Brazil")
    page.keyboard.press("Enter")
    reach("Attack", "Shift+Tab")
    for name in "Brazil", "Algeria", "One fewer: Brazil", "Copy":
        reach(name)
    page.wait_for_selector("#copied:has-text('Copied')")
    assert page.evaluate("navigator.clipboard.readText()") == "FROM THE MAP\nBrazil, 2\nBrazil > Algeria 1"


def test_a_draft_outlives_a_reload_and_a_look_at_the_replay_and_is_kept_only_in_the_fragment(pad):
    standing = Orders(attacks=(Attack("brasil", "argelia", 2),), moves=(Move("peru", "brasil", ALL),))
    page = pad(table_with({"brasil": 5, "peru": 3, "alasca": 2}, phase="attack"), orders=standing)
    assert lines(page) == ["PELO MAPA", "Brasil > Argélia 2", "MOVER Peru > Brasil 2"]
    assert page.is_hidden("#age")
    page.tap(".row .remove")
    choose(page, "Alasca", "Vladivostok")
    page.tap("#ready")
    draft = lines(page)
    assert draft[1:] == ["Alasca > Vladivostok 1", "MOVER Peru > Brasil 2", "PRONTO"]
    page.reload()
    assert lines(page) == draft
    page.tap("#mode")
    assert page.is_visible("#story")
    assert "k3y" not in page.url
    page.go_back()
    page.wait_for_selector("#touch")
    assert lines(page) == draft
    page.goto("about:blank")  # As when a phone drops the tab while he is in his mail.
    page.go_back()
    assert lines(page) == draft
    assert page.evaluate("[localStorage.length, sessionStorage.length, document.cookie, history.state]") == [
        0,
        0,
        "",
        None,
    ]


def test_orders_that_cannot_be_carried_out_are_mended_and_he_is_told(pad):
    page = pad(table_with({}), orders=Orders((Placement("china", 1), Placement("alasca", 9))))
    assert lines(page)[1:] == ["Alasca, 3"]
    assert "foram ajustadas" in page.inner_text("#age")


def test_an_old_link_says_so(pad):
    page = pad(table_with({}), written=datetime.now(UTC) - timedelta(hours=1))
    assert "pode estar desatualizado" in page.inner_text("#age")


def test_a_link_of_the_first_release_still_works(visit, tmp_path):
    fragment = "s=vermelho&r=1&p=placement&f=3&b=america-do-sul:2&t=4"
    fragment += "&m=war%2Bk3y-1%40example.org&j=%5Bjogo%5D+1&l=pt"
    page = visit(f"{publish(table_with({}), tmp_path)}#{fragment}", PHONE)
    assert "pode estar desatualizado" in page.inner_text("#age")
    page.tap("#trade")
    page.get_by_role("button", name="O máximo: Peru").tap()
    assert letter_of(page) == ("war+k3y-1@example.org", "[jogo] 1", "PELO MAPA\nPeru, 9\nTROCA\n\n")


@pytest.mark.parametrize("escape", [str, lambda fragment: quote(fragment, safe="")])
def test_a_link_survives_a_filter_that_escapes_its_hash(visit, tmp_path, escape):
    table = table_with({})
    url, fragment = link_to(
        publish(table, tmp_path), table, SEAT, orders=Orders((Placement("peru", 2),))
    ).split("#")
    page = visit(f"{url}%23{escape(fragment)}", PHONE)
    assert lines(page) == ["PELO MAPA", "Peru, 2"]
    assert page.url.partition("#")[0] == url
    assert visit(f"{url}%23deal", PHONE).inner_text("#story h2").strip() == "Distribuição"


@pytest.mark.parametrize("dice", [(3, 3), (3, 2), (6, 1)])
def test_the_pages_odds_are_the_moderators(visit, tmp_path, dice):
    board = replace(bundled(), attack_dice=dice[0], defence_dice=dice[1])
    fights = [(a, d) for a in (0, 1, 2, 3, 4, 7, 20, 61, 150) for d in (0, 1, 2, 3, 5, 12, 35, 90, 160)]
    fights += [(round(d * ratio / 20), d) for d in (700, 5_000) for ratio in range(6, 60, 2)] + [
        (99_999, 58_400)
    ]
    page = visit(publish(Table(1, 3, edition=board), tmp_path))
    expected = [win_chance(board, *fight) for fight in fights]
    assert page.evaluate("fights => fights.map(f => winChance(...f))", fights) == pytest.approx(
        expected, abs=1e-9
    )
    assert any(
        0.01 < chance < 0.99 for fight, chance in zip(fights, expected, strict=True) if fight[1] >= 700
    )


def test_a_link_that_does_not_fit_the_page_says_why(visit, tmp_path):
    table = Table(1, 3).play(1)
    url = publish(table, tmp_path)
    good = link_to(url, table, SEAT)

    def changed(fields):
        """The first of two equal keys counts."""
        return good.replace("#", f"#{fields}&")

    cases = {
        changed("r=1&p=attack"): "já está adiante",
        changed("p=attack"): "ainda não mostra",
        changed("r=3"): "ainda não mostra",
        changed("p=decision"): "nenhuma decisão",
        **dict.fromkeys(
            map(changed, ["s=__proto__", "f=-1", "b=constructor:2", "o=p99-1", "o=a1", "c=p1-1", "w=x"]),
            "incompleto",
        ),
        changed("m=a@example.org,b@example.org"): "incompleto",
        changed("m=a@example.org?bcc=b"): "incompleto",
        good[:-6]: "incompleto",
        f"{url}#%E0%A4%A&&=<img>": "incompleto",
    }
    table.stop("aborted")
    cases[good.replace(url, publish(table, tmp_path))] = "já terminou"
    page = visit(good)
    assert page.is_visible("#touch")
    assert page.is_hidden("#warning")
    for link, words in cases.items():
        with page.expect_event("load"):
            page.goto(link)
        assert words in page.inner_text("#warning"), link
        assert page.is_hidden("#touch")
        assert page.is_visible("#story")
