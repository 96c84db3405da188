"""Questions, help, languages and an edition's own words."""

import re
from itertools import product

import pytest

from moderator.commands.registry import COMMANDS
from moderator.editions.load import bundled
from moderator.home.options import BadOption, Options, with_settings
from moderator.inbox.accept import MOST_COMMANDS
from moderator.inbox.letters import OWN_MAIL
from moderator.mail.incoming import read_letter
from moderator.reader.commands import command_names, read_command
from moderator.reader.read import read
from moderator.reader.reading import ANSWERS, Reading, Situation
from moderator.reader.text import read_text
from moderator.reports.guide import choices_in_words
from moderator.reports.words import Words
from tests.hosting.playing import all_say, create, dealt, lands, member, send, standing
from tests.mail.clients import CLIENTS
from tests.paths import manual_page

GUIDES = {"pt": "jogando.md", "en": "playing.md"}


def examples(mail):
    return re.findall(r"(?m)^- (.*?) — ", mail.text)


def offered(mail):
    return {command.name for command in map(read_command, examples(mail)) if command}


@pytest.mark.parametrize("language", ["pt", "en"])
def test_every_command_has_an_entry_an_example_that_reads_and_a_line_in_the_guide(language):
    assert set(command_names()) == {*COMMANDS, *ANSWERS}
    words = Words(language, bundled())
    for name in COMMANDS:
        example = words(f"help.{name}", rival="Ana", options="").partition(" — ")[0]
        assert read_command(example).name == name
    guide = manual_page(GUIDES[language])
    documented = {command.name for command in map(read_command, re.findall("`([^`]+)`", guide)) if command}
    assert documented >= set(command_names())


@pytest.mark.parametrize("language", ["pt", "en"])
def test_the_options_that_help_names_can_be_set(language):
    names = re.split(", | e | and ", Words(language, bundled())("option.names"))
    assert len(names) == len(Options.__struct_fields__) + 1
    for name in names[1:]:
        with pytest.raises(BadOption, match="cannot be") as bad:
            with_settings(Options(), {name: "?"})
        for choice in choices_in_words(Words(language, bundled()), bad.value.choices):
            with_settings(Options(), {name: choice})


@pytest.mark.parametrize("first_line", ["", "LANGUAGE English"])
def test_the_examples_in_a_players_help_are_read_as_what_they_show(make_world, first_line):
    world = dealt(make_world, contested="choice")
    table, lines = world.table(), examples(world.write("Ana", f"{first_line}\nAJUDA"))
    readings = [read_text(table.edition, table.row.names, [line]) for line in lines]
    kinds = [kind for reading in readings for kind in reading.orders.kinds]
    assert kinds == ["placements", "trades", "attacks", "moves", "cuts", "targets"]
    assert all(not each.problems and (each.orders.kinds or each.commands or each.notes) for each in readings)


def test_help_lists_just_what_applies(make_world):
    world = create(make_world, "CRIAR amigos\nCONVIDAR bruno@example.org\nCOMPUTADORES 1\nOPÇÃO ferias = 0")
    always = {"rules", "games", "ranking", "watch", "language", "address", "renew", "stop", "help"}

    def help_of(who):
        return offered(world.answer(world.last(who), "AJUDA")) - always

    seated = {"decline", "colour", "name"}
    assert help_of("Ana") == {*seated, "create", "invite", "option", "computers", "start"}
    assert help_of("Bruno") == {"join", "decline", "name"}
    world.answer(world.last("Bruno"), "ENTRAR")
    following = {"position", "log", "round", "who"}
    playing = {*following, "ready", "wait", "pass", "undo", "trial", "orders"}
    assert help_of("Bruno") == {*playing, "message", "vote", "resign", "autopilot", "nudge"}
    assert help_of("Ana") - help_of("Bruno") == {"create", "pause", "extend", "replace"}
    world.write("Bruno", "DESISTIR")
    assert help_of("Bruno") == {*playing, "return"}
    world.answer(world.write_afresh("Eve", "ASSISTIR amigos"), "SIM")
    assert help_of("Eve") == {*following, "leave"}


