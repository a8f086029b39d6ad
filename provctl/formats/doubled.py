"""A key that is given twice, which Nickel's `import` merges if it can, and kubectl overwrites."""

from provctl.core.data import same
from provctl.core.diagnostics import Diagnostic


def merged(first: object, again: object) -> object:
    """Records merge field by field, and anything else only with its equal. Raises ValueError."""
    if isinstance(first, dict) and isinstance(again, dict):
        shared = {key: merged(first[key], again[key]) for key in first.keys() & again.keys()}
        return first | again | shared
    if not same(first, again):
        raise ValueError
    return first


def as_warning(duplicate: Diagnostic) -> Diagnostic:
    hint = "Nickel merges the two, but most readers keep only the last: write them as one"
    return duplicate.replace(severity="warning", help=hint)


def as_overwritten(duplicate: Diagnostic) -> Diagnostic:
    hint = "kubectl drops the first in silence: keep only one of them"
    return duplicate.replace(severity="warning", help=hint)
