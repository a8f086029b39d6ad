"""Collects what a schema says that cannot be honoured, so that one run reports it all."""

import shlex
from collections.abc import Collection

from provctl.core.data import FieldPath, format_path
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError, in_file_order
from provctl.core.spelling import did_you_mean
from provctl.schema.importing import dialects
from provctl.schema.importing.constraints import Broken
from provctl.schema.importing.nickel_printer import comment
from provctl.schema.importing.references import REFERENCES
from provctl.schema.importing.schema_node import SchemaNode

_CEL = "x-kubernetes-validations"
_IGNORABLE = (
    *(_CEL, "pattern", "patternProperties", "$schema", *REFERENCES),
    *("unevaluatedItems", "unevaluatedProperties"),
)


def screen(schema: SchemaNode) -> list[ProvctlError]:
    """The keywords that no contract can stand for."""
    found = []
    declared = schema.keyword("$schema")
    # For checking, the keywords of all drafts are the best guess at an unknown dialect.
    if declared and not schema.for_checking and not dialects.named(str(declared.data)):
        message = f"`$schema` names `{declared.data}`, a dialect that cannot be imported"
        hint = "drafts 4, 6, 7, 2019-09 and 2020-12 can"
        found.append(declared.fault("import.unsupported-keyword", message, hint))
    if schema.dialect.kubernetes and (reference := schema.get("$ref")):
        found.append(
            reference.fault("import.invalid-schema", "a CRD's schema may not have a `$ref`")
        )
    if (keyword := schema.keyword(_CEL)) and keyword.data != []:
        reason = "its rules are in CEL, which `validate --contract` runs on the CRD"
        found.append(
            keyword.fault("import.unsupported-keyword", f"`{_CEL}` cannot be imported: {reason}")
        )
    return found


def broken(errors: list[ProvctlError]) -> Broken:
    """What stands for these faults of one schema, until a value reaches it."""
    faults = [_with_way_out(fault) for error in errors for fault in error.diagnostics]
    causes = "; ".join(f"{fault.message} ({fault.span})" for fault in faults)
    hint = "\n".join(fault.help for fault in faults if fault.help)
    return Broken(faults[0].code, f"the schema cannot judge this: {causes}", hint or None)


def _keyword(fault: Diagnostic) -> str:
    """The word for `--ignore` that covers a fault, if there is one."""
    if not fault.code.startswith(("import.unsupported-", "import.external-", "import.broken-")):
        return ""
    if fault.code.endswith("-ref"):
        return "$ref"
    is_key = fault.message.startswith("`patternProperties`")
    return "patternProperties" if is_key else str(fault.steps[-1])


def _with_way_out(fault: Diagnostic) -> Diagnostic:
    if (word := _keyword(fault)) not in _IGNORABLE:
        return fault
    way_out = f"make a contract without it: provctl import --ignore {shlex.quote(word)} FILE"
    return fault.replace(help=f"{fault.help}; or {way_out}" if fault.help else way_out)


class Refusals:
    """An `ignored` keyword that cannot be honoured is left unchecked, and not refused."""

    def __init__(self, ignored: Collection[str]) -> None:
        for word in ignored:
            if word not in _IGNORABLE:
                hint = did_you_mean(word, _IGNORABLE) or f"it takes {', '.join(_IGNORABLE)}"
                raise UsageError(f"--ignore does not take `{word}`", hint)
        self._ignored = {*ignored, *["patternProperties"] * ("pattern" in ignored)}
        self._faults: list[Diagnostic] = []
        self._unchecked: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []  # of words that check nothing in their draft

    def add(self, error: ProvctlError) -> None:
        for fault in error.diagnostics:
            if _keyword(fault) in self._ignored:
                self._unchecked.append(fault)
            else:
                self._faults.append(_with_way_out(fault))

    def raise_any(self) -> None:
        if self._faults:
            raise ProvctlError(*in_file_order(self._faults))

    def unchecked(self) -> list[FieldPath]:
        return [fault.steps for fault in in_file_order(self._unchecked)]

    def comment(self) -> str:
        """The head of the generated source, if anything was left unchecked."""
        left = in_file_order(self._unchecked + self.warnings)
        places = [f"- {format_path(fault.steps)}" for fault in left]
        heading = "These keywords of the schema are left unchecked:"
        return comment("\n".join([heading, *places])) + "\n" if places else ""
