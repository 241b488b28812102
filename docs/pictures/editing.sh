#!/bin/sh
# Usage: xvfb-run docs/pictures/editing.sh PROGRAM FOLDER
# Records the README's clip of the editor. It takes a window, where one script can edit while another
# records. The screen must hold 960 x 540.
set -eu
wisp=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
pictures=$(cd "$2" && pwd)
art=$(cd "$(dirname "$0")/../../assets/gfx" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# Two bundled sprites, without the settings that the clip gives them.
mkdir -p wisp/gfx
cp "$art/game/ghoul.aseprite" wisp/gfx/hero.aseprite
cp "$art/samples/flame.apng" wisp/gfx/fire.apng
echo '{"sequences": [{"tag": "stand", "rotations": 8}, {"tag": "walk", "rotations": 8}]}' \
    >wisp/gfx/hero.aseprite.json

# Usage: glide FROM_X FROM_Y TO_X TO_Y FRAMES
glide() {
    for i in $(seq "$5"); do
        echo "moveto $(($1 + ($3 - $1) * i / $5)) $(($2 + ($4 - $2) * i / $5)); wait"
    done
}

# Each `wait` is one frame of the clip.
{
    echo 'wait 6; remove marker.webp; drop hero.aseprite; wait 14; preset selected creature; wait 12'
    for _ in 1 2 3 4; do echo 'resize 0.92; wait'; done
    echo 'ent selected frame=walk; showview 1'
    glide 480 356 390 400 8
    echo 'wait 6; drop fire.apng; wait 8; preset selected fire; resize 0.6; panel settings; wait 4'
    glide 520 380 560 430 8
    echo 'wait 8; saveall; clear' # its messages would name the temporary folder
} >wisp/autoexec.cfg
"$wisp" -userdir wisp -width 960 -height 540 +crosshair 0 +g_play 0 +map showcase \
    +setpos 130 0 46 2 0 +clear +record editing.webp 8.5 fps=10 hud=1 quality=55 +quit >/dev/null
mv editing.webp "$pictures"
