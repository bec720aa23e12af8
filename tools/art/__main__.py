"""Redraws all the art: `python3 -m tools.art`, from the top of the repository. Needs Pillow."""

import subprocess
from pathlib import Path

from . import conformance, hero, stars, world

GAME = Path("examples/game/art")


def pack(*arguments: str | Path) -> None:
    subprocess.run(["cargo", "run", "-q", "-p", "tiny-atlas-cli", "--", "pack", *arguments], check=True)


world.write(GAME)
hero.write(GAME / "hero.aseprite")
stars.write(Path("examples/stars/art"))
conformance.write(Path("tiny-atlas/conformance/assets"))
conformance.write_twenty_colors(Path("tiny-atlas/backends/gba/tests/twenty.png"))
pack(GAME / "hero.aseprite", "-o", "tiny-atlas/assets/hero.png")
pack("examples/stars/art", "-o", "examples/stars/stars.png")
