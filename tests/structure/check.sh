#!/bin/sh
# Usage: tests/structure/check.sh BUILD_FOLDER ORDER_FILE...
# Checks that dependencies run one way, that system calls stay in the platform layer, and that no
# type name is defined twice. A module is a .c file and its header. It depends on each module whose
# header it includes, and on each module that defines a symbol which it uses.
# shellcheck disable=SC2129 # each check stands by itself
set -eu
. tests/checks.sh
objects=$1/obj
shift
export LC_ALL=C
faults=$scratch/faults

list_files() {
    find "$@" -name '*.[ch]' | sort
}

# Prints "USER USED" for each #include.
include_edges() {
    list_files common sprites renderer encoders engine tools | xargs grep -H '^#include "' |
        sed 's/\.[ch]:#include "/ /; s/\.h".*//'
}

# The same for each symbol, among the objects of one binary.
symbol_edges() {
    list_files "$@" | grep -vE '_(windows|portable)\.c$' | sed -n 's/\.c$/.o/p' |
        (cd "$objects" && xargs nm -A -g) | awk '
        { sub(/\.o:.*/, "", $1) }
        $(NF - 1) == "U" { uses[$1 " " $NF] }
        $(NF - 1) != "U" { home[$NF] = $1 }
        END { for (use in uses) if (split(use, u, " ") && u[2] in home) print u[1], home[u[2]] }'
}

{
    include_edges
    symbol_edges common sprites renderer
    symbol_edges common encoders engine
    symbol_edges common encoders tools
} | sort -u >"$scratch/edges"
tsort "$scratch/edges" 2>&1 >/dev/null |
    sed 's/^tsort: .*loop:/These modules need each other:/; s/^tsort://' >"$faults"

# A folder that the order does not name has the place of the folder above it.
awk '
    function placed(path) {
        while (sub(/\/[^\/]*$/, "", path)) if (path in named) return path
        print "The order does not name the folder of " $0
    }
    FILENAME != "-" && !/^#/ {
        for (i = split($0, groups, / *< */); i > 0; i--)
            for (a = split(groups[i], higher, /, */); a > 0; a--) {
                named[higher[a]]
                for (b = split(groups[i - 1], lower, /, */); b > 0; b--) may[higher[a], lower[b]]
            }
    }
    FILENAME == "-" && !is_closed++ {
        for (k in named) for (a in named) for (b in named) if ((a, k) in may && (k, b) in may) may[a, b]
        for (a in named) if ((a, a) in may) print "The order puts " a " before itself"
    }
    FILENAME == "-" && (user = placed($1)) != (used = placed($2)) && !((user, used) in may) {
        print $1 " uses " $2 ", but " used " does not come before " user
    }' "$@" - <"$scratch/edges" >>"$faults"

standard='assert|ctype|emmintrin|errno|float|inttypes|limits|math|setjmp|std[a-z]+|string|time'
list_files common sprites renderer encoders engine | grep -v /platform/ |
    xargs grep -HE '^#include <' |
    grep -vE "<(($standard)\.h|(wisp|cglm|glad|webp)/.*|(cJSON|gif_lib|libdeflate|stb_.*|xxhash|zip|SDL.*)\.h)>" |
    sed 's/$/ belongs in a platform folder/' >>"$faults"

find sprites renderer -name '*.[ch]' -exec grep -LE '^#include "(sprites/|renderer/|common/library_names)' {} + |
    sed 's|$| must include "common/library_names.h"|' >>"$faults"

# shellcheck disable=SC2016 # awk's own variables
list_files include common sprites renderer shaders encoders engine tools examples tests | xargs awk '
    function define(name) {
        module = FILENAME
        sub(/_(linux|posix|windows|portable)\.c$/, "", module)
        if (module == twins[name]) return
        twins[name] = module
        if (name in home) print "The type " name " is defined in " home[name] " and in " FILENAME
        home[name] = FILENAME
    }
    /^typedef (struct|union) [A-Za-z_0-9]+ [A-Za-z_0-9]+;/ && $3 ";" == $4 { next }
    /^(struct|union|enum) [A-Za-z_0-9]+ \{/ { define($2) }
    /^typedef .*\{/ && $3 != "{" { define($3); next }
    /^typedef / { sub(/ __attribute__.*/, ";"); sub(/\([A-Z_]* ?\*/, ""); sub(/\)\(/, "(") }
    /^typedef [^({]*\(/ && !/^typedef ARRAY/ { sub(/\(.*/, ""); sub(/.*[ *]/, ""); define($0); next }
    /^typedef .*;/ { sub(/(\[.*)?;.*/, ""); sub(/.*[ *]/, ""); define($0) }' >>"$faults"

[ ! -s "$faults" ] || { cat "$faults" >&2 && fail "see 'Layout' in docs/hacking.md"; }
echo "structure: ok"
