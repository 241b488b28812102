"""Writes a map of one room in Quake III's format, which ioquake3 and DarkPlaces both load.

The floor is grey, at z = 0. A blue wall stands at x = 256, from y = 0 to 64. The light grid is BRIGHT
where y <= 0 and DIM from y = 64 on.
"""

import struct
from pathlib import Path

from PIL import Image

BRIGHT, DIM = 48, 12
MINS, MAXS = (-128, -512, -128), (1024, 512, 256)
FLOOR = [(-128, -512, 0), (-128, 512, 0), (1024, 512, 0), (1024, -512, 0)]
WALL = [(256, 64, 0), (256, 64, 128), (256, 0, 128), (256, 0, 0)]

Entity = dict[str, str]
Point = tuple[int, int, int]


def entity_text(entities: list[Entity]) -> bytes:
    blocks = ("".join(f'"{key}" "{value}"\n' for key, value in each.items()) for each in entities)
    return "".join(f"{{\n{block}}}\n" for block in blocks).encode() + b"\0"


def vertices(corners: list[Point], normal: Point) -> bytes:
    return b"".join(struct.pack("<10f4B", *corner, 0, 0, 0.5, 0.5, *normal, *[64] * 4) for corner in corners)


def surface(number: int, normal: Point) -> bytes:
    return struct.pack("<12i12f2i", number, -1, 1, 4 * number, 4, 0, 6, 0, 0, 0, 128, 128, *[0] * 9, *normal, 0, 0)


def light_grid() -> bytes:
    cells = [(high - low) // step + 1 for low, high, step in zip(MINS, MAXS, (64, 64, 128))]
    rows = (DIM if MINS[1] + 64 * row > 0 else BRIGHT for row in range(cells[1]))
    return b"".join(bytes([light] * 3 + [0] * 5) * cells[0] for light in rows) * cells[2]


def write_room(game: Path, name: str, entities: list[Entity]) -> None:
    """One brush, under the floor, is all that is solid. One node has the room on both sides."""
    (game / "textures/room").mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (8, 8), (160, 160, 160)).save(game / "textures/room/floor.tga")
    Image.new("RGB", (8, 8), (0, 0, 255)).save(game / "textures/room/wall.tga")
    sides = [(-1, 0, 0, 128), (1, 0, 0, 1024), (0, -1, 0, 512), (0, 1, 0, 512), (0, 0, -1, 128), (0, 0, 1, 0)]
    lumps = [
        entity_text([{"classname": "worldspawn"}, *entities]),
        b"".join(struct.pack("<64s2i", f"textures/room/{each}".encode(), 0, 1) for each in ("floor", "wall")),
        b"".join(struct.pack("<4f", *side) for side in sides),
        struct.pack("<9i", 5, -1, -2, *MINS, *MAXS),
        struct.pack("<12i", 0, 0, *MINS, *MAXS, 0, 2, 0, 1) * 2,
        struct.pack("<2i", 0, 1),
        struct.pack("<i", 0),
        struct.pack("<6f4i", *MINS, *MAXS, 0, 2, 0, 1),
        struct.pack("<3i", 0, 6, 0),
        b"".join(struct.pack("<2i", plane, 0) for plane in range(6)),
        vertices(FLOOR, (0, 0, 1)) + vertices(WALL, (-1, 0, 0)),
        struct.pack("<6i", 0, 1, 2, 0, 2, 3),
        b"",
        surface(0, (0, 0, 1)) + surface(1, (-1, 0, 0)),
        bytes([60]) * 128 * 128 * 3,
        light_grid(),
        struct.pack("<2iB", 1, 1, 1),
    ]
    header, body = struct.pack("<4si", b"IBSP", 46), b""
    for lump in lumps:
        header += struct.pack("<2i", 8 + 8 * len(lumps) + len(body), len(lump))
        body += lump + bytes(-len(lump) % 4)
    (game / "maps").mkdir(exist_ok=True)
    (game / f"maps/{name}.bsp").write_bytes(header + body)
