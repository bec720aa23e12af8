"""The knight, in 15 colours so that a console can show him."""

import math
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from . import aseprite
from .pixels import CLEAR, INK, Color, outlined, rgb, shade, spell

SIZE = (56, 40)
COLORS = {
    "w": rgb(0xFFFFFF), "s": rgb(0xD3E0EA), "m": rgb(0x93A7C1), "d": rgb(0x566487), "k": INK,
    "r": rgb(0xEE4B54), "R": rgb(0x9E2848), "y": rgb(0xFFCD6B), "b": rgb(0x7A4A3A), "c": rgb(0x73EFF7),
}  # fmt: skip
HEAD = """
..rrrr.....
.rrRRrr....
rR..yy.....
R..ssssm...
..swwsssm..
.sswsssssm.
.mssskkkkkk
.msskkckkck
.mmssskssm.
..dmmmkmmd.
"""
BODY = ".Rrrrrrr. dmmssssm. smmsyysm. sdmsssmm. .bbbybbb."
LEGS = {
    "stand": "..mm..mm.. ..dd..mm.. ..ddd.mmm.",
    "stride": ".dd....mm. dd......mm d.......mm",
    "pass": "...ddmm... ..dd.mm... .....mmm..",
    "lift": "..mm.ddd.. .mm....dd. mm........",
}
CAPES = [
    "....RR ...RRR ...RRR ...RRR ...RR.",
    "..RrrR RrrRRR .RRRR. ...... ......",
    "R..rrR .rrRRR ..RRRR ....R. ......",
]


class Pose(NamedTuple):
    milliseconds: int
    legs: str
    cape: int
    lean: int
    bob: int
    sword_degrees: float
    arc_width: float = 0
    event: str = ""


POSES = [
    Pose(320, "stand", 0, 0, 0, -62),
    Pose(140, "stand", 0, 0, 1, -62),
    Pose(320, "stand", 0, 0, 1, -55),
    Pose(140, "stand", 0, 0, 0, -55),
    Pose(80, "stride", 1, 1, 1, -45, event="footstep"),
    Pose(80, "pass", 2, 1, 0, -52),
    Pose(80, "lift", 1, 1, -1, -62),
    Pose(80, "stride", 2, 1, 1, -52, event="footstep"),
    Pose(80, "pass", 1, 1, 0, -45),
    Pose(80, "lift", 2, 1, -1, -38),
    Pose(70, "stand", 0, -1, 1, -105),
    Pose(60, "stride", 1, 2, 1, 20, 9, "swing"),
    Pose(70, "stride", 2, 2, 1, 38, 3),
    Pose(100, "stand", 0, 1, 0, 0),
]


def knight(pose: Pose) -> Image.Image:
    image = Image.new("RGBA", SIZE)
    parts = [
        (CAPES[pose.cape], 18 + pose.lean, 24 + pose.bob),
        (LEGS[pose.legs], 23, 29 + min(pose.bob, 0)),
        (BODY, 23 + pose.lean // 2, 24 + pose.bob),
        (HEAD, 22 + pose.lean, 14 + pose.bob),
    ]
    for text, x, y in parts:
        image.alpha_composite(spell(text, COLORS), (x, y))
    return outlined(image)


def sword(pose: Pose) -> Image.Image:
    sine, cosine = math.sin(math.radians(pose.sword_degrees)), math.cos(math.radians(pose.sword_degrees))

    def blade(x: int, y: int) -> Color:
        right, down = x - 33 - pose.lean, y - 26.5 - pose.bob
        along, across = right * cosine + down * sine, down * cosine - right * sine
        if 1 <= along < 2.4 and abs(across) < 2.4:
            return COLORS["y"]
        if -1.5 <= along < 13 and abs(across) < min(1, (13 - along) / 2):
            return COLORS["b" if along < 1 else "w" if across < 0 else "m"]
        return CLEAR

    def arc(x: int, y: int) -> Color:
        right, down = x - 30, (y - 23) * 1.45
        depth, turn = 23 - math.hypot(right, down), (math.atan2(down, right) + 1.7) / 2.9
        width = pose.arc_width * math.sin(math.pi * turn**1.6) if 0 < turn < 1 else 0
        return COLORS["w" if depth < width * 0.6 else "c"] if 0 <= depth < width else CLEAR

    return Image.alpha_composite(shade(*SIZE, arc), outlined(shade(*SIZE, blade)))


def write_strip(path: Path) -> None:
    """The run, with its frames side by side."""
    poses = POSES[4:10]
    strip = Image.new("RGBA", (SIZE[0] * len(poses), SIZE[1]))
    for index, pose in enumerate(poses):
        strip.paste(Image.alpha_composite(knight(pose), sword(pose)), (SIZE[0] * index, 0))
    strip.save(path, optimize=True)


def write(path: Path) -> None:
    head = [
        aseprite.layer("knight"),
        aseprite.layer("sword"),
        aseprite.tags([("idle", 0, 3, 0), ("run", 4, 9, 0), ("attack", 10, 13, 1)]),
        aseprite.slice_track("body", {0: (24, 20, 8, 12)}),
        aseprite.slice_track("hitbox", {11: (29, 9, 25, 29), 13: (0, 0, 0, 0)}),
    ]
    frames = []
    for index, pose in enumerate(POSES):
        marks = [aseprite.user_data(pose.event)] if pose.event else []
        cels = [aseprite.cel(0, knight(pose)), *marks, aseprite.cel(1, sword(pose))]
        frames.append(aseprite.frame(pose.milliseconds, cels if index else head + cels))
    path.write_bytes(aseprite.file(SIZE, frames))
