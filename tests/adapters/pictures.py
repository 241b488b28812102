"""Usage: xvfb-run tests/adapters/pictures.py ioquake3|darkplaces BUILD_FOLDER

Checks what an engine draws with wisp. The point (x, y, z) is at the pixel
(320 - 320 y / x, 240 - 320 (z - 50) / x).
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy
import numpy.typing
from PIL import Image

from engines import DarkPlaces, Engine, Ioquake3
from room import BRIGHT, DIM, Entity

RED, GREEN, CYAN, MAGENTA = (255, 0, 0), (0, 255, 0), (0, 255, 255), (255, 0, 255)
YELLOW, WHITE, ORANGE = (255, 255, 0), (255, 255, 255), (255, 128, 0)
Color = tuple[int, int, int]


def save(engine: Engine, name: str, colors: list[Color], **settings: object) -> None:
    first, *others = (Image.new("RGB", (32, 32), color) for color in colors)
    first.save(engine.game / name, save_all=True, append_images=others, duration=400, loop=0)
    (engine.game / f"{name}.json").write_text(json.dumps({"filter": "nearest", **settings}))


def sprite(model: str, origin: str, **keys: str) -> Entity:
    return {"classname": "misc_model", "model": model, "origin": origin, **keys}


def pixels_of(picture: Image.Image, color: Color) -> numpy.typing.NDArray[numpy.intp]:
    return numpy.argwhere((abs(numpy.asarray(picture, int) - color) <= 4).all(axis=2))


def assert_box(picture: Image.Image, color: Color, box: tuple[int, int, int, int]) -> None:
    found = pixels_of(picture, color)
    assert len(found), f"there is no {color}"
    (top, left), (bottom, right) = found.min(axis=0), found.max(axis=0) + 1
    got = (left, top, right, bottom)
    assert all(abs(a - b) <= 2 for a, b in zip(got, box)), f"{color} fills {got}, not {box}"


def make_game(engine: Engine) -> None:
    save(engine, "gfx/red.gif", [RED, YELLOW], sequences=[{"to": 0}, {"from": 1}])
    save(engine, "gfx/green.png", [GREEN], scale=2)
    save(engine, "gfx/blink.apng", [CYAN, MAGENTA])
    save(engine, "gfx/lit.png", [WHITE], lit=True, scale=0.5)
    save(engine, "gfx/flat.png", [WHITE], shadow=True, orientation="oriented")
    save(engine, "gfx/orange.png", [ORANGE])
    (engine.game / "gfx/steps").mkdir()
    Image.new("RGB", (32, 32), (128, 0, 255)).save(engine.game / "gfx/steps/1.png")
    (engine.game / "sprites.json").write_text('{"models/powerups/armor/shard.md3": {"model": "gfx/orange.png"}}')
    shard = {"classname": "item_armor_shard", "origin": "320 -256 146", "spawnflags": "1"}
    if isinstance(engine, DarkPlaces):
        shard = sprite("models/powerups/armor/shard.md3", shard["origin"])
    engine.add_map(
        "room",
        [
            sprite("gfx/red.gif", "160 112 50"),
            sprite("gfx/green.png", "320 0 50"),
            sprite("gfx/blink.apng", "160 -112 50"),
            sprite("gfx/lit.png", "128 64 100"),
            sprite("gfx/lit.png", "128 -32 100"),
            sprite("gfx/flat.png", "160 64 30", angles="90 0 0"),
            sprite("gfx/steps", "320 256 210", is_static="1"),
            shard,
        ],
    )
    engine.add_map("empty", [])


def check_places(picture: Image.Image) -> None:
    assert_box(picture, RED, (64, 208, 128, 272))
    assert_box(picture, GREEN, (320, 208, 352, 272))  # The wall hides its left half.
    assert_box(picture, (128, 0, 255), (48, 64, 80, 96))
    # OpenArena's items bob up and down by 8 units.
    assert abs(pixels_of(picture, ORANGE).mean(axis=0) - (140, 576)).max() <= 6


def check_animation(engine: Engine) -> None:
    def reds(commands: str) -> list[int]:
        return [engine.look(commands).getpixel((544, 240))[0] for _ in range(12)]

    assert {red > 128 for red in reds("")} == {False, True}
    assert all(red < 8 or red > 247 for red in reds("r_interpolation 0"))
    assert any(32 < red < 224 for red in reds("r_interpolation 2"))


def check_light(engine: Engine, lights_the_player: str) -> None:
    before = engine.look()
    dim, bright = before.getpixel((160, 115)), before.getpixel((400, 115))
    assert abs(dim[2] - DIM * engine.GRID_SCALE - engine.ADDED_LIGHT) <= 4, dim
    assert abs(bright[2] - BRIGHT * engine.GRID_SCALE - engine.ADDED_LIGHT) <= 4, bright
    # That light reaches at least 200 units, and the dim sprite is 160 from the player.
    lit = engine.look(f"{lights_the_player}\n{engine.frames(10)}").getpixel((160, 115))
    assert lit[2] > dim[2] + 25, lit


def check_shadow(engine: Engine) -> None:
    """The flat sprite lies over the floor's point (160, 64, 0), and a shadow takes half of the light."""
    plain = engine.look("r_shadows 0").getpixel((192, 340))[0]
    shaded = engine.look("r_shadows 1; r_shadow_max_depth 4096").getpixel((192, 340))[0]
    assert plain > 40 and abs(shaded - plain / 2) <= 6, (plain, shaded)


