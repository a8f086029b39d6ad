"""Rewrites the calls in which the library differs from the server, as we can replace none."""

import re

from provctl.cluster.cel.growth import TEXT_OR_COMMENT

# A function of ours cannot give a time in place of `dyn`, so CEL makes one of its text.
_UNPACKED = (
    ").?item.optMap(item_, has(item_.duration) ? dyn(duration(item_.duration))"
    " : has(item_.timestamp) ? dyn(timestamp(item_.timestamp)) : item_.plain).value()"
)
_UNPADDED = "\n), type(text_) == string ? dyn(unpadded_(text_)) : text_))"

# What stands for the name and opening bracket of a call, and for its closing one.
_REWRITTEN = {
    # The library refuses some positions at or past the end of a string.
    **{f".{name}": (f".{name}_(", ")") for name in ("substring", "indexOf", "lastIndexOf")},
    # A function of ours cannot give an optional, so it gives a map that may have a `value`.
    **{f".{name}": (f".{name}(", ").?value") for name in ("named", "validate")},
    **{f".{name}": (f".{name}_(", _UNPACKED) for name in ("sum", "min", "max")},
    # The library passes over the spaces around a number.
    **{name: (f"{name}(cel.bind(text_, dyn(", _UNPADDED) for name in ("int", "uint", "double")},
    # Of a duration, the library gives only what is left of the last second.
    ".getMilliseconds": (".getMilliseconds_(", ")"),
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
