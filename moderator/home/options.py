"""A game's options, and how they are set in English or Portuguese."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct, structs

from moderator.editions.names import fold
from moderator.errors import ModeratorError
from moderator.home.quiet import after_daytime, out_of_the_night
from moderator.home.schedule import duration, fixed_hours, short_duration
from moderator.rules.board import Rules


class Options(Struct, frozen=True, kw_only=True):
    excess: Literal["rival", "trim"] = "rival"
    contested: Literal["order", "choice"] = "order"
    pace: Literal["double", "single"] = "double"
    rounds: int = 0
    deadline: str = "24h"
    decision: str = "6h"
    minimum: str = "6h"
    reminder: str = "4h"
    grace: str = "0"
    timezone: str = "America/Sao_Paulo"
    early: Literal["ready", "orders", "never"] = "ready"
    press: Literal["private", "public", "off"] = "private"
    anonymous: bool = False
    absence: int = 4
    holidays: int = 14
    safety_net: bool = False

    @property
    def rules(self) -> Rules:
        return Rules(excess=self.excess, contested=self.contested, pace=self.pace, rounds=self.rounds)


class BadOption(ModeratorError):
    """`choices` are the valid values, or examples of them, or the known keys if the key is `unknown`."""

    def __init__(self, key: str, value: str, choices: tuple[str, ...], unknown: bool = False) -> None:
        if unknown:
            super().__init__(f"there is no option '{key}'; the options are {', '.join(choices)}")
        else:
            super().__init__(f"option {key} cannot be '{value}'; try {' or '.join(choices)}")
        self.key = key
        self.value = value
        self.choices = choices
        self.unknown = unknown


class _Kind(NamedTuple):
    read: Callable[[str], object]
    """Gives the value as it is stored; None or a ModeratorError for a bad one."""
    choices: tuple[str, ...]


_YES = ("yes", "sim", "true", "on", "1")
_NO = ("no", "nao", "false", "off", "0", "none", "nenhum", "nenhuma", "never", "nunca", "sem")


def _one_of(**synonyms: str) -> _Kind:
    values = {word: value for value, words in synonyms.items() for word in (value, *words.split())}
    return _Kind(lambda text: values.get("_".join(fold(text).split())), tuple(synonyms))


def _number(most: int, *examples: str, unit: str) -> _Kind:
    def read(text: str) -> int | None:
        number = re.fullmatch(f"([0-9]{{1,6}}) ?(?:{unit})?", "0" if fold(text) in _NO else fold(text))
        return int(number[1]) if number and int(number[1]) <= most else None

    return _Kind(read, examples)


def _length(text: str) -> str | None:
    return short_duration(text) if duration(text) else None


def _length_or_none(text: str) -> str:
    return "0" if fold(text) in _NO else _length(text) or "0"


def _deadline(text: str) -> str | None:
    hours = fixed_hours(text)
    return str(hours) if hours else _length(text)


def _switch(text: str) -> bool | None:
    return fold(text) in _YES if fold(text) in _YES + _NO else None


def _zone(text: str) -> str | None:
    """An IANA name in any case, or only its city where that is enough: "São Paulo"."""
    name = fold(text).replace(" ", "_").replace("brasilia", "sao_paulo").replace("lisboa", "lisbon")
    zones = available_timezones() - {"localtime", "Factory"}
    # "GMT-3" is not Etc/GMT-3, whose sign is reversed.
    found = [zone for zone in zones if zone.lower() == name] or [
        zone for zone in zones if zone.lower().endswith(f"/{name}") and not zone.startswith("Etc/")
    ]
    return found[0] if len(found) == 1 else None


# Each option's Portuguese names, and the kind of its value.
_OPTIONS = {
    "excess": ("excesso", _one_of(rival="adversario", trim="aparar")),
    "contested": ("disputa", _one_of(order="ordem", choice="escolha")),
    "pace": ("ritmo", _one_of(double="duplo duas_fases", single="simples unico uma_fase")),
    "rounds": ("rodadas", _number(10_000, "0", "20", unit="rodadas?|rounds?")),
    "deadline": ("prazo", _Kind(_deadline, ("24h", "2d", "21:00", "mon,wed,fri 21:00"))),
    "decision": ("decisao", _Kind(_length, ("90m", "6h"))),
    "minimum": ("minimo", _Kind(_length, ("90m", "6h"))),
    "reminder": ("lembrete", _Kind(_length_or_none, ("0", "4h"))),
    "grace": ("tolerancia", _Kind(_length_or_none, ("0", "30m"))),
    "timezone": ("fuso", _Kind(_zone, ("America/Sao_Paulo", "Europe/Lisbon", "UTC"))),
    "early": ("antecipar", _one_of(ready="pronto", orders="ordens", never=" ".join(_NO))),
    "press": (
        "mensagens diplomacia",
        _one_of(private="privadas privada", public="publicas publica", off=" ".join((*_NO, "desligadas"))),
    ),
    "anonymous": ("anonimo anonimos anonima", _Kind(_switch, ("yes", "no"))),
    "absence": ("ausencia faltas", _number(1_000, "0", "4", unit="fases?|phases?")),
    "holidays": ("ferias", _number(365, "0", "14", unit="d|dias?|days?")),
    "safety_net": ("rede", _Kind(_switch, ("yes", "no"))),
}
_KEYS = {name: key for key, (names, _) in _OPTIONS.items() for name in (key, *names.split())}


def with_settings(options: Options, settings: Mapping[str, object]) -> Options:
    """Whatever the language of the settings, the result holds English words and short durations."""
    changes = {}
    for written, value in settings.items():
        text = str(value).strip().strip("\"'“”")
        key = _KEYS.get(fold(written).strip())
        if key is None:
            raise BadOption(written, text, tuple(_OPTIONS), unknown=True)
        kind = _OPTIONS[key][1]
        try:
            changes[key] = kind.read(text)
        except ModeratorError:
            changes[key] = None
        if changes[key] is None:
            raise BadOption(written, text, kind.choices)
    return structs.replace(options, **changes)


def deadline_after(options: Options, start: datetime, decision: bool = False) -> datetime:
    """When a phase, or a decision step, that opens at `start` ends."""
    start = start.astimezone(UTC)
    if hours := fixed_hours(options.deadline):
        phase = hours.first_from(start + duration(options.minimum), ZoneInfo(options.timezone))
    else:
        phase = _whole_minute(start + duration(options.deadline))
    if not decision:
        return phase
    length = duration(options.decision)
    end = _whole_minute(start + length)
    # Nobody must sleep through his decision, unless his table plays whole phases by night.
    awake = _whole_minute(after_daytime(start, length / 2, options.timezone))
    if end < awake <= phase:
        return awake
    return end if hours else min(end, phase)


def _whole_minute(time: datetime) -> datetime:
    minute = time.replace(second=0, microsecond=0)
    return time if time == minute else minute + timedelta(minutes=1)


def reminder_before(options: Options, start: datetime, deadline: datetime) -> datetime | None:
    start, deadline = start.astimezone(UTC), deadline.astimezone(UTC)
    notice = min(duration(options.reminder), (deadline - start) / 2)
    return (
        out_of_the_night(deadline - notice, start, deadline, options.timezone)
        if notice > timedelta()
        else None
    )
