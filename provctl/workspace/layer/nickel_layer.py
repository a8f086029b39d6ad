"""A Nickel file as a layer: its values, its locks, and what its own contracts demand."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from provctl.check.by_evaluator import sound_value
from provctl.check.nickel_input import NickelInput
from provctl.check.own_file import is_ignored
from provctl.core.data import FAULTY
from provctl.core.source import Source
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.pending_contracts import PendingContracts
from provctl.lang.runtime.records import DEFAULT, FORCE, Field, Record
from provctl.lang.runtime.values import UNSET, Thunk, Unset, force
from provctl.workspace.layer.data_layer import file_layers
from provctl.workspace.layer.value import Annotation, Layer

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Lazy, Value
    from provctl.workspace.layer.computed import FinalRecord
    from provctl.workspace.read.extends import WorkspaceFile


def nickel_layers(loaded: WorkspaceFile, final: FinalRecord) -> list[Layer]:
    """The file itself and its section for the mode."""
    assert isinstance(loaded.content, Record)
    file = NickelFile(loaded.source, loaded.content, final)
    layers = file_layers(final.platform, final.modes, file, loaded.file, final.mode)
    sections = {layer.prefix for layer in layers[1:]}

    def annotated(layer: Layer) -> Layer:
        def owns(path: FieldPath) -> bool:
            return path[:2] == layer.prefix if layer.prefix else path[:2] not in sections

        def own(paths: list[FieldPath]) -> tuple[FieldPath, ...]:
            return tuple(filter(None, map(result_path, filter(owns, paths))))

        demands = [
            one._replace(path=result_path(one.path)) for one in file.demands if owns(one.path)
        ]
        failures = [
            file.fault(one).replace(steps=result_path(one)) for one in file.errors if owns(one)
        ]
        return replace(
            layer,
            locks=own(file.locks),
            helpers=own(file.helpers),
            demands=(*demands,),
            failures=(*failures,),
        )

    return [annotated(layer) for layer in layers]


class NickelFile(NickelInput):
    """A Nickel file's own settings, with each field evaluated against the final record."""

    def __init__(self, source: Source, record: Record, final: FinalRecord) -> None:
        super().__init__(source)
        self.locks: list[FieldPath] = []
        self.helpers: list[FieldPath] = []  # `not_exported` fields, which only other fields read
        self.demands: list[Annotation] = []
        self.faults: list[Diagnostic] = []
        self._final = final
        self.data = self.read(record)

    def read(self, lazy: Lazy, path: FieldPath = ()) -> Tree:
        """Nickel imports YAML's `0400` as 400. As a setting, that is the fault that it is there."""
        value = super().read(lazy, path)
        if type(value) is not int or path[:-1] not in self._imported:
            return value
        text = self.text_at(path) or ""
        if not (re.fullmatch("[-+]?0[0-9]+", text) and int(text) == value):
            return value
        from provctl.formats.yaml.build import leading_zero_fault

        place = self.locate(path).value
        fault = leading_zero_fault(text, path)
        self.faults.append(fault.replace(span=place, steps=result_path(path)))
        return FAULTY

    def read_record(self, record: Record, path: FieldPath) -> Tree:
        if any(isinstance(step, int) for step in path):
            return super().read_record(record, path)
        context = self._context(path) or record
        data: dict[str, Tree] = {}
        for name, field in record.fields.items():
            if not (_is_contract_default(field) or (not path and is_ignored(name))):
                self._read_field(data, field, context, (*path, name))
        return data

    def _read_field(
        self, data: dict[str, Tree], field: Field, context: Record, path: FieldPath
    ) -> None:
        name = str(path[-1])
        self.note_field(field.metadata, path)
        if field.metadata.not_exported:
            self.helpers.append(path)
        elif len(path) == 2 and path[0] == "modes" and not self._final.is_active(name):
            data[name] = {}
        elif isinstance(field.value, Unset):
            self._demand(field, context, path, met=False)
        else:
            data[name] = self._read_value(field, context, path)
            if field.metadata.priority == FORCE:
                self.locks.append(path)

    def _read_value(self, field: Field, context: Record, path: FieldPath) -> Tree:
        name = str(path[-1])
        checked: Lazy = Thunk(lambda _: field.evaluate(context, name), None)
        if field.contracts is None:
            return self.read(checked, path)
        met = _passes(checked)
        self._demand(field, context, path, met=met)
        raw = Field(field.value, field.metadata)
        return self.read(
            checked if met else Thunk(lambda _: raw.evaluate(context, name), None), path
        )

    def _demand(self, field: Field, context: Record, path: FieldPath, *, met: bool) -> None:
        try:
            pending = field.contracts
            resolved = (
                pending.resolve(context, str(path[-1]))
                if isinstance(pending, PendingContracts)
                else []
            )
        except EvalError as error:
            self.errors[path] = error
            return
        own = [
            contract
            for contract, label in resolved
            if not (label.span and label.span.source.shipped)
        ]
        is_own = field.metadata.span is not None and not field.metadata.span.source.shipped
        required = field.value is UNSET and is_own and not field.metadata.optional
        self.demands.append(Annotation(path, own, required, met))

    def _context(self, path: FieldPath) -> Record | None:
        """The final record at a path of this file, if there is one."""
        if path == ("modes",):
            return None
        value: Value = self._final.record
        try:
            for step in result_path(path):
                value = value.get(str(step)) if isinstance(value, Record) else None
        except EvalError:
            return None
        return value if isinstance(value, Record) else None


def result_path(path: FieldPath) -> FieldPath:
    """A path of a file as a path of the result."""
    if path[:1] == ("mode",):
        return ("mode_name",)
    return path[2:] if path[:1] == ("modes",) else path


def _passes(checked: Lazy) -> bool:
    """Whether a value meets its contracts. A record's fields have their own turn."""
    try:
        return isinstance(force(checked), Record) or not isinstance(sound_value(checked), Unset)
    except EvalError:
        return False


def _is_contract_default(field: Field) -> bool:
    """provctl's own defaults lie below the mode, also when a file applies our contracts itself."""
    span = field.metadata.span
    return field.metadata.priority == DEFAULT and span is not None and span.source.shipped
