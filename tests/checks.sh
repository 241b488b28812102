# shellcheck shell=sh
# For the test scripts, which run from the root of the source tree. It gives them $scratch, a folder
# that is removed at the end and is also $HOME, and makes every OpenGL error fatal.

fail() {
    echo "$0: $1" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/quietly.log" 2>&1 || { cat "$scratch/quietly.log" >&2 && fail "failed: $*"; }
}

# Usage: has_warnings FILE
# Whether wisp's standard error holds more than the progress that a slow machine makes it print.
has_warnings() {
    grep -qv -e "^preparing the map's " -e '^recording: ' "$1"
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
scratch=$(cd "$scratch" && pwd -P)
export XDG_CACHE_HOME="${XDG_CACHE_HOME:-$HOME/.cache}" HOME="$scratch" WISP_GL_DEBUG=1
unset XDG_DATA_HOME MAKEFLAGS MAKELEVEL

# Usage: stand_in NAME BODY
# Writes a script into $scratch/bin, which the caller makes and puts on the PATH.
stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"$scratch/bin/$1"
    chmod +x "$scratch/bin/$1"
}

# Usage: use_installed BUILD_FOLDER
# Installs that build under $scratch/prefix, where the shell, pkg-config and the loader then find it.
use_installed() {
    quietly make install BUILD="$1" PREFIX="$scratch/prefix"
    export PATH="$scratch/prefix/bin:$PATH" LD_LIBRARY_PATH="$scratch/prefix/lib" \
        PKG_CONFIG_PATH="$scratch/prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
}
