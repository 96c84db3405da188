"""Writes a palette's picture as a PNG.

Each row is stored as its difference from the one above, which on a map is nearly all runs of zeros. Packing
only runs is four times as quick as Pillow's search for repeats, and Pillow filters no palette's rows.
"""

import struct

from PIL import Image, ImageChops
from zlib_ng import zlib_ng as zlib  # As small, in two thirds of the time.

_UP = 2  # The filter's number, with which each row begins.


def png(image: Image.Image, window: tuple[float, float, float, float] | None = None) -> bytes:
    left, top, right, bottom = map(int, window or (0, 0, *image.size))
    width, height = right - left, bottom - top
    above = image.crop((left - 1, top - 1, right, bottom - 1))
    above.paste(0, (0, 0, width + 1, 1))
    rows = ImageChops.subtract_modulo(image.crop((left - 1, top, right, bottom)), above)
    rows.paste(_UP, (0, 0, 1, height))
    packer = zlib.compressobj(memLevel=7, strategy=zlib.Z_RLE)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": packer.compress(rows.tobytes()) + packer.flush(),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)
        for kind, content in chunks.items()
    )
