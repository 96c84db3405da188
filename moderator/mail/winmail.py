"""The files that Outlook packs into winmail.dat (TNEF, as MS-OXTNEF describes it)."""

import struct

from moderator.mail.characters import decode, one_line
from moderator.mail.limits import Budget, Unreadable

_ATTRIBUTE = struct.Struct("<xH2xI")  # Its key and its length. A checksum of two bytes follows the value.
_OPENING, _TITLE, _DATA, _PROPERTIES = 0x9002, 0x8010, 0x800F, 0x9005
_LONG_NAME, _DATA_PROPERTY = b"\x1f\x00\x07\x37", b"\x02\x01\x01\x37"


def packed_files(content: bytes, budget: Budget) -> list[tuple[str, bytes]]:
    files: list[dict[int, bytes]] = [{}]  # The first has the attributes of the message itself.
    at = 6
    while at + _ATTRIBUTE.size <= len(content):
        budget.body_lines.spend(1)
        key, length = _ATTRIBUTE.unpack_from(content, at)
        at += _ATTRIBUTE.size + length + 2
        if at > len(content):
            raise Unreadable
        if key == _OPENING:
            budget.parts.spend(1)
            files.append({})
        files[-1][key] = content[at - 2 - length : at - 2]
    return [(_name(file), file.get(_DATA) or _property(file, _DATA_PROPERTY)) for file in files[1:]]


def _name(file: dict[int, bytes]) -> str:
    name = _property(file, _LONG_NAME).decode("utf-16-le", "replace") or decode(file.get(_TITLE, b""))
    return one_line(name[:120])


def _property(file: dict[int, bytes], tag: bytes) -> bytes:
    value = file.get(_PROPERTIES, b"").partition(tag + b"\x01\0\0\0")[2]
    return value[4 : 4 + int.from_bytes(value[:4], "little")]
