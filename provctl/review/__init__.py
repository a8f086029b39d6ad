"""Questions about a resolved workspace."""
