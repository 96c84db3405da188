import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moderator.home.options import BadOption, Options, with_settings
from moderator.rules.board import Rules


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("excesso", "Aparar", {"excess": "trim"}),
        ("DISPUTA", "escolha", {"contested": "choice"}),
        ("ritmo", "simples", {"pace": "single"}),
        ("rodadas", "20", {"rounds": 20}),
        ("rounds", 1, {"rounds": 1}),
        ("prazo", "2 dias", {"deadline": "2d"}),
        ("prazo", "1 dia e 12 horas", {"deadline": "1d12h"}),
        ("prazo", "21h", {"deadline": "21h"}),
        ("prazo", "às 21h", {"deadline": "21:00"}),
        ("prazo", "todos os dias às 9h30", {"deadline": "09:30"}),
        ("prazo", "seg-sex 21:00,12:00", {"deadline": "mon,tue,wed,thu,fri 12:00,21:00"}),
        ("prazo", "Sábado a segunda-feira, 21h", {"deadline": "mon,sat,sun 21:00"}),
        ("prazo", "terças e quintas às 20h", {"deadline": "tue,thu 20:00"}),
        ("deadline", '"mon,wed,fri 21:00"', {"deadline": "mon,wed,fri 21:00"}),
        ("decisão", "90 min", {"decision": "90m"}),
        ("lembrete", "não", {"reminder": "0"}),
        ("reminder", 0, {"reminder": "0"}),
        ("tolerância", "30 minutos", {"grace": "30m"}),
        ("fuso", "europe/lisbon", {"timezone": "Europe/Lisbon"}),
        ("fuso", "Belém", {"timezone": "America/Belem"}),
        ("fuso", "Manaus", {"timezone": "America/Manaus"}),
        ("timezone", "utc", {"timezone": "UTC"}),
        ("antecipar", "nunca", {"early": "never"}),
        ("mensagens", "públicas", {"press": "public"}),
        ("press", False, {"press": "off"}),
        ("anônimo", "sim", {"anonymous": True}),
        ("anonymous", True, {"anonymous": True}),
        ("ausência", "nunca", {"absence": 0}),
        ("férias", "7 dias", {"holidays": 7}),
    ],
)
def test_settings_in_either_language(key, value, expected):
    assert with_settings(Options(), {key: value}) == Options(**expected)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[
            ("prazo", bad)
            for bad in ("", "0", "0h", "24", "-1h", "1.5h", "25:00", "21:60", "21h30", "seg", "2 meses")
        ],
        *[("prazo", bad) for bad in ("sat 10:00, sun 21:00", "seg-qua-sex 21:00", "999999w")],
        *[("fuso", bad) for bad in ("Marte", "../etc/passwd", "America", "GMT-3", "")],
        ("minimum", "0"),
        ("rounds", "-1"),
        ("rounds", True),
        ("holidays", 400),
        ("excess", "escolha"),
        ("anonymous", "talvez"),
    ],
)
def test_a_bad_value_is_named_with_choices_that_work(key, value):
    with pytest.raises(BadOption) as caught:
        with_settings(Options(), {key: value})
    assert (caught.value.key, caught.value.value, caught.value.unknown) == (key, str(value), False)
    assert len({with_settings(Options(), {key: choice}) for choice in caught.value.choices}) > 1


def test_an_unknown_key_lists_every_option():
    with pytest.raises(BadOption, match="no option 'speed'") as caught:
        with_settings(Options(), {"speed": "1"})
    assert caught.value.unknown
    assert caught.value.choices == Options.__struct_fields__


def test_the_rules_follow_the_options():
    assert Options().rules == Rules()
    house = {"excess": "trim", "contested": "choice", "pace": "single", "rounds": 9}
    assert with_settings(Options(), house).rules == Rules(**house)


WORDS = ["seg", "sun", "-", ",", " ", "21", ":00", "h", "2", "dias", "às", " e ", "0", "sim", "²", "m"]


@given(
    st.sampled_from([key for key in Options.__struct_fields__ if key != "timezone"]),
    st.text() | st.lists(st.sampled_from(WORDS), max_size=5).map("".join),
)
def test_any_value_is_refused_or_stored_in_a_form_that_means_the_same(key, value):
    try:
        options = with_settings(Options(), {key: value})
    except BadOption:
        return
    assert with_settings(Options(), {key: getattr(options, key)}) == options
    assert msgspec.json.decode(msgspec.json.encode(options), type=Options) == options
