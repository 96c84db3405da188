"""Each way that a server fails must be told apart: the outbox waits, retries or gives up by it."""

import pytest
from msgspec import structs

from moderator.home.config import open_inbox, open_outlet
from moderator.mail.imap import ImapInbox, junk_folders
from moderator.mail.smtp import SmtpOutlet
from moderator.mail.transport import ServerTrouble, Undelivered
from tests.mock_servers import USER, MockImap, MockSmtp, SilentServer

RAW = b"Subject: hello\r\n\r\nhello\r\n"
ONE_WAITING = {
    "EXAMINE": ["* OK [UIDVALIDITY 7] ok\r\n* OK [UIDNEXT 2] ok\r\nTAG OK done"],
    "SEARCH": ["* SEARCH 1\r\nTAG OK done"],
}
LISTED = '* 1 FETCH (UID 1 INTERNALDATE "01-Jul-2026 09:00:00 -0300" RFC822.SIZE 9)\r\nTAG OK done'
HEADERS = "* 1 FETCH (UID 1 BODY[HEADER]<0> {10}\r\nSubject: a)\r\nTAG OK done"


def use(link):
    with link:
        return link.poll("", bool, 9) if isinstance(link, ImapInbox) else link.send(USER, USER, RAW)


def trouble(link):
    with pytest.raises(ServerTrouble) as caught:
        use(link)
    return caught.value


@pytest.mark.parametrize("opener", [open_inbox, open_outlet])
def test_a_wrong_password(dovecot, tmp_path, monkeypatch, opener):
    monkeypatch.setenv("MODERATOR_PASSWORD", "not-this-one")
    failure = trouble(opener(tmp_path, dovecot.make_home(tmp_path)))
    assert failure.kind == "login"
    assert "Authentication failed" in str(failure)
    assert "not-this-one" not in str(failure)


@pytest.mark.parametrize(
    ("opener", "scheme"), [(open_inbox, "smtp"), (open_outlet, "smtp"), (open_outlet, "smtps")]
)
def test_an_unknown_certificate(dovecot, tmp_path, monkeypatch, opener, scheme):
    config = dovecot.make_home(tmp_path, smtp=dovecot.smtp_url(USER, scheme))
    use(opener(tmp_path, config))
    monkeypatch.delenv("SSL_CERT_FILE")
    assert trouble(opener(tmp_path, config)).kind == "certificate"


def test_tls_on_a_starttls_port(dovecot, tmp_path):
    config = dovecot.make_home(tmp_path)
    config = structs.replace(config, smtp=config.smtp.replace("smtp:", "smtps:"))
    assert "does the port go with the scheme?" in str(trouble(open_outlet(tmp_path, config)))


def test_no_password_is_sent_without_starttls(dovecot):
    with MockSmtp(dovecot, tls=False) as server:
        assert "STARTTLS" in str(trouble(SmtpOutlet(server.account(scheme="smtp"))))
    assert server.commands == ["EHLO"]


@pytest.mark.parametrize(
    ("recipient", "permanent"),
    [("tempfail@example.org", False), ("nosuchuser@example.org", True), ("joão@example.org", True)],
)
def test_a_refused_recipient_stops_nobody_else(dovecot, tmp_path, recipient, permanent):
    config, other = dovecot.make_home(tmp_path), dovecot.address()
    with open_outlet(tmp_path, config) as outlet:
        with pytest.raises(Undelivered) as caught:
            outlet.send(config.address, recipient, RAW)
        outlet.send(config.address, other, RAW)
    assert caught.value.permanent == permanent
    assert len(dovecot.new_mail(other)) == 1


@pytest.mark.parametrize(
    ("link", "scheme"), [(ImapInbox, "imaps"), (SmtpOutlet, "smtps"), (SmtpOutlet, "smtp")]
)
def test_a_silent_server_times_out(dovecot, link, scheme):
    with SilentServer(dovecot, tls=scheme != "smtp") as server:
        assert "did not answer in time" in str(trouble(link(server.account(timeout=0.1, scheme=scheme))))


@pytest.mark.parametrize(("mock", "link"), [(MockImap, ImapInbox), (MockSmtp, SmtpOutlet)])
@pytest.mark.parametrize(("secret", "oauth"), [("ya29.token", True), ("senha-çã", False)])
def test_tokens_and_accented_passwords(dovecot, mock, link, secret, oauth):
    with mock(dovecot, secret=secret) as server:
        use(link(server.account(secret, oauth)))
        assert trouble(link(server.account(secret + "x", oauth))).kind == "login"


def test_a_server_without_auth_plain(dovecot):
    with MockSmtp(dovecot, {"EHLO": ["250-mock\r\n250 AUTH LOGIN", "250 mock"]}) as server:
        use(SmtpOutlet(server.account()))
        assert trouble(SmtpOutlet(server.account())).kind == "login"
    assert len(server.messages) == 1


