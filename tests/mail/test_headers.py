import pytest

from moderator.mail.headers import read_headers
from tests.mail.making import raw_mail, read

ANA = "From: ana@example.org\n"


def headers(text):
    return read_headers(f"{text}\n\nPeru 2".encode())


@pytest.mark.parametrize(
    ("value", "name", "address"),
    [
        ("Ana <Ana@Example.org>", "Ana", "ana@example.org"),
        ("Silva, Ana <ana@example.org>", "Silva, Ana", "ana@example.org"),
        ('"bia@example.org" <ana@example.org>', "bia@example.org", "ana@example.org"),
        ("ana@example.org (Ana)", "Ana", "ana@example.org"),
        ("=?utf-8?q?Jo=C3?=\n =?utf-8?q?=A3o?= <j@example.org>", "João", "j@example.org"),
        ("=?utf-8?q?a=0D=0ABcc=3A_x?= <j@example.org>", "a Bcc: x", "j@example.org"),
        ("ana@example.org, bia@example.org", "", ""),
        ("ana@example.org\nFrom: bia@example.org", "", ""),
        ("Ana <ana@example.org", "Ana", ""),
    ],
)
def test_sender(value, name, address):
    found = headers(f"From: {value}")
    assert (found.sender_name, found.sender) == (name, address)


def test_recipients_and_references():
    found = headers(
        f"{ANA}To: War <war+t@example.org>\nCc: amigos: b@example.org;\nDelivered-To: war+t@example.org\n"
        "Message-ID: 4@x\nIn-Reply-To: <3@x>\nReferences: <1@x>\n <2\n @x> <3@x>\nSubject: =?latin1?b?T2zh?="
    )
    assert found.recipients == ("war+t@example.org", "b@example.org")
    assert found.delivered_to == ("war+t@example.org",)
    assert (found.message_id, found.references, found.subject) == (
        "<4@x>",
        ("<3@x>", "<2@x>", "<1@x>"),
        "Olá",
    )


@pytest.mark.parametrize(
    ("results", "server", "trusted"),
    [
        ("mx.test; spf=pass; dmarc=pass (p=NONE) header.from=example.org", "mx.test", True),
        ("spf=pass (ok) smtp.mailfrom=example.org; dmarc=pass header.from=example.org;", "outlook", True),
        ("mx.test; dmarc=pass header.from=example.org", "mx.other", False),
        ("mx.test; dmarc=fail header.from=example.org", "mx.test", False),
        ("mx.test; dmarc=pass header.from=example.com", "mx.test", False),
        ("mx.test; spf=fail (; dmarc=pass header.from=example.org )", "mx.test", False),
        ('mx.test; spf=fail a="; dmarc=pass header.from=example.org "', "mx.test", False),
        (
            "mx.test; none\nAuthentication-Results: mx.test; dmarc=pass header.from=example.org",
            "mx.test",
            False,
        ),
    ],
)
def test_authentication(results, server, trusted):
    assert headers(f"Authentication-Results: {results}\n{ANA}").authenticated_by(server) is trusted


PASS = "dmarc=pass header.from=example.org"
AR = "Authentication-Results:"


def received(host, protocol="ESMTPS"):
    return f"Received: from out.example.org ([192.0.2.1])\n by {host} with {protocol} id 7; 1 Jul"


