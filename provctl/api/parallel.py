"""Spreads a validation over several processes, of which this one is the first.

Each takes every n-th path and answers once. A pool would balance better, but starting one takes
as long as checking three hundred files.
"""

from __future__ import annotations

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from provctl.core.diagnostics import Diagnostic, ProvctlError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

# Checks some paths, and tells its second argument how many are done. It is sent to each worker.
CheckEach = Callable[[list[str], Callable[[int], None]], list[list[Diagnostic]]]


def in_workers(
    check_each: CheckEach, paths: list[str], count: int, progress: Callable[[int], None]
) -> list[list[Diagnostic]]:
    """The diagnostics of each path, in the order of `paths`."""
    results: list[list[Diagnostic]] = [[] for _ in paths]
    workers: list[_Worker] = []
    try:
        for first in range(1, count):
            workers.append(_Worker(check_each, paths[first::count]))
        results[::count] = check_each(paths[::count], lambda done: progress(done * count))
        for first, worker in enumerate(workers, 1):
            results[first::count] = worker.answer()
    finally:
        for worker in workers:
            worker.stop()
    return results


class _Worker:
    def __init__(self, check_each: CheckEach, paths: list[str]) -> None:
        self._answers, sender = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.Process(target=_work, args=(check_each, paths, sender))
        with sender:  # once only the worker has this end, its death ends the pipe
            self._process.start()

    def answer(self) -> list[list[Diagnostic]]:
        try:
            answer: list[list[Diagnostic]] | Exception = self._answers.recv()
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


def _work(check_each: CheckEach, paths: list[str], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    answer: list[list[Diagnostic]] | Exception
    try:
        answer = check_each(paths, lambda _: None)
    except Exception as bug:  # raised again in the parent, which reports it
        answer = bug
    with suppress(BrokenPipeError):
        sender.send(answer)
