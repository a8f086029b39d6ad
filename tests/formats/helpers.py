import os
from fractions import Fraction

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from provctl import formats
from provctl.core.diagnostics import ProvctlError


def seeded(examples):
    return settings(
        max_examples=int(os.environ.get("PROVCTL_EXAMPLES", examples)),
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def documents(text, format):
    raw = text if isinstance(text, bytes) else text.encode()
    return formats.read(formats.decode(raw, f"input.{format}"), format)


def load(text, format):
    """The data of a file with one document and no faults."""
    (document,) = documents(text, format)
    assert document.faults == []
    return document.data


def faults(text, format):
    try:
        return [fault for document in documents(text, format) for fault in document.faults]
    except ProvctlError as error:
        return error.diagnostics


_PIECES = [
    *"0189.-+_:,eExobny~=<#&*!|>'\"%@`[]{}?\\ \t\n\r\x00\x1b\x7f\x85\xa0\u2028\ufeff\u201c\u201d",
    *["null", "true", "No", "inf", "nan", "2031-04-09", "---", "...", ": ", " #", "é", "😀"],
]
strings = st.lists(st.sampled_from(_PIECES), max_size=5).map("".join) | st.text(max_size=12)
_decimals = st.floats(allow_nan=False, min_value=-1e15, max_value=1e15).map(
    lambda double: Fraction(repr(double)) if double % 1 else int(double)
)
_values = st.recursive(
    strings | st.booleans() | st.integers(-(2**63), 2**63 - 1) | _decimals,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(strings, inner, max_size=3),
    max_leaves=10,
)
records = st.dictionaries(strings, _values, max_size=4)
