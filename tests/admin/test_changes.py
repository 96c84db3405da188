import pytest

from moderator.errors import ModeratorError
from moderator.home.changes import change_config
from moderator.home.config import CONFIG_NAME
from moderator.home.home import Home

WRITTEN = """# Ana's own notes
address = "war@example.org"
  timezone='UTC'
creators = [
    "ana@example.org",  # for now
]

[defaults]
timezone = "Europe/Lisbon"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / CONFIG_NAME).write_text(WRITTEN)
    return tmp_path / CONFIG_NAME


def test_only_the_changed_lines_change(path):
    change_config(path.parent, {"timezone": "Asia/Tokyo", "name": r"\1 é", "address": "war@example.org"})
    expected = 'name = "\\\\1 é"\n' + WRITTEN.replace("  timezone='UTC'", 'timezone = "Asia/Tokyo"')
    assert path.read_text() == expected


@pytest.mark.parametrize(
    ("changes", "words"), [({"creators": ["*"]}, "change creators by hand"), ({"timezone": "Mars"}, "Mars")]
)
def test_a_change_that_cannot_be_made_leaves_the_file(path, changes, words):
    with pytest.raises(ModeratorError, match=words):
        change_config(path.parent, changes)
    assert path.read_text() == WRITTEN


@pytest.mark.parametrize(("key", "cursor"), [("operator", "far"), ("address", "")])
def test_another_mailbox_is_read_from_its_start(path, key, cursor):
    with Home(path.parent) as home:
        home.store.remember(cursor="far")
        change_config(path.parent, {key: "new@example.org"})
        assert home.store.recall("cursor") == cursor
