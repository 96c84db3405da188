import json
import re
import tomllib

import pytest

from moderator.cli.main import main
from tests.paths import ROOT, manual_page

CASES = sorted((ROOT / "tests" / "data" / "cases").glob("*.toml"))
ANA = 'rest = "Zeca"\n[players.Ana]\nterritories = { Brasil = 4 }\n'


@pytest.fixture
def run(tmp_path, capsys):
    def adjudicate(text, *flags):
        path = tmp_path / "case.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return main(["adjudicate", str(path), *flags]), *capsys.readouterr()

    return adjudicate


def assert_as_expected(text, output):
    result = json.loads(output)
    assert len(result["territories"]) == 42
    assert result["problems"] == []
    for key, expected in tomllib.loads(text)["expect"].items():
        found = {name: result[key][name] for name in expected} if isinstance(expected, dict) else result[key]
        assert found == expected


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path, run):
    code, out, err = run(path.read_bytes(), "--json")
    assert (code, err) == (0, "")
    assert_as_expected(path.read_text("utf-8"), out)


def test_the_manuals_example(run):
    (text,) = re.findall(r"```toml\n(.*?)```", manual_page("rules.md"), re.DOTALL)
    assert_as_expected(text, run(text, "--json")[1])


def test_several_cases_give_a_line_each_and_each_can_be_told(capsys):
    assert len(CASES) >= 36
    assert main(["adjudicate", *map(str, CASES), "--json"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == len(CASES)
    assert main(["adjudicate", *map(str, CASES)]) == 0
    story = capsys.readouterr().out
    assert story.count("\nPosition\n") == len(CASES)
    assert (
        "Ana (3) destroyed Bruno's force (4) 3 left · Ana's chance 20.9% · dice 5-5-5×2-2-2; 5-5-5×2" in story
    )
    assert "Ana placed Moscow +2, Egypt +3. Cut by the rival: Moscow 2." in story
    assert "#" not in story


@pytest.mark.parametrize("colour", ["verde", "preto", "Blue"], ids=["own", "absent", "out"])
def test_a_colour_that_cannot_be_destroyed_means_24_territories(run, colour):
    zeca = f'[players.Zeca]\ncolour = "verde"\nobjective = {{ destroy = "{colour}" }}\n'
    result = json.loads(run(f'{ANA}{zeca}[players.Bruno]\ncolour = "azul"', "--json")[1])
    assert (result["winners"], result["eliminated"], result["cards"]["Bruno"]) == (["Zeca"], [], 0)


def test_a_player_named_after_a_colour_does_not_have_it(run):
    case = 'rest = "azul"\n[players.Ana]\nterritories = { Brasil = 1 }\n[players.azul]\n'
    assert json.loads(run(case + 'objective = { destroy = "azul" }', "--json")[1])["winners"] == ["azul"]


def test_dice_that_are_not_listed_are_random(run):
    case = f'{ANA}attack = "Brasil -> Peru 1"'
    owners = {json.loads(run(case, "--json")[1])["territories"]["Peru"][0] for _ in range(50)}
    assert owners == {"Ana", "Zeca"}


def test_an_unreadable_line_is_reported_and_the_others_stand(run):
    case = f'{ANA}place = """\nBrasil, 2\nAtlântida, 1\n"""\nattack = "bom dia"'
    result = json.loads(run(case, "--json")[1])
    assert result["territories"]["Brasil"] == ["Ana", 6]
    assert [problem.split(" was not read")[0] for problem in result["problems"]] == [
        "Ana's line 'Atlântida, 1'",
        "Ana's line 'bom dia'",
    ]
    assert result["problems"][0] in run(case)[1]


MISTAKES = {
    "not valid TOML": "rest = ",
    "UTF-8": 'title = "Sudão"'.encode("latin-1"),
    "unknown field `player`": "[player.Ana]",
    "[players.Ana]: Object contains unknown field `atack`": f'{ANA}atack = ""',
    "$.options.excess": '[options]\nexcess = "keep"',
    "[players.Ana]: Expected `int` >= 1": ANA.replace("4", "0"),
    "[players.Ana]: Expected `int` <= 99999": ANA.replace("4", "10000000000"),
    "'Brasill' is not a territory: did you mean Brasil": ANA.replace("Brasil", "Brasill"),
    "brasil is listed twice": f"{ANA}[players.Bruno]\nterritories = {{ brasil = 1 }}",
    "`rest` must name": ANA.replace("rest", "title"),
    "needs two players": 'rest = "Zeca"',
    "'roxo' is not a colour": f'{ANA}colour = "roxo"',
    "Zeca and Ana are both azul": f'{ANA}colour = "azul"\n[players.Zeca]\ncolour = "azul"',
    "the card Peru is held twice": f'{ANA}cards = ["Peru", "peru"]',
    "more than 5 cards": f'{ANA}cards = ["Peru", "China", "Egito", "Congo", "Omsk", "Aral"]',
    "Bruno holds cards but no territory": f'{ANA}[players.Bruno]\ncards = ["Coringa"]',
    "'Antártida' is not a continent": f'{ANA}objective = {{ continents = ["Antártida"] }}',
    "Ana's objective needs one of": f"{ANA}objective = {{ armies = 2 }}",
    "'Bia' is not one of the players (Zeca, Ana)": f"{ANA}[dice.Peru]\nBia = [1]",
    "'Beto' is not one of the players": f'{ANA}[dice."cut Beto"]\nAna = [1]',
    "[dice.Peru]: Expected `int` <= 6": f"{ANA}[dice.Peru]\nAna = [7]",
    "[dice.Peru]: Expected `array` of length >= 1": f"{ANA}[dice.Peru]\nAna = []",
    "the dice of Bruno and Zeca tie for ever": f'{ANA}place = "Brasil 9"\n[players.Bruno]\n'
    'territories = { Peru = 1 }\n[dice."cut Ana"]\nBruno = [2]\nZeca = [2]',
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named_in_one_line(run, message):
    code, out, err = run(MISTAKES[message])
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "case.toml: " in err
    assert message in err
