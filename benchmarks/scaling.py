"""What ten times the input costs."""

import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import inputs
from benchmarks.timing import in_turn, run
from benchmarks.tools import Installed


def _workspaces(folder: Path, count: int) -> None:
    inputs.save_teams(folder, [inputs.workspace(n, 1) for n in range(count)])


def _services(folder: Path, count: int) -> None:
    inputs.save_teams(folder, [inputs.workspace(0, count)])


def _faults(folder: Path, count: int) -> None:
    inputs.save_teams(folder, [inputs.with_faults(inputs.workspace(0, count))])


def _connections(folder: Path, count: int) -> None:
    inputs.save_teams(folder, [inputs.environment(0)], inputs.connected(count))


def _manifests(folder: Path, count: int) -> None:
    for n in range(count):
        for each in (inputs.deployment(n), *inputs.companions(n)):
            inputs.save(folder / f"{each['kind']}-{n}.yaml", each)


def _changed_base(folder: Path, count: int) -> None:
    _workspaces(folder, count)
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Start"]):
        subprocess.run([*git, *arguments], cwd=folder, check=True, capture_output=True)
    inputs.save(folder / "teams/base.yaml", inputs.BASE | {"description": "Changed"})


# The command, what it is given ten times as many of, the smaller count, and the exit code.
_ROWS: list[tuple[str, str, Callable[[Path, int], None], int, int]] = [
    ("validate teams", "workspaces", _workspaces, 100, 0),
    ("render teams/0", "services", _services, 200, 0),
    ("validate teams/0", "faults", _faults, 200, 1),
    ("render teams/0", "connected services", _connections, 200, 0),
    ("validate --contract kubernetes --together .", "apps", _manifests, 100, 0),
    ("diff HEAD teams --all", "workspaces", _changed_base, 40, 0),
]


def report(provctl: Installed, scratch: Path) -> None:
    print("\n| Command | Input | Time | Ten times the input | Growth | Memory | Growth |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for arguments, noun, write, count, code in _ROWS:
        command, timings = provctl.command(*arguments.split()), []
        for size in (count, 10 * count):
            folder = Path(tempfile.mkdtemp(dir=scratch))
            write(folder, size)
            if size == count:
                run(command, folder)  # fills the cache
            timings.append(in_turn({"": command}, folder, 1)[""])
            if (result := timings[-1].runs[0]).code != code:
                raise SystemExit(f"{arguments} on {noun} went wrong:\n{result.output[-2000:]}")
        small, large = timings
        cells = [
            f"`{arguments}` | {count} {noun} | {small.seconds:.2f} s | {large.seconds:.2f} s",
            f"{large.seconds / small.seconds:.1f}×",
            f"{large.megabytes:.0f} MB | {large.megabytes / small.megabytes:.1f}×",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
