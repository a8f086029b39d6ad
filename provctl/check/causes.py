"""Finds the faults behind a verdict that was given all at once, such as that of a union.

A test of `contracts/jsonschema.ncl` that fails names the tests inside it. The evaluator runs
those again, each on its own part of the data, so this module judges nothing itself.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from provctl.check import by_evaluator, wording
from provctl.check import shapes as s
from provctl.check.best_branch import Cause, best, is_suggestive, rejected
from provctl.check.blame_messages import MISSING, BlameTranslator, Fault
from provctl.core.data import part_of, value_at
from provctl.lang.beyond import Advice
from provctl.lang.runtime import recovery
from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.contracts import AnyOf, Declared
from provctl.lang.runtime.data_origin import CONTRACT_ITSELF
from provctl.lang.runtime.records import Field, Record
from provctl.lang.runtime.values import UNSET, Variant, force, peek

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.check.shape_of import Describer
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.runtime.errors import EvalError
    from provctl.lang.runtime.values import Lazy


def explained(
    errors: list[EvalError], explainer: BlameTranslator
) -> list[tuple[Fault, Advice | None]]:
    """The faults behind some errors, each with the advice that it goes against."""
    finder = _CauseFinder(explainer.describer, explainer.input)
    return [
        (fault, cause.advice)
        for error in dict.fromkeys(errors)
        for cause in finder.causes(error)
        for fault in _knowing(cause, explainer).explain(cause.error)
    ]


def advice_warnings(
    shape: s.Shape, at: FieldPath, errors: list[EvalError], explainer: BlameTranslator
) -> list[Diagnostic]:
    """What would fail, besides `errors`, if advice were enforced."""
    input, known = explainer.input, {error.origin for error in errors}
    with _heeding_advice():
        strict = by_evaluator.check(shape.contracts, value_at(input.data, at), at).errors
        faults = explained([one for one in strict if one.origin not in known], explainer)
    warnings = []
    for (fault, _), advice in faults:
        # What is not written is a default of the schema's own.
        if fault.code == MISSING or input.locate(fault.steps).exact:
            hint = "; ".join(filter(None, [fault.help, advice.reason if advice else None]))
            code = advice.code if advice else fault.code
            warnings.append(fault.replace(code=code, help=hint or None, severity="warning"))
    return warnings


def _knowing(cause: Cause, outer: BlameTranslator) -> BlameTranslator:
    """A translator that also knows the shape of the test which found a cause."""
    if cause.within is None:
        return outer
    top, shape = cause.within

    def shape_at(path: FieldPath) -> s.Shape:
        if path[: len(top)] != top:
            return outer.contract_at(path)
        return shape.at(path[len(top) :], value_at(outer.data, top))

    return BlameTranslator(outer.describer, outer.input, shape_at, outer.noun)


@contextmanager
def _heeding_advice() -> Iterator[None]:
    token = recovery.heeding.set(True)
    try:
        yield
    finally:
        recovery.heeding.reset(token)


class _CauseFinder:
    def __init__(self, describer: Describer, input: Input) -> None:
        self._describer = describer
        self._input = input
        # Recursive unions meet the same value by many ways. Each test is kept, so its id holds.
        self._known: dict[tuple[int, FieldPath, bool], tuple[Lazy, list[Cause]]] = {}

    def causes(self, error: EvalError) -> list[Cause]:
        """What to report for an error: never nothing, and mostly the error itself."""
        path = error.origin.path if error.origin else ()
        rejection = error.rejection if isinstance(error, BlameError) else None
        shape = self._describer.shape(rejection.contract) if rejection else s.ANYTHING
        whole = Cause(error, path, value_at(self._input.data, path), shape)
        return (self._behind(whole) if self._is_about_input(whole) else None) or [whole]

    def _is_about_input(self, cause: Cause) -> bool:
        origin, rejection = cause.error.origin, cause.rejection
        if not (origin and rejection) or origin.document or origin is CONTRACT_ITSELF:
            return False
        if isinstance(cause.value, dict | list):
            return recovery.origin_of(rejection.value) == origin
        return peek(rejection.value) == cause.value

    def _behind(self, whole: Cause) -> list[Cause]:
        contract = whole.rejection and whole.rejection.contract
        if isinstance(contract, Advice):
            inner = self._failures(contract.test, whole.path)
            return [one._replace(advice=one.advice or contract) for one in inner]
        if isinstance(contract, AnyOf):
            # Its own message lists the alternatives, which for most scalars is all there is to say.
            found = self._union(contract.contracts, whole)
            is_inside = isinstance(whole.value, dict | list) and all(one.fits for one in found)
            is_better = is_inside or any(map(is_suggestive, found))
            return found if is_better or not wording.expected(whole.shape) else []
        description = contract.description if isinstance(contract, Declared) else None
        if not isinstance(description, Variant):
            return []
        argument: Any = force(description.argument)
        match description.name:
            case "Union":
                return self._union(argument, whole)
            case "Parts":
                return self._parts(_forced(argument), whole)
            case "Fields":
                return [self._fields(argument, whole)]
        return []

    def _union(self, tests: list[Lazy], whole: Cause) -> list[Cause]:
        branches = [self._failures(test, whole.path) for test in tests]
        if not all(branches):  # several passed, which advice may tell apart
            with _heeding_advice():
                branches = [self._failures(test, whole.path) for test in tests]
        return best(branches, whole, self._describer) if branches and all(branches) else []

    def _parts(self, parts: list[Any], whole: Cause) -> list[Cause]:
        """Of a record with another tag only the scalars, or a large union would take minutes."""
        tests = [(part.get("test"), (*whole.path, part.get("step"))) for part in parts]
        is_deep = {
            path: isinstance(part_of(whole.value, path[-1]), dict | list) for _, path in tests
        }
        flat = [
            one for test, path in tests if not is_deep[path] for one in self._failures(test, path)
        ]
        if any(one.is_other_tag and not one.advice for one in flat):
            return flat
        return flat + [
            one for test, path in tests if is_deep[path] for one in self._failures(test, path)
        ]

    def _fields(self, names: Record, whole: Cause) -> Cause:
        """As the refusal of a record contract, for which there are hints."""
        unknown, known, missing = [
            _forced(names.get(key)) for key in ("unknown", "known", "missing")
        ]
        contract = Record({name: Field(UNSET) for name in known}, open=not unknown)
        cause = rejected(whole, contract, self._describer)
        assert cause.rejection
        cause.rejection.extra, cause.rejection.missing = unknown, missing
        return cause._replace(within=(whole.path, cause.shape))

    def _failures(self, lazy: Lazy, path: FieldPath) -> list[Cause]:
        test = force(lazy)
        key = id(test), path, recovery.heeding.get()
        if key not in self._known:
            shape = self._describer.shape(test)
            if shape.find(s.Secret) and (place := self._input.locate(path)).exact:
                place.value.source.secrets.add(place.value[1:])  # no shape shows it from outside
            errors = by_evaluator.check([test], value_at(self._input.data, path), path).errors
            found = [one for error in dict.fromkeys(errors) for one in self.causes(error)]
            self._known[key] = (
                test,
                [one._replace(within=one.within or (path, shape)) for one in found],
            )
        return self._known[key][1]


def _forced(array: Any) -> list[Any]:
    return [force(item) for item in array]
