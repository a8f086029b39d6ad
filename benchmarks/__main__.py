"""Generates the inputs, checks that all tools agree on them, and prints Markdown tables."""

import argparse
import compileall
import os
import platform
import shutil
import tempfile
from pathlib import Path

import provctl
from benchmarks import cases, editor, scaling
from benchmarks.timing import Timing, cold, in_turn, run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("only", nargs="*", help="run only the rows whose names contain these")
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each command")
    parser.add_argument(
        "--contracts",
        type=Path,
        help="a Nickel file with an ExecutionMode contract, for the first three rows",
    )
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    if not shutil.which("cue"):
        print("`cue` is not on PATH, so its column stays empty.")
    # An installed package has its bytecode, even where Python is told not to write any.
    compileall.compile_dir(Path(provctl.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PROVCTL_CACHE_DIR"] = os.path.join(scratch, "cache")
        chosen = {
            name: build
            for name, build in cases.all_cases(arguments.contracts).items()
            if not arguments.only or any(word in name for word in arguments.only)
        }
        print("\n| Work | provctl | Nickel | Ratio | CUE | Empty cache | Memory | Nickel's |")
        print("|---|--:|--:|--:|--:|--:|--:|--:|")
        for name, build in chosen.items():
            _compare(name, build, Path(scratch), arguments.rounds)
        if not arguments.only or "scaling" in arguments.only:
            scaling.report(Path(scratch))
        if not arguments.only or "editor" in arguments.only:
            editor.report(arguments.rounds)


def _compare(name: str, build: cases.Builder, scratch: Path, rounds: int) -> None:
    good, bad = (build(Path(tempfile.mkdtemp(dir=scratch)), faulty) for faulty in (False, True))
    _require_agreement(name, good, bad)
    timings = in_turn(good.commands, good.folder, rounds)
    ours, nickel = timings["provctl"], timings["nickel"]
    cells = [
        name,
        _seconds(ours),
        _seconds(nickel),
        f"{ours.ratio_to(nickel):.2f}",
        _seconds(timings.get("cue")),
        f"{cold(good.commands['provctl'], good.folder, rounds):.1f}×",
        f"{ours.megabytes:.0f} MB",
        f"{nickel.megabytes:.0f} MB",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def _require_agreement(name: str, good: cases.Case, bad: cases.Case) -> None:
    """Every tool must accept the sound inputs, and refuse them with one fault."""
    results = {tool: run(command, good.folder) for tool, command in good.commands.items()}
    for tool, result in results.items():
        if result.code != 0:
            raise SystemExit(f"{name}: {tool} refuses sound input:\n{result.output[-2000:]}")
        if run(bad.commands[tool], bad.folder).code != 1:
            raise SystemExit(f"{name}: {tool} does not refuse faulty input")
    if good.has_value and results["provctl"].output.split() != results["nickel"].output.split():
        raise SystemExit(f"{name}: the values differ")


def _seconds(timing: Timing | None) -> str:
    return f"{timing.seconds * 1000:,.0f} ms" if timing else ""


if __name__ == "__main__":
    main()
