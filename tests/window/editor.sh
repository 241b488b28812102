#!/bin/sh
# Usage: xvfb-run tests/window/editor.sh BUILD_FOLDER
# Drops a file on a real window and edits it with real mouse and key events. It counts the clicks
# and keys from the drop to a saved scene. The screen must hold 960 x 540.
set -eu
build=$(cd "$1" && pwd)
assets=$(cd "$(dirname "$0")/../../assets" && pwd)
folder=$(mktemp -d)
pid=
trap 'kill "$pid" 2>/dev/null || true; rm -rf "$folder"' EXIT
cd "$folder"
steps=0
asked=0

fail() {
    echo "editor window: $1, after:" >&2
    tail -n 40 output >&2
    exit 1
}

# Waits for a line of output that matches, however slow the machine.
expect() {
    for _ in $(seq 600); do
        grep -qE -e "$1" output && return 0
        sleep 0.1
    done
    fail "never saw \"$1\""
}

# A floor, and a wall 360 units ahead. The point (x, y, z) is at the pixel
# (480 - 360 y / x, 270 + 360 (46 - z) / x).
write_map() {
    block() {
        echo "{
( $1 0 0 ) ( $1 1 0 ) ( $1 0 1 ) wisp/stone 0 0 0 1 1
( $2 0 0 ) ( $2 0 1 ) ( $2 1 0 ) wisp/stone 0 0 0 1 1
( 0 -512 0 ) ( 0 -512 1 ) ( 1 -512 0 ) wisp/stone 0 0 0 1 1
( 0 512 0 ) ( 1 512 0 ) ( 0 512 1 ) wisp/stone 0 0 0 1 1
( 0 0 $3 ) ( 1 0 $3 ) ( 0 1 $3 ) wisp/stone 0 0 0 1 1
( 0 0 $4 ) ( 0 1 $4 ) ( 1 0 $4 ) wisp/stone 0 0 0 1 1
}"
    }
    mkdir -p user/maps
    printf '{\n"classname" "worldspawn"\n%s\n%s\n}\n{\n"classname" "info_player_start"\n"origin" "0 0 24"\n}\n' \
        "$(block -128 376 -16 0)" "$(block 360 376 0 256)" >user/maps/yard.map
}

start() {
    : >output
    "$build/wisp" -userdir user -width 960 -height 540 +map yard +bind f11 'exec ask.cfg' \
        +wait 2 +echo ready >output 2>&1 &
    pid=$!
    expect '^ready$'
    window=$(xdotool search --name '^wisp$')
    xdotool windowfocus "$window"
}

# Runs commands that only look, and leaves what they print in the file `answer`. They are no step.
ask() {
    asked=$((asked + 1))
    echo "wait 2; echo ask $asked; $1; echo asked $asked" >user/ask.cfg
    xdotool key F11
    expect "^asked $asked\$"
    sed -n "/^ask $asked\$/,/^asked $asked\$/p" output >answer
}

check() {
    ask "$1"
    grep -qE -e "$2" answer || fail "\"$1\" did not print \"$2\""
}

# Prints the middle of the control that has this command.
place_of() {
    ask panellist
    grep -F -e "  $1" answer | awk 'NR == 1 { print int($1 + $3 / 2), int($2 + $4 / 2) }' >place
    [ -s place ] || fail "the panel has no \"$1\""
}

click() {
    place_of "$1"
    read -r x y <place
    xdotool mousemove --window "$window" "$x" "$y" click 1
    steps=$((steps + 1))
}

press() {
    xdotool key "$1"
    steps=$((steps + 1))
}

drag() {
    xdotool mousemove --window "$window" "$2" "$3" mousedown "$1" sleep 0.1 \
        mousemove --window "$window" "$4" "$5" sleep 0.1 mouseup "$1"
}

