"""Spreads work on many paths over several processes, of which this one is the first.

Each takes every n-th path and answers once. A pool would balance better, but starting one takes
as long as checking three hundred files.
"""

from __future__ import annotations

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

from provctl.check.rule_memory import RuleMemory
from provctl.core.cores import usable_cores
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_T = TypeVar("_T")
# Works on some paths, and tells its second argument how many are done. It is sent to each worker.
_Work: TypeAlias = Callable[[list[str], Callable[[int], None]], list[_T]]
# Hears how many are done, and of how many.
Progress: TypeAlias = Callable[[int, int], None]

# About what a worker must render or compare to earn back the time that it takes to start.
_WORKSPACES_PER_WORKER = 8


def for_each_workspace(
    start: Callable[[], Callable[[str], _T]], paths: list[str], jobs: int | None, progress: Progress
) -> list[_T | ProvctlError]:
    """Each path's result, or its faults. `start` gives a process the function that it uses."""
    count = min(jobs or min(usable_cores(), len(paths) // _WORKSPACES_PER_WORKER), len(paths)) or 1
    return in_workers(partial(_each, start), paths, count, lambda done: progress(done, len(paths)))


def _each(
    start: Callable[[], Callable[[str], _T]], paths: list[str], progress: Callable[[int], None]
) -> list[_T | ProvctlError]:
    results: list[_T | ProvctlError] = []
    work, memory = start(), RuleMemory()  # environments are much alike
    for path in paths:
        try:
            with memory.in_use():
                results.append(work(path))
        except UsageError:
            raise
        except ProvctlError as error:
            results.append(error)
            if error.diagnostics[0].code.startswith("limit."):
                work = start()  # it may have struck while a contract was half evaluated
        progress(len(results))
    return results


def in_workers(
    work: _Work[_T], paths: list[str], count: int, progress: Callable[[int], None]
) -> list[_T]:
    """The result of each path, in the order of `paths`."""
    workers: list[_Worker[_T]] = []
    try:
        for first in range(1, count):
            workers.append(_Worker(work, paths[first::count]))
        shares = [work(paths[::count], lambda done: progress(done * count))]
        shares += [worker.answer() for worker in workers]
    finally:
        for worker in workers:
            worker.stop()
    return [shares[index % count][index // count] for index in range(len(paths))]


class _Worker(Generic[_T]):
    def __init__(self, work: _Work[_T], paths: list[str]) -> None:
        self._answers, sender = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.Process(target=_work, args=(work, paths, sender))
        with sender:  # once only the worker has this end, its death ends the pipe
            self._process.start()

    def answer(self) -> list[_T]:
        try:
            answer: list[_T] | Exception = self._answers.recv()
        except (EOFError, OSError):
            message = "a worker process died, so not everything was checked"
            hint = "it may have run out of memory: try --jobs 1"
            raise ProvctlError(Diagnostic("internal.worker", message, help=hint)) from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._answers.close()


def _work(work: _Work[_T], paths: list[str], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    answer: list[_T] | Exception
    try:
        answer = work(paths, lambda _: None)
    except Exception as bug:  # raised again in the parent, which reports it
        answer = bug
    with suppress(BrokenPipeError):
        sender.send(answer)