def test_questions_are_answered_even_without_a_token(make_world):
    world = dealt(make_world, pace="single", deadline="seg-sex 21:00", grace="90m")
    own = lands(world, "Ana")[0]
    world.write("Ana", f"{own} 2")
    assert f"Colocar 2 na {own}" in world.write_afresh("Ana", "ORDENS").text
    rules = world.write_afresh("Ana", "regras").text
    for fact in ("a defesa, até 2", "quinta e sexta, às 21:00", "90 minutos", "Um prazo por rodada"):
        assert fact in rules
    all_say(world, "PRONTO")
    for text, subject in (("", "[jogo] Posição"), ("HISTÓRICO", "")):
        copy = world.write_afresh("Ana", text, subject)
        assert copy.log == "\n".join([*world.table().log(member(world, "Ana").seat), ""])
    world.write("Bruno", f"{lands(world, 'Bruno')[0]} 2")
    past = world.write("Carla", "RODADA 1")
    assert f"{own} +2" in past.text or f"{own} 2" in past.text
    assert any(part.get_content_type() == "image/png" for part in past.message.walk())
    assert lands(world, "Bruno")[0] not in world.write("Carla", "RODADA 2").text
    assert "vai da 1 à 2" in world.write("Carla", "RODADA 3").text
    flood = "\n".join(f"RODADA {number}" for number in range(MOST_COMMANDS + 1))
    assert "Nenhum foi executado" in world.write("Carla", flood).text


def test_no_reply_of_ours_says_anything_when_it_is_quoted_back(make_world):
    world = create(make_world, "CRIAR jogo\nCONVIDAR bruno@example.org\nCOMPUTADORES 1")
    world.answer(world.last("Bruno"), "JOIN\nLANGUAGE English")
    own = lands(world, "Ana")[0]
    for who in ("Ana", "Bruno"):
        world.write_afresh(who, f"{own} 2\nPRONTO\nDESISTIR\nMENSAGEM TODOS: oi")
        world.write(who, f"{own} 2\nAtlântida 1\nAJUDA\nENDEREÇO {who}@work.example.org")
    table = world.table()
    for mail, (name, client) in product((each for each in world.sent if not each.log), CLIENTS.items()):
        letter = read_letter(bytes(client(mail.message, "Obrigado")), OWN_MAIL)
        assert read(letter, Situation(table.edition, table.row.names)) == Reading(gist="thanks"), (mail, name)


def test_each_player_has_his_own_language(make_world):
    world = dealt(make_world)
    table = world.table()
    own = table.edition.territories[table.position.held(member(world, "Ana").seat)[0]]
    receipt = world.write("Ana", f"{own.english} 2\nLANGUAGE English")
    assert f"Place 2 in {own.english}" in receipt.text
    assert "Ordens" not in receipt.text
    assert standing(world, "Ana") == [f"{own.name}, 2"]
    all_say(world, "PRONTO")
    assert world.report("Ana").subject.startswith("[jogo] Round 1")
    assert own.name not in world.report("Ana").text
    assert world.report("Bruno").subject.startswith("[jogo] Rodada 1")
    assert "Seu objetivo secreto" in world.write("Ana", "IDIOMA português").text
    assert "em português" in world.write("Ana", "IDIOMA português").text


def test_every_mail_of_a_roman_game_speaks_its_words(make_world):
    world = create(make_world, "CRIAR roma\nOPÇÃO edicao = roma\nOPÇÃO rodadas = 5\nCOMPUTADORES 2\nCOMEÇAR")
    own = lands(world, "Ana", "roma")[0]
    foreign = lands(world, "Robô", "roma")[0]
    for text in (
        "AJUDA\nREGRAS",
        f"{own} 1\nAtlântida 2\nCORTAR Robô Anatólia 1\n{own} > {foreign}",
        f"{own} 30 legiões",
    ):
        send(world, world.report("Ana"), text)
    world.write("Ana", f"{own} 1\n{own} > {foreign} 9\n{foreign} 1")
    text = "\n".join(mail.text for mail in world.sent)
    assert not re.search("(?i)ex[ée]rcito|territ[óo]rio|continente", text)
    assert not re.search(
        r"\b(um|num|o|do|no|seu) (legião|província|região)|(província|região) (seu|inteiro)", text
    )
    for phrase in (
        "numa província sua",
        "uma legião",
        "Cada região inteira",
        "é uma região",
        "legiões a mais",
    ):
        assert phrase in text
