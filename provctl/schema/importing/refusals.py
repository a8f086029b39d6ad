"""Collects what a schema says that cannot be honoured, so that one run reports it all."""

import shlex
from collections.abc import Collection

from provctl.core.data import FieldPath, format_path
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError, in_file_order
from provctl.core.spelling import did_you_mean
from provctl.schema.importing import dialects
from provctl.schema.importing.nickel_printer import comment
from provctl.schema.importing.references import SchemaNode

_UNSUPPORTED = {
    "$dynamicRef": "its target depends on the way by which it is reached",
    "$recursiveRef": "its target depends on the way by which it is reached",
    "x-kubernetes-validations": "its rules are in CEL, which `validate --contract` runs on the CRD",
}
# Leaving out one of these does not change what the keywords beside it mean.
_IGNORABLE = (*_UNSUPPORTED, "pattern", "unevaluatedItems", "unevaluatedProperties")


class Refusals:
    """An `ignored` keyword that cannot be honoured is left unchecked, and not refused."""

    def __init__(self, ignored: Collection[str]) -> None:
        for word in ignored:
            if word not in _IGNORABLE:
                hint = did_you_mean(word, _IGNORABLE) or f"it takes {', '.join(_IGNORABLE)}"
                raise UsageError(f"--ignore does not take `{word}`", hint)
        self._ignored = ignored
        self._faults: list[Diagnostic] = []
        self._unchecked: list[Diagnostic] = []

    def screen(self, schema: SchemaNode) -> None:
        """Note the keywords that no contract can stand for."""
        declared = schema.keyword("$schema")
        if declared and not dialects.named(declared.text()):
            message = f"`$schema` names `{declared.data}`, a dialect that cannot be imported"
            hint = "drafts 4, 6, 7, 2019-09 and 2020-12 can"
            self.add(declared.fault("import.unsupported-keyword", message, hint))
        if schema.dialect.kubernetes and (reference := schema.get("$ref")):
            message = "a CRD's schema may not have a `$ref`"
            self.add(reference.fault("import.invalid-schema", message))
        for word, reason in _UNSUPPORTED.items():
            if (keyword := schema.keyword(word)) and keyword.data != []:
                message = f"`{word}` cannot be imported: {reason}"
                self.add(keyword.fault("import.unsupported-keyword", message))

    def add(self, error: ProvctlError) -> None:
        for fault in error.diagnostics:
            word = str(fault.steps[-1]) if fault.code.startswith("import.unsupported-") else ""
            if word in self._ignored:
                self._unchecked.append(fault)
            elif word in _IGNORABLE:
                way_out = f"make a contract without it: provctl import --ignore {shlex.quote(word)}"
                hint = f"{fault.help}; or {way_out}" if fault.help else way_out
                self._faults.append(fault.replace(help=f"{hint} FILE"))
            else:
                self._faults.append(fault)

    def raise_any(self) -> None:
        if self._faults:
            raise ProvctlError(*in_file_order(self._faults))

    def unchecked(self) -> list[FieldPath]:
        return [fault.steps for fault in in_file_order(self._unchecked)]

    def comment(self) -> str:
        """The head of the generated source, if anything was left unchecked."""
        places = [f"- {format_path(path)}" for path in self.unchecked()]
        heading = "These keywords of the schema are left unchecked:"
        return comment("\n".join([heading, *places])) + "\n" if places else ""
