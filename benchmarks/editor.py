"""Times the language server from an edit to its diagnostics, and watches its memory."""

import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.timing import in_turn
from benchmarks.tools import Installed
from provctl.api.options import Options
from provctl.files import find
from provctl.workspace.resolver import Resolver

_EXAMPLES = Path(__file__).parent.parent / "examples"
_NUMBER = r"\b(replicas|port|max)( ?[:=] )(\d+)"
_WARM_UP, _TIMED, _LONG_RUN = 20, 100, 5_000


class _Session:
    """A client that does no more than it must, so that the time is the server's."""

    def __init__(self, provctl: Installed, path: Path) -> None:
        self._server = subprocess.Popen(
            provctl.command("lsp"), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        # Where the workspace itself has no number to change, a base is open beside it.
        edited = next(one for one in [path, *_layers(path)] if re.search(_NUMBER, one.read_text()))
        self._uri, self._edits = edited.as_uri(), _edits(edited.read_text())
        self._versions = count(1)
        self._send("initialize", {"capabilities": {}}, id=1)
        for one in dict.fromkeys([path, edited]):
            document = {"uri": one.as_uri(), "languageId": "", "version": 0}
            self._send(
                "textDocument/didOpen", {"textDocument": document | {"text": one.read_text()}}
            )
        self._diagnostics(0)

    def edit(self) -> float:
        """The seconds until the verdict on the next edit, which must be the right one."""
        (text, is_faulty), version = next(self._edits), next(self._versions)
        document = {"uri": self._uri, "version": version}
        start = time.perf_counter()
        self._send(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]}
        )
        found = self._diagnostics(version)
        seconds = time.perf_counter() - start
        if any(one["severity"] == 1 for one in found) != is_faulty:
            raise SystemExit(f"{self._uri}: a wrong verdict on edit {version}: {found}")
        return seconds

    def usage(self) -> tuple[float, float]:
        """The server's CPU seconds so far, and its resident megabytes."""
        fields = Path(f"/proc/{self._server.pid}/stat").read_text().rpartition(")")[2].split()
        ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
        return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def close(self) -> None:
        self._server.communicate()

    def _send(self, method: str, params: object, **more: object) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _diagnostics(self, version: int) -> Any:
        assert self._server.stdout
        while True:
            head = b"".join(iter(self._server.stdout.readline, b"\r\n"))
            [length] = re.findall(rb"Length: (\d+)", head)
            params = json.loads(self._server.stdout.read(int(length))).get("params", {})
            if (params.get("uri"), params.get("version")) == (self._uri, version):
                return params["diagnostics"]


def _edits(text: str) -> Iterator[tuple[str, bool]]:
    """In turn: another number, a typo in its key, that mended, and a comment. No text repeats,
    and a number only once the server has forgotten it."""
    found = re.search(_NUMBER, text)
    assert found
    before, after = text[: found.start()], text[found.end() :]
    key, sign, number = found.groups()
    for round in count():
        value = f"{sign}{max(int(number) - 2, 2) + round % 5}{after}# {round}"
        yield f"{before}{key}{value}a\n", False
        yield f"{before}{key}{key[-1]}{value}b\n", True
        yield f"{before}{key}{value}c\n", False
        yield f"{before}{key}{value}d\n", False


def _layers(path: Path) -> list[Path]:
    resolver = Resolver(Options().validating_session())
    return sorted(map(Path, resolver.files_of(resolver.files.given(str(path)))))


def _size(path: Path) -> int:
    return sum(one.stat().st_size for one in _layers(path))


def _largest_examples() -> list[Path]:
    """One in each format, counted with its bases. The largest of all comes last."""
    examples = sorted(map(Path, find.workspaces([str(_EXAMPLES)])), key=_size)
    return sorted({path.suffix: path for path in examples}.values(), key=_size)


def report(provctl: Installed, rounds: int) -> None:
    print("\n| Edit to | Median | Of a new value | CPU, mean | `validate` | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    for path in _largest_examples():
        command = provctl.command("validate", path.name)
        whole = in_turn({"": command}, path.parent, rounds)[""].seconds
        session = _Session(provctl, path)
        _edit(session, _WARM_UP)
        spent = session.usage()[0]
        times = _edit(session, _TIMED)
        cpu = (session.usage()[0] - spent) / _TIMED
        session.close()
        cells = [f"{one * 1000:,.0f} ms" for one in (median(times), median(times[::4]), cpu, whole)]
        name = path.relative_to(_EXAMPLES)
        print(f"| `{name}` | {' | '.join(cells)} | {median(times) / whole:.2f} |", flush=True)


def memory(provctl: Installed) -> str:
    session, sizes = _Session(provctl, _largest_examples()[-1]), []
    for _ in range(5):
        _edit(session, _LONG_RUN // 5)
        sizes.append(f"{session.usage()[1]:.1f}")
    session.close()
    return f"Memory after each {_LONG_RUN // 5:,} edits to the last: {', '.join(sizes)} MB"


def _edit(session: _Session, times: int) -> list[float]:
    return [session.edit() for _ in range(times)]
