#!/bin/sh
# Usage: packaging/notices.sh BUILD_FOLDER
# Prints the licence notices of other people's code that is compiled into wisp, from the very
# headers that it was built with.
set -eu
include_folder() {
    pkg-config --variable=includedir "$1"
}

title() {
    printf '\n======== %s ========\n\n' "$1"
}

# Usage: comment_with PATTERN FILE
comment_with() {
    awk -v pattern="$1" '/\/\*/ { text = "" } { text = text $0 "\n" }
        /\*\// && text ~ pattern { printf "%s", text; found = 1; exit } END { exit !found }' "$2"
}

echo "wisp contains compiled code from these projects."
title "stb_image and stb_dxt"
comment_with 'ALTERNATIVE A' "$(find "$(include_folder stb)" -maxdepth 2 -name stb_image.h | head -n 1)"
title xxHash
comment_with 'Copyright' "$(include_folder libxxhash)/xxhash.h"
title cglm
comment_with 'Copyright' "$(include_folder cglm)/cglm/cglm.h"
echo "The terms are those of the MIT licence under stb_image above."
title "glad, with the Khronos Group's OpenGL registry"
comment_with 'SPDX' "$1/glad-host/src/gl.c"
comment_with 'Copyright' "$1/glad-host/include/KHR/khrplatform.h"
