"""Replies as mail programs write them: CLIENTS[name](original, new_text) -> the reply.

They follow the shapes of the messages in tests/data/mail. None was captured from the program itself.
"""

import re
import textwrap
from collections.abc import Callable
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid
from functools import partial
from html import escape, unescape

WHEN = {"pt": "terça-feira, 10 de março de 2026 09:00", "en": "Tuesday, March 10, 2026 9:00 AM"}
ATTRIBUTIONS = {
    "pt": "Em ter., 10 de mar. de 2026 às 09:00, {} escreveu:",
    "en": "On Tue, Mar 10, 2026 at 9:00\u202fAM {} wrote:",
}
FIELDS = {"pt": ("De", "Enviada em", "Para", "Assunto"), "en": ("From", "Sent", "To", "Subject")}
GMAIL_QUOTE = '<blockquote class="gmail_quote" style="margin:0px 0px 0px 0.8ex;border-left:1px solid #ccc">'


def text_of(original):
    return original.get_body(("plain",)).get_content().replace("\r\n", "\n").rstrip("\n")


def html_of(original):
    """The original's HTML as a program embeds it: without its head."""
    part = original.get_body(("html",))
    if part is None:
        return divs(text_of(original))
    return re.sub(r"(?is)\A.*?<body[^>]*>|</body>.*", "", part.get_content())


def flattened(markup):
    """The plain part that a program makes from HTML."""
    markup = re.sub(r"\s+", " ", re.sub(r"(?is)<style.*?</style>|<!--.*?-->", "", markup))
    return unescape(re.sub("<[^>]*>", "", re.sub(r"(?i)<br[^>]*>|</(?:div|p|td|h\d|li)>", "\n", markup)))


def divs(text, opening="<div>", closing="</div>"):
    lines = (escape(line).replace("  ", " &nbsp;") or "<br>" for line in text.split("\n"))
    return "".join(f"{opening}{line}{closing}" for line in lines)


def wrapped(text, width=76, ending=""):
    wrap = partial(textwrap.wrap, width=width, expand_tabs=False, replace_whitespace=False)
    return "\n".join(f"{ending}\n".join(wrap(line, break_on_hyphens=False)) for line in text.split("\n"))


def quoted(text):
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def header_lines(original, language):
    values = (original["From"], WHEN[language], original["To"], original["Subject"])
    return list(zip(FIELDS[language], map(str, values), strict=True))


def plain_headers(original, language):
    return "\n".join(f"{name}: {value}" for name, value in header_lines(original, language))


def html_headers(original, language):
    return "<br>\n".join(
        f"<b>{name}:</b> {escape(value)}" for name, value in header_lines(original, language)
    )


def reply(
    original, text=None, markup=None, *, prefix="Re:", charset="utf-8", cte="quoted-printable", **params
):
    message = EmailMessage(SMTP.clone(max_line_length=998))
    message["From"] = str(original["To"])
    message["To"] = str(original["Reply-To"] or original["From"])
    message["Subject"] = f"{prefix} {original['Subject']}"
    message["Message-ID"] = make_msgid(domain="client.example.org")
    if original["Message-ID"]:
        message["In-Reply-To"] = str(original["Message-ID"])
        message["References"] = f"{original['References'] or ''} {original['Message-ID']}".strip()
    add = message.set_content
    if text is not None:
        add(text.encode(charset, "replace").decode(charset), charset=charset, cte=cte, params=params)
        add = message.add_alternative
    if markup is not None:
        markup = markup.encode(charset, "xmlcharrefreplace").decode(charset)
        add(markup, subtype="html", charset=charset, cte=cte)
    return message


def gmail(original, text, language="pt", cte="quoted-printable"):
    attribution = ATTRIBUTIONS[language].format(original["From"])
    plain = f"{wrapped(text)}\n\n{wrapped(attribution, 70)}\n\n{quoted(wrapped(text_of(original), 74))}\n"
    markup = (
        f'<div dir="ltr">{divs(text)}</div><br><div class="gmail_quote gmail_quote_container">'
        f'<div dir="ltr" class="gmail_attr">{escape(attribution)}<br></div>'
        f"{GMAIL_QUOTE}{html_of(original)}</blockquote></div>"
    )
    return reply(original, plain, markup, cte=cte)


def iphone(original, text, html=True):
    attribution = f"Em 10 de mar. de 2026, à(s) 09:00, {original['From']} escreveu:"
    if not html:
        history = quoted(f"{attribution}\n\n\ufeff{text_of(original)}")
        return reply(original, f"{text}\n\nEnviado do meu iPhone\n\n{history}\n")
    markup = (
        f'<html><body dir="auto">{divs(text)}<div><br id="lineBreakAtBeginningOfSignature">'
        '<div dir="ltr">Enviado do meu iPhone</div><div dir="ltr"><br>'
        f'<blockquote type="cite">{escape(attribution)}<br><br></blockquote></div>'
        f'<blockquote type="cite"><div dir="ltr">\ufeff{html_of(original)}</div></blockquote>'
        "</div></body></html>"
    )
    return reply(original, markup=markup)


