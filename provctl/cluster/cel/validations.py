"""Runs a CRD's CEL rules on the values that they describe, and words what fails."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from provctl.check.inputs import focus, heading
from provctl.cluster.cel.engine import Answer, evaluate
from provctl.cluster.cel.growth import TEXT_OR_COMMENT
from provctl.cluster.cel.view import as_seen_by_rules, escaped
from provctl.core.data import format_path, records_at, text_at
from provctl.core.diagnostics import Diagnostic

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.cluster.structure import DescribedValue
    from provctl.core.data import FieldPath, Fields

_CODE = "contract.cel"
_LONGEST_RULE_SHOWN = 200
_OF_EACH_ITEM = r"(?s)\s*self\.all\(\s*\w+\s*,(?!\s*\w+\s*,)(?!.*\bself\b).*"
_FIELD_STEP = r"\.([^.\[]+)|\['((?:[^'\\]|\\.)*)'\]"


def broken_rules(
    input: Input, values: list[DescribedValue], faulty: list[FieldPath], depth: int
) -> Iterator[Diagnostic]:
    """`faulty` has the paths that broke the schema, and `depth` is that of the resource itself."""
    below: dict[FieldPath, set[str]] = {}
    for path in faulty:
        names = [escaped(step) for step in path if isinstance(step, str)]
        for length in range(len(path)):
            below.setdefault(path[:length], set()).update(names[-1:], map(str, path[-1:]))
    broken = set(faulty)
    for path, value, schema in values:
        if any(path[:length] in broken for length in range(len(path) + 1)):
            continue
        seen = as_seen_by_rules(value, schema, is_resource=len(path) == depth)
        for rule in records_at(schema, "x-kubernetes-validations"):
            words = set(re.findall(r"\w+", re.sub(TEXT_OR_COMMENT, " ", text_at(rule, "rule"))))
            is_for_updates = "oldSelf" in words and rule.get("optionalOldSelf") is not True
            if is_for_updates or words & below.get(path, set()):
                continue
            answer = evaluate(text_at(rule, "rule"), seen)
            # Beside a faulty field, a rule that cannot finish may only be stumbling over that.
            if answer.value is False or (answer.value is not True and path not in below):
                yield _diagnostic(input, path, rule, seen, answer)


def _diagnostic(
    input: Input, path: FieldPath, rule: Fields, seen: Any, answer: Answer
) -> Diagnostic:
    code = " ".join(text_at(rule, "rule").split())
    code = code if len(code) <= _LONGEST_RULE_SHOWN else code[: _LONGEST_RULE_SHOWN - 1] + "…"
    message = text_at(rule, "message").strip()
    if answer.value is False:
        path += _steps(text_at(rule, "fieldPath"))
        message = _computed_message(rule, seen) or message
    subject = f"{format_path(path)}: " if path else ""
    place = path + _culprit(rule, seen, answer)
    underline = heading if input.text_at(place) is None else focus
    fault = Diagnostic(_CODE, subject + message, underline(input.locate(place)), path)
    if answer.value is False and message:
        return fault.replace(help=f"the CRD's rule is `{code}`")
    if answer.value is False:
        return fault.replace(message=f"{subject}this breaks the CRD's rule `{code}`")
    if answer.failure and message:
        return fault.replace(help=f"the CRD's rule `{code}` fails here: {answer.failure}")
    if answer.failure:
        return fault.replace(message=f"{subject}the CRD's rule `{code}` fails: {answer.failure}")
    return fault.replace(
        code="contract.unchecked",
        message=f"{subject}the CRD's rule `{code}` is not checked: {answer.obstacle}",
        help="`kubectl apply --dry-run=server` runs it",
        severity="warning",
    )


def _culprit(rule: Fields, seen: Any, answer: Answer) -> FieldPath:
    """The first item that breaks a rule which judges each item of a list alone."""
    expression = text_at(rule, "rule")
    is_broken = answer.value is False or answer.failure
    if is_broken and isinstance(seen, list) and not text_at(rule, "fieldPath"):
        for index, item in enumerate(seen if re.fullmatch(_OF_EACH_ITEM, expression) else ()):
            if evaluate(expression, [item]).value is not True:
                return (index,)
    return ()


def _computed_message(rule: Fields, seen: Any) -> str:
    """As on the server, `message` stands in for one that fails, is blank or has several lines."""
    expression = text_at(rule, "messageExpression")
    text = evaluate(expression, seen).value if expression else None
    return text.strip() if isinstance(text, str) and "\n" not in text.strip() else ""


def _steps(field_path: str) -> FieldPath:
    """The steps of `.a.b['c.d']`."""
    found = re.findall(_FIELD_STEP, field_path)
    return tuple(bare or re.sub(r"\\(.)", r"\1", quoted) for bare, quoted in found)
