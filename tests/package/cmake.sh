#!/bin/sh
# Usage: tests/package/cmake.sh BUILD_FOLDER
# Builds a host with CMake against an installed copy that has been moved, and then against the
# sources, as plain C without WebP.
set -eu
. tests/checks.sh
source=$(pwd)
quietly make install BUILD="$1" PREFIX="$scratch/prefix"
mv "$scratch/prefix" "$scratch/moved"
cd "$scratch"
mkdir host game
cp "$source/assets/gfx/hud/heart.gif" "$source/assets/gfx/samples/torch.webp" game
echo '{"origin": [4, 30], "sequences": [{"name": "beat", "to": 3, "fps": 4, "repeat": 1}]}' \
    >game/heart.gif.json
printf '%s\n' 'reaches 4 left, 28 right, 30 up and 2 down' \
    'beat is frame 0, and ends after 1 seconds' >expected

# The host has a function of its own under each name that the library uses inside.
sed -n 's/^#define \([A-Za-z_0-9]*\) wisp__.*/int \1(void) { return 0; }/p' \
    "$source"/common/*_names.h >host/namesakes.c
cat >host/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.18)
project(host C)
if(FROM_SOURCE)
  add_subdirectory("$source" wisp)
else()
  find_package(wisp 0.2 REQUIRED)
endif()
add_executable(server "$source/examples/server.c" namesakes.c)
target_link_libraries(server wisp::wisp)
END

# Usage: build_and_run FOLDER OPTION...
build_and_run() {
    folder=$1
    shift
    quietly cmake -S host -B "$folder" "$@"
    quietly cmake --build "$folder"
    "$folder/server" game heart.gif beat | diff expected -
}

build_and_run installed -DCMAKE_PREFIX_PATH="$scratch/moved"

# With -pedantic-errors, Clang refuses the extensions that are part of the syntax.
build_and_run plain -DFROM_SOURCE=ON -DWISP_WEBP=OFF -DWISP_PLAIN_C=ON -DCMAKE_C_COMPILER=clang \
    -DCMAKE_C_FLAGS='-Wall -Wextra -pedantic-errors -Werror -Dvector_size=not_plain_c'
! plain/server game torch.webp beat 2>errors || fail "it loaded a WebP without libwebp"
grep -q 'torch.webp: .*built without WebP' errors || fail "no reason was given: $(cat errors)"
! ldd plain/server | grep webp || fail "it still links libwebp"
! nm -g --defined-only plain/wisp/libwisp.a | awk 'NF == 3' | grep -v ' wisp_' ||
    fail "these names lack the prefix; run make names"
echo "cmake: ok"
