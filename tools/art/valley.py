"""A side-on level of three layers on cells of 8×8, and a mural with more tiles than a Game Boy Advance holds."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from .pixels import CLEAR, INK, Color, rgb, save, shade

COLUMNS, ROWS = 168, 22
TILES_ACROSS = 16
SKY = [rgb(it) for it in (0x6AA6E8, 0x8CC0F0, 0xB4DAF4)]
HILL = [rgb(it) for it in (0x5E9C9C, 0x528C90, 0x7CB4AC)]
GRASS = [rgb(it) for it in (0x2F6650, 0x569A6C, 0x7DC07B)]
SOIL = [rgb(it) for it in (0x4A3030, 0x7A4A3A, 0x9C6848)]
GOLD = [rgb(it) for it in (0xC9793A, 0xFFCD6B)]
WATER = [rgb(it) for it in (0x24446E, 0x3B6E9C, 0xB4DAF4)]
WHITE = rgb(0xFFFFFF)

Stamp = list[list[int]]


class Tileset:
    """The different tiles of some stamps, numbered from 1."""

    def __init__(self) -> None:
        self.numbers: dict[bytes, int] = {}
        self.animations: dict[int, list[int]] = {}

    def stamp(self, width: int, height: int, color: Callable[[int, int], Color]) -> Stamp:
        image = shade(width, height, color)

        def number(x: int, y: int) -> int:
            tile = image.crop((x, y, x + 8, y + 8))
            return self.numbers.setdefault(tile.tobytes(), len(self.numbers) + 1) if tile.getbbox() else 0

        return [[number(x, y) for x in range(0, width, 8)] for y in range(0, height, 8)]

    def animated(self, steps: list[Stamp]) -> Stamp:
        for rows in zip(*steps, strict=True):
            self.animations |= {numbers[0]: list(numbers) for numbers in zip(*rows, strict=True)}
        return steps[0]

    def image(self) -> Image.Image:
        image = Image.new("RGBA", (8 * TILES_ACROSS, 8 * math.ceil(len(self.numbers) / TILES_ACROSS)))
        for index, pixels in enumerate(self.numbers):
            image.paste(Image.frombytes("RGBA", (8, 8), pixels), (index % TILES_ACROSS * 8, index // TILES_ACROSS * 8))
        return image


def put(layer: Stamp, stamp: Stamp, column: int, row: int) -> None:
    for y, numbers in enumerate(stamp):
        for x, number in enumerate(numbers):
            if number and row + y < ROWS and column + x < COLUMNS:
                layer[row + y][column + x] = number


def speckled(tiles: Tileset, chance: random.Random, colors: list[Color], count: int) -> list[Stamp]:
    return [tiles.stamp(16, 16, lambda x, y: chance.choices(colors, [9, 1])[0]) for _ in range(count)]


def hills(tiles: Tileset, chance: random.Random) -> Stamp:
    def cloud(x: int, y: int) -> Color:
        is_puff = any(math.hypot(x - at, y - 11) < size for at, size in [(7, 5), (16, 9), (25, 6)])
        return WHITE if is_puff and y < 14 else SKY[0]

    def slope(rise: int) -> Stamp:
        def color(x: int, y: int) -> Color:
            depth = y - {1: 15 - x, 0: 0, -1: x}[rise]
            return SKY[2] if depth < 0 else HILL[2 if depth < 2 else 0]

        return tiles.stamp(16, 16, color)

    layer = [row * COLUMNS for row in tiles.stamp(8, 8 * ROWS, lambda x, y: SKY[min(2, y // 24)])]
    fills, top = speckled(tiles, chance, HILL[:2], 2), 12
    for column in range(0, COLUMNS, 2):
        rise = chance.choice([it for it in (1, 0, -1) if 8 <= top - 2 * it <= 14])
        surface = top - 2 * (rise > 0)
        put(layer, slope(rise), column, surface)
        for row in range(surface + 2, ROWS, 2):
            put(layer, chance.choice(fills), column, row)
        top -= 2 * rise
    for column in range(2, COLUMNS, 14):
        put(layer, tiles.stamp(32, 16, cloud), column + chance.randrange(0, 8, 2), 0)
    return layer


def ground(tiles: Tileset, chance: random.Random) -> Stamp:
    def turf(x: int, y: int) -> Color:
        return GRASS[2 if y < 2 else 1] if y < 5 + x * 5 % 3 else GRASS[0] if y < 8 else SOIL[1]

    def tree(x: int, y: int) -> Color:
        crown = math.hypot(x - 15.5, y - 15.5)
        if crown < 15:
            return GRASS[0 if crown > 13 or y > 22 else 2 if (x + 2 * y) % 8 < 2 else 1]
        return SOIL[2 if x < 15 else 1] if 12 < x < 19 and y > 15 else CLEAR

    def coin(width: int) -> Stamp:
        def color(x: int, y: int) -> Color:
            radius = math.hypot((x - 3.5) / width, (y - 3.5) / 4)
            return CLEAR if radius > 1 else GOLD[radius < 0.7]

        return tiles.stamp(8, 8, color)

    def waves(step: int) -> Stamp:
        def color(x: int, y: int) -> Color:
            depth = y - 2 - round(1.4 * math.sin((x + 2 * step) * math.tau / 8))
            return CLEAR if depth < 0 else WATER[2 if depth == 0 else 1]

        return tiles.stamp(8, 8, color)

    layer = [[0] * COLUMNS for _ in range(ROWS)]
    soils = speckled(tiles, chance, SOIL[1:], 3)
    coins = tiles.animated([coin(width) for width in (4, 3, 1, 3)])
    water = tiles.animated([waves(step) for step in range(4)])
    deep = tiles.stamp(8, 8, lambda x, y: WATER[0])
    for column in range(0, COLUMNS, 2):
        top = [16, 16, 14, 16, 18, 16, 12][column // 8 % 7]
        if top == 18:
            put(layer, [row * 2 for row in water + deep * 4], column, 17)
            continue
        put(layer, tiles.stamp(16, 16, turf), column, top)
        for row in range(top + 2, ROWS, 2):
            put(layer, chance.choice(soils), column, row)
        if column % 24 == 2:
            put(layer, tiles.stamp(32, 48, tree), column, top - 6)
        elif column % 24 > 8:
            put(layer, coins, column, top - 3)
    return layer


def reeds(tiles: Tileset, chance: random.Random) -> Stamp:
    def clump() -> Stamp:
        heights = [chance.randrange(0, 22) if x % 3 else 32 for x in range(16)]
        return tiles.stamp(16, 32, lambda x, y: CLEAR if y < heights[x] else INK if x % 3 == 2 else GRASS[0])

    layer = [[0] * COLUMNS for _ in range(ROWS)]
    clumps = [clump() for _ in range(2)]
    for column in range(0, COLUMNS, 2):
        if chance.random() < 0.6:
            put(layer, chance.choice(clumps), column, chance.choice([18, 18, 20]))
    return layer


def tiled_map(tiles: Tileset, layers: list[tuple[str, float, Stamp]]) -> str:
    width, height = tiles.image().size
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{COLUMNS}" height="{ROWS}"'
        ' tilewidth="8" tileheight="8" infinite="0" parallaxoriginx="120" parallaxoriginy="80">',
        f' <tileset firstgid="1" name="valley" tilewidth="8" tileheight="8" tilecount="{width * height // 64}"'
        f' columns="{TILES_ACROSS}">',
        f'  <image source="valley-tiles.png" width="{width}" height="{height}"/>',
    ]
    for first, steps in tiles.animations.items():
        frames = "".join(f'<frame tileid="{it - 1}" duration="120"/>' for it in steps)
        lines.append(f'  <tile id="{first - 1}"><animation>{frames}</animation></tile>')
    lines.append(" </tileset>")
    for index, (name, parallax, cells) in enumerate(layers):
        lines += [
            f' <layer id="{index + 1}" name="{name}" width="{COLUMNS}" height="{ROWS}" parallaxx="{parallax}">',
            '  <data encoding="csv">',
            ",\n".join(",".join(map(str, row)) for row in cells),
            "</data>",
            " </layer>",
        ]
    return "\n".join([*lines, "</map>", ""])


def mural(x: int, y: int) -> Color:
    rings = math.hypot(x - 150, y - 120) / 9 + math.sin(x / 23) * 2 + math.cos(y / 17 + x / 61) * 2
    return [*SKY, *HILL, *GRASS, *GOLD, *WATER[:2]][int(rings) % 13]


def write(folder: Path) -> None:
    tiles, chance = Tileset(), random.Random(7)
    layers = [
        ("Hills", 0.5, hills(tiles, chance)),
        ("Ground", 1, ground(tiles, chance)),
        ("Reeds", 1, reeds(tiles, chance)),
    ]
    save(tiles.image(), folder / "valley-tiles.png")
    (folder / "valley.tmx").write_text(tiled_map(tiles, layers))
    save(shade(480, 320, mural), folder / "mural.png")
