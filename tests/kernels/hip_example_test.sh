#!/usr/bin/env bash
# Follows docs/kernel-authors/hip-kernels.md in a copy of the example. Usage: hip_example_test.sh KERNELPIN EXAMPLE
set -euo pipefail
kernelpin=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$2"/{build.py,launch.yaml,softmax.hip,without_rocm} "$work"
cd "$work"
export KERNELPIN_CACHE=$work/cache
pinned=(--kernels out/kernels --baselines pins --launch-file launch.yaml)

# expect STATUS TEXT ARGUMENT...: what kernelpin ends with, and some of what it prints.
expect() {
    local status=0 output
    output=$("$kernelpin" "${@:3}" 2>&1) || status=$?
    if [[ $status != "$1" || $output != *"$2"* ]]; then
        printf 'kernelpin %s gave status %s, and should give %s with "%s":\n%s\n' "${*:3}" "$status" "$1" "$2" "$output" >&2
        exit 1
    fi
}

./build.py
expect 0 "name: softmax" describe out/kernels
expect 0 "2 passed" verify out/kernels --launch-file launch.yaml
expect 0 "2 kernels, 2 verified" accept "${pinned[@]}" --reason "First pin"
expect 0 "Passed: 2 cases; 2 kernels, 2 verified" check "${pinned[@]}"

./build.py -O1
expect 1 "code changed, results identical" check "${pinned[@]}"
./build.py -ffast-math
expect 1 "code changed, results differ" check "${pinned[@]}"

sed -i '/__syncthreads/d' softmax.hip
./build.py
expect 1 "softmax.hip:13" verify out/kernels --launch-file launch.yaml
expect 1 "[lds-race]" check "${pinned[@]}"
expect 1 "2 refused" accept "${pinned[@]}" --reason "One barrier fewer"
