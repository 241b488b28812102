#!/bin/sh
# Usage: tests/package/layout.sh [--update]
# Compares what the headers compile to (sizes, offsets, constants and prototypes) with layout.txt,
# on which programs that are already built depend. --update adds what is new to that file.
set -eu
. tests/checks.sh
pinned=tests/package/layout.txt

# The library allocates these, so they can grow at the end.
GROWING='wisp_[a-z_]*_info|wisp_stats|wisp_file'
# Handles and plain values, which never change.
FIXED='wisp_member|wisp_sprite|wisp_playback|wisp_rect|wisp_bounds|wisp_fog|wisp_vertex'

# One declaration a line, without comments or the system's headers.
cat include/wisp/*.h | grep -v '^#' | sed 's|//.*||' | tr '\n' ' ' | tr -s ' ' |
    sed 's/[;{}]/&\n/g' | sed 's/^ //' >"$scratch/declarations"

{
    cat <<'END'
#include <stdio.h>
#include <wisp/wisp.h>
#define SIZE(type) printf(#type " is %zu bytes\n", sizeof(type));
#define FIELD(type, name) \
    printf(#type "." #name " at %zu, %zu bytes\n", offsetof(type, name), sizeof ((type *)0)->name);
#define CONSTANT(name) printf(#name " = %d\n", name);
int main(void) {
END
    awk '
        /^typedef struct .*\{$/ { type = $3; print "SIZE(" type ")"; next }
        /enum .*\{$/ { in_enum = 1; next }
        /\}$/ && !in_enum { type = "" }
        type || in_enum {
            gsub(/\)\(.*\)|\[[^]]*\]|=[^,]*|[;}]/, "") # parameters, lengths and values
            count = split($0, parts, ",")
            for (i = 1; i <= count; i++)
                if (match(parts[i], /[A-Za-z0-9_]+ *$/))
                    print (type ? "FIELD(" type ", " : "CONSTANT(") substr(parts[i], RSTART) ")"
            in_enum = 0
        }' "$scratch/declarations"
    echo '}'
} >"$scratch/print.c"
cc -std=c11 -Iinclude "$scratch/print.c" -o "$scratch/print"
"$scratch/print" >"$scratch/layout"
# Parameters' names are no part of it.
sed -n 's/^WISP_API //p' "$scratch/declarations" |
    sed -E 's/([ *])[a-z_0-9]+((\[[0-9]+\])?[,)])/\1\2/g; s/ ([,)[])/\1/g' >>"$scratch/layout"

sed -n 's/ is [0-9]* bytes$//p' "$scratch/layout" | grep -vxE "$GROWING|$FIXED" |
    while read -r type; do
        grep "^$type\." "$scratch/layout" | tail -n 1 | grep -q "^$type\.reserved " ||
            fail "a host allocates $type, so it must end in \`reserved\`"
    done

if [ "$(getconf LONG_BIT)" != 64 ]; then
    echo "layout: not compared, as $pinned is for 64-bit machines"
    exit
fi
# layout.txt only grows. A later line about reserved space, or about the size of a struct that may
# grow, takes the place of the earlier one.
if grep -vxFf "$scratch/layout" "$pinned" | grep -vE "\.reserved |^($GROWING) is "; then
    fail "this breaks programs that were built against the earlier headers"
fi
grep -vxFf "$pinned" "$scratch/layout" >"$scratch/added" || true
if [ "${1:-}" = --update ]; then
    cat "$scratch/added" >>"$pinned"
elif [ -s "$scratch/added" ]; then
    cat "$scratch/added"
    fail "the interface has grown, and nothing breaks; record that with $0 --update"
fi
echo "layout: ok"
