"""Each kind of mistake is made in the islands edition, and must be named."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.editions.check import mistakes
from moderator.editions.edition import FORMAT, Edition
from moderator.editions.fields import convert
from moderator.editions.load import BadEdition, read_edition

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
