"""What every inbox and outlet must do, on Maildirs and on a real Dovecot."""

from datetime import UTC, datetime, timedelta

import pytest

from moderator.home.config import INBOX, SENT, create_home
from moderator.home.mailbox import open_inbox, open_outlet
from moderator.mail import imap, maildir, transport
from moderator.mail.maildir import deliver

JULY = datetime(2026, 7, 1, 12, tzinfo=UTC)


def letter(subject, body="Brasil 3"):
    return f"From: ana@example.org\r\nSubject: {subject}\r\n\r\n{body}\r\n".encode()


def subjects(*batches):
    return [message.headers.subject for batch in batches for message in batch.messages]


def unix(raw):
    return raw.replace(b"\r\n", b"\n")


class Mailbox:
    def __init__(self, home, config):
        self.home, self.config, self.cursor = home, config, ""

    def poll(self, wanted=lambda headers: True, limit=100):
        """As a tick does it: a new connection, and the cursor kept."""
        with open_inbox(self.home, self.config) as inbox:
            batches = []
            while not (batches and batches[-1].complete):
                batches.append(inbox.poll(self.cursor, wanted, limit))
                self.cursor = batches[-1].cursor
            return batches


class OnMaildir(Mailbox):
    def __init__(self, home):
        super().__init__(home, create_home(home, "war@example.org", JULY))

    def receive(self, raw, arrived=None):
        deliver(self.home / INBOX, raw, arrived)

    def receive_all(self, messages):
        for raw in messages:
            self.receive(raw)

    def open_in_a_client(self):
        for file in (self.home / INBOX / "new").iterdir():
            file.rename(self.home / INBOX / "cur" / f"{file.name}:2,S")

    def state(self):
        return {file: file.read_bytes() for file in (self.home / INBOX).glob("*/*")}

    def sent(self):
        return [file.read_bytes() for file in sorted((self.home / SENT / "new").iterdir())]


class OnDovecot(Mailbox):
    def __init__(self, home, dovecot):
        super().__init__(home, dovecot.make_home(home, since=JULY))
        self.dovecot = dovecot

    def receive(self, raw, arrived=None, folder="INBOX"):
        self.dovecot.append(self.config.address, raw, arrived=arrived, folder=folder)

    def receive_all(self, messages):
        self.dovecot.append(self.config.address, *messages)

    def open_in_a_client(self):
        assert self.sent()

    def client(self):
        return self.dovecot.client(self.config.address)

    def state(self):
        with self.client() as client:
            client.select_folder("INBOX", readonly=True)
            return client.get_flags(client.search())

    def sent(self):
        return self.dovecot.new_mail(self.config.address)


@pytest.fixture
def on_dovecot(tmp_path, dovecot):
    return OnDovecot(tmp_path, dovecot)


@pytest.fixture
def on_maildir(tmp_path):
    return OnMaildir(tmp_path)


@pytest.fixture(params=["on_maildir", "on_dovecot"])
def mailbox(request):
    return request.getfixturevalue(request.param)


def test_each_message_comes_once_whole_and_with_its_arrival(mailbox):
    assert subjects(*mailbox.poll()) == []
    mailbox.receive(letter("one", "Japão 3"), JULY)
    ((message,),) = [batch.messages for batch in mailbox.poll()]
    assert unix(message.raw) == unix(letter("one", "Japão 3"))
    assert (message.arrived, message.arrived.tzinfo, message.oversize) == (JULY, UTC, False)
    assert subjects(*mailbox.poll()) == []
    mailbox.receive(letter("two"))
    assert subjects(*mailbox.poll()) == ["two"]


def test_a_batch_that_was_not_stored_comes_again(mailbox):
    mailbox.receive(letter("one"))
    mailbox.poll()
    stored = mailbox.cursor
    mailbox.receive(letter("two"))
    mailbox.poll()
    mailbox.cursor = stored
    assert subjects(*mailbox.poll()) == ["two"]


