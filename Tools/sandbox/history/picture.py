"""A real PNG for a transcript, without an imaging library."""

import struct
import zlib
from collections.abc import Sequence

HEIGHT = 120
BAR_WIDTH = 32
GAP = 8
BAR = bytes((217, 119, 87))
PAPER = bytes((250, 249, 245))


def bar_chart(heights: Sequence[int] = (30, 55, 45, 100, 70)) -> bytes:
    """One bar for each height, in pixels."""
    width = GAP + len(heights) * (BAR_WIDTH + GAP)
    header = struct.pack(">IIBBBBB", width, HEIGHT, 8, 2, 0, 0, 0)
    pixels = b"".join(scanline(heights, level) for level in range(HEIGHT, 0, -1))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")


def scanline(heights: Sequence[int], level: int) -> bytes:
    no_filter = b"\0"
    bars = ((BAR if height >= level else PAPER) * BAR_WIDTH + PAPER * GAP for height in heights)
    return no_filter + PAPER * GAP + b"".join(bars)


def chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
