"""Reads rules from Nickel, and the findings that they give.

A rule has one or more of these functions. Each gives findings, which may be nested in arrays:

    check           of the resolved config; a path leads into the config
    check_service   of each service's path and settings, likewise. Only built-in rules have it
    check_object    of each object; a path leads into that object
    check_objects   of `{ objects, .. }`; a path starts with an object's index, or leads into the
                    config. Only built-in rules have it
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Span
from provctl.formats.repairs import Respell, suggestion
from provctl.lang.convert import AlreadyReportedError, to_data
from provctl.lang.runtime.display import kind_of
from provctl.lang.runtime.equality import tags_against_strings
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.functions import call_all
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import Function, Thunk, force

if TYPE_CHECKING:
    from provctl.core.data import Data, FieldPath
    from provctl.core.diagnostics import Diagnostic, Severity
    from provctl.core.fixes import Repair
    from provctl.files.disk import File
    from provctl.lang.runtime.values import Env, Lazy, Value
    from provctl.lang.session import Session

_CHECKS = ("check", "check_service", "check_object", "check_objects")
_POLICY_FIELDS = ("check", "check_object", "doc", "severity")
_FINDING_FIELDS = ("paths", "message", "severity", "help", "replace")

_SAFETIES = ({"safe": True}, {"safe": False})


class Rule(NamedTuple):
    id: str
    severity: Severity
    checks: dict[str, Value]  # by the name of the function
    span: Span | None

    @property
    def is_built_in(self) -> bool:
        return self.span is not None and self.span.source.shipped


_TAG_COMPARISON = Rule("tag-comparison", "warning", {}, None)


class Finding(NamedTuple):
    rule: Rule
    paths: list[FieldPath]
    message: str
    severity: Severity
    help: str | None
    repairs: tuple[Repair, ...] = ()
    span: Span | None = None  # set only if no field's value has its place


class Policy(NamedTuple):
    """A malformed rule is among the `faults`, and does not keep the others from running."""

    rules: list[Rule]
    faults: list[Diagnostic]


class Outcome(NamedTuple):
    """`errors` are mistakes in the rules themselves."""

    findings: list[Finding]
    errors: list[tuple[Rule, EvalError]]


def shipped_rules(record: Value) -> list[Rule]:
    assert isinstance(record, Record)
    return [_rule(name, record) for name in record.exported_names()]


def load_policy(file: File, session: Session) -> Policy:
    """A team's own rules. Raises ProvctlError if the file is no record."""
    start = Span(session.files.read(file), 0, 0)
    try:
        return _read_policy(session.load_file(file), start)
    except EvalError as error:
        raise ProvctlError(error.at(start).diagnostic()) from None


def _read_policy(record: Value, start: Span) -> Policy:
    if not isinstance(record, Record):
        raise _malformed(f"a policy is a record of rules, but this is {kind_of(record)}", start)
    policy = Policy([], [])
    for name in record.exported_names():
        try:
            _refuse_malformed(name, record)
            policy.rules.append(_rule(name, record))
        except EvalError as error:
            policy.faults.append(error.at(start).diagnostic())
    return policy


def _rule(name: str, policy: Record) -> Rule:
    rule, span = policy.get(name), policy.fields[name].metadata.span
    assert isinstance(rule, Record)
    severity = to_data(rule.lazy("severity")) if rule.has("severity") else "error"
    place = rule.fields["severity"].metadata.value_span() if rule.has("severity") else span
    checks = {key: rule.get(key) for key in _CHECKS if rule.has(key)}
    return Rule(name, _severity(severity, place), checks, span)


def _refuse_malformed(name: str, policy: Record) -> None:
    rule = policy.get(name)
    if isinstance(rule, Record):
        _refuse_unknown_fields(rule)
    checks = [rule.get(key) for key in _CHECKS if rule.has(key)] if isinstance(rule, Record) else []
    if not (checks and all(isinstance(check, Function) for check in checks)):
        hint = "write `{ check = fun config => […] }`, or mark a helper `| not_exported`"
        span = policy.fields[name].metadata.span
        raise _malformed(f"the rule `{name}` has no `check` or `check_object` function", span, hint)


def _refuse_unknown_fields(rule: Record) -> None:
    for key in rule.exported_names():
        if key not in _POLICY_FIELDS:
            error = _malformed(f"`{key}` is not a field of a rule", rule.fields[key].metadata.span)
            hint, error.repairs = suggestion(key, _POLICY_FIELDS)
            error.help = hint or f"a rule has {', '.join(_POLICY_FIELDS)}"
            raise error


