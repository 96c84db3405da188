"""The zip of an XLSX or ODS file: unpacked within the limits, and packed again as calamine needs it.

calamine shows hidden rows, blanks errors, and fills in every cell between the first and the last.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from moderator.mail.characters import wide_encoding
from moderator.mail.limits import Budget, Unreadable

_NEEDED = re.compile(r"(?i)(?!.*/(?:drawings|charts|theme|pivot\w+)/|.*calcchain).*(?:\.xml|\.rels|mimetype)")
# zipfile raises the last two for passwords and odd offsets.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)
_ROOT_LINKS = b"""<Relationships><Relationship Target="xl/workbook.xml"
Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"""
_ROW = re.compile(rb"(<(?:\w+:)?row\b[^>]*)")
_PLACE = re.compile(rb"""(\sr=["'][A-Z]*)(\d+)""")
_HIDDEN = re.compile(rb"""\shidden=["'][1t]""")
_MENDS = {
    rb'Target="(?:\./|\.\./xl/)': b'Target="',
    # An error, and a formula that was never calculated, must not pass for an empty cell.
    rb' t="e"': b' t="str"',
    rb'<c( r="\w+")?(?: s="\d+"| t="n")*><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>': (
        rb'<c\1 t="str"><v>#N/A</v></c>'
    ),
    rb'office:string-value="" calcext:value-type="error"': b"",
    rb'(?s)<table:table-row\b[^>]*visibility="(?:collapse|filter)"[^>]*(?<!/)>.*?</table:table-row>': b"",
    rb'-repeated="\d{4,}': b'-repeated="50',
}
_COMPILED_MENDS = [(re.compile(fault), mend) for fault, mend in _MENDS.items()]


def unpacked(content: bytes, budget: Budget) -> dict[str, bytes]:
    budget.zip_entries.spend(content.count(b"PK\x01\x02"))
    members = {}
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for entry in archive.infolist():
                if not _NEEDED.fullmatch(path := entry.filename.replace("\\", "/").lstrip("/")):
                    continue
                # zipfile stops at the size it is asked for only with these two methods.
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Unreadable
                with archive.open(entry) as file:
                    members[path] = budget.take_xml(file.read(budget.sheet_bytes.left + 1))
    except _DAMAGE as error:
        raise Unreadable from error
    return members


def packed(members: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for path, xml in ({"_rels/.rels": _ROOT_LINKS} | members).items():
            if wide := wide_encoding(xml):
                xml = re.sub(r"^<\?xml.*?>", "", xml.decode(wide)).encode()
            for fault, mend in _COMPILED_MENDS:
                xml = fault.sub(mend, xml)
            archive.writestr(path, b"".join(_closed_up(xml)))
    return file.getvalue()


def _closed_up(xml: bytes) -> Iterator[bytes]:
    """An XLSX tab without its hidden rows, and with one empty row for each run of them."""
    rows, closing, foot = xml.rpartition(b"sheetData>")
    head, *pieces = _ROW.split(rows)
    yield head
    previous = place = 0
    for tag, cells in zip(pieces[::2], pieces[1::2], strict=True):
        number = int(found[2]) if (found := _PLACE.search(tag)) else previous + 1
        place += number > previous + 1
        previous = number
        if _HIDDEN.search(tag):
            yield re.sub(rb"(?s)^/?>(?:.*row>)?", b"", cells)
        else:
            place += 1
            first, *others = _PLACE.split(tag + cells)
            others[1::3] = [b"%d" % place] * (len(others) // 3)
            yield first + b"".join(others)
    yield closing + foot
