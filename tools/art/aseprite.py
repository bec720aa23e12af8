"""Writes the chunks of an RGBA Aseprite file."""

import zlib
from struct import pack

from PIL import Image

Box = tuple[int, int, int, int]


def chunk(kind: int, body: bytes) -> bytes:
    return pack("<IH", len(body) + 6, kind) + body


def string(text: str) -> bytes:
    return pack("<H", len(text.encode())) + text.encode()


def layer(name: str) -> bytes:
    return chunk(0x2004, pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + string(name))


def cel(index: int, image: Image.Image) -> bytes:
    box = image.getbbox() or (0, 0, 1, 1)
    part = image.crop(box)
    head = pack("<HhhBHh5xHH", index, box[0], box[1], 255, 2, 0, *part.size)
    return chunk(0x2005, head + zlib.compress(part.tobytes(), 9))


def user_data(text: str) -> bytes:
    return chunk(0x2020, pack("<I", 1) + string(text))


def tags(ranges: list[tuple[str, int, int, int]]) -> bytes:
    """Each is a name, its first and last frame, and its repeat count."""
    entries = (pack("<HHBH10x", first, last, 0, repeat) + string(name) for name, first, last, repeat in ranges)
    return chunk(0x2018, pack("<H8x", len(ranges)) + b"".join(entries))


def slice_track(name: str, keys: dict[int, Box]) -> bytes:
    entries = (pack("<IiiII", frame, *box) for frame, box in keys.items())
    return chunk(0x2022, pack("<3I", len(keys), 0, 0) + string(name) + b"".join(entries))


def frame(milliseconds: int, chunks: list[bytes]) -> bytes:
    body = b"".join(chunks)
    return pack("<IHHH2xI", len(body) + 16, 0xF1FA, len(chunks), milliseconds, len(chunks)) + body


def file(size: tuple[int, int], frames: list[bytes]) -> bytes:
    body = b"".join(frames)
    header = pack("<I5HIH8xB3xHBB", len(body) + 128, 0xA5E0, len(frames), *size, 32, 1, 100, 0, 0, 1, 1)
    return header.ljust(128, b"\0") + body
