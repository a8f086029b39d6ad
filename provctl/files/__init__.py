"""Where bytes come from: the disk, or a git revision."""
