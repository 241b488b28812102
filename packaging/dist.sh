#!/bin/sh
# Usage: packaging/dist.sh FOLDER/NAME.tar.gz
# Packs the source under NAME/. The same files give the same bytes, whoever packs them and when.
set -eu
name=$(basename "$1" .tar.gz)
trap 'rm -f "$1.list" "$1.part"' EXIT

if [ -e .git ]; then
    git ls-files -z >"$1.list"
    date=$(git log -1 --format=%ct)
else
    find . -path ./build -prune -o ! -type d -printf '%P\0' >"$1.list"
    date=$(date -r Makefile +%s)
fi
LC_ALL=C sort -z "$1.list" |
    tar --create --file "$1.part" --use-compress-program 'gzip -9n' --format gnu \
        --transform "s|^|$name/|S" --mtime "@${SOURCE_DATE_EPOCH:-$date}" \
        --owner 0 --group 0 --numeric-owner --mode 'u+w,go=u,go-w' --null --files-from -
mv "$1.part" "$1"
