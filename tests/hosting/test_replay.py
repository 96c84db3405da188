"""A restored home, on the mailbox of one that played on."""

import os
import re
import shutil
from datetime import timedelta
from random import Random

import pytest

from moderator.game import outbox
from moderator.home.config import INBOX
from moderator.home.folder import OWN_BACKUP
from moderator.record.events import Notice, Said
from moderator.record.log import read_events
from moderator.rules.events import Opened, Ordered
from tests.hosting.moving import copied, halted, obey, reopen, restored
from tests.hosting.operating import command, do
from tests.hosting.outages import DOWN, Servers
from tests.hosting.playing import (
    all_say,
    dealt,
    events,
    game,
    is_ready,
    land,
    place,
    placement,
    post,
    reports,
    says,
    seat,
    send,
    stage,
    standing,
    titled,
    token,
)
from tests.hosting.world import PLAYERS
from tests.paths import ISLANDS


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "war.zip"


@pytest.fixture(params=["marked", "as by the first release"])
def is_marked(request, monkeypatch):
    if request.param != "marked":
        monkeypatch.setattr(outbox, "mark_of", lambda _: "")
    return request.param == "marked"


def history(world):
    """Orders, dice and commitments: all but the times."""
    return [
        event.commitment if isinstance(event, Opened) else event
        for event in read_events(world.table().log(None))
        if not isinstance(event, Notice | Said) and not hasattr(event, "edition")
    ]


def recovered(world, backup):
    new = restored(world, backup)
    error = halted(new)
    obey(error)
    return new, error


def test_placements_are_not_wiped_by_the_next_phases_pass(make_world, backup, is_marked):
    world = dealt(make_world)
    do(world, "backup", backup)
    place(world, "PRONTO")
    world.tick()
    all_say(world, "PASSO")
    new = restored(world, backup)
    error = halted(new)
    assert "seen jogo further than the backup (round 1, placement)" in error
    assert ("with the board that they saw" in error) == is_marked
    assert halted(new) == error == command(new, "status").err
    assert not (new.path / "games").exists()
    obey(error)
    mails = new.tick()
    assert (history(new), game(new).position) == (history(world), game(world).position)
    assert all(order.placements for order in events(new, Ordered))
    assert titled(mails, "aviso") == list(PLAYERS)
    assert says(new.last("Ana", "aviso"), "cópia de segurança")
    assert len(reports(mails)) == 3
    assert do(new, "proceed") == "Nothing is waiting.\n"


@pytest.mark.parametrize("pace", ["double", "single"])
def test_many_phases_come_out_the_same(make_world, backup, is_marked, pace):
    world = dealt(make_world, edition="classic", computers=1, pace=pace, contested="choice", rounds=5)
    do(world, "backup", backup)
    for step in range(5):
        world.play_step(silent=["Carla"] * (step % 2))
        world.tick(hours=24 * (step % 2))
    post(world, "Ana", "ORDENS")
    world.tick()
    new, _ = recovered(world, backup)
    assert len(titled(new.tick(), "recibo")) <= 3  # Only those of the last step go again.
    assert history(new) == history(world)
    assert new.play_out().finished


