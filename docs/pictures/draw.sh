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

echo "crosshair 0; setpos 116 0 46 -5 0; wait 40; screenshot \"$folder/still.png\"" | play 1920 1080
cwebp -quiet -q 86 -sharp_yuv -resize 1280 0 "$folder/still.png" -o "$pictures/showcase.webp"

{
    echo 'crosshair 0; setpos 440 -640 46 4 -72; wait 40'
    film 16
    echo '+attack; -attack'
    film 18
    echo '+right'
    film 2
    echo '-right; +attack; -attack'
    film 24
    echo 'restart; setpos 400 608 -2 2 176; wait 110; +attack; -attack'
    film 20
} | play 960 540
for picture in "$folder"/frame*.png; do
    cwebp -quiet -lossless -z 0 -resize 640 0 "$picture" -o "$picture.webp"
done
# Every frame is a key frame, or the fading light leaves blocks behind.
img2webp -kmin 0 -kmax 1 -lossy -q 55 -d 50 "$folder"/frame*.webp -o "$pictures/game.webp"
