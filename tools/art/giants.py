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


def write_sizes(folder: Path) -> None:
    """Lopsided frames of every size that the console's objects have, in colours that it shows exactly."""
    colors = [rgb(0xFF0000), rgb(0x0000FF), rgb(0xFFFF00), rgb(0xFFFFFF), rgb(0x000000)]
    sizes = {"dot": (1, 1), "small": (8, 8), "flat": (32, 8), "tall": (16, 32), "odd": (21, 13)}
    sizes |= {"medium": (32, 32), "wide": (70, 20)} | {f"giant_{number}": (64, 64) for number in range(1, 9)}
    for seed, (name, size) in enumerate(sizes.items()):
        image = Image.new("RGBA", size)
        for y in range(image.height):
            for x in range(image.width):
                if (x, y) != (2, 1):
                    image.putpixel((x, y), colors[(x // (1 + seed % 3) + y * y // (2 + seed)) % len(colors)])
        save(image, folder / f"{name}.png")
