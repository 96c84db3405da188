import select
import socket
from pathlib import Path

import pytest

from moderator.admin import discovery
from moderator.admin.discovery import discover
from moderator.home.config import checked
from moderator.home.providers import PROVIDERS
from tests.admin.mocks import autoconfig

ADDRESS = "war@clube.test"
OWN = "autoconfig.clube.test/mail/config-v1.1.xml"
WELL_KNOWN = "clube.test/.well-known/autoconfig/mail/config-v1.1.xml"
DIRECTORY = "directory.test/v1.1/clube.test"
IMAP = ("imap", "imap.clube.test", 993, "SSL", "%EMAILADDRESS%")
SMTP = ("smtp", "smtp.clube.test", 587, "STARTTLS", "%EMAILADDRESS%")
URLS = ("imaps://imap.clube.test:993", "smtp://smtp.clube.test:587")

pytestmark = pytest.mark.usefixtures("web", "dns")


def servers():
    return [(found.provider.imap, found.provider.smtp) for found in discover(ADDRESS)]


@pytest.mark.parametrize("name", PROVIDERS)
def test_every_preset_makes_good_settings(name):
    config = checked({"address": ADDRESS, **PROVIDERS[name].settings(ADDRESS)}, Path())
    assert "{" not in config.imap + config.smtp
    assert (config.smtp_server.scheme, config.smtp_server.port) in (("smtps", 465), ("smtp", 587))


@pytest.mark.parametrize(
    ("address", "host", "users", "quota", "plus"),
    [
        ("war@gmail.com", "imap.gmail.com", ("war@gmail.com", "war@gmail.com"), 500, True),
        ("war@me.com", "imap.mail.me.com", ("war", "war@me.com"), 1000, True),
        ("war@uol.com.br", "imap.uol.com.br", ("war", "war"), 0, True),
        ("war@yahoo.com.br", "imap.mail.yahoo.com", ("war@yahoo.com.br",) * 2, 0, False),
        ("war@hotmail.com.br", "outlook.office365.com", ("war@hotmail.com.br",) * 2, 300, True),
    ],
)
def test_a_known_domain_needs_no_look_up(web, dns, address, host, users, quota, plus):
    (found,) = discover(address)
    config = checked({"address": address, **found.provider.settings(address)}, Path())
    assert (config.imap_server.host, config.daily_quota, config.plus_addressing) == (host, quota, plus)
    assert (config.imap_server.user, config.smtp_server.user) == users
    assert web.asked + dns.asked == []


@pytest.mark.parametrize("place", [OWN, WELL_KNOWN, DIRECTORY])
def test_autoconfig_is_asked_in_order_and_no_further(web, dns, place):
    web.pages[place] = autoconfig(IMAP, SMTP)
    found = next(discover(ADDRESS))
    assert ((found.provider.imap, found.provider.smtp), found.source) == (URLS, place.partition("/")[0])
    assert web.asked == [OWN, WELL_KNOWN, DIRECTORY][: len(web.asked)]
    assert (web.asked[-1], dns.asked) == (place, [])


def test_pop_and_plain_text_are_passed_over_and_placeholders_filled(web):
    web.pages[OWN] = autoconfig(
        ("pop3", "pop.clube.test", 995, "SSL", "x"),
        ("imap", "imap.clube.test", 143, "plain", "x"),
        ("imap", "Mail.%EMAILDOMAIN%", 143, "STARTTLS", "%EMAILLOCALPART%"),
        ("smtp", "mail.clube.test", 465, "SSL", "a/b@c"),
    )
    assert servers() == [("imap://war@mail.clube.test:143", "smtps://a%2Fb%40c@mail.clube.test:465")]


