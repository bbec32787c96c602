#!/usr/bin/env python3
"""Holds the manual to its own links and to the program. Usage, at the top of the project: manual_test.py KERNELPIN"""

import re
import subprocess
import sys
import unittest
from pathlib import Path

README = Path("README.md")
CHANGELOG = Path("CHANGELOG.md")
WORKFLOW = Path(".github/workflows/gate.yml")
PAGES = sorted(Path("docs").rglob("*.md"))
PROGRAM = sys.argv.pop(1)


def links_in(page: Path) -> list[str]:
    return re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8"))


def anchors_in(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def man_page() -> str:
    roff = subprocess.run([PROGRAM, "man"], check=True, capture_output=True, text=True).stdout
    return roff.replace("\\-", "-").replace("\\&", "")


class Manual(unittest.TestCase):
    def test_every_link_leads_somewhere(self) -> None:
        for page in [README, CHANGELOG, *PAGES]:
            for link in links_in(page):
                name, _, anchor = link.partition("#")
                target = page.parent / name if name else page
                with self.subTest(page=str(page), link=link):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_in(target))

    def test_the_readme_lists_every_page(self) -> None:
        self.assertEqual({str(page) for page in PAGES} - set(links_in(README)), set())

    def test_every_option_is_described(self) -> None:
        option = re.compile(r"--[a-z][a-z-]+")
        options = set(option.findall(man_page()))
        described = {word for page in PAGES for word in option.findall(page.read_text("utf-8"))}
        self.assertIn("--reason", options)
        self.assertEqual(options - described, set())

    def test_the_changelog_starts_with_this_release(self) -> None:
        version = subprocess.run([PROGRAM, "--version"], check=True, capture_output=True, text=True).stdout.split()[1]
        self.assertEqual(re.findall(r"^## (.+)$", CHANGELOG.read_text("utf-8"), re.MULTILINE)[0], version)

    def test_the_required_job_of_the_workflow_covers_every_check(self) -> None:
        parts = re.split(r"^  (\w+):$", WORKFLOW.read_text("utf-8").partition("\njobs:\n")[2], flags=re.MULTILINE)
        jobs = dict(zip(parts[1::2], parts[2::2]))
        needs = re.findall(r"needs: \[(.+)\]", jobs["merge"])[0].split(", ")
        covered = "".join(jobs[name] for name in needs)
        for command in ["scripts/test", "scripts/gate --skip check --base", "kernelpin check --shard", ".ci/tidy.py"]:
            self.assertIn(command, covered)
        self.assertIn("if: ${{ always() }}", jobs["merge"])
        self.assertIn("join(needs.*.result", jobs["merge"])


if __name__ == "__main__":
    unittest.main()