PROVIDERS = {
    "mx.google.com": [
        "Received: by 2002:a05:1:2 with SMTP id x",
        received("mx.google.com"),
        "Received-SPF: pass",
        f"{AR} mx.google.com;\n dkim=pass header.i=@example.org;\n VERDICT",
    ],
    "outlook": [
        received("cp1.lamprd80.prod.outlook.com", "HTTPS"),
        f"{AR} spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org; VERDICT;compauth=pass",
        received("bn2.mail.protection.outlook.com", "Microsoft SMTP Server"),
    ],
    "mx.microsoft.com": [received("cp1.prod.outlook.com", "HTTPS"), f"{AR} mx.microsoft.com 1; VERDICT"],
    "icloud.com": [
        received("p59-mailgateway-1", "SMTP"),
        received("st11p00im-smtpin012.me.com"),
        f"{AR} bimi.icloud.com; bimi=none",
        "X-ARC-Info: arc=none",
        f"{AR} dmarc.icloud.com; VERDICT",
        f"{AR} spf.icloud.com; spf=pass",
        "Received-SPF: pass",
    ],
    "mx1.messagingengine.com": [
        received("mailmx.nyi.internal"),
        f"{AR} mx6.messagingengine.com; x-ptr=pass",
        f"{AR} mx6.messagingengine.com; arc=none",
        f"{AR} mx6.messagingengine.com; dkim=pass; VERDICT",
        received("mx6.messagingengine.com"),
    ],
    "yahoo.com": [
        received("atlas216.free.mail.bf1.yahoo.com", "HTTPS"),
        f"{AR} atlas216.free.mail.bf1.yahoo.com; spf=pass; VERDICT;",
    ],
    "zohomail.com": [f"{AR} mx.zohomail.eu; dkim=pass; VERDICT", received("mx.zohomail.eu")],
    "mail.test": [
        received("mail.test", "LMTP"),
        f"{AR} mail.test; dkim=pass",
        f"{AR} mail.test; VERDICT",
        received("mail.test"),
    ],
}


@pytest.mark.parametrize("server", PROVIDERS)
def test_each_providers_own_verdict_counts_and_no_senders(server):
    def is_trusted(verdict, senders_own=""):
        block = "\n".join(PROVIDERS[server]).replace("VERDICT", verdict)
        return headers(f"{block}\n{senders_own}{ANA}").authenticated_by(server)

    assert is_trusted(PASS)
    assert is_trusted("dmarc=pass(p=NONE sp=NONE) header.from=<ana@example.org>")
    # He may copy all that the provider writes, or only its last word.
    whole = [line.replace("VERDICT", PASS) + "\n" for line in PROVIDERS[server]]
    for forged in ("".join(whole), *(line for line in whole if PASS in line)):
        assert not is_trusted("dmarc=fail header.from=example.org", forged)
        assert not is_trusted("iprev=pass", forged)


@pytest.mark.parametrize("server", PROVIDERS)
def test_where_the_host_writes_no_verdict_the_topmost_is_not_trusted(server):
    forged = "\n".join(PROVIDERS[server]).replace("VERDICT", PASS)
    for host in (received("mail.test"), f"{received('mail.test', 'LMTP')}\n{received('mail.test')}"):
        assert not headers(f"{host}\n{forged}\n{ANA}").authenticated_by(server)


@pytest.mark.parametrize(
    ("fields", "automatic"),
    [
        ("Auto-Submitted: auto-replied (vacation)", True),
        ("X-Autoreply: yes", True),
        ("Return-Path: <>", True),
        ("Precedence: Bulk", True),
        ("List-Id: <war.example.org>", True),
        ("List-Unsubscribe: <mailto:a@example.org>", True),
        ("Content-Type: multipart/report; report-type=disposition-notification", True),
        ("Content-Disposition: reaction", True),
        ("From: MAILER-DAEMON@example.org", True),
        ("Subject: =?utf-8?q?Resposta_autom=C3=A1tica:_[copa]?=", True),
        ("Subject: Lida: [copa] Rodada 3", True),
        ("Auto-Submitted: no", False),
        ("X-Auto-Response-Suppress: All\nDisposition-Notification-To: ana@example.org", False),
        ("List-Unsubscribe: <mailto:a@example.org>\nIn-Reply-To: <1@x>", False),
        ("Subject: Re: Resposta automática: [copa]", False),
    ],
)
def test_automatic(fields, automatic):
    raw = f"{fields}\n{ANA}\nPeru 2".encode()
    assert read_headers(raw).automatic is read(raw).automatic is automatic
    assert read(raw).lines == (() if automatic else ("Peru 2",))


@pytest.mark.parametrize(
    "raw",
    [
        raw_mail(
            "--b\n\nPeru 2\n--b\nContent-Type: message/delivery-status\n\nx", "multipart/mixed; boundary=b"
        ),
        raw_mail("[like]  Ana Exemplo reagiu à sua mensagem:\n________\nPeru 2"),
    ],
)
def test_automatic_mail_that_only_its_body_gives_away(raw):
    assert read(raw).automatic
