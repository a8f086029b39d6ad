"""One verdict on an object, whether its kind is built in, defined by a CRD, or unknown."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from provctl.check import wording
from provctl.check.checker import Checked
from provctl.check.hints import other_tags
from provctl.check.inputs import focus
from provctl.check.shapes import Tagged
from provctl.cluster.crds import by_kind, crd_of
from provctl.cluster.expressions import malformed_expressions
from provctl.cluster.objects import group_of
from provctl.core.data import format_path, text_at, value_at
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.spelling import closest
from provctl.formats.repairs import Respell

if TYPE_CHECKING:
    from provctl.check.checker import Checker
    from provctl.check.inputs import Input
    from provctl.check.shapes import Shape
    from provctl.cluster.crds import Crd
    from provctl.cluster.custom import CustomKind
    from provctl.core.data import FieldPath

    Kinds: TypeAlias = dict[tuple[Crd, str], CustomKind | ProvctlError]

UNCHECKED = "contract.unchecked"
_ANY_OBJECT: Any = {"apiVersion": "v1", "kind": "ConfigMap"}


class Cluster:
    """A server with some CRDs, which are looked for only when a custom resource turns up."""

    how_to_add = "give its CRD with --crd"

    def __init__(
        self,
        catalog: Checker,
        find_crds: Callable[[], Iterable[Crd]],
        *,
        others: Callable[[], Checker] | None = None,
        kinds: Kinds | None = None,
    ) -> None:
        """`others` takes the catalog's place for the objects that no CRD defines.

        Clusters with the same CRDs may share `kinds`, so that each is imported once.
        """
        self.catalog = catalog
        self._others = others or (lambda: catalog)
        self._find_crds = find_crds
        self._kinds = {} if kinds is None else kinds
        versions = catalog.shape.find(Tagged)
        assert versions is not None
        self._built_in = {version.rpartition("/")[0] for version in versions.tags}

    @cached_property
    def _groups(self) -> dict[str, dict[str, Crd]]:
        return by_kind(self._find_crds())

    def crd_of(self, resource: Any) -> Crd | None:
        return None if group_of(resource) in self._built_in else crd_of(resource, self._groups)

    def check(self, input: Input, at: FieldPath = ()) -> Checked:
        """Hold the object at a path to its kind's contract, or to its CRD."""
        resource = value_at(input.data, at)
        crd = self.crd_of(resource)
        if crd is None:
            tree, found, faulty = self._others().check(input, at)
            found = [self._advised(one, input, at) for one in found]
            return Checked(tree, [*found, *malformed_expressions(input, at)], faulty)
        if resource["apiVersion"] not in crd.served:
            return Checked(resource, [_unserved(crd, input, at)], [at])
        kind = self._kind(crd, resource["apiVersion"])
        if isinstance(kind, ProvctlError):
            return Checked(resource, kind.diagnostics, [at])
        return kind.check(input, at)

    def shape_of(self, resource: Any) -> Shape:
        """The contract that holds for an object, which knows its secrets."""
        crd = self.crd_of(resource)
        is_served = crd is not None and resource["apiVersion"] in crd.served
        kind = self._kind(crd, resource["apiVersion"]) if crd and is_served else None
        if kind is None or isinstance(kind, ProvctlError):
            return self.catalog.shape
        return kind.checker.shape

    def _kind(self, crd: Crd, version: str) -> CustomKind | ProvctlError:
        from provctl.cluster.custom import CustomKind

        if (crd, version) not in self._kinds:
            metadata = self.catalog.shape.child("metadata", _ANY_OBJECT)
            try:
                kind = CustomKind(crd, crd.served[version], metadata)
                self._kinds[crd, version] = kind
            except ProvctlError as error:
                self._kinds[crd, version] = error
        return self._kinds[crd, version]

    def _advised(self, fault: Diagnostic, input: Input, at: FieldPath) -> Diagnostic:
        """An unknown kind may be a known one, misspelt."""
        if fault.code != UNCHECKED:
            return fault
        resource = value_at(input.data, at)
        group, kind = group_of(resource), text_at(resource, "kind")
        if group in self._groups:
            path = (*at, "kind")
            message = f"the CRDs of `{group}` have no kind `{kind}`, so this object is not checked"
            fault = fault.replace(message=message, span=focus(input.locate(path)), steps=path)
        homes = [name for name, kinds in self._groups.items() if kind in kinds]
        meant = closest(kind, self._groups.get(group, ())) or closest(group, homes)
        if meant is None:
            return fault.replace(help=self.how_to_add)
        hint = f"did you mean `{meant}`?"
        is_sure = meant.lower() == kind.lower()  # another name may be that of a CRD not given
        word, field = (group, "apiVersion") if meant in homes else (kind, "kind")
        repair = Respell(word, meant, is_sure, input.locate((*at, field)).value)
        fault = fault.replace(repairs=(repair,))
        if not is_sure:
            return fault.replace(help=f"{hint} If not, {self.how_to_add}")
        message = f"`{group}` has no kind `{kind}`"  # since the two could not both be defined
        return fault.replace(code="contract.enum", message=message, help=hint, severity="error")


def _unserved(crd: Crd, input: Input, at: FieldPath) -> Diagnostic:
    path = (*at, "apiVersion")
    version = text_at(input.data, *path)
    message = f"{format_path(path)}: the CRD of {crd.kind} does not serve `{version}`"
    hint = f"use {wording.listing(list(crd.served), 'or')}" if crd.served else "it serves none"
    repairs = other_tags(value_at(input.data, path), list(crd.served))
    return Diagnostic(
        "contract.enum", message, focus(input.locate(path)), path, hint, repairs=repairs
    )
