"""Who is awaited, nudges, and the night."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from moderator.home.options import Options, reminder_before
from moderator.home.quiet import after_daytime, is_night
from moderator.home.spans import span_in
from tests.hosting.outages import DOWN, Servers
from tests.hosting.playing import all_say, dealt, game, place, placement, readers, says, send, titled

ZONE = "America/Sao_Paulo"
NUDGED = "esperando você"


def local(text, zone=ZONE):
    return datetime.fromisoformat(f"2027-03-{text}").replace(tzinfo=ZoneInfo(zone))


def tick_at(world, text, zone=ZONE):
    world.now = local(text, zone)
    return world.tick()


def nudge(world, who="Ana"):
    return send(world, world.report(who), "CUTUCAR")


def test_receipts_and_the_question_name_those_who_have_not_finished(make_world):
    world = dealt(make_world)
    receipt = world.write("Ana", "PASSO\nPRONTO")
    assert says(receipt, "Ainda faltam Bruno e Carla.") and says(receipt, "CUTUCAR")
    assert says(world.write("Bruno", "PASSO"), "Além de você, ainda falta Carla")
    assert says(world.write("Ana", "Quem falta?"), "Ainda faltam Bruno e Carla")
    world.write("Bruno", "PRONTO")
    assert says(world.write_afresh("Carla", "WHO"), "Só falta você")


def test_where_phases_never_close_early_only_the_silent_are_awaited(make_world):
    assert says(dealt(make_world, early="never").write("Bruno", "PASSO"), "Ainda faltam Ana e Carla")


def test_an_anonymous_game_names_colours_in_their_own_order(make_world):
    orders = set()
    for seed in range(4):
        world = make_world(seed=seed)
        world.new(players=("Ana", "Bruno", "Carla", "Davi"), anonymous=True)
        table = world.table()
        others = [seat for seat in table.edition.colours if seat in {each.seat for each in table.members[1:]}]
        orders.add(others == [each.seat for each in table.members[1:]])
        colours = "{}, {} e {}".format(*(table.row.names[seat] for seat in others))
        assert says(world.write("Ana", "QUEM FALTA"), f"ainda faltam {colours}.")
        assert says(world.write("Ana", "CUTUCAR"), f"Cutuquei {colours}.")
    assert False in orders


def test_each_is_nudged_once_a_phase(make_world):
    world = dealt(make_world)
    place(world, players=["Bruno"])
    assert titled(nudge(world), NUDGED) == ["Bruno", "Carla"]
    assert says(world.last("Bruno"), "falta o seu PRONTO")
    assert says(world.last("Carla"), "JOGA POR MIM")
    assert titled(nudge(world, "Bruno"), NUDGED) == ["Ana"]
    (reply,) = nudge(world)
    assert says(reply, "Já cutuquei Bruno e Carla")
    place(world, "PRONTO")
    world.tick()
    assert readers(nudge(world)) == ["bruno", "carla"]  # She was told that she would get no reply,
    assert readers(nudge(world)) == ["ana"]  # unless she insists.


def chased(world, hours):
    """Who is nudged or reminded in each of the next hours, by the clock of the game's zone."""
    found = {}
    for _ in range(hours):
        mails = world.tick(hours=1)
        if names := titled(mails, NUDGED) + [name.lower() for name in titled(mails, "lembrete")]:
            found[f"{world.now.astimezone(ZoneInfo(ZONE)):%d %H}"] = names
    return found


@pytest.mark.parametrize(
    ("start", "ready", "options", "expected"),
    [
        ("01 09:00", ["Ana", "Bruno"], {}, {"01 11": ["Carla"], "01 21": ["carla"]}),
        ("01 09:00", ["Ana"], {}, {"01 13": ["Bruno", "Carla"], "01 21": ["bruno", "carla"]}),
        ("01 21:00", ["Ana", "Bruno"], {}, {"02 09": ["Carla"], "02 17": ["carla"]}),
        ("01 09:00", ["Ana", "Bruno"], {"deadline": "3d"}, {"01 15": ["Carla"]}),
        ("01 09:00", [], {}, {"01 21": ["ana", "bruno", "carla"]}),
        ("01 09:00", ["Ana", "Bruno"], {"deadline": "6h"}, {"01 12": ["carla"]}),
        ("01 09:00", ["Ana", "Bruno"], {"early": "never"}, {"01 21": ["carla"]}),
        ("01 09:00", ["Ana", "Bruno"], {"reminder": "0"}, {}),
    ],
)
def test_the_moderator_nudges_those_who_hold_up_the_table(make_world, start, ready, options, expected):
    """Reminders are in lower case."""
    world = make_world()
    world.now = local(start)
    world.new(**options)
    place(world, "PRONTO", players=ready)
    world.tick()
    assert chased(world, 5 if options.get("deadline") == "6h" else 23) == expected