def test_batches_are_bounded_in_count(mailbox):
    for number in range(5):
        mailbox.receive(letter(number), JULY + timedelta(minutes=number))
    assert [subjects(batch) for batch in mailbox.poll(limit=2)] == [["0", "1"], ["2", "3"], ["4"]]


def test_batches_are_bounded_in_bytes_but_never_empty(mailbox, monkeypatch):
    monkeypatch.setattr(transport, "BATCH_BYTES", 1000)
    for number, size in enumerate([400, 400, 400, 2000, 10]):
        mailbox.receive(letter(number, "x" * size), JULY + timedelta(minutes=number))
    assert [subjects(batch) for batch in mailbox.poll()] == [["0", "1"], ["2"], ["3"], ["4"]]


def test_unwanted_mail_is_passed_over_and_nothing_is_altered(mailbox):
    for subject in ("bill", "game", "advert"):
        mailbox.receive(letter(subject))
    before = mailbox.state()
    assert subjects(*mailbox.poll(lambda headers: headers.subject == "game", limit=1)) == ["game"]
    assert subjects(*mailbox.poll()) == []
    assert len(before) == 3
    assert mailbox.state() == before


def test_opening_mail_in_a_client_neither_hides_nor_repeats_it(mailbox):
    mailbox.receive(letter("one"))
    mailbox.poll()
    mailbox.receive(letter("two"))
    mailbox.open_in_a_client()
    assert subjects(*mailbox.poll()) == ["two"]


def test_a_time_in_the_future_hides_no_later_delivery(mailbox):
    mailbox.receive(letter("future"), JULY + timedelta(days=3000))
    assert subjects(*mailbox.poll()) == ["future"]
    mailbox.receive(letter("past"), JULY)
    assert subjects(*mailbox.poll()) == ["past"]


def test_of_an_oversize_message_only_the_headers_come(mailbox, monkeypatch):
    for module in (imap, maildir):
        monkeypatch.setattr(module, "MAX_MESSAGE_BYTES", 500)
        monkeypatch.setattr(module, "WHOLE_BYTES", 400)
    mailbox.receive(letter("big", "x" * 600))
    (message,) = mailbox.poll()[0].messages
    assert message.oversize
    assert unix(message.raw) == b"From: ana@example.org\nSubject: big\n\n"


@pytest.mark.parametrize("raw", [b"\r\n", b"\xff\xfe no headers", b"Subject: no body"])
def test_what_is_hardly_mail_blocks_nothing(mailbox, raw):
    mailbox.receive(raw, JULY)
    mailbox.receive(letter("after"))
    assert subjects(*mailbox.poll())[1:] == ["after"]


def test_what_is_sent_arrives_whole_and_in_order(mailbox):
    letters = [letter(number, ".\r\n..dots\r\nFrom here") for number in range(12)]
    with open_outlet(mailbox.home, mailbox.config) as outlet:
        for raw in letters:
            outlet.send(mailbox.config.address, mailbox.config.address, raw)
    assert [unix(raw[raw.index(b"From: ") :]) for raw in mailbox.sent()] == [unix(raw) for raw in letters]


def test_a_maildir_is_read_in_order_of_mtime_however_old(on_maildir):
    for year in (2030, 1999, 2026):
        on_maildir.receive(letter(year), JULY.replace(year=year))
    assert subjects(*on_maildir.poll(limit=1)) == ["1999", "2026", "2030"]


def test_a_file_that_replaces_another_is_read(on_maildir):
    for subject in ("one", "another"):
        (on_maildir.home / INBOX / "new/orders.eml").write_bytes(letter(subject))
        assert subjects(*on_maildir.poll()) == [subject]


def test_a_file_moved_during_the_poll_is_not_lost(on_maildir):
    on_maildir.receive(letter("one"), JULY)
    on_maildir.receive(letter("two"))
    assert subjects(*on_maildir.poll(lambda headers: on_maildir.open_in_a_client() or True)) == ["one", "two"]


