"""Step 3: holds the layered settings to contracts, locks and rules."""
