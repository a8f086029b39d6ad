"""The JSON report. Every field is always present, and null where it has no value."""

import json
from collections.abc import Sequence

from provctl.core.diagnostics import Diagnostic

_FIELDS = ("severity", "code", "message", "file", "line", "column", "path", "help")
_RELATED_FIELDS = ("message", "file", "line", "column")


def json_report(diagnostics: Sequence[Diagnostic]) -> str:
    entries = [
        _pick(diagnostic, _FIELDS)
        | {"related": [_pick(related, _RELATED_FIELDS) for related in diagnostic.related]}
        for diagnostic in diagnostics
    ]
    return json.dumps({"diagnostics": entries}, indent=2) + "\n"


def _pick(holder: object, fields: tuple[str, ...]) -> dict[str, object]:
    return {field: getattr(holder, field) for field in fields}
