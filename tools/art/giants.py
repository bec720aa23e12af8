"""Twelve giants of 64 pixels a side, which between them fill most of a Game Boy Advance's tiles."""

import math
from pathlib import Path

from PIL import Image

from .pixels import CLEAR, INK, Color, outlined, rgb, save, shade, spell

SKINS = [rgb(0x63C74D), rgb(0x73EFF7), rgb(0xFFCD6B), rgb(0xEE4B54)]
COATS = [rgb(0x566487), rgb(0x9E2848), rgb(0x7A4A3A)]
POSES = 3
BOOT = "ab...... ab...... ab...... ab...... abbb.... abbbbb.. cccccc.. ........"


def giant(skin: Color, coat: Color, pose: int) -> Image.Image:
    def color(x: int, y: int) -> Color:
        head_x = 30 + 2 * pose
        if y in (12, 13) and abs(x - head_x) in (3, 4):
            return INK
        if math.hypot(x - head_x, y - 13) < 11:
            return skin
        if math.hypot(abs(x - 31.5) - 24, y - 26 - 8 * pose) < 6:
            return skin
        if math.hypot((x - 31.5) / 1.2, y - 39) < 17:
            return rgb(0xFFFFFF) if (x + y + pose) % 9 == 0 else coat
        return INK if 52 < y < 62 and 4 + pose < abs(x - 31.5) < 12 + pose else CLEAR

    return outlined(shade(64, 64, color))


def write(folder: Path) -> None:
    for index in range(len(SKINS) * len(COATS)):
        for pose in range(POSES):
            image = giant(SKINS[index % len(SKINS)], COATS[index % len(COATS)], pose)
            save(image, folder / "giants" / f"{index * POSES + pose}.png")


def write_boot(path: Path) -> None:
    """A lopsided sprite in three colours, for WASM-4."""
    save(spell(BOOT, {"a": rgb(0xE0F8CF), "b": rgb(0x86C06C), "c": rgb(0x306850)}), path)
