"""Each kind of mistake is made in the islands edition, and must be named."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.editions.check import mistakes
from moderator.editions.edition import FORMAT, Edition
from moderator.editions.fields import convert
from moderator.editions.load import BadEdition, read_edition
from tests.paths import FIFTY

HERE = Path(__file__).parent
ISLANDS = (HERE / "islands.toml").read_text("utf-8")
CASES = tomllib.loads((HERE / "mistakes.toml").read_text("utf-8"))


def found_in(folder, *edits):
    text = ISLANDS
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    path = folder / "edition.toml"
    path.write_text(text, "utf-8")
    with pytest.raises(BadEdition) as caught:
        read_edition(path)
    return caught.value.mistakes


@pytest.mark.parametrize("name", CASES)
def test_a_mistake_is_named_and_nothing_else_is(name, tmp_path):
    found, expected = found_in(tmp_path, *CASES[name]["edits"]), CASES[name]["found"]
    assert len(found) == len(expected), found
    for mistake, start in zip(found, expected, strict=True):
        assert mistake.startswith(start)


def test_mistakes_of_form_and_of_sense_are_named_together(tmp_path):
    cases = [CASES[name] for name in ("figure", "misspelt-key", "quoted-number", "one-way", "clash", "rgb")]
    found = found_in(tmp_path, *(edit for case in cases for edit in case["edits"]))
    assert len(found) == len(cases)
    assert all(any(mistake.startswith(case["found"][0]) for mistake in found) for case in cases)


def test_a_file_from_notepad_is_read_and_another_encoding_is_named(tmp_path):
    path = tmp_path / "edition.toml"
    path.write_text(ISLANDS, "utf-8-sig", newline="\r\n")
    assert read_edition(path).territories["vulcao"].name == "Vulcão"
    path.write_text(ISLANDS, "cp1252")
    with pytest.raises(BadEdition, match="not UTF-8"):
        read_edition(path)


def slots(value):
    """Every place in a parsed file, as its container and key."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


ODD_VALUES = [0, -1, 10**12, 1.5, True, "", "farol", "\n", [], [[]], ["x"], [0], {}, {"x": {}}]


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(0, 10**6), st.sampled_from([None, *ODD_VALUES])), min_size=1, max_size=3)
)
def test_any_damage_gives_an_edition_or_mistakes(damage):
    content = tomllib.loads(ISLANDS)
    places = list(slots(content))
    for index, value in damage:
        container, key = places[index % len(places)]
        if value is not None:
            container[key] = value
        elif isinstance(container, dict):
            container.pop(key, None)
    edition, found = convert(content, Edition, FORMAT)
    assert edition or found
    assert all(": " in mistake for mistake in found + (mistakes(edition) if edition else []))


def mentions(text, key):
    """Where an id stands: as the name of its table, or in quotes as anything but a name."""
    found = re.finditer(
        rf'(?<=territories\.){key}(?=\])|^{key}(?= = )|(?<!name = ")(?<="){key}(?=")', text, re.M
    )
    return [each.span() for each in found]


TYPOS = {
    "dropped": lambda key: key[:1] + key[2:],
    "exchanged": lambda key: key[0] + key[2] + key[1] + key[3:] + "e",
    "capital": str.capitalize,
    "unlike": lambda key: "qwxz",
}


@pytest.mark.parametrize("typo", TYPOS)
@pytest.mark.parametrize("table", ["territories", "continents", "colours"])
def test_one_mistyped_id_is_one_mistake(table, typo):
    text, lots = FIFTY.read_text("utf-8"), Random(table + typo)
    keys = [key for key in getattr(read_edition(FIFTY), table) if len(mentions(text, key)) > 1]
    for key in lots.sample(keys, min(len(keys), 10)):
        for start, end in mentions(text, key)[:12]:
            content = tomllib.loads(text[:start] + TYPOS[typo](key) + text[end:])
            found = mistakes(convert(content, Edition, FORMAT)[0])
            assert len(found) == 1, found
            assert key in found[0].lower() or TYPOS[typo](key) in found[0]


def test_a_territory_whose_table_was_forgotten_is_one_mistake():
    for key in "china", "australia":
        content = tomllib.loads(FIFTY.read_text("utf-8"))
        del content["territories"][key]
        (found,) = mistakes(convert(content, Edition, FORMAT)[0])
        assert f" more: '{key}' is not a territory" in found