def _severity(value: Data, span: Span | None) -> Severity:
    if value == "error":
        return "error"
    if value == "warning":
        return "warning"
    raise _malformed("a severity is 'error or 'warning", span)


def _malformed(message: str, span: Span | None, hint: str | None = None) -> EvalError:
    return EvalError("contract.policy", message, span, help=hint)


def outcome_of(rule: Rule, function: str, argument: Lazy) -> Outcome:
    """Call one function of a rule. For `check_service`, the argument is an array of its two."""
    lookalikes: set[str] = set()
    token = tags_against_strings.set(None if rule.is_built_in else lookalikes)
    try:
        outcome = _collect(rule, Thunk(_start, (rule, function, argument)))
    finally:
        tags_against_strings.reset(token)
    for text in sorted(lookalikes):
        outcome.findings.extend(_tag_comparison(rule, text, has_tags=function == "check"))
    return outcome


def _collect(rule: Rule, result: Lazy) -> Outcome:
    """Each element of a rule's result stands alone, so a faulty field silences only its own."""
    outcome, pending = Outcome([], []), [result]
    while pending:
        try:
            value = pending.pop()
            value = value.force() if isinstance(value, Thunk) else value
            if isinstance(value, list):
                pending += reversed(value)
            else:
                outcome.findings.append(_finding(rule, value))
        except AlreadyReportedError:
            continue
        except EvalError as error:
            outcome.errors.append((rule, error))
    return outcome


def _tag_comparison(rule: Rule, text: str, *, has_tags: bool) -> Iterator[Finding]:
    """A config has tags where an object has strings. A line that tries both forms is right."""
    wrong, right = (f'"{text}"', f"'{text}") if has_tags else (f"'{text}", f'"{text}"')
    span = rule.span
    if span and wrong in (code := span.source.text):
        start = code.find(wrong, span.start if wrong in code[span.start :] else 0)
        span = Span(span.source, start, start + len(wrong))
        if right in code[slice(*span.source.line_bounds(span.line))]:
            return
    message = f"the rule `{rule.id}` compares {wrong} with {right}: a tag never equals a string"
    reason = "the config's enums are tags" if has_tags else "an object has no tags"
    yield Finding(_TAG_COMPARISON, [], message, "warning", f"write {right}: {reason}", span=span)


def _start(frame: Env) -> Value:
    rule, function, argument = frame
    arguments: Any = force(argument) if function == "check_service" else [argument]
    return call_all(rule.checks[function], arguments)


def _finding(rule: Rule, value: Value) -> Finding:
    form = '`{ paths = [["services", "gitea"]], message = "…" }`'
    if not isinstance(value, Record):
        message = f"the rule `{rule.id}` must give an array of findings, but gave {kind_of(value)}"
        raise _malformed(message, rule.span, f"a finding is {form}")
    found = to_data(value)
    assert isinstance(found, dict)
    paths, text, hint = found.get("paths", []), found.get("message"), found.get("help")
    steps = [_steps(path) for path in paths] if isinstance(paths, list) else [None]
    if None in steps or not isinstance(text, str) or not found.keys() <= set(_FINDING_FIELDS):
        message = f"the rule `{rule.id}` gave a finding that is not of the form {form}"
        raise _malformed(
            message, rule.span, "a finding may also have `severity`, `help` and `replace`"
        )
    severity = _severity(found.get("severity", rule.severity), rule.span)
    known = [path for path in steps if path is not None]
    repairs = (_replacement(rule, found["replace"]),) if "replace" in found else ()
    return Finding(rule, known, text, severity, hint if isinstance(hint, str) else None, repairs)


def _replacement(rule: Rule, replace: Data) -> Repair:
    match replace:
        case {"old": str(old), "new": str(new), **rest} if rest in ({}, *_SAFETIES):
            return Respell(old, new, bool(rest.get("safe")))
    message = f'the rule `{rule.id}` gave a `replace` that is not `{{ old = "…", new = "…" }}`'
    raise _malformed(message, rule.span, "it may also have `safe = true`")


def _steps(path: Data) -> FieldPath | None:
    steps = (
        [step for step in path if isinstance(step, str | int)] if isinstance(path, list) else None
    )
    return tuple(steps) if steps is not None and steps == path else None
