#!/usr/bin/env bash
# Configures the example with the checkout in $1 as a subproject, as FetchContent does. Building it would take minutes.
set -euo pipefail
source=$(realpath "$1")
# shellcheck source=public_headers.sh
source "$source/tests/install/public_headers.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "$1" >&2
    exit 1
}

cp -r "$source/examples/own_corpus" project
ln -s "$source" project/kernelpin
sed -i 's/^find_package(kernelpin .*/include_directories(own)\nadd_subdirectory(kernelpin)/' project/CMakeLists.txt
env -u CMAKE_BUILD_TYPE -u CXXFLAGS cmake -S project -B build -G Ninja
ninja -C build -t commands own_corpus >commands.txt

grep -q -e ' -O2 .*/harness/emulator/[^ ]*\.cpp$' commands.txt || fail "With no build type, the emulator is not optimised"
grep -qE -e ' (-O2|-Wall) .*/own_corpus\.cpp$' commands.txt && fail "Our flags reach the enclosing project"
[[ $(ctest --test-dir build --show-only) == *"Total Tests: 1" ]] || fail "Our tests reach the enclosing project"

grep -qE -e '-I[^ ]*/project/own .*-I[^ ]*/project/kernelpin ' commands.txt && fail "The project's headers hide ours"
mapfile -t flags < <(include_flags_of own_corpus.cpp <commands.txt)
check_public_headers "$source" "$work/build/kernelpin/include" "${flags[@]}"
