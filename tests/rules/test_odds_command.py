import json

import pytest

from moderator.cli.main import main
from moderator.editions.load import edition_path


@pytest.mark.parametrize(
    ("armies", "share"),
    [("5 3", "56.65%"), ("1000000000 1", "more than 99.99%"), ("1 50", "less than 0.01%")],
)
def test_the_chance_in_words(capsys, armies, share):
    assert main(["odds", *armies.split()]) == 0
    assert f"wins {share} of the time" in capsys.readouterr().out


def test_an_edition_with_two_defence_dice_has_the_odds_of_risk(capsys, tmp_path):
    text = edition_path("classic").read_text("utf-8").replace("defence_dice = 3", "defence_dice = 2")
    (tmp_path / "edition.toml").write_text(text, "utf-8")
    assert main(["odds", "10", "10", "--json", "--edition", str(tmp_path)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result == {"attackers": 10, "defenders": 10, "chance": pytest.approx(0.568, abs=5e-4)}


@pytest.mark.parametrize("armies", ["0", "-1", "2.5", "três", "²", "1000000001", "9" * 5000], ids=range(7))
def test_a_bad_number_is_wrong_usage(capsys, armies):
    with pytest.raises(SystemExit, match="2"):
        main(["odds", armies, "3"])
    assert "is not a number of armies" in capsys.readouterr().err
