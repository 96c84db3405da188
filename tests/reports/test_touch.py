from random import Random
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from msgspec.structs import replace

from moderator.editions.load import bundled
from moderator.reader.text import read_text
from moderator.reports.archive.touch import touch_link
from moderator.rules import events as ev
from moderator.rules.board import Rules
from moderator.rules.marches import judge_attacks, judge_moves
from moderator.rules.odds import win_chance
from moderator.rules.orders import Attack, Move, Orders, Placement, Trade
from moderator.rules.placement import allowance, judge_placement
from moderator.rules.position import apply
from tests.record.logs import Table
from tests.reports.browser import DESKTOP, PHONE, overflows, publish, touch

SEAT = "vermelho"
ADDRESS = "war+k3y.r1@example.org"
SUBJECT = "[sítio] Rodada 1 & 100% #2"
HELD = ("brasil", "peru", "argentina", "venezuela", "alemanha", "alasca")


def table_with(armies, pace="double", phase="placement"):
    """Red holds South America, Alemanha and Alasca; blue holds the rest."""
    table = Table(1, 3, Rules(pace=pace))
    owners = {key: SEAT if key in HELD else "azul" for key in table.board.territories} | {"japao": "amarelo"}
    table.write(ev.Dealt(owners, (), 0), ev.Placed(SEAT, {key: n - 1 for key, n in armies.items()}))
    table.write(ev.Opened(1, phase, "", ev.RULES_VERSION, table.now))
    return table


def link_to(url, table, **changes):
    purse = allowance(table.board, table.position, SEAT)
    fields = {"seat": SEAT, "reply_to": ADDRESS, "subject": SUBJECT, "language": "pt"}
    fields |= {"round": table.position.round, "phase": table.position.stage}
    fields |= {"free": purse.free, "bonuses": purse.bonuses, "trade": 0, "forced": False}
    return touch_link(url, **fields | changes)


def mailed(page, table):
    """What the moderator reads in the mail that the page hands over."""
    url = urlsplit(page.get_attribute("#send", "href"))
    fields = {key: unquote(value) for key, value in (pair.split("=") for pair in url.query.split("&"))}
    assert (url.scheme, unquote(url.path), fields["subject"]) == ("mailto", ADDRESS, SUBJECT)
    assert fields["body"].strip().split("\r\n") == page.text_content("#letter").split("\n")
    reading = read_text(table.board, table.replay.names, fields["body"].splitlines())
    assert (reading.problems, reading.remarks) == ((), ())
    return reading


def test_all_of_a_link_is_in_its_fragment():
    link = link_to("https://example.org/games/a/index.html#old", table_with({}))
    page, fragment = link.split("#")
    assert page == "https://example.org/games/a/index.html"
    assert parse_qs(fragment)["m"] == [ADDRESS]
    assert len(fragment) < 160


def test_placing_on_a_phone_keeps_a_bonus_in_its_continent(visit, tmp_path):
    table = table_with({})
    page = visit(link_to(publish(table, tmp_path), table, trade=4), PHONE)
    assert mailed(page, table).says("pass")
    page.tap("#regions >> text=Europa")
    touch(page, "franca")
    assert page.inner_text("#hint") == "França pertence a Bruno."
    for _ in range(4):
        touch(page, "alemanha")
    assert "Não sobra nada" in page.inner_text("#hint")
    assert "2 exércitos" in page.inner_text("#unplaced")
    page.tap("#regions >> text=América do Sul")
    touch(page, "brasil")
    page.check("#trade")
    page.tap(".row:has-text('Brasil') .most")
    page.check("#ready")
    reading = mailed(page, table)
    assert reading.orders == Orders((Placement("alemanha", 3), Placement("brasil", 6)), (Trade(),))
    assert reading.says("ready")
    assert page.is_hidden("#unplaced")
    assert page.is_hidden("#tabs")
    assert not overflows(page)
    page.uncheck("#trade")
    assert mailed(page, table).orders == Orders((Placement("alemanha", 3), Placement("brasil", 2)))


def test_a_forced_trade_cannot_be_declined(visit, tmp_path):
    table = table_with({})
    page = visit(link_to(publish(table, tmp_path), table, trade=4, forced=True))
    assert page.is_checked("#trade")
    assert page.is_disabled("#trade")
    assert "9 exércitos" in page.inner_text("#hint")


