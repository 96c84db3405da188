"""Takes the wrapping off signed mail. Signatures are not checked: they prove nothing that is needed here."""

import re

_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")
_DATA = bytes.fromhex("06092a864886f70d010701")
_OCTETS, _WRAPPERS = 0x04, (0xA0, 0x24)
_MOST_PIECES = 50_000
_PGP_OPENING = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)*", re.MULTILINE)


def signed_content(der: bytes) -> bytes:
    """The message inside opaque S/MIME (RFC 5652), or nothing if it is encrypted or damaged."""
    at = der.find(_DATA, 0, 500)
    if at < 0 or _SIGNED_DATA not in der[:at]:
        return b""
    at += len(_DATA)
    pieces: list[bytes] = []
    for _ in range(_MOST_PIECES):
        if at + 2 > len(der) or der[at] not in ((_OCTETS,) if pieces else (_OCTETS, *_WRAPPERS)):
            break
        tag, length = der[at : at + 2]
        at += 2
        if length & 0x80:
            digits = length & 0x7F
            length = int.from_bytes(der[at : at + digits])
            at += digits
        if tag == _OCTETS:
            pieces.append(der[at : at + length])
            at += length
    return b"".join(pieces)


def without_armour(text: str) -> str:
    """The text of an inline OpenPGP signature (RFC 4880, section 7)."""
    if not (opening := _PGP_OPENING.search(text)):
        return text
    signed, _, rest = text[opening.end() :].partition("\n-----BEGIN PGP SIGNATURE-----")
    after = rest.partition("\n-----END PGP SIGNATURE-----")[2]
    return text[: opening.start()] + re.sub("(?m)^- ", "", signed) + after
