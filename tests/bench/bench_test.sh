#!/usr/bin/env bash
# bench_test.sh BENCH PROGRAM: every part of the benchmark runs, and the peers' answers reach the table. No time is judged.
set -euo pipefail
bench=("$1" --program "$2")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

expect() {
    grep --quiet --extended-regexp -- "$1" "$work/out" || { echo "Missing: $1"; cat "$work/out"; exit 1; }
}

# refuse MESSAGE ARGUMENT...
refuse() {
    if "${bench[@]}" "${@:2}" >"$work/out" 2>&1; then
        echo "Accepted: ${*:2}"
        exit 1
    fi
    expect "$1"
}

# It takes 100 s to derive and 900 s to emit, and does not emit the second kernel.
cat >"$work/peer" <<'PEER'
awk '/"DepthU":32/ { print "{\"derive\": 100, \"emit\": " (NR == 2 ? "null" : 900) "}" }' "$1"
PEER
mkdir "$work/corpus" "$work/objects"
clang-22 -x hip -nogpulib -nogpuinc -Iexamples/hip/without_rocm -O3 --offload-device-only --no-gpu-bundle-output \
    --offload-arch=gfx942 bench/kernels/matmul.hip -o "$work/objects/matmul.co"
"$2" init "$work" >/dev/null
"${bench[@]}" --calls 2 --corpus "$work/corpus" --peer "sh '$work/peer'" --code-objects "$work/objects" \
    --launch-size 16 --repeats 1 >"$work/out"
expect '^\| Emit a kernel of f16_tn \(1\), against the peer \| .* \| 900 s \| [0-9]+ \| at least 338: met \|$'
expect '^\| Derive a candidate of f16_tn \(2\), against the peer \| .* \| 100 s \| '
expect '^\| Emulate f16 .* \| at most 3: (met|missed) \|$'
expect '^\| .accept. of 16 loops, against 2 \| .* \| at most 10: (met|missed) \|$'
expect '^\| Peak memory .* \| [1-9][0-9]* MiB \| 1024 MiB \| '
expect '^\| .check., empty cache, .* \| at most 0.5: (met|missed) \|$'
expect '^\| .verify. of the kernels of bf16_tn \(2\), .* \| at most 2.5: (met|missed) \|$'
expect '^\| Pin and check code objects \(1\), .* \| at most 2: (met|missed) \|$'
expect '^\| .verify. of a softmax of 16 x 4000 .* \| - \| - \| - \|$'

refuse 'printed 1 lines for 2 candidates' --only generate --peer echo
refuse 'requires --code-objects' --only pin
refuse '--against: it is for the part gate' --only emulate --against HEAD

# It works out the answers with NumPy, adds its first argument to the last element, and claims to have taken 700 s.
cat >"$work/emulator.py" <<'PEER'
import json, sys
import numpy as np
launch = json.load(open(sys.argv[2]))
assert open(launch["code_object"], "rb").read(4) == b"\x7fELF" and launch["arch"] == "gfx1100"
*buffers, length = launch["args"]
arrays = [np.fromfile(each["buffer"], "<f4").astype(float).reshape(-1, length["i32"]) for each in buffers]
weights = np.exp(arrays[0])
result = arrays[0] @ arrays[1] if launch["kernel"] == "matmul" else weights / weights.sum(axis=1, keepdims=True)
result[-1, -1] += float(sys.argv[1])
result.astype("<f4").tofile(buffers[-1]["buffer"])
print(700)
PEER
launch=(--only launch --launch-size 16 --repeats 1 --peer-emulator)
"${bench[@]}" "${launch[@]}" "/usr/bin/python3 '$work/emulator.py' 0" >"$work/out"
expect '^\| .verify. of a softmax .* \| 700 s \| [0-9]+ \| at least 10: met \|$'
expect '^\| .verify. of a matmul .* \| 700 s \| [0-9]+ \| at least 10: met \|$'
refuse 'softmax of 16 x 4000 is wrong: element 63999 ' "${launch[@]}" "/usr/bin/python3 '$work/emulator.py' 1e-6"
refuse 'is wrong: element 0 is nan' "${launch[@]}" 'echo 700'
refuse 'gave no time' "${launch[@]}" true

# A repository whose gate notes which revision it is, and fails unless both caches are new.
git init --quiet "$work/repository"
cd "$work/repository"
mkdir scripts
for name in old new; do
    cat >scripts/gate <<GATE
#!/bin/sh
mkdir "\$CCACHE_DIR" "\$KERNELPIN_CACHE" build && echo $name >>'$work/gates'
GATE
    chmod +x scripts/gate
    git add scripts
    git -c user.name=Test -c user.email=test@example.com commit --quiet --message "$name"
done
"${bench[@]}" --only gate --against HEAD~ >"$work/out"
expect '^\| CPU time of the first .* against that of HEAD~ \| .* \| at most 0.6: (met|missed) \|$'
diff "$work/gates" <(printf 'new\nold\n')
refuse 'rev-parse .*absent.* ended with status' --only gate --against absent
