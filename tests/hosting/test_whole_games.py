"""Games from the deal to the end."""

import json
from random import Random

import pytest

from moderator.admin.demo import orders_for
from moderator.cli.main import main
from moderator.home.home import Home
from moderator.record.verify import check_extends, verify
from tests.hosting.world import Mail
from tests.paths import ISLANDS


def test_a_game_is_played_to_its_winner_through_dovecot(dovecot, tmp_path, capsys, monkeypatch):
    dice = Random(1)  # With secrets of its own, the game could take any number of rounds.
    monkeypatch.setattr(Home, "secret", lambda _: dice.randbytes(32).hex())
    mailbox, home = dovecot.address("war"), ["--home", str(tmp_path / "home")]
    servers = ["--imap", dovecot.imap_url(mailbox), "--smtp", dovecot.smtp_url(mailbox)]
    players = {name: dovecot.address(name) for name in ("Ana", "Bruno", "Carla")}
    assert main(["init", home[1], "--address", mailbox, *servers]) == 0
    assert main([*home, "new", "jogo", *(f"--player={name} <{at}>" for name, at in players.items())]) == 0
    capsys.readouterr()

    chance, reports, receipts, answers = Random(1), {name: [] for name in players}, 0, 0
    for _ in range(2_000):
        assert main([*home, "tick"]) == 0
        answered = answers
        for name, address in players.items():
            for mail in map(Mail, dovecot.new_mail(address)):
                receipts += bool(mail.message["In-Reply-To"])
                reports[name] += [mail] if mail.log else []
                if mail.log and (text := orders_for(mail.log, chance)):
                    dovecot.send(
                        address, mail.message["Reply-To"].addresses[0].addr_spec, bytes(mail.reply(text))
                    )
                    answers += 1
        if answers == answered:
            break
    assert capsys.readouterr() == ("", ""), "a healthy tick prints nothing"

    assert main([*home, "show", "jogo", "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert shown["phase"] == "finished"
    assert shown["ending"] in ("objective", "survivor")
    assert receipts == answers
    archived = (tmp_path / "home/games/jogo/log.jsonl").read_text("utf-8")
    for mails in reports.values():
        assert shown["winners"][0] in "".join(mails[-1].text.split("\n")[2:5])
        assert mails[-1].log == archived
        check_extends(verify(archived), verify(mails[len(mails) // 2].log))
    assert verify(archived).finished


@pytest.mark.parametrize(
    ("edition", "players", "options"),
    [
        ("roma", 4, {"rounds": 3}),
        (ISLANDS, 3, {"rounds": 12, "contested": "choice"}),
        ("classic", 6, {"rounds": 3, "pace": "single", "contested": "choice"}),
    ],
    ids=["roma", "islands", "six-at-single-pace"],
)
def test_whole_games_run_and_verify(make_world, edition, players, options):
    world = make_world()
    world.new(players=("Ana", "Bruno", "Carla", "Davi", "Eva", "Fabio")[:players], edition=edition, **options)
    verdict = world.play_out()
    assert verdict.finished
    assert verdict.dice > 0
    assert not verdict.waiting
    assert not any("(!)" in mail.text for mail in world.sent if "recibo" in mail.subject)
    if edition == "roma":
        assert not any(
            word in mail.text for mail in world.sent for word in ("exércit", "territór", "continente")
        )
        assert "legiões para colocar" in world.sent[0].text


def test_two_friends_can_play_with_a_computer(make_world):
    world = make_world()
    world.new(players=("Ana", "Bruno"), edition=ISLANDS, computers=1, rounds=4)
    assert world.play_out().finished
    assert "Robô colocou" in world.last("Ana", "Rodada 1: ataque").text
    assert {mail.to for mail in world.sent} == {"ana@example.org", "bruno@example.org"}
