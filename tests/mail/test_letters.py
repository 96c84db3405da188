"""Mail to orders: the readers of both together, and `moderator read`."""

import io
import json

import pytest

from moderator.cli.main import main
from moderator.editions.load import bundled
from moderator.reader.read import read as read_texts
from moderator.reader.reading import Problem, Reading, Remark, Situation
from moderator.rules.orders import Attack, Move, Orders, Placement
from tests.mail.making import FIRST, LAST, OURS, raw_mail, read, winmail, with_files, workbook
from tests.reader.editions import EDITIONS

ROUTES = [["De", "Para", "Exércitos"], ["Brasil", "Peru", 2]]
ATTACK = Attack("brasil", "peru", 2)


def reading(raw):
    return read_texts(read(raw), Situation(bundled(), {}))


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


def test_a_message_keeps_its_address_and_telephone():
    words = "vem jantar\nAv. Brasil, 15\n(11) 5555-0100\nàs oito"
    letter = read(raw_mail(f"MENSAGEM Bruno: {words}\nFIM\nPeru 2\nAv. Brasil, 15"))
    found = read_texts(letter, Situation(bundled(), {"blue": "Bruno"}))
    assert [note.text for note in found.notes] == [words]
    assert (found.orders.placements, found.problems) == ((Placement("peru", 2),), ())


def test_a_street_that_is_a_territory_takes_armies():
    edition = EDITIONS["awkward"]
    street = next(key for key, land in edition.territories.items() if land.name == "Rua Nova")
    found = read_texts(read(raw_mail("Rua Nova, 2\n\nAna\nAv. Brasil, 15")), Situation(edition, {}))
    assert (found.orders.placements, found.problems) == ((Placement(street, 2),), ())


def test_an_order_in_the_signature_is_a_problem_and_an_address_is_not():
    address = "Av. Brasil, 15\nRua Peru 20\nSão Paulo - Brasil 01310\nBrasil +55 11 5555-0100\nBrasil 2014"
    found = reading(raw_mail(f"-- \nAna\n{address}\nEgito 2"))
    assert (found.orders, found.problems) == (Orders(), (Problem("in_signature", "Egito 2"),))


@pytest.mark.parametrize(
    "line",
    [
        "Peru 2",
        "Peru 1200",
        "Peru 2, Atlântida 3",
        "Brasil > Argélia",
        "ataco a Argélia com 3",
        "3 na Atlântida",
        "De: Brasil\nPara: Peru\nExércitos: 2",
        "PRONTO",
    ],
)
@pytest.mark.parametrize(
    "body",
    [f"{{}}\n{LAST}", f"{FIRST}\n{{}}", f"{FIRST}\n{{}}\n> {FIRST}\n> Omsk 4\n> {LAST}", "-- \n{}"],
    ids=["above our last line", "under our first", "under our first, above a quote", "in a signature"],
)
def test_what_looks_like_an_order_is_never_set_aside_in_silence(body, line):
    problem = Problem("in_signature", line.split("\n")[0])
    assert reading(raw_mail(body.format(line))) == Reading(problems=(problem,))


@pytest.mark.parametrize("kind", ["text/plain", "text/html"])
def test_outlooks_comment_inside_the_history_is_a_problem(kind):
    headers = "De: War <war@example.org>\nEnviada em: 10/03/2026 09:00\n\n"
    body = headers + OURS.replace("PRONTO", "[Ana] Peru 2")
    if kind == "text/html":
        body = "".join(f"<p>{line}</p>" for line in body.split("\n"))
    assert reading(raw_mail(body, kind)) == Reading(problems=(Problem("in_signature", "Peru 2"),))


@pytest.mark.parametrize("subject", ["Re: [copa] Rodada 3 - Peru 2", "Peru 2", "RES: =?utf-8?q?Peru_2?="])
def test_an_order_in_the_subject_of_an_empty_mail_is_a_problem(subject):
    raw = f"From: ana@example.org\nSubject: {subject}\n\nEnviado do meu iPhone".encode()
    assert reading(raw) == Reading(problems=(Problem("in_signature", "Peru 2"),))


@pytest.mark.parametrize(
    ("body", "named"), [("Segue a planilha.", True), ("Segue: Peru 2", False), ("Boa sorte!", False)]
)
def test_a_file_that_the_text_only_points_to_is_a_problem(body, named):
    problems = reading(with_files(body, ("winmail.dat", winmail()))).problems
    assert problems == (Problem("unread_file", "winmail.dat"),) * named


def test_of_a_tab_for_each_round_the_latest_with_orders_counts():
    header = ["Território", "Exércitos"]
    tabs = {"Rodada 9": [["Omsk", 4]], "Rodada 10": [["Peru", 2]], "Rodada 11": [header], "Plan1": ROUTES}
    assert reading(with_files("", ("a.xlsx", workbook(tabs)))) == Reading(
        Orders(placements=(Placement("peru", 2),), attacks=(ATTACK,)), remarks=(Remark("talk", "Rodada 9"),)
    )


def test_all_the_texts_of_a_message_share_one_limit():
    tabs = {name: [[f"Peru {row}, " * 100] for row in range(1, 6)] for name in "AB"}
    found = reading(with_files("", ("a.xlsx", workbook(tabs))))
    assert {problem.trouble for problem in found.problems} == {"too_long"}
    assert reading(with_files("", ("a.xlsx", workbook({"A": tabs["A"]})))).problems == ()


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (
            "Brasil <span style='font-family:Wingdings'>à</span> Peru 2 <font face=Wingdings>J</font>",
            "text/html",
        ),
        ("Peru <span style='font-family:Wingdings'><span>ß</span></span> Brasil 2", "text/html"),
        ("Peru \uf0df Brasil 2", "text/plain"),
        ("\x1b[32mBrasil\x1b[0m Peru 2", "text/plain"),
        ("Brasil +AD4- Peru 2", "text/plain; charset=unicode-1-1-utf-7"),
    ],
)
def test_signs_in_other_fonts_and_codes(body, kind):
    assert reading(raw_mail(body, kind)) == Reading(Orders(attacks=(ATTACK,)))


@pytest.mark.parametrize(
    ("rows", "second", "problems"),
    [
        ("<td rowspan=2>Brasil<td>Peru<td>2<tr><td>Argélia<td>1", [Attack("brasil", "argelia", 1)], 0),
        ("<td>Brasil<td rowspan='2'>Peru<td>2<tr><td>Argentina<td>1", [Attack("argentina", "peru", 1)], 0),
        ("<td>Brasil<td>Peru<td rowspan=2>2<tr><td>Egito<td>Sudão", [], 1),
    ],
)
def test_a_merged_cell_repeats_a_name_and_never_a_number(rows, second, problems):
    found = reading(raw_mail(f"<table><tr>{rows}<tr><td>Omsk<td>Aral<td>3</table>", "text/html"))
    assert found.orders == Orders(attacks=(ATTACK, *second, Attack("omsk", "aral", 3)))
    assert len(found.problems) == problems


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


def test_with_no_game_any_name_passes_for_a_players(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("CORTAR Ana Moscou 2\nALVO Egito Bruno", "utf-8")
    assert main(["read", str(tmp_path / "a.txt"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["cuts"], found["targets"]) == ([["Ana", "Moscou", 2]], [["Egito", "Bruno"]])
    assert found["problems"] == []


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
