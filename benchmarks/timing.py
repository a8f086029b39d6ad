"""Runs whole processes, and measures their wall time and peak memory."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

# Short runs are the noisiest, so they get more rounds than asked for, and very long ones fewer.
_LEAST_SECONDS = 3
_MOST_SECONDS = 30
# A child's peak memory starts at its parent's, so a small process stands between.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
both_to_stdout = [(os.POSIX_SPAWN_DUP2, 1, 2)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=both_to_stdout)
_, status, usage = os.wait4(child, 0)
seconds = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss, file=sys.stderr)
"""


class Run(NamedTuple):
    code: int
    output: str
    seconds: float
    megabytes: float  # of the largest process, if there are several


class Timing(NamedTuple):
    runs: list[Run]

    @property
    def seconds(self) -> float:
        return median(one.seconds for one in self.runs)

    @property
    def megabytes(self) -> float:
        return median(one.megabytes for one in self.runs)

    def as_printed(self) -> "Timing":
        """For a command that times a part of itself, and prints the seconds."""
        return Timing([one._replace(seconds=float(one.output)) for one in self.runs])

    def ratio_to(self, other: "Timing") -> float:
        """The median over the rounds, since a machine's speed drifts between them."""
        return median(a.seconds / b.seconds for a, b in zip(self.runs, other.runs, strict=True))


def run(command: list[str], folder: Path) -> Run:
    done = subprocess.run(
        [sys.executable, "-S", "-c", _MEASURE, *command],
        cwd=folder,
        capture_output=True,
        text=True,
        check=True,
    )
    code, seconds, kilobytes = done.stderr.split()
    return Run(int(code), done.stdout, float(seconds), int(kilobytes) / 1024)


def in_turn(commands: dict[str, list[str]], folder: Path, rounds: int) -> dict[str, Timing]:
    timings = {tool: Timing([]) for tool in commands}
    start, done, spent = time.perf_counter(), 0, 0.0
    while spent < _LEAST_SECONDS or (done < rounds and spent < _MOST_SECONDS):
        for tool, command in commands.items():
            timings[tool].runs.append(run(command, folder))
        done, spent = done + 1, time.perf_counter() - start
    return timings
