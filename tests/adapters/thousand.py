"""Usage: xvfb-run tests/adapters/thousand.py BUILD_FOLDER

Times a thousand animated cut-outs in ioquake3 and in DarkPlaces, by each engine's own path and through
wisp. It saves a picture of each in the build folder.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw

from engines import DarkPlaces, Engine, Ioquake3

COUNT, IMAGES, FRAMES, ROUNDS = 1000, 4, 40, 5


def place(number: int) -> str:
    return f"{160 + 32 * (number // 40)} {24 * (number % 40) - 468} {32 + 40 * (number % 3)}"


def make_art(engine: Engine, build: Path) -> None:
    """A figure of 64 x 64 pixels that covers about a third of its image, in each engine's format."""
    images = []
    for step in range(IMAGES):
        image = Image.new("RGBA", (64, 64))
        draw = ImageDraw.Draw(image)
        draw.ellipse((24, 2, 40, 18), (230, 190, 140))
        draw.polygon([(20, 18), (44, 18), (46 + 2 * step, 62), (18 - 2 * step, 62)], (200, 40 * step, 30))
        image.save(engine.game / f"gfx/figure{step}.tga")
        images.append(image)
    gif = engine.game / "gfx/figure.gif"
    images[0].save(gif, save_all=True, append_images=images[1:], duration=100, loop=0, disposal=2)
    subprocess.run([build / "wisp", "convert", gif, gif.with_suffix(".spr")], check=True, capture_output=True)
    (engine.game / "scripts").mkdir()
    names = " ".join(f"gfx/figure{step}.tga" for step in range(IMAGES))
    (engine.game / "scripts/thousand.shader").write_text(
        f"thousand\n{{\ncull none\n{{\nanimMap 10 {names}\nalphaFunc GE128\ndepthWrite\n}}\n}}\n"
    )


def measure(name: str, uses_wisp: bool, build: Path) -> float:
    """Returns the median milliseconds of a frame."""
    with tempfile.TemporaryDirectory() as home:
        engine: Engine
        model = "gfx/figure.gif" if uses_wisp else "gfx/figure.spr"
        figures = [{"classname": "misc_model", "model": model, "origin": place(i), "is_static": "1"} for i in range(COUNT)]
        engine = Ioquake3(Path(home), build) if name == "ioquake3" else DarkPlaces(Path(home), build / "darkplaces-wisp")
        make_art(engine, build)
        engine.add_map("room", figures)
        if isinstance(engine, Ioquake3):
            engine.start("wisp" if uses_wisp else "stock")
        else:
            engine.start()
        try:
            engine.enter("room")
            engine.look().save(build / f"thousand-{name}-{'wisp' if uses_wisp else 'own'}.png")
            times = []
            for _ in range(ROUNDS):
                start = time.perf_counter()
                engine.run(engine.frames(FRAMES))
                times.append((time.perf_counter() - start) * 1000 / FRAMES)
            return statistics.median(times)
        finally:
            engine.stop()


def main(build: Path) -> None:
    print("Engine      Own ms  wisp ms  Times as fast")
    for name in ("ioquake3", "darkplaces"):
        own, through_wisp = (measure(name, uses_wisp, build) for uses_wisp in (False, True))
        print(f"{name:10} {own:7.1f} {through_wisp:8.1f} {own / through_wisp:14.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
