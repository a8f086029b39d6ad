"""How many processes can work at once."""

import os


def usable_cores() -> int:
    """Those that this process may run on, which a container can make fewer than the machine's."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
