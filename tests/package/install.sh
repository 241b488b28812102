#!/bin/sh
# Usage: tests/package/install.sh BUILD_FOLDER
# Installs from the tarball and from a clone, removes the source, and runs the showcase.
set -eu
. tests/checks.sh
source=$(pwd)
build=$(cd "$1" && pwd)
version=$("$build/wisp" -version | cut -d ' ' -f 2)

# Usage: lend_objects TREE
# A file that is the same as here gets its date from here, so that make takes its object as it is.
# A file that the tree lacks still fails the build: all is linked, and the shaders embedded, anew.
lend_objects() {
    mkdir -p "$1/build/obj"
    cp -pR "$build"/glad-* "$1/build"
    (cd "$build/obj" && cp -pR common sprites renderer engine encoders "$1/build/obj")
    (cd "$1" && find . -path ./build -prune -o \( -name '*.[ch]' -o -name Makefile \) -print) |
        while IFS= read -r file; do
            if cmp -s "$file" "$1/$file"; then touch -r "$file" "$1/$file"; else touch "$1/$file"; fi
        done
}

# Usage: run_showcase PROGRAM PREFIX
run_showcase() {
    mkdir -p "$scratch/anywhere"
    cd "$scratch/anywhere"
    echo 'path; wait 1; stats; map hills' | "$1" -headless -width 320 -height 200 >out 2>err ||
        { cat err && fail "$1 failed"; }
    ! has_warnings err || fail "$1 gave warnings: $(cat err)"
    grep -qxF "  $2/share/wisp/assets" out || fail "$1 did not find its own data"
    ! grep -F "$source" out || fail "$1 reads the source tree"
    grep -qE '"sprites": [1-9].*"surfaces": [1-9][0-9]' out || fail "$1 drew no map with sprites"
    cd "$source"
}

from_tarball() {
    quietly make dist BUILD="$scratch/first"
    quietly make dist BUILD="$scratch/second"
    tarball=wisp-$version.tar.gz tree=$scratch/wisp-$version
    cmp "$scratch/first/$tarball" "$scratch/second/$tarball"
    tar -xzf "$scratch/first/$tarball" -C "$scratch"
    lend_objects "$tree"

    # As a distribution does it.
    stage=$scratch/stage
    quietly make -C "$tree" install DESTDIR="$stage" PREFIX=/opt/wisp LIBDIR=/opt/wisp/lib64
    [ "$(ls "$stage")/$(ls "$stage/opt")" = opt/wisp ] || fail "it installed outside the prefix"
    ! grep -rlF "$stage" "$stage" || fail "DESTDIR is in an installed file"
    ! find "$stage" ! -type l \( -perm /022 -o ! -perm -444 \) | grep . || fail "wrong permissions"
    [ "$(PKG_CONFIG_PATH=$stage/opt/wisp/lib64/pkgconfig pkg-config --libs wisp | xargs)" = \
        "-L/opt/wisp/lib64 -lwisp" ] || fail "wisp.pc does not follow LIBDIR"
    for file in share/man/man1/wisp.1 share/doc/wisp/docs/embedding.md share/wisp/assets/wisp.fgd; do
        [ -s "$stage/opt/wisp/$file" ] || fail "$file is not installed"
    done
    for author in 'Sean Barrett' 'Yann Collet' 'Recep Aslantas' 'Khronos'; do
        grep -q "Copyright.*$author" "$stage/opt/wisp/share/doc/wisp/NOTICES.txt" ||
            fail "the notice of $author is not installed"
    done
    cp -RP "$stage/opt/wisp" "$scratch/moved"

    echo mine >"$stage/opt/wisp/share/wisp/maps/mine.map"
    quietly make -C "$tree" uninstall DESTDIR="$stage" PREFIX=/opt/wisp LIBDIR=/opt/wisp/lib64
    [ "$(find "$stage" ! -type d -printf %f)" = mine.map ] || fail "uninstall left or took too much"

    quietly make -C "$tree" dist
    [ "$(tar -tzf "$tree/build/$tarball")" = "$(tar -tzf "$scratch/first/$tarball")" ] ||
        fail "the tarball does not pack itself"
    rm -rf "$tree" "$stage"
    run_showcase "$scratch/moved/bin/wisp" "$scratch/moved"
}

from_clone() {
    git -c safe.directory="$source/.git" -c advice.detachedHead=false clone -q . "$scratch/clone"
    lend_objects "$scratch/clone"
    quietly make -C "$scratch/clone" install PREFIX="$scratch/my games"
    rm -rf "$scratch/clone"
    ln -s "my games/bin/wisp" "$scratch/link"
    run_showcase "$scratch/link" "$scratch/my games"
}

from_tarball
[ ! -e .git ] || from_clone
echo "install: ok"
