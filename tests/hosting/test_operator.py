"""The operator's hand in a game, through the command line."""

import io
import json
from datetime import timedelta

import pytest

from moderator.record.events import Notice
from moderator.rules.events import Ordered
from tests.hosting.deciding import ask_for_a_cut
from tests.hosting.operating import do, refusal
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
    stage,
    titled,
)
from tests.hosting.tables import RestoredWorld
from tests.hosting.world import PLAYERS

DAY = timedelta(days=1)
ON_A_GAME = ["pause", "resume", "extend", "close", "abort", "undo --redo", "enter Ana -"]
ON_A_GAME += ["readdress Ana nova@example.org", "replace Ana davi@example.org"]


def announced(world, *arguments, matter):
    """Runs the command and a tick, checks that all are told and that it is logged, and returns the mail."""
    output = do(world, *arguments)
    notice = events(world, Notice)[-1]
    assert (notice.matter, notice.by) == (matter, "operator")
    assert not any(token in output for (token,) in world.home.store._sql("SELECT token FROM tokens"))
    mails = world.tick()
    assert titled(mails, "aviso") == list(PLAYERS) or matter in ("replaced", "readdressed")
    assert notice in [entry.event for entry in world.verify().entries]
    return mails


def writers(world):
    return sorted(game(world).names[order.seat] for order in events(world, Ordered) if not order.silent)


@pytest.mark.no_net
def test_pause_takes_orders_but_closes_nothing_and_resume_gives_full_time(make_world):
    world = dealt(make_world)
    assert "not paused" in refusal(world, "resume", "jogo")
    announced(world, "pause", "jogo", matter="paused")
    assert "already paused" in refusal(world, "pause", "jogo")
    assert "is paused" in refusal(world, "extend", "jogo")
    world.now += 9 * DAY
    place(world, players=["Ana"])
    post(world, "Bruno", "CONTINUAR")
    world.tick(days=1)
    assert game(world).paused == "operator"
    announced(world, "resume", "jogo", matter="resumed")
    assert game(world).deadline >= world.now + DAY
    world.tick(hours=25)
    assert writers(world) == ["Ana"]


@pytest.mark.no_net
def test_extend_lets_in_mail_that_would_have_been_late(make_world):
    world = dealt(make_world)
    deadline = game(world).deadline
    announced(world, "extend", "JOGO", "90m", matter="extended")
    do(world, "extend", "jogo")
    assert game(world).deadline == deadline + DAY + timedelta(minutes=90)
    world.now += 2 * DAY
    place(world, players=["Ana"])
    world.tick(hours=2)
    assert writers(world) == ["Ana"]
    for length in ("0", "soon", "2000d"):
        refusal(world, "extend", "jogo", length)


@pytest.mark.parametrize("is_paused", [False, True])
@pytest.mark.no_net
def test_close_counts_the_mail_that_has_arrived_and_no_later(make_world, is_paused):
    world = dealt(make_world, grace="1h")
    if is_paused:
        do(world, "pause", "jogo")
        world.tick(days=3)
    place(world, players=["Ana"])
    do(world, "close", "jogo")
    place(world, players=["Bruno"])
    assert titled(world.tick(), "aviso") == list(PLAYERS)
    assert (stage(world), writers(world), events(world, Notice)[-1].matter) == (
        (1, "attack"),
        ["Ana"],
        "closed",
    )
    assert game(world).deadline >= world.now + DAY


def test_close_goes_on_where_nobody_wrote_and_in_a_decision(make_world):
    world = dealt(make_world)
    ask_for_a_cut(world)
    for expected in [(1, "attack"), (2, "placement")]:
        announced(world, "close", "jogo", matter="closed")
        assert stage(world) == expected


def test_resend_repeats_the_report_and_moves_no_deadline(make_world):
    world = dealt(make_world)
    deadline, first = game(world).deadline, world.report("Ana")
    world.now += timedelta(hours=5)
    do(world, "resend", "jogo", "orange")
    (again,) = world.tick()
    assert (again.to, again.subject, again.log) == (first.to, first.subject, first.log)
    assert again.message["Message-ID"] != first.message["Message-ID"]
    assert "3" in do(world, "resend", "jogo")
    assert (len(reports(world.tick())), game(world).deadline) == (3, deadline)
    assert "Ana, Bruno, Carla" in refusal(world, "resend", "jogo", "Zé")


@pytest.mark.parametrize("by_mail", [True, False])
def test_entered_orders_do_what_the_same_text_does_by_mail(tmp_path, by_mail):
    world, file = RestoredWorld("a2a", tmp_path / "home"), tmp_path / "orders.txt"
    world.tick(days=3)
    assert world.table("copa").row.paused == "moderator"
    file.write_text("Tchita > Brasil 2\nPRONTO", "utf-8")
    if by_mail:
        world.say("Ana", file.read_text("utf-8"))
    else:
        do(world, "enter", "copa", "Ana", file)
        world.tick()
    (status,) = json.loads(do(world, "status", "--json"))["games"]
    assert ("Ana" in status["not_ready"], status["paused"]) == (True, None)
    assert says(world.last("Ana", "recibo"), "Seu PRONTO não está valendo")


