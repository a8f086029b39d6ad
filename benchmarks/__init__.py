"""Times provctl beside its last release and other tools: `python -m benchmarks`."""
