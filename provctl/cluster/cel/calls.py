"""Rewrites the calls in which the library differs from the server, as we can replace none."""

import re

from provctl.cluster.cel.growth import TEXT_OR_COMMENT

# What stands for the name and opening bracket of a call, and for its closing one.
_REWRITTEN = {
    # The library refuses some positions at or past the end of a string.
    **{f".{name}": (f".{name}_(", ")") for name in ("substring", "indexOf", "lastIndexOf")},
    # A function of ours cannot give an optional, so it gives a map that may have a `value`.
    **{f".{name}": (f".{name}(", ").?value") for name in ("named", "validate")},
    "duration": ("duration(string(", "\n).replace('µ', 'u'))"),
}
_TOKEN = re.compile(rf"{TEXT_OR_COMMENT}|(\.?\w++)\s*+\(|\w++|[()]")


def with_our_calls(expression: str) -> str:
    closings: list[str] = []

    def rewritten(token: re.Match[str]) -> str:
        if token[0] == ")" and closings:
            return closings.pop()
        if token[1] or token[0] == "(":
            opening, closing = _REWRITTEN.get(token[1], (token[0], ")"))
            closings.append(closing)
            return opening
        return token[0]

    return _TOKEN.sub(rewritten, expression)
