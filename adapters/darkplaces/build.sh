#!/bin/sh
# Usage: adapters/darkplaces/build.sh SOURCE_FOLDER LIBWISP_A OUTPUT LIBRARY_OPTION...
# Builds DarkPlaces by its own makefile, and links it again with the adapter and wisp.
set -eu
source=$1 library=$2 output=$3
shift 3
unset MAKEFLAGS MAKELEVEL CFLAGS CPPFLAGS LDFLAGS

# This source has the same variable in several files, which GCC 10 and later need -fcommon for.
make -C "$source" -j"$(getconf _NPROCESSORS_ONLN)" sdl-release CC="${CC:-cc} -fcommon -w" \
    OPTIM_RELEASE='-O2 -fno-strict-aliasing' DP_LINK_ZLIB=dlopen DP_LINK_JPEG=dlopen \
    SDL_CONFIG=sdl2-config >"$source/build.log" 2>&1 || { cat "$source/build.log" >&2 && exit 1; }

# shellcheck disable=SC2046 # lists of words
${CC:-cc} -O2 -fcommon -Wall -Wextra ${WERROR:+-Werror} -isystem "$source" -Iinclude \
    -DCONFIG_MENU -DCONFIG_VIDEO_CAPTURE -D_FILE_OFFSET_BITS=64 \
    adapters/darkplaces/wisp_darkplaces.c "$source"/build-obj/release/darkplaces-sdl/*.o \
    "$source/builddate.c" "$library" \
    -Wl,--wrap=Render_Init,--wrap=Mod_ForName,--wrap=R_MeshQueue_RenderTransparent \
    "$@" $(sdl2-config --libs) -lm -ldl -o "$output"