@pytest.mark.parametrize(
    "page",
    [
        "<html><body>Welcome",
        "<html/>",
        '<?xml version="1.0" encoding="nonsense"?><a/>',
        (500, "Oops"),
        (302, f"https://{OWN}"),
        autoconfig(IMAP),
        autoconfig(("imap", "imap.clube.test/x@other.test", 993, "SSL", ""), SMTP),
        autoconfig(("imap", "imap.clube.test", 99999, "SSL", ""), SMTP),
        autoconfig(("imap", "imap.clube.test", 993, "SSL", "a\nb"), SMTP),
        " " * 200_000 + autoconfig(IMAP, SMTP),
    ],
    ids=range(10),
)
def test_a_useless_page_is_passed_over(web, page):
    web.pages |= {OWN: page, DIRECTORY: autoconfig(IMAP, SMTP)}
    assert [found.source for found in discover(ADDRESS)] == ["directory.test"]


def test_a_redirect_is_followed_only_to_https(web):
    web.pages |= {OWN: (302, "https://www.clube.test/new"), "www.clube.test/new": autoconfig(IMAP, SMTP)}
    assert servers() == [URLS]
    with socket.create_server(("127.0.0.1", 0)) as plain:
        web.pages[OWN] = (302, f"http://127.0.0.1:{plain.getsockname()[1]}/new")
        assert servers() == []
        assert not select.select([plain], [], [], 0)[0]


def test_a_page_under_a_wrong_certificate_is_not_read(web):
    web.pages["autoconfig.other.test/mail/config-v1.1.xml"] = autoconfig(IMAP, SMTP)
    assert list(discover("war@other.test")) == []
    assert web.asked == ["directory.test/v1.1/other.test"]


def test_a_known_host_brings_its_providers_ways(web):
    web.pages[OWN] = autoconfig(("imap", "outlook.office365.com", 993, "SSL", ""), SMTP)
    assert next(discover(ADDRESS)).provider.is_microsoft


@pytest.mark.parametrize(
    ("exchanger", "name"),
    [
        ("ASPMX.L.GOOGLE.COM.", "workspace"),
        ("clube-test.mail.protection.outlook.com.", "outlook"),
        ("eur.olc.protection.outlook.com.", "outlook.com"),
        ("in1-smtp.messagingengine.com.", "fastmail"),
        ("mx.zoho.eu.", "zoho.eu"),
        ("mx.core.locaweb.com.br.", "locaweb"),
        ("mx.notgoogle.com.", None),
        (".", None),
    ],
)
def test_the_first_exchanger_names_the_provider(dns, exchanger, name):
    dns.records["clube.test", "MX"] = ["20 mta.yahoodns.net.", f"10 {exchanger}"]
    assert [found.provider for found in discover(ADDRESS)] == ([PROVIDERS[name]] if name else [])


@pytest.mark.parametrize("host", ["hospeda.test", "hospeda.com.test"])
def test_an_unknown_exchangers_domain_is_sought_in_the_directory(web, dns, host):
    dns.records["clube.test", "MX"] = [f"10 mx1.in.{host}."]
    web.pages[f"directory.test/v1.1/{host}"] = autoconfig(IMAP, SMTP)
    assert servers() == [URLS]


def test_service_records_go_by_priority_and_a_dot_means_none(dns):
    dns.records |= {
        ("_imaps._tcp.clube.test", "SRV"): ["5 9 993 spare.clube.test.", "0 1 993 imap.clube.test."],
        ("_imap._tcp.clube.test", "SRV"): ["0 1 143 imap.clube.test."],
        ("_submissions._tcp.clube.test", "SRV"): ["0 0 0 ."],
        ("_submission._tcp.clube.test", "SRV"): ["0 1 587 smtp.clube.test."],
    }
    assert servers() == [URLS]


def test_a_silent_name_server_is_given_up(dns, monkeypatch):
    monkeypatch.setattr(discovery, "SECONDS", 0.2)
    dns.records["clube.test", "MX"] = None
    assert servers() == []
    assert ("_imaps._tcp.clube.test", "SRV") in dns.asked


def test_with_no_network_nothing_is_found(web, dns, monkeypatch):
    monkeypatch.delenv("OFFLINE_WEB")
    monkeypatch.delenv("OFFLINE_DNS")
    web.pages[OWN] = autoconfig(IMAP, SMTP)
    assert servers() + web.asked + dns.asked == []
