import re
from datetime import UTC, datetime
from string import Formatter
from typing import get_args

import pytest

from moderator.editions.load import bundled
from moderator.mail.limits import Limit
from moderator.reader.reading import Trouble
from moderator.record.events import Authority, Matter
from moderator.reports.map.frame import Sign
from moderator.reports.words import Words, catalogue
from moderator.rules.events import Ending, Fault
from moderator.rules.trade import TradeFault
from tests.paths import ROOT

NOUNS = {"army", "territory", "continent"}
SOURCE = ROOT / "moderator"


def facts_in(sentence):
    """Those that it shows: a fact may also serve only to choose a plural."""
    fields = Formatter().parse(sentence)
    return {name for _, name, spec, _ in fields if name and not spec.startswith("?")} - NOUNS


def test_both_languages_have_the_same_sentences_with_the_same_facts():
    portuguese, english = catalogue("pt"), catalogue("en")
    assert portuguese.keys() == english.keys()
    assert [key for key in portuguese if facts_in(portuguese[key]) != facts_in(english[key])] == []


def test_every_sentence_that_the_code_names_exists():
    sections = {key.partition(".")[0] for key in catalogue("pt")}
    code = "".join(
        path.read_text("utf-8")
        for part in ("admin", "tick", "inbox", "commands", "game", "reports")
        for path in (SOURCE / part).rglob("*.py")
    )
    named = {key for key in re.findall(r'"([a-z]+\.[a-z_]+)"', code) if key.partition(".")[0] in sections}
    assert len(named) > 100
    assert {key for key in named if not key.endswith((".html", ".txt", ".css", ".js"))} <= catalogue(
        "pt"
    ).keys()


@pytest.mark.parametrize(
    ("section", "names"),
    [
        ("problem", Trouble),
        ("notice", Matter),
        ("fault", Fault),
        ("fault", TradeFault),
        ("ended", Ending),
        ("by", Authority),
        ("limit", Limit),
        ("sign", Sign),
    ],
)
def test_every_named_value_has_its_sentence(section, names):
    assert {f"{section}.{name}" for name in get_args(names)} <= catalogue("pt").keys()


def test_no_sentence_says_what_an_edition_may_rename():
    for language, nouns in {
        "pt": r"exército|território|continente",
        "en": r"\barm(y|ies)|territor|continent",
    }.items():
        for key, sentence in catalogue(language).items():
            literal = "".join(text for text, *_ in Formatter().parse(sentence))
            assert key.startswith("noun") or not re.search(nouns, literal), key


def test_portuguese_articles_plurals_and_genders():
    words, roman = Words("pt", bundled()), Words("pt", bundled("roma"))
    places = [words("receipt.place", armies=1, land=words.land(key)) for key in ("brasil", "china", "moscou")]
    assert places == ["Colocar 1 no Brasil", "Colocar 1 na China", "Colocar 1 em Moscou"]
    lands = [words.land(key) for key in ("peru", "aral", "india")]
    assert words("news.conquered", lands=lands[::2]) == "Você conquistou o Peru e a Índia."
    assert words("duty.place", armies=1) == "Você tem 1 exército para colocar."
    assert roman("duty.place", armies=3) == "Você tem 3 legiões para colocar."
    assert roman("duty.no_attack").endswith("sempre fica uma legião em casa.")


def test_a_deadline_is_told_in_the_games_zone():
    moment = datetime(2027, 7, 1, 2, 30, tzinfo=UTC)
    brasilia, lisbon = Words("pt", bundled(), "America/Sao_Paulo"), Words("en", bundled(), "Europe/Lisbon")
    assert brasilia("mail.plain", text=moment) == "quarta, 30 de junho, às 23:30 (horário de Brasília)"
    assert brasilia("subject.deadline", deadline=moment) == "prazo qua 30/6, 23h30"
    assert lisbon("mail.plain", text=moment) == "Thursday 1 July, 03:30 (Lisbon time)"
    assert Words("pt", bundled()).zone("Europe/Lisbon") == "horário de Lisboa"
    assert Words("pt", bundled()).zone("America/Porto_Velho") == "horário de Porto Velho"


def test_no_battle_is_shown_as_certain():
    words = Words("pt", bundled())
    assert [words.percent(chance) for chance in (1e-9, 0.41667, 1 - 1e-9)] == ["< 0,1%", "41,7%", "> 99,9%"]
