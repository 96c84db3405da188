import shutil
import subprocess

import pytest

from moderator.admin import scheduling
from moderator.errors import ModeratorError

ANALYZE = shutil.which("systemd-analyze")
ODD_NAME = 'Ana\'s "100%" $HOME é\\; #1'


def test_other_lines_stay_byte_for_byte_and_ours_is_added_once(machine):
    theirs = b"MAILTO=ana\r\n# caf\xe9 d'Ana\n\n@daily echo it's\n*/2 * * * * moderator --home ~/other tick"
    machine.crontab.write_bytes(theirs)
    homes = [machine.home / "war", machine.home / ODD_NAME]
    for home in homes * 2:
        scheduling.install_cron_line(home)
    ours = "".join(f"\n{scheduling.cron_line(home)}" for home in homes)
    assert machine.crontab.read_bytes() == theirs + f"{ours}\n".encode()


@pytest.mark.parametrize(
    ("lines", "ticks"),
    [
        ("* * * * * moderator --home ~/war tick", True),
        ("*/5 * * * * ~/.local/bin/moderator tick --home=$HOME/war/ >>log 2>&1", True),
        ("* * * * * cd war && python3 -m moderator tick; true", True),
        ("* * * * * MODERATOR_HOME=${HOME}/war moderator tick", True),
        ('MODERATOR_HOME = "HOME/war"\n* * * * * moderator tick', True),
        ("@reboot moderator --home HOME/link run", True),
        ("# * * * * * moderator --home ~/war tick", False),
        ("* * * * * moderator --home ~/war2 tick", False),
        ("* * * * * cd war && moderator --home /elsewhere tick", False),
        ("@daily moderator --home ~/war backup ~/war.zip", False),
    ],
)
def test_a_line_of_his_own_is_known(machine, lines, ticks):
    (machine.home / "link").symlink_to("war")
    before = lines.replace("HOME/link", f"{machine.home}/link").replace('"HOME', f'"{machine.home}') + "\n"
    machine.crontab.write_text(before)
    home = machine.home / "war"
    assert bool(scheduling.installed_cron_line(home)) == ticks
    scheduling.install_cron_line(home)
    assert machine.crontab.read_text() == before + ("" if ticks else f"{scheduling.cron_line(home)}\n")


def test_a_line_whose_program_has_gone_is_replaced(machine):
    home = machine.home / "war"
    other = f"* * * * * {machine.home}/gone/bin/moderator --home ~/other tick\n"
    machine.crontab.write_text(other.replace("other", "war") + other)
    assert scheduling.installed_cron_line(home) == ""
    scheduling.install_cron_line(home)
    assert machine.crontab.read_text() == f"{other}{scheduling.cron_line(home)}\n"


@pytest.mark.parametrize("step", ["-l", "-"])
def test_a_crontab_that_fails_is_left_alone(machine, step):
    machine.crontab.write_text("@daily true\n")
    (machine.home / f"crontab-{step}-fails").touch()
    with pytest.raises(ModeratorError, match="not allowed"):
        scheduling.install_cron_line(machine.home / "war")
    assert machine.crontab.read_text() == "@daily true\n"


def test_each_home_has_a_timer_of_its_own(machine):
    homes = [machine.home / "war", machine.home / "old/war"]
    for home in homes:
        assert not scheduling.has_timer(home)
        scheduling.install_timer(home)
    assert all(map(scheduling.has_timer, homes))
    assert len(list((machine.home / ".config/systemd/user").iterdir())) == 4
    asked = (machine.home / "systemctl.log").read_text().splitlines()
    assert asked[:2] == ["--user daemon-reload", f"--user enable --now {scheduling.timer_name(homes[0])}"]


@pytest.mark.skipif(not ANALYZE, reason="systemd-analyze is not installed")
@pytest.mark.parametrize("name", ["war", ODD_NAME])
def test_systemd_takes_the_units(machine, name):
    scheduling.install_timer(machine.home / name)
    units = sorted((machine.home / ".config/systemd/user").iterdir())
    apart = machine.environment | {"XDG_RUNTIME_DIR": str(machine.home)}
    command = [ANALYZE, "--user", "--man=no", "--generators=no", "verify", *units]
    done = subprocess.run(command, env=apart, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
