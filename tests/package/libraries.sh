#!/bin/sh
# Usage: tests/package/libraries.sh BINARY PACKAGE... [-lNAME...]
# Checks that the build names every library that the binary calls. A library that is linked only
# because another package requires it is missing on systems where that requirement is private.
set -eu
. tests/checks.sh
binary=$1
shift

named="-lc -lpthread"
for package in "$@"; do
    case $package in
    -l*) named="$named $package" ;;
    *) named="$named $(grep '^Libs:' "$(pkg-config --variable=pcfiledir "$package")/$package.pc")" ;;
    esac
done

called=$(readelf -d "$binary" | sed -n 's/.*NEEDED.*\[lib\([^.-]*\).*/\1/p')
[ -n "$called" ] || fail "found no libraries in $binary"
for library in $called; do
    case " $named " in
    *" -l$library "*) ;;
    *) fail "$binary calls lib$library, which the Makefile does not name" ;;
    esac
done
echo "libraries of $binary: ok"
