"""Runs the cases of `*.test.yaml` files against the policies that they list."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from provctl.api.load import confined_file
from provctl.api.pipeline import judge
from provctl.check.inputs import Part
from provctl.check.own_file import OwnValue, read_own_file
from provctl.check.rule_runs import run_object_rules
from provctl.check.rules import load_policy
from provctl.core.diagnostics import Diagnostic, ProvctlError, Related, has_errors, in_file_order
from provctl.core.source import Source, Span
from provctl.core.spelling import did_you_mean
from provctl.files import find
from provctl.lang.watchdog import guarded
from provctl.workspace.judge.findings import as_diagnostic, at_own_span, rule_error
from provctl.workspace.resolver import Resolver

if TYPE_CHECKING:
    from provctl.api.options import Options
    from provctl.check.rules import Rule
    from provctl.lang.session import Session

CONTRACT = "contracts/policy_test.ncl"


class Tested(NamedTuple):
    diagnostics: list[Diagnostic]
    cases: int


class _Result(NamedTuple):
    """The findings of the rules under test, and what else there is to say about a case."""

    fired: list[tuple[Rule, Diagnostic]]
    faults: list[Diagnostic]


def run_tests(paths: Sequence[str], options: Options) -> Tested:
    diagnostics: list[Diagnostic] = []
    files = find.policy_tests(paths, diagnostics)
    run = _Run(options)
    for path in files:
        try:
            diagnostics += run.file(path)
        except ProvctlError as error:
            diagnostics += error.diagnostics
            run.is_whole = False
    return Tested(in_file_order(diagnostics + run.unfired()), run.cases)


class _Run:
    def __init__(self, options: Options) -> None:
        self.cases = 0
        self.is_whole = True
        self._options = options
        self._session: Session = options.validating_session()
        self._has_fired: dict[tuple[str, Span | None], bool] = {}

    def file(self, path: str) -> list[Diagnostic]:
        """Raises ProvctlError if the file, or a policy, is at fault."""
        files = self._session.files
        with guarded(self._options.timeout, Span(Source(path, ""), 0, 0)):
            root, faults = read_own_file(confined_file(path, files), files, CONTRACT)
            if has_errors(faults):
                raise ProvctlError(*faults)
            listed = [entry.find(files) for entry in root.strings("policies")]
            policies = [load_policy(file, self._session) for file in dict.fromkeys(listed)]
            resolver = Resolver(self._session, policies=listed)
        if malformed := [fault for policy in policies for fault in policy.faults]:
            raise ProvctlError(*malformed)
        rules = [rule for policy in policies for rule in policy.rules]
        self._has_fired = {_key(rule): False for rule in rules} | self._has_fired
        for index in range(len(root.at("cases").value)):
            case = root.at("cases", index)
            self.cases += 1
            with guarded(self._options.timeout, case.at("name").span):
                faults += self._case(case, rules, resolver)
        return faults

    def _case(self, case: OwnValue, rules: list[Rule], resolver: Resolver) -> list[Diagnostic]:
        if ("workspace" in case.value) == ("object" in case.value):
            message = "a case has either a `workspace` or an `object`"
            return [case.at("name").fault("contract.value", message, "give it one of them")]
        is_object = "object" in case.value
        fired, faults = (
            _of_object(case, rules) if is_object else _of_workspace(case, rules, resolver)
        )
        self._has_fired |= {_key(rule): True for rule, _ in fired}
        if has_errors(faults):  # a rule is silent about a faulty field, which would prove nothing
            self.is_whole = False
            return faults
        return faults + _differences(case, rules, fired)

    def unfired(self) -> list[Diagnostic]:
        hint = "add a case that breaks it, so that you know that it works"
        return [
            Diagnostic("test.unfired", f"no case fires `{id}`", span, help=hint, severity="warning")
            for (id, span), has_fired in self._has_fired.items()
            if self.is_whole and not has_fired
        ]


def _key(rule: Rule) -> tuple[str, Span | None]:
    return rule.id, rule.span


def _of_object(case: OwnValue, rules: list[Rule]) -> _Result:
    findings, errors = run_object_rules(rules, [case.at("object").value])
    fired = [
        (one.rule, case.at("object", *one.paths[0][1:]).fault("", one.message, None))
        for one in findings
        if not one.span
    ]
    remarks = [at_own_span(one) for one in findings if one.span]
    return _Result(fired, remarks + [rule_error(*one) for one in errors])


def _of_workspace(case: OwnValue, rules: list[Rule], resolver: Resolver) -> _Result:
    """What the other rules find is not the test's concern."""
    written = Part(case.input, (*case.path, "workspace"))
    result, tested = judge(resolver, case.file, None, written).resolution, set(map(_key, rules))
    fired = [
        (one.rule, as_diagnostic(one, result.stack))
        for one in result.standing
        if _key(one.rule) in tested
    ]
    remarks = [at_own_span(one) for one in result.standing if one.span]
    errors = [one for one in result.diagnostics if one.severity == "error"]
    return _Result(fired, remarks + [one for one in errors if not one.code.startswith("rule.")])


def _differences(
    case: OwnValue, rules: list[Rule], fired: list[tuple[Rule, Diagnostic]]
) -> list[Diagnostic]:
    name, ids = case.value["name"], [rule.id for rule in rules]
    expected = {entry.value: entry for entry in case.strings("expect")}
    found = {rule.id: finding for rule, finding in reversed(fired)}
    faults = []
    for id in [one for one in expected if one not in found]:
        message, hint = f"{name}: `{id}` does not fire", None
        if id not in ids:
            message = f"{name}: the listed policies have no rule `{id}`"
            hint = did_you_mean(id, ids) or f"they have {', '.join(ids) or 'none'}"
        faults.append(expected[id].fault("test.failed", message, hint))
    for id in [one for one in found if one not in expected]:
        fault = case.at("expect").fault("test.failed", f"{name}: `{id}` fires too", None)
        related = [Related(found[id].message, span) for span in [found[id].span] if span]
        faults.append(fault.replace(related=(*related,)))
    return faults
