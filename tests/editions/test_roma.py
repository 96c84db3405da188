from collections import Counter

from moderator.editions.check_names import names
from moderator.editions.edition import LANGUAGES
from moderator.editions.load import bundled
from moderator.reader.lexer import Lexer

ROMA = bundled("roma")


def test_it_has_the_measures_of_the_printed_game_and_says_that_it_is_not_that_board():
    assert (ROMA.min_players, ROMA.max_players, len(ROMA.territories), len(ROMA.objectives)) == (3, 4, 42, 14)
    assert list(ROMA.colours) == ["vermelho", "bege", "preto", "verde"]
    assert set(Counter(land.figure for land in ROMA.territories.values()).values()) == {14}
    plurals = [noun.many for language in LANGUAGES for noun in ROMA.vocabulary[language].values()]
    assert plurals == ["províncias", "legiões", "regiões", "provinces", "legions", "regions"]
    assert "não é o tabuleiro impresso" in ROMA.note
    assert "not Grow's printed board" in ROMA.english_note


def test_every_name_is_read_as_its_province():
    lexer = Lexer(ROMA, {})
    for key, land in ROMA.territories.items():
        for _, name in names(land):
            assert [(word.kind, word.value) for word in lexer.words(name)] == [("TERRITORY", key)]
