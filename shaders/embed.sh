#!/bin/sh
# Prints C that defines SHADER_FILES, with the name and the text of each given file.
set -eu
echo '#include "shaders/embedded.h"'
echo 'const ShaderFile SHADER_FILES[] = {'
for file in "$@"; do
    echo "{\"$(basename "$file")\", (const char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '};'
echo "const unsigned SHADER_FILE_COUNT = $#;"
