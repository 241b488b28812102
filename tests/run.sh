#!/bin/sh
# Usage: tests/run.sh BUILD_FOLDER TEST...
# Runs every test program, one on each core, shows the output of those that fail, and adds up the
# results.
set -u
WISP=$(cd "$1" && pwd)/wisp
LSAN_OPTIONS=suppressions=$(pwd)/tests/driver-leaks.txt:print_suppressions=0
WISP_SOURCE=$(pwd)
# Status 99 tells a sanitizer's report from wisp's own failure. GCC 12's leak check can crash on the
# thread-local data of a driver, unless it leaves that alone.
ASAN_OPTIONS=exitcode=99:intercept_tls_get_addr=0
UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
TSAN_OPTIONS=exitcode=99:suppressions=$(pwd)/tests/driver-races.txt
export WISP WISP_SOURCE ASAN_OPTIONS LSAN_OPTIONS UBSAN_OPTIONS TSAN_OPTIONS
export WISP_GL_DEBUG=1
shift
# On Linux no test may need a display. On Windows even a headless run has a hidden window.
[ -e "$WISP.exe" ] || unset DISPLAY
unset WAYLAND_DISPLAY

# shellcheck disable=SC2016 # the inner shell expands them
printf '%s\0' "$@" | xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    sh -c '"$0" >"$0.log" 2>&1 </dev/null; echo $? >"$0.status"'

passed=0
failed=0
for test in "$@"; do
    status=$(cat "$test.status" || echo 1)
    rm -f "$test.status"
    good=$(grep -c '^\[       OK \]' "$test.log")
    bad=$(($(grep -c '^\[ RUN      \]' "$test.log") - good))
    # A program can also fail outside any test: by a crash at its start, or a leak at its end.
    if [ "$bad" -eq 0 ] && { [ "$status" -ne 0 ] || [ "$good" -eq 0 ]; }; then
        bad=1
    fi
    if [ "$bad" -eq 0 ]; then
        echo "ok      ${test##*tests/} ($good)"
    else
        grep -v '^\[       OK \]' "$test.log"
        echo "FAILED  ${test##*tests/}"
    fi
    passed=$((passed + good))
    failed=$((failed + bad))
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
