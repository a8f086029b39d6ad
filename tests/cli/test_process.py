"""How the command behaves as a process: streams, signals, terminals and start-up."""

import os
import signal
import subprocess
import sys

import pytest

import provctl
from tests.support import COMMAND, in_process

pty = pytest.importorskip("pty")


def on_a_terminal(*arguments, **environment):
    reader, writer = pty.openpty()
    env = os.environ | {"TERM": "xterm"} | environment
    with subprocess.Popen([*COMMAND, *arguments], stdout=writer, stderr=writer, env=env):
        os.close(writer)
        with open(reader, "rb", buffering=0) as screen:
            shown = b""
            try:
                while chunk := screen.read(4096):
                    shown += chunk
            except OSError:  # how Linux says that the other end has closed
                pass
    return shown.decode()


def test_version(run):
    assert run("--version") == (0, f"provctl {provctl.__version__}\n", "")


def test_colour_is_for_terminals_that_want_it(write):
    write("workspace.yaml", "colour: red")
    assert "\x1b[1;31m" in on_a_terminal("validate")
    assert "\x1b[" not in on_a_terminal("validate", NO_COLOR="1")
    assert "\x1b[" not in in_process("validate").stderr


def test_a_long_run_shows_progress_on_a_terminal_only(write):
    spin = "let rec f = fun n => if n == 0 then 0 else f (n - 1) + f (n - 1) in f 99"
    write("a/workspace.ncl", spin)
    write("b/workspace.yaml", "")
    assert "] 1/2" in on_a_terminal("validate", "--timeout", "0.6")
    assert "1/2" not in in_process("validate", "--timeout", "0.6").stderr


def test_quiet_prints_errors_alone(write, run):
    write("workspace.yaml", "")
    assert run("validate", "--quiet") == run("--quiet", "validate") == (0, "", "")
    assert run("render", "-q").err == ""
    assert "error[" in run("validate", "-q", "--set", "colour=red").err


@pytest.mark.parametrize("command", [["render", "-q"], ["validate", "--report", "json"]])
def test_a_closed_pipe_ends_in_silence(write, command):
    write("workspace.yaml", "")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *command], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error(write):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "render", "-q"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.split(b":")[0]) == (1, b"error[export.io]")


def test_ctrl_c_ends_in_silence(write):
    spin = "let rec f = fun n => if n == 0 then 0 else f (n - 1) + f (n - 1) in f 99"
    arguments = [*COMMAND, "eval", write("a.ncl", f'std.trace "started" ({spin})')]
    with subprocess.Popen(
        arguments,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"started" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == (b"", 130)


def test_a_locale_that_is_not_utf8_changes_nothing(write):
    write("né/workspace.yaml", "name: café ☕")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "name: café ☕" in in_process("render", "né", env=ascii_only).stdout
    write("né/workspace.yaml", "größe: 1")
    done = in_process("validate", env=ascii_only)
    assert done.returncode == 1
    assert "`größe` is not a field" in done.stderr


def test_a_bug_exits_with_70_and_no_traceback(write, run, monkeypatch):
    monkeypatch.delenv("PROVCTL_DEBUG", raising=False)
    monkeypatch.setattr("provctl.files.find.workspaces", lambda _: {}["a secret"])
    code, _, err = run("validate")
    assert (code, err.split(":")[0]) == (70, "error[internal.error]")
    assert "secret" not in err


HEAVY = {"lark", "pydantic", "regex", "multiprocessing"}


@pytest.mark.parametrize(
    "arguments", [["workspace.yaml"], ["--contract", "c.ncl", "workspace.yaml"]]
)
def test_a_warm_validate_imports_nothing_heavy(write, arguments):
    write("workspace.yaml", "name: a\nwaive:\n  - rule: placeholder\n    reason: r\n")
    write("c.ncl", "{ name | String, .. }")
    in_process("validate", *arguments)
    command = [sys.executable, "-X", "importtime", "-m", "provctl", "validate", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "provctl.check.compiled" in imported
    # A workspace is planned, to judge what would be applied.
    assert imported & HEAVY == (set() if "--contract" in arguments else {"pydantic"})
    assert not imported & {"provctl.lang.syntax.parser", "provctl.lang.typecheck.static_check"}
