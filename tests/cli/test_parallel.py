import multiprocessing
import subprocess
import sys

import pytest

from tests.support import in_process

# Runs the command line with a start method, and says on standard error whether it used workers.
LAUNCHER = """
import multiprocessing, os, sys
from provctl.api import validate
from provctl.cli import run

if os.environ.get("DIE"):
    validate.PathChecker.check = lambda *_: os._exit(9) if multiprocessing.parent_process() else []

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    code = run(sys.argv[2:])
    print("workers:", "provctl.api.parallel" in sys.modules, file=sys.stderr)
    sys.exit(code)
"""


def launch(write, method, *arguments):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this platform cannot {method}")
    command = [sys.executable, write("launcher.py", LAUNCHER), method, "validate", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.fixture
def many(write):
    write("base.yaml", "{security: {audit_loging: true}, adminPassword: s3cr3t-hunter2}")
    for index in range(110):
        port = 0 if index % 25 == 0 else 8000
        settings = f"services: {{orchestrator: {{local_config: {{port: {port}}}}}}}"
        write(f"teams/{index}/workspace.yaml", f"extends: [../../base.yaml]\n{settings}")


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_output_is_the_same_with_workers(write, many, method):
    alone = in_process("validate", "--jobs", "1")
    shared = launch(write, method, "--jobs", "2")
    assert (shared.returncode, shared.stderr) == (1, alone.stderr + "workers: True\n")


def test_a_small_run_starts_none(write, many):
    done = launch(write, "fork", "teams/1", "teams/2", "--jobs", "8")
    assert done.stderr.endswith("workers: False\n")


def test_a_worker_that_dies_is_an_error(write, many, monkeypatch):
    monkeypatch.setenv("DIE", "1")
    done = launch(write, "fork", "--jobs", "2")
    assert done.returncode == 70
    assert "error[internal.worker]" in done.stderr
