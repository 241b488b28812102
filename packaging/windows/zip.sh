#!/bin/sh
# Usage: packaging/windows/zip.sh BUILD_FOLDER VERSION
# Writes BUILD_FOLDER/wisp-VERSION-windows.zip, which runs from wherever it is unpacked.
set -eu
build=$1
version=$2
name=wisp-$version-windows
stage=$build/$name
rm -rf "$stage" "$stage.zip"
mkdir -p "$stage/sdk/include"

cp "$build/wisp.exe" "$build/wisp.com" "$stage"
cp "$build/wisp.dll" "$build/libwisp.dll.a" "$build/wisp.def" "$stage/sdk"
x86_64-w64-mingw32-strip "$stage/wisp.exe" "$stage/wisp.com" "$stage/sdk/wisp.dll"
cp -R include/wisp "$stage/sdk/include"
find assets maps README.md LICENSE docs examples -type f ! -name '.*' ! -name '*.mk' ! -name '*.sh' \
    ! -name wisp.1 -exec cp --parents -t "$stage" {} +
cp -R "$build/libraries/licences" "$stage"
(unset PKG_CONFIG_LIBDIR && packaging/notices.sh "$build") >"$stage/licences/headers.txt"
packaging/cmake_package.sh "$stage/sdk" "$version" include wisp.dll libwisp.dll.a

cd "$build"
zip -q -r -X "$name.zip" "$name"
rm -rf "$name"
echo "ZIP $stage.zip"
