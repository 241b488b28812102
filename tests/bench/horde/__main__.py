"""Time one scene, a horde of animated sprites in a Quake map, in wisp and in other engines.

    xvfb-run -a -s '-screen 0 1280x720x24' python3 tests/bench/horde ~/quake/id1

Every engine gets the same map, camera, sprites, window and texture filter. The peers play a demo
of static entities, which is their cheapest way to draw sprites. DarkPlaces stops at 1,024 of
those, and gets ordinary ones. The runs take turns, and each figure is a median.

Without drawing, Mesa takes every call and draws nothing. What is left is the processor's share of
a frame, which is what limits a player with a fast GPU. Other drivers draw all the same.
"""

import argparse
import fnmatch
import os
import re
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True  # leave nothing in the source tree

from quake import Bsp, Files, encode_pak, encode_sprite, read_game
from scene import Scene, choose_eye, choose_goal, scatter

WIDTH, HEIGHT = 1280, 720
MOST_SPRITES, MOST_MODELS = 4096, 250  # the limits of QuakeSpasm and of the demo's protocol
# Quake's fov is for a 4:3 window, so 73.74 gives 90 degrees across this one.
SETTINGS = "gl_texturemode GL_NEAREST_MIPMAP_LINEAR\nvid_vsync 0\nfov 73.74\n"
PEER_SETTINGS = (
    "gl_texture_anisotropy 1\nviewsize 120\nhost_maxfps 1000\nscr_conspeed 100000\n"
    "con_notifytime 0\nr_oit 0\nstuffcmds\n"
)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="horde", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("game", type=Path, help="a game folder such as id1, with paks or with loose files")
    add("--wisp", default="build/wisp", help="the program to time (default: %(default)s)")
    add("--peer", action="append", default=[], help="a QuakeSpasm, a fork of it or a DarkPlaces; "
        "may be repeated (default: the quakespasm and darkplaces that are installed)")
    add("--map", help="a map of the game (default: its largest)")
    add("--eye", type=float, nargs=4, metavar=("X", "Y", "Z", "YAW"),
        help="(default: the player's start with the most open view)")
    add("--models", help="a pattern for the game's .spr files to use (default: 16 drawn figures)")
    add("--sprites", type=int, default=4000, help=f"up to {MOST_SPRITES} (default: %(default)s)")
    add("--only", action="append", default=[], choices=["still", "moving", "draw", "no-draw"],
        help="leaves out the other eye or the other mode; may be repeated")
    add("--frames", type=int, default=60, help="20 times as many without drawing (default: 60)")
    add("--rounds", type=int, default=3, help="(default: %(default)s)")
    add("--seed", type=int, default=1, help="chooses the sprites' places")
    add("--keep", type=Path, help="stages the game in this folder, and keeps it")
    options = parser.parse_args()
    if not 0 <= options.sprites <= MOST_SPRITES or min(options.frames, options.rounds) < 1:
        parser.error(f"--sprites must be from 0 to {MOST_SPRITES}, and the other counts at least 1")
    return options


def find_engines(options: argparse.Namespace) -> list[Path]:
    """Return wisp and then its peers."""
    search = os.environ.get("PATH", "") + os.pathsep + "/usr/games"
    installed = [name for name in ("quakespasm", "darkplaces") if shutil.which(name, path=search)]
    if not options.peer and not installed:
        raise ValueError("no peer found: install quakespasm or darkplaces, or give --peer")
    engines = []
    for name in [options.wisp, *(options.peer or installed)]:
        if not (found := shutil.which(name, path=search)):
            raise ValueError(f"{name}: no such program")
        engines.append(Path(found).absolute())
    return engines


def gather_files(options: argparse.Namespace) -> tuple[Files, str, list[str]]:
    """Return the files that the scene needs, the name of its map and the names of its models."""
    files = read_game(options.game)
    maps = {name[5:-4]: len(files[name]) for name in fnmatch.filter(files, "maps/*.bsp")}
    map_name = options.map.lower() if options.map else max(maps, key=maps.__getitem__, default="")
    if map_name not in maps:
        raise ValueError(f"{options.game}: has no maps/{map_name or '*'}.bsp")
    if options.models:
        models = sorted(fnmatch.filter(files, options.models.lower()))[:MOST_MODELS]
        if not models:
            raise ValueError(f"{options.game}: has no {options.models}")
    else:
        models = [f"progs/figure{kind:02}.spr" for kind in range(16)]
        files.update((name, encode_sprite(kind)) for kind, name in enumerate(models))
    wanted = ("gfx/", "gfx.wad", f"maps/{map_name}.", *models)
    return {name: data for name, data in files.items() if name.startswith(wanted)}, map_name, models


