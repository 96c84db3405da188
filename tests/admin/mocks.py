"""The web and DNS on loopback: autoconfig files, records, and Microsoft's login server."""

import json
import socketserver
import ssl
import subprocess
import threading
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import dns.message
import dns.rcode
import dns.rdatatype
import dns.rrset

CLIENT_ID = "01234567-89ab-cdef-0123-456789abcdef"
_NAMES = ("login.test", "directory.test", "clube.test", "*.clube.test", "example.org", "*.example.org")


def make_certificate(folder):
    """Its own authority. Returns the file that holds it, beside key.pem."""
    request = "openssl req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=mock"
    names = ",".join(f"DNS:{name}" for name in _NAMES)
    extensions = ["-addext", f"subjectAltName={names}", "-addext", "keyUsage=keyCertSign,digitalSignature"]
    files = ["-keyout", folder / "key.pem", "-out", folder / "cert.pem"]
    subprocess.run([*request.split(), *extensions, *files], check=True, capture_output=True)
    return folder / "cert.pem"


def autoconfig(*servers):
    """Each server is its type, host, port, socketType and username."""
    fields = "<hostname>{}</hostname><port>{}</port><socketType>{}</socketType><username>{}</username>"
    body = ""
    for kind, *values in servers:
        element = "outgoingServer" if kind == "smtp" else "incomingServer"
        body += f'<{element} type="{kind}">{fields.format(*values)}</{element}>'
    return f'<clientConfig version="1.1"><emailProvider id="x">{body}</emailProvider></clientConfig>'


class _Serving:
    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class MockDns(_Serving, socketserver.UDPServer):
    """`records` maps a name and a type to texts, or to None for silence."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), None)
        self.records, self.asked = {}, []

    def finish_request(self, request, client):
        query = dns.message.from_wire(request[0])
        (question,), reply = query.question, dns.message.make_response(query)
        key = question.name.to_text(omit_final_dot=True), dns.rdatatype.to_text(question.rdtype)
        self.asked.append(key)
        if key not in self.records:
            reply.set_rcode(dns.rcode.NXDOMAIN)
        elif self.records[key] is None:
            return
        else:
            reply.answer.append(dns.rrset.from_text_list(question.name, 60, "IN", key[1], self.records[key]))
        request[1].sendto(reply.to_wire(), client)


class _Page(BaseHTTPRequestHandler):
    def do_GET(self):
        place = self.headers["Host"] + self.path.partition("?")[0]
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
        self.server.asked.append(place)
        page = self.server.pages.get(place, (404, "Not here"))
        if place.startswith("login.test/"):
            page = self.server.microsoft.answer(place.split("/")[1], place.split("/")[-1], form)
        status, body = page if isinstance(page, tuple) else (200, page)
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        if status == 302:
            self.send_header("Location", body)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class MockWeb(_Serving, ThreadingHTTPServer):
    """`pages` maps a host and path to a text, or to a status and a text (for 302, the new place)."""

    def __init__(self, certificate):
        socketserver.TCPServer.__init__(self, ("127.0.0.1", 0), _Page)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(certificate, certificate.with_name("key.pem"))
        self.pages, self.asked, self.microsoft = {}, [], MockMicrosoft()

    def server_bind(self):
        socketserver.TCPServer.server_bind(self)  # HTTPServer's would look up its own name.

    def finish_request(self, request, client):
        with suppress(OSError), self.context.wrap_socket(request, server_side=True) as link:
            super().finish_request(link, client)


def refusal(error, description=""):
    return 400, {"error": error, "error_description": f"{description}\r\nTrace ID: 1\r\nTimestamp: now"}


class MockMicrosoft:
    """RFC 8628 at Microsoft's paths. `script` holds answers that replace the token endpoint's next ones."""

    def __init__(self):
        self.tenant, self.account, self.lifetime = "common", "war@example.org", 3600
        self.script, self.scopes, self.issued, self.is_revoked = [], set(), 0, False
        self.servers = []  # Mail servers, which take only the newest access token.

    def answer(self, tenant, endpoint, form):
        base = f"https://login.test/{tenant}"
        if endpoint == "openid-configuration":
            ends = {"authorization": "authorize", "token": "token", "device_authorization": "devicecode"}
            urls = {f"{name}_endpoint": f"{base}/oauth2/v2.0/{end}" for name, end in ends.items()}
            return urls | {"issuer": f"{base}/v2.0"}
        if form["client_id"] != CLIENT_ID:
            return refusal("unauthorized_client", "AADSTS700016: No such application.")
        if tenant != self.tenant:
            return refusal("invalid_request", "AADSTS50059: No tenant-identifying information.")
        if endpoint == "devicecode":
            self.scopes = set(form["scope"].split())
            codes = {"user_code": "WXYZ1234", "device_code": "device-secret"}
            return codes | {"verification_uri": "https://login.test/device", "interval": 0, "expires_in": 900}
        return self.script.pop(0) if self.script else self._token(base, form)

    def _token(self, base, form):
        if form.get("device_code") == "device-secret":
            self.is_revoked = False
        elif self.is_revoked or form.get("refresh_token") != f"refresh-secret-{self.issued}":
            return refusal("invalid_grant", "AADSTS50173: The grant has been revoked.")
        self.issued += 1
        for server in self.servers:
            server.secret = f"access-secret-{self.issued}"
        claims = {"iss": f"{base}/v2.0", "aud": CLIENT_ID, "sub": "1", "preferred_username": self.account}
        claims |= {"iat": time.time(), "exp": time.time() + 3600}
        return {
            "token_type": "Bearer",
            "expires_in": self.lifetime,
            "access_token": f"access-secret-{self.issued}",
            "refresh_token": f"refresh-secret-{self.issued}",
            "id_token": f"e30.{urlsafe_b64encode(json.dumps(claims).encode()).decode().rstrip('=')}.",
        }
