#!/bin/sh
# Usage: packaging/names.sh BUILD_FOLDER
# Rewrites the two headers that put wisp__ in front of the library's internal names, from the names
# that its objects define.
set -eu
objects=$1/obj
export LC_ALL=C

# Usage: write_header FILE FOLDER..., with its opening comment on standard input.
write_header() {
    file=$1
    guard=$(echo "$file" | tr 'a-z/.' 'A-Z__')
    shift
    {
        cat
        printf '#ifndef %s\n#define %s\n\n// clang-format off\n' "$guard" "$guard"
        find "$@" -name '*.c' | sed "s|^|$objects/|; s|c\$|o|" | xargs nm -g --defined-only |
            awk 'NF == 3 && $3 !~ /^(wisp_[^_]|_)/ { sub(/^wisp__/, "", $3); print $3 }' | sort -u |
            sed 's/.*/#define & wisp__&/'
        printf '// clang-format on\n\n#endif\n'
    } >"$file.new"
    if cmp -s "$file.new" "$file"; then rm "$file.new"; else mv "$file.new" "$file"; fi
}

write_header common/common_names.h common <<'END'
// Gives the names in common/ a prefix, so that they cannot clash with those of a host that compiles
// or links the library's sources. `make names` writes this file.
END
write_header common/library_names.h sprites renderer <<'END'
// The same as common_names.h, for the names in sprites/ and renderer/. Every header there includes
// this, directly or through another. The program does not, so it may use the same names.
// `make names` writes this file.
END
