"""A PNG file put together from horizontal strips that were compressed beforehand.

Compressing is most of what a scorecard costs, and few of its lines are new from turn to turn.
Pillow can only compress a whole picture, so this writes the container itself.
"""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

_ADLER_PRIME = 65_521


class Strip(NamedTuple):
    width: int
    height: int
    deflated: bytes
    adler: int


def compress(image: Image.Image) -> Strip:
    """`image` holds palette indices, a byte each."""
    # Each scanline opens with the number of its filter. The crop adds that column, as 0 for none.
    raw = image.crop((-1, 0, image.width, image.height)).tobytes()
    packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
    deflated = packer.compress(raw) + packer.flush(zlib.Z_FULL_FLUSH)
    return Strip(image.width, image.height, deflated, zlib.adler32(raw))


def join(strips: Sequence[Strip], palette: bytes) -> bytes:
    width, height = strips[0].width, sum(strip.height for strip in strips)
    # One zlib stream: its header, the strips' blocks, an empty last block, and the checksum.
    pixels = b"".join(
        (b"\x78\x01", *(each.deflated for each in strips), b"\x03\x00", _adler(strips))
    )
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),  # 8 bits, with a palette
        b"PLTE" + palette,
        b"IDAT" + pixels,
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def _adler(strips: Sequence[Strip]) -> bytes:
    """The Adler-32 of all the strips' bytes, from those of each."""
    low, high = 1, 0
    for strip in strips:
        its_high, its_low = divmod(strip.adler, 1 << 16)
        high += its_high + (strip.width + 1) * strip.height * (low - 1)
        low += its_low - 1
    return struct.pack(">HH", high % _ADLER_PRIME, low % _ADLER_PRIME)
