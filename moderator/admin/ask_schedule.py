"""Offers to have a home's ticks run by cron or systemd."""

from collections.abc import Callable
from pathlib import Path

from moderator.admin import scheduling
from moderator.admin.terminal import choose, explain, say
from moderator.errors import ModeratorError


def offer_schedule(home: Path) -> bool:
    """Whether ticks now run by themselves."""
    ways: dict[str, Callable[[Path], None] | None] = {}
    if scheduling.has_cron():
        try:
            if line := scheduling.installed_cron_line(home):
                say(f"\nYour crontab runs its ticks already:\n\n    {line}")
                return True
            ways["Add a line to my crontab"] = _use_cron
        except ModeratorError as error:
            say(f"\nYour crontab is left alone, as {error}")
    if scheduling.has_systemd():
        if scheduling.has_timer(home):
            say(f"\nThe systemd timer {scheduling.timer_name(home)} runs its ticks already.")
            return True
        ways["Install a systemd timer"] = _use_systemd
    say("\nGames move only when the moderator ticks: it reads mail, closes phases and sends reports.")
    while ways and (install := choose("Tick every 2 minutes?", ways | {"No, I will see to it": None})):
        try:
            install(home)
        except (ModeratorError, OSError) as error:
            explain(error)
        else:
            return True
    say(f"\nGive cron this line, with 'crontab -e':\n\n    {scheduling.cron_line(home)}")
    say(f"\nOr keep this running:\n\n    {scheduling.full_command(home)} run")
    return False


def _use_cron(home: Path) -> None:
    scheduling.install_cron_line(home)
    say(
        f"\nAdded. To stop the ticks, delete this line with 'crontab -e':\n\n    {scheduling.cron_line(home)}"
    )


def _use_systemd(home: Path) -> None:
    scheduling.install_timer(home)
    say(
        f"\nInstalled. To stop the ticks:\n\n    systemctl --user disable --now {scheduling.timer_name(home)}"
    )
    if not scheduling.keep_running_after_logout():
        say("\nThey also stop when you log out, until you run:\n\n    sudo loginctl enable-linger $USER")
