#!/bin/sh
# Usage: tests/manual/tables.sh BUILD_FOLDER [--update]
# Checks, or rewrites, what lies between "begin generated NAME" and "end generated" in the manual.
# shellcheck disable=SC2016 # the backticks are Markdown's
set -eu
. tests/checks.sh
build=$1

# Prints what a console command lists, without the greeting.
listed_by() {
    "$build/wisp" -headless +map void +echo begin "+$1" +quit | sed '1,/^begin$/d'
}

# Turns "NAME: help" into a row.
as_rows() {
    sed -E 's/\|/\\|/g; s/^([^:]*): (.*)/| `\1` | \2 |/'
}

# Turns lines of -help, of which two or more spaces part the columns, into tagged paragraphs.
as_paragraphs() {
    sed -E 's/\\/\\e/g; s/-/\\-/g; s/^ +//; s/^(\\-[^ ]*( [A-Z]+)?) +/\1  /' |
        sed -E 's/  +/\n/; s/^/.TP\n.B /; s/`([^`]*)`/\\fB\1\\fP/g'
}

make_tables() {
    printf '| Command | Does |\n|---|---|\n' >"$scratch/commands"
    listed_by cmdlist | as_rows >>"$scratch/commands"
    printf '| Cvar | Default | Meaning |\n|---|---|---|\n' >"$scratch/cvars"
    listed_by cvarlist | as_rows | sed -E 's/ ""`/` | `""`/; s/ "([^"]+)"`/` | `\1`/' >>"$scratch/cvars"
    "$build/tests/manual/list_settings" >"$scratch/settings"
    "$build/wisp" -help | grep '^  -' | as_paragraphs >"$scratch/flags"
    "$build/wisp" -help | grep '^  *wisp [a-z]' | as_paragraphs >"$scratch/tools"
}

make_tables
for table in commands cvars settings flags tools; do
    [ "$(wc -l <"$scratch/$table")" -gt 8 ] || fail "found no $table"
    page=$(grep -l "begin generated $table" docs/*.md docs/wisp.1) || fail "no page has the $table"
    awk -v name=$table -v rows="$scratch/$table" '
        /end generated/ { inside = 0 }
        !inside { print }
        $0 ~ "begin generated " name { inside = 1; while ((getline row <rows) > 0) print row }
    ' "$page" >"$scratch/page"
    if [ "${2:-}" = --update ]; then
        cmp -s "$scratch/page" "$page" || cat "$scratch/page" >"$page"
    else
        diff "$page" "$scratch/page" || fail "$page is out of date; run make docs"
    fi
done
! groff -man -ww -z docs/wisp.1 2>&1 | grep . || fail "the man page has faults"
echo "tables: ok"
