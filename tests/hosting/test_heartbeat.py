"""The dead man's switch."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from moderator.inbox import handle
from moderator.mail.transport import ServerTrouble
from moderator.tick import heartbeat
from tests.hosting.moving import copied, halted
from tests.hosting.operating import command
from tests.hosting.outages import DOWN, Servers
from tests.hosting.playing import dealt, place


class Watchman(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.calls.append(self.path)
        self.server.is_awake.wait()
        with suppress(OSError):
            self.send_response(self.server.answer)
            self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def watchman(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Watchman) as server:
        server.calls, server.answer, server.is_awake = [], 200, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/secret"
        server.is_awake.set()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.is_awake.set()
        server.shutdown()


def test_only_healthy_ticks_call(make_world, watchman, monkeypatch):
    world, servers = dealt(make_world, {"heartbeat": watchman.url}), Servers(monkeypatch)

    def calls(**later):
        watchman.calls.clear()
        world.tick(healthy=False, **later)
        return watchman.calls

    assert calls() == ["/secret"]
    servers.inbox = DOWN
    assert calls() == []
    servers.mend()
    servers.refuse(ServerTrouble("421 slow down", "lost"))
    place(world)
    assert calls() + calls() + calls() == []  # By the third, the server is being left alone.
    servers.mend()
    assert calls(hours=1) == ["/secret"]
    with world.home.alone():
        assert calls() == []
    with monkeypatch.context() as patch:
        patch.delenv("MODERATOR_DEBUG", raising=False)
        patch.setattr(handle, "act", None)
        place(world, players=["Ana"])
        assert calls() + calls() == []


def test_a_home_that_has_stopped_does_not_call(make_world, watchman):
    old = dealt(make_world, {"heartbeat": watchman.url})
    copied(old).tick()
    halted(old)
    assert len(watchman.calls) == 2


def test_a_call_that_fails_is_told_without_its_url(make_world, watchman, monkeypatch):
    world = dealt(make_world, {"heartbeat": watchman.url})
    watchman.answer = 404
    assert command(world, "tick") == (1, "", "moderator: the heartbeat failed: its server answered 404\n")
    watchman.is_awake.clear()
    monkeypatch.setattr(heartbeat, "SECONDS", 0.05)
    assert command(world, "tick").err == "moderator: the heartbeat failed: no answer in 0.05 seconds\n"


@pytest.mark.parametrize(
    ("then", "error"), [("", ""), ("exit 3", "status 3"), ("sleep 60", "did not finish")]
)
def test_a_command_runs_in_the_home(make_world, monkeypatch, then, error):
    world = make_world(heartbeat=f"touch alive; echo noise; {then}")
    monkeypatch.setattr(heartbeat, "SECONDS", 1.0)
    result = command(world, "tick")
    assert (result.status, error in result.err, (world.path / "alive").exists()) == (bool(error), True, True)
