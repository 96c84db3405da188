"""Mail to orders: moderator/hosting/letters.py and `moderator read`."""

import io
import json

import pytest

from moderator.cli.main import main
from moderator.editions.load import bundled
from moderator.hosting.letters import read_mail
from moderator.orders.reading import Problem
from moderator.rules.orders import Attack, Move, Orders, Placement
from tests.mail.making import raw_mail, read, with_files, workbook

ROUTES = [["De", "Para", "Exércitos"], ["Brasil", "Peru", 2]]
ATTACK = Attack("brasil", "peru", 2)


def reading(raw):
    return read_mail(bundled(), {}, read(raw))


def test_orders_pasted_and_attached_count_once():
    files = [("a.csv", b"Peru;1\nEgito;2"), ("a.xlsx", workbook({"A": [["Egito", 2]]}))]
    found = reading(with_files("Peru 1\nPeru 1", *files))
    assert found.orders.placements == (Placement("peru", 1), Placement("peru", 1), Placement("egito", 2))


def test_a_header_governs_only_its_own_text():
    tabs = {"A": [["Para", "De", "Exércitos"], ["Sudão", "Egito", 1]], "B": ROUTES[1:]}
    found = reading(with_files("Para\tDe\tExércitos\nAral\tOmsk\t3", ("a.xlsx", workbook(tabs))))
    assert found.orders.attacks == (Attack("omsk", "aral", 3), Attack("egito", "sudao", 1), ATTACK)


@pytest.mark.parametrize(
    ("title", "orders"),
    [
        ("Remanejamento", Orders(moves=(Move("brasil", "peru", 2),))),
        *(
            (title, Orders(attacks=(ATTACK,)))
            for title in ("Ataques", "Reforços", "Pronto", "Egito 2", "Plan1")
        ),
    ],
)
def test_a_tabs_name_is_at_most_a_heading(title, orders):
    found = reading(with_files("", ("a.xlsx", workbook({title: ROUTES}))))
    assert (found.orders, found.commands, found.problems) == (orders, (), ())


def test_an_unread_file_is_a_problem():
    assert reading(with_files("Segue", ("a.ods", b"x"))).problems == (Problem("unread_file", "a.ods"),)


def test_an_order_in_the_signature_is_a_problem_and_an_address_is_not():
    address = "Av. Brasil, 15\nRua Peru 20\nSão Paulo - Brasil 01310\nBrasil +55 11 5555-0100\nBrasil 2014"
    found = reading(raw_mail(f"-- \nAna\n{address}\nEgito 2"))
    assert (found.orders, found.problems) == (Orders(), (Problem("in_signature", "Egito 2"),))


def test_the_command_lists_every_kind(tmp_path, capsys):
    path = tmp_path / "ordens.txt"
    path.write_text("Moscuo 2\nBrasil > Argélia todos\nTROCA\nmover Peru Brasil 1\nNova 2\nPRONTO", "cp1252")
    assert main(["read", str(path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["placements"], found["attacks"]) == ([["Moscou", 2]], [["Brasil", "Argélia", "all"]])
    assert (found["trades"], found["moves"], found["commands"]) == (
        [[]],
        [["Peru", "Brasil", 1]],
        [["ready"]],
    )
    assert found["remarks"] == [{"kind": "corrected", "text": "Moscuo", "territory": "Moscou"}]
    assert [(p["line"], set(p["suggestions"])) for p in found["problems"]] == [
        (5, {"Nova York", "Nova Guiné"})
    ]

    assert main(["read", str(path)]) == 0
    shown = capsys.readouterr().out.splitlines()
    assert shown[:3] == ["placement  Moscou, 2", "trade      any cards", "attack     Brasil, Argélia, all"]
    assert shown[-1].startswith("problem    ambiguous name in line 5: 'Nova 2'")


def test_a_file_that_fails_costs_no_other(tmp_path, capsys):
    (tmp_path / "long").write_text("a\n" * 5_000)
    (tmp_path / "saved").write_bytes(raw_mail("Peru 2\n> Omsk 1"))
    assert main(["read", "--json", *(str(tmp_path / name) for name in ("missing", "long", "saved"))]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["placements"] == [["Peru", 2]]
    missing, long = err.splitlines()
    assert "missing: No such file" in missing
    assert "long: too many lines" in long


def test_a_terminal_without_accents(tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    path.write_text("Índia 2", "utf-8")
    screen = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", screen)
    assert main(["read", str(path), "--json"]) == main(["read", str(path)]) == 0
    as_json, as_text = screen.buffer.getvalue().splitlines()
    assert json.loads(as_json)["placements"] == [["Índia", 2]]
    assert as_text == rb"placement  \xcdndia, 2"
