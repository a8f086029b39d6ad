"""Runs rules, built in or from a team's policies, over a checked config."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Span
from provctl.core.spelling import did_you_mean
from provctl.lang.convert import AlreadyReportedError, from_data, to_data
from provctl.lang.runtime.display import kind_of
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.functions import call
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import Function, Thunk, force

if TYPE_CHECKING:
    from provctl.core.data import Data, FieldPath
    from provctl.core.diagnostics import Diagnostic, Severity
    from provctl.files.disk import File
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Lazy, Value
    from provctl.workspace.platform import Platform

_RULE_FIELDS = ("check", "doc", "severity")
_FINDING_FIELDS = ("paths", "message", "severity", "help")


class Rule(NamedTuple):
    id: str
    severity: Severity
    check: Value
    span: Span | None

    @property
    def is_built_in(self) -> bool:
        return self.span is not None and self.span.source.shipped


class Finding(NamedTuple):
    rule: Rule
    paths: list[FieldPath]
    message: str
    severity: Severity
    help: str | None


class Policy(NamedTuple):
    """A malformed rule is among the `faults`, and does not keep the others from running."""

    rules: list[Rule]
    faults: list[Diagnostic]


class Rulebook:
    """Loads each file of rules once."""

    def __init__(self, platform: Platform) -> None:
        self.session = platform.session
        self.built_in = shipped_rules(platform, "contracts/rules.ncl")
        self._policies: dict[str, Policy] = {}

    def policy(self, file: File) -> Policy:
        """Raises ProvctlError if the file is no record."""
        if file.real not in self._policies:
            start = Span(self.session.files.read(file), 0, 0)
            try:
                self._policies[file.real] = _policy(self.session.load_file(file), start)
            except EvalError as error:
                raise ProvctlError(error.at(start).diagnostic()) from None
        return self._policies[file.real]


def shipped_rules(platform: Platform, relative: str) -> list[Rule]:
    record = platform.load(relative)
    assert isinstance(record, Record)
    return [_rule(name, record) for name in record.exported_names()]


def _policy(record: Value, start: Span) -> Policy:
    if not isinstance(record, Record):
        raise _malformed(f"a policy is a record of rules, but this is {kind_of(record)}", start)
    policy = Policy([], [])
    for name in record.exported_names():
        try:
            policy.rules.append(_rule(name, record))
        except EvalError as error:
            policy.faults.append(error.at(start).diagnostic())
    return policy


def _rule(name: str, policy: Record) -> Rule:
    rule, span = policy.get(name), policy.fields[name].metadata.span
    if isinstance(rule, Record):
        _refuse_unknown_fields(rule)
    if not (
        isinstance(rule, Record) and rule.has("check") and isinstance(rule.get("check"), Function)
    ):
        hint = "write `{ check = fun config => […] }`, or mark a helper `| not_exported`"
        raise _malformed(f"the rule `{name}` has no `check` function", span, hint)
    severity = to_data(rule.lazy("severity")) if rule.has("severity") else "error"
    place = rule.fields["severity"].metadata.value_span() if rule.has("severity") else span
    return Rule(name, _severity(severity, place), rule.get("check"), span)


def _refuse_unknown_fields(rule: Record) -> None:
    for key in rule.exported_names():
        if key not in _RULE_FIELDS:
            hint = did_you_mean(key, _RULE_FIELDS) or "a rule has check, doc and severity"
            span = rule.fields[key].metadata.span
            raise _malformed(f"`{key}` is not a field of a rule", span, hint)


def _severity(value: Data, span: Span | None) -> Severity:
    if value == "error":
        return "error"
    if value == "warning":
        return "warning"
    raise _malformed("a severity is 'error or 'warning", span)


def _malformed(message: str, span: Span | None, hint: str | None = None) -> EvalError:
    return EvalError("contract.policy", message, span, help=hint)


def run_rules(rules: list[Rule], tree: Tree) -> tuple[list[Finding], list[tuple[Rule, EvalError]]]:
    """The findings, and the errors in the rules themselves."""
    config = from_data(tree)
    findings: list[Finding] = []
    errors: list[tuple[Rule, EvalError]] = []
    for rule in rules:
        # Each element of a rule's result stands alone, so a faulty field silences only its own.
        pending: list[Lazy] = [Thunk(_start, (rule.check, config))]
        while pending:
            try:
                value = force(pending.pop())
                if isinstance(value, list):
                    pending += reversed(value)
                else:
                    findings.append(_finding(rule, value))
            except AlreadyReportedError:
                continue
            except EvalError as error:
                errors.append((rule, error))
    return findings, errors


def _start(arguments: tuple[Value, Lazy]) -> Value:
    return call(arguments[0], arguments[1])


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
        raise _malformed(message, rule.span, "a finding may also have `severity` and `help`")
    severity = _severity(found.get("severity", rule.severity), rule.span)
    known = [path for path in steps if path is not None]
    return Finding(rule, known, text, severity, hint if isinstance(hint, str) else None)


def _steps(path: Data) -> FieldPath | None:
    steps = (
        [step for step in path if isinstance(step, str | int)] if isinstance(path, list) else None
    )
    return tuple(steps) if steps is not None and steps == path else None
