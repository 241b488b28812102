"""Reads and writes the Quake files that the comparison needs."""

import math
import re
import struct
from pathlib import Path

Vector = tuple[float, ...]
Files = dict[str, bytes]  # by lower-case name within the game

EMPTY = -1  # the contents of a leaf of air


def read_game(folder: Path) -> Files:
    """Return a game's files. As in Quake, paks beat loose files and later paks earlier ones."""
    loose = {p.relative_to(folder).as_posix().lower(): p for p in folder.rglob("*") if p.is_file()}
    files = {name: path.read_bytes() for name, path in loose.items() if not name.endswith(".pak")}
    for name in sorted(name for name in loose if name.endswith(".pak")):
        data = loose[name].read_bytes()
        if data[:4] != b"PACK":
            raise ValueError(f"{loose[name]}: not a Quake pak")
        start, size = struct.unpack_from("<ii", data, 4)
        for entry, offset, length in struct.iter_unpack("<56sii", data[start : start + size]):
            files[entry.split(b"\0")[0].decode("latin-1").lower()] = data[offset : offset + length]
    return files


def encode_pak(files: Files) -> bytes:
    directory, offset = b"", 12
    for name, data in files.items():
        directory += struct.pack("<56sii", name.encode("latin-1", "replace"), offset, len(data))
        offset += len(data)
    return b"PACK" + struct.pack("<ii", offset, len(directory)) + b"".join(files.values()) + directory


def encode_sprite(kind: int) -> bytes:
    """Return a .spr of eight looping frames: a figure about 50 x 60 that swings its limbs."""
    width, height, frames = 56, 64, 8
    out = struct.pack("<4siifiiifi", b"IDSP", 1, 2, 43, width, height, 1, 0, 0)
    out += struct.pack(f"<ii{frames}f", 1, frames, *(0.1 * (n + 1) for n in range(frames)))
    for frame in range(frames):
        swing = 5 * math.sin(frame * math.tau / frames)
        # The centres and the radii of a head, a body, two arms and two legs.
        parts = [(28, 9, 8, 8), (28, 30, 13, 16), (10 + swing, 29, 5, 14), (46 - swing, 29, 5, 14)]
        parts += [(21 - swing, 51, 6, 12), (35 + swing, 51, 6, 12)]
        out += struct.pack("<4i", -width // 2, height // 2, width, height)
        out += bytes(
            kind % 8 * 16 + 4 + (x * (1 + kind // 8) + y) // 3 % 12
            if any(math.hypot((x - a) / c, (y - b) / d) < 1 for a, b, c, d in parts)
            else 255
            for y in range(height)
            for x in range(width)
        )
    return out


class Bsp:
    """A map in Quake's format or in BSP2."""

    def __init__(self, name: str, data: bytes) -> None:
        is_wide = data[:4] == b"BSP2"
        if not is_wide and data[:4] != struct.pack("<i", 29):
            raise ValueError(f"{name}: not a map of version 29 or BSP2")

        def lump(index: int) -> bytes:
            start, size = struct.unpack_from("<ii", data, 4 + 8 * index)
            return data[start : start + size]

        self.entities = lump(0).decode("latin-1")
        self.planes = list(struct.iter_unpack("<4f4x", lump(1)))
        self.nodes = list(struct.iter_unpack("<3i32x" if is_wide else "<i2h16x", lump(5)))
        self.leaves = list(struct.iter_unpack("<i40x" if is_wide else "<i24x", lump(10)))

    def is_clear(self, start: Vector, offset: Vector) -> bool:
        """Return whether the whole of a line is in the air."""
        parts = [(0, 0.0, 1.0)]  # a node, and the stretch of the line that lies in it
        while parts:
            index, first, last = parts.pop()
            if index < 0:
                if self.leaves[-index - 1][0] != EMPTY:
                    return False
                continue
            plane, *children = self.nodes[index]
            x, y, z, distance = self.planes[plane]
            height = x * start[0] + y * start[1] + z * start[2] - distance
            rise = x * offset[0] + y * offset[1] + z * offset[2]
            near, far = height + rise * first < 0, height + rise * last < 0
            if near == far:
                parts.append((children[near], first, last))
            else:
                crossing = -height / rise
                parts += [(children[far], crossing, last), (children[near], first, crossing)]
        return True

    def player_starts(self) -> list[Vector]:
        starts = [e for e in self.entities.split("}") if '"info_player_' in e]
        origins = (re.search(r'"origin"\s+"([^"]+)"', entity) for entity in starts)
        return [tuple(map(float, origin.group(1).split())) for origin in origins if origin]
