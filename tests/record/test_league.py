"""The league as a function of logs."""

from datetime import UTC, date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from moderator.record.events import Named, Notice
from moderator.record.league import FIRST_RATING, league
from moderator.record.results import Result, Stint, moment, result_of
from moderator.record.standings import luck_of
from moderator.rules.board import Rules
from tests.benchmarks.league import season
from tests.record.logs import Table

DAY = datetime(2027, 3, 1, 12, tzinfo=UTC)


def game(day, ending="objective", replacements=(), **fates):
    stints = [Stint(name, name, name in replacements, fate, member=name) for name, fate in fates.items()]
    return Result(f"{day} {fates}", DAY + timedelta(days=day), ending, 5, stints)


def tables(*games, seasons=None, zone=UTC):
    return league({f"jogo{number}": each for number, each in enumerate(games)}, seasons or {}, zone).tables


def gains(*games):
    return {career.id: career.rating - FIRST_RATING for career in tables(*games).members}


def test_a_season_ranks_players_of_known_strengths():
    table = season(24, "quick", strengths=(1, 0.6, 0), rounds=6)
    assert [career.name for career in table] == ["Ana", "Bruno", "Carla"]


def test_the_order_in_which_games_came_changes_nothing():
    chance = Random(1)
    games = []
    for number in range(30):
        winner, *losers = chance.sample("abcdef", 3)
        games.append(game(number // 4, **{winner: "won"}, **dict.fromkeys(losers, "lost")))
    assert tables(*games) == tables(*chance.sample(games, len(games))) == tables(*games, games[3])
    games[0].ended += timedelta(days=99)
    assert tables(*games) != tables(*games[1:], game(0))


def test_winners_share_the_gain_and_beating_the_strong_is_worth_more():
    alone, shared = gains(game(0, a="won", b="lost", c="lost")), gains(game(0, a="won", b="won", c="lost"))
    assert alone["a"] > shared["a"] == shared["b"] > 0 > alone["b"] == alone["c"]
    past = [game(day, strong="won", weak="lost") for day in range(5)]
    upset, routine = (gains(*past, game(9, new="won", **{rival: "lost"})) for rival in ("strong", "weak"))
    assert upset["new"] > routine["new"]


def test_a_draw_is_no_win_but_beats_the_eliminated_and_dropping_out_is_a_loss():
    a, b, c, d = tables(game(0, "draw", a="drew", b="drew", c="lost", d="dropped")).members
    assert (a.rank, b.rank, c.rank, a.wins, a.draws, d.dropped) == (1, 1, 3, 0, 1, 1)
    assert a.rating == b.rating > FIRST_RATING > c.rating == d.rating


def test_what_is_not_rated():
    assert tables(game(0, "aborted", a="lost", b="lost")).members == []
    assert gains(game(0, a="won")) == {"a": 0}  # Against computers.
    assert gains(game(0, a="lost", b="lost")) == {"a": 0, "b": 0}  # A computer won.
    assert gains(game(0, replacements="c", a="won", b="dropped", c="lost"))["c"] == 0
    assert gains(game(0, replacements="c", a="lost", b="dropped", c="won"))["c"] > 0


def test_a_season_starts_afresh_and_goes_by_the_homes_days():
    games = game(0, a="won", b="lost"), game(0.55, b="won", a="lost"), game(5, c="won", a="lost")
    seasons = {"first": (date(2027, 1, 1), date(2027, 3, 1)), "next": (date(2027, 3, 2), date(2027, 3, 6))}
    later, first = tables(*games, seasons=seasons, zone=ZoneInfo("America/Sao_Paulo")).seasons
    assert first.members == tables(*games[:2]).members
    assert later.members == tables(games[2]).members
    assert tables(*games, seasons=seasons).seasons[1].members == tables(games[0]).members


def test_namesakes_are_told_apart():
    result = game(0, abcd1111="won", abcd2222="lost", wxyz3333="lost", other="lost")
    for stint, name in zip(result.stints, ["Ana", "Ana", "ana", "Bia"], strict=True):
        stint.name = name
    labels = [career.label for career in tables(result).members]
    assert labels == ["Ana (abcd1111)", "Ana (abcd2222)", "ana (wxyz)", "Bia"]


@pytest.mark.parametrize(("pace", "deadlines"), [("double", 6), ("single", 3)])
def test_what_was_taken_back_does_not_count(pace, deadlines):
    table = Table(1, 3, Rules(rounds=3, pace=pace)).play(2)
    table.take_back("reopen")
    result = result_of(table.play(3).events)
    assert [(stint.met, stint.deadlines) for stint in result.stints] == [(deadlines, deadlines)] * 3
    assert {stint.seat: stint.luck for stint in result.stints} == luck_of(table.board, table.events)
    assert {stint.seat for stint in result.stints if stint.fate == "won"} == set(table.position.ended.winners)


def test_absence_resignation_and_replacement():
    table = Table(1, 4, Rules(rounds=3)).play(1)
    ana, bruno, carla, davi = table.seats

    def notice(matter, seat):
        table.write(Notice(matter, "moderator", table.now, seat))

    for matter, seat in ("absent", ana), ("resigned", bruno), ("replaced", carla):
        notice(matter, seat)
    table.write(Named(carla, "Íris"))
    table.play(2)
    notice("returned", ana)
    notice("absent", davi)
    stints = result_of(table.play(3).events).stints
    assert [
        (each.name, each.met, each.deadlines, each.fate == "dropped", each.replacement) for each in stints
    ] == [
        ("Ana", 4, 6, False, False),
        ("Bruno", 2, 2, True, False),
        ("Carla", 2, 2, True, False),
        ("Davi", 4, 6, True, False),
        ("Íris", 4, 4, False, True),
    ]


def test_any_time_in_a_log_can_be_ordered():
    times = [
        moment(text) for text in ("ontem", "0001-01-01T00:00+09:00", "2027-03-01", "2027-02-28T23:00-03:00")
    ]
    assert times == sorted(time.astimezone(UTC) for time in times)
