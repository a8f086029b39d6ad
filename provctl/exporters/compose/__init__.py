"""The Compose target: one self-contained file. `project` is the way in."""
