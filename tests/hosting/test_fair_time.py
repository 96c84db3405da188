from datetime import UTC, datetime, timedelta

import pytest

from moderator.record.events import Notice
from moderator.rules.events import Ordered
from moderator.tick import fetch, work
from tests.hosting.deciding import bring_to_contest
from tests.hosting.operating import do
from tests.hosting.outages import DOWN, Servers
from tests.hosting.playing import (
    dealt,
    events,
    game,
    land,
    place,
    placement,
    post,
    reports,
    says,
    seat,
    stage,
    titled,
)
from tests.hosting.world import PLAYERS, letter
from tests.paths import ISLANDS

DAY = timedelta(days=1)


def test_a_phase_waits_for_its_deadline_and_a_poll_after_it(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    deadline = game(world).deadline
    place(world)
    world.now = deadline - timedelta(seconds=1)
    world.tick()
    assert stage(world) == (1, "placement")
    servers.inbox = DOWN
    world.tick(healthy=False, days=2)
    assert (stage(world), world.home.troubles) == ((1, "placement"), [str(DOWN)])
    servers.mend()
    world.tick()
    assert stage(world) == (1, "attack")


@pytest.mark.no_net
def test_a_poll_that_began_before_the_deadline_closes_nothing(make_world, monkeypatch):
    world = dealt(make_world)
    deadline, poll = game(world).deadline, fetch.Poller.poll
    place(world, players=["Ana"])

    def slow_poll(poller):
        poll(poller)
        if world.now < deadline:
            place(world, players=["Bruno"])
            world.now = deadline + timedelta(seconds=5)

    monkeypatch.setattr(fetch.Poller, "poll", slow_poll)
    world.tick(hours=23)
    assert [order.seat for order in events(world, Ordered) if order.silent] == [seat(world, "Carla")]


def test_no_phase_closes_until_the_whole_backlog_is_read(make_world, monkeypatch):
    world = dealt(make_world)
    monkeypatch.setattr(fetch, "_BATCH", 2)
    monkeypatch.setattr(work, "_MAILS", 1)
    place(world, "PRONTO")
    post(world, "Carla", f"{land(world, 'Carla', 1)} 1")
    world.tick(days=2)
    carla = next(order for order in events(world, Ordered) if order.seat == seat(world, "Carla"))
    assert [line.armies for line in carla.placements] == [1]


def test_an_outage_costs_one_phase_and_the_next_has_its_full_time(make_world):
    world = dealt(make_world)
    place(world, "PRONTO")
    world.now += 2 * DAY
    for who in PLAYERS:
        post(world, who, "PASSO\nPRONTO")
    world.tick(days=30)
    world.tick(minutes=2)
    assert stage(world) == (1, "attack")
    assert game(world).deadline > world.now + DAY - timedelta(minutes=3)


@pytest.mark.no_net
def test_lateness_goes_by_arrival_and_grace(make_world):
    world = dealt(make_world, grace="30m")
    deadline = game(world).deadline
    post(world, "Ana", placement(world, "Ana"), arrived=deadline)
    world.now = deadline + timedelta(minutes=29)
    world.tick()
    assert stage(world) == (1, "placement")
    post(world, "Bruno", placement(world, "Bruno"), arrived=deadline + timedelta(minutes=30))
    post(world, "Carla", placement(world, "Carla"), arrived=deadline + timedelta(minutes=30, seconds=1))
    mails = world.tick(hours=5)
    assert [order.seat for order in events(world, Ordered) if order.silent] == [seat(world, "Carla")]
    assert titled(mails, "recibo") == ["Bruno", "Carla"]


def test_the_clock_starts_when_the_reports_can_be_sent(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    place(world, "PRONTO")
    servers.refuse(DOWN)
    for _ in range(3):
        assert world.tick(healthy=False, days=2) == []
        assert (stage(world), game(world).paused) == ((1, "attack"), "")
    servers.mend()
    world.now = datetime(2027, 3, 20, 15, tzinfo=UTC)
    mails = world.tick()
    assert game(world).deadline == world.now + DAY
    assert [says(mail, "21 de março") for mail in reports(mails)] == [True] * 3
    assert events(world, Notice) == []


def test_reports_that_leave_apart_move_the_deadline_for_all_and_say_so_once(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    place(world, "PRONTO")
    for blocked in ("bruno@example.org", "carla@example.org", None):
        servers.outlet = lambda to, raw, blocked=blocked: (
            DOWN if to == blocked and b"image/png" in raw else None
        )
        mails = world.tick(healthy=False, hours=30)
    assert stage(world) == (1, "attack")
    assert game(world).deadline >= world.now + DAY
    assert [datetime.fromisoformat(notice.until) for notice in events(world, Notice)] == [
        game(world).deadline
    ]
    assert titled(mails, "aviso") == list(PLAYERS)


def test_a_machine_that_sleeps_while_sending_takes_no_time_from_anyone(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)

    def doze(recipient, raw):
        if recipient == "carla@example.org" and b"image/png" in raw:
            world.now += 3 * DAY

    servers.outlet = doze
    place(world, "PRONTO")
    world.tick()
    assert (stage(world), game(world).paused) == ((1, "attack"), "")
    assert game(world).deadline >= world.now + DAY


def test_a_resumed_clock_starts_when_the_players_can_hear_of_it(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    place(world, players=["Ana"])
    do(world, "pause", "jogo")
    world.tick()
    do(world, "resume", "jogo")
    servers.refuse(DOWN)
    world.tick(healthy=False, days=3)
    servers.mend()
    world.tick()
    assert stage(world) == (1, "placement")
    assert game(world).deadline >= world.now + DAY
    world.tick(hours=25)
    assert stage(world) == (1, "attack")


@pytest.mark.no_net
def test_the_grace_for_a_held_mail_runs_from_when_its_writer_can_be_asked(make_world, monkeypatch):
    world, servers = dealt(make_world, reminder="0"), Servers(monkeypatch)
    place(world, players=["Bruno"])
    world.tick(hours=23)
    servers.refuse(DOWN)
    world.post(letter(placement(world, "Ana"), From="ana@example.org", Subject="ordens"))
    world.tick(healthy=False)
    world.tick(healthy=False, hours=10)
    servers.mend()
    (question,) = world.tick()
    world.tick(minutes=110)
    assert stage(world) == (1, "placement")
    world.answer(question, "SIM")
    assert [order.seat for order in events(world, Ordered) if order.silent] == [seat(world, "Carla")]


def test_one_reminder_goes_to_those_who_owe_orders(make_world):
    world = dealt(make_world)
    place(world, players=["Bruno"])
    assert titled(world.tick(hours=11), "lembrete") == []
    assert titled(world.tick(hours=1), "lembrete") == ["Ana", "Carla"]  # Not at 05:00, but at 21:00.
    assert world.tick(hours=11) == []


def test_no_reminder_follows_its_deadline(make_world):
    world = dealt(make_world, grace="2h")
    assert world.tick(hours=25) == []


def test_fixed_hours_keep_the_minimum_and_follow_summer_time(make_world):
    world = dealt(make_world, deadline="mon,fri 21:00", timezone="Europe/Lisbon")
    assert game(world).deadline == datetime(2027, 3, 1, 21, tzinfo=UTC)
    place(world)
    world.now = datetime(2027, 3, 26, 16, tzinfo=UTC)  # Five hours before Friday's; summer time by Monday.
    world.tick()
    assert game(world).deadline == datetime(2027, 3, 29, 20, tzinfo=UTC)


@pytest.mark.parametrize(
    ("early", "words", "extra", "closes"),
    [
        ("ready", [], 0, False),
        ("ready", ["PRONTO"], 0, True),
        ("never", ["PRONTO"], 0, False),
        ("orders", [], 0, True),
        ("orders", [], -1, False),
        ("orders", ["Atlântida 3"], 0, False),
    ],
)
def test_what_closes_a_phase_early(make_world, early, words, extra, closes):
    world = dealt(make_world, early=early)
    place(world, "PRONTO", players=["Bruno", "Carla"])
    world.write("Ana", "\n".join([placement(world, "Ana", extra), *words]))
    assert stage(world) == (1, "attack" if closes else "placement")


def test_orders_sent_ahead_do_not_close_their_phase(make_world):
    world = dealt(make_world, early="orders")
    texts, _ = bring_to_contest(world)
    for who, (placing, attacking) in texts.items():
        post(world, who, placing if attacking == "PASSO" else f"{placing}\n{attacking}")
    world.tick()
    world.write(next(iter(texts)), "PASSO")
    assert stage(world) == (1, "attack")
    assert titled(world.tick(hours=21), "lembrete") == []
    world.tick(hours=4)
    assert sum(len(order.attacks) for order in events(world, Ordered)) == 2


def test_a_change_of_mind_fetched_with_the_last_ready_keeps_the_phase_open(make_world):
    world = dealt(make_world)
    place(world, "PRONTO")
    world.write("Ana", "ESPERAR")
    assert stage(world) == (1, "placement")


def test_a_backlog_of_games_does_not_keep_a_receipt_waiting(make_world, monkeypatch):
    world = make_world()
    for number in range(3):
        world.new(f"due{number}", edition=ISLANDS)
        world.answer(world.report("Bruno", f"due{number}"), "PASSO")
    world.new("slow", edition=ISLANDS, deadline="9d")
    report, review = world.report("Ana", "slow"), work.review
    orders = [report.reply(report.example)]

    def review_while_mail_arrives(*arguments):
        if orders:
            world.post(orders.pop())
        review(*arguments)

    monkeypatch.setattr(work, "review", review_while_mail_arrives)
    monkeypatch.setattr(work, "_GAMES", 1)
    hers = [mail.subject.partition("]")[0] for mail in world.tick(days=2) if mail.to == report.to]
    assert hers == ["[due0", "[slow", "[due1", "[due2"]


def test_a_rehearsal_may_tick_at_an_earlier_time_than_it_dealt(make_world):
    world = make_world()
    do(world, "new", "jogo", *(f"--player={who}@example.org" for who in PLAYERS))
    assert len(world.tick(days=-300)) == 3
    assert game(world).deadline == world.now + DAY


@pytest.mark.no_net
def test_a_file_time_ahead_of_the_clock_is_still_its_arrival(make_world):
    world = make_world()
    world.new(edition=ISLANDS)
    for who, hours, armies in (("Ana", 2, 2), ("Ana", 1, 1), ("Bruno", 25, 1)):
        world.post(
            world.report(who).reply(f"{land(world, who)} {armies}"), world.now + timedelta(hours=hours)
        )
        world.tick()
    world.tick(hours=26)
    placed = {order.seat: [line.armies for line in order.placements] for order in events(world, Ordered)}
    assert (placed[seat(world, "Ana")], placed[seat(world, "Bruno")]) == ([2], [])