def test_a_forgotten_ready_is_asked_for_two_hours_after_his_orders(make_world):
    world = dealt(make_world)
    place(world, "PRONTO", players=["Ana", "Bruno"])
    world.tick(hours=1)
    world.write("Carla", placement(world, "Carla"))
    assert chased(world, 20) == {"01 12": ["Carla"]}
    assert says(world.last("Carla"), "falta o seu PRONTO")
    world.tap(world.last("Carla"), "Pronto!")
    assert world.table().position.stage == "attack"


def test_it_is_asked_for_once_though_a_friend_had_nudged_her_for_orders(make_world):
    world = dealt(make_world)
    place(world, "PRONTO", players=["Ana", "Bruno"])
    assert titled(nudge(world), NUDGED) == ["Carla"]
    world.write("Carla", placement(world, "Carla"))
    assert titled(nudge(world), NUDGED) == []
    assert chased(world, 23) == {"01 11": ["Carla"]}


@pytest.mark.parametrize("text", ["{placement}\nESPERAR", "FÉRIAS 2"])
def test_it_leaves_alone_one_who_knows_that_she_is_awaited(make_world, text):
    world = dealt(make_world)
    place(world, "PRONTO", players=["Ana", "Bruno"])
    world.write("Carla", text.format(placement=placement(world, "Carla")))
    assert chased(world, 23) == {}


def test_its_nudge_and_a_friends_are_one(make_world):
    world = dealt(make_world)
    place(world, "PRONTO", players=["Ana"])
    assert titled(send(world, world.report("Ana"), "CUTUCAR Bruno"), NUDGED) == ["Bruno"]
    assert chased(world, 6) == {"01 13": ["Carla"]}
    (reply,) = nudge(world)
    assert says(reply, "Já cutuquei Bruno e Carla")


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("26 09:00", 2, "26 11:00"),
        ("26 20:00", 2, "27 08:00"),
        ("26 03:00", 2, "26 10:00"),
        ("27 21:00", 2, "28 09:00"),  # The clocks go forward that night.
        ("26 12:00", 30, "28 14:00"),
    ],
)
def test_nights_do_not_count_as_waiting(start, hours, end):
    zone = "Europe/Lisbon"
    assert after_daytime(local(start, zone), timedelta(hours=hours), zone) == local(end, zone)


def test_nobody_is_nudged_on_holiday_or_in_a_pause(make_world):
    world = dealt(make_world)
    world.write("Bruno", "FÉRIAS 2")
    assert titled(nudge(world), NUDGED) == ["Carla"]
    all_say(world, "VOTAR PAUSA")
    (reply,) = nudge(world, "Carla")
    assert says(reply, "ninguém está atrasado")


def test_a_nudge_at_night_waits_for_the_morning_of_the_games_zone(make_world):
    world = dealt(make_world, deadline="2d", timezone="Asia/Tokyo")
    tick_at(world, "02 02:00", "Asia/Tokyo")
    (reply,) = nudge(world)
    assert says(reply, "Vou cutucar Bruno e Carla de manhã")
    world.write("Bruno", "PRONTO")
    assert tick_at(world, "02 07:59", "Asia/Tokyo") == []
    assert readers(world.tick(minutes=1)) == ["carla"]


def test_a_phase_wholly_in_the_night_has_neither(make_world):
    world = make_world()
    world.now = local("01 22:30")
    world.new(deadline="6h")
    (reply,) = nudge(world)
    assert says(reply, "o prazo acaba antes de amanhecer")
    assert [world.tick(hours=1) for _ in range(5)] == [[]] * 5


def test_a_reminder_that_a_late_tick_finds_at_night_waits_too(make_world):
    world = make_world()
    world.now = local("01 09:00")
    world.new()
    assert game(world).reminder == local("01 21:00")
    assert tick_at(world, "01 23:00") == []
    assert titled(tick_at(world, "02 08:00"), "lembrete") == ["Ana", "Bruno", "Carla"]


def test_so_does_one_that_an_outage_kept_in_the_outbox(make_world, monkeypatch):
    world, servers = dealt(make_world), Servers(monkeypatch)
    servers.refuse(DOWN)
    assert world.tick(healthy=False, hours=12) == []
    servers.mend()
    assert tick_at(world, "02 03:00") == []
    assert titled(tick_at(world, "02 08:00"), "lembrete") == ["Ana", "Bruno", "Carla"]


