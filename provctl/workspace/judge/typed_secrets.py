"""Finds the literal secrets that only a layer's own contract tells, which no rule can read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check.rules import Finding
from provctl.core.data import FAULTY, value_at
from provctl.masking.definition import has_reference, is_literal

if TYPE_CHECKING:
    from provctl.workspace.judge.resolution import Resolution


def typed_secrets(result: Resolution) -> list[Finding]:
    if not any(layer.demands for layer in result.stack.layers):
        return []
    rule = result.platform.rule("literal-secret")
    found = {path for one in result.findings if one.rule is rule for path in one.paths}
    hint = "write `${secret:KEY}` in its place, and keep the value in a Secret"
    return [
        Finding(rule, [path], f"the value of `{path[-1]}` is a literal secret", rule.severity, hint)
        for path in dict.fromkeys(result.own_contracts.secret_fields(result.tree))
        if path not in found and _is_written_out(value_at(result.tree, path))
    ]


def _is_written_out(value: object) -> bool:
    return value not in (None, FAULTY) and is_literal(str(value)) and not has_reference(str(value))
