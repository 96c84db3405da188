"""Clocks that jump, and clocks that step back."""

from datetime import UTC, datetime, timedelta

import pytest

from moderator.game.game import Game
from moderator.home.home import Home
from moderator.record.events import Notice
from moderator.rules.events import Ordered
from moderator.tick.tick import tick
from tests.hosting.operating import WITH_OPERATOR, command, do, refusal
from tests.hosting.outages import DOWN, Servers
from tests.hosting.playing import dealt, events, game, land, place, post, says, stage, standing, titled
from tests.hosting.test_servers import Hosted
from tests.hosting.world import PLAYERS, Mail
from tests.paths import ISLANDS

HOUR, DAY, YEAR = timedelta(hours=1), timedelta(days=1), timedelta(days=365)


def tick_off_by(world, error, healthy=False):
    world.now += error
    mails = world.tick(healthy=healthy)
    world.now -= error
    return mails


@pytest.mark.parametrize("error", [YEAR, -YEAR])
def test_one_tick_a_year_off_moves_no_deadline(make_world, error):
    world = dealt(make_world, WITH_OPERATOR)
    deadline = game(world).deadline
    place(world, players=["Ana"])
    mails = tick_off_by(world, error)
    assert (titled(mails, "attention"), titled(mails, "recibo")) == (["Op"], ["Ana"])
    assert "clock reads" in command(world, "status").err
    assert world.tick(minutes=2) == []
    assert (stage(world), game(world).deadline) == ((1, "placement"), deadline)
    do(world, "status")


@pytest.mark.parametrize("error", [YEAR, -YEAR])
def test_a_clock_that_stays_wrong_and_then_comes_right_costs_nobody_his_orders(make_world, error):
    world = dealt(make_world)
    place(world, players=["Ana"])
    world.tick()
    for jump in (error, -error):
        world.now += jump
        for _ in range(4):
            world.tick(healthy=False, minutes=12)
        assert stage(world) == (1, "placement")
        assert world.now + 23 * HOUR < game(world).deadline < world.now + 25 * HOUR
        assert says(world.last("Bruno", "aviso"), "relógio")
        place(world, players=["Bruno"])
        world.tick()
    place(world, players=["Carla"])
    world.tick(hours=25)
    assert [len(order.placements) for order in events(world, Ordered)] == [1, 1, 1]
    do(world, "status")


