"""Follows the pages as a reader would, and compares what happens with what they say.

- In a `console` block each `$ ` line is run, and `...` in its output stands for any text.
- A `python` block is run as a script, and a `pycon` block as a doctest. An `sh` block is not run.
- Any other block is written to a file, if the paragraph before it says to write or save `name`
  and ends in a colon.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"((?:^.+\n)*)\n^```(\w*)\n((?:.*\n)*?)```$", re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
FILE_TO_WRITE = re.compile(r"\b(?:write|save)\b[^`]*`([\w./-]+\.\w+)`[^`]*:\n\Z", re.IGNORECASE)


@pytest.fixture(autouse=True)
def _readers_machine(tmp_path, monkeypatch):
    """A scratch folder, with `provctl` on the path and git ready to commit."""
    program = tmp_path / "bin/provctl"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m provctl "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "reader")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "reader@example.com")
    shutil.copytree(ROOT / "examples", tmp_path / "home/examples")
    monkeypatch.chdir(tmp_path / "home")


def shell(command):
    """A command's exit code, and all that a terminal would show. A `cd` lasts."""
    script = f"{{ {command}\n}} 2>&1; code=$?; pwd >&2; exit $code"
    done = subprocess.run(["bash", "-c", script], capture_output=True, encoding="utf-8")
    os.chdir(done.stderr.removesuffix("\n"))
    return done.returncode, done.stdout


def run_console(text):
    start, *parts = COMMAND.split(text)
    assert start == "", "a console block starts with a command"
    code = 0
    for command, expected in zip(parts[::2], parts[1::2], strict=True):
        code, output = shell(f"(exit {code}); {command}")
        assert matches(expected, output), f"$ {command}\n{output}"
        assert code == 0 or expected, f"$ {command}\nfailed in silence"


def matches(expected, output):
    pattern = ".*".join(re.escape(part) for part in expected.rstrip("\n").split("..."))
    return re.fullmatch(pattern, output.rstrip("\n"), re.DOTALL) is not None


def run_doctest(text, names):
    test = doctest.DocTestParser().get_doctest(text, {}, "page", None, 0)
    test.globs = names
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert runner.run(test, clear_globs=False).failed == 0


def follow(page):
    """Do all that a page says, and give the number of blocks that ran."""
    names, count = {}, 0
    for lead, language, text in BLOCK.findall((ROOT / page).read_text("utf-8")):
        count += language in ("console", "python", "pycon")
        if language == "console":
            run_console(text)
        elif language == "pycon":
            run_doctest(text, names)
        elif language == "python":
            exec(compile(text, page, "exec"), names)
        elif language != "sh" and (file := FILE_TO_WRITE.search(lead)):
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(text, "utf-8")
    return count


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/reviewing.md",
        "docs/organisation.md",
        "docs/gitops.md",
        "docs/python.md",
        "docs/manifests.md",
        "docs/adopting.md",
    ],
)
def test_a_page_is_true(page):
    runnable = re.findall(r"```(?:console|python|pycon)\n", (ROOT / page).read_text("utf-8"))
    assert follow(page) == len(runnable) > 0


def test_the_tutorial_and_then_its_ci_recipe(monkeypatch):
    assert follow("docs/tutorial.md") > 0
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    workflow = yaml.safe_load(Path(".github/workflows/provctl.yml").read_text())
    for step in workflow["jobs"]["check"]["steps"]:
        if step.get("run", "").startswith("provctl "):
            code, output = shell(step["run"])
            assert code == 0, output
    assert Path("summary.md").read_text("utf-8").startswith("**1 change**")


def test_a_wrong_output_is_noticed():
    run_console("$ echo one; echo two; false\no...\ntwo\n$ echo $?\n1\n")
    for block in ("$ echo one\ntwo\n", "$ echo one\n", "$ false\n"):
        with pytest.raises(AssertionError):
            run_console(block)
