"""The syntax of the CEL in CRDs, admission policies and webhooks, which the server compiles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from provctl.check.inputs import focus
from provctl.cluster.objects import group_of
from provctl.core.data import format_path, value_at
from provctl.core.diagnostics import Diagnostic

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath

# The lists whose items hold expressions, for each group that has any.
_LISTS = {
    "admissionregistration.k8s.io": (
        "auditAnnotations",
        "matchConditions",
        "validations",
        "variables",
    ),
    "apiextensions.k8s.io": ("x-kubernetes-validations",),
}
_FIELDS = ("expression", "messageExpression", "rule", "valueExpression")
_HELP = "CEL compares with `==`, joins with `&&` and `||`, and quotes its strings"


def malformed_expressions(input: Input, at: FieldPath) -> Iterator[Diagnostic]:
    resource = value_at(input.data, at)
    lists = _LISTS.get(group_of(resource))
    for path, text in _expressions(resource, at, lists) if lists else ():
        from provctl.cluster.cel.engine import syntax_error

        if reason := syntax_error(text):
            message = f"{format_path(path)}: this is not valid CEL: {reason}"
            yield Diagnostic("contract.cel", message, focus(input.locate(path)), path, _HELP)


def _expressions(
    value: Any, path: FieldPath, lists: tuple[str, ...]
) -> Iterator[tuple[FieldPath, str]]:
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _expressions(inner, (*path, step), lists)
    elif isinstance(value, str) and value.strip() and len(path) > 2:
        owner, index, field = path[-3:]
        if owner in lists and isinstance(index, int) and field in _FIELDS:
            yield path, value
