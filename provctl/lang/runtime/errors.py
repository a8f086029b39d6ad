"""Run-time errors. They learn their place while they unwind, which costs success nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from provctl.core.diagnostics import Diagnostic, Related

if TYPE_CHECKING:
    from provctl.core.fixes import Repair
    from provctl.core.source import Span
    from provctl.lang.runtime.data_origin import DataOrigin

_CALLS_SHOWN = 5


class NickelError(Exception):
    """Evaluation failed. Without a `span`, it takes that of the nearest call or operator."""

    def __init__(
        self,
        code: str,
        message: str,
        span: Span | None = None,
        *,
        help: str | None = None,
        related: tuple[Related, ...] = (),
    ) -> None:
        self.code = code
        self.message = message
        self.span = span
        self.help = help
        self.related = related
        self.repairs: tuple[Repair, ...] = ()
        self.calls: list[Span] = []
        # The innermost piece of input data that was being checked.
        self.origin: DataOrigin | None = None

    def __str__(self) -> str:
        return self.message

    def at(self, span: Span | None) -> Self:
        """Give the error a place, unless it has one."""
        self.span = self.span or span
        return self

    def diagnostic(self) -> Diagnostic:
        """The error at the user's own line, with the calls that led to it."""
        places = [Related("raised here", self.span)] if self.span else []
        places += self.related
        places += [Related("in this call", call) for call in self.calls]
        own = [place for place in places if not place.span.source.shipped] or places[:1]
        main = own[0].span if own else None
        related = tuple(place for place in own if place.span != main)
        return Diagnostic(
            self.code, self.message, main, help=self.help, related=related, repairs=self.repairs
        )


class EvalError(NickelError):
    """A fault in one value. Other values can still be evaluated."""


class LimitError(NickelError):
    """A limit was passed. Nothing recovers from it: it ends the work on that input."""


def too_deep() -> LimitError:
    return LimitError(
        "limit.recursion",
        "the calls nest too deeply",
        help="a recursive function here may never reach its base case",
    )


def through_call(error: NickelError | RecursionError, call: Span) -> NickelError:
    """Note that `error` is leaving a call."""
    if isinstance(error, RecursionError):
        error = too_deep()
    if error.span is None:
        error.span = call
    elif len(error.calls) < _CALLS_SHOWN and not call.source.shipped and call not in error.calls:
        error.calls.append(call)
    # A traceback would keep every Python frame alive: a gigabyte after endless recursion.
    error.__context__ = None
    return error.with_traceback(None)