def outlook_desktop(original, text, language):
    markup = (
        "<html><head><style><!-- p.MsoNormal {margin:0cm} --></style></head><body><div class=WordSection1>"
        + divs(f"{text}\n", "<p class=MsoNormal>", "<o:p></o:p></p>").replace("<br>", "&nbsp;")
        + "<div><div style='border:none;border-top:solid #E1E1E1 1.0pt'><p class=MsoNormal>"
        f"{html_headers(original, language)}<o:p></o:p></p></div></div>"
        f"{html_of(original)}</div></body></html>"
    )
    prefix = "RES:" if language == "pt" else "RE:"
    return reply(original, flattened(markup).replace("\n", "\n\n"), markup, prefix=prefix, charset="cp1252")


def outlook_web(original, text, language, footer=""):
    signature = f'<div id="ms-outlook-mobile-signature"><a href="https://example.com">{footer}</a></div>'
    markup = (
        "<html><body>"
        + divs(text, '<div class="elementToProof">\n')
        + (signature if footer else "")
        + '<div id="appendonsend"></div>\n<hr style="display:inline-block;width:98%">\n'
        f'<div id="divRplyFwdMsg"><font>{html_headers(original, language)}</font><div>&nbsp;</div></div>'
        f"<div>{html_of(original)}</div></body></html>"
    )
    text += f"\n\n{footer}<https://example.com>" if footer else ""
    plain = f"{text}\n{'_' * 32}\n{plain_headers(original, language)}\n\n{flattened(html_of(original))}"
    return reply(original, plain, markup, prefix="RE:", charset="cp1252")


def outlook_plain(original, text):
    history = wrapped(f"{plain_headers(original, 'pt')}\n\n{text_of(original)}")
    return reply(original, f"{text}\n\n-----Mensagem original-----\n{history}\n", prefix="RES:")


def thunderbird(original, text):
    flow = partial(wrapped, width=70, ending=" ")
    stuffed = re.sub("(?m)^(?=[ >]|From )", " ", flow(text))
    plain = f"Em 10/03/2026 09:00, Moderador escreveu:\n{quoted(flow(text_of(original)))}\n\n{stuffed}\n"
    return reply(original, plain, format="flowed")


def yahoo(original, text):
    attribution = f"Em terça-feira, 10 de março de 2026 às 09:00:12 BRT, {original['From']} escreveu:"
    markup = (
        f'<html><body><div class="yahoo-style-wrap">{divs(text)}</div><div class="yahoo_quoted"><div>\n'
        f"{escape(attribution)}\n</div><div><br></div><div>{html_of(original)}</div></div></body></html>"
    )
    glued = text.replace("\n", "")
    return reply(original, f" {glued}\n    {attribution}  \n \n {flattened(html_of(original))}", markup)


def samsung(original, text):
    history = plain_headers(original, "pt").replace("De:", "De :").replace("Enviada em:", "Data:")
    markup = (
        f'<html><body dir="auto">{divs(text)}<div id="composer_signature">Enviado do meu Galaxy</div>'
        f"<div><br></div><div><div>-------- Mensagem original --------</div>"
        f"{divs(history)}<div><br></div></div>{html_of(original)}</body></html>"
    )
    return reply(original, flattened(markup).replace("\n", ""), markup, cte="base64")


def plain_only(original, text):
    attribution = ATTRIBUTIONS["en"].format(original["From"])
    return reply(original, f"{text}\n\n{wrapped(attribution, 60)}\n{quoted(text_of(original))}\n", cte="8bit")


def html_only(original, text):
    markup = (
        f"{divs(text)}\n<hr>\n<div><br>{html_headers(original, 'pt')}<br>&nbsp;</div>\n{html_of(original)}"
    )
    return reply(original, markup=markup, charset="ascii")


def forward(original, text):
    """Gmail's: the history is not in a blockquote, and the attachments come along."""
    opening = f"---------- Forwarded message ---------\n{plain_headers(original, 'pt')}\n\n"
    markup = f'{divs(text)}<br><div class="gmail_quote">{divs(opening)}{html_of(original)}</div>'
    message = reply(original, f"{text}\n\n{opening}{text_of(original)}\n", markup, prefix="Fwd:")
    for part in original.walk():
        if name := part.get_filename():
            content = part.get_payload(decode=True)
            message.add_attachment(
                content, part.get_content_maintype(), part.get_content_subtype(), filename=name
            )
    return message


CLIENTS: dict[str, Callable[[EmailMessage, str], EmailMessage]] = {
    "gmail-web-pt": gmail,
    "gmail-web-en": partial(gmail, language="en"),
    "gmail-android": partial(gmail, cte="base64"),
    "iphone": iphone,
    "iphone-plain": partial(iphone, html=False),
    "outlook-desktop-pt": partial(outlook_desktop, language="pt"),
    "outlook-desktop-en": partial(outlook_desktop, language="en"),
    "outlook-web-pt": partial(outlook_web, language="pt"),
    "outlook-web-en": partial(outlook_web, language="en"),
    "outlook-mobile-pt": partial(outlook_web, language="pt", footer="Obter o Outlook para Android"),
    "outlook-mobile-en": partial(outlook_web, language="en", footer="Get Outlook for iOS"),
    "outlook-plain": outlook_plain,
    "thunderbird": thunderbird,
    "yahoo": yahoo,
    "samsung": samsung,
    "plain-only": plain_only,
    "html-only": html_only,
    "forward": forward,
}
