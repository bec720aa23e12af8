"""The game's cast, as Aseprite files: a knight with his sword on a layer, a goblin and a slime."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops

from . import aseprite, hero
from .aseprite import Box
from .hero import CAPES, LEGS, POSES, Pose
from .pixels import CLEAR, INK, Color, outlined, rgb, save, shade, spell

SIZE = (56, 50)
# Left is mirrored from right.
FACINGS = ["down", "up", "right"]
COLORS = hero.COLORS | {"g": rgb(0x8CBF4A), "G": rgb(0x4F8A3C), "o": rgb(0xC9793A)}
TURNS = {"right": 0, "down": 90, "up": -90}
STEPS = {
    "stand": "..mm..mm.. ..dd..dd.. .ddd..ddd.",
    "stride": "..mm..dd.. ..mm...... .mmm......",
    "pass": "..mm..mm.. ..dd..dd.. ..dd..dd..",
    "lift": "..dd..mm.. ......mm.. ......mmm.",
}
# Each facing's head and body.
KNIGHT = {
    "right": (hero.HEAD, hero.BODY),
    "down": (
        ".....rr.... ....rRRr... .....yy.... ...ssssms.. ..swwssssm. "
        ".sswssssssm .skkkkkkkkm .mskckkcksm .mmsskksssm ..dmmkkmmd.",
        ".rrrrrrrr. smmssssmms smssyyssms ddmssssmdd ..bbyybb..",
    ),
    "up": (
        ".....rr.... ....rrrr... ....rRRr... ...ssRRms.. ..swwsRssm. "
        ".sswssssssm .ssssssssmm .msssssssmm .mmssssmmmd ..dmmmmmmd.",
        ".rrrrrrrr. srrrrrrrRs sRrrrrRRRs dRRrRRrRRd .RRRRRRRR.",
    ),
}
BALD = "........... " * 3
GOBLIN = {
    "right": (
        BALD + "....gggg... G..gggggg.. Gggggggggg. .Gggggykggg ..Ggggggggg ..GGgkwkwg. ...GGGGGG..",
        "..GGgg... ..boooo.. .gboooog. .Gbbybbg. ..bb.bb..",
    ),
    "down": (
        BALD + "....gggg... g..gggggg.. ggggggggggg .ggykggkygg ..gggGGggg. ..Ggwkkwgg. ...GGGGGG..",
        "...GGGG... ..booooo.. .gbooooog. .Gbbyybbg. ..bb..bb..",
    ),
    "up": (
        BALD + "....gggg... g..gggggg.. ggggggggggg .Gggggggggg ..Gggggggg. ..GGggggGG. ...GGGGGG..",
        "...GGGG... ..bboooo.. .gbbbooog. .Gbbbbbbg. ..bb..bb..",
    ),
}


class Frame(NamedTuple):
    milliseconds: int
    layers: list[Image.Image]
    event: str
    hitbox: Box | None


def figure(parts: Mapping[str, tuple[str, str]], facing: str, pose: Pose, colors: Mapping[str, Color]) -> Image.Image:
    (head, body), is_side = parts[facing], facing == "right"
    lean = pose.lean if is_side else 0
    pieces = [
        (CAPES[pose.cape] if is_side and parts is KNIGHT else ".", 18 + lean, 24 + pose.bob),
        ((LEGS if is_side else STEPS)[pose.legs], 23, 29 + min(pose.bob, 0)),
        (body, 23 + lean // 2, 24 + pose.bob),
        (head, 22 + lean, 14 + pose.bob),
    ]
    image = Image.new("RGBA", SIZE)
    for text, x, y in pieces:
        image.alpha_composite(spell(text, colors), (x, y))
    return outlined(image)


def weapon(facing: str, pose: Pose, paint: Callable[[float, float], Color]) -> Image.Image:
    """`paint` takes how far a pixel is along the weapon from the hand, and across it."""
    is_swung = pose in POSES[10:]
    hand_x, hand_y = {"right": (33 + pose.lean, 26.5), "down": (21.5, 27), "up": (33.5, 26)}[facing]
    degrees = -180 - pose.sword_degrees if facing == "down" else pose.sword_degrees
    if is_swung and facing != "right":
        (hand_x, hand_y), degrees = (28, 29 if facing == "down" else 18), pose.sword_degrees + TURNS[facing]
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

    def color(x: int, y: int) -> Color:
        right, down = x - hand_x, y - hand_y - pose.bob
        return paint(right * cosine + down * sine, down * cosine - right * sine)

    return outlined(shade(*SIZE, color))


def blade(along: float, across: float) -> Color:
    if 1 <= along < 2.4 and abs(across) < 2.4:
        return COLORS["y"]
    if -1.5 <= along < 13 and abs(across) < min(1, (13 - along) / 2):
        return COLORS["b" if along < 1 else "w" if across < 0 else "m"]
    return CLEAR


def club(along: float, across: float) -> Color:
    is_inside = -1 <= along < 9 and abs(across) < min(0.7 + along * 0.17, (9.5 - along) * 1.2)
    return COLORS["o" if across < 0 else "b"] if is_inside else CLEAR


def arc(facing: str, pose: Pose) -> Image.Image:
    def color(x: int, y: int) -> Color:
        ahead, aside = {
            "right": (x - 30, (y - 23) * 1.45),
            "down": ((y - 27) * 1.15, (27.5 - x) * 1.2),
            "up": ((22 - y) * 1.15, (x - 27.5) * 1.2),
        }[facing]
        depth, turn = 23 - math.hypot(ahead, aside), (math.atan2(aside, ahead) + 1.7) / 2.9
        width = pose.arc_width * math.sin(math.pi * turn**1.6) if 0 < turn < 1 else 0
        return COLORS["w" if depth < width * 0.6 else "c"] if 0 <= depth < width else CLEAR

    return shade(*SIZE, color)


def held(facing: str, item: Image.Image, body: Image.Image) -> Image.Image:
    """Seen from behind, the body hides what it holds."""
    if facing == "up":
        item.putalpha(ImageChops.subtract(item.getchannel("A"), body.getchannel("A")))
    return item


def reach(facing: str, length: int, width: int) -> Box:
    """A box ahead of a figure."""
    boxes = {
        "right": (29, 25 - width // 2, length, width),
        "down": (28 - width // 2, 26, width, length),
        "up": (28 - width // 2, 26 - length, width, length),
    }
    return boxes[facing]


def by_state(frames: list[Frame]) -> dict[str, list[Frame]]:
    return {"idle": frames[:4], "walk": frames[4:10], "attack": frames[10:]}


def knight(facing: str) -> dict[str, list[Frame]]:
    def frame(pose: Pose) -> Frame:
        body = figure(KNIGHT, facing, pose, COLORS)
        sword = held(facing, Image.alpha_composite(arc(facing, pose), weapon(facing, pose, blade)), body)
        return Frame(pose.milliseconds, [body, sword], pose.event, reach(facing, 24, 32) if pose.arc_width else None)

    return by_state([frame(pose) for pose in POSES])


def goblin(facing: str) -> dict[str, list[Frame]]:
    def frame(pose: Pose) -> Frame:
        body = figure(GOBLIN, facing, pose, COLORS | {"m": COLORS["g"], "d": COLORS["G"]})
        picture = Image.alpha_composite(body, held(facing, weapon(facing, pose, club), body))
        # It winds up for long enough to be seen.
        milliseconds = 420 if pose == POSES[10] else pose.milliseconds * 3 // 2
        return Frame(milliseconds, [picture], pose.event, reach(facing, 14, 14) if pose.arc_width else None)

    return by_state([frame(pose) for pose in POSES])


def blob(radius: float, height: float, lift: int, eyes: Sequence[int]) -> Image.Image:
    def color(x: int, y: int) -> Color:
        across, up = (x - 11.5) / radius, (21.5 - lift - y) / height
        if up < 0 or across**2 + ((up - 0.3) / 0.7) ** 2 > 1:
            return CLEAR
        if x in eyes and 0 <= 21 - lift - y - int(height * 0.35) < 2:
            return INK
        glint = math.hypot(across + 0.4, (up - 0.72) * 1.6)
        return rgb(0xF0FFD9 if glint < 0.2 else 0x9BF07A if glint < 0.7 else 0x4FC45F if up > 0.2 else 0x2A8A5C)

    return outlined(shade(24, 24, color))


HOPS = [(7.5, 10, 0), (9, 8, 0), (6, 13, 1), (6.5, 12, 5), (7, 11, 4), (9.5, 7, 0)]
EYES = {"right": (12, 15), "down": (9, 14), "up": ()}


def slime(facing: str) -> dict[str, list[Frame]]:
    def frame(milliseconds: int, hop: int, event: str = "", lunge: int = 0) -> Frame:
        turn, picture = math.radians(TURNS[facing]), Image.new("RGBA", SIZE)
        corner = (16 + round(lunge * math.cos(turn)), 10 + round(lunge * math.sin(turn)))
        picture.alpha_composite(blob(*HOPS[hop], EYES[facing]), corner)
        return Frame(milliseconds, [picture], event, reach(facing, 14, 14) if lunge > 4 else None)

    hops = zip([200, 110, 70, 110, 90, 110], range(6), ["", "", "leap", "", "", "land"], strict=True)
    return {
        "idle": [frame(400, 0), frame(240, 1)],
        "walk": [frame(*hop) for hop in hops],
        "attack": [frame(420, 5, "", -2), frame(70, 2, "swing", 3), frame(140, 1, "", 7), frame(160, 0, "", 2)],
    }


def write_actor(path: Path, layers: list[str], body: Box, draw: Callable[[str], dict[str, list[Frame]]]) -> None:
    frames: list[Frame] = []
    tags = []
    for facing in FACINGS:
        for state, own in draw(facing).items():
            tags.append((f"{state}_{facing}", len(frames), len(frames) + len(own) - 1, int(state == "attack")))
            frames += own
    hitboxes = {index: frame.hitbox or (0, 0, 0, 0) for index, frame in enumerate(frames)}
    head = [
        *map(aseprite.layer, layers),
        aseprite.tags(tags),
        aseprite.slice_track("body", {0: body}),
        aseprite.slice_track("hitbox", hitboxes),
    ]
    written = []
    for index, frame in enumerate(frames):
        first, *rest = (aseprite.cel(*it) for it in enumerate(frame.layers))
        cels = [first, *([aseprite.user_data(frame.event)] if frame.event else []), *rest]
        written.append(aseprite.frame(frame.milliseconds, cels if index else head + cels))
    path.write_bytes(aseprite.file(SIZE, written))


def write(folder: Path) -> None:
    write_actor(folder / "knight.aseprite", ["body", "sword"], (24, 20, 8, 12), knight)
    write_actor(folder / "goblin.aseprite", ["goblin"], (24, 20, 8, 12), goblin)
    write_actor(folder / "slime.aseprite", ["slime"], (22, 22, 12, 10), slime)


def write_hops(folder: Path) -> None:
    """The slime by itself, for the consoles."""
    for index, hop in enumerate(HOPS):
        save(blob(*hop, EYES["right"]), folder / f"{index}.png")
