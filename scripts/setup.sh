# shellcheck shell=bash disable=SC2034 # The lists of packages are for the scripts that source this.
# What the scripts, the action and .ci/run share. They source it, and it leaves them at the top of the project.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Debian 12's packages. The program needs the first two lists to run, and the third to be built.
llvm_packages=(llvm-22 lld-22)
library_packages=(libelf-dev libfmt-dev libpugixml-dev libxxhash-dev libyaml-dev libzstd-dev zlib1g-dev)
compiler_packages=(g++ cmake ninja-build pkgconf libcli11-dev libdtl-dev libmsgpack-cxx-dev nlohmann-json3-dev)
# For building a checkout and running its gate.
packages=("${llvm_packages[@]}" "${library_packages[@]}" "${compiler_packages[@]}" ccache git gcovr libgmock-dev libgtest-dev)
# What finds the dependencies of a Debian package.
packaging_packages=(dpkg-dev file)
# What only the tests need.
test_packages=(
    chromium clang-22 clang-tools-22 gh groff-base llvm-22-dev pre-commit python3 python3-numpy python3-yaml
    "${packaging_packages[@]}"
)
# What the sanitized builds need: Clang, its runtimes and libFuzzer.
sanitizer_packages=(clang-22 clang-tools-22 libclang-rt-22-dev)

# Without these, ccache passes over every file that uses a precompiled header.
export CCACHE_SLOPPINESS=pch_defines,time_macros

as_root() {
    if [[ $EUID -eq 0 ]]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo. Run this as root, and try again: $*" >&2
        return 1
    fi
}

# missing_of PACKAGE...: those that are not installed, one on each line.
missing_of() {
    local package
    for package in "$@"; do
        if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            echo "$package"
        fi
    done
}

# install_missing PACKAGE...
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. The build needs the equivalents of: $*" >&2
        return
    fi
    local missing
    mapfile -t missing < <(missing_of "$@")
    if ((${#missing[@]} > 0)); then
        echo "Installing ${missing[*]}" >&2
        # A source that cannot be reached fails the update, though the packages may well come from another.
        as_root apt-get update -qq >&2 || true
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
    fi
}

# build TARGET...: an optimised build in build/. With KERNELPIN_WERROR=ON in the environment, warnings are errors.
build() {
    local options=(--log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    if [[ ! -f build/CMakeCache.txt ]]; then
        options+=(-G Ninja)
    fi
    cmake -B build "${options[@]}" ${KERNELPIN_WERROR:+"-DKERNELPIN_WERROR=$KERNELPIN_WERROR"} >&2
    cmake --build build --parallel "$(nproc)" --target "$@" >&2
}

# build_sanitized address|thread TARGET...: a build by Clang with that sanitizer, in build-address/ or build-thread/.
build_sanitized() {
    cmake -B "build-$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-22 \
        -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DKERNELPIN_SANITIZE="$1" >&2
    cmake --build "build-$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:2}" >&2
    export ASAN_SYMBOLIZER_PATH=/usr/lib/llvm-22/bin/llvm-symbolizer UBSAN_OPTIONS=print_stacktrace=1
}
