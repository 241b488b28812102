#!/bin/sh
# Usage: docs/api.sh
# Prints the API reference, from the public headers. A comment describes the declarations that
# follow it, up to the next comment or blank line. It fails if a function has no comment.
set -eu

cat <<'END'
# API reference

`make docs` writes this page from the headers in `include/wisp/`. `<wisp/wisp.h>` includes them all.
[Embedding](embedding.md) shows how the calls fit together, and the [glossary](glossary.md) explains
the terms.
END

cd include
# shellcheck disable=SC2016 # the backticks are Markdown's
awk '
    # A comment line as Markdown. An indented line keeps its layout, and C names become code.
    function prose(line,    done) {
        sub(/^\/\/ ?/, "", line)
        if (line ~ /^ /) return "  " line
        while (match(line, /(wisp|WISP)_[A-Za-z0-9_.]*[A-Za-z0-9_]|<[a-z\/.]+>/)) {
            done = done escaped(substr(line, 1, RSTART - 1))
            name = substr(line, RSTART, RLENGTH)
            line = substr(line, RSTART + RLENGTH)
            done = done (gsub(/`/, "`", done) % 2 ? name : "`" name "`")
        }
        return done escaped(line)
    }
    function escaped(text) {
        if (text !~ /`/) gsub(/[*<]/, "\\\\&", text)
        return text
    }
    function add_name(name) {
        names = names (names == "" ? "" : ", ") name
    }
    function end_entry() {
        if (has_function && comment == "") {
            print FILENAME ": no comment stands above " names >"/dev/stderr"
            status = 1
        }
        if (code != "") printf "\n### %s\n\n```c\n%s```\n", names, code
        if (comment != "") printf "\n%s", comment
        comment = code = names = has_function = ""
    }

    FNR == 1 { print "\n## " FILENAME }
    /^#if/ { depth++ }
    /^#endif/ { depth--; next }
    /^#(if|include)|^#define WISP_[A-Z_]*_H$/ || depth > 1 { next }
    !is_in_type && (/^$/ || (/^\/\// && code != "")) { end_entry() }
    !is_in_type && /^\/\// { comment = comment prose($0) "\n"; next }
    !is_in_type && /^$/ { next }

    sub(/^WISP_API /, "") { has_function = is_unnamed = 1; shift = length("WISP_API ") }
    is_unnamed && match($0, /wisp_[a-z0-9_]*\(/) {
        add_name(substr($0, RSTART, RLENGTH - 1))
        is_unnamed = 0
    }
    /^#define/ && names == "" { add_name($2) }
    /^typedef/ && match($0, /wisp_[a-z0-9_]*( \{|[;()])/) {
        name = substr($0, RSTART, RLENGTH)
        sub(/[^a-z0-9_]+$/, "", name)
        add_name(name)
    }
    /^enum/ { is_constants = 1 }
    is_constants && !/^ *\/\// && match($0, /WISP_[A-Z0-9_]*/) { add_name(substr($0, RSTART, RLENGTH)) }
    /^[a-z].*\{/ { is_in_type = 1 }
    /^\}|^[a-z].*\}/ { is_in_type = is_constants = 0 }
    has_function && !is_unnamed && match($0, /^ +/) && RLENGTH > shift { $0 = substr($0, shift + 1) }
    { code = code $0 "\n" }
    END { exit status }
' wisp/core.h wisp/sprite.h wisp/renderer.h wisp/set.h wisp/shaders.h wisp/shadow.h wisp/world.h wisp/hud.h wisp/pick.h \
    wisp/layers.h
