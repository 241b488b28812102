#!/bin/sh
# Usage: tests/package/compilers.sh BUILD_FOLDER [COMPILER...]
# Compiles the library and the program for another system, with warnings as errors, and links nothing.
# The default is Clang for ARM64. For macOS, give: zig cc -target aarch64-macos
set -eu
. tests/checks.sh
build=$1
shift
[ $# -gt 0 ] || set -- clang --target=aarch64-linux-gnu -nostdlibinc -isystem /usr/aarch64-linux-gnu/include -fsyntax-only
case "$*" in
*macos*) left_out='_(windows|linux)\.c$' ;;
*) left_out='_(windows|portable)\.c$' ;;
esac

# Only the other libraries' headers are lent from this system, and SDL's without its configuration.
mkdir "$scratch/include"
for header in cglm webp EGL KHR gif_lib.h libdeflate.h xxhash.h zip.h zipconf.h cjson/cJSON.h; do
    cp -RL "/usr/include/$header" "$scratch/include"
done
cp -R /usr/include/stb/. /usr/include/SDL2/. "$scratch/include"
echo '#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>' >"$scratch/include/SDL_config.h"

# Usage: compile LOADER FOLDERS COMPILER...
compile() {
    loader=$1 folders=$2
    shift 2
    # shellcheck disable=SC2086 # a list of words
    for file in $(find $folders -name '*.c' | grep -vE "$left_out"); do
        case $file in
        *_posix.c | *_linux.c) posix=-D_XOPEN_SOURCE=700 ;;
        *) posix= ;;
        esac
        "$@" -std=c11 -Wall -Wextra -Wshadow -Werror -Wno-unused-command-line-argument $posix -I. -Iinclude \
            -isystem "$scratch/include" -isystem "$build/$loader/include" -c "$file" -o "$scratch/out.o" || touch "$scratch/failed"
    done
}
compile glad-library 'common sprites renderer' "$@"
compile glad-host 'encoders engine' "$@"
[ ! -e "$scratch/failed" ] || fail "see above"
echo "compiles with $1 $2: ok"
