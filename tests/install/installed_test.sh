#!/usr/bin/env bash
# Makes the Debian package of the build in $1, unpacks it outside the checkout, and uses it as a user would.
set -euo pipefail
build=$(realpath "$1")
tests=$(dirname "$(realpath "$0")")
# shellcheck source=public_headers.sh
source "$tests/public_headers.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "$1" >&2
    exit 1
}

cpack --config "$build/CPackConfig.cmake" -B package -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd
[[ $(dpkg-deb --field package/*.deb Depends) == *llvm-22*libyaml-0* ]] || fail "The package lacks a dependency"
dpkg-deb --extract package/*.deb root
prefix=$work/root/usr
export PATH=$prefix/bin:$PATH XDG_CACHE_HOME=$work/cache

cp -r "$prefix/share/doc/kernelpin/examples/own_corpus" project
cd project
hint=$(../root/usr/bin/kernelpin init)
[[ $hint == *" /"*"/kernelpin gate"* ]] || fail "init names a command that works from one folder only: $hint"
[[ -x ../root/usr/share/doc/kernelpin/examples/hip/build.py ]] || fail "The example's script cannot be run"
mkdir generator # The user's own, which our coverage floors do not concern.
kernelpin gate

cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON
cmake --build build
ctest --test-dir build --output-on-failure --no-tests=error
mapfile -t flags < <(include_flags_of own_corpus.cpp <<<"$(ninja -C build -t commands)")
check_public_headers "$tests/../.." "$prefix/include" "${flags[@]}"

sed -i 's/DepthU: \[32\]/DepthU: [64]/' corpus/gemm/f16_tn.yaml
kernelpin gate --quiet >/dev/null && fail "The gate missed a changed config"
build/own_corpus --gtest_filter='gemm_f16_tn.gfx942*' >/dev/null && fail "The GoogleTest case missed a changed config"

# shellcheck disable=SC1091 # The build makes it.
source "$prefix/share/bash-completion/completions/kernelpin"
COMP_WORDS=(kernelpin check --arch gfx94)
COMP_CWORD=3
_kernelpin kernelpin
[[ ${COMPREPLY[*]} == gfx942 ]] || fail "Completion gave '${COMPREPLY[*]}'"

[[ -f $prefix/share/zsh/vendor-completions/_kernelpin && -f $prefix/share/zsh/site-functions/_kernelpin ]] ||
    fail "zsh would miss the completion under /usr or /usr/local"

warnings=$(groff -man -ww -z "$prefix/share/man/man1/kernelpin.1" 2>&1)
[[ -z $warnings ]] || fail "The man page is not valid: $warnings"
