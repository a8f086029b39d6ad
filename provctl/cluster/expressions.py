"""The syntax and the variables of the CEL in CRDs, admission policies and webhooks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from provctl.check.inputs import focus
from provctl.cluster.objects import group_of
from provctl.core.data import format_path, value_at
from provctl.core.diagnostics import Diagnostic
from provctl.core.spelling import did_you_mean

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath


class _Use(NamedTuple):
    """The lists whose items hold expressions, and what those may read, the usual one first."""

    lists: tuple[str, ...]
    variables: tuple[str, ...]


_USES = {
    "admissionregistration.k8s.io": _Use(
        ("auditAnnotations", "matchConditions", "validations", "variables"),
        ("object", "oldObject", "request", "params", "namespaceObject", "authorizer", "variables"),
    ),
    "apiextensions.k8s.io": _Use(("x-kubernetes-validations",), ("self", "oldSelf")),
}
_FIELDS = ("expression", "messageExpression", "rule", "valueExpression")


def malformed_expressions(input: Input, at: FieldPath) -> Iterator[Diagnostic]:
    resource = value_at(input.data, at)
    use = _USES.get(group_of(resource))
    if use is None:
        return
    for path, text in _expressions(resource, at, use.lists):
        if fault := _fault(text, use.variables):
            message = f"{format_path(path)}: {fault[0]}"
            yield Diagnostic("contract.cel", message, focus(input.locate(path)), path, fault[1])


@lru_cache(maxsize=1024)
def _fault(text: str, variables: tuple[str, ...]) -> tuple[str, str] | None:
    """A message and its help. The versions of a CRD mostly repeat the same rules."""
    from provctl.cluster.cel.engine import syntax_error, unknown_variable

    if reason := syntax_error(text):
        hint = "CEL compares with `==`, joins with `&&` and `||`, and quotes its strings"
        return f"this is not valid CEL: {reason}", hint
    if name := unknown_variable(text, variables):
        hint = did_you_mean(name, variables) or f"a field is read as `{variables[0]}.{name}`"
        return f"`{name}` is not a variable here", hint
    return None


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
