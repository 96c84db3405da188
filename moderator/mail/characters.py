"""Bytes to plain characters, whatever the sender's program claimed about them."""

import codecs
import re
import unicodedata
from itertools import islice

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Only these labels reach Python's codecs, which also hold punycode, unicode_escape and the like.
_TRUSTED_LABEL = re.compile(
    r"iso[-_]?8859-(?:[2-9]|1[0-6])|(?:windows-|cp)(?:125[013-8]|437|85[02]|86[06]|874|932|949|950)"
    r"|ibm(?:437|850|860)|koi8-[ru]|macintosh|gb2312|gbk|gb18030|big5|shift[-_]jis|euc-(?:jp|kr)|ks_c_5601-1987"
)
_SEVEN_BIT = {"utf-7": "utf-7", "unicode-1-1-utf-7": "utf-7", "iso-2022-jp": "iso-2022-jp"}
_WESTERN = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_STRAY_BYTES = {0xDC00 + byte: _WESTERN[byte] for byte in range(128, 256)}
_WESTERN_BYTES = {ord(_WESTERN[byte]): byte for byte in range(128, 160)}
_TAIL = "[\x80-\xbf" + _WESTERN[128:160] + "]"
# UTF-8 that was read as Windows-1252 and encoded again: "Ã©" for "é", "â€“" for a dash.
_ENCODED_TWICE = re.compile(f"[ÂÃÌ]{_TAIL}|â[€†\x80\x86]{_TAIL}|ï»¿")
_CAPITALS_THEN_MARK = re.compile("[A-Z]{2}Ã[\xa0…”’»–—]")
_STRAY_RUN = re.compile(rb"[\x80-\xff]{1,4}")
_ACCENTED = re.compile("[áàâãçéêíóôõúÁÂÃÇÉÊÍÓÔÕÚ]")

_INVISIBLE = re.compile(
    r"(?:\x1b\[[\d;]{0,20}m)|"  # A terminal's colours, whose digits would be taken for armies.
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180e\u200b-\u200f"
    "\u202a-\u202e\u2060-\u206f\u20e3\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffc\ufffe\uffff"
    "\U000e0000-\U000e0fff]+"
)
# A keycap is read as its digit, unless it numbers a line whose own figures are plain ones.
_KEYCAP_BULLET = re.compile(
    r"""^(\ {0,8}\d) \ufe0f?\u20e3
        (?! \ ?(?:[dn][aeo]s?|em|pr[ao]|para|in|on|to|from)\b )  # Then it counts armies, as before "e 2".
        (?= (?:(?!\ e\ |\ and\ )[^\d\n,;+]){1,200} \d++(?![\ufe0f\u20e3]) )""",
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
# Word and Outlook turn "-->" into a letter of the Wingdings font, or into its private code.
_WINGDINGS = {"à": "→", "è": "→", "ß": "←", "ç": "←"}
_PRIVATE_ARROWS = {0xF000 + ord(letter): arrow for letter, arrow in _WINGDINGS.items()}
_PRIVATE = re.compile("[\uf0df-\uf0e8]")
_ODD_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000]")
_ODD_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Normalising sorts each run of combining marks in quadratic time; no language needs a long one.
_LONG_RUN = re.compile(r"[^\w\s\x00-\x7f]{64}")


def decode(content: bytes, label: str = "") -> str:
    """Text from bytes. The bytes are better evidence than the label, so they are asked first."""
    label = label.strip().lower()
    if wide := wide_encoding(content):
        return content.decode(wide, "replace")
    if label in _SEVEN_BIT and content.isascii():
        return content.decode(_SEVEN_BIT[label], "replace")
    try:
        return _undo_double_encoding(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        pass
    if _TRUSTED_LABEL.fullmatch(label):
        try:
            return content.decode(label)
        except (LookupError, UnicodeDecodeError):
            pass
    return _western(content)


def wide_encoding(content: bytes) -> str:
    """The name of the UTF-16 or UTF-32 form that the bytes are in, or ""."""
    for mark, name in _BOMS:
        if content.startswith(mark):
            return name
    even, odd = content[0:400:2], content[1:400:2]
    for zeros, letters, name in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > max(1, len(zeros) * 0.7) and letters.count(0) < len(letters) * 0.1:
            return name
    return ""


def plain(text: str) -> str:
    """NFC, with one kind of space and of line break, and nothing that cannot be seen."""
    text = _ODD_SPACE.sub(" ", _ODD_BREAK.sub("\n", text))
    text = _INVISIBLE.sub("", _KEYCAP_BULLET.sub(r"\1) ", text) if "\u20e3" in text else text)
    if text.isascii():
        return text
    text = text.replace("🔟", "10")
    if _PRIVATE.search(text):
        text = text.translate(_PRIVATE_ARROWS)
    return unicodedata.normalize("NFC", _LONG_RUN.sub(_without_marks, text))


def from_wingdings(text: str) -> str:
    """Arrows are kept. A smiley or a bullet is one letter, and is dropped."""
    sign = text.strip()
    return text.replace(sign, _WINGDINGS.get(sign, " ")) if len(sign) == 1 and sign <= "ÿ" else text


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def _without_marks(run: re.Match[str]) -> str:
    return "".join(sign for sign in run[0] if unicodedata.category(sign) != "Mn")


def _western(content: bytes) -> str:
    # A gateway may add a Windows-1252 footer to UTF-8 text, so what is sound UTF-8 stays so.
    mixed = content.decode("utf-8-sig", "surrogateescape")
    if _ACCENTED.search(mixed):
        return mixed.translate(_STRAY_BYTES)
    # Excel's "CSV (Macintosh)" and "CSV (MS-DOS)" carry no label: the reading with most accents wins.
    runs = islice(_STRAY_RUN.finditer(content), 60)
    sample = b" ".join(content[max(0, run.start() - 1) : run.end() + 2] for run in runs)
    best = max(("cp1252", "mac-roman", "cp850"), key=lambda name: _fluency(sample.decode(name, "replace")))
    return codecs.charmap_decode(content, "strict", _WESTERN)[0] if best == "cp1252" else content.decode(best)


def _fluency(text: str) -> int:
    """Accented letters that sit in words, less the other foreign signs that do."""
    inside = re.findall(r"(?<=[A-Za-z])[^\x00-\x7f]{1,2}(?=[A-Za-z])|(?<=[a-z])[^\x00-\x7f\xa0…”’–—]", text)
    fitting = sum(bool(_ACCENTED.match(signs)) and signs.islower() for signs in inside)
    capitals = len(re.findall("[A-Z][ÁÂÃÇÉÊÍÓÔÕÚ]|[ÁÉÍÓÚ][a-z]{2}", text))
    return 2 * (fitting + capitals) - len(inside)


def _undo_double_encoding(text: str) -> str:
    def mend(found: re.Match[str]) -> str:
        # "VIETNÃ" before a no-break space or a closing quote is honest text that looks the same.
        if _CAPITALS_THEN_MARK.fullmatch(found.string, max(0, found.start() - 2), found.end()):
            return found[0]
        return found[0].translate(_WESTERN_BYTES).encode("latin-1").decode("utf-8", "replace")

    for _ in range(2):
        text, count = _ENCODED_TWICE.subn(mend, text, count=50_000)
        if not count:
            break
    return text
