"""The conformance suite's sheet, laid out here so that it has every form of frame."""

from pathlib import Path

from PIL import Image, PngImagePlugin

from .pixels import Color, rgb, save, shade, spell

# Each of these survives 15-bit and 16-bit colour.
COLORS = {
    "r": rgb(0xFF0000), "g": rgb(0x00FF00), "b": rgb(0x0000FF), "y": rgb(0xFFFF00),
    "c": rgb(0x00FFFF), "m": rgb(0xFF00FF), "w": rgb(0xFFFFFF), "d": rgb(0x840000),
}  # fmt: skip
FLAG = spell("rrrrg rb..y rbb.. rc... rcm.. rd..w ryyww", COLORS)
PANEL = spell(
    "rrrgbgbyyy rwwcmcmwwy rwdgbgbdwy cmcwdwdmcm gbg.wdwbgb cmcwd.dmcm gbgdwdwbgb mwdcmcmdwc mwwgbgbwwc mmmcmcmccc",
    COLORS,
)
SOFT = shade(8, 8, lambda x, y: rgb([0xFF8020, 0x20C0FF, 0xFFFFFF][(x + y) // 5], (1 + x + 8 * y) / 64))
# Larger than the largest object of a Game Boy Advance.
BANNER = shade(70, 9, lambda x, y: COLORS["rgbycmw"[(x // 3 + y) % 7]])


def place(page: Image.Image, image: Image.Image, x: int, y: int, *, turned: bool, extruded: bool) -> None:
    stored = image.rotate(90, expand=True) if turned else image
    # Corners, then sides, then the middle: each covers what the one before left inside.
    steps = [(-1, -1), (1, -1), (-1, 1), (1, 1), (-1, 0), (1, 0), (0, -1), (0, 1)] if extruded else []
    for right, down in [*steps, (0, 0)]:
        page.paste(stored, (x + right, y + down))


def save_page(page: Image.Image, text: str, path: Path) -> None:
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text("tiny-atlas", text)
    page.save(path, pnginfo=chunks, optimize=True)


def write_twenty_colors(path: Path) -> None:
    """Two cells of ten colours each, all exact in 15 bits."""

    def color(x: int, y: int) -> Color:
        level = 3 * ((x + 3 * y + x // 16 * (y // 8)) % 10)
        return (level << 3 | level >> 2, 255 * (x // 16), 0, 255)

    save(shade(32, 16, color), path)


def write(folder: Path) -> None:
    first, second = Image.new("RGBA", (72, 36)), Image.new("RGBA", (9, 11))
    flags = []
    for index, name in enumerate(["whole", "whole-turned", "trimmed", "trimmed-turned"]):
        turned, trimmed, x = index % 2, index // 2, 1 + index * 9
        place(first, FLAG, x, 1, turned=bool(turned), extruded=not trimmed)
        flags.append((name, f"{x} 1 5 7 {trimmed} {3 * trimmed} {turned}"))
    place(first, SOFT, 1, 11, turned=False, extruded=True)
    place(first, PANEL, 11, 11, turned=True, extruded=False)
    place(first, spell("w", COLORS), 24, 11, turned=False, extruded=True)
    place(first, BANNER, 1, 25, turned=False, extruded=True)
    place(second, shade(6, 6, lambda x, y: COLORS["c" if x > y else "m"]), 2, 3, turned=False, extruded=True)
    rows = [f'"{name}{suffix}" {row}' for suffix in ["", "-pivot"] for name, row in flags]
    rows += ['"soft" 1 11 8 8 0 0 0', '"panel" 11 11 10 10 1 1 1', '"dot" 24 11 1 1 0 0 0']
    rows += ['"banner" 1 25 70 9 0 0 0', '"empty" 0 0 0 0 0 0 0']
    extensions = "canvas 16 2 3 10 11 6 7 10 11 9 9 12 12 12 12 4 4 pivot 4 4 7 1 6.5 border 6 9 9 4 4 4 4"
    pages = 'files 1 "sheet.page2.png" order 4 0 13 1 1 page 2 0 1'
    folder.mkdir(parents=True, exist_ok=True)
    save_page(first, f"f {' '.join(rows)} v 1 size 2 72 36 {extensions} {pages}", folder / "sheet.png")
    save_page(second, 'f "second-page" 2 3 6 6 0 0 0 v 1 size 2 9 11 page 2 1 1', folder / "sheet.page2.png")
