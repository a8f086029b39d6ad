"""The systemd target: a hardened unit for each local service that has a program.

A service that keeps its files under `~` gets a user unit. Any other gets a system unit.
`units` is the way in.
"""
