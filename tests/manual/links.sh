#!/bin/sh
# Usage: tests/manual/links.sh
# Checks that the manual's links lead to files and headings that exist, and that the README lists
# every page.
set -eu
. tests/checks.sh

# As GitHub makes them.
anchors() {
    sed -n 's/^##* //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

for page in README.md docs/*.md; do
    grep -oE '\]\([^):]*\)' "$page" | tr -d ']()' | while IFS='#' read -r file anchor; do
        target=$(dirname "$page")/${file:-$(basename "$page")}
        if [ ! -e "$target" ] || { [ -n "$anchor" ] && ! anchors "$target" | grep -qx -e "$anchor"; }; then
            echo "$page: nothing is at $file${anchor:+#$anchor}"
        fi
    done
    [ "$page" = README.md ] || grep -qF "($page" README.md || echo "README.md: no link to $page"
done >"$scratch/faults"
! grep . "$scratch/faults" || fail "those links need mending"
echo "links: ok"
