"""MIME, charsets, flowed text, HTML and signed mail."""

import base64
import shutil
import subprocess

import pytest

from tests.mail.making import HEAD, raw_mail, read, written

TEXT = "Polônia – 3\nÁfrica do Sul, Sudão, 2"


def multipart(kind, *parts, closed=True):
    body = "".join(f"--b\n{part}\n" for part in parts) + "--b--\nepilogue\n" * closed
    return raw_mail(f"preamble\n{body}", f'multipart/{kind}; boundary="b"')


@pytest.mark.parametrize("label", ["", "utf-8", "us-ascii", "iso-8859-1", "unknown-8bit", "punycode"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "mac-roman", "utf-16"])
def test_the_bytes_outrank_the_charset_label(encoding, label):
    assert read(raw_mail(TEXT.encode(encoding), f"text/plain; charset={label}")).lines == tuple(
        TEXT.split("\n")
    )


@pytest.mark.parametrize(
    ("raw", "line"),
    [
        ("PolÃ´nia 3", "Polônia 3"),
        ("Polo\u0302nia\xa03\u200b", "Polônia 3"),
        ("\u202eBra\xadsil\u2003\ufeff3\x1b", "Brasil 3"),
        ("VIETNÃ\xa03", "VIETNÃ 3"),
        ("5\u20e3 China + 2 no Brasil", "5 China + 2 no Brasil"),
        ("3\u20e3 na China até a rodada 7", "3 na China até a rodada 7"),
        ("China 🔟", "China 10"),
        ("1\ufe0f\u20e3China 3", "1) China 3"),
        ("2\ufe0f\u20e3 China", "2 China"),
        ("2\ufe0f\u20e3 China e 1\ufe0f\u20e3 Peru", "2 China e 1 Peru"),
        ("2\ufe0f\u20e3 China, 1 Peru", "2 China, 1 Peru"),
    ],
)
def test_odd_characters(raw, line):
    assert read(raw_mail(raw)).lines == (line,)


@pytest.mark.parametrize(
    ("options", "body", "lines"),
    [
        ("", "Oriente \nMédio, 3\nPeru 1", ["Oriente Médio, 3", "Peru 1"]),
        ("; delsp=yes", "Orien \nte  \nMédio, 3", ["Oriente Médio, 3"]),
        ("", "> Omsk, \nPeru 1", ["Peru 1"]),
        ("", "Peru 1 \n-- \nAna", ["Peru 1"]),
        ("", " > Omsk, 4\nPeru 1", ["Peru 1"]),
        ("", "Brasil \n > Peru 2", ["Brasil > Peru 2"]),
    ],
)
def test_flowed(options, body, lines):
    assert written(read(raw_mail(body, f"text/plain; format=flowed{options}"))) == lines