def test_a_phase_closes_again_where_it_closed_before(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    first = {who: world.report(who) for who in PLAYERS}
    place(world, "PRONTO")
    changes = {who: placement(world, who).replace(land(world, who), land(world, who, 1)) for who in PLAYERS}
    post(world, "Ana", f"{changes['Ana']}\nPRONTO")
    world.tick()  # It came with the last PRONTO, and counts.
    world.tick(minutes=30)
    send(world, first["Bruno"], changes["Bruno"])
    assert stage(world) == (1, "attack")  # That one did not.
    do(world, "extend", "jogo", "2d")
    world.tick()
    world.now += timedelta(days=2)
    post(world, "Carla", "PASSO")
    world.tick(days=2)
    post(world, "Ana", "ORDENS")
    new, error = recovered(world, backup)
    assert history(new) == history(world)
    assert "with the board that they saw" in error


def test_a_server_whose_clock_is_ahead_changes_nothing(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    place(world, "PRONTO")
    world.tick()
    all_say(world, "PASSO")
    for path in (world.path / INBOX / "new").iterdir():
        os.utime(path, (path.stat().st_mtime + 90,) * 2)
    new, _ = recovered(world, backup)
    assert history(new) == history(world)


def test_a_late_pass_is_not_taken_for_the_next_phase(make_world, backup, is_marked):
    world = dealt(make_world)
    do(world, "backup", backup)
    place(world, players=["Ana", "Bruno"])
    world.now += timedelta(hours=25)
    post(world, "Carla", "PASSO\nPRONTO")
    world.tick()
    world.write("Ana", "ORDENS")
    new, _ = recovered(world, backup)
    assert history(new) == history(world)
    assert not new.home.store.submissions.count(ready=True, automatic=False)


def test_a_phase_whose_dice_may_have_been_seen_gets_no_more_time(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    world.play_step()
    world.play_step(silent=["Carla"])
    world.tick(hours=25)
    new, _ = recovered(world, backup)
    new.tick()
    assert history(new) == history(world)


def test_the_operator_can_save_mail_that_looks_late_as_his_extension_is_lost(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    world.play_step()
    do(world, "extend", "jogo", "2d")
    world.tick(days=2)
    world.write("Ana", "PASSO\nPRONTO")
    new = restored(world, backup)
    assert "mails after its deadline of 2027-03-02T13:01:00+00:00: 1; if that had moved" in halted(new)
    do(new, "extend", "jogo")
    do(new, "proceed")
    new.tick()
    assert (stage(new), is_ready(new, "Ana")) == ((1, "attack"), True)


def test_tokens_that_were_issued_after_the_backup_count(make_world, backup):
    world = make_world()
    do(
        world,
        "new",
        "jogo",
        "--edition",
        ISLANDS,
        *(f"--player={who} <{who}@example.org>" for who in PLAYERS),
    )
    do(world, "backup", backup)
    world.tick()
    old = token(world.report("Ana"))
    renewed = world.write("Ana", "PASSO", Cc="tia@example.org")
    assert token(renewed) != old
    world.answer(renewed, placement(world, "Ana"))
    new = restored(world, backup)
    assert titled(new.tick(), "confirme") == []
    assert standing(new, "Ana") == standing(world, "Ana") != []
    assert not new.home.store.tokens.count(token=old)


def test_a_game_that_began_by_mail_after_the_backup_is_dealt_the_same(make_world, backup):
    world = make_world(creators=("Ana@example.org",))
    world.tick()
    do(world, "backup", backup)
    send(world, world.write_afresh("Ana", "CRIAR jogo\nCONVIDAR bruno@example.org\nCOMPUTADORES 1"), "SIM")
    world.answer(world.last("Bruno"), "ENTRAR")
    if not world.table().is_running:
        world.answer(world.last("Ana"), "COMEÇAR")
    for _ in range(3):
        world.play_step()
    world.write("Ana", "ORDENS")
    new, _ = recovered(world, backup)
    assert history(new) == history(world)


@pytest.mark.no_net
def test_mail_that_is_missing_is_told_of(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    world.play_step()
    min((world.path / INBOX / "new").iterdir()).unlink()
    all_say(world, "PASSO")
    new, error = recovered(world, backup)
    assert "MAY DIFFER" in error
    new.tick()
    assert says(new.last("Ana", "aviso"), "pode estar diferente")


def test_a_game_that_the_backup_lacks_is_told_of(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    world.new("outro", edition=ISLANDS)
    all_say(world, "PASSO", game="outro")
    assert "lacks the game outro" in halted(restored(world, backup))


def test_a_player_cannot_play_a_restored_game_away(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    report = world.report("Ana")
    headers = {name: re.sub(r"-1\b", "-99", report.message[name]) for name in ("Reply-To", "Subject")}
    forged = report.message["Message-ID"].replace(".aaaaaa", ".aaaaba")
    assert forged != report.message["Message-ID"]
    world.post(report.reply("PASSO", To=headers["Reply-To"], In_Reply_To=forged, References=None))
    new, _ = recovered(world, backup)
    assert stage(new) == (1, "placement")


def test_mail_that_nobody_answered_is_simply_answered(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    place(world, "PRONTO")
    post(world, "Ana", "ESPERAR")
    new = restored(world, backup)
    assert (len(new.tick()), stage(new)) == (4, (1, "placement"))


def test_dice_that_were_seen_are_not_drawn_for_new_orders(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    first = list(world.sent)
    world.play_step()
    for path in (world.path / INBOX / "new").iterdir():
        path.unlink()
    new = restored(world, backup)
    new.sent = first
    new.tick()
    new.play_step()
    assert events(new, Opened)[1].commitment != events(world, Opened)[1].commitment


@pytest.mark.no_net
def test_the_published_log_tells_of_a_phase_that_nobody_has_answered(make_world):
    world = dealt(make_world)
    shutil.copy(world.path / OWN_BACKUP, world.path / "before.zip")
    place(world, players=["Ana"])
    do(world, "close", "jogo")
    world.tick()
    expect_the_same_after_a_loss(world, world.path / "before.zip")
    assert [order.seat for order in events(world, Ordered) if order.placements] == [seat(world, "Ana")]


@pytest.mark.parametrize(("delay", "hours"), [(0.2, 0), (2, 0), (2, 23)])
def test_a_deadline_that_nobody_has_answered_comes_no_earlier_than_was_told(make_world, backup, delay, hours):
    world = dealt(make_world)
    place(world)
    world.tick()
    do(world, "backup", backup)
    world.tick(hours=24 + delay)
    told = game(world).deadline
    world.now += timedelta(hours=hours)
    lose_the_database(world, backup)
    world.tick()
    assert stage(world) == (1, "attack")
    assert game(world).deadline >= told


@pytest.mark.parametrize(("hours", "is_open"), [(1, True), (13, False)])
def test_a_decision_that_opened_late_keeps_the_time_that_was_told(make_world, backup, hours, is_open):
    world = dealt(make_world)
    place(world, players=["Bruno", "Carla"])
    post(world, "Ana", placement(world, "Ana", extra=1))
    world.tick()
    do(world, "backup", backup)
    world.tick(hours=40)  # The host was down at the deadline.
    told = game(world).deadline
    world.now += timedelta(hours=hours)
    lose_the_database(world, backup)
    world.tick()
    assert stage(world) == (1, "decision" if is_open else "attack")
    assert game(world).deadline >= told


def lose_the_database(world, backup):
    world.home.store.close()
    (world.path / "moderator.db").unlink()
    do(world, "restore", backup, world.path)
    obey(error := halted(world))
    reopen(world)
    return error


def expect_the_same_after_a_loss(world, backup):
    before = history(world)
    error = lose_the_database(world, backup)
    assert history(world) == before
    return error


def test_the_published_log_tells_of_the_phase_that_ended_the_game(make_world, backup):
    world = dealt(make_world, rounds=1)
    place(world, "PRONTO")
    world.tick()
    all_say(world, "PASSO")
    do(world, "backup", backup)
    world.tick(hours=25)
    assert "with the board that they saw" in expect_the_same_after_a_loss(world, backup)


def test_receipts_that_never_left_are_not_lost_with_the_database(make_world, backup, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    do(world, "backup", backup)
    servers.refuse(DOWN)
    place(world, "PRONTO")
    assert world.tick(healthy=False) == []
    servers.mend()
    lose_the_database(world, backup)
    assert titled(world.tick(), "recibo") == list(PLAYERS)


def test_a_disk_that_is_put_back_is_noticed_by_the_first_answer(make_world, tmp_path):
    world = dealt(make_world)
    world.home.store.copy_to(tmp_path / "snapshot")
    place(world, "PRONTO")
    world.tick()
    all_say(world, "PASSO")
    before = history(world)
    world.home.store.close()
    shutil.copy(tmp_path / "snapshot", world.path / "moderator.db")
    assert "further than" in halted(world)
    reopen(world)
    assert history(world) == before


@pytest.mark.parametrize("is_answered", [True, False])
def test_a_booked_autopilot_plays_again(make_world, backup, is_answered):
    world = dealt(make_world)
    world.play_step()
    world.write("Bruno", "JOGA POR MIM amanhã")
    do(world, "backup", backup)
    world.play_step(silent=["Bruno"])
    world.tick(hours=22)
    world.tick(minutes=20)
    assert stage(world) == (2, "placement")
    if is_answered:
        world.write("Ana", "ORDENS")
    expect_the_same_after_a_loss(world, backup)


def test_a_booking_that_a_pause_outlasted_does_not_play_again(make_world, backup):
    world = dealt(make_world)
    world.play_step()
    world.write("Bruno", "JOGA POR MIM amanhã")
    do(world, "backup", backup)
    all_say(world, "VOTAR PAUSA")
    world.tick(hours=72)
    world.write("Ana", "CONTINUAR")
    world.play_step(silent=["Bruno"])
    world.tick(hours=25)
    world.write("Ana", "ORDENS")
    expect_the_same_after_a_loss(world, backup)


def test_a_correction_fetched_with_the_last_ready_counts_again(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    place(world, "PRONTO")
    post(world, "Ana", f"{land(world, 'Ana', 1)} 2\nPRONTO")
    world.tick(minutes=1)
    world.tick(minutes=20)
    assert stage(world) == (1, "attack")
    expect_the_same_after_a_loss(world, backup)


ASIDES = (
    "JOGA POR MIM",
    "JOGA POR MIM amanhã",
    "FÉRIAS 1",
    "VOTAR PRORROGAR",
    "ESPERAR",
    "DESFAZER",
    "PRONTO",
)


@pytest.mark.parametrize("seed", range(6))
def test_taps_and_commands_at_any_time_come_out_the_same(make_world, backup, seed):
    world, chance = dealt(make_world), Random(seed)
    do(world, "backup", backup)
    while game(world).step < 5 and world.table().is_running:
        for report in map(world.report, PLAYERS):
            if report.buttons and chance.random() < 0.6:
                world.post(report.tap(next(iter(report.buttons))))
            if chance.random() < 0.4:
                world.post(report.reply(chance.choice(ASIDES)))
            if chance.random() < 0.5:
                world.tick(minutes=2)
        for _ in range(chance.choice((1, 3, 9))):
            world.tick(minutes=2)
            world.now += timedelta(hours=3)
    world.tick()
    expect_the_same_after_a_loss(world, backup)


def test_the_last_player_is_answered_though_the_report_that_was_his_receipt_never_left(make_world, backup):
    world = dealt(make_world)
    do(world, "backup", backup)
    place(world, "PRONTO", players=["Ana", "Bruno"])
    world.tick()
    world.post(last := world.report("Carla").reply(f"{placement(world, 'Carla')}\nPRONTO"))
    (only,) = (mail for mail in world.tick() if mail.to == "carla@example.org")
    world.sent.remove(only)
    post(world, "Ana", "PASSO")
    lose_the_database(world, backup)
    world.tick()
    assert world.report("Carla").message["In-Reply-To"] == last["Message-ID"]


def test_the_seed_that_a_recovery_draws_is_backed_up_before_any_die_comes_of_it(make_world, monkeypatch):
    world = copied(dealt(make_world))
    world.tick()
    with monkeypatch.context() as patch:  # As if each tick were killed once its mail had left.
        patch.setattr("moderator.tick.work._is_backup_due", lambda home: False)
        for _ in range(2):
            world.play_step()
        place(world)
        world.tick()
    again = restored(world, world.path / OWN_BACKUP)
    assert "with the board that they saw" in halted(again)
    assert again.table().row.phase_secret == world.table().row.phase_secret