def check_commands(engine: Engine) -> None:
    save(engine, "gfx/new.png", [(0, 128, 128)])
    assert_box(engine.look("wisp_spawn new.png 160 -40 10"), (0, 128, 128), (368, 288, 432, 340))
    save(engine, "gfx/new.png", [(128, 128, 0)])
    assert_box(engine.look("wisp_reload"), (128, 128, 0), (368, 288, 432, 340))
    assert "ab.gif: file not found" in engine.run("wisp_spawn ab.gif")
    small = engine.run(f"r_sprite_compress 0; r_sprite_memory 0.003\n{engine.frames(10)}\nwisp_list")
    assert "halved 0 times: gfx/green.png" not in small and "times: gfx/green.png" in small, small
    engine.run(f"r_sprite_memory 64\n{engine.frames(10)}")


def check_restart_and_maps(engine: Engine) -> None:
    picture = engine.look(f"vid_restart\n{engine.frames(30)}")
    check_places(picture)
    assert_box(picture, (128, 128, 0), (368, 288, 432, 340))
    engine.enter("empty")
    picture = engine.look()
    assert not len(pixels_of(picture, RED)) and not len(pixels_of(picture, (128, 128, 0)))
    engine.enter("empty")  # The restart has precached the models again, which keeps them for one more map.
    assert "gfx/red.gif" not in engine.run("wisp_list")
    engine.enter("room")
    check_places(engine.look())


def check_weapon(engine: Engine) -> None:
    """A sprite 8 units away is nearer than most of the gun, which must hide it all the same."""
    save(engine, "gfx/near.png", [(200, 0, 100)])
    assert len(pixels_of(engine.look("wisp_spawn near.png 8 0 50"), (200, 0, 100))) == 640 * 480
    assert len(pixels_of(engine.look("cg_drawGun 1"), (200, 0, 100))) < 0.97 * 640 * 480
    engine.run("cg_drawGun 0; wisp_clear")


def check_all(engine: Engine) -> None:
    engine.enter("room")
    check_places(engine.look())
    check_animation(engine)
    check_shadow(engine)
    if isinstance(engine, Ioquake3):
        check_weapon(engine)
        check_light(engine, "give quad damage")
    else:
        assert_box(engine.look(f"scratch1 1\n{engine.frames(10)}"), YELLOW, (64, 208, 128, 272))
        check_light(engine, "scratch1 0; scratch2 4")  # EF_BRIGHTLIGHT
    check_commands(engine)
    check_restart_and_maps(engine)


def main(name: str, build: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        engine = Ioquake3(Path(home), build) if name == "ioquake3" else DarkPlaces(Path(home), build / "darkplaces-wisp")
        make_game(engine)
        engine.start()
        try:
            check_all(engine)
        except AssertionError:
            print("".join(engine.output[-30:]), file=sys.stderr)
            engine.look().save(build / f"{name}-failure.png")
            raise
        finally:
            engine.stop()
    print(f"{name}: ok")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())
