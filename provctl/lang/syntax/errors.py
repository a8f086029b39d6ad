"""The exception that stops a parse. `parser` adds the source, and makes it a diagnostic."""

from typing import NamedTuple


class RelatedText(NamedTuple):
    """A second stretch of text that helps to understand a fault."""

    message: str
    start: int
    end: int


class ParseError(Exception):
    """A fault between two offsets. Its message never quotes a string, which may be a secret."""

    def __init__(
        self,
        code: str,
        message: str,
        start: int,
        end: int,
        help: str | None = None,
        related: RelatedText | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.start = start
        self.end = end
        self.help = help
        self.related = related