@pytest.mark.parametrize(
    ("command", "reply", "kind"),
    [
        ("MAIL", "550 5.4.5 Daily user sending limit exceeded", "quota"),
        ("DATA", "550 5.4.5 Daily sending quota exceeded", "quota"),
        (".", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", "quota"),
        ("RCPT", "451 4.7.1 Hourly message limit reached", "quota"),
        ("MAIL", "530 5.7.0 Authentication required", "login"),
        ("AUTH", "534 5.7.9 Application-specific password required", "login"),
        ("AUTH", "454 4.7.0 Too many login attempts", "refused"),
        ("MAIL", "553 5.7.1 Not your address", "refused"),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", "refused"),
        (".", "554 5.2.252 SendAsDenied", "refused"),
        ("RCPT", "421 4.7.0 Try again later, closing connection", "lost"),
        ("AUTH", None, "lost"),
        (".", None, "lost"),
    ],
)
def test_smtp_replies_that_stop_all_mail(dovecot, command, reply, kind):
    with MockSmtp(dovecot, {command: [reply]}) as server:
        failure = trouble(SmtpOutlet(server.account()))
    assert (failure.kind, server.connections) == (kind, 1)
    assert (reply or "lost the link") in str(failure)


@pytest.mark.parametrize(
    ("command", "reply", "permanent"),
    [
        ("RCPT", "552 5.2.2 The recipient is over quota", True),
        ("RCPT", "452 4.2.2 Mailbox quota exceeded", False),
        ("RCPT", "550 5.1.1 <daily.limit@example.org>: no such user", True),
        ("RCPT", "550 5.1.1 <senderquota@example.org>: no such user", True),
        ("RCPT", "450 4.2.0 Greylisted by 10.5.4.5", False),
        ("MAIL", "552 5.3.4 Message too big", True),
        ("DATA", "451 4.3.0 Not now", False),
        (".", "554 5.7.1 Looks like spam", True),
    ],
)
def test_smtp_replies_that_stop_one_mail(dovecot, command, reply, permanent):
    with MockSmtp(dovecot, {command: [reply]}) as server, SmtpOutlet(server.account()) as outlet:
        with pytest.raises(Undelivered) as caught:
            outlet.send(USER, USER, RAW)
        assert server.commands[-1] == "RSET"
        outlet.send(USER, USER, RAW)
    assert (str(caught.value), caught.value.permanent) == (reply, permanent)
    assert (len(server.messages), server.connections) == (1, 1)


@pytest.mark.parametrize(
    "ending", [None, "421 4.7.0 Connection expired", "451 4.7.0 Too many in one session"]
)
def test_a_connection_that_the_provider_ends_is_made_again(dovecot, ending):
    with MockSmtp(dovecot, {"MAIL": ["250 ok", ending]}) as server, SmtpOutlet(server.account()) as outlet:
        for _ in range(3):
            outlet.send(USER, USER, RAW)
    assert (len(server.messages), server.connections) == (3, 2)


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ({"LOGIN": [None]}, "lost"),
        ({"LOGIN": ["TAG NO [UNAVAILABLE] Try later"]}, "refused"),
        ({"EXAMINE": [None]}, "lost"),
        ({"EXAMINE": ["TAG NO IMAP is off for this account"]}, "refused"),
        (ONE_WAITING | {"FETCH": [LISTED, "TAG OK done"]}, "lost"),
        (ONE_WAITING | {"FETCH": [LISTED, HEADERS, "* 1 FETCH (UID 1 BODY[] NIL)\r\nTAG OK done"]}, "lost"),
    ],
)
def test_imap_failures(dovecot, script, kind):
    with MockImap(dovecot, script) as server:
        assert trouble(ImapInbox(server.account())).kind == kind


def test_an_unwanted_body_is_never_asked_for(dovecot):
    with MockImap(dovecot, ONE_WAITING | {"FETCH": [LISTED, HEADERS]}) as server:
        with ImapInbox(server.account()) as inbox:
            assert inbox.poll("", lambda headers: headers.subject != "a", 9).complete
        assert server.commands.count("FETCH") == 2


def test_an_idle_poll_searches_nothing(dovecot):
    with MockImap(dovecot) as server:
        assert use(ImapInbox(server.account())).complete
    assert server.commands == ["CAPABILITY", "LOGIN", "LIST", "EXAMINE", "LOGOUT"]


def test_junk_is_found_by_flag_before_name():
    named = [((), b".", "INBOX.Spam"), ((), b"/", "Lixo Eletrônico"), ((b"\\Noselect",), b"/", "Junk")]
    assert junk_folders([*named, ((), None, "Work")]) == ["INBOX.Spam", "Lixo Eletrônico"]
    assert junk_folders([*named, ((b"\\Junk",), b"/", "[Gmail]/Spam")]) == ["[Gmail]/Spam"]
