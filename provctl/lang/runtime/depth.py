"""Lets the thread that evaluates recurse deeply, at no risk to the host program's other threads.

In Python 3.11 the recursion limit also guards C code such as `json.loads`, so raising it would
let any other thread overflow its stack. But each thread counts down its own remaining calls, and
that count can be raised alone. From 3.12 on C code has a guard of its own, and the limit is safe
to raise.

Both functions may be called twice in a row, since a time limit can strike between any two lines.
"""

import sys

# A plain Nickel call takes three Python frames, and one through `std` and contracts up to thirty.
_FRAMES = 3_100_000

if sys.version_info < (3, 12):
    import ctypes

    class _ThreadState(ctypes.Structure):
        """The start of `PyThreadState`, as 3.11's `cpython/pystate.h` declares it."""

        _fields_ = (
            ("links", ctypes.c_void_p * 3),
            ("flags", ctypes.c_int * 2),
            ("recursion_remaining", ctypes.c_int),
            ("recursion_limit", ctypes.c_int),
        )

    _address = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))

    def deepen() -> None:
        state = _ThreadState.from_address(_address())
        if state.recursion_remaining <= state.recursion_limit:
            state.recursion_remaining += _FRAMES

    def restore(*, is_last: bool) -> None:
        state = _ThreadState.from_address(_address())
        if state.recursion_remaining > state.recursion_limit:
            state.recursion_remaining -= _FRAMES

else:
    _host_limit = sys.getrecursionlimit()

    def deepen() -> None:
        global _host_limit
        if sys.getrecursionlimit() != _FRAMES:
            _host_limit = sys.getrecursionlimit()
            sys.setrecursionlimit(_FRAMES)

    def restore(*, is_last: bool) -> None:
        """`is_last` says that no other thread is evaluating."""
        if is_last and sys.getrecursionlimit() == _FRAMES:
            sys.setrecursionlimit(_host_limit)
