#!/bin/sh
# Compares a .map source with the same map compiled: the time to load it first, to load it again and
# to draw it. Usage: maps.sh WISP [BASEDIR], where BASEDIR/extra holds LibreQuake's lqdm2 as
# maps/lqdm2_source.map and maps/lqdm2_a6.bsp, with prototype_1_2.wad.
set -eu
wisp=$1
base=${2:-../shared/corpus/quake}
if [ ! -f "$base/extra/maps/lqdm2_source.map" ]; then
    echo "maps: skipped, as $base/extra/maps/lqdm2_source.map is not there"
    exit 0
fi
user=$(mktemp -d)
trap 'rm -rf "$user"' EXIT
loads=20

run() {
    "$wisp" -headless -width 1280 -height 720 -userdir "$user" -basedir "$base" -game extra \
        +map void 2>"$user/errors" || { cat "$user/errors" >&2; exit 1; }
}

# Prints the microseconds of one run that loads map $1 as often as $2 says.
time_loads() {
    start=$(date +%s%N)
    yes "map $1" | head -n "$2" | run >/dev/null
    echo $((($(date +%s%N) - start) / 1000))
}

frame_rate() {
    echo "map $1; timeframes 100" | run | awk '/ fps$/ { print $5 }'
}

time_loads void 1 >/dev/null # warms the driver's cache of shaders
bare=$(time_loads void 1)
first=$(time_loads lqdm2_source 1)
again=$(time_loads lqdm2_source $loads)
compiled=$(time_loads lqdm2_a6 $loads)
awk -v bare="$bare" -v first="$first" -v again="$again" -v compiled="$compiled" -v loads=$loads \
    -v source_fps="$(frame_rate lqdm2_source)" -v compiled_fps="$(frame_rate lqdm2_a6)" 'BEGIN {
    print "| lqdm2 | First load | Later loads | Frame |"
    print "|---|---|---|---|"
    printf "| `.map` | %.1f s | %.1f ms | %.2f ms |\n", (first - bare) / 1e6,
        (again - bare) / loads / 1e3, 1000 / source_fps
    printf "| `.bsp` | | %.1f ms | %.2f ms |\n", (compiled - bare) / loads / 1e3, 1000 / compiled_fps
    printf "| Ratio | | %.2f | %.2f |\n", (again - bare) / (compiled - bare), compiled_fps / source_fps
}'
