#!/bin/sh
# Usage: adapters/ioquake3/openarena.sh BUILD_FOLDER FOLDER [ARGUMENT...]
# Starts Debian's OpenArena with the plug-in, without a network, and with wisp's own sprites in place
# of some items. FOLDER becomes the game's home, so its settings and your art go in FOLDER/baseoa.
set -eu
ENGINE=/usr/lib/ioquake3/ioquake3
GAME=/usr/lib/openarena/baseoa
if [ ! -x $ENGINE ] || [ ! -d $GAME ]; then
    echo "OpenArena is not installed. As root, run: apt-get install openarena" >&2
    exit 1
fi
build=$(cd "$1" && pwd)
mkdir -p "$2/base" "$2/baseoa"
home=$(cd "$2" && pwd)
shift 2

# The engine looks for a renderer in its base folder, which is root's, so it gets another one.
ln -sfn $GAME "$home/base/baseoa"
ln -sf "$build"/renderer_*.so "$home/base"
[ -e "$home/baseoa/gfx" ] || cp -R assets/gfx "$home/baseoa"
[ -e "$home/baseoa/sprites.json" ] || cp adapters/ioquake3/sprites.json "$home/baseoa"

exec $ENGINE +set fs_basepath "$home/base" +set fs_homepath "$home" +set com_basegame baseoa \
    +set net_enabled 0 +set sv_pure 0 +set cl_renderer wisp "$@"
