"""Fixtures for the real programs that tests drive. Where one is absent its tests skip, except in CI."""

import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.offline import go_offline
from tests.postfix import Postfix, postfix_is_missing
from tests.servers import Dovecot, dovecot_is_missing

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def offline():
    with pytest.MonkeyPatch.context() as patch:
        go_offline(patch)
        yield


def _do_without(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI must not skip", pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def dovecot_server():
    if reason := dovecot_is_missing():
        _do_without(reason)
    with Dovecot() as server:
        yield server


@pytest.fixture
def dovecot(dovecot_server, monkeypatch):
    """The session's server: running even if the last test stopped it, and trusted during this test only."""
    dovecot_server.start()
    for name, value in dovecot_server.environment.items():
        monkeypatch.setenv(name, value)
    return dovecot_server


@pytest.fixture
def postfix():
    if reason := postfix_is_missing():
        _do_without(reason)
    with Postfix() as server:
        yield server


@pytest.fixture(scope="session")
def chromium():
    """The browser's path, for Playwright's executable_path."""
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return next(found, None) or _do_without("Chromium is not installed")
