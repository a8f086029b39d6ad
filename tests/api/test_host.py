"""The library leaves the program that calls it as it was."""

import subprocess
import sys

import pytest

import provctl

DEEP = "let rec f = fun n => if n == 0 then %s else 1 + f (n - 1) in f 100000"

RECURSING_THREAD = """
import json, threading, provctl
from provctl.lang.watchdog import guarded

def parse():
    try:
        json.loads("[" * 2_000_000)
    except RecursionError:
        print("RecursionError")

with guarded():
    thread = threading.Thread(target=parse)
    thread.start()
    thread.join()
parse()
"""

SETTINGS = """
import ctypes, decimal, gc, os, signal, sys, threading

def settings():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    limits = sys.getrecursionlimit(), sys.get_int_max_str_digits(), threading.stack_size()
    collector = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
    places = os.getcwd(), dict(os.environ), list(sys.path), sys.stdout, sys.excepthook
    return handlers, limits, collector, places, repr(decimal.getcontext())

before = settings()
import provctl
provctl.validate(), provctl.render(), provctl.load().model(), provctl.evaluate("1 / 3")
assert settings() == before
"""


def python(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def calls_left():
    try:
        return 1 + calls_left()
    except RecursionError:
        return 0


def test_a_thread_that_recurses_in_c_meanwhile_does_not_crash():
    assert python(RECURSING_THREAD) == "RecursionError\n" * 2


def test_the_caller_can_recurse_as_far_as_before():
    before = sys.getrecursionlimit(), calls_left()
    assert provctl.evaluate(DEEP % 0) == 100_000
    with pytest.raises(provctl.ProvctlError, match=r"limit\.time"):
        provctl.evaluate("let rec f = fun n => 1 + f n in f 0", timeout=0.01)
    assert (sys.getrecursionlimit(), calls_left()) == before


def test_a_module_can_be_imported_deep_in_a_recursion():
    program = DEEP % "std.string.length (std.serialize 'Toml { a = 1 })"
    assert python(f"import provctl; print(provctl.evaluate({program!r}))") == "100006\n"


def test_no_setting_of_the_process_changes(write):
    write("workspace.yaml", "mode: enterprise")
    python(SETTINGS)
