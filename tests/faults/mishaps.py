"""What goes wrong with the host besides kills, and what its operator then does: only what the errors say."""

import shlex
import shutil
from datetime import timedelta

from tests.faults.ticks import Tick
from tests.hosting.operating import run

_PAGE = 4096


class Mishaps:
    def __init__(self, ordeal):
        self._ordeal, self._chance, self._figures = ordeal, ordeal.chance, ordeal.figures
        self._pack, self._backups = [], []

    def back_up(self):
        self._backups.append(self._ordeal.path.with_name(f"backup{len(self._backups)}.zip"))
        self._ordeal.command("backup", str(self._backups[-1]))

    def forget_backups(self):
        self._backups = []
        self.back_up()

    def strike(self):
        kinds = [self._damage, self._lose, self._restore, self._copy, self._jump]
        self._pack = self._pack or self._chance.sample(kinds, len(kinds))
        self._pack.pop()()

    def _tick(self, path=None, error=timedelta()):
        self._figures["ticks"] += 1
        return Tick(path or self._ordeal.path, self._ordeal.now + error).wait()

    def _status(self):
        return run("--home", self._ordeal.path, "--now", self._ordeal.now.isoformat(), "status").err

    def _jump(self):
        for days in self._chance.sample([365, -365, 3650], 2):
            tick = self._tick(error=timedelta(days))
            assert "clock reads" in tick.errors or not self._ordeal.has_running_clocks(), tick.errors
            self._figures["ticks with the clock years off"] += 1
            self._ordeal.expect_health(self._tick())

    def _damage(self):
        database = self._ordeal.path / "moderator.db"
        self._status()  # Or a killed tick's write-ahead log could hide the page.
        while "is damaged" not in (error := self._status()):
            with database.open("r+b") as file:
                file.seek(self._chance.randrange(database.stat().st_size // _PAGE) * _PAGE)
                file.write(bytes(_PAGE))
            self._figures["pages wiped"] += 1
        self._figures["damaged databases"] += 1
        self._tick()  # Cron does not wait for the operator.
        if error in self._status():  # Or the page held only what was due to be forgotten.
            self._obey(error)
            self._recover()

    def _lose(self):
        if self._chance.random() < 0.5:  # Its last reports leave, and neither log nor answer tells of them.
            Tick(self._ordeal.path, self._ordeal.now, "sent, not marked", self._chance.randint(1, 12)).wait()
        database = self._ordeal.path / "moderator.db"
        database.unlink() if self._chance.random() < 0.5 else database.write_bytes(b"")
        self._figures["databases deleted or emptied"] += 1
        self._obey(self._tick().errors)
        self._recover()

    def _restore(self):
        path = self._new_place()
        assert run("restore", self._chance.choice(self._backups), path).status == 0
        self._figures["backups restored beside a running home"] += 1
        self._move_to(path)

    def _copy(self):
        self._figures["homes copied"] += 1
        self._move_to(shutil.copytree(self._ordeal.path, self._new_place()))

    def _new_place(self):
        return self._ordeal.path.with_name(f"home{self._figures['ticks']}")

    def _move_to(self, path):
        old, self._ordeal.path = self._ordeal.path, path
        self._recover()
        assert "another home has taken over" in self._tick(old).errors
        shutil.rmtree(old)

    def _recover(self):
        Tick(self._ordeal.path, self._ordeal.now, "in a transaction", self._chance.randint(1, 200)).wait()
        self._tick_and_proceed()
        self._ordeal.let_them_read()  # Their answers to the old home's last reports may stop it once more.
        self._tick_and_proceed()
        self.forget_backups()  # A recovered home draws new secrets, so older ones would give other dice.

    def _tick_and_proceed(self):
        if "Nothing has been sent" in (tick := self._tick()).errors:
            assert "MAY DIFFER" not in tick.errors, tick.errors
            self._figures["recoveries that waited for `proceed`"] += 1
            self._obey(tick.errors)
            tick = self._tick()
        self._ordeal.expect_health(tick)

    @staticmethod
    def _obey(error):
        assert run(*shlex.split(error.rpartition(": moderator ")[2])).status == 0, error