@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        ("<p>Bra<b>sil</b>\n 3<p>Peru&nbsp;2", ["Brasil 3", "Peru 2"]),
        ("<table><tr><td><td>Peru<td>2<tr><td>a<td><td>3</table>", ["\tPeru\t2", "a\t\t3"]),
        ("<table><tr><th>Nº de<br>tropas</th><th><p>De</p></th></tr></table>", ["Nº de tropas\tDe"]),
        ("<table><tr><td>a<br>b<br>c</td><td>d</td></tr></table>", ["a", "b", "c", "d"]),
        ("<table><tr><td><table><tr><td>a<td>1</table><td>d</table>", ["a\t1", "d"]),
        ("<table><tr><td>Brasil<td>&gt;<td>Peru<td>3</table>", ["Brasil\t>\tPeru\t3"]),
        (
            "<pre>a 1\nb 2</pre><div style='white-space: pre-wrap'>c 3\nd 4</div>",
            ["a 1", "b 2", "c 3", "d 4"],
        ),
        ("Peru <s>2</s> 3<br><span style='text-decoration: line-through'>Omsk 1</span>", ["Peru 3"]),
        ("<div style='display:none'>Omsk 1</div><script>a<b</script><!-- <p>x -->Peru 2", ["Peru 2"]),
        ('<a title="a > b">Brasil</a> > Peru 2 <3', ["Brasil > Peru 2 <3"]),
        ('<blockquote style="margin:0 0 0 40px;border:none">Peru 2</blockquote>', ["Peru 2"]),
        ("<blockquote cite>a<blockquote>b</blockquote>c</blockquote>Peru 2<blockquote cite>d", ["Peru 2"]),
        ("Peru 2<br>&gt; Omsk 1", ["Peru 2"]),
        ("Peru 2<br>-- <br>Ana", ["Peru 2"]),
        ("Peru 2<div class=gmail_signature>Ana</div>Egito 1", ["Peru 2", "Egito 1"]),
        ("<div id=ms-outlook-mobile-signature>Peru 2<br>Obter o Outlook para iOS</div>", ["Peru 2"]),
        ("Peru 2<br>De: War <war@example.org><br>Para: Ana<br>Omsk 1", ["Peru 2"]),
        ("<div class=yahoo_quoted><table><tr><td>1<td>2</table></div>Peru 2", ["Peru 2"]),
        ("<font face=a><p>Peru 2</font>0</p>", ["Peru 20"]),
        ("<p><span>Peru 2</div></span></p><o:p/>Egito 1", ["Peru 2", "Egito 1"]),
        ("Peru 2&#" + "9" * 5000, ["Peru 2"]),
        ("<div><font>Peru 2<br>" + "<font><span><br>" * 20, ["Peru 2"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_html(markup, lines):
    assert written(read(raw_mail(markup, "text/html"))) == lines


@pytest.mark.parametrize(
    "raw",
    [
        multipart("alternative", "\nPeru2", "Content-Type: text/html\n\nPeru 2"),
        multipart("alternative", "\nPeru 2", "Content-Type: text/html\n\n<p> </p>"),
        multipart("mixed", "\nPeru 2", closed=False),
        multipart("alternative", "\nPeru 2", "Content-Type: text/watch-html\n\nPeru 2"),
        multipart("signed", "\nPeru 2", "Content-Type: application/pkcs7-signature; name=smime.p7s\n\nAAAA"),
        multipart("mixed", "Content-Transfer-Encoding: BASE64\n\nUGVydSAy\nCg"),
        multipart("mixed", "Content-Transfer-Encoding: quoted-printable\n\nPe=\nru=202"),
        raw_mail("Peru 2", "multipart/mixed; boundary=lost"),
        raw_mail("Peru 2", "text"),
        raw_mail(
            "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nPeru 2\n"
            "-----BEGIN PGP SIGNATURE-----\n\niQEz/Omsk+4\n-----END PGP SIGNATURE-----\n"
        ),
    ],
    ids=range(10),
)
def test_structures(raw):
    letter = read(raw)
    assert (written(letter), letter.unread) == (["Peru 2"], ())


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
@pytest.mark.parametrize("options", [[], ["-nodetach"], ["-nodetach", "-stream"]], ids=str)
def test_mail_signed_by_openssl(options, tmp_path):
    def openssl(*arguments, content=b""):
        run = subprocess.run(
            ["openssl", *arguments], input=content, cwd=tmp_path, capture_output=True, check=True
        )
        return run.stdout

    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key"]
    openssl("req", "-x509", *key, "-subj", "/CN=Ana", "-out", "certificate")
    inner = b"Content-Type: text/plain\n\n" + b"> Omsk 4\n" * 1_000 + b"Peru 2\n"
    signed = openssl("cms", "-sign", "-signer", "certificate", "-inkey", "key", *options, content=inner)
    assert written(read(HEAD + signed)) == ["Peru 2"]


def test_an_attached_message_is_named_and_not_read():
    letter = read(multipart("mixed", "\nPeru 2", "Content-Type: message/rfc822\n\nFrom: a@b.c\n\nOmsk 1"))
    assert (written(letter), letter.unread) == (["Peru 2"], ("message/rfc822",))


def test_encrypted_mail_is_reported():
    fields = b"Content-Type: application/pkcs7-mime; name=smime.p7m\nContent-Transfer-Encoding: base64\n\n"
    assert read(HEAD + fields + base64.encodebytes(bytes(range(256)))).unread == ("smime.p7m",)
