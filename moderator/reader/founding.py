"""A new game asked for in prose: its name, the friends, computer players, and the common options."""

import re
from collections.abc import Sequence

from moderator.editions.names import name_key
from moderator.reader.commands import read_command
from moderator.reader.reading import Command
from moderator.reader.words import folded, keyword

_LONGEST = 4_000  # Characters.
_WISH = re.compile(
    r"\b(?:cri(?:ar|a|e)|comec(?:ar|a|e)|inici(?:ar|a|e)|mont(?:ar|a|e)|abr(?:ir|e|a)"
    r"|organiz(?:ar|a|e)|arm(?:ar|a)"
    r"|fazer|jogar|quer(?:o|emos)|create|start|set up|open|make|organi[sz]e|play|like|want)"
    r" (?:(?:ai|pra|para|mim|gente|nos|a|for|us|me) )*"
    r"(?:uma?|outr[oa]|nov[oa]|a|another|new) (?:nov[oa] |new |war )?"
    r"(?:jogo|partida|mesa|game|match|war)\b"
    r"|^criar (?=\w+ \w)|^(?:novo jogo|nova partida|new game)\b(?=[^!?@]*@)"
)
_DENIED = re.compile(r"\b(?:nao|not|n t|se|if|como|how|depois|after)\b[^.,!?\n]*$")
_REFUSED = re.compile(r"\b(?:nao|nem|sem|nada|not|no|n t|se|if)\b[^.,!?\n]*$")
_TAKEN_BACK = re.compile(r"[ :=?,-]*(?:nao|no)(?= *(?:[,.!\n]|$))")
_NAME = re.compile(
    r"""(?:chamad[oa](?: de)?|se chamar?(?: de)?|chamar? de"""
    r"""|chamar?(?! (?:[oa]s?|tambem) | (?:\w+ ){0,2}[(<]?@)"""
    r"""|(?<!meu )(?<!my )(?:nome|name)"""
    r"""(?: d[oa] \w+)?(?: e| sera| vai ser| pode ser| is| it| de)?:?"""
    r"""|^criar(?! (?:o|a|uma?|nov[oa]|outr[oa]|jogo|partida)\b)"""
    r"""|^(?:novo jogo|nova partida|new game):?(?! (?:com|de|d[oa]|para|pra|with|for|of|chamad[oa])\b)"""
    r"""|called|named|call it|(?:jogo|partida|game)(?= ["“])) +["“]?([a-z0-9][\w -]{0,40}?)"""
    r"""(?=["”.,;:!?\n(]|$| (?:com|e|para|pra|with|and|for|prazo|convid\w+)\b)"""
)
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_NAMED = re.compile(r"(?:\b[^\W\d_]+ ){0,2}[^\W\d_]+(?=[ (<:,-]+$)")
_LENGTH = re.compile(r"\b(\d+|[a-z]+(?= )) ?(h|hrs?|horas?|hours?|dias?|days?|semanas?|weeks?)\b")
_HOUR = re.compile(r"\b(?:as|at) (\d{1,2})(?:[:h](\d\d)?)? ?(pm|da noite|da tarde)?")
_WEEKDAY = re.compile(
    r"\b(segunda|terca|quarta|quinta|sexta|sabado|domingo|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?\b"
)
_OF_A_DEADLINE = re.compile(
    r"prazo|deadline|cada|por (?:fase|rodada|jogada|turno)|per |each|every|tod[oa]s? |fecha"
)
_COMPUTERS = re.compile(r"\b(\w+) (?:computador(?:es)?|robos?|bots?|computers?)\b")
_ROUNDS = re.compile(
    r"\b(?:(?<!mais )(?<!depois )de|so|apenas|com|maximo|tenha|only|just|of|with) (\w+) (?:rodadas|rounds)\b"
    r"(?! (?:por|na|per|each|a day|a week|ao dia|seguidas))"
)
_SPELT = {"create": "CRIAR", "option": "OPÇÃO", "computers": "COMPUTADORES", "invite": "CONVIDAR"}
_ROME = re.compile(
    r"\bimperio romano|\b(?:edicao|mapa|tabuleiro|versao)(?: d[eo])? roma|\broman (?:empire|edition)"
)
_STYLES = {
    Command("option", ("anonimo", "sim")): re.compile(r"\b(?:anonim[oa]|anonymous)\b"),
    Command("option", ("ritmo", "simples")): re.compile(
        r"\b(?:uma (?:so |unica )?fase(?: so)?(?= por rodada|\W*$)|fase unica"
        r"|(?:one|a single) phase (?:a|per) round)"
    ),
}


