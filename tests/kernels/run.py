#!/usr/bin/python3
"""Compiles a suite of kernels, verifies each against NumPy's answer, and prints a table of kernels by target."""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.dont_write_bytecode = True
from launches import write_launch_file  # noqa: E402

TARGETS = ["gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201", "gfx1250"]


def compiled(case, target, variant, folder):
    """The path of the code object. One that an earlier run left is kept if it was made from the same."""
    path = folder / target / ("_".join(filter(None, [case.name, variant])) + case.suffix)
    stamp, key = folder / "stamps" / target / path.stem, case.key(variant)
    if not (path.exists() and stamp.exists() and stamp.read_text() == key):
        for parent in path.parent, stamp.parent:
            parent.mkdir(parents=True, exist_ok=True)
        case.compile(target, variant, path)
        stamp.write_text(key)
    return path


def verified(case, target, variant, options):
    """kernelpin's result for each kernel of the case."""
    path = compiled(case, target, variant, options.keep)
    launch_file = options.keep / "launches" / case.name / "launch.yaml"
    with tempfile.NamedTemporaryFile() as report:
        command = [options.kernelpin, "verify", path, "--launch-file", launch_file, "--no-cache", "--jobs", "1"]
        done = subprocess.run([*command, "--json", report.name], capture_output=True, text=True)
        if done.returncode not in (0, 1):
            raise RuntimeError(f"{' '.join(map(str, command))} gave status {done.returncode}:\n{done.stderr}")
        results = {result["kernel"]: result for result in json.loads(Path(report.name).read_text())["kernels"]}
    return {kernel: results[kernel] for kernel in case.launches}


def judged(result, fault):
    """A word for the table: `ok`, `caught`, or what is amiss. A kernel with a fault must have that kind of finding."""
    kinds = [finding["kind"] for finding in result["findings"]]
    if fault:
        return "caught" if set(fault.split(" or ")) & set(kinds) else "MISSED"
    return "ok" if result["verdict"] == "passed" else (kinds or [result["verdict"]])[0]


def print_details(result):
    print(f"{result['file']} ({result['kernel']}): {result['verdict']} {result['reason']}")
    for finding in result["findings"][:3]:
        print(f"  {finding['kind']}: {finding['message']}\n    {finding['command']}")


def print_table(rows, targets):
    width = max(map(len, rows))
    for name, cells in {"": dict(zip(targets, targets)), **rows}.items():
        print(name.ljust(width), *(cells.get(target, "-").ljust(14) for target in targets))


def run(options):
    targets = options.arch or TARGETS
    cases = [case for case in importlib.import_module(f"{options.suite}_suite").cases()
             if any(word in case.name for word in options.filters or [""])]
    builds = [(case, target, variant) for case in cases for variant in case.variants for target in targets
              if case.suits(target, variant)]
    if not builds:
        sys.exit("No case is chosen")
    for case in cases:
        write_launch_file(options.keep / "launches" / case.name, case.launches)
    if options.suite == "triton":  # Its compiler runs in this process, and is not made for threads.
        for build in builds:
            compiled(*build, options.keep)
    rows, words, instructions = defaultdict(dict), Counter(), Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for (case, target, variant), results in zip(builds, pool.map(lambda b: verified(*b, options), builds)):
            for kernel, result in results.items():
                word = judged(result, case.fault_in(kernel, target, variant))
                rows[f"{case.name} {variant} {kernel}" if variant else case.name][target] = word
                words[word] += 1
                instructions.update(all=result["instructions"], run=result["instructions_run"])
                if word not in ("ok", "caught"):
                    print_details(result)
    print_table(rows, targets)
    print(", ".join(f"{count} {word}" for word, count in words.most_common()),
          f"of {words.total()}; {instructions['run'] / instructions['all']:.1%} of instructions ran")
    return set(words) <= {"ok", "caught"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernelpin", help="the program")
    parser.add_argument("suite", choices=["hip", "triton"])
    parser.add_argument("filters", nargs="*", help="only the cases whose names contain one of these")
    parser.add_argument("--arch", action="append", choices=TARGETS, help="only this target; may be repeated")
    parser.add_argument("--keep", type=Path, help="a folder for the kernels and launch files, which later runs reuse")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        options.keep = options.keep or Path(folder)
        return 0 if run(options) else 1


if __name__ == "__main__":
    sys.exit(main())
