"""The progress bar of a long run."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from provctl.cli import console

_PATIENCE_SECONDS = 0.5
_BAR_WIDTH = 30


class ProgressBar:
    """Appears only once a run has taken long enough to wonder about it."""

    def __init__(self, total: int, *, is_wanted: bool) -> None:
        self.total = total
        self.is_wanted = is_wanted
        self.next_draw = time.monotonic() + _PATIENCE_SECONDS
        self.is_drawn = False

    def show(self, done: int) -> None:
        if self.is_wanted and time.monotonic() >= self.next_draw and done < self.total:
            filled = "#" * (_BAR_WIDTH * done // self.total)
            console.remark(f"\r[{filled:-<{_BAR_WIDTH}}] {done:,}/{self.total:,}")
            self.next_draw, self.is_drawn = time.monotonic() + 0.1, True

    def clear(self) -> None:
        if self.is_drawn:
            console.remark("\r\x1b[K")


@contextmanager
def progress_bar(*, quiet: bool) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to tell how many are done, and of how many."""
    bar = ProgressBar(0, is_wanted=console.is_terminal(sys.stderr) and not quiet)

    def show(done: int, total: int) -> None:
        bar.total = total
        bar.show(done)

    try:
        yield show
    finally:
        bar.clear()
