"""Explains a field, also of a workspace that has faults: that is when people ask."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.api.load import resolve
from provctl.core.diagnostics import ProvctlError, in_file_order
from provctl.lang.watchdog import guarded
from provctl.review.explain import Explainer

if TYPE_CHECKING:
    from provctl.api.options import Options
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.review.explanation import Explanation


def explain(field: str, path: str | None, options: Options) -> tuple[Explanation, list[Diagnostic]]:
    """The explanation, with the workspace's errors and the warnings about that field."""
    resolution = resolve(path, options).resolution
    diagnostics = in_file_order(resolution.diagnostics)
    if not resolution.is_complete:
        raise ProvctlError(*diagnostics)
    with guarded(options.timeout):
        explainer = Explainer(resolution)
        steps = explainer.fields.named(field)
        explanation = explainer.explain(steps)
    return explanation, [one for one in diagnostics if _matters(one, steps)]


def _matters(diagnostic: Diagnostic, field: FieldPath) -> bool:
    return diagnostic.severity == "error" or diagnostic.steps[: len(field)] == field
