from pathlib import Path

import pytest

from tests.admin.machine import Machine
from tests.admin.mocks import MockDns, MockWeb, make_certificate
from tests.offline import use_test_names


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("web"))


@pytest.fixture
def web(certificate, dovecot, tmp_path_factory, monkeypatch):
    """Every HTTPS request comes here. It and Dovecot are trusted, and nobody else."""
    trusted = tmp_path_factory.mktemp("trusted") / "authorities.pem"
    trusted.write_text(certificate.read_text() + Path(dovecot.authority).read_text())
    use_test_names(monkeypatch)
    with MockWeb(certificate) as server:
        monkeypatch.setenv("OFFLINE_WEB", str(server.server_address[1]))
        monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(trusted))
        yield server


@pytest.fixture
def dns(monkeypatch):
    with MockDns() as server:
        monkeypatch.setenv("OFFLINE_DNS", str(server.server_address[1]))
        yield server


@pytest.fixture
def machine(dovecot, tmp_path, monkeypatch):
    """After Dovecot, which needs the real PATH to start."""
    machine = Machine(tmp_path)
    monkeypatch.delenv("MODERATOR_HOME", raising=False)
    monkeypatch.chdir(machine.home)
    for name, value in machine.environment.items():
        monkeypatch.setenv(name, value)
    return machine