def test_reports_that_were_waiting_do_not_leave_with_a_wrong_year(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    servers.refuse(DOWN)
    place(world, "PRONTO")
    world.tick(healthy=False)
    servers.mend()
    assert titled(tick_off_by(world, -YEAR), "ataque") == list(PLAYERS)
    assert abs(game(world).deadline - world.now - DAY) < timedelta(minutes=1)


def test_a_phase_that_opened_by_a_mistyped_month_gets_its_true_deadline(make_world):
    world = dealt(make_world)
    place(world)
    tick_off_by(world, 30 * DAY, healthy=True)
    assert titled(world.tick(minutes=2), "aviso") == list(PLAYERS)
    assert stage(world) == (1, "attack")
    assert abs(game(world).deadline - world.now - DAY) < timedelta(minutes=1)
    assert world.home.store.outbox.count_sent(world.now + HOUR) == 0
    assert world.verify().rounds == 1


def test_a_first_tick_a_year_ahead_is_mended_by_the_next(make_world):
    world = make_world()
    do(world, "new", "jogo", "--edition", ISLANDS, "--player", "ana@example.org", "--computers", 2)
    tick_off_by(world, YEAR, healthy=True)
    world.tick(minutes=2)
    assert game(world).deadline == world.now + DAY


def test_a_mistyped_day_in_the_past_closes_no_later_phase_early(make_world):
    world = dealt(make_world)
    place(world, "PRONTO")
    tick_off_by(world, -3 * DAY, healthy=True)
    post(world, "Ana", "PASSO")
    world.tick(hours=1)
    assert (stage(world), events(world, Notice)) == ((1, "attack"), [])


@pytest.mark.parametrize("error", [YEAR, -YEAR])
def test_the_operators_commands_refuse_a_year_that_is_mistyped(make_world, error):
    world = dealt(make_world)
    world.now += error
    assert "the last tick was on 2027-03-01" in refusal(world, "close", "jogo")


def test_the_later_mail_counts_though_the_clock_stepped_back(make_world):
    world = dealt(make_world)
    world.now += 3 * HOUR
    world.write("Ana", f"{land(world, 'Ana')} 1")
    world.now -= HOUR
    world.tick()
    world.write("Ana", f"{land(world, 'Ana', 1)} 2")
    assert standing(world, "Ana") == [f"{land(world, 'Ana', 1)}, 2"]


@pytest.mark.parametrize(("folder", "counts"), [("INBOX", "ESPERAR"), ("Junk", "PASSO\nPRONTO")])
def test_within_a_folder_the_servers_sequence_outranks_its_clock(dovecot, tmp_path, folder, counts):
    hosted, now = Hosted(dovecot, tmp_path, since=datetime.now(UTC) - DAY), datetime.now(UTC)
    (report,) = hosted.tick()
    dovecot.append(hosted.mailbox, bytes(report.reply("PASSO\nPRONTO")), arrived=now)
    dovecot.append(hosted.mailbox, bytes(report.reply("ESPERAR")), arrived=now - HOUR, folder=folder)
    assert any(mail.log for mail in hosted.tick()) == ("PRONTO" in counts)


def test_a_doubted_clock_makes_no_late_mail_punctual(dovecot, tmp_path):
    then = datetime.now(UTC) - 3 * YEAR
    hosted = Hosted(dovecot, tmp_path, since=then)
    assert hosted.run("tick", days=-3 * 365).status == 0
    (report,) = map(Mail, dovecot.new_mail(hosted.ana))
    dovecot.append(hosted.mailbox, bytes(report.reply("PASSO\nPRONTO")), arrived=then + 2 * DAY)
    assert "clock reads" in hosted.run("tick", days=-2 * 365).err
    assert dovecot.new_mail(hosted.ana) == []


def test_the_servers_sequence_holds_while_our_clock_is_doubted(dovecot, tmp_path):
    then = datetime.now(UTC) - 3 * YEAR
    hosted = Hosted(dovecot, tmp_path, since=then - DAY)
    assert hosted.run("tick", days=-3 * 365).status == 0
    (report,) = map(Mail, dovecot.new_mail(hosted.ana))
    dovecot.append(hosted.mailbox, bytes(report.reply("PASSO\nPRONTO")), arrived=then + HOUR / 2)
    dovecot.append(hosted.mailbox, bytes(report.reply("ESPERAR")), arrived=then - HOUR / 2)
    assert "clock reads" in hosted.run("tick", days=-2 * 365).err
    assert hosted.run("tick", days=-3 * 365, hours=1).status == 0
    assert [bool(Mail(raw).log) for raw in dovecot.new_mail(hosted.ana)] == [False, False]


def tick_on_a_real_clock(path, error):
    with Home(path) as home:
        home.clock = lambda: datetime.now(UTC) + error
        tick(home)
        return Game.named(home, "jogo").row, home.troubles


@pytest.mark.parametrize("error", [YEAR, -YEAR, 2 * DAY, -HOUR])
def test_while_the_clock_is_wrong_ticks_go_by_the_servers(dovecot, tmp_path, error):
    hosted = Hosted(dovecot, tmp_path)
    (report,) = hosted.tick()
    dovecot.send(hosted.ana, hosted.mailbox, bytes(report.reply("PASSO\nPRONTO")))
    for _ in range(2):
        row, (trouble,) = tick_on_a_real_clock(tmp_path, error)
        assert "the mail server's reads" in trouble
    assert any(Mail(raw).log for raw in dovecot.new_mail(hosted.ana))
    assert abs(row.deadline - DAY - datetime.now(UTC)) < timedelta(minutes=1)
    assert tick_on_a_real_clock(tmp_path, timedelta())[1] == []
    with dovecot.client(hosted.mailbox) as client:
        assert sum(client.folder_status(name)[b"MESSAGES"] for _, _, name in client.list_folders()) == 1


def test_a_year_that_the_server_confirms_has_really_passed(dovecot, tmp_path):
    then = datetime.now(UTC) - YEAR
    hosted = Hosted(dovecot, tmp_path, since=then)
    assert hosted.run("tick", days=-365).status == 0
    row, troubles = tick_on_a_real_clock(tmp_path, timedelta())
    assert (row.paused, troubles) == ("moderator", [])
