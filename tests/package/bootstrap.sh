#!/bin/sh
# Usage: tests/package/bootstrap.sh
# Runs ./bootstrap with stand-ins for the programs that it calls, which only note their arguments.
set -eu
. tests/checks.sh

calls_for() {
    : >"$scratch/calls"
    PATH=$scratch/bin:$PATH ./bootstrap "$1" >"$scratch/out" 2>&1 || echo failed >>"$scratch/calls"
    sed 's/ --no-print-directory .* -j[0-9]*//; s/ -y --no-install-recommends//' "$scratch/calls" | xargs
}

mkdir "$scratch/bin"
stand_in apt-get "echo apt-get \"\$@\" >>'$scratch/calls'"
stand_in make "echo make \"\$@\" >>'$scratch/calls'"
stand_in sudo '"$@"'
stand_in dpkg-query 'case "$*" in *cmocka* | *xdotool) ;; *) echo install ok installed ;; esac'

[ "$(calls_for build)" = "make all" ] || fail "a build installs what it does not need"
[ "$(calls_for test)" = "apt-get update apt-get install libcmocka-dev make test" ] ||
    fail "a test run does not install just what is missing"
[ "$(calls_for tools)" = "apt-get update apt-get install libcmocka-dev xdotool" ] ||
    fail "it does not install just the missing tools"

stand_in glad 'echo "usage: glad [--profile] [--generator] [--spec]"'
[ "$(calls_for build)" = failed ] || fail "it builds with glad 1"
grep -q 'pip install glad2' "$scratch/out" || fail "it does not say how to get glad 2"
echo "bootstrap: ok"
