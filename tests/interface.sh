#!/bin/sh
# Usage: tests/interface.sh BUILD_FOLDER
# Checks what a host sees of the library, and that the engine sees no more than that.
set -eu
. tests/checks.sh
build=$1

for header in include/wisp/*.h; do
    cc -std=c99 -Wall -Wextra -Wpedantic -Werror -Iinclude -fsyntax-only -x c "$header"
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -Iinclude -fsyntax-only -x c++ "$header"
done

declared=$(grep -h -o 'WISP_API [^(]*(' include/wisp/*.h | grep -o 'wisp_[a-z0-9_]*($' | tr -d '(' | sort)
[ -n "$declared" ] || fail "found no functions in the headers"
for library in "$build/libwisp.a" "$build/libwisp.so"; do
    exported=$(nm -g --defined-only "$library" | awk 'NF == 3 { print $3 }' | sort)
    [ "$exported" = "$declared" ] || fail "$library does not export exactly what the headers declare"
done

readelf -d "$build/libwisp.so" | grep -q 'SONAME.*\[libwisp\.so\.0\]' || fail "the soname is wrong"
! ldd -r "$build/libwisp.so" | grep -E 'undefined|GL|SDL' || fail "the library's links are wrong"
# stb_image has switches and tables that wisp never sets, and a message that it never reads.
! objdump -t "$build/libwisp.a" | grep -E ' O (\.data|\.bss|\.data\.rel(\.local)?)\s' |
    grep -vE 'host_allocator|stbi__|invalid_chunk|first_row_filter|(mul|shift)_table' || fail "the library has global state"

# wisp_forget_context touches no context.
for call in $(cat include/wisp/*.h | tr -d '\n' | grep -o 'wisp_[a-z0-9_]*(wisp_renderer \*' |
    cut -d '(' -f 1 | grep -v wisp_forget_context); do
    grep -q "$call(" tests/picture/test_host_state.c || fail "test_host_state.c must call $call"
done

if nm -u "$build/libwisp.a" | grep -E ' (_?exit|abort|puts|f?printf|__f?printf_chk|fopen|gl[A-Z].*)$'; then
    fail "the library prints, exits, opens files or links OpenGL"
fi
# shellcheck disable=SC2046 # a list of words
if nm -A -u "$build"/obj/common/*.o $(find sprites renderer -name '*.c' | sed "s|^|$build/obj/|; s/c$/o/") |
    grep -E ' (malloc|calloc|realloc|free)$' | grep -v /allocator.o; then
    fail "the library must allocate through common/allocator.h"
fi
if grep -rnE '#include "(sprites|renderer|shaders)/' engine; then
    fail "the engine reaches past the public headers"
fi
echo "interface: ok"
