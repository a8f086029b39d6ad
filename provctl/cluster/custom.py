"""Judges custom resources of one version of a CRD, in the server's own order."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import re2

from provctl.check import wording
from provctl.check.checker import Checked, Checker
from provctl.check.inputs import focus, heading
from provctl.cluster.structure import defaulted, described_values
from provctl.core.data import FAULTY, format_path, nested, overlay, text_at, value_at, without
from provctl.core.diagnostics import Diagnostic, ProvctlError, has_errors
from provctl.core.source import Source
from provctl.formats.document import Document, OutlineNode
from provctl.lang.convert import untagged
from provctl.lang.session import Session
from provctl.schema.importing import import_schema

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.check.shapes import Shape
    from provctl.cluster.crds import Crd
    from provctl.cluster.structure import DescribedValue
    from provctl.core.data import FieldPath
    from provctl.formats import Place
    from provctl.schema.importing import Imported

CEL = "x-kubernetes-validations"
# Keywords that the contract may leave out, because they are checked here.
CHECKED_APART = (CEL, "pattern")
_MOST_REPLICAS = 2**31 - 1


class CustomKind:
    """Raises ProvctlError if the version's schema is malformed."""

    def __init__(self, crd: Crd, index: int, metadata: Shape) -> None:
        imported = _import(crd, index)
        # The user never sees this source, so it counts as ours and no message points into it.
        source = Source(crd.kind, imported.source, shipped=True)
        self.checker = Checker(Session().evaluate(source, use_cache=True), f"the {crd.kind}")
        version = crd.data["spec"]["versions"][index]
        schema = version["schema"]["openAPIV3Schema"]
        self._schema = schema if isinstance(schema, dict) else {}
        self._subresources = version.get("subresources")
        self._metadata = metadata
        self._other_patterns = {
            value_at(crd.data, path) for path in imported.unchecked if path[-1] == "pattern"
        }

    def check(self, input: Input, at: FieldPath) -> Checked:
        written: Any = untagged(value_at(input.data, at))
        resource = defaulted(_named(written), self._schema)
        found = Checked(written, [], [])
        if value_at(self._subresources, ["status"]) is not None and "status" in resource:
            if "status" in written:
                found.diagnostics.extend(self._unknown_in_status(_Seen(input, at, resource)))
            resource = without(resource, [("status",)])
        seen = _Seen(input, at, resource)
        values = list(described_values(resource, self._schema, at))
        found.faulty.extend(one.path for one in values if one.value is FAULTY)
        for path, value, schema in values:
            is_resource = path == at or schema.get("x-kubernetes-embedded-resource")
            if is_resource and value_at(value, ["metadata"]) is not None:
                _add(found, self.checker.check(seen, (*path, "metadata"), self._metadata))
        _add(found, self.checker.check(seen, at))
        for faults in (self._unmatched(seen, values), self._replicas(seen)):
            listed = list(faults)
            errors = [one.steps for one in listed if has_errors([one])]
            _add(found, Checked(None, listed, errors))
        if ruled := [one for one in values if one.schema.get(CEL)]:
            from provctl.cluster.cel.validations import broken_rules

            found.diagnostics.extend(broken_rules(seen, ruled, found.faulty, len(at)))
        return found

    def _unknown_in_status(self, seen: _Seen) -> list[Diagnostic]:
        """With a `status` subresource, the server reads the field and then drops it unjudged."""
        shape = self.checker.shape.child("status")
        faults = self.checker.check(seen, (*seen.at, "status"), shape).diagnostics
        return [one for one in faults if one.code == "contract.unknown-field"]

    def _unmatched(self, seen: _Seen, values: list[DescribedValue]) -> Iterator[Diagnostic]:
        """RE2, whose dialect is Go's, takes the patterns that Nickel's cannot express."""
        options = re2.Options()
        options.log_errors = False
        for path, value, schema in values:
            if isinstance(value, str) and (regex := schema.get("pattern")) in self._other_patterns:
                name, span = format_path(path), focus(seen.locate(path))
                try:
                    if not re2.search(regex, value, options):
                        message = f"{name}: expected a string that matches `{regex}`"
                        yield Diagnostic("contract.value", message, span, path)
                except re2.error:
                    message = f"{name} is not checked: its CRD's pattern `{regex}` is malformed"
                    yield Diagnostic("contract.unchecked", message, span, path, severity="warning")

    def _replicas(self, seen: _Seen) -> Iterator[Diagnostic]:
        """A `scale` subresource demands this of its field, whatever the schema says."""
        steps = text_at(self._subresources, "scale", "specReplicasPath").split(".")[1:]
        path = (*seen.at, *steps)
        count = value_at(seen.data, path)
        if (
            steps
            and count is not None
            and not (type(count) is int and 0 <= count <= _MOST_REPLICAS)
        ):
            shown = wording.found(count, path, None, secret=False)
            message = f"{format_path(path)}: expected a number of replicas, found {shown}"
            yield Diagnostic("contract.value", message, focus(seen.locate(path)), path)


class _Seen:
    """An input in which one object is as the server sees it."""

    def __init__(self, input: Input, at: FieldPath, resource: Any) -> None:
        self.at = at
        self.data = nested(at, resource)
        self._input = input

    def locate(self, path: FieldPath) -> Place:
        return self._input.locate(path)

    def text_at(self, path: FieldPath) -> str | None:
        return self._input.text_at(path)


def _named(resource: Any) -> Any:
    """The server completes a `generateName` before any rule reads the name."""
    prefix = text_at(resource, "metadata", "generateName")
    if prefix and not text_at(resource, "metadata", "name"):
        return overlay(resource, {"metadata": {"name": prefix[:58] + "x7k2q"}})
    return resource


def _add(found: Checked, more: Checked) -> None:
    """A field that is faulty already gets no second fault."""
    known = set(found.faulty)
    found.diagnostics.extend(one for one in more.diagnostics if one.steps not in known)
    found.faulty.extend(more.faulty)


def _import(crd: Crd, index: int) -> Imported:
    """Only the version in use: the others may be as large, and as slow to import."""
    versions: list[Any] = [{}] * index + [crd.data["spec"]["versions"][index]]
    data = overlay(crd.data, {"spec": {"versions": versions}})
    unplaced = Document(Source(crd.kind, ""), data, [], lambda: OutlineNode(0, 0))
    try:
        return import_schema([unplaced], ignore=CHECKED_APART)
    except ProvctlError as error:
        paths = [(one, crd.path + one.steps) for one in error.diagnostics]
        raise ProvctlError(
            *[one.replace(span=heading(crd.input.locate(path)), steps=path) for one, path in paths]
        ) from None
