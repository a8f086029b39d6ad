"""One contract, ready to check any number of inputs."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from provctl.check import by_evaluator
from provctl.check import shapes as s
from provctl.check.compiled import Compiler
from provctl.check.compiled_scalars import Refused
from provctl.check.shape_of import Describer
from provctl.core.data import FAULTY, format_path, value_at
from provctl.lang.beyond import DOUBT
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.values import UNSET, Unset

if TYPE_CHECKING:
    from collections.abc import Iterable

    from provctl.check.blame_messages import Fault
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Value


class Checked(NamedTuple):
    """`tree` has its defaults and tags. `faulty` lists the paths at which it cannot be trusted."""

    tree: Tree
    diagnostics: list[Diagnostic]
    faulty: list[FieldPath]


class Checker:
    """`noun` is what messages call the whole input."""

    def __init__(self, contract: Value, noun: str = "the document") -> None:
        self.describer = Describer()
        self.shape = self.describer.shape(contract)
        self._noun = noun
        self._compiler = Compiler()

    def accepted(self, value: Tree, shape: s.Shape) -> Tree | Unset:
        """The value with its defaults and tags, if the fast path vouches for it."""
        try:
            return self._compiler.accept(shape)(value)
        except (Refused, EvalError):
            return UNSET

    def check(
        self,
        input: Input,
        at: FieldPath = (),
        shape: s.Shape | None = None,
        *,
        partial: bool = False,
    ) -> Checked:
        """Check the value `at` a path against the contract, or against one of its parts.

        A `partial` value may lack required fields.
        """
        shape = shape or self.shape
        tree = self.accepted(value_at(input.data, at), shape)
        if isinstance(tree, Unset):
            from provctl.check.sound_parts import sound_parts

            known = sound_parts(self._compiler, shape, value_at(input.data, at))
            return self.diagnose(input, at, shape, known, partial=partial)
        return Checked(tree, [], [])

    def diagnose(
        self,
        input: Input,
        at: FieldPath,
        shape: s.Shape,
        known: by_evaluator.Partly,
        *,
        partial: bool,
    ) -> Checked:
        """`check` by the evaluator, of all that is not `known`."""
        from provctl.check.blame_messages import MISSING, BlameTranslator
        from provctl.check.causes import advice_warnings, explained

        value = value_at(input.data, at)

        def shape_at(path: FieldPath) -> s.Shape:
            is_inside = path[: len(at)] == at
            return (
                shape.at(path[len(at) :], value) if is_inside else self.shape.at(path, input.data)
            )

        tree, errors, warnings = by_evaluator.check(shape.contracts, value, at, known)
        explainer = BlameTranslator(self.describer, input, shape_at, self._noun)
        faults = [fault for fault, _ in explained(errors, explainer)]
        meant = [fault.meant for fault in faults if fault.meant]
        # A field that is missing because it is misspelt or misplaced is one fault, not two.
        excused = {path[:length] for path in meant for length in range(len(path) + 1)}
        diagnostics = _each_once(
            fault
            for fault in faults
            if fault.diagnostic.code != MISSING
            or not (partial or fault.diagnostic.steps in excused)
        )
        for origin, contract in warnings:
            if isinstance(unchecked := self.describer.shape(contract), s.Unchecked):
                diagnostics.append(explainer.warning(origin.path, unchecked))
        if DOUBT in warnings:
            diagnostics += advice_warnings(shape, at, errors, explainer)
        faulty = [fault.diagnostic.steps for fault in faults] + meant
        return Checked(tree, list(dict.fromkeys(diagnostics)), faulty)


def _each_once(faults: Iterable[Fault]) -> list[Diagnostic]:
    """One for each mistake in the text, even if YAML aliases lead to it by several paths."""
    seen: dict[object, Diagnostic] = {}
    for diagnostic, _ in faults:
        parent = format_path(diagnostic.steps[:-1])
        reason = diagnostic.message.replace(parent, "", 1)
        seen.setdefault((diagnostic.span, diagnostic.code, reason), diagnostic)
    return list(seen.values())


def with_faulty(tree: Tree, paths: Iterable[FieldPath]) -> Tree:
    """A copy with FAULTY at each path, or at the first step of it that leads nowhere."""
    by_step: dict[str | int, list[FieldPath]] = {}
    for path in paths:
        if not path:
            return FAULTY
        by_step.setdefault(path[0], []).append(path[1:])
    if isinstance(tree, dict):
        named = {step: rest for step, rest in by_step.items() if isinstance(step, str)}
        return tree | {step: with_faulty(tree.get(step), rest) for step, rest in named.items()}
    if isinstance(tree, list):
        return [with_faulty(item, by_step.get(index, ())) for index, item in enumerate(tree)]
    return FAULTY if by_step else tree
