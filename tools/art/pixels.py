"""Pictures from text and from functions."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PIL import Image

Color = tuple[int, int, int, int]
CLEAR: Color = (0, 0, 0, 0)


def rgb(value: int, alpha: float = 1) -> Color:
    return (value >> 16, value >> 8 & 255, value & 255, round(255 * max(0, min(1, alpha))))


INK = rgb(0x16131F)


def shade(width: int, height: int, color: Callable[[int, int], Color]) -> Image.Image:
    data = bytes(level for y in range(height) for x in range(width) for level in color(x, y))
    return Image.frombytes("RGBA", (width, height), data)


def spell(text: str, colors: Mapping[str, Color]) -> Image.Image:
    """A row for each word, and a pixel for each letter."""
    rows = text.split()
    return shade(len(rows[0]), len(rows), lambda x, y: colors.get(rows[y][x], CLEAR))


def outlined(image: Image.Image) -> Image.Image:
    result = Image.new("RGBA", image.size)
    for step in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        result.paste(INK, step, image)
    result.alpha_composite(image)
    return result


def save(image: Image.Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, optimize=True)
