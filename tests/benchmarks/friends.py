"""Six busy friends, as `python -m tests.benchmarks.pace` imagines them.

These are all its assumptions. They are guesses, not observations of people. They were written down before
the first run, and must not be changed to move its result.

A life, in São Paulo time, is drawn from the seed alone, so it is the same under either moderator.

- He wakes at his own hour between 06:00 and 08:00 and sleeps from his own between 22:00 and 24:00, both 90
  minutes later at weekends. He is *busy* on weekdays from 09:00 to 18:00, but for lunch at 12:00, and all
  through 15% of days. About once in 30 days he is *away* for 2 to 4 days. Otherwise he is *free*.
- He glances at his phone at random: once an hour when free, every 2 hours when busy, every 8 when away.

At a glance he reads all new mail, and knows only what it has told him.

- If orders are due he gives them with chance 70% when free, 15% when busy, and never when away. They are a
  computer player's, for this phase only. One time in ten he leaves PRONTO out.
- A missing PRONTO is one word: at a later glance he sends it with chance 70%, wherever he is.
- Whatever he puts off he forgets with chance 25%, until any new mail of the game reminds him.
- A reminder and a nudge are alike to him: new mail, which also makes him feel *chased* in that phase.

He never reads a manual, and uses a command only after some mail has shown it to him.

- JOGA POR MIM: he likes to play, so he hands a phase over only when chased and not free to play it, with
  chance 50% at each such glance. When away, he hands over the days left of his trip at his first glance with
  orders due, on 70% of trips.
- CUTUCAR: 3 hours or more after he has finished, he nudges with chance 20% at each glance, once a phase. He
  cannot know that another has done so.

Nobody chases anybody outside the game, negotiates, takes FÉRIAS, sends attacks ahead, or mistypes. Mail is
instant, and the moderator ticks every 15 minutes. The game is the classic one with the options that `init`
gives, started at a random waking hour of the week.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

from moderator.admin.demo import orders_for

ZONE = ZoneInfo("America/Sao_Paulo")
STEP = timedelta(minutes=15)
WEEKEND_LIE_IN = 1.5
SWAMPED_DAYS, TRIPS_A_DAY, TRIP_DAYS = 0.15, 1 / 30, (2, 4)
GLANCES_AN_HOUR = {"free": 1, "busy": 1 / 2, "away": 1 / 8}
PLAYS = {"free": 0.7, "busy": 0.15, "away": 0}
OMITS_READY, SENDS_A_WORD, FORGETS = 0.1, 0.7, 0.25
HANDS_OVER_A_PHASE, HANDS_OVER_A_TRIP = 0.5, 0.7
PATIENCE, NUDGES = timedelta(hours=3), 0.2
AUTOPILOT, NUDGE = "JOGA POR MIM", "CUTUCAR"


class Glance(NamedTuple):
    time: datetime
    state: str
    days_to_hand_over: int
    acts: float  # Each of these is his luck at this glance, from 0 to 1.
    omits: float
    forgets: float
    hands_over: float
    nudges: float


def life(chance: Random, start: datetime) -> Iterator[Glance]:
    wakes, sleeps = chance.uniform(6, 8), chance.uniform(22, 24)
    day, trip, hands_over = start.astimezone(ZONE).replace(hour=0, minute=0), 0, False
    while True:
        trip = max(0, trip - 1)
        if not trip and chance.random() < TRIPS_A_DAY:
            trip, hands_over = chance.randint(*TRIP_DAYS), chance.random() < HANDS_OVER_A_TRIP
        is_swamped, is_weekend = chance.random() < SWAMPED_DAYS, day.weekday() >= 5
        hour = wakes + WEEKEND_LIE_IN * is_weekend
        while hour < sleeps + WEEKEND_LIE_IN * is_weekend:
            works = not is_weekend and 9 <= hour < 18 and not 12 <= hour < 13
            state = "away" if trip else "busy" if works or is_swamped else "free"
            if chance.random() < GLANCES_AN_HOUR[state] * (STEP / timedelta(hours=1)):
                luck = [chance.random() for _ in range(5)]
                yield Glance(day + timedelta(hours=hour), state, trip * hands_over, *luck)
            hour += STEP / timedelta(hours=1)
        day += timedelta(days=1)


@dataclass
class Friend:
    chance: Random  # For his choice of orders.
    unread: list = field(default_factory=list)
    knows: set = field(default_factory=set)
    report: object = None
    owes: str = ""  # "orders", "ready" or nothing.
    remembers: bool = False
    is_chased: bool = False
    finished: datetime | None = None  # In this phase, until he has nudged.

    def look(self, glance: Glance) -> str | None:
        """What he writes, if anything, in answer to his latest report."""
        for mail in self.unread:
            self._read(mail)
        self.unread.clear()
        if self.owes and self.remembers:
            text = self._orders(glance) if self.owes == "orders" else self._word(glance)
            self.remembers = bool(text) or glance.forgets >= FORGETS
            if text:
                self.owes = "" if text.endswith("PRONTO") or AUTOPILOT in text else "ready"
                self.finished = None if self.owes or AUTOPILOT in text else glance.time
            return text
        is_impatient = self.finished and glance.time - self.finished >= PATIENCE
        if is_impatient and NUDGE in self.knows and glance.nudges < NUDGES:
            self.finished = None
            return NUDGE
        return None

    def _read(self, mail) -> None:
        self.remembers = True
        self.knows |= {word for word in (AUTOPILOT, NUDGE) if word in mail.words}
        if mail.is_report:
            self.report, self.is_chased, self.finished = mail, False, None
            self.owes = "orders" if mail.asks_for_orders else ""
        self.is_chased |= mail.is_reminder

    def _orders(self, glance: Glance) -> str | None:
        if glance.acts < PLAYS[glance.state]:
            text = orders_for(self.report.log, self.chance)
            return text.removesuffix("\nPRONTO") if glance.omits < OMITS_READY else text
        if AUTOPILOT not in self.knows:
            return None
        if glance.days_to_hand_over:
            return f"{AUTOPILOT} {glance.days_to_hand_over} DIAS"
        hands_over = self.is_chased and glance.state != "free" and glance.hands_over < HANDS_OVER_A_PHASE
        return AUTOPILOT if hands_over else None

    def _word(self, glance: Glance) -> str | None:
        return "PRONTO" if glance.acts < SENDS_A_WORD else None
