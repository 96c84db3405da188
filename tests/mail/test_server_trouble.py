"""Each way that a server fails must be told apart: the outbox waits, retries or gives up by it."""

import threading
import time

import pytest
from msgspec import structs

from moderator.home.mailbox import open_inbox, open_outlet
from moderator.mail import account
from moderator.mail.folders import junk_folders
from moderator.mail.imap import ImapInbox
from moderator.mail.smtp import SmtpOutlet
from moderator.mail.transport import ServerTrouble, Undelivered
from tests.mock_servers import USER, MockImap, MockMailbox, MockSmtp, SilentServer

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


@pytest.mark.parametrize(
    ("mock", "link", "scheme", "greeting"),
    [(MockSmtp, SmtpOutlet, "smtp", "EHLO"), (MockImap, ImapInbox, "imap", "CAPABILITY")],
)
def test_plain_text_is_for_loopback_only(dovecot, monkeypatch, mock, link, scheme, greeting):
    with mock(dovecot, tls=False) as server:
        use(link(server.account(scheme=scheme)))
        server.commands.clear()
        monkeypatch.setattr(account, "_is_loopback", lambda _: False)  # As if the mock were another machine.
        assert "STARTTLS" in str(trouble(link(server.account(scheme=scheme))))
    assert server.commands == [greeting]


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
        patience = {"patience": 0.1} if link is SmtpOutlet else {}
        assert "not answer in time" in str(
            trouble(link(server.account(timeout=0.1, scheme=scheme), **patience))
        )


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
        ("AUTH", "454 4.7.0 Too many login attempts", "busy"),
        ("AUTH", "535 5.7.0 Too many bad auth attempts, try again later", "busy"),
        ("AUTH", "535 5.7.139 SmtpClientAuthentication is disabled for the Tenant", "refused"),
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
        ({"LOGIN": ["TAG NO [UNAVAILABLE] Try later"]}, "busy"),
        ({"LOGIN": ["TAG NO [ALERT] Too many simultaneous connections. (Failure)"]}, "busy"),
        ({"LOGIN": ["TAG NO [LIMIT] LOGIN Rate limit hit."]}, "busy"),
        ({"LOGIN": ["* BYE Too many connections"]}, "busy"),
        ({"LOGIN": ["TAG NO [AUTHENTICATIONFAILED] Invalid credentials"]}, "login"),
        ({"LIST": ["TAG BAD User is authenticated but not connected."]}, "refused"),
        ({"EXAMINE": [None]}, "lost"),
        ({"EXAMINE": ["TAG NO IMAP is off for this account"]}, "refused"),
        (ONE_WAITING | {"FETCH": ["TAG NO [THROTTLED] Account exceeded bandwidth limits"]}, "busy"),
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


def test_the_answer_to_the_final_dot_is_awaited_longest_and_nothing_goes_twice(dovecot):
    with MockSmtp(dovecot) as server:
        server.delays = {"RCPT": 0.6, ".": 1.5}
        use(SmtpOutlet(server.account(timeout=0.5), patience=1))
    assert len(server.messages) == 1
    assert SmtpOutlet(server.account())._patience == 5 * 60


def test_a_link_lost_after_the_dot_is_not_tried_again_at_once(dovecot):
    with MockSmtp(dovecot, {".": ["250 ok", None]}) as server, SmtpOutlet(server.account()) as outlet:
        outlet.send(USER, USER, RAW)
        assert trouble(outlet).kind == "lost"
    assert server.commands.count(".") == 2


def subjects(batch):
    return [message.headers.subject for message in batch.messages]


@pytest.mark.parametrize("item", ["INTERNALDATE", "BODY.PEEK[HEADER]", "BODY.PEEK[]"])
@pytest.mark.parametrize("way", MockMailbox.WAYS_TO_WITHHOLD)
def test_a_withheld_message_stops_no_other_and_comes_when_it_can(dovecot, way, item):
    with MockMailbox(dovecot) as server, ImapInbox(server.account()) as inbox:
        for name in "abcde":
            server.deliver(f"From: {name}@example.org\r\nSubject: {name}\r\n\r\n.".encode())
        server.withheld = {2: (way, item)}
        batch = inbox.poll("", bool, 9)
        assert (subjects(batch), batch.complete) == (list("acde"), True)
        (withheld,) = batch.withheld
        assert withheld.place == "message 2 of INBOX"
        assert withheld.sender == ("b@example.org" if item == "BODY.PEEK[]" else "")
        server.deliver(b"Subject: f\r\n\r\n.")
        batch = inbox.poll(batch.cursor, bool, 1)
        assert (subjects(batch), batch.withheld, batch.complete) == (["f"], (withheld,), True)
        server.withheld = {}
        batch = inbox.poll(batch.cursor, bool, 9)
        assert (subjects(batch), batch.withheld) == (["b"], ())
        assert subjects(inbox.poll(batch.cursor, bool, 9)) == []


def test_a_withheld_message_that_is_deleted_is_forgotten(dovecot):
    with MockMailbox(dovecot) as server, ImapInbox(server.account()) as inbox:
        server.deliver(RAW)
        server.withheld = {1: ("nil", "BODY.PEEK[]")}
        cursor = inbox.poll("", bool, 9).cursor
        del server.mail[1]
        assert inbox.poll(cursor, bool, 9).withheld == ()


@pytest.mark.parametrize("has_idle", [True, False])
def test_waiting_ends_when_mail_comes_with_idle_or_without(dovecot, monkeypatch, has_idle):
    monkeypatch.setattr("moderator.mail.imap._GLANCE", 0.05)
    with MockMailbox(dovecot) as server, ImapInbox(server.account()) as inbox:
        server.has_idle = has_idle
        inbox.poll("", bool, 9)
        # This IDLE tells of the mail in one packet with its go-ahead, and then says no more.
        server.on_idle = lambda: server.deliver(RAW)
        if not has_idle:
            threading.Timer(0.2, server.on_idle).start()
        began = time.monotonic()
        inbox.wait(30)
        assert time.monotonic() - began < 15
        assert (len(server.mail), "IDLE" in server.commands, server.connections) == (1, has_idle, 1)


def test_a_session_that_the_provider_has_ended_is_made_again(dovecot):
    with MockImap(dovecot) as server, ImapInbox(server.account()) as inbox:
        inbox.poll("", bool, 9)
        server.script["LIST"] = ["* BYE Session expired"]
        assert (inbox.poll("", bool, 9).complete, server.connections) == (True, 2)
