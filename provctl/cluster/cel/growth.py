"""Bounds the values that a rule can build. The library bounds only its loops."""

import math
import re

from provctl.core import limits

TEXT_OR_COMMENT = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|//.*"""
# A macro names a value, which can then be used twice.
_NAMING = r"\.(?:all|bind|exists\w*|filter|map|opt\w*Map|transform\w+)\s*\("
_REPEATING = r"\.(?:format|join|replace)\s*\("
_REPEATING_A_TEXT = r'"+\.format|\.(?:join|replace)\s*\([\s,0-9"]*\)'


def may_outgrow_memory(expression: str, subject: object) -> bool:
    """A sum at most doubles a value. Repeating multiplies it by a text's length, or by its own."""
    code = re.sub(TEXT_OR_COMMENT, lambda text: '"' * len(text[0]), expression)
    sums, names = code.count("+"), len(re.findall(_NAMING, code))
    texts = re.findall(_REPEATING_A_TEXT, code)
    squarings = len(re.findall(_REPEATING, code)) - len(texts)
    factor = min(2**sums, (sums + 1) ** (names + 1)) * math.prod(map(_most_copies, texts))
    if factor == 1 and not squarings:
        return False
    size = (len(repr(subject)) + len(code)) * factor
    for _ in range(squarings):
        size = min(size, limits.CEL_VALUE_SIZE) ** 2
    return bool(size > limits.CEL_VALUE_SIZE)


def _most_copies(call: str) -> int:
    """For each character or item, at most the call's last text is added, less its quotes."""
    texts = re.findall('"+', call)
    return len(texts[-1]) - 1 if texts else 1
