"""The sentences in templates/LANGUAGE/*.toml, filled in. docs/architecture.md lists the format specs."""

import tomllib
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from functools import cache
from string import Formatter
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from moderator.editions.edition import Edition, Language, Noun, name_of
from moderator.resources import data
from moderator.rules.board import JOKER, Card, Objective, Seat

FILES = ("common", "narration", "report", "buttons", "receipt", "replies", "help", "pace", "league", "shares")
_CONTRACTIONS = {"em": "n", "de": "d"}


class Place(NamedTuple):
    name: str
    article: str


@cache
def _sentences(language: Language, file: str) -> dict[str, str]:
    def flatten(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
        for key, value in table.items():
            yield from (
                flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
            )

    text = (data("templates") / language / f"{file}.toml").read_text("utf-8")
    return dict(flatten(tomllib.loads(text), ""))


@cache
def catalogue(language: Language) -> dict[str, str]:
    return {key: sentence for file in FILES for key, sentence in _sentences(language, file).items()}


def sentence(language: Language, key: str) -> str:
    for file in FILES:  # In turn, so that a report does not wait for the words of replies.
        if key in (sentences := _sentences(language, file)):
            return sentences[key]
    raise KeyError(key)


@cache
def _pieces(language: Language, key: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(sentence(language, key)))


@cache
def _usual_nouns(language: Language) -> dict[str, Noun]:
    words = _sentences(language, "common")
    return {
        key: Noun(words[f"noun.{key}"], words[f"nouns.{key}"]) for key in ("territory", "army", "continent")
    }


class Words:
    """Speaks one language, in one edition's vocabulary and one zone's time."""

    def __init__(self, language: Language, edition: Edition, zone: str = "UTC") -> None:
        self.language, self.edition, self._zone = language, edition, zone
        own = edition.vocabulary.get(language, {})
        self.nouns = _usual_nouns(language) | {str(key): noun for key, noun in own.items()}

    def __call__(self, key: str, /, **facts: object) -> str:
        parts = []
        for literal, name, spec, _ in _pieces(self.language, key):
            parts.append(literal)
            if name:
                parts.append(self._format(facts[name] if name in facts else self.nouns[name], spec or ""))
        return "".join(parts)

    def _format(self, value: object, spec: str) -> str:
        match value:
            case str():
                return value
            case int() if not spec:
                return str(value)
            case Place(name, article) if self.language == "pt" and spec:
                if spec in _CONTRACTIONS:
                    return f"{_CONTRACTIONS[spec] + article if article else spec} {name}"
                return f"{article} {name}".strip()
            case Place(name, _):
                return name
            case Noun() if "|" in spec:
                return spec.split("|")[value.feminine]
            case Noun():
                word = value.many if spec in ("many", "Many") else value.one
                return word.capitalize() if spec[:1].isupper() else word
            case int() if spec in self.nouns:
                return f"{value} {self.nouns[spec].one if value == 1 else self.nouns[spec].many}"
            case int() if spec:
                word = spec.lstrip("?").split("|")[value != 1]
                return word if spec.startswith("?") else f"{value} {word}"
            case list():
                *others, last = [self._format(item, "" if spec == "or" else spec) for item in value] or [""]
                link = self("join.or" if spec == "or" else "join.and")
                return f"{', '.join(others)} {link} {last}" if others else last
            case datetime():
                return self._short_time(value) if spec == "short" else self._time(value)
            case date():
                return f"{value.day}/{value.month}" if spec == "short" else self._day(value)
        return str(value)

    def _day(self, day: date) -> str:
        return self(
            "time.day",
            weekday=self("time.weekdays").split()[day.weekday()],
            month=self("time.months").split()[day.month - 1],
            day=self("time.first") if day.day == 1 else day.day,
        )

    def _time(self, time: datetime) -> str:
        local = time.astimezone(ZoneInfo(self._zone))
        return self("time.moment", day=local.date(), clock=f"{local:%H:%M}", zone=self.zone(self._zone))

    def zone(self, name: str) -> str:
        if name.startswith("Etc/") or "/" not in name:
            return name
        city = name.rpartition("/")[2].replace("_", " ")
        respelt = dict(pair.split("=") for pair in self("time.cities").split(", "))
        return self("time.zone", city=respelt.get(city, city))

    def _short_time(self, time: datetime) -> str:
        local = time.astimezone(ZoneInfo(self._zone))
        return self(
            "time.short" if local.minute else "time.short_hour",
            weekday=self("time.weekdays").split()[local.weekday()][:3],
            day=local.day,
            month=self("time.short_months").split()[local.month - 1],
            hour=local.hour,
            minute=f"{local:%M}",
        )

    def land(self, key: str) -> Place:
        territory = self.edition.territories[key]
        return Place(name_of(territory, self.language), territory.article)

    def continent(self, key: str) -> Place:
        continent = self.edition.continents[key]
        return Place(name_of(continent, self.language), continent.article)

    def colour(self, seat: Seat) -> str:
        return name_of(self.edition.colours[seat], self.language)

    def with_colour(self, name: str, seat: Seat) -> str:
        """In an anonymous game his name says that already."""
        colour = self.colour(seat)
        return name if name.casefold() == colour.casefold() else f"{name} ({colour})"

    def card(self, card: Card) -> str:
        if card == JOKER:
            return self("card.joker")
        return f"{self.land(card).name} {self('card.' + self.edition.territories[card].figure)}"

    def counts(self, armies: Mapping[str, int], sign: str = "") -> str:
        return ", ".join(f"{self.land(key).name} {sign}{count}" for key, count in armies.items())

    def bonuses(self, armies: Mapping[str, int]) -> list[str]:
        """Each continent's, with where it must go."""
        return [self("duty.bonus", armies=count, where=self.continent(key)) for key, count in armies.items()]

    def decimal(self, number: float, sign: str = "") -> str:
        return f"{round(number, 1) + 0:{sign}.1f}".replace(".", self("number.point"))

    def percent(self, chance: float) -> str:
        """Never 0% or 100%: no battle is certain."""
        if not 0.001 <= chance <= 0.999:
            return f"< {self.decimal(0.1)}%" if chance < 0.5 else f"> {self.decimal(99.9)}%"
        return f"{self.decimal(100 * chance)}%"

    def rough(self, chance: float) -> str:
        """For a battle that may never be fought."""
        return f"{min(max(round(100 * chance), 1), 99)}%"

    def objective(self, goal: Objective, names: Mapping[Seat, str]) -> str:
        if goal.destroy:
            fallback = self.objective(self.edition.fallback_objective, names)
            return self(
                "goal.destroy", who=self.with_colour(names[goal.destroy], goal.destroy), fallback=fallback
            )
        if goal.territories:
            key = "goal.garrisons" if goal.armies > 1 else "goal.territories"
            return self(key, count=goal.territories, armies=goal.armies)
        continents = [self.continent(key) for key in goal.continents]
        key = "goal.any" if not continents else "goal.more" if goal.others else "goal.continents"
        return self(key, continents=continents, others=goal.others)
