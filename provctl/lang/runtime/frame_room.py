"""Room on Python's own stack for deep recursion.

CPython keeps frames in chunks of 16 KB, and asks the kernel for a chunk whenever a call crosses
into one. A recursive Nickel function does so all the time, which took 40% of its run. But a chunk
is as large as the next power of two that fits its first frame, so one huge frame leaves as much
room again behind it. Only the pages that are used take memory.
"""

from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")
_WORDS = 2**22


def with_room(work: Callable[[], _T]) -> _T:
    return work()


with_room.__code__ = with_room.__code__.replace(co_stacksize=_WORDS)
