"""Redraws all the art: `python3 -m tools.art`, from the top of the repository. Needs Pillow."""

import subprocess
import tempfile
from pathlib import Path

from . import conformance, fighters, giants, hero, stars, valley, world
from .pixels import save

GAME = Path("examples/game/art")
HERO = Path("tiny-atlas/assets/hero.aseprite")


def pack(*arguments: str | Path) -> None:
    subprocess.run(["cargo", "run", "-q", "-p", "tiny-atlas-cli", "--", "pack", *arguments], check=True)


world.write(GAME)
save(world.tiles(), GAME.with_name("levels") / "tiles.png")
save(world.garden_tiles(), HERO.with_name("garden-tiles.png"))
fighters.write(GAME)
fighters.write_hops(Path("examples/consoles/scene/slime"))
giants.write(Path("examples/consoles/scene/show"))
valley.write(Path("examples/consoles/scene/valley"))
giants.write_boot(Path("tiny-atlas/backends/wasm4/assets/boot.png"))
hero.write(HERO)
hero.write_strip(HERO.with_name("run.png"))
stars.write(Path("examples/stars/art"))
conformance.write(Path("tiny-atlas/conformance/assets"))
conformance.write_twenty_colors(Path("tiny-atlas/backends/gba/tests/twenty.png"))
pack(HERO, "-o", "tiny-atlas/assets/hero.png")
pack(HERO.with_name("garden.tmx"), "-o", HERO.with_name("garden.png"))
pack("examples/stars/art", "-o", "examples/stars/stars.png")
with tempfile.TemporaryDirectory() as sizes:
    giants.write_sizes(Path(sizes))
    pack(sizes, "-o", "tiny-atlas/backends/gba/tests/sizes.png")
