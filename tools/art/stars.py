"""Two white stars with soft edges, to be tinted."""

import math
from pathlib import Path

from PIL import Image

from .pixels import Color, rgb, save, shade


def star(points: int, sharpness: float) -> Image.Image:
    def color(x: int, y: int) -> Color:
        distance, angle = math.hypot(x - 23.5, y - 23.5), math.atan2(x - 23.5, 23.5 - y)
        from_point = abs((angle + math.pi / points) % (2 * math.pi / points) - math.pi / points)
        inside = 23 * math.sin(sharpness) - distance * math.sin(from_point + sharpness)
        return rgb(0xFFFFFF, max(inside / 2 + 0.3, 0.6 * max(0, 1 - distance / 23) ** 2))

    return shade(48, 48, color)


def write(folder: Path) -> None:
    save(star(5, 0.33), folder / "star.png")
    save(star(4, 0.17), folder / "sparkle.png")
