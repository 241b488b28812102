#!/bin/sh
# Prints C that defines each given file as a string: sprite.vert becomes SHADER_SPRITE_VERT.
set -eu
echo '#include "shaders/embedded.h"'
for file in "$@"; do
    echo "const char SHADER_$(basename "$file" | LC_ALL=C tr '[:lower:].' '[:upper:]_')[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
