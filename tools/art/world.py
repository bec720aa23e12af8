"""The game's dungeon, lights and HUD, as a folder of PNGs."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageOps

from .pixels import CLEAR, INK, Color, outlined, rgb, save, shade, spell

STONE = [rgb(it) for it in (0x2B2A45, 0x434366, 0x4C4D73, 0x5A5C85, 0x7C7FA8, 0xA5A8C9)]
COLORS = {str(index): color for index, color in enumerate(STONE)} | {
    "k": INK, "w": rgb(0xFFFFFF), "r": rgb(0xEE4B54), "R": rgb(0x9E2848), "y": rgb(0xFFCD6B),
    "o": rgb(0xC9793A), "b": rgb(0x7A4A3A), "n": rgb(0x241F38), "g": rgb(0x7DE06B),
}  # fmt: skip
# The digits, the letters, and . , ! ?
GLYPHS = """
www/w.w/w.w/w.w/www .w./ww./.w./.w./www www/..w/www/w../www www/..w/.ww/..w/www w.w/w.w/www/..w/..w
www/w../www/..w/www www/w../www/w.w/www www/..w/..w/.w./.w. www/w.w/www/w.w/www www/w.w/www/..w/www
.w./w.w/www/w.w/w.w ww./w.w/ww./w.w/ww. .ww/w../w../w../.ww ww./w.w/w.w/w.w/ww. www/w../ww./w../www
www/w../ww./w../w.. .www/w.../w.ww/w..w/.www w.w/w.w/www/w.w/w.w www/.w./.w./.w./www ..w/..w/..w/w.w/.w.
w..w/w.w./ww../w.w./w..w w../w../w../w../www w...w/ww.ww/w.w.w/w...w/w...w w..w/ww.w/w.ww/w..w/w..w
.ww./w..w/w..w/w..w/.ww. ww./w.w/ww./w../w.. .ww./w..w/w..w/w.w./.w.w ww./w.w/ww./w.w/w.w .ww/w../.w./..w/ww.
www/.w./.w./.w./.w. w.w/w.w/w.w/w.w/www w.w/w.w/w.w/w.w/.w. w...w/w...w/w.w.w/w.w.w/.w.w. w.w/w.w/.w./w.w/w.w
w.w/w.w/.w./.w./.w. www/..w/.w./w../www ././././w ../../../.w/w. w/w/w/./w ww./..w/.w./.../.w.
"""
# Those of the Russian greeting, in the order of the settings.
CYRILLIC = """
.w./w.w/www/w.w/w.w www/w../www/w.w/www www/w../w../w../w.. .www./.w.w./.w.w./wwwww/w...w www/w../ww./w../www
w.w.w/w.w.w/.www./w.w.w/w.w.w ww./..w/.w./..w/ww. w..w/w..w/w.ww/ww.w/w..w w..w/w.w./ww../w.w./w..w
.www/.w.w/.w.w/.w.w/w..w .ww./w..w/w..w/w..w/.ww. www/w.w/w.w/w.w/w.w ww./w.w/ww./w../w.. .ww/w../w../w../.ww
www/.w./.w./.w./.w. w.w/w.w/.ww/..w/ww. w.w./w.w./w.w./wwww/...w w...w/w...w/www.w/w.w.w/www.w w../w../www/w.w/www
.ww/w.w/.ww/w.w/w.w
"""
PILLAR = [".455555555543.", ".455555555543.", ".344444444432.", "..1111111111..", *["..3545443321.."] * 9,
          "..3541443321..", "..3544143321..", *["..3545443321.."] * 7,
          ".455555555543.", ".344444444432.", ".122222222211."]  # fmt: skip
BRAZIER = ".oyyyyyyo. oyrryyrryo booooooobb .bbooobbb. ...bbbb... ....ob.... ....ob.... ...oobb... ..oobbbb.."
PANEL = ".kkkkkkk. kyyoooyyk kynnnnnyk konnnnnok konnnnnok konnnnnok kynnnnnyk kyybbbyyk .kkkkkkk."


def framed(text: str) -> Image.Image:
    return outlined(ImageOps.expand(spell(text, COLORS), 1))


def floor(seed: int) -> Image.Image:
    chance = random.Random(seed)
    cell = 8 if seed % 3 == 2 else 16

    def color(x: int, y: int) -> Color:
        is_joint = cell - 1 in (x % cell, y % cell)
        if seed == 4 and math.hypot(x - 14, y - 13) < chance.uniform(2, 8):
            return rgb(0x3F7A62 if chance.random() < 0.7 else 0x569A6C)
        if is_joint or (seed == 3 and 3 < y < 12 and x == 3 + y * 2 // 3 + y % 2):
            return STONE[0]
        return STONE[3 if y % cell == 0 else 1 + (seed % 2 ^ (chance.random() < 0.07))]

    return shade(16, 16, color)


def wall(x: int, y: int) -> Color:
    if y < 6:
        return STONE[[4, 5, 5, 4, 4, 0][y]]
    is_joint = y % 6 == 5 or (x + y // 6 % 2 * 8) % 16 == 0
    return INK if y > 29 else STONE[0 if is_joint else 4 - y // 12 if y % 6 == 0 else 3 - y // 12]


def light(size: int, power: float) -> Image.Image:
    middle = (size - 1) / 2
    return shade(
        size, size, lambda x, y: rgb(0xFFFFFF, max(0, 1 - math.hypot(x - middle, y - middle) / (size / 2)) ** power)
    )


def row_of(images: list[Image.Image], width: int) -> Image.Image:
    row = Image.new("RGBA", (width * len(images), images[0].height))
    for index, image in enumerate(images):
        row.paste(image, (index * width, 0))
    return row


def write(folder: Path) -> None:
    pictures = {
        "floor": row_of([floor(index) for index in range(6)], 16),
        "wall": shade(16, 32, wall),
        "pillar": framed(" ".join(PILLAR)),
        "brazier": framed(BRAZIER),
        "shadow": shade(16, 6, lambda x, y: rgb(0x16131F, 0.5 * (math.hypot((x - 7.5) / 8, (y - 2.5) / 3) < 1))),
        "spark": light(3, 0.8),
        "glow": light(64, 1.6),
        "ui/panel": spell(PANEL, COLORS),
        "ui/heart": spell(".rr.rr. rwrrrrR rrrrrrR .rrrrR. ..rrR.. ...R...", COLORS),
        "ui/gem": spell("..yyy.. .ywyyo. yywyyoo .yyyoo. ..yoo.. ...o...", COLORS),
        "ui/bar": shade(48, 4, lambda x, y: rgb([0xFF9C8A, 0xEE4B54, 0xEE4B54, 0x9E2848][3 if x % 8 == 7 else y])),
        "ui/letters": row_of([spell(it.replace("/", " "), COLORS) for it in (GLYPHS + CYRILLIC).split()], 5),
    }
    for name, image in pictures.items():
        save(image, folder / f"{name}.png")


def tiles() -> Image.Image:
    """Six floors and a wall's two halves; then a doorway's halves, a gate, a torch's two frames, a block and water."""

    def doorway(x: int, y: int) -> Color:
        is_open = 1 < x < 14 and y > 9 and math.hypot(x - 7.5, min(y, 15) - 15) < 6.2
        return INK if is_open else wall(x, y)

    def block(x: int, y: int) -> Color:
        return INK if y == 15 or x in (0, 15) else STONE[5 if y == 0 else 4 if y < 9 else 0 if y == 9 else 2]

    def water(x: int, y: int) -> Color:
        return rgb(0x3B6E9C if (x + y // 4 * 5) % 16 < 4 and y % 4 == 1 else 0x24446E)

    def torch(flame: str) -> Image.Image:
        return ImageOps.expand(spell(flame + " kbok .kk. .bk. .bk. ....", COLORS), (6, 3, 6, 4))

    def halves(color: Callable[[int, int], Color]) -> list[Image.Image]:
        return [shade(16, 32, color).crop((0, top, 16, top + 16)) for top in (0, 16)]

    gate = shade(16, 16, lambda x, y: STONE[4 + x % 2] if 1 < x < 14 and (x % 3 == 0 or y % 6 == 2) else CLEAR)
    torches = [torch(".y.. .yy. oyyo oyro"), torch("..y. .yo. oyyo oryo")]
    first = [*(floor(index) for index in range(6)), *halves(wall)]
    second = [*halves(doorway), gate, *torches, shade(16, 16, block), shade(16, 16, water)]
    sheet = Image.new("RGBA", (128, 32))
    sheet.paste(row_of(first, 16), (0, 0))
    sheet.paste(row_of(second, 16), (0, 16))
    return sheet


def garden_tiles() -> Image.Image:
    """Grass, grass with a flower, and a hedge."""
    chance = random.Random(1)

    def grass(x: int, y: int) -> Color:
        return rgb(0x569A6C if chance.random() < 0.9 else 0x7DC07B)

    def hedge(x: int, y: int) -> Color:
        return rgb(0x1E4038 if y > 12 or chance.random() < 0.25 else 0x2F6650)

    flower = shade(16, 16, grass)
    flower.alpha_composite(spell(".w. wyw .w.", COLORS), (5, 6))
    return row_of([shade(16, 16, grass), flower, shade(16, 16, hedge)], 16)
