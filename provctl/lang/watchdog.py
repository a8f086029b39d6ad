"""Keeps evaluation within its limits of depth, time and memory.

Signals work only in the main thread, and a clock check in every call would cost a tenth of the
speed. So one watching thread raises an exception in whichever thread has run past its limit.
"""

from __future__ import annotations

import _thread
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TypeVar

from provctl.core import limits
from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Span
from provctl.lang.runtime import depth
from provctl.lang.runtime.errors import LimitError, NickelError, too_deep

_TICK_SECONDS = 0.05
_T = TypeVar("_T")


class _OutOfTimeError(LimitError):
    def __init__(self) -> None:
        hint = "look for an endless loop, or allow more time with --timeout"
        super().__init__("limit.time", "evaluation takes too long", help=hint)


class _OutOfMemoryError(LimitError):
    def __init__(self) -> None:
        megabytes = limits.MEMORY_BYTES // 2**20
        super().__init__("limit.memory", f"evaluation needs more than {megabytes} MiB of memory")


class _Watcher:
    """The threads that are evaluating."""

    def __init__(self) -> None:
        self.lock = _thread.allocate_lock()
        self.deadlines: dict[int, float] = {}
        self.threads: set[int] = set()
        self.running = False
        self.baseline: int | None = None
        self.interruptions = 0

    def enter(self, thread: int, seconds: float) -> None:
        with self.lock:
            if not self.threads:
                self.baseline = None
            depth.deepen()
            self.threads.add(thread)
            self.deadlines[thread] = time.monotonic() + seconds
            if not self.running:
                self.running = True
                _thread.start_new_thread(self._watch, ())

    def leave(self, thread: int) -> None:
        with self.lock:
            self.deadlines.pop(thread, None)
            self.threads.discard(thread)
            depth.restore(is_last=not self.threads)

    def _watch(self) -> None:
        running = True
        while running:
            time.sleep(_TICK_SECONDS)
            resident = _resident_bytes()
            with self.lock:
                self.baseline = self.baseline or resident
                is_full = resident - self.baseline > limits.MEMORY_BYTES * len(self.threads)
                for thread, deadline in list(self.deadlines.items()):
                    if is_full or time.monotonic() > deadline:
                        del self.deadlines[thread]
                        _raise_in(thread, _OutOfMemoryError if is_full else _OutOfTimeError)
                running = self.running = bool(self.deadlines)


def _resident_bytes() -> int:
    try:
        with open("/proc/self/statm", "rb") as statistics:
            return int(statistics.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0


def _raise_in(thread: int, error: type[LimitError]) -> None:
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))


_watcher = _Watcher()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _Watcher.__init__(_watcher))


@contextmanager
def guarded(
    seconds: float = limits.EVALUATION_SECONDS, place: Span | None = None
) -> Iterator[None]:
    """Work on one input. Evaluation errors leave as ProvctlError, at `place` if they have none."""
    thread = _thread.get_ident()
    is_outermost = thread not in _watcher.threads
    try:
        try:
            if is_outermost:
                _watcher.enter(thread, seconds)
            yield
        finally:
            if is_outermost:
                _watcher.leave(thread)
    except KeyboardInterrupt:
        _watcher.interruptions += 1
        raise
    except (NickelError, RecursionError, MemoryError) as error:
        _watcher.interruptions += isinstance(error, LimitError | RecursionError | MemoryError)
        if is_outermost:
            _watcher.leave(thread)  # again, since the watcher may have struck during the first
        raise ProvctlError(_as_nickel_error(error).at(place).diagnostic()) from None


def cut_short(thread: int, seconds: float) -> None:
    """Leave another thread's evaluation at most this long, since its result is no longer wanted."""
    with _watcher.lock:
        if thread in _watcher.deadlines:
            _watcher.deadlines[thread] = min(_watcher.deadlines[thread], time.monotonic() + seconds)


def per_thread(make: Callable[[], _T]) -> Callable[[], _T]:
    """Keeps lazily evaluated values from one call to the next.

    Two threads may not force one value, and a limit may strike while one is half evaluated. So
    each thread has its own, and starts afresh after any interruption.
    """
    kept = threading.local()

    @wraps(make)
    def get() -> _T:
        if getattr(kept, "since", None) != _watcher.interruptions:
            kept.value, kept.since = make(), _watcher.interruptions
        value: _T = kept.value
        return value

    return get


def _as_nickel_error(error: NickelError | RecursionError | MemoryError) -> NickelError:
    if isinstance(error, NickelError):
        return error
    return too_deep() if isinstance(error, RecursionError) else _OutOfMemoryError()
