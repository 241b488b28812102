#!/bin/sh
# Usage: packaging/install.sh install|uninstall
# packaging.mk runs it, with the folders in the environment. One list serves both actions.
set -eu
action=$1
data=$PREFIX/share/wisp
umask 022

# Usage: place MODE SOURCE DESTINATION
place() {
    if [ "$action" = install ]; then
        mkdir -p "$DESTDIR${3%/*}"
        install -m "$1" "$2" "$DESTDIR$3"
    else
        rm -f "$DESTDIR$3"
    fi
}

# Usage: place_link TARGET DESTINATION
place_link() {
    rm -f "$DESTDIR$2"
    [ "$action" = uninstall ] || ln -s "$1" "$DESTDIR$2"
}

# Copies the files named on standard input to the same paths under a folder of wisp's own.
place_under() {
    while IFS= read -r file; do
        place 644 "$file" "$1/$file"
    done
}

# pkg-config can move a path that is given by way of ${prefix}, and wants spaces escaped.
pc_path() {
    case $1 in
    "$PREFIX"/*) printf '%s%s\n' "\${prefix}" "${1#"$PREFIX"}" ;;
    *) printf '%s\n' "$1" ;;
    esac | sed 's/ /\\ /g'
}

print_pc() {
    cat <<END
prefix=$(pc_path "$PREFIX")
libdir=$(pc_path "$LIBDIR")
includedir=$(pc_path "$INCLUDEDIR")
assetsdir=$(pc_path "$data/assets")
examplesdir=$(pc_path "$DOCDIR/examples")

Name: wisp
Description: An OpenGL 3.3 sprite renderer for Quake-style engines
Version: $VERSION
Requires.private: $REQUIRES
Cflags: -I\${includedir}
Libs: -L\${libdir} -lwisp
Libs.private: $PRIVATE_LIBS
END
}

# Not in the build folder, where root would leave a file that its owner cannot replace.
made=$(mktemp -d)
trap 'rm -rf "$made"' EXIT
cmake=$LIBDIR/cmake/wisp
if [ "$action" = install ]; then
    print_pc >"$made/wisp.pc"
    packaging/notices.sh "$BUILD" >"$made/NOTICES.txt"
    packaging/cmake_package.sh "$made" "$VERSION" \
        "$(realpath -ms --relative-to="$cmake" "$INCLUDEDIR")" "../../$SONAME"
fi

place 755 "$BUILD/wisp" "$BINDIR/wisp"
place 644 "$BUILD/libwisp.a" "$LIBDIR/libwisp.a"
place 755 "$BUILD/$SONAME" "$LIBDIR/libwisp.so.$VERSION"
place_link "libwisp.so.$VERSION" "$LIBDIR/$SONAME"
place_link "$SONAME" "$LIBDIR/libwisp.so"
place 644 "$made/wisp.pc" "$LIBDIR/pkgconfig/wisp.pc"
place 644 "$made/wispConfig.cmake" "$cmake/wispConfig.cmake"
place 644 "$made/wispConfigVersion.cmake" "$cmake/wispConfigVersion.cmake"
place 644 "$made/NOTICES.txt" "$DOCDIR/NOTICES.txt"
place 644 docs/wisp.1 "$MANDIR/man1/wisp.1"
for header in include/wisp/*.h; do
    place 644 "$header" "$INCLUDEDIR/${header#include/}"
done
find assets maps -type f ! -name '.*' -print | place_under "$data"
find README.md LICENSE docs examples -type f ! -name '.*' ! -name '*.mk' ! -name '*.sh' \
    ! -name wisp.1 | place_under "$DOCDIR"

if [ "$action" = uninstall ]; then
    # A folder that still holds someone else's file stays.
    for folder in "$data" "$DOCDIR" "$INCLUDEDIR/wisp" "$cmake"; do
        [ ! -d "$DESTDIR$folder" ] || find "$DESTDIR$folder" -type d -empty -delete
    done
fi
echo "${action}ed wisp $VERSION under $DESTDIR$PREFIX"
