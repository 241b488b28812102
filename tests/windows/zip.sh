#!/bin/sh
# Usage: xvfb-run tests/windows/under_wine.sh BUILD_FOLDER tests/windows/zip.sh ZIP
# Unpacks the zip into a folder with a Cyrillic name, and uses it as someone on Windows would.
set -eu
. tests/checks.sh
source=$(pwd)
unzip -q "$1" -d "$scratch"
mv "$scratch"/wisp-*-windows "$scratch/мои игры"
cd "$scratch"
wisp="$scratch/мои игры"
here="Z:$(pwd | tr / '\134')"
export APPDATA="$here\\AppData"

for program in wisp.exe:GUI wisp.com:CUI; do
    objdump -p "$wisp/${program%:*}" | grep -q "Subsystem.*Windows ${program#*:}" ||
        fail "$program has another subsystem"
done
! objdump -p "$wisp/wisp.exe" "$wisp/sdk/wisp.dll" | grep -iE 'DLL Name: (lib|sdl|zlib)' ||
    fail "it needs a DLL that Windows does not have"

# Drive letters, backslashes and other alphabets.
mkdir 絵
cp "$source/assets/gfx/hud/heart.gif" 絵/сердце.gif
wine "$wisp/wisp.com" export "$here\\絵\\сердце.gif" "絵\\кадры\\" >out
wine "$wisp/wisp.exe" info "絵\\кадры" >out
grep -q '^Z:/.*/絵/кадры: frames' out || fail "the frames did not load: $(cat out)"

wine "$wisp/wisp.com" -selftest >out || fail "$(cat out)"
grep -q 'on Windows' out || fail "the self-test does not name the system"

printf '%s\r\n' "spawn \"$here\\絵\\сердце.gif\"" 'wait; stats' screenshot |
    wine "$wisp/wisp.exe" -headless -width 320 -height 200 >out 2>err || fail "$(cat err)"
! has_warnings err || fail "there were warnings: $(cat err)"
grep -qE '"sprites": [1-9].*"surfaces": [1-9][0-9]' out || fail "it drew no map with sprites"
[ -n "$(ls AppData/wisp/screenshots/*.png)" ] || fail "the screenshot is not under APPDATA"

expect() {
    for _ in $(seq 600); do
        ! grep -q -e "$1" out || return 0
        sleep 0.1
    done
    fail "the window never said \"$1\": $(cat out)"
}

# In a window, a thread of its own looks for changes, in subfolders too.
wine "$wisp/wisp.exe" -width 320 -height 200 +map void +wait 2 +echo ready >out 2>&1 &
expect '^ready$'
mkdir -p AppData/wisp/gfx/deep/er
cp 絵/сердце.gif AppData/wisp/gfx/deep/er
expect '^gfx/deep/er/сердце.gif has arrived'
echo '{"scale": 2}' >AppData/wisp/gfx/deep/er/сердце.gif.json
expect '^gfx/deep/er/сердце.gif has been reloaded'
wine taskkill /f /im wisp.exe >/dev/null
wait

# A host finds the DLL through CMake, and the DLL exports the headers' functions and nothing else.
mkdir host
cat >host/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.18)
project(host C)
find_package(wisp REQUIRED)
add_executable(server "$wisp/examples/server.c")
target_link_libraries(server wisp::wisp)
END
quietly cmake -S host -B host -DCMAKE_SYSTEM_NAME=Windows -Dwisp_DIR="$wisp/sdk" \
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix
quietly cmake --build host
cp "$wisp/sdk/wisp.dll" host
wine host/server.exe "$source/assets" gfx/game/ghoul.aseprite attack | grep -q '^attack is frame' ||
    fail "the example does not run with wisp.dll"
exported=$(objdump -p host/wisp.dll | sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/^\t.* //p' | sort)
declared=$(grep -h -o 'WISP_API [^(]*(' "$wisp"/sdk/include/wisp/*.h | grep -o 'wisp_[a-z0-9_]*($' |
    tr -d '(' | sort)
[ "$exported" = "$declared" ] || fail "wisp.dll does not export exactly what the headers declare"
echo "windows zip: ok"
