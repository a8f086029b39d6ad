"""The sizes past which an input gets a `limit.*` error. docs/limits.md lists them."""

FILE_BYTES = 64 * 2**20
NESTING = 500
ALIAS_NODES = 1_000_000
ARRAY_LENGTH = 5_000_000
STRING_LENGTH = 64 * 2**20
NUMBER_DIGITS = 100_000
EVALUATION_SECONDS = 60.0
MEMORY_BYTES = 800 * 2**20
SHOWN_PER_FILE = 100
