"""The types and limits that every part shares."""
