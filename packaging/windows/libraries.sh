#!/bin/sh
# Usage: packaging/windows/libraries.sh FOLDER
# Cross-builds the libraries that wisp needs as static ones, from Debian's source packages, into
# FOLDER/include and FOLDER/lib. Their licences go into FOLDER/licences.
set -eu
TARGET=x86_64-w64-mingw32
mkdir -p "$1"
prefix=$(cd "$1" && pwd)
sources=$prefix/sources
packaging/debian_source.sh "$sources" libsdl2 libwebp giflib cjson libdeflate libzip cmocka
mkdir -p "$prefix/include" "$prefix/lib/pkgconfig" "$prefix/licences"
unset MAKEFLAGS MAKELEVEL CFLAGS CPPFLAGS LDFLAGS
CC=$TARGET-gcc-posix

# Usage: with_cmake PACKAGE OPTION...
# SDL asks for a C++ compiler, and never uses it.
with_cmake() {
    package=$1
    shift
    cmake -S "$sources/$package" -B "$sources/$package/build" -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER="$CC" \
        -DCMAKE_CXX_COMPILER="$CC" -DCMAKE_CXX_COMPILER_FORCED=ON \
        -DCMAKE_RC_COMPILER=$TARGET-windres -DCMAKE_FIND_ROOT_PATH="/usr/$TARGET" \
        -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build "$sources/$package/build" --parallel "$(getconf _NPROCESSORS_ONLN)"
    cmake --install "$sources/$package/build"
}

# Usage: from_files NAME FILE...
# For a library that needs no configuring. It compiles in the current folder.
from_files() {
    name=$1
    shift
    $CC -O2 -I. -I"$prefix/include/stb" -c "$@"
    $TARGET-ar rcs "$prefix/lib/lib$name.a" ./*.o
}

# Usage: describe PACKAGE LIBS [SUBFOLDER_OF_HEADERS]
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: 0\nCflags: -I%s\nLibs: -L%s %s\n' \
        "$1" "$1" "$prefix/include/${3:-}" "$prefix/lib" "$2" >"$prefix/lib/pkgconfig/$1.pc"
}

# wisp uses only SDL's windows, keys, threads and clocks.
build_libsdl2() {
    with_cmake libsdl2 -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL2_DISABLE_SDL2MAIN=ON -DSDL_LIBC=ON \
        -DSDL_AUDIO=OFF -DSDL_RENDER=OFF -DSDL_JOYSTICK=OFF -DSDL_HAPTIC=OFF -DSDL_HIDAPI=OFF \
        -DSDL_SENSOR=OFF -DSDL_POWER=OFF -DSDL_DIRECTX=OFF -DSDL_VULKAN=OFF -DSDL_OPENGLES=OFF
    [ ! -e "$prefix/lib/SDL2-static.lib" ] || mv "$prefix/lib/SDL2-static.lib" "$prefix/lib/libSDL2.a"
    # SDL's own description would replace main, and choose the subsystem.
    describe sdl2 '-lSDL2 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -lsetupapi' SDL2
}

build_libwebp() {
    # shellcheck disable=SC2046 # a list of options
    with_cmake libwebp $(printf -- '-DWEBP_BUILD_%s=OFF ' ANIM_UTILS CWEBP DWEBP GIF2WEBP IMG2WEBP \
        VWEBP WEBPINFO WEBPMUX EXTRAS)
}

build_giflib() {
    cd "$sources/giflib"
    from_files gif dgif_lib.c egif_lib.c gifalloc.c gif_err.c gif_hash.c openbsd-reallocarray.c
    cp gif_lib.h "$prefix/include"
}

build_cjson() {
    cd "$sources/cjson"
    from_files cjson -DCJSON_HIDE_SYMBOLS cJSON.c
    cp cJSON.h "$prefix/include"
    describe libcjson -lcjson
}

build_libdeflate() {
    cd "$sources/libdeflate"
    from_files deflate lib/*.c lib/x86/*.c
    cp libdeflate.h "$prefix/include"
    describe libdeflate -ldeflate
}

build_libzip() {
    # shellcheck disable=SC2046 # a list of options
    with_cmake libzip $(printf -- '-DENABLE_%s=OFF ' GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 \
        LZMA ZSTD) $(printf -- '-DBUILD_%s=OFF ' TOOLS REGRESS EXAMPLES DOC)
    describe libzip '-lzip -lz'
}

build_cmocka() {
    with_cmake cmocka -DWITH_EXAMPLES=OFF -DWITH_STATIC_LIB=ON
    describe cmocka -lcmocka-static
}

# These are headers alone, and the same for every system. Debian also ships stb as a library.
build_headers() {
    cp -R /usr/include/cglm /usr/include/stb /usr/include/xxhash.h "$prefix/include"
    mkdir -p "$sources/stb"
    cd "$sources/stb"
    from_files stb -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION \
        -DSTB_RECT_PACK_IMPLEMENTATION -x c /usr/include/stb/stb_rect_pack.h \
        /usr/include/stb/stb_image.h /usr/include/stb/stb_image_write.h
    describe stb -lstb stb
    describe cglm ''
    describe libxxhash ''
}

for part in libsdl2 libwebp giflib cjson libdeflate libzip cmocka headers; do
    [ ! -e "$sources/$part.done" ] || continue
    echo "BUILD $part for Windows"
    # In the background, because set -e has no effect on the left of ||.
    "build_$part" >"$sources/$part.log" 2>&1 &
    wait $! || { cat "$sources/$part.log" >&2 && exit 1; }
    touch "$sources/$part.done"
done

for package in libsdl2 libwebp giflib cjson libdeflate libzip; do
    cp "$sources/$package/debian/copyright" "$prefix/licences/$package.txt"
done
cp /usr/share/doc/libz-mingw-w64-dev/copyright "$prefix/licences/zlib.txt"
cp /usr/share/doc/mingw-w64-common/copyright "$prefix/licences/mingw-w64.txt"
