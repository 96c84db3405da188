"""Scripted servers on loopback, for what Dovecot will not do: OAuth, quotas, silence and dropped links."""

import re
import socketserver
import ssl
import threading
import time
from base64 import b64decode
from contextlib import suppress
from datetime import UTC, datetime

from moderator.mail.account import Account, Server

USER = "war@example.org"


class MockServer(socketserver.ThreadingTCPServer):
    """Speaks TLS with the test Dovecot's certificate. `script` maps a command to the replies that replace the
    usual one, a reply for each use; None hangs up."""

    daemon_threads = True
    scheme = ""

    def __init__(self, dovecot, script=None, secret="secret", tls=True):
        super().__init__(("127.0.0.1", 0), None)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(dovecot.folder / "server/cert.pem", dovecot.folder / "server/key.pem")
        self.script = {command: list(replies) for command, replies in (script or {}).items()}
        self.secret, self.tls = secret, tls
        self.delays = {}  # Seconds, by command.
        self.commands, self.messages, self.connections = [], [], 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def account(self, secret="secret", oauth=False, timeout=10, scheme=""):
        return Account(
            Server(scheme or self.scheme, USER, *self.server_address), lambda: secret, oauth, timeout
        )

    @property
    def url(self):
        return "{}://{}@{}:{}".format(self.scheme, USER, *self.server_address)

    def finish_request(self, request, _):
        self.connections += 1
        with suppress(OSError, EOFError):
            link = self.context.wrap_socket(request, server_side=True) if self.tls else request
            with link, link.makefile("rb") as lines:

                def hear():
                    if not (line := lines.readline()):
                        raise EOFError
                    return line.decode().rstrip("\r\n")

                self.converse(hear, lambda line: link.sendall(f"{line}\r\n".encode()))

    def scripted(self, command, usual):
        self.commands.append(command)
        time.sleep(self.delays.get(command, 0))
        reply = self.script[command].pop(0) if self.script.get(command) else usual
        if reply is None:
            raise EOFError
        return reply

    def accepts(self, proof):
        proofs = (f"user={USER}\1auth=Bearer {self.secret}\1\1", f"\0{USER}\0{self.secret}")
        return b64decode(proof).decode() in proofs


class SilentServer(MockServer):
    def converse(self, hear, say):
        while True:
            hear()


class MockSmtp(MockServer):
    """`refuse` maps a command and the recipient to a reply that replaces the usual one, or to None."""

    scheme = "smtps"

    def refuse(self, command, recipient):
        return None

    def take(self, message):
        self.messages.append(message)

    def converse(self, hear, say):
        say("220 mock")
        recipient = ""
        while True:
            command, *words = hear().split()
            command = command.upper()
            usual = {"EHLO": "250-mock\r\n250 AUTH PLAIN XOAUTH2", "DATA": "354 go on"}.get(command, "250 ok")
            if command == "AUTH":
                usual = self.authenticate(words, hear, say)
            if command == "RCPT":
                recipient = words[0][4:-1]
            reply = self.scripted(command, self.refuse(command, recipient) or usual)
            say(reply)
            if reply.startswith("354"):
                message = "\n".join(line.removeprefix(".") for line in iter(hear, "."))
                reply = self.scripted(".", self.refuse(".", recipient) or "250 queued")
                if reply.startswith("250"):
                    self.take(message)
                say(reply)

    def authenticate(self, words, hear, say):
        if words[0] == "LOGIN":
            say("334 UGFzc3dvcmQ6")
            good = (b64decode(words[1]).decode(), b64decode(hear()).decode()) == (USER, self.secret)
        elif not (good := self.accepts(words[1])) and words[0] == "XOAUTH2":
            say("334 eyJzdGF0dXMiOiI0MDEifQ==")
            hear()
        return "235 welcome" if good else "535 5.7.8 Not accepted"


class MockImap(MockServer):
    """An empty INBOX. In a scripted reply, TAG stands for the command's tag."""

    scheme = "imaps"

    def answer(self, command, words, hear, say):
        return None

    def converse(self, hear, say):
        say("* OK mock")
        while True:
            tag, command, *words = hear().split()
            command = words[0] if command == "UID" else command
            usual = {
                "CAPABILITY": "* CAPABILITY IMAP4rev1 AUTH=XOAUTH2 AUTH=PLAIN\r\nTAG OK done",
                "LIST": '* LIST () "/" INBOX\r\nTAG OK done',
                "EXAMINE": "* OK [UIDVALIDITY 7] ok\r\n* OK [UIDNEXT 1] ok\r\nTAG OK [READ-ONLY] done",
                "LOGOUT": "* BYE\r\nTAG OK done",
            }.get(command, "TAG OK done")
            usual = self.answer(command, words, hear, say) or usual
            if command == "AUTHENTICATE":
                say("+ ")
                usual = usual if self.accepts(hear()) else "TAG NO [AUTHENTICATIONFAILED] Invalid credentials"
            say(self.scripted(command, usual).replace("TAG", tag))


class MockMailbox(MockImap):
    """An INBOX with mail. `withheld` maps a UID to a way to withhold it, and the FETCH item that meets it."""

    WAYS_TO_WITHHOLD = ("omit", "nil", "unavailable", "hang up")
    has_idle = True

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.mail, self.withheld, self.last_uid, self.on_idle = {}, {}, 0, lambda: None

    def deliver(self, raw, arrived=None):
        self.mail[self.last_uid + 1] = raw.decode(), arrived or datetime.now(UTC)
        self.last_uid += 1
        return self.last_uid

    def answer(self, command, words, hear, say):
        if command == "CAPABILITY":
            return f"* CAPABILITY IMAP4rev1{' IDLE' * self.has_idle}\r\nTAG OK done"
        if command == "EXAMINE":
            return (
                f"* OK [UIDVALIDITY 7] ok\r\n* OK [UIDNEXT {self.last_uid + 1}] ok\r\nTAG OK [READ-ONLY] done"
            )
        if command == "SEARCH":
            first = int(re.search(r"(\d+):", " ".join(words))[1])
            return f"* SEARCH{''.join(f' {uid}' for uid in self.mail if uid >= first)}\r\nTAG OK done"
        if command == "FETCH":
            return self.fetch(map(int, words[1].split(",")), words[2].strip("()").partition("<")[0])
        if command == "IDLE":
            self.on_idle()
            say(f"+ idling\r\n* {len(self.mail)} EXISTS")
            hear()
        return None

    def fetch(self, uids, item):
        lines = []
        for uid in uids:
            text, arrived = self.mail[uid]
            way = self.withheld[uid][0] if uid in self.withheld and self.withheld[uid][1] == item else ""
            if way == "hang up":
                raise EOFError
            if way == "unavailable":
                return "".join(lines) + "TAG NO [UNAVAILABLE] UID FETCH Server error - Please try again later"
            if item == "INTERNALDATE":
                name, value = f'INTERNALDATE "{arrived:%d-%b-%Y %H:%M:%S %z}" RFC822.SIZE', len(text)
            else:
                text = re.split(r"(?<=\n\r\n)|(?<=\n\n)", text)[0] if "HEADER" in item else text
                name, value = item.replace(".PEEK", ""), f"{{{len(text.encode())}}}\r\n{text}"
            if way != "omit":
                lines.append(f"* {uid} FETCH (UID {uid} {name} {'NIL' if way else value})\r\n")
        return "".join(lines) + "TAG OK done"
