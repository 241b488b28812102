#!/bin/sh
# Usage: xvfb-run tests/window/keyboards.sh PROGRAM
# Presses the key under Escape, whose code is 49, on keyboards where it is not a backtick.
set -eu
. tests/checks.sh

expect() {
    for _ in $(seq 300); do
        ! grep -qxF -e "$1" "$scratch/out" || return 0
        sleep 0.1
    done
    fail "with the layout $layout it never said $1: $(cat "$scratch/out")"
}

# A window keeps the server from resetting, and with it the layout, between two programs.
"$1" -width 64 -height 64 +map void +wait 2 +echo held >"$scratch/out" 2>&1 &
holder=$!
layout=us
expect held
xdotool search --name '^wisp$' windowunmap

for case in 'us:a' 'de:a^' 'hu:a0' 'tr:a"'; do
    layout=${case%:*}
    xdotool key Shift_L # The test keyboard gets a layout only once it has been used.
    setxkbmap "$layout"
    "$1" -width 320 -height 200 +map void +wait 2 +echo "ready $layout" >"$scratch/out" 2>&1 &
    expect "ready $layout"
    window=$(xdotool search --onlyvisible --name '^wisp$')
    xdotool mousemove --window "$window" 9 9
    ! xprop -id "$window" | grep -q '_NET_WM_BYPASS_COMPOSITOR.*= 1' || fail "it bypasses the compositor"
    xdotool key 49 e c h o space a 49
    case $layout in
    us) xdotool key 49 ;;   # That closed the console.
    de) xdotool key space ;; # A dead key needs another.
    esac
    xdotool key Return
    expect "] echo ${case#*:}"
    kill $!
    wait $! || true
done
kill $holder
wait
echo "keyboards: ok"
