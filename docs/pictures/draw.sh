#!/bin/sh
# Usage: docs/pictures/draw.sh PROGRAM FOLDER
# Plays the showcase by script, and saves the README's pictures. It needs cwebp and img2webp.
set -eu
wisp=$1
pictures=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
frame=0

# Pictures are drawn larger than they are kept, which smooths their edges.
play() {
    "$wisp" -headless -userdir "$folder" -width "$1" -height "$2" +map showcase >/dev/null
}

# Holds the keys that are down for so many pictures, at 20 a second.
film() {
    for _ in $(seq "$1"); do
        frame=$((frame + 1))
        printf 'wait 3; screenshot "%s/frame%04d.png"\n' "$folder" "$frame"
    done
}

echo "crosshair 0; setpos 150 0 46 -4 0; wait 40; screenshot \"$folder/still.png\"" | play 2560 1440
cwebp -quiet -q 86 -sharp_yuv -resize 1280 0 "$folder/still.png" -o "$pictures/showcase.webp"

{
    echo 'crosshair 0; setpos 300 608 -2 3 180; wait 130'
    film 8
    echo '+attack'
    film 42
    echo '-attack'
    film 14
} | play 1280 720
for picture in "$folder"/frame*.png; do
    cwebp -quiet -lossless -z 0 -resize 640 0 "$picture" -o "$picture.webp"
done
img2webp -lossy -q 62 -d 50 "$folder"/frame*.webp -o "$pictures/game.webp" >/dev/null
