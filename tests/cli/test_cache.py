"""Whatever happens to the cache, only the time changes."""

import os
import subprocess
from pathlib import Path

import pytest

from provctl.core import limits
from provctl.lang.syntax import cache
from tests.support import COMMAND

CHECK = ["validate", "--contract", "c.ncl", "a.yaml"]


@pytest.fixture
def folder(write, monkeypatch):
    monkeypatch.setenv("PROVCTL_CACHE_DIR", str(Path("cache").absolute()))
    write("c.ncl", '{ a | (import "part.ncl") }')
    write("part.ncl", "Number")
    write("a.yaml", "a: x")
    return Path("cache")


def test_an_edit_to_an_imported_file_is_seen(folder, write, run):
    assert run(*CHECK).failed_with("contract.type")
    write("part.ncl", "String")
    assert run(*CHECK).code == 0


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:-9], lambda old: old[:-9] + b"\xff" + old[-8:]]
)
def test_damaged_entries_are_ignored(folder, run, damage):
    expected = run(*CHECK)
    entries = list(folder.iterdir())
    assert entries
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    assert run(*CHECK) == expected


def test_a_cache_that_cannot_be_written_is_done_without(folder, write, run):
    write("cache", "a file in the folder's place")
    assert "error[contract.type]" in run(*CHECK).err


def test_another_builds_entries_are_not_read(folder, monkeypatch):
    cache.store("key", 1)
    assert cache.load("key") == 1
    monkeypatch.setattr(cache, "_build", lambda: "a later release")
    assert cache.load("key") is None


def test_an_entry_that_others_could_write_is_not_read(folder):
    cache.store("key", 1)
    next(folder.iterdir()).chmod(0o666)
    assert cache.load("key") is None


def test_runs_may_fill_it_at_the_same_time(folder):
    runs = [subprocess.Popen([*COMMAND, *CHECK], stderr=subprocess.PIPE) for _ in range(4)]
    [report] = {run.communicate()[1] for run in runs}
    assert b"error[contract.type]" in report
    assert not list(folder.glob("*.*"))


def test_edits_add_no_entries_and_leave_no_secret(folder, write, run):
    write("main.ncl", '{ password = import "word.ncl" }')
    counts = set()
    for word in ("one", "two", "hunter2"):
        write("word.ncl", f'"{word}"')
        assert word in run("eval", "main.ncl").out
        counts.add(len(list(folder.iterdir())))
    assert counts == {2}
    assert not [entry for entry in folder.iterdir() if b"hunter2" in entry.read_bytes()]


def test_a_file_s_entry_is_read_only_with_its_text(folder):
    cache.store("text", 1, "a.ncl")
    assert (cache.load("text", "a.ncl"), cache.load("edit", "a.ncl")) == (1, None)


@pytest.mark.parametrize(("limit", "value"), [("CACHE_ENTRIES", 2), ("CACHE_BYTES", 2500)])
def test_the_oldest_entries_go_and_other_files_stay(folder, write, monkeypatch, limit, value):
    for age in (1, 2, 3):
        os.utime(write(f"cache/entry-{age:016}", "x" * 1000), (0, 100 - age))
    write("cache/0123456789abcdef", "an earlier version's entry, with a password")
    write("cache/notes", "not ours")
    monkeypatch.setattr(limits, limit, value)
    cache.store("key", "x" * 1000)
    names = {entry.name for entry in folder.iterdir()}
    assert len(names) == 3 and names > {f"entry-{1:016}", "notes"} and cache.load("key")
