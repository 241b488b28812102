#!/bin/sh
# Usage: xvfb-run tests/stored/freeze.sh PROGRAM
# Has the program write its part of the samples of its own version, for test_stored.c. The rest of
# that folder is not generated.
set -eu
. tests/checks.sh
wisp=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
cd "tests/stored/$("$wisp" -version | cut -d ' ' -f 2)"

# Prints the first word of each line that a console command lists.
listed_by() {
    "$wisp" -headless -userdir "$scratch" +map void +echo begin "+$1" +quit |
        sed '1,/^begin$/d; s/[ :].*//'
}

[ ! -e user ] || fail "this version has its samples; if it is not released yet, remove its user/"
quietly "$wisp" pack game user/game.pk3 --header header.txt
quietly "$wisp" convert game/gfx/sheet.png user/gfx/converted.webp
quietly "$wisp" -headless -userdir user +map room +exec placing.cfg +savesettings gfx/tuned.png \
    +saveents +quit
quietly "$wisp" -userdir user +map void +exec preferences.cfg +quit
rm -r user/cache
{
    listed_by cmdlist
    listed_by cvarlist
    "$wisp" -help | sed -n 's/^  \(-[^ ]*\).*/\1/p'
    "$wisp" -headless -userdir "$scratch" +map void +wait +stats +g_play 2 +map void +gamestats +quit |
        grep -o '"[a-z_]*":'
} >names.txt
