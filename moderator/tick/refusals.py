"""Decides whose fault a refused mail is. A recipient is blamed only on evidence.

The evidence is the server's own words, or that other mail passes. Without it the mail is kept as if it had
not been tried, so that its game's clock waits, and the trouble is the account's.
"""

from typing import NamedTuple

from moderator.game.undelivered import put_off, tell_of_undelivered
from moderator.home.home import Home
from moderator.mail.address import ascii_domain
from moderator.mail.refusals import cause_of
from moderator.mail.transport import ServerTrouble, Undelivered
from moderator.store.rows import Outgoing

_MOST_KEPT = 8  # In one tick, before the server is left alone.


class _Kept(NamedTuple):
    mail: Outgoing
    refusal: Undelivered
    passes: int  # How many mails had passed by then.


class Refusals:
    """Those of one tick. The caller saves each mail that he passes in."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._passed: list[Outgoing] = []
        self._kept: dict[int, _Kept] = {}

    @property
    def resting(self) -> tuple[int, ...]:
        """The mails that it would be no use to try again in this tick."""
        return tuple(key for key, kept in self._kept.items() if not self._others_pass(kept.mail, kept.passes))

    @property
    def are_many(self) -> bool:
        return len(self.resting) >= _MOST_KEPT

    def note_pass(self, mail: Outgoing) -> None:
        self._kept.pop(mail.id, None)
        self._passed.append(mail)

    def note(self, mail: Outgoing, refusal: Undelivered) -> None:
        earlier = self._kept.pop(mail.id, None)
        is_confirmed = bool(mail.trouble) and self._others_pass(mail, earlier.passes if earlier else 0)
        mail.trouble = str(refusal)
        if refusal.blame == "recipient" or mail.refusals or is_confirmed or self._is_known_for(mail, refusal):
            self._blame(mail, refusal)
        else:
            self._kept[mail.id] = _Kept(mail, refusal, len(self._passed))
            if mail.report:
                mail.raw = b""  # It is written afresh, with the deadline of the day when it leaves.

    def settle(self) -> None:
        """Raises, if mail is still kept and it is not just one person's while other people's has passed."""
        kept, self._kept = list(self._kept.values()), {}
        if not kept:
            return
        refused = {each.mail.recipient for each in kept}
        served = {mail.recipient for mail in self._passed if mail.kind != "alert"} - refused
        if len(refused) > 1 or not served or any(each.refusal.blame == "account" for each in kept):
            raise ServerTrouble(
                f"the SMTP server will not send this account's mail: {kept[0].refusal}", "refused"
            )
        with self._home.store.transaction():
            for mail, refusal, _ in kept:
                self._blame(mail, refusal)
                self._home.store.outbox.save(mail)

    def _others_pass(self, mail: Outgoing, since: int) -> bool:
        """Mail to our own domain proves nothing of other domains: a server that will not relay takes it."""
        own, his = ascii_domain(self._home.config.address), ascii_domain(mail.recipient)
        others = (each.recipient for each in self._passed[since:] if each.recipient != mail.recipient)
        return any(own == his or ascii_domain(recipient) != own for recipient in others)

    def _is_known_for(self, mail: Outgoing, refusal: Undelivered) -> bool:
        blamed = self._home.store.outbox.put_off(1) if refusal.blame == "unclear" else []
        return any(each.recipient == mail.recipient for each in blamed)

    def _blame(self, mail: Outgoing, refusal: Undelivered) -> None:
        """Only the server's own words give a mail up at once."""
        put_off(mail, self._home.now(), for_good=refusal.permanent and refusal.blame == "recipient")
        if refusal.permanent or mail.status == "dead":
            tell_of_undelivered(self._home, mail, cause_of(mail.trouble))
