"""The report in SARIF 2.1.0, which code scanning services and editors read."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from provctl.core.diagnostics import Diagnostic
from provctl.core.fixes import Fix
from provctl.core.source import Span
from provctl.core.version import __version__
from provctl.reports.forge_paths import forge_path
from provctl.reports.redaction import Secrecy

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_FAMILIES = {
    "syntax": "Nickel source does not parse",
    "type": "Nickel source does not type-check",
    "import": "An import cannot be resolved",
    "input": "An input cannot be read",
    "contract": "A value breaks its contract",
    "merge": "Values cannot be merged",
    "eval": "Evaluation fails",
    "rule": "The configuration breaks a rule",
    "test": "A test of a policy fails",
    "export": "A value cannot be written",
    "limit": "An input is past a limit",
    "internal": "provctl has a bug",
}

_Object = dict[str, object]


def sarif_report(diagnostics: Sequence[Diagnostic], secrecy: Secrecy) -> str:
    codes = sorted({diagnostic.code for diagnostic in diagnostics})
    indexes = {code: index for index, code in enumerate(codes)}
    driver = {"name": "provctl", "version": __version__, "rules": [_rule(code) for code in codes]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(each, indexes[each.code], secrecy) for each in diagnostics],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(code: str) -> _Object:
    family, _, detail = code.partition(".")
    return {"id": code, "shortDescription": _message(f"{_FAMILIES.get(family, family)}: {detail}")}


def _result(diagnostic: Diagnostic, rule_index: int, secrecy: Secrecy) -> _Object:
    help = f"\nhelp: {diagnostic.help}" if diagnostic.help else ""
    location = _location(diagnostic.span, secrecy) if diagnostic.span else {}
    if diagnostic.path:
        location["logicalLocations"] = [{"fullyQualifiedName": diagnostic.path, "kind": "property"}]
    result: _Object = {
        "ruleId": diagnostic.code,
        "ruleIndex": rule_index,
        "level": diagnostic.severity,
        "message": _message(diagnostic.message + help),
        "locations": [location] if location else [],
    }
    if fixes := secrecy.fixes_of(diagnostic):
        result["fixes"] = [_fix(fix) for fix in fixes]
    if diagnostic.related:
        result["relatedLocations"] = [
            {"id": number, **_location(span, secrecy), "message": _message(message)}
            for number, (message, span) in enumerate(diagnostic.related, start=1)
        ]
    return result


def _fix(fix: Fix) -> _Object:
    replacements = [
        {
            "deletedRegion": {
                "startLine": edit.line,
                "startColumn": edit.column,
                "endLine": edit.end_line,
                "endColumn": edit.end_column,
            },
            "insertedContent": {"text": edit.text},
        }
        for edit in fix.edits
    ]
    artifact = _artifact(forge_path(fix.edits[0].span.source))
    return {
        "description": _message(fix.title),
        "artifactChanges": [{"artifactLocation": artifact, "replacements": replacements}],
        "properties": {"safe": fix.safe},
    }


def _message(text: str) -> _Object:
    """Users' text stays text: in SARIF `{0}` is a placeholder and `[a](b)` a link."""
    if "](" in text:
        text = re.sub(r"[][\\]", r"\\\g<0>", text)
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _location(span: Span, secrecy: Secrecy) -> _Object:
    region = {"startLine": span.line, "startColumn": span.column}
    if end := secrecy.end_of(span):
        region["endLine"], region["endColumn"] = end
    artifact = _artifact(forge_path(span.source))
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _artifact(name: str) -> _Object:
    if os.path.isabs(name):
        return {"uri": Path(name).as_uri()}
    return {"uri": quote(os.fsencode(name.replace(os.sep, "/"))), "uriBaseId": "%SRCROOT%"}
