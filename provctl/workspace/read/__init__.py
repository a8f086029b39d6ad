"""Step 1: reads a workspace's files, and the `--set` options."""
