#!/usr/bin/python3
"""Runs the steps of action.yml outside the checkout. Usage: action_test.py KERNELPIN

The programs that would change the system or compile are mocks, which log their arguments."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
from runner import Api, Runner  # noqa: E402

PROJECT = Path(__file__).resolve().parents[2]
KERNELPIN = Path(sys.argv.pop(1)).resolve()
CONFIG = """\
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
BenchmarkProblems:
  - - {OperationType: GEMM, DataType: S, TransposeA: True, TransposeB: False, UseBeta: True, Batched: True}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [16]
"""
QUICK = "--skip audit-names"
MOCKS = {
    "apt-get": "",
    "apt-cache": "exit 100",
    "curl": "echo key",
    "sudo": '"$@"',
    "dpkg-query": '[[ " $MISSING " == *" $3 "* ]] || printf installed',
    "cmake": '[[ $1 != --build ]] || cp "$BUILT" "$2/kernelpin"',
    "install": 'if [[ ${*: -1} == /etc/* ]]; then cat >>"$CALLS"; else /usr/bin/install "$@"; fi',
}


class Action(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        action, mocks, self.workspace = self.folder / "the action", self.folder / "mocks", self.folder / "work space"
        shutil.copytree(PROJECT / "action", action / "action")
        shutil.copytree(PROJECT / "scripts", action / "scripts")
        shutil.copy(PROJECT / "action.yml", action)
        mocks.mkdir()
        for name, script in MOCKS.items():
            (mocks / name).write_text(f'#!/bin/bash\necho "{name} $*" >>"$CALLS"\n{script}\n')
            (mocks / name).chmod(0o755)
        self.api = self.enterContext(Api(self.folder))
        self.addCleanup(self.api.shutdown)
        self.runner = Runner(action, self.workspace, self.folder, {
            "PATH": f"{mocks}:/usr/bin:/bin", "HOME": self.folder, "GH_CONFIG_DIR": self.folder, "BUILT": KERNELPIN,
            "CALLS": self.folder / "calls", "KERNELPIN_OS_RELEASE": self.folder / "os-release"})
        self.system("debian", "bookworm", missing="")
        self.config = self.workspace / "corpus/one.yaml"
        self.config.parent.mkdir(parents=True)
        self.config.write_text(CONFIG)
        self.kernelpin("accept", "--reason", "A test")

    def system(self, name, release, missing):
        (self.folder / "os-release").write_text(f"ID={name}\nVERSION_CODENAME={release}\n")
        self.runner.environment["MISSING"] = missing

    def kernelpin(self, *arguments):
        subprocess.run([KERNELPIN, *arguments], cwd=self.workspace, env={"PATH": "/usr/bin", "HOME": self.folder},
                       check=True, capture_output=True)

    def gate(self, status, inputs=None, **event):
        (self.folder / "calls").write_text("")
        job = self.runner.run({"arguments": QUICK} | (inputs or {}), **event)
        self.calls = (self.folder / "calls").read_text()
        self.assertEqual(job.outputs["status"], str(status), job.log)
        self.assertEqual(job.failed, ["Run the gate"] if status else [], job.log)
        return job

    def test_a_pull_request_keeps_one_comment_and_its_caches(self):
        first = self.gate(0)
        self.assertIn("## kernelpin gate: passed", first.summary)
        self.assertIn("1 kernel, 1 verified", first.summary)
        self.assertEqual(first.saved, ["program", "passes"])
        self.assertEqual(sorted(file.name for file in Path(first.outputs["reports"]).iterdir()),
                         ["gate.log", "junit.xml", "report.html", "summary.md"])
        [ours] = self.api.comments
        self.assertIn(first.summary, ours["body"])
        copied = ours["body"]
        self.api.comments.append({"body": copied, "viewerDidAuthor": False})

        self.assertEqual(self.gate(0).saved, [])
        self.assertNotIn("cmake", self.calls)

        self.config.write_text(CONFIG.replace("[16]", "[32]"))
        failed = self.gate(1)
        self.assertEqual(failed.saved, ["passes"])
        self.assertIn("    kernelpin accept", failed.summary)
        self.assertEqual(len(self.api.comments), 2)
        self.assertIn("## kernelpin gate: failed", ours["body"])
        self.assertEqual(self.api.comments[1]["body"], copied)

        (self.runner.action / "new.cpp").touch()
        self.assertIn("program", self.gate(1, matrix={"shard": 2}).saved)
        self.assertEqual(len(self.api.comments), 3)

    def test_a_fork_gets_the_summary_and_the_verdict(self):
        self.api.may_write = False
        self.assertIn("::warning", self.gate(0).log)
        self.config.write_text(CONFIG + "Misspelt: 1\n")
        summary = self.gate(1).summary
        self.assertIn("## kernelpin gate: failed", summary)
        self.assertRegex(summary, r"\n    corpus/one.yaml:8:1: unknown key Misspelt")
        self.assertEqual(self.api.comments, [])

    def test_a_push_and_an_opt_out_get_no_comment(self):
        self.assertNotIn("::warning", self.gate(0, pull_request="").log)
        self.gate(0, {"comment": "false"})
        self.assertEqual(self.api.comments, [])
        self.assertEqual(self.runner.run({"comment": "no"}).failed, ["Name the caches"])

    def test_a_folder_of_kernels_and_inputs_that_stay_text(self):
        kernels = "out $(touch made) *"
        self.kernelpin("generate", self.config, "--arch", "gfx942", "-o", f"part/{kernels}")
        self.kernelpin("accept", "--kernels", f"part/{kernels}", "--baselines", "part/my pins", "--reason", "A test")
        inputs = {"working-directory": "part", "kernels": kernels, "baselines": "my pins", "name": "a `b`\n# @c",
                  "arguments": "--arch gfx942\n--json '$(touch made) b.json'"}
        self.assertIn("## kernelpin gate `a  b  # @c`: passed", self.gate(0, inputs).summary)
        self.assertTrue((self.workspace / "part/$(touch made) b.json").exists())
        self.assertEqual(list(self.folder.rglob("made")), [])
        for name in "launch-file", "logic":
            self.assertRegex(self.gate(2, inputs | {name: "not there"}).summary, "(?s)could not run.*not there")
        self.gate(2, {"corpus": "not there"})
        self.gate(2, {"arguments": "'unclosed"})

    def test_llvm_comes_from_the_right_place(self):
        self.system("ubuntu", "noble", missing="llvm-22 lld-22 g++")
        self.gate(0)
        self.assertRegex(self.calls, r"(?s)toolchain-noble-22 main.*apt-get update.* llvm-22 lld-22 g\+\+\n")
        for name, release in ("debian", "bookworm"), ("ubuntu", "resolute"):
            self.system(name, release, missing="llvm-22 lld-22 g++")
            self.gate(0)
            self.assertRegex(self.calls, r"apt-get install .* llvm-22 lld-22\n")
            self.assertNotIn("apt.llvm.org", self.calls)


unittest.main()
