#!/bin/sh
# Usage: xvfb-run tests/window.sh PROGRAM
# Drives the windowed engine with real key and mouse events.
set -eu
wisp=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
folder=$(mktemp -d)
other=
trap 'kill "$pid" "$other" 2>/dev/null || true; rm -rf "$folder"' EXIT
cd "$folder"

# Waits for a line of output that matches, however slow the machine.
expect() {
    for _ in $(seq 300); do
        grep -qE -e "$1" output && return 0
        sleep 0.1
    done
    echo "window: never saw \"$1\" in:" >&2
    cat output >&2
    exit 1
}

start() {
    : >output
    "$wisp" -userdir user -width 640 -height 480 +map void "$@" +wait 2 +echo ready >output 2>&1 &
    pid=$!
    expect '^ready$'
}

enter() {
    xdotool type -- "$1"
    xdotool key Return
}

start +bind v viewpos +bind f +fly \
    +'alias +fly "+forward; wait 3; echo flying"; alias -fly "-forward; echo landed"'
xdotool keydown f
expect '^flying$'
xdotool keyup f
expect '^landed$'
xdotool key v
expect '^viewpos [0-9.]*[1-9][0-9.]* 0 0 0 0 0$'
xdotool mousemove_relative -- 100 50 sleep 0.2 key v
expect '^viewpos [0-9.]+ 0 0 [0-9.]*[1-9][0-9.]* -[0-9.]+ 0$' # down and to the right

xdotool key grave
xdotool type 'r_interp'
xdotool key Tab 2 Return
expect '^] r_interpolation 2$'
xdotool key Up BackSpace 0 Home Delete r Return
expect '^] r_interpolation 0$'
xdotool type 'spawn gfx/sam'
xdotool key Tab f l Tab Return
expect '^] spawn gfx/samples/flame.apng *$'
enter 'unbind w; bind semicolon "echo ""a; b"""'

xdotool search --name '^wisp$' windowsize 400 300 sleep 0.5
enter 'wait 2; screenshot resized.png; stats'
expect '"sprites": 1,'
[ "$(od -An -tu1 -j16 -N8 resized.png | tr -s ' ')" = ' 0 0 1 144 0 0 1 44' ] # 400 and 300
enter quit
wait "$pid"

start +r_interpolation
expect '^r_interpolation is "0"'
xdotool key semicolon
expect '^a; b$'
xdotool key Escape
enter 'bind w; quit'
expect '^W is not bound$'
wait "$pid"

start +g_play 2 +map void +bind t gamestats
xdotool mousedown 1 sleep 0.2 mouseup 1 key t
expect '"paused": false, .*"shots": [1-9]'
xdotool key F2 F3 F5
expect '^r_interpolation 1$'
expect '^r_shadows 0$'
expect '^r_sprite_memory 4$'

# A new file appears, and a save replaces it, with no command.
cp resized.png user/gfx/new.png
expect '^gfx/new.png has arrived$'
echo '{"scale": 0.1}' >user/gfx/new.png.json
expect '^gfx/new.png has been reloaded$'

# The game pauses while another window has the focus.
game=$(xdotool search --name '^wisp$')
xdotool windowfocus "$game" key grave
enter 'alias poll "gamestats; wait 10; poll"; poll'
"$wisp" -userdir other -width 64 -height 64 +map void >/dev/null 2>&1 &
other=$!
# A search fails if a window closes under it, which one may while SDL starts.
until [ "$(xdotool search --onlyvisible --name '^wisp$' 2>/dev/null | wc -l)" -eq 2 ]; do
    sleep 0.1
done
xdotool windowfocus "$(xdotool search --name '^wisp$' | grep -vx "$game")"
expect '"paused": true'
kill "$other"
xdotool windowfocus "$game" sleep 0.5
enter 'alias poll "gamestats; echo back; quit"'
expect '^back$'
grep -B1 -x back output | grep -q '"paused": false'
wait "$pid"
echo "window: ok"
