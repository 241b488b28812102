#!/bin/sh
# Usage: xvfb-run tests/package/examples.sh BUILD_FOLDER
# Builds the installed examples against the installed library, in every way, and runs them.
set -eu
. tests/checks.sh
use_installed "$1"
cd "$scratch"
examples=$(pkg-config --variable=examplesdir wisp)
assets=$(pkg-config --variable=assetsdir wisp)

# Usage: build EXAMPLE c|c++ static|shared [PACKAGE ...]
build() {
    example=$1 program=$1-$2-$3
    compiler="cc -std=c11 -Wextra"
    [ "$2" = c ] || compiler="c++ -x c++ -std=c++20"
    wisp=$(pkg-config --cflags --libs wisp) links=1
    if [ "$3" = static ]; then
        wisp=$(pkg-config --cflags --libs --static wisp | sed 's/-lwisp/-l:libwisp.a/') links=0
    fi
    shift 3
    # shellcheck disable=SC2046,SC2086 # lists of words
    $compiler -Wall -Werror "$examples/$example.c" $wisp ${1:+$(pkg-config --cflags --libs "$@")} \
        -lm -o "$program"
    [ "$(readelf -d "$program" | grep -c 'NEEDED.*\[libwisp\.so\.0\]')" = $links ] ||
        fail "$program is linked the other way"
}

# The heart is 32 pixels square, and five images at 4 a second take 1.25 seconds.
mkdir game
cp "$assets/gfx/hud/heart.gif" game
echo '{"scale": 2, "origin": [4, 30], "sequences": [{"name": "idle"},
    {"name": "beat", "from": 0, "to": 4, "fps": 4, "repeat": 1}]}' >game/heart.gif.json
printf '%s\n' 'reaches 8 left, 56 right, 60 up and 4 down' \
    'beat is frame 1, and ends after 1.25 seconds' >expected

# Mesa prints a host's OpenGL errors.
shoot() {
    MESA_DEBUG=1 "$@" 2>errors || { cat errors && fail "failed: $*"; }
    ! grep . errors || fail "there were warnings from: $*"
}

for language in c c++; do
    for linking in static shared; do
        way=$language-$linking
        build server $language $linking
        "./server-$way" game heart.gif beat | diff expected -
        ! ldd "server-$way" | grep -E 'GL|SDL|X11' || fail "server-$way needs graphics"
        build host $language $linking sdl2 gl
        shoot "./host-$way" "$assets" "$way.ppm"
        cmp c-static.ppm "$way.ppm"
    done
done
! ./server-c-shared game missing.gif beat 2>errors || fail "the server took a missing file"
grep -q missing.gif errors || fail "the server did not name the missing file"
! MESA_GL_VERSION_OVERRIDE=2.1 ./host-c-shared "$assets" old.ppm 2>errors || fail "2.1 was enough"
grep -q 'needs OpenGL 3.3, and found 2.1' errors || fail "the library did not say what it found"

# Usage: compare_without FILE SETTING
# Draws with that sprite changed. Sets how many of the first picture's bytes are darker and brighter
# than in this one, and `top` and `right`, the farthest that they reach.
compare_without() {
    rm -rf changed
    cp -R "$assets" changed
    settings=changed/$1.json
    [ -e "$settings" ] || echo '{"version": 1}' >"$settings"
    sed -z -i "s/}\s*$/, $2}/" "$settings"
    shoot ./host-c-shared changed changed.ppm
    # cmp counts from 1, past a header of 15 bytes. Its octal numbers compare rightly as decimal.
    cmp -l c-shared.ppm changed.ppm | awk -v top=450 '
        { pixel = int(($1 - 16) / 3); darker += $2 < $3; brighter += $2 > $3 }
        pixel / 800 < top { top = int(pixel / 800) }
        pixel % 800 > right { right = pixel % 800 }
        END { print darker + 0, brighter + 0, top, right + 0 }' >figures
    read -r darker brighter top right <figures
}

# Five ghouls and their shadows each cover some thousands of pixels.
for setting in shadow lit; do
    compare_without gfx/game/ghoul.aseprite "\"$setting\": false"
    if [ "$darker" -lt 6000 ] || [ "$brighter" -gt 0 ]; then
        fail "$setting made $darker bytes darker and $brighter brighter"
    fi
done
# The heart's corner is (16, 312) on a screen that is scaled by 1.25, so it covers x from 20 to 60
# and y from 390 to 430.
compare_without gfx/hud/heart.gif '"scale": 0.01'
if [ "$top" -lt 389 ] || [ "$top" -gt 400 ] || [ "$right" -lt 50 ] || [ "$right" -gt 60 ]; then
    fail "the heart reaches up to $top and right to $right"
fi
echo "examples: ok"
