"""Each message in tests/data/mail reads as the .json beside it says."""

import json

import pytest

from moderator.cli.main import main
from tests.paths import SAMPLE_MAIL

SAMPLES = sorted(SAMPLE_MAIL.glob("*.eml"))


@pytest.mark.parametrize("newline", [b"\r\n", b"\n", b"\r"], ids=["crlf", "lf", "cr"])
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_sample(sample, newline, tmp_path, capsys):
    wanted = json.loads(sample.with_suffix(".json").read_text("utf-8"))
    path = tmp_path / sample.name
    path.write_bytes(sample.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", newline))
    assert main(["read", str(path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["automatic"] == wanted.get("automatic", False)
    assert found["placements"] == wanted.get("placements", [])
    assert found["attacks"] == wanted.get("attacks", [])
    assert bool(found["problems"]) == wanted.get("problem", False), found["problems"]
