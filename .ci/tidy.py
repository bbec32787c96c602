#!/usr/bin/python3
"""Runs clang-tidy on every batch and source file of the finished build, from the top of the project.

A pass is remembered in the user's cache folder, under a hash of all that could change it: clang-tidy's version and
configuration, the compile command, and the content of the file and of each header that it includes.
"""

import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-22"
ROOT = Path.cwd()
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kernelpin" / "clang-tidy"
DATABASE = BUILD / "tidy"
# Debian 12's dtl has an unused member template that Clang refuses unless it leaves such templates unparsed.
FOR_DTL = ["-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"]


@functools.cache
def file_digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def included_files(command: str) -> list[Path]:
    """The source and its headers, as the compiler finds them."""
    words = shlex.split(command)
    output = words.index("-o")
    rule = subprocess.check_output(words[:output] + words[output + 2 :] + ["-M"], cwd=BUILD, text=True)
    return [BUILD / name for name in shlex.split(rule.replace("\\\n", " "))[1:]]


def passes(source: Path, command: str, settings: bytes) -> bool:
    files = included_files(command)
    flags = ["-Wno-shadow"]  # CMakeLists.txt leaves shadows to GCC.
    if any(path.name == "dtl.hpp" for path in files):
        flags += FOR_DTL
    key = hashlib.sha256(settings + " ".join([command.replace(str(ROOT), ""), *flags]).encode())
    for path in files:
        key.update(file_digest(path))
    stamp = CACHE / key.hexdigest()
    if stamp.exists():
        return True
    extra = [f"--extra-arg={flag}" for flag in flags]
    result = subprocess.run([TIDY, "--quiet", *extra, "-p", DATABASE, source], capture_output=True, text=True)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    # The generator is also compiled for coverage, and once is enough.
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    entries = [entry for entry in entries if "--coverage" not in entry["command"]]
    DATABASE.mkdir(exist_ok=True)
    (DATABASE / "compile_commands.json").write_text(json.dumps(entries))
    CACHE.mkdir(parents=True, exist_ok=True)

    version = subprocess.check_output([TIDY, "--version"]).splitlines()
    settings = b"".join([line for line in version if b"version" in line] + [file_digest(ROOT / ".clang-tidy")])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda entry: passes(Path(entry["file"]), entry["command"], settings), entries))
    print(f"clang-tidy: {sum(results)} of {len(results)} batches and files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
