"""Checks data with the evaluator, reading each leaf on its own so that no fault hides another."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from provctl.core.data import FAULTY
from provctl.lang.convert import (
    AlreadyReportedError,
    NickelString,
    check_nesting,
    from_input,
    not_data,
)
from provctl.lang.runtime import recovery
from provctl.lang.runtime.contracts import apply_each
from provctl.lang.runtime.data_origin import DataOrigin
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import UNSET, DataString, Tag, Thunk, Unset, force

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Lazy, Value


class Evaluated(NamedTuple):
    """`tree` has defaults filled in, and FAULTY for each value that could not be had."""

    tree: Tree
    errors: list[EvalError]
    warnings: list[tuple[DataOrigin, Value]]


class Partly(dict[str | int, "Tree | Partly"]):
    """Those fields or items of a value that are checked already, in whole or in part."""


_NOTHING = Partly()


def check(
    contracts: Sequence[Lazy], data: Tree, path: FieldPath = (), known: Partly = _NOTHING
) -> Evaluated:
    """`path` is where the data stands in its input."""
    value = from_input(data, DataOrigin(None, path))
    labelled = [(contract, BlameLabel(None)) for contract in contracts]
    return explore(Thunk(lambda _: apply_each(labelled, value), None), path, known)


def explore(value: Lazy, path: FieldPath = (), known: Partly = _NOTHING) -> Evaluated:
    """Evaluate all of a value, and collect what fails."""
    walk = _Walk()
    token = recovery.active.set(walk.recovery)
    try:
        tree = walk.visit(value, path, known)
        walk.visit_hidden_parts()
    finally:
        recovery.active.reset(token)
    errors = [one for one in walk.recovery.errors if not isinstance(one, AlreadyReportedError)]
    return Evaluated(tree, errors, walk.recovery.warnings)


def sound_value(value: Lazy) -> Tree | Unset:
    """The whole value, or UNSET if there is anything to say about it."""
    tree, errors, warnings = explore(value)
    return UNSET if errors or warnings else tree


def as_tree(value: Lazy) -> Tree:
    tree, errors, _ = explore(value)
    if errors:
        raise errors[0]
    return tree


def scalar(value: Value, path: FieldPath) -> Tree:
    """A value that is neither a record nor an array, as plain data."""
    if isinstance(value, str):
        return str(value) if isinstance(value, DataString) else NickelString(value)
    if value is None or isinstance(value, int | Fraction | Tag):
        return value
    raise not_data(value, path)


class _Walk:
    def __init__(self) -> None:
        self.recovery = recovery.Recovery()
        self.failed: set[FieldPath] = set()

    def visit(self, lazy: Lazy, path: FieldPath, known: Tree | Partly = _NOTHING) -> Tree:
        if not isinstance(known, Partly):
            return known
        check_nesting(path)
        try:
            value = force(lazy)
            if not isinstance(value, Record | list):
                return scalar(value, path)
        except EvalError as error:
            error.origin = error.origin or DataOrigin(None, path)
            self.recovery.errors.append(error.with_traceback(None))
            self.failed.add(path)
            if DataOrigin(None, path) not in self.recovery.progress:
                return FAULTY
            value = self.recovery.progress.pop(DataOrigin(None, path))
        if isinstance(value, list):
            return [
                self.visit(item, (*path, index), known.get(index, _NOTHING))
                for index, item in enumerate(value)
            ]
        assert isinstance(value, Record)
        return self.visit_record(value, path, known)

    def visit_record(self, record: Record, path: FieldPath, known: Partly) -> Tree:
        tree = {}
        for name in record.names():
            metadata = record.fields[name].metadata
            if not metadata.not_exported:
                tree[name] = self.visit(record.lazy(name), (*path, name), known.get(name, _NOTHING))
            elif record.origin and metadata.span is None:
                self.visit(record.lazy(name), (*path, name))  # the input set it, so it is checked
        return tree

    def visit_hidden_parts(self) -> None:
        """Look into the parts that a custom contract had checked before it failed as a whole."""
        for origin in list(self.recovery.progress):
            path = origin.path
            is_hidden = any(path[:length] in self.failed for length in range(len(path)))
            if is_hidden and origin.document is None and origin in self.recovery.progress:
                self.visit(self.recovery.progress.pop(origin), path)
