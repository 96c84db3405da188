"""Honest logs verify, for every reader and at every moment."""

import json
from itertools import pairwise
from typing import get_args

import pytest

from moderator.record.events import AnyEvent, Undone
from moderator.record.log import WrongLine, read_events
from moderator.record.replay import Replay
from moderator.record.verify import check_extends
from moderator.rules import events as ev
from moderator.rules.board import Rules
from tests.record.forgery import edited, places, verdict
from tests.record.games import moments, to_the_death
from tests.record.logs import Table, game_log

SEEDS = [0, 1, 2, 3, 4, 5, 7, 10, 16, 21]
DEADLY = [7, 23]


def test_the_games_hold_every_event_ending_and_kind_of_take_back():
    tables = [moments(seed)[1] for seed in SEEDS] + [to_the_death(seed)[1] for seed in DEADLY]
    assert {type(event) for table in tables for event in table.events} == set(get_args(AnyEvent))
    assert {table.position.ended.reason for table in tables} == {"survivor", "limit", "draw", "aborted"}
    take_backs = set()
    for table in tables:
        replay = Replay()
        for event in table.events:
            if isinstance(event, Undone):
                take_backs.add((table.rules.pace, event.mode, replay.position.stage == "decision"))
            replay.follow(event)
    assert len(take_backs) == 8


@pytest.mark.parametrize("seed", SEEDS)
def test_every_log_that_is_mailed_verifies_and_extends_the_one_before(seed):
    found, table = moments(seed)
    verdicts = []
    for public, seat, own, position in found:
        verdicts += [verdict(public), verdict(own)]
        for result in verdicts[-2:]:
            assert (result.rounds, result.finished) == (position.round, bool(position.ended))
            assert bool(result.waiting) != result.finished
            assert any("roll-offs" in line for line in result.waiting) == (position.stage == "decision")
        assert verdicts[-2].head.chain == verdicts[-1].head.chain
        assert Replay(read_events(own)).position.seen_by(seat) == position.seen_by(seat)
    for earlier, later in pairwise(verdicts):
        check_extends(later, earlier)
        check_extends(verdicts[-1], earlier)
    assert verdicts[-1].head == table.head
    assert len(verdicts[-1].undone) == len(places(table.lines, "undone"))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_running_log_holds_nobody_elses_lines(seed):
    for public, seat, own, position in moments(seed)[0]:
        if not position.ended:
            assert {json.loads(line).get("to") for line in public} == {None}
            assert {json.loads(line).get("to") for line in own} == {None, seat}
            assert not places(own, "shuffled")


@pytest.mark.parametrize("mode", ["redo", "reopen"])
@pytest.mark.parametrize("pace", ["double", "single"])
def test_a_choice_of_target_can_be_taken_back_or_cut_short(pace, mode):
    table = Table(1, 6, Rules(contested="choice", pace=pace))
    while table.position.stage != "decision":
        table.step()
    assert table.position.phase == "attack"
    table.take_back(mode)
    assert verdict(table.log()).undone
    while table.position.stage != "decision":
        table.step()
    unchecked = verdict(table.log())
    table.stop("aborted")
    assert verdict(table.log()).dice > unchecked.dice


@pytest.mark.parametrize("seed", DEADLY)
def test_public_logs_verify_while_the_deck_runs_out_and_hands_are_inherited(seed):
    logs, table = to_the_death(seed)
    assert table.position.shuffles > 2
    assert [verdict(log).rounds for log in logs[:-1]] == list(range(2, len(logs) + 1))
    assert verdict(logs[-1]).finished


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_whole_games_of_computer_players_verify_with_every_die_recomputed(seats):
    lines = game_log(seats, seats, Rules(contested="choice"))
    result = verdict(lines)
    entries = [json.loads(line) for line in lines]
    dice = sum(letter.isdigit() for entry in entries for letter in entry.get("dice", ""))
    dice += sum(len(faces) for entry in entries for faces in entry.get("rolls", {}).values())
    assert entries[-3]["reason"] == "objective"
    assert result.dice == dice > 100


def test_events_read_back_as_they_were_written():
    for seed in SEEDS:
        table = moments(seed)[1]
        assert read_events(table.lines) == table.events


def test_a_replay_follows_replacements_and_anonymous_names():
    table = next(table for seed in SEEDS if places((table := moments(seed)[1]).lines, "notice"))
    replay = Replay(table.events)
    assert [replay.names[seat] for seat in table.seats[:3]] == ["Ana", "Íris", "Carla"]
    assert replay.identities == {table.seats[0]: "Zé"}


def test_a_log_survives_another_programs_json_and_line_endings():
    table = moments(0)[1]
    assert verdict([f"{json.dumps(json.loads(line))}\r\n" for line in table.lines]).head == table.head


def test_a_rewritten_past_verifies_alone_but_not_against_the_mailed_copy():
    mailed = Table(1).play(1)
    rewritten = Table(1)
    rewritten.rng.random()
    rewritten.play(2)
    first = next(n for n, (a, b) in enumerate(zip(mailed.log(), rewritten.log(), strict=False), 1) if a != b)
    with pytest.raises(WrongLine, match=f"line {first}: it differs from line {first} of the earlier"):
        check_extends(verdict(rewritten.log()), verdict(mailed.log()))


def test_a_shorter_log_does_not_extend_a_longer():
    with pytest.raises(WrongLine, match="the earlier one goes on"):
        check_extends(verdict(Table(1).play(1).log()), verdict(Table(1).play(2).log()))


def test_a_player_who_was_told_a_false_objective_or_card_finds_out_at_the_end():
    table = Table(1).play(2)
    seat = next(event.seat for event in table.events if isinstance(event, ev.Received))
    told = table.log(seat)
    table.stop("draw")
    for lie in (
        edited(told, places(told, "assigned")[0], objective={"territories": 5}),
        edited(told, places(told, "received")[0], cards=["joker", "joker"]),
        [line for line in told if '"received"' not in line],
    ):
        with pytest.raises(WrongLine, match="differs from line"):
            check_extends(verdict(table.log()), verdict(lie))