expect_exit() {
    for _ in $(seq 300); do
        kill -0 "$pid" 2>/dev/null || break
        sleep 0.1
    done
    ! kill -0 "$pid" 2>/dev/null || fail "it is still running"
    wait "$pid"
}

write_map
mkdir desk
cp "$assets/textures/wisp/stone.png" desk/hero.png # opaque, and larger than 96 pixels
start

# From a drop to standing, lit, shadowed and saved, with the mouse alone.
"$build/tests/window/desktop" "$window" drop "$folder/desk/hero.png"
expect '^hero.png is scaled by .* to 96 units$'
click 'preset selected creature'
click saveall
expect 'wrote .*yard.ent$'
[ "$steps" -eq 2 ] || fail "the drop took $steps steps"
for setting in '"lit": true' '"shadow": true' '"origin": "feet"'; do
    grep -q "$setting" user/gfx/hero.png.json || fail "$setting was not saved"
done
cmp desk/hero.png user/gfx/hero.png
grep -q '"model" "gfx/hero.png"' user/maps/yard.ent
echo "editor window: $steps clicks from a drop to a saved creature"
expect 'yard.map has been reloaded$'

# It stands 264 units ahead, which is its own width short of the wall, with its foot at (480, 333).
check 'ent selected' 'origin=26[34][.0-9]*,[-.0-9e]*,0\.0'
drag 1 480 300 360 329 # to (360, 362), which is the point (180, 60, 0)
check 'ent selected' 'origin=1(7[89]|8[01])[.0-9]*,(59|60)[.0-9]*,0\.0'
xdotool click 4 key q
check 'ent selected' 'yaw=195 roll=0 scale=0.4125 ' # 96 / 256 * 1.1
xdotool key ctrl+d
check entlist '^2 entities$'
xdotool key Delete
check entlist '^1 entity$'
xdotool key ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z ctrl+y
expect '^redone: move hero.png$'
xdotool mousemove --window "$window" 600 500 click 1
check 'ent selected' 'nothing is selected'
xdotool mousemove --window "$window" 360 300 click 1
check 'ent selected' 'name=hero.png .* scale=0.375 '

# A slider, a value that has to be typed, and the right button.
click 'panel Settings'
place_of 'setting selected height N'
read -r x y <place
drag 1 "$x" "$y" 500 "$y"
check 'setting selected height' '^height is 4$'
click 'type: setting selected height'
xdotool sleep 0.3 key BackSpace 5 0 Return
check 'setting selected height' '^height is 50$'
drag 3 300 100 400 100
check viewpos '^viewpos .* -6\.6 0$' # 100 counts of 3 * 0.022 degrees

# The close button, a typed `map` and a dropped map all ask first.
"$build/tests/window/desktop" "$window" close
sleep 0.5
xdotool key Escape
check entlist '^1 entity$'
xdotool key grave
xdotool type 'map void'
xdotool key Return sleep 0.3 key Escape
check map '^the map is maps/yard.map$'
"$build/tests/window/desktop" "$window" drop "$folder/user/maps/yard.map"
xdotool sleep 0.3 key d
check 'wait 2; select hero.png; ent selected' 'origin=26[34]'

# A file that arrives in gfx/ leaves the mouse to the game, and takes three keys.
xdotool key Tab
cp desk/hero.png user/gfx/second.png
expect '^gfx/second.png has arrived$'
steps=0
press Tab
press 1
press ctrl+s
expect 'wrote .*second.png.json$'
[ "$steps" -eq 3 ] || fail "the arrival took $steps steps"
echo "editor window: $steps keys from an arrival to a saved creature"
xdotool key 2
expect '^second.png has the fire preset$'
"$build/tests/window/desktop" "$window" close
xdotool sleep 0.5 key Return
expect_exit
grep -q additive user/gfx/second.png.json

# A signal does not wait for an answer.
start
check 'select hero.png; lift 10; entlist' '^2 entities$'
kill "$pid"
expect_exit
expect 'quitting without saving'
echo "editor window: ok"
