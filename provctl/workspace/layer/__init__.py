"""Step 2: lays what was read over the mode."""
