#!/usr/bin/env bash
# Commits to a new repository that has the hook, under the real pre-commit. Usage: pre_commit_test.sh KERNELPIN
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin"
ln -s "$(realpath "$1")" "$work/bin/kernelpin"
cd "$work"
# shellcheck disable=SC2046 # They are set if the tests themselves run under a hook.
unset $(git rev-parse --local-env-vars)
export PATH=$work/bin:$PATH HOME=$work XDG_CONFIG_HOME=$work PRE_COMMIT_HOME=$work/store
git config --global user.name Test
git config --global user.email test@example.invalid

git init -q hooks
cp "$project/.pre-commit-hooks.yaml" hooks
git -C hooks add .
git -C hooks commit -qm "Add the hook"
git init -q user
cd user

# configure LINE: the hook, with one more of its settings.
configure() {
    printf 'repos:\n- repo: %s\n  rev: %s\n  hooks:\n  - id: kernelpin-lint\n    %s\n' \
        "$work/hooks" "$(git -C ../hooks rev-parse HEAD)" "$1" >.pre-commit-config.yaml
}

# commit STATUS TEXT...: what committing everything ends with, and some of what it prints.
commit() {
    local status=0 output text
    git add .
    output=$(git commit -m "A change" 2>&1) || status=$?
    for text in "${@:2}"; do
        if [[ $status != "$1" || $output != *"$text"* ]]; then
            printf 'The commit gave status %s, and should give %s with "%s":\n%s\n' "$status" "$1" "$text" "$output" >&2
            exit 1
        fi
    done
}

configure "verbose: true"
pre-commit install >/dev/null
mkdir "my configs"
configs=("my configs/a b.yaml" ./-dash.yml UPPER.YAML)
for config in "${configs[@]}"; do
    printf 'BenchmarkProblems:\n- - {OperationType: GEMM, DataType: S}\n  - ForkParameters:\n    - DepthU: [16]\n' >"$config"
done
cp "$project/examples/hip/launch.yaml" .
echo "run: grep -r BenchmarkProblems ." >workflow.yml
printf '{{ a template }}: [\n' >template.yaml
printf 'a: 1\n---\nb: 2\n' >documents.yaml
touch empty.yaml
commit 0 "0 findings in 3 files; 6 skipped as other YAML"

sed -i 's/DepthU/depthU/' "${configs[@]}"
printf 'BenchmarkProblems: [\n' >broken.yaml
printf 'benchmarkproblems: []\n' >misspelt.yaml
printf -- '- {MinimumRequiredVersion: 4.33.0}\n- gfx942\n' >logic.yaml
commit 1 "my configs/a b.yaml:4:7:" "-dash.yml:4:7:" "UPPER.YAML:4:7:" broken.yaml: misspelt.yaml: logic.yaml:

rm broken.yaml misspelt.yaml logic.yaml
sed -i 's/depthU: \[16\]/DepthU: ["32"]/' "${configs[@]}"
configure "args: [--fix, --]"
commit 1 "files were modified by this hook" "after 3 fixes"
commit 0 Passed
