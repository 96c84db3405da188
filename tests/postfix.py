"""A real Postfix on loopback, with a configuration of its own. It has no SMTP client, so no mail can leave.

example.org is its own domain. example.net stands for the world: mail for it is relayed, into Maildirs.
There, as with a big provider, an unknown name is accepted and then bounced. Mail to example.com is delayed.
"""

import os
import pwd
import shutil
import smtplib
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

MASTER = Path("/usr/lib/postfix/sbin/master")
MAILBOXES = ("war@example.org", "op@example.org", "ana@example.net", "bia@example.net", "op@example.net")
_AS_ROOT = [] if os.geteuid() == 0 else ["sudo", "-n"]

_SETTINGS = """\
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file_prefixes = {folder}
maillog_file = {folder}/log
myhostname = mail.example.org
myorigin = example.org
mydestination =
alias_maps =
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mynetworks = 127.0.0.0/8
smtpd_peername_lookup = no
smtpd_relay_restrictions = permit_mynetworks reject_unauth_destination
recipient_delimiter = +
in_flow_delay = 0
default_transport = error:5.4.4 nothing leaves this machine
relay_transport = $default_transport
transport_maps = inline:{{example.net=virtual, example.com=discard}}
defer_transports = discard
delay_warning_time = 1s
minimal_backoff_time = 1s
queue_run_delay = 1s
virtual_mailbox_domains = example.org
virtual_mailbox_base = {folder}/mail
virtual_mailbox_maps = inline:{{{mailboxes}}}
virtual_uid_maps = static:{owner.pw_uid}
virtual_gid_maps = static:{owner.pw_gid}
# As Debian sets it up: STARTTLS, with a certificate that nobody signed.
smtpd_tls_security_level = may
smtpd_tls_chain_files = {folder}/key.pem {folder}/cert.pem
"""
_SERVICES = """\
127.0.0.1:{port} inet n - n - - smtpd
127.0.0.1:{closed_port} inet n - n - - smtpd -o smtpd_relay_restrictions=reject_unauth_destination
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
anvil unix - - n - 1 anvil
error unix - - n - - error
retry unix - - n - - error
discard unix - - n - - discard
virtual unix - n n - - virtual
postlog unix-dgram n - n - 1 postlogd
"""
# $1 is the folder, and $2 the owner of the mail.
_START = f"""\
cd "$1"
openssl req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=mail.example.org \
    -keyout key.pem -out cert.pem 2>/dev/null
mkdir -p queue/pid
for part in active bounce corrupt defer deferred flush hold incoming private public saved trace; do
    install -d -o postfix -m 700 queue/$part
done
install -d -o postfix data
install -d -o "$2" mail
exec {MASTER} -c "$1" -w
"""


def postfix_is_missing():
    """The reason why it cannot run here, or ""."""
    if not MASTER.exists():
        return "Postfix is not installed"
    if _AS_ROOT and (not shutil.which("sudo") or subprocess.run([*_AS_ROOT, "true"]).returncode):
        return "Postfix starts only as root, and sudo asks for a password"
    return ""


def wait_for(look, seconds=30):
    """What `look` returns, as soon as that is something."""
    end = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < end, f"nothing in {seconds} seconds"
        time.sleep(0.05)
    return found


class Postfix:
    """`port` relays. `closed_port` takes mail only for example.org, as from a host that it does not know."""

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="postfix-"))
        self.folder.chmod(0o755)
        with ExitStack() as held:
            sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
            self.port, self.closed_port = (each.getsockname()[1] for each in sockets)
        owner = pwd.getpwuid(os.geteuid()) if _AS_ROOT else pwd.getpwnam("nobody")
        mailboxes = ", ".join(f"{address}={address}/" for address in MAILBOXES)
        settings = _SETTINGS.format(folder=self.folder, owner=owner, mailboxes=mailboxes)
        for name, text in (("main.cf", settings), ("master.cf", _SERVICES.format(**vars(self)))):
            (self.folder / name).write_text(text)
            os.utime(self.folder / name, (0, 0))  # Postfix waits for a file that was just written to settle.
        command = [*_AS_ROOT, "sh", "-ec", _START, "sh", self.folder, owner.pw_name]
        subprocess.run(command, check=True, timeout=60)
        self._read = set()
        return self

    def __exit__(self, *_):
        # The master takes its own processes with it.
        stop = 'kill $(cat "$1/queue/pid/master.pid"); rm -rf "$1" 2>/dev/null || (sleep 1; rm -rf "$1")'
        subprocess.run([*_AS_ROOT, "sh", "-ec", stop, "sh", self.folder], check=True, timeout=60)

    def maildir(self, address):
        return self.folder / "mail" / address

    def send(self, sender, recipient, raw, port=None):
        """As the world's mail comes in. It is in the Maildir when this returns."""
        before = self._files(recipient)
        with smtplib.SMTP("127.0.0.1", port or self.closed_port, "mx.example.net", timeout=30) as smtp:
            smtp.sendmail(sender, [recipient], raw.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
        wait_for(lambda: self._files(recipient) - before)

    def new_mail(self, address, count=1):
        """Waits for so many mails that were not read yet, and returns all such, oldest first."""
        wait_for(lambda: len(self._files(address) - self._read) >= count)
        files = sorted(self._files(address) - self._read, key=lambda file: file.stat().st_mtime_ns)
        self._read.update(files)
        return [file.read_bytes() for file in files]

    def _files(self, address):
        local, _, domain = address.partition("@")
        return set(self.maildir(f"{local.partition('+')[0]}@{domain}").glob("new/*"))