@pytest.mark.parametrize(
    ("start", "deadline", "reminder"),
    [
        ("01 12:00", "02 12:00", "02 08:00"),
        ("01 11:59", "02 11:59", "01 21:00"),
        ("01 01:59", "02 01:59", "01 21:59"),
        ("01 02:00", "02 02:00", "01 21:00"),
        ("01 20:00", "02 02:00", "01 21:00"),
        ("01 20:30", "02 08:30", "02 08:00"),
        ("01 23:00", "02 11:00", "02 08:00"),
        ("01 20:30", "02 08:05", None),
        ("01 23:00", "02 05:00", None),
    ],
)
def test_a_reminder_due_at_night_goes_the_evening_before_or_else_in_the_morning(start, deadline, reminder):
    assert reminder_before(Options(), local(start), local(deadline)) == (reminder and local(reminder))


def test_no_reminder_is_at_night_or_outside_its_phase_when_clocks_change():
    options = Options(timezone="Europe/Lisbon")
    for half_hours in range(96):
        start = datetime.fromisoformat("2027-03-27T00:00Z") + timedelta(minutes=30 * half_hours)
        for hours in (1, 6, 12, 24):
            due = reminder_before(options, start, deadline := start + timedelta(hours=hours))
            assert due or hours <= 12
            assert not due or (start < due < deadline and not is_night(due, options.timezone))


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("por 3 dias", "06 10:00"),
        ("48h", "05 10:00"),
        ("pelos próximos dois dias", "05 10:00"),
        ("for a week", "10 10:00"),
        ("for a couple of days", "05 10:00"),
        ("hoje", "03 23:59"),
        ("até amanhã", "04 23:59"),
        ("até depois de amanhã", "05 23:59"),
        ("ATÉ DOMINGO", "07 23:59"),
        ("de sexta até segunda-feira", "08 23:59"),
        ("until Wednesday", "10 23:59"),
        ("nesse fim de semana", "07 23:59"),
        ("até dia 12", "12 23:59"),
        ("until the 12th", "12 23:59"),
        ("até 12/03", "12 23:59"),
        ("uns quinze dias", "18 10:00"),
        ("só hj", "03 23:59"),
        ("até meia-noite", "03 23:59"),
        ("até sáb", "06 23:59"),
        ("até 6ª feira", "05 23:59"),
        ("até sexta da semana que vem", "12 23:59"),
        ("até segunda da semana que vem", "08 23:59"),
        ("o resto da semana", "07 23:59"),
        ("a rodada inteira", 1),
        ("nesta rodada", 1),
        ("for 2 rounds", 2),
        ("nesta fase", None),
        ("até 31/02", None),
        ("0 dias", None),
        ("", None),
    ],
)
def test_for_how_long_on_a_wednesday(text, span):
    assert span_in(text, local("03 10:00"), ZONE) == (local(span) if isinstance(span, str) else span)


def test_a_nudge_for_somebody_who_is_not_at_the_table_goes_to_nobody(make_world):
    world = dealt(make_world)
    (answer,) = send(world, world.report("Ana"), "CUTUCAR Zeca")
    assert says(answer, "não há “Zeca” no placar") and says(answer, "faltam Bruno e Carla")


def test_a_nudge_shortly_before_the_reminder_takes_its_place(make_world):
    world = dealt(make_world)
    tick_at(world, "01T20:30")
    assert titled(send(world, world.report("Ana"), "CUTUCAR Bruno"), NUDGED) == ["Bruno"]
    assert titled(tick_at(world, "01T21:00"), "lembrete") == ["Ana", "Carla"]


def test_a_nudge_after_a_pass_says_what_he_is_giving_up(make_world):
    world = dealt(make_world)
    world.write("Bruno", "PASSO")
    nudge(world)
    mail = world.last("Bruno", NUDGED)
    assert says(mail, "Você passou a vez") and says(mail, "para colocar") and not says(mail, "Mande sua")


def test_one_who_has_passed_is_not_asked_for_orders_where_phases_always_wait(make_world):
    world = dealt(make_world, early="never")
    assert says(world.write("Ana", "PASSO"), "Você pode mudar suas ordens até")


def test_a_voted_pause_is_recalled_once_and_by_day(make_world):
    world = dealt(make_world)
    tick_at(world, "01T23:00")
    all_say(world, "VOTAR PAUSA")
    assert tick_at(world, "08T23:30") == []
    assert titled(tick_at(world, "09T08:00"), "parada há uma semana") == ["Ana", "Bruno", "Carla"]
    assert world.tick(days=30) == [] and game(world).paused == "vote"


def test_a_nudge_that_waits_for_the_morning_is_not_said_to_have_gone_and_goes_once(make_world):
    world = dealt(make_world, deadline="48h")
    tick_at(world, "01T23:00")
    place(world, "PRONTO", players=["Ana", "Carla"])
    world.tick()
    assert says(world.write("Ana", "CUTUCAR"), "Vou cutucar Bruno de manhã")
    world.write("Bruno", placement(world, "Bruno"))
    assert titled([mail for _ in range(20) for mail in world.tick(hours=1)], NUDGED) == ["Bruno"]
