"""The JSON report. Every field is always present, and null where it has no value."""

import json
from collections.abc import Sequence

from provctl.core.diagnostics import Diagnostic
from provctl.reports.redaction import Secrecy

_FIELDS = ("severity", "code", "message", "file", "line", "column", "path", "help")
_RELATED_FIELDS = ("message", "file", "line", "column")
_EDIT_FIELDS = ("file", "line", "column", "end_line", "end_column", "text")


def json_report(diagnostics: Sequence[Diagnostic], secrecy: Secrecy) -> str:
    entries = [_entry(diagnostic, secrecy) for diagnostic in diagnostics]
    return json.dumps({"diagnostics": entries}, indent=2) + "\n"


def _entry(diagnostic: Diagnostic, secrecy: Secrecy) -> dict[str, object]:
    end_line, end_column = (diagnostic.span and secrecy.end_of(diagnostic.span)) or (None, None)
    return _pick(diagnostic, _FIELDS) | {
        "related": [_pick(related, _RELATED_FIELDS) for related in diagnostic.related],
        "end_line": end_line,
        "end_column": end_column,
        "fixes": [
            {"title": title, "safe": safe, "edits": [_pick(edit, _EDIT_FIELDS) for edit in edits]}
            for title, safe, edits in secrecy.fixes_of(diagnostic)
        ],
    }


def _pick(holder: object, fields: tuple[str, ...]) -> dict[str, object]:
    return {field: getattr(holder, field) for field in fields}
