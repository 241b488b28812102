"""Lays out the scene, and writes it as a demo for the peers and as a config for wisp."""

import math
import random
import struct
from dataclasses import dataclass

from quake import Bsp, Vector

Pose = tuple[float, ...]  # x, y, z and yaw in degrees
EYE_HEIGHT = 22  # above a player's origin


def turned(offset: Vector, yaw: float) -> Vector:
    """Turn an offset of (forward, left, up) into the world's axes."""
    cosine, sine = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
    forward, left, up = offset
    return (forward * cosine - left * sine, forward * sine + left * cosine, up)


def view_depth(bsp: Bsp, eye: Pose) -> float:
    """Return the mean distance that the eye can see, over a fan of nine rays."""

    def reach(left: float, up: float) -> int:
        for depth in range(100, 2000, 100):
            if not bsp.is_clear(eye, turned((depth, depth * left, depth * up), eye[3])):
                return depth
        return 2000

    return sum(reach(left, up) for left in (-0.5, 0, 0.5) for up in (-0.05, 0.1, 0.3)) / 9


def choose_eye(bsp: Bsp) -> Pose:
    """Return the player's start, and the direction from it, with the most open view."""
    starts = bsp.player_starts()
    if not starts:
        raise ValueError("the map has no player's start, so give --eye")
    eyes = [(x, y, z + EYE_HEIGHT, yaw) for x, y, z in starts for yaw in range(0, 360, 45)]
    return max(eyes, key=lambda eye: view_depth(bsp, eye))


def choose_goal(bsp: Bsp, eye: Pose) -> Pose:
    """Return where a moving eye ends: up to 240 units away, and turned by 15 degrees."""
    for scale in (1, 0.5, 0.25):
        for side in (1, -1):
            offset = turned((130 * scale, 200 * scale * side, 0), eye[3])
            if bsp.is_clear(eye, offset):
                return (*(e + o for e, o in zip(eye, offset)), eye[3] - 15 * side)
    return (*eye[:3], eye[3] + 15)


def scatter(bsp: Bsp, eye: Pose, count: int, kinds: int, seed: int) -> list[tuple[int, Vector]]:
    """Return the kind and the origin of sprites that are spread evenly through the eye's view."""
    chance = random.Random(seed)

    def try_place(far: float) -> Vector | None:
        depth = far * (0.15 + 0.85 * chance.random() ** (1 / 3))
        across, up = depth * chance.uniform(-0.9, 0.9), depth * chance.uniform(-0.5, 0.5)
        offset = turned((depth, across, up), eye[3])
        return tuple(round(e + o) for e, o in zip(eye, offset)) if bsp.is_clear(eye, offset) else None

    far = 2000.0
    while sum(try_place(far) is not None for _ in range(1000)) < 30:  # the room is smaller than that
        far *= 0.8
        if far < 100:
            raise ValueError("the eye is in a wall or right before one")
    sprites: list[tuple[int, Vector]] = []
    while len(sprites) < count:
        if origin := try_place(far):
            sprites.append((chance.randrange(kinds), origin))
    return sprites


@dataclass
class Scene:
    map_name: str
    models: list[str]
    sprites: list[tuple[int, Vector]]  # an index into `models`, and an origin
    start: Pose
    goal: Pose  # the eye glides there over all of the frames
    frames: int

    def config(self) -> str:
        def pose(eye: Pose) -> str:
            return f"{eye[0]} {eye[1]} {eye[2]} 0 {eye[3]} 0"

        lines = ["nohud 1", "map_entities 0", f"map {self.map_name}", f"camera {pose(self.start)}"]
        lines += [f"spawn {self.models[kind]} {x} {y} {z}" for kind, (x, y, z) in self.sprites]
        return "\n".join([*lines, f"timeframes {self.frames} {pose(self.goal)}", "quit", ""])

    def demo(self, static: bool) -> bytes:
        """Encode the scene in NetQuake's protocol 15, with static or with networked entities."""

        def block(message: bytes, yaw: float = self.start[3]) -> bytes:
            return struct.pack("<i3f", len(message), 0, yaw, 0) + message

        def coordinate(value: float) -> bytes:
            if abs(value) >= 4096:
                raise ValueError("a demo holds coordinates up to 4,096 only; choose another --eye")
            return struct.pack("<h", round(value * 8))

        def baseline(model: int, origin: Vector) -> bytes:
            return bytes([model, 0, 0, 0]) + b"".join(coordinate(c) + b"\0" for c in origin[:3])

        names = "".join(f"{name}\0" for name in [f"maps/{self.map_name}.bsp", *self.models])
        info = b"\x0b" + struct.pack("<iBB", 15, 1, 0) + f"horde\0{names}\0\0".encode()
        out = [b"-1\n", block(info + b"\x05\x01\x00" + b"\x19\x01")]  # serverinfo, setview, signon
        numbers = [struct.pack("<H", n + 2) for n in range(len(self.sprites))]
        heads = [b"\x14" if static else b"\x16" + n for n in numbers]  # spawnstatic, spawnbaseline
        spawns = [head + baseline(kind + 2, at) for head, (kind, at) in zip(heads, self.sprites)]
        out += [block(b"".join(spawns[n : n + 400])) for n in range(0, len(spawns), 400)]
        out += [block(b"\x16\x01\x00" + baseline(2 if static else 0, self.start) + b"\x19\x02")]
        out += [block(b"".join(bytes([12, style]) + b"m\0" for style in range(64)) + b"\x19\x03")]
        client = b"\x0f" + struct.pack("<Hbihx4xx", 0x201, 0, 0, 100)  # view height 0, health 100
        others = b"" if static else b"".join(b"\x81\x40" + n for n in numbers)
        for frame in range(self.frames + 2):  # a timedemo does not count its first two
            done = max(frame - 1, 0) / self.frames
            *at, yaw = (a + (b - a) * done for a, b in zip(self.start, self.goal))
            viewer = b"\x8e\x01" + b"".join(map(coordinate, at))
            out += [block(b"\x07" + struct.pack("<f", 1 + frame / 60) + client + viewer + others, yaw)]
        return b"".join([*out, block(b"\x02")])
