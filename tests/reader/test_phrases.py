import pytest

from moderator.reader.commands import command_names, read_command
from tests.reader.editions import EDITIONS
from tests.reader.tables import PLAYERS, reads, rows

AWKWARD_PLAYERS = {"vermelho": "Brasil", "azul": "Troca", "verde": "Dois"}
TABLES = [
    ("placements", "classic", PLAYERS),
    ("attacks", "classic", PLAYERS),
    ("trades-and-decisions", "classic", PLAYERS),
    ("tables", "classic", PLAYERS),
    ("talk", "classic", PLAYERS),
    ("commands", "classic", PLAYERS),
    ("wishes", "classic", PLAYERS),
    ("mixed", "classic", PLAYERS),
    ("released", "classic", PLAYERS),
    ("roma", "roma", {}),
    ("islands", "islands", {}),
    ("awkward-names", "awkward", AWKWARD_PLAYERS),
]


@pytest.mark.parametrize(("table", "edition", "players"), TABLES, ids=[table[0] for table in TABLES])
def test_phrases_read_as_listed(table, edition, players):
    wrong = [
        f"{written}  =>  {found}  (not {expected})"
        for written, expected in rows(table)
        if (found := reads(EDITIONS[edition], written, expected, players)) != expected
    ]
    assert not wrong, "\n".join(wrong)


COMMANDS = {
    "ready": ("PRONTO", "READY"),
    "wait": ("ESPERAR", "WAIT"),
    "pass": ("PASSO", "PASS"),
    "undo": ("DESFAZER", "UNDO"),
    "yes": ("SIM", "YES"),
    "no": ("NÃO", "NO"),
    "trial": ("TESTAR", "TRY"),
    "touch": ("PELO MAPA, SEM t a7-12", "FROM THE MAP, WITHOUT t a7-12"),
    "help": ("AJUDA", "HELP"),
    "position": ("POSIÇÃO", "POSITION"),
    "orders": ("ORDENS", "ORDERS"),
    "rules": ("REGRAS", "RULES"),
    "log": ("HISTÓRICO", "LOG"),
    "round": ("RODADA 3", "ROUND 3"),
    "unbook": ("DESMARCAR", "UNBOOK"),
    "autopilot": ("JOGA POR MIM", "PLAY FOR ME"),
    "who": ("QUEM FALTA", "WHO"),
    "nudge": ("CUTUCAR", "NUDGE"),
    "games": ("JOGOS", "GAMES"),
    "ranking": ("RANKING", "LEAGUE"),
    "rematch": ("REVANCHE", "REMATCH"),
    "message": ("MENSAGEM Ana: Oi!", "MESSAGE Ana: Oi!"),
    "send": ("ENVIAR", "SEND"),
    "end": ("FIM", "END"),
    "create": ("CRIAR jogo1", "CREATE jogo1"),
    "invite": ("CONVIDAR ana@example.org", "INVITE ana@example.org"),
    "option": ("OPÇÃO deadline=24h", "OPTION deadline = 24h"),
    "computers": ("COMPUTADORES 2", "COMPUTERS 2"),
    "join": ("ENTRAR copa", "JOIN copa"),
    "decline": ("RECUSAR copa", "DECLINE copa"),
    "colour": ("COR azul", "COLOR azul"),
    "name": ("NOME Zé", "NAME Zé"),
    "start": ("COMEÇAR", "START"),
    "pause": ("PAUSAR", "PAUSE"),
    "resume": ("CONTINUAR", "RESUME"),
    "extend": ("PRORROGAR 24h", "EXTEND by 24h"),
    "replace": ("SUBSTITUIR Ana ze@example.org", "REPLACE Ana ze@example.org"),
    "vote": ("VOTAR empate", "VOTE draw"),
    "holiday": ("FÉRIAS 7 dias", "HOLIDAY 7 days"),
    "resign": ("DESISTIR", "RESIGN"),
    "return": ("VOLTAR", "RETURN"),
    "watch": ("ASSISTIR copa", "WATCH copa"),
    "leave": ("SAIR", "LEAVE"),
    "language": ("IDIOMA inglês", "LANGUAGE English"),
    "address": ("ENDEREÇO ze@example.org", "ADDRESS ze@example.org"),
    "code": ("CÓDIGO 123456", "CODE 123456"),
    "renew": ("RENOVAR", "RENEW"),
    "stop": ("PARAR", "STOP"),
}


@pytest.mark.parametrize("name", command_names())
def test_every_command_reads_the_same_in_both_languages_and_any_case(name):
    portuguese, english = COMMANDS[name]
    command = read_command(portuguese)
    assert command.name == name
    word, space, rest = portuguese.partition(" ")
    assert read_command(english) == read_command(word.lower() + space + rest) == command