def test_entered_orders_count_and_their_receipt_goes_to_the_player(make_world, tmp_path, monkeypatch):
    world, file = dealt(make_world), tmp_path / "orders.txt"
    place(world, "PRONTO", players=["Bruno"])
    file.write_text(f"{placement(world, 'Ana')}\nPRONTO", "utf-8")
    mails = announced(world, "enter", "jogo", "ana", file, matter="entered")
    assert says(world.last("Ana", "recibo"), land(world, "Ana"))
    assert not any(says(mail, land(world, "Ana")) for mail in mails if "aviso" in mail.subject)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"PASSO\nPRONTO")))
    do(world, "enter", "jogo", "Carla", "-")
    world.tick()
    assert (stage(world), writers(world)) == ((1, "attack"), list(PLAYERS))
    assert "closed" in refusal(world, "enter", "jogo", "Ana", file)
    for text, complaint in [("bom dia", "no orders"), ("Atlântida > Farol 2", "cannot read")]:
        file.write_text(text, "utf-8")
        assert complaint in refusal(world, "enter", "jogo", "Ana", file)
    assert "No such file" in refusal(world, "enter", "jogo", "Ana", tmp_path / "missing")


def test_a_decision_can_be_entered(make_world, tmp_path):
    world, file = dealt(make_world), tmp_path / "cut.txt"
    chooser = ask_for_a_cut(world)
    file.write_text(f"CORTAR Ana {land(world, 'Ana')} 1", "utf-8")
    announced(world, "enter", "jogo", chooser, file, matter="entered")
    assert stage(world) == (1, "attack")


@pytest.mark.no_net
def test_readdress_keeps_the_orders_and_revokes_the_token(make_world):
    world = dealt(make_world)
    place(world, players=["Ana"])
    world.tick()
    old = world.report("Ana")
    for address in ("bruno@example.org", "ana@example.org", "war@example.org", "nonsense"):
        refusal(world, "readdress", "jogo", "Ana", address)
    mails = announced(world, "readdress", "jogo", "Ana", "Nova@example.org", matter="readdressed")
    assert titled(mails, "aviso") == ["Bruno", "Carla"] and titled(mails, "endereço mudou") == ["Ana"]
    assert world.report("nova@example.org").message["Reply-To"] != old.message["Reply-To"]
    world.answer(old, "PASSO")
    world.tick(days=2)
    assert [len(order.placements) for order in events(world, Ordered) if not order.silent] == [1]
    assert "recibo" in world.write("nova@example.org", "PASSO").subject
    assert "nova@" not in "".join(world.table().log(None))


@pytest.mark.no_net
def test_replace_gives_the_seat_a_new_holder_and_full_time(make_world):
    world = dealt(make_world)
    world.now += timedelta(hours=20)
    for newcomer in ("Davi <bruno@example.org>", "Bruno <davi@example.org>", "Davi"):
        refusal(world, "replace", "jogo", "Ana", newcomer)
    mails = announced(world, "replace", "jogo", "Ana", "Davi <davi@example.org>", matter="replaced")
    assert {"Bruno", "Carla"} <= set(titled(mails, "aviso"))
    assert game(world).deadline >= world.now + DAY
    post(world, "Ana", "PASSO")
    place(world, players=["Davi"])
    assert titled(world.tick(hours=25), "ataque") == ["Bruno", "Carla", "Davi"]
    assert writers(world) == ["Davi"]
    assert "knows its secrets" in refusal(world, "replace", "jogo", "Bruno", "ana@example.org")


@pytest.mark.parametrize("prepare", [lambda world: None, ask_for_a_cut])
def test_abort_ends_the_game_and_tells_everyone(make_world, prepare, monkeypatch):
    world = dealt(make_world)
    prepare(world)
    do(world, "abort", "jogo")
    assert [says(mail, "O operador encerrou") for mail in world.tick()] == [True] * 3
    assert world.verify().finished
    shown = json.loads(do(world, "show", "jogo", "--json"))
    assert (shown["phase"], shown["winners"], shown["deadline"]) == ("finished", [], None)
    assert world.tick(days=3) == []
    for words in map(str.split, ON_A_GAME):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"PASSO")))
        assert "is over" in refusal(world, words[0], "jogo", *words[1:])
        assert "no game 'outro'" in refusal(world, words[0], "outro", *words[1:])


def test_secrets_are_shown_only_on_request_and_the_players_are_told(make_world):
    world = dealt(make_world)
    world.write("Ana", f"{land(world, 'Ana')} 77")
    plain = [do(world, *words) for words in (["show", "jogo"], ["show", "jogo", "--json"], ["status"])]
    assert not any(word in "".join(plain) for word in ("77", "objective", "@", game(world).phase_secret))
    assert events(world, Notice) == []
    announced(world, "show", "jogo", "--secrets", matter="peeked")
    secrets = json.loads(do(world, "show", "jogo", "--secrets", "--json"))["secrets"]
    assert secrets["Ana"]["objective"]
    assert "77" in secrets["Ana"]["orders"][0]


def test_readdress_tells_one_deadline_and_that_creators_lacks_the_new_address(make_world):
    world = dealt(make_world, {"creators": ("ana@example.org",)})
    world.tick(hours=9)
    assert "add nova@example.org to creators" in do(world, "readdress", "jogo", "Ana", "nova@example.org")
    assert titled(world.tick(), "").count("Carla") == 1
    assert "creators" not in do(world, "readdress", "jogo", "Bruno", "novo@example.org")


def test_status_names_those_who_lack_only_ready(make_world):
    world = dealt(make_world)
    world.write("Ana", "PASSO")
    assert "awaiting Bruno, Carla; not ready: Ana" in do(world, "status")
