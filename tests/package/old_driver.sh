#!/bin/sh
# Usage: xvfb-run tests/package/old_driver.sh PROGRAM
# In a window, a machine without OpenGL 3.3 is told what it has. test_display.c covers the rest.
set -eu
. tests/checks.sh

for version in 2.1 3.2; do
    status=0
    MESA_GL_VERSION_OVERRIDE=$version "$1" +quit 2>"$scratch/err" || status=$?
    [ $status = 1 ] || fail "with OpenGL $version the status is $status"
    grep -q "needs OpenGL 3.3, and this machine has $version .* on " "$scratch/err" ||
        fail "with OpenGL $version it says: $(cat "$scratch/err")"
done
echo "old driver: ok"
