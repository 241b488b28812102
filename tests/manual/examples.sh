#!/bin/sh
# Usage: tests/manual/examples.sh BUILD_FOLDER [PAGE ...]
# Runs the fenced blocks of each page in order, against an installed wisp, in a fresh folder that is
# also $HOME and holds the files of props.c. A block fails by its status, or by any warning.
#
#   ```sh             `wisp` and `build/wisp` run headless; `make` only checks that it could
#   ```sh untested    for what needs root or the network
#   ```console        lines for wisp's console, in the void
#   ```json FILE      is saved as FILE, and loaded: a sprite's settings, a sheet, or sprites.json
#   ```json           settings for hero.aseprite, or for doom2.wad:POSS if they have "letters"
#   ```c              statements that compile after snippet.h
#   ```c FILE         lines of that file, whatever their indentation
#   ```text           is no example
set -eu
. tests/checks.sh
source=$(pwd)
build=$(cd "$1" && pwd)
use_installed "$1"
shift
[ $# -gt 0 ] || set -- README.md docs/*.md

make_props() {
    mkdir "$scratch/props" "$scratch/props/build" "$scratch/bin"
    cd "$scratch/props"
    "$build/tests/manual/props"
    # Videos as they come: fire on a background that is not quite black, and on a green screen.
    for video in fire:0x0e0c10 greenscreen:0x00ff00; do
        ffmpeg -v error -nostdin -f lavfi -i "color=${video#*:}:320x240:r=25" \
            -i "$source/assets/gfx/samples/flame.apng" \
            -filter_complex overlay=112:40:shortest=1,format=yuv420p "${video%:*}.mp4"
    done
    cat >build/wisp <<END
#!/bin/sh
case \${1:-} in
info | preview | export | convert | pack) exec "$scratch/prefix/bin/wisp" "\$@" ;;
*) exec "$scratch/prefix/bin/wisp" -headless -userdir "$scratch/user" -width 160 -height 120 "\$@" ;;
esac
END
    stand_in make "exec \"$(command -v make)\" -n -C \"$source\" \"\$@\""
    # Some of ffmpeg's filters fail only on several threads, so every machine gets the same eight.
    stand_in ffmpeg "exec \"$(command -v ffmpeg)\" -cpucount 8 \"\$@\""
    chmod +x build/wisp
    cp build/wisp "$scratch/bin"
    PATH=$scratch/bin:$PATH
}

# Saves each block in $scratch/blocks under the number of its first line, and prints "NUMBER TAG".
split_page() {
    awk -v folder="$scratch/blocks" '
        /^ *```/ && !block { block = folder "/" NR; sub(/^ *```/, ""); print NR, $0; next }
        /^ *```/ { close(block); block = ""; next }
        block { print >block; next }
        /^    / && last == "" { print NR, "indented" }
        { last = $0 }' "$1"
}

# Usage: load_json BLOCK [FILE]
load_json() {
    if [ -z "$2" ]; then
        sprite=hero.aseprite file=hero.aseprite.json
        ! grep -q '"letters"' "$1" || sprite=doom2.wad:POSS file=doom2.wad.POSS.json
        ! grep -q '"sheet"' "$1" || sprite=hero.png file=hero.png.json
        cp "$1" "$file" && wisp info "$sprite" && rm "$file"
    elif [ "$2" = sprites.json ]; then
        cp "$1" quake/id1/sprites.json && wisp -basedir quake +map e1m1 +quit
    else
        sprite=$(echo "${2%.json}" | sed 's/\.wad\./.wad:/')
        [ -e "${sprite%:*}" ] || sprite=$2
        mkdir -p "$(dirname "$2")" && cp "$1" "$2" && wisp info "$sprite"
    fi
}

# Usage: check_c BLOCK [FILE]
check_c() {
    if [ -n "$2" ]; then
        quoted=$(tr -s ' \n' '  ' <"$1")
        tr -s ' \n' '  ' <"$source/$2" | grep -qF -e "$quoted"
    else
        # shellcheck disable=SC2046 # a list of words
        { echo 'void snippet(void) {' && cat "$1" && echo '}'; } |
            cc -std=c11 -Wall -Wno-unused -Werror -fsyntax-only $(pkg-config --cflags wisp) \
                -include "$source/tests/manual/snippet.h" -x c -
    fi
}

# Usage: run_block BLOCK LANGUAGE DETAIL
run_block() {
    case $2 in
    sh) [ "$3" = untested ] || sh -e "$1" ;;
    console) wisp -basedir quake +map void <"$1" ;;
    json) load_json "$1" "$3" ;;
    c) check_c "$1" "$3" ;;
    text) ;;
    *) echo "a block must be fenced, and tagged as $0 says" >&2 ;;
    esac
}

make_props
ran=0 failed=0
for page in "$@"; do
    [ "$page" != docs/api.md ] || continue # its blocks are the headers' declarations
    cd "$scratch"
    rm -rf home blocks
    mkdir blocks
    cp -R props home
    split_page "$source/$page" >list
    cd home
    while read -r line language detail; do
        if ! HOME=$scratch/home run_block "$scratch/blocks/$line" "$language" "$detail" \
            </dev/null >"$scratch/out" 2>"$scratch/err" || has_warnings "$scratch/err"; then
            echo "$page:$line: this block fails: $language $detail"
            cat "$scratch/err"
            failed=$((failed + 1))
        fi
        [ "$language" = text ] || [ "$detail" = untested ] || ran=$((ran + 1))
    done <"$scratch/list"
done
echo "manual: $ran examples run, $failed failed"
[ "$failed" -eq 0 ] && [ "$ran" -gt 0 ]
