"""How often things may happen. Each limit keeps a forger, a robot or one player from spending the mailbox."""

from datetime import timedelta
from typing import NamedTuple

from moderator.home.home import Home


class Limit(NamedTuple):
    name: str  # Stored with each occasion, so it never changes.
    most: int = 1
    days: int | None = 1  # None is for as long as occasions are remembered.

    def allows(self, home: Home, *subjects: object) -> bool:
        """Counts one more occasion for these subjects, unless they have had the most already."""
        key, now = self._key(subjects), home.now()
        if home.store.count_occasions(key, now - timedelta(self.days) if self.days else None) >= self.most:
            return False
        home.store.add_occasion(key, now)
        return True

    def refund(self, home: Home, *subjects: object) -> None:
        home.store.drop_occasion(self._key(subjects))

    def _key(self, subjects: tuple[object, ...]) -> str:
        return " ".join(map(str, (self.name, *subjects)))


# Replies to one person. Each kind has its own count: a forger cannot spend what real mail needs.
REPLIES = {
    "reply": 40,
    "question": 20,  # About mail of his that is held.
    "idle": 5,  # To mail in which nothing was understood.
    "tokenless_question": 10,
    "tokenless": 10,
    "stopped": 1,
}

# Under a daily quota. For each class, the most urgent first: the percentage that it leaves to those above.
QUOTA_KEPT = {
    "alert": 0,
    "report": 0,
    "warning": 10,
    "receipt": 20,
    "chatter": 25,
    "watcher": 30,
    "courtesy": 35,
}
KEPT_PAST_A_BUDGET = 40  # So much more.
# In each class a game's budget is an equal part of the quota, and a sender's a part of a game's.
SENDERS_A_GAME, MOST_BUDGETS = 4, 20
BUDGET_WAIT = timedelta(hours=3)  # The longest that a budget holds back a report or chatter.
COURTESY_WAIT = timedelta(days=2)  # Then it is dropped.

# What one person may do.
GAMES = Limit("create", 5)
CODES = Limit("code", 3)
INVITATIONS = Limit("host", 20)
MESSAGES = Limit("note", 30)  # In one game.
MESSAGES_IN_A_ROW, A_REPEAT_COUNTS = 10, 5  # With no orders between, before he must show that he is no robot.
LOUD_COMMANDS = Limit("loud", 12)  # In one game: those that mail everyone, or a whole report.
UNANSWERED_NUDGE = Limit("nudging", days=None)  # In one phase: CUTUCAR again gets an answer.
NUDGE_EXPLAINED = Limit("nudge explained", days=None)  # In one game.
HELD_ORDERS_RECALLED = Limit("held orders", days=None)  # In one step, or a forger could keep it open.
HELD_LIFE = timedelta(days=7)  # Of a mail that waits for his answer.
# To see a receipt that inferred, dropped or chose something, before the step can close early on it.
TIME_TO_CHECK = timedelta(minutes=15)
WAIT_FOR_GUESTS = timedelta(days=2)  # From the last invitation, until its creator is told who is silent.
TALK_AFTER_THE_END = timedelta(days=7)  # From when one more phase would have closed.
AUTOPILOT_DAYS = 14  # At a time.
VOTE_DAYS = 3  # A vote stands so long, or to the deadline if that is later.
PAUSE_DAYS, DELAY_DAYS = 7, 30  # A creator's: one pause, and all his pauses and extensions in a game.

# What one person may be sent unasked.
NUDGE = Limit("nudge", days=None)  # In one phase.
NUDGE_FOR_READY = Limit("nudge for ready", days=None)  # In one phase.
HELD_MESSAGE_NOTICE = Limit("held message", days=None)  # In one report.
INVITATION_TO_A_SEAT = Limit("invitation", days=None)
INVITATIONS_TO_A_GUEST = Limit("guest", 3, days=30)  # Who has never played here.
TOKEN_WARNINGS = Limit("impostor", 3)
TOKEN_WARNING_ABOUT_A_SENDER = Limit("impostor")
BORROWED_TOKEN_WARNINGS = Limit("borrowed", 3)

# Forged senders must not spend the mailbox's quota, or its good name.
STRANGERS = Limit("strangers", 50)  # All of them together.
KNOCK = Limit("knock")
TURNING_AWAY = Limit("stranger", days=None)  # Never forgotten.

# The moderator's own.
OUTAGE_ALERT = Limit("outage", days=None)
FAILED_MAIL_ALERT = Limit("failed mail", days=None)
DEAD_ADDRESS_ALERT = Limit("dead", days=None)
ACCOUNT_ALERT = Limit("account")
QUOTA_ALERT = Limit("quota", days=None)
WITHHELD_ALERT = Limit("withheld", days=None)
UNDELIVERED_NOTICE = Limit("undelivered", days=7)  # To a creator, about one player and one cause.
BOUNCE = Limit("bounce", days=None)  # One that is fetched again counts once.
EXTENSION_FOR_A_FAILURE = Limit("failed", days=None)  # In one step.
FATAL_WORK_ALERT = Limit("fatal", days=None)
CLOCK_ALERT = Limit("clock")
TIDYING = Limit("tidy")
