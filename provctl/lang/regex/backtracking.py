"""The patterns of a schema that RE2 cannot match: those that look around or refer back.

They are written for the `regex` library, and start with a flag that Nickel's dialect lacks.
"""

from collections.abc import Callable
from functools import lru_cache

from provctl.core import limits
from provctl.lang.regex import matcher
from provctl.lang.runtime.errors import EvalError

MARK = "(?V1)"


def any_matcher(pattern: str) -> Callable[[str], bool]:
    """Like `matcher`, for either kind of pattern."""
    return _matcher(pattern) if pattern.startswith(MARK) else matcher(pattern)


@lru_cache(maxsize=256)
def _matcher(pattern: str) -> Callable[[str], bool]:
    import regex

    try:
        compiled = regex.compile(pattern)
    except regex.error as error:
        problem = str(error).partition(" at position")[0]  # which is not that of the schema's text
        raise EvalError("eval.regex", f"invalid regular expression: {problem}") from None

    def is_match(text: str) -> bool:
        # The watchdog cannot interrupt C code, so a match has a limit of its own.
        seconds = limits.BACKTRACKING_SECONDS
        try:
            return compiled.search(text, concurrent=True, timeout=seconds) is not None
        except TimeoutError:
            message = f"a pattern of the schema takes more than {seconds:g} s on one string"
            hint = "look for a repetition inside another, such as `(a+)+`"
            raise EvalError("limit.time", message, help=hint) from None

    return is_match
