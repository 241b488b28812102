"""Runs ioquake3 or DarkPlaces with wisp, with a home of its own and no network, and talks to it.

In both, the eye is at (0, 0, 50) and looks along +X, and the picture is 640 x 480 and 90 degrees wide.
"""

import os
import subprocess
import threading
from pathlib import Path

from PIL import Image

from room import Entity, write_room

HERE = Path(__file__).resolve().parent
SECONDS_ALLOWED = 300


class Engine:
    """Neither engine can be typed at here, so each runs a script again and again until that changes."""

    REPEAT: str  # runs the script {} a little later
    GRID_SCALE: float  # from a value in the light grid to one on the screen
    ADDED_LIGHT = 0  # to every model

    def __init__(self, home: Path, game: str) -> None:
        self.home, self.game = home, home / game
        (self.game / "gfx").mkdir(parents=True)
        self.step = 0
        self.output: list[str] = []

    def write_script(self, step: int, text: str) -> None:
        (self.game / "next.tmp").write_text(text + "\n")
        (self.game / "next.tmp").replace(self.game / f"step{step}.cfg")

    def launch(self, command: list[str], **variables: str) -> None:
        self.write_script(0, self.REPEAT.format("step0.cfg"))
        self.process = subprocess.Popen(
            [*command, "+exec", "step0.cfg"],
            env={**os.environ, "HOME": str(self.home), **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        self.deadline = threading.Timer(SECONDS_ALLOWED, self.process.kill)
        self.deadline.start()

    def run(self, commands: str) -> str:
        """Returns what the engine printed, once the commands have run."""
        self.step += 1
        repeat = self.REPEAT.format(f"step{self.step}.cfg")
        self.write_script(self.step, repeat)
        self.write_script(self.step - 1, f"{commands}\necho finished {self.step}\n{repeat}")
        start = len(self.output)
        assert self.process.stdout
        for line in self.process.stdout:
            if f"finished {self.step}" in line:
                return "".join(self.output[start:])
            if "execing step" not in line:
                self.output.append(line[:200])
        raise AssertionError("the engine ended or hung:\n" + "".join(self.output[-40:]))

    def stop(self) -> None:
        self.deadline.cancel()
        self.process.kill()
        self.process.communicate()

    def start(self) -> None:
        raise NotImplementedError

    def frames(self, count: int) -> str:
        """The commands that let this many frames pass."""
        raise NotImplementedError

    def add_map(self, name: str, entities: list[Entity]) -> None:
        start = {"classname": "info_player_deathmatch", "origin": "0 0 24", "message": ""}
        write_room(self.game, name, [start, *entities])

    def enter(self, name: str) -> None:
        raise NotImplementedError

    def shoot(self, name: str) -> Path:
        raise NotImplementedError

    def look(self, commands: str = "") -> Image.Image:
        self.run(f"{commands}\n{self.frames(3)}")
        return Image.open(self.shoot(f"shot{self.step}")).convert("RGB")


class Ioquake3(Engine):
    REPEAT = "wait; exec {}"
    GRID_SCALE = 4 * 0.6  # r_mapOverBrightBits and r_ambientScale
    ADDED_LIGHT = 32

    def __init__(self, home: Path, build: Path) -> None:
        super().__init__(home, "baseoa")
        self.build = build

    def start(self, renderer: str = "wisp") -> None:
        (self.game / "autoexec.cfg").write_text(
            "set r_mode 3; set r_fullscreen 0; set r_ignorehwgamma 1; set r_gamma 1; set r_fastsky 1\n"
            "set s_initsound 0; set com_introplayed 1; set com_maxfps 0; set com_maxfpsUnfocused 0\n"
            "set cg_draw2D 0; set cg_drawGun 0; set con_notifytime -1; set cg_fov 90; set cg_shadows 0\n"
            "set bot_enable 0; set r_picmip 0; set r_swapInterval 0\n"
        )
        script = HERE.parent.parent / "adapters/ioquake3/openarena.sh"
        self.launch([str(script), str(self.build), str(self.home), "+set", "cl_renderer", renderer])

    def frames(self, count: int) -> str:
        return f"wait {2 * count}"  # The engine runs its commands twice in a frame.

    def enter(self, name: str) -> None:
        self.run(f"devmap {name}\n{self.frames(10)}\nfixedtime 50\n{self.frames(30)}")

    def shoot(self, name: str) -> Path:
        self.run(f"screenshot {name}\n{self.frames(2)}")
        return self.game / f"screenshots/{name}.tga"


class DarkPlaces(Engine):
    REPEAT = 'defer 0.02 "exec {}"'
    GRID_SCALE = 2  # 128 is full light

    def __init__(self, home: Path, program: Path) -> None:
        super().__init__(home, "id1")
        self.program = program

    def start(self) -> None:
        source = self.home / "qc"
        source.mkdir()
        (source / "progs.src").write_text("../id1/progs.dat\ngame.qc\n")
        (source / "game.qc").write_text((HERE / "game.qc").read_text())
        subprocess.run(["fteqcc"], cwd=source, check=True, stdout=subprocess.DEVNULL)
        Image.new("RGBA", (1, 1)).save(self.game / "gfx/player.png")
        (self.game / "quake.rc").write_text(
            "viewsize 120; fov 90; crosshair 0; con_notify 0; showpause 0; scr_conspeed 1000000\n"
            "scr_screenshot_jpeg 0; cl_maxidlefps 0; cl_maxfps 0; vid_vsync 0; v_idlescale 0\n"
            "host_framerate 0.05; sv_public -1; cl_nettimesyncboundmode 0; r_glsl_postprocess 0\n"
            "stuffcmds\n"
        )
        self.launch(
            [str(self.program), "-basedir", str(self.home), "-nohome", "-nosound", "-window"]
            + ["-width", "640", "-height", "480", "-ip", "127.0.0.1"]
            + ["+net_address", "127.0.0.1", "+net_address_ipv6", "::1"]
        )

    def frames(self, count: int) -> str:
        return "wait\n" * count

    def enter(self, name: str) -> None:
        said = self.run(f"map {name}")
        while "has begun" not in said:
            said = self.run("")
        self.run(self.frames(20))

    def shoot(self, name: str) -> Path:
        self.run(f"screenshot {name}.tga\n{self.frames(1)}")
        return self.game / f"{name}.tga"