def test_a_missing_maildir_is_trouble(tmp_path):
    with pytest.raises(transport.ServerTrouble, match="cannot read"):
        maildir.MaildirInbox(tmp_path).poll("", bool, 1)
    with pytest.raises(transport.ServerTrouble, match="cannot write"):
        maildir.MaildirOutlet(tmp_path).send("", "", b"")


def test_junk_is_read_in_its_turn_and_other_folders_are_not(on_dovecot):
    for minute, folder in enumerate(["INBOX", "Junk", "Sent", "INBOX", "Junk"]):
        on_dovecot.receive(letter(minute), JULY + timedelta(minutes=minute), folder)
    assert subjects(*on_dovecot.poll(limit=3)) == ["0", "1", "3", "4"]


def test_a_batch_is_in_the_servers_order_though_its_clock_stepped_back(on_dovecot):
    for number, minutes in enumerate([50, 10, 30]):
        on_dovecot.receive(letter(number), JULY + timedelta(minutes=minutes))
    assert subjects(*on_dovecot.poll()) == ["0", "1", "2"]


def test_a_file_that_cannot_be_read_stops_no_other(on_maildir, monkeypatch):
    closed = deliver(on_maildir.home / INBOX, letter("closed"), JULY)
    on_maildir.receive(letter("open"))
    with monkeypatch.context() as patch:
        patch.setattr("os.access", lambda path, _: path != str(closed))  # Root may read anything.
        (batch,) = on_maildir.poll(limit=1)
    assert (subjects(batch), batch.withheld) == (["open"], (transport.Withheld(str(closed), JULY),))
    assert subjects(*on_maildir.poll()) == ["closed"]


def test_mail_from_before_the_home_is_not_even_looked_at(on_dovecot):
    for age in (timedelta(days=900), timedelta(hours=2), timedelta(seconds=1), timedelta()):
        on_dovecot.receive(letter(age), JULY - age)
    looked_at = []
    on_dovecot.poll(looked_at.append, limit=1)
    assert [headers.subject for headers in looked_at] == ["0:00:00"]


def test_a_renumbered_folder_is_read_again(on_dovecot):
    for subject in ("one", "two"):
        on_dovecot.receive(letter(subject), folder="Junk")
    on_dovecot.poll()
    with on_dovecot.client() as client:
        client.delete_folder("Junk")
    for subject in ("one", "two", "three"):
        on_dovecot.receive(letter(subject), folder="Junk")
    assert subjects(*on_dovecot.poll()) == ["one", "two", "three"]


def test_deleting_the_newest_mail_repeats_nothing(on_dovecot):
    on_dovecot.receive(letter("kept"))
    on_dovecot.poll()
    on_dovecot.receive(letter("deleted"))
    with on_dovecot.client() as client:
        client.select_folder("INBOX")
        client.delete_messages([2])
        client.expunge()
    assert subjects(*on_dovecot.poll()) == []


def test_a_home_can_move_from_maildirs_to_a_server(on_dovecot, tmp_path):
    rehearsal = OnMaildir(tmp_path / "rehearsal")
    rehearsal.receive(letter("rehearsed"))
    on_dovecot.cursor = rehearsal.poll()[0].cursor
    on_dovecot.receive(letter("real"))
    assert subjects(*on_dovecot.poll()) == ["real"]


def test_an_outage_is_trouble_and_the_same_links_recover(on_dovecot, dovecot):
    home, config = on_dovecot.home, on_dovecot.config
    with open_inbox(home, config) as inbox, open_outlet(home, config) as outlet:
        outlet.send(config.address, config.address, letter("before"))
        cursor = inbox.poll("", bool, 9).cursor
        dovecot.stop()
        inbox.close()
        outlet.close()
        for attempt in (lambda: inbox.poll(cursor, bool, 9), lambda: outlet.send("a@b", "a@b", b"")):
            with pytest.raises(transport.ServerTrouble, match="nothing is listening") as caught:
                attempt()
            assert caught.value.kind == "unreachable"
        dovecot.start()
        outlet.send(config.address, config.address, letter("after"))
        assert subjects(inbox.poll(cursor, bool, 9)) == ["after"]
