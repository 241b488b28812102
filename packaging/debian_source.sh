#!/bin/sh
# Usage: packaging/debian_source.sh [--upstream] FOLDER PACKAGE...
# Unpacks each of Debian's source packages into FOLDER/PACKAGE, with Debian's patches unless
# --upstream is given. It asks the servers that apt already uses, with lists of its own, so it needs
# no root and changes no setting.
set -eu
is_patched=true
if [ "$1" = --upstream ]; then
    is_patched=false
    shift
fi
mkdir -p "$1"
cd "$1"
shift
state=$PWD/apt

own_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o APT::Sandbox::User=root "$@"
}

if [ ! -e "$state/is-ready" ]; then
    mkdir -p "$state/lists/partial"
    # shellcheck disable=SC2016 # apt's own variables
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' | grep -E "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" |
        grep -E '/(debian|ubuntu)/? ' | sort -u >"$state/sources.list"
    own_apt update
    touch "$state/is-ready"
fi

unpack() {
    if $is_patched; then
        own_apt source --download-only --only-source "$1"
        dpkg-source -q --no-check --extract ./*.dsc source
    else
        own_apt source --download-only --only-source --tar-only "$1"
        mkdir source
        tar -xf ./*.orig.tar.?z -C source --strip-components 1
    fi
}

for package in "$@"; do
    [ ! -d "$package" ] || continue
    rm -rf "$package.part"
    mkdir "$package.part"
    (cd "$package.part" && unpack "$package")
    mv "$package.part/source" "$package"
    rm -rf "$package.part"
done