def frame_ms(engine: Path, is_wisp: bool, root: Path, draws: bool) -> float | None:
    """Run an engine until it prints its frame rate. Return None, and say why, if it never does."""
    command = ["timeout", "300", "stdbuf", "-oL", str(engine), "-basedir", str(root), "-window"]
    command += ["-width", str(WIDTH), "-height", str(HEIGHT)]
    if is_wisp:
        command += ["-userdir", str(root / "wisp"), "+exec", "horde.cfg"]
    else:
        command += ["-nosound", "-nohome", "-noudp", "-nolan"]
        if "darkplaces" in engine.name.lower():
            command += ["+net_address", "127.0.0.1", "+net_address_ipv6", "::1"]
            command += ["+timedemo", "networked"]
        else:
            command += ["+timedemo", "static"]
    environment = {**os.environ, "HOME": str(root), "GALLIUM_NOOP": "0" if draws else "1"}
    lines = []
    with subprocess.Popen(
        command, cwd=root, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if rate := re.search(r"\d+ frames +[\d.]+ seconds +([\d.]+) fps", line):
                process.terminate()
                return 1000 / float(rate.group(1))
    print(f"{engine} gave no frame rate. It ended with:\n{''.join(lines[-3:])}", file=sys.stderr)
    return None


def time_scene(scene: Scene, engines: list[Path], root: Path, draws: bool, rounds: int) -> str:
    """Return the cells of a row of the table."""
    (root / "id1/static.dem").write_bytes(scene.demo(static=True))
    (root / "id1/networked.dem").write_bytes(scene.demo(static=False))
    (root / "id1/horde.cfg").write_text(SETTINGS + scene.config())
    runs: list[list[float]] = [[] for _ in engines]
    for _ in range(rounds):
        for number, engine in enumerate(engines):
            if time := frame_ms(engine, number == 0, root, draws):
                runs[number].append(time)
    if not runs[0]:
        raise ValueError("wisp did not finish")
    ours, *peers = (statistics.median(times) if times else None for times in runs)
    assert ours
    cells = (f"{time:.3f} ({time / ours:.1f}x)" if time else "failed" for time in peers)
    return " | ".join([f"{ours:.3f}", *cells])


def compare(options: argparse.Namespace, root: Path) -> None:
    engines = find_engines(options)
    files, map_name, models = gather_files(options)
    bsp = Bsp(f"maps/{map_name}.bsp", files[f"maps/{map_name}.bsp"])
    eye = tuple(options.eye or choose_eye(bsp))
    sprites = scatter(bsp, eye, options.sprites, len(models), options.seed)
    (root / "id1").mkdir(parents=True, exist_ok=True)
    (root / "id1/pak0.pak").write_bytes(encode_pak(files))
    (root / "id1/quake.rc").write_text(SETTINGS + PEER_SETTINGS)

    def chosen(*pair: str) -> list[str]:
        return [name for name in pair if name in options.only] or list(pair)

    place = " ".join(f"{number:g}" for number in eye)
    print(f"{len(sprites)} sprites in {map_name} from {place}: ms a frame (and times wisp's)\n")
    print("| Mode | Eye | wisp | " + " | ".join(engine.name for engine in engines[1:]) + " |")
    print("|---" * (2 + len(engines)) + "|")
    for mode in chosen("draw", "no-draw"):
        for motion in chosen("still", "moving"):
            goal = choose_goal(bsp, eye) if motion == "moving" else eye
            frames = options.frames * (1 if mode == "draw" else 20)
            scene = Scene(map_name, models, sprites, eye, goal, frames)
            cells = time_scene(scene, engines, root, mode == "draw", options.rounds)
            print(f"| {mode} | {motion} | {cells} |", flush=True)


def main() -> None:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            compare(options, (options.keep or Path(scratch)).resolve())
    except (OSError, ValueError) as error:
        sys.exit(f"horde: {error}")
    except struct.error:
        sys.exit(f"horde: {options.game}: a pak or the map is damaged")


if __name__ == "__main__":
    main()
