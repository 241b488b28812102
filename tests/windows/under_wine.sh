#!/bin/sh
# Usage: xvfb-run tests/windows/under_wine.sh BUILD_FOLDER COMMAND...
# Runs the command with a Wine of its own, which stays up so that each program starts quickly.
set -eu
WINEPREFIX=$(cd "$1" && pwd)/wine
shift
# File names are UTF-8 on this side too. Wine would otherwise offer to install Mono and Gecko, and
# open a debugger after a crash.
export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8 \
    WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot >/dev/null 2>&1
# The desktop's process would otherwise end and start again with each program.
wine explorer /desktop >/dev/null 2>&1 &
# Each test then sets these for itself.
for variable in APPDATA USERPROFILE; do
    wine reg delete 'HKCU\Volatile Environment' /v "$variable" /f >/dev/null
done
"$@"
