"""The README's commands are run as a newcomer would type them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from moderator.editions.load import bundled
from moderator.reader.text import read_text
from moderator.record.verify import verify

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
_, TRYING = re.findall(r"```sh\n(.*?)```", README, re.DOTALL)  # The first is typed in tests/admin.


def shell(script, **environment):
    command = ["bash", "-euc", script]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_make_demo_plays_a_game_and_says_where_to_read_it(tmp_path):
    # The environment that runs this test is taken as installed, and `make test` is not run inside itself.
    make = f"make VENV={sys.prefix} --assume-old={sys.prefix}/.has-run --assume-old={sys.prefix}/.has-test"
    script = TRYING.replace("make demo", f"{make} demo").replace("make test", f"{make} --dry-run test")
    printed = shell(script, TMPDIR=str(tmp_path))

    (home,) = tmp_path.glob("war-demo-*")
    assert "round  2" in printed
    assert str(home / "reports") in printed
    assert "fim-de-jogo" in max((home / "reports").iterdir()).name
    assert verify((home / "games/demo/log.jsonl").read_text("utf-8")).finished
    assert f"{sys.prefix}/bin/pytest" in printed


def test_the_example_reply_reads_as_three_attacks():
    reading = read_text(bundled(), {}, re.search(r"```text\n(.*?)```", README, re.DOTALL)[1].splitlines())
    assert [attack.target for attack in reading.orders.attacks] == ["argelia", "aral", "vietna"]
    assert reading.says("ready")
    assert not reading.problems


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
    assert page.name == "README.md" or f"docs/{page.name}" in README
