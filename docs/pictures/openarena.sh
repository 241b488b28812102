#!/bin/sh
# Usage: xvfb-run docs/pictures/openarena.sh BUILD_FOLDER OUTPUT_FOLDER
# Takes the README's screenshot of OpenArena.
set -eu
. tests/checks.sh
mkdir "$scratch/baseoa"
cat >"$scratch/baseoa/shot.cfg" <<END
wait 30
noclip
setviewpos -100 830 -36 90
wait 60
wisp_spawn game/ghoul.aseprite -160 1000 -64
wisp_spawn game/ghoul.aseprite -40 1020 -64
wisp_spawn samples/flame.apng -104 1050 -64
r_shadow_pitch -45
r_shadow_yaw 230
wait 80
screenshot shot
wait 4
quit
END
printf 'set %s\n' 'r_fullscreen 0' 'r_mode -1' 'r_customwidth 960' 'r_customheight 540' 'r_picmip 0' \
    's_initsound 0' 'com_introplayed 1' 'con_notifytime -1' 'r_ignorehwgamma 1' 'r_gamma 1.3' \
    'cg_fov 100' >"$scratch/baseoa/autoexec.cfg"
quietly adapters/ioquake3/openarena.sh "$1" "$scratch" +devmap aggressor +exec shot.cfg
ffmpeg -v error -y -i "$scratch/baseoa/screenshots/shot.tga" -quality 85 "$2/openarena.webp"
