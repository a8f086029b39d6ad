"""Reads a Compose file. `project` is the way in."""
