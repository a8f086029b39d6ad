"""The text of what `explain`, `diff` and `modes` answer."""
