"""Generates the inputs, checks that all tools agree on them, and prints Markdown tables."""

import argparse
import os
import platform
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import cases, editor, scaling
from benchmarks.timing import Timing, in_turn, run
from benchmarks.tools import Tools


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "only", nargs="*", help="`scaling`, `editor`, or words in the names of the rows to run"
    )
    parser.add_argument("--rounds", type=int, default=3, help="least timed runs of each command")
    parser.add_argument(
        "--contracts",
        type=Path,
        help="a Nickel file with an ExecutionMode contract, for the rows of `--contract`",
    )
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    for program in ("kustomize", "cue"):
        if not shutil.which(program):
            print(f"`{program}` is not on PATH, so nothing is compared with it.")
    os.environ.pop("PROVCTL_CACHE_DIR", None)
    with tempfile.TemporaryDirectory() as name:
        scratch, only = Path(name), arguments.only
        tools = Tools(scratch)
        provctl = tools.provctl
        rows = [
            row
            for row in cases.rows(arguments.contracts)
            if not only or any(word in row.name for word in only)
        ]
        # Nothing is timed yet, so the long run of edits can have a core beside the preparations.
        with ThreadPoolExecutor() as pool:
            memory = pool.submit(editor.memory, provctl) if not only or "editor" in only else None
            prepared = [_prepared(row, tools, scratch) for row in rows]
        print("\n| Job | provctl | Memory | Beside | Its time | Ratio | Aim |")
        print("|---|--:|--:|---|--:|--:|--:|")
        for row, (case, folder) in zip(rows, prepared, strict=True):
            _compare(row, case, folder, arguments.rounds)
        if not only or "scaling" in only:
            scaling.report(provctl, scratch)
        if memory:
            editor.report(provctl, arguments.rounds)
            print(f"\n{memory.result()}")


def _prepared(row: cases.Row, tools: Tools, scratch: Path) -> tuple[cases.Case, Path]:
    _checked(row, tools, Path(tempfile.mkdtemp(dir=scratch)), faulty=True)
    folder = Path(tempfile.mkdtemp(dir=scratch))
    return _checked(row, tools, folder, faulty=False), folder


def _compare(row: cases.Row, case: cases.Case, folder: Path, rounds: int) -> None:
    timings = in_turn(case.commands, folder, rounds)
    if case.times_itself:
        timings = {tool: timing.as_printed() for tool, timing in timings.items()}
    ours, bound = timings.pop("provctl"), row.bound
    head = [row.name, _seconds(ours), f"{ours.megabytes:.0f} MB"]
    for tool, theirs in timings.items():
        cells = [*head, tool, _seconds(theirs), f"{ours.ratio_to(theirs):.2f}", str(bound or "")]
        print(f"| {' | '.join(cells)} |", flush=True)
        head, bound = ["", "", ""], None
    if not timings:
        print(f"| {' | '.join(head)} | | | | |", flush=True)


def _checked(row: cases.Row, tools: Tools, folder: Path, *, faulty: bool) -> cases.Case:
    """Every tool must give the right verdict. This also fills the caches."""
    case = row.build(tools, folder, faulty)
    results = {tool: run(command, folder) for tool, command in case.commands.items()}
    for tool, result in results.items():
        if result.code != case.code ^ faulty:
            raise SystemExit(f"{row.name}: {tool} gives a wrong verdict:\n{result.output[-2000:]}")
    values = {tuple(result.output.split()) for result in results.values()}
    if case.has_value and not faulty and len(values) > 1:
        raise SystemExit(f"{row.name}: the values differ")
    return case


def _seconds(timing: Timing) -> str:
    return f"{timing.seconds * 1000:,.0f} ms"


if __name__ == "__main__":
    main()