@pytest.mark.parametrize(("language", "device"), [("pt", PHONE), ("en", DESKTOP)])
def test_attacks_and_moves_by_tapping(visit, tmp_path, language, device):
    table = table_with({"brasil": 9, "argelia": 4, "peru": 3, "alasca": 2}, phase="attack")
    page = visit(link_to(publish(table, tmp_path), table, language=language), device)
    touch(page, "brasil")
    touch(page, "argelia")
    assert f"{round(100 * win_chance(table.board, 8, 4))}%" in page.inner_text(".row")
    page.fill(".row input", "6")
    page.click(".row .fewer")
    assert f"{round(100 * win_chance(table.board, 5, 4))}%" in page.inner_text(".row")
    page.click("#regions button >> nth=0")
    touch(page, "alasca")
    page.click("#choices >> text=Vladivostok")
    page.click("#tabs button >> nth=1")
    page.click("#regions button >> nth=2")
    for land in "brasil", "argelia", "peru", "brasil":
        touch(page, land)
    attacks = (Attack("brasil", "argelia", 5), Attack("alasca", "vladivostok", 1))
    moves = (Move("brasil", "argelia", 3), Move("peru", "brasil", 2))
    assert mailed(page, table).orders == Orders(attacks=attacks, moves=moves)
    assert ("MOVE Peru > Brazil 2" in page.inner_text("#letter")) == (language == "en")
    # Without its attack, the move into the conquest goes too.
    page.click("#tabs button >> nth=0")
    page.click(".row .remove >> nth=1")
    assert mailed(page, table).orders == Orders(attacks=attacks[1:], moves=moves[1:])


def test_at_the_single_pace_attacks_use_what_was_just_placed(visit, tmp_path):
    table = table_with({}, pace="single")
    page = visit(link_to(publish(table, tmp_path), table), permissions=["clipboard-read", "clipboard-write"])
    page.press('.post[data-land="brasil"]', "Enter")
    page.fill(".row input", "99")
    page.click("#tabs >> text=Atacar")
    touch(page, "brasil")
    touch(page, "argelia")
    page.click("#tabs >> text=Colocar")
    page.click(".row .fewer")
    page.click("#mode")
    assert page.is_visible("#story")
    page.click("#mode")
    assert mailed(page, table).orders == Orders(
        (Placement("brasil", 4),), attacks=(Attack("brasil", "argelia", 4),)
    )
    page.click("#copy")
    page.wait_for_selector("#copied:has-text('Copiado')")
    assert page.evaluate("navigator.clipboard.readText()") == "Brasil, 4\nBrasil > Argélia 4"


@pytest.mark.parametrize(("edition", "language"), [("classic", "en"), ("roma", "pt")])
def test_whatever_is_tapped_the_rules_carry_out_in_full(visit, tmp_path, edition, language):
    table = Table(7, 3, Rules(pace="single"), bundled(edition))
    board, position, rng = table.board, table.position, Random(1)
    page = visit(link_to(publish(table, tmp_path), table, trade=30, language=language))
    page.check("#trade")
    kinds = set()
    for _ in range(3):
        origins = rng.choices(position.held(SEAT), k=4)
        borders = [(origin, rng.choice(board.territories[origin].neighbours)) for origin in origins]
        # Place, attack and move along each border; then place again, perhaps too few for those.
        counts = (0, range(4, 12)), (1, range(4)), (2, range(6)), (0, range(9))
        taps = [[tab, *border, rng.choice(some)] for border in borders for tab, some in counts]
        page.evaluate(
            """taps => (taps.forEach(([tab, origin, target, count]) => {
                pad.tabs[tab].click(); pad.tap(origin); pad.tap(target);
                const line = pad.draft.of(pad.kind).at(-1);
                if (line) pad.draft.set(line, count);
            }), pad.show())""",
            taps,
        )
        orders = mailed(page, table).orders
        kinds |= set(orders.kinds)
        placed = judge_placement(board, position, SEAT, orders.placements, traded=30)
        assert (placed.void, placed.trimmed) == ((), {})
        after = apply(position, placed)
        attacks = judge_attacks(board, after, SEAT, orders.attacks)
        after = apply(after, ev.Marched(SEAT, attacks))
        conquered = replace(after, owners=after.owners | {leg.target: SEAT for leg in attacks})
        moves = judge_moves(board, position.owners, conquered, SEAT, orders.moves)
        assert not any(leg.fault for leg in (*attacks, *moves))
    assert kinds == {"placements", "trades", "attacks", "moves"}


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
    good = link_to(url, table)
    cases = {
        link_to(url, table, round=1, phase="attack"): "já está adiante",
        link_to(url, table, phase="attack"): "ainda não mostra",
        link_to(url, table, round=3): "ainda não mostra",
        link_to(url, table, phase="decision"): "espera uma decisão",
        link_to(url, table, seat="__proto__"): "incompleto",
        link_to(url, table, free=-1): "incompleto",
        link_to(url, table, bonuses={"constructor": 2}): "incompleto",
        link_to(url, table, reply_to="a@example.org,b@example.org"): "incompleto",
        link_to(url, table, reply_to="a@example.org?bcc=b"): "incompleto",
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
