"""Keeps a process on loopback: names resolve only to the mocks, and never through the system.

Every test runs so. `python -m tests.offline ARGUMENTS` is `moderator ARGUMENTS` under the same rule,
with the mocks' ports in OFFLINE_WEB and OFFLINE_DNS.
"""

import os
import socket
import sys

import dns.resolver
import pytest

_resolve = socket.getaddrinfo


def _getaddrinfo(host, port, *arguments, **options):
    if port == 443 and (web := os.environ.get("OFFLINE_WEB")):
        return _resolve("127.0.0.1", int(web), *arguments, **options)
    if host not in ("localhost", "127.0.0.1", "::1"):
        raise socket.gaierror(socket.EAI_NONAME, "tests resolve no names")
    return _resolve("127.0.0.1" if host == "localhost" else host, port, *arguments, **options)


def _resolver():
    resolver = dns.resolver.Resolver(configure=False)
    if port := os.environ.get("OFFLINE_DNS"):
        resolver.port = int(port)
        resolver.nameservers = ["127.0.0.1"]
    return resolver


def go_offline(patch):
    patch.setattr(socket, "getaddrinfo", _getaddrinfo)
    patch.setattr(dns.resolver, "get_default_resolver", _resolver)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        patch.delenv(name)


def use_test_names(patch):
    patch.setattr("moderator.admin.discovery.DIRECTORY", "https://directory.test/v1.1")
    patch.setattr("moderator.home.microsoft.LOGIN_SERVER", "https://login.test")


if __name__ == "__main__":
    go_offline(pytest.MonkeyPatch())
    use_test_names(pytest.MonkeyPatch())
    from moderator.admin import mending
    from moderator.cli.main import main

    mending.PATIENCE = 2
    sys.exit(main())