def founding(lines: Sequence[str]) -> tuple[list[Command], bool]:
    """The commands that say the same, and whether any of it was a guess."""
    text = "\n".join(lines)[:_LONGEST]
    plain = folded(text)
    wish = _WISH.search(plain)
    if not wish or _DENIED.search(plain[: wish.start()]):
        return [], False
    guests = _guests(text)
    plain = _ADDRESS.sub("@", plain)
    named = _NAME.search(plain, wish.start())
    if not (named or guests):
        return [], False
    words = (
        name_key(named[1])
        if named and " " in named[1]
        else [named[1]]
        if named
        else ["war", *name_key(guests[0])[:1]]
    )
    commands = [Command("create", ("-".join(words),)), *settings_in(lines)]
    is_sure = _deadline(plain)[1] and not _ROUNDS.search(plain) and _STYLES.keys().isdisjoint(commands)
    # An address that ends the mail, on a line of its own, may be his signature.
    is_signed = (
        bool(guests)
        and len(lines) > 1
        and bool(_ADDRESS.fullmatch(text.split()[-1]))
        and "@" not in "".join(text.strip().split("\n")[-2:-1])
    )
    return commands, len(words) > 1 or not is_sure or is_signed


def settings_in(lines: Sequence[str]) -> list[Command]:
    text = "\n".join(lines)[:_LONGEST]
    guests, plain = _guests(text), _ADDRESS.sub("@", folded(text))
    deadline, _ = _deadline(plain)
    commands = [Command("option", ("prazo", deadline))] * bool(deadline)
    commands += [Command("option", ("edicao", "roma"))] * bool(_ROME.search(plain))
    commands += styles_in(lines)
    if rounds := next(filter(None, map(_number, _ROUNDS.findall(plain))), None):
        commands.append(Command("option", ("rodadas", rounds)))
    if (computers := _COMPUTERS.search(plain)) and (count := _number(computers[1])):
        commands.append(Command("computers", (count,)))
    return commands + [Command("invite", (", ".join(guests),))] * bool(guests)


def styles_in(lines: Sequence[str]) -> list[Command]:
    """Options that are asked for by a word, and that a game cannot change once it has begun."""
    prose = (line for line in lines if not read_command(line))
    plain = _ADDRESS.sub("@", folded("\n".join(prose)[:_LONGEST]))
    found = ((command, pattern.search(plain)) for command, pattern in _STYLES.items())
    sides = ((command, plain[: at.start()], plain[at.end() :]) for command, at in found if at)
    return [
        each for each, before, after in sides if not (_REFUSED.search(before) or _TAKEN_BACK.match(after))
    ]


def spelt(command: Command) -> str:
    return f"{_SPELT[command.name]} {' = '.join(command.values)}"


def _guests(text: str) -> list[str]:
    """Each with the capitalised words before his address."""
    guests, start = [], 0
    for address in _ADDRESS.finditer(text):
        before = _NAMED.search(text[max(start, address.start() - 60) : address.start()])
        words = before[0].split() if before else []
        while words and not all(
            word[0].isupper() and not keyword(word) and "onvid" not in word for word in words
        ):
            words.pop(0)
        guests.append(f"{' '.join(words)} <{address[0]}>" if words else address[0])
        start = address.end()
    return list(dict.fromkeys(guests))


def _deadline(plain: str) -> tuple[str, bool]:
    """As OPÇÃO takes it, and whether he said that it is one."""
    sentences = re.split(r"[.!?;\n]", plain)
    for sentence in sorted(sentences, key=lambda each: not _OF_A_DEADLINE.search(each)):
        is_sure = bool(_OF_A_DEADLINE.search(sentence))
        if hour := _HOUR.search(sentence):
            days = ",".join(_WEEKDAY.findall(sentence))
            clock = f"{int(hour[1]) + 12 * (bool(hour[3]) and int(hour[1]) < 12)}:{hour[2] or '00'}"
            return f"{days} {clock}".strip(), is_sure and not days
        for length in _LENGTH.finditer(sentence):
            if count := _number(length[1]) or (
                "1" if length[1] in ("por", "per", "cada", "a", "every") else ""
            ):
                return f"{count} {length[2]}", is_sure
    return "", not re.search("prazo|deadline", plain)


def _number(word: str) -> str:
    return word if word.isdecimal() else kind if (kind := keyword(word) or "").isdecimal() else ""
