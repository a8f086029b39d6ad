"""Finds CustomResourceDefinitions, and the one that defines an object."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from provctl import formats
from provctl.check.inputs import as_input
from provctl.cluster.objects import group_of, object_paths
from provctl.core.data import part_of, text_at, value_at
from provctl.core.diagnostics import Diagnostic, ProvctlError, has_errors

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath
    from provctl.core.source import Source

KIND = "CustomResourceDefinition"


@dataclass(frozen=True, eq=False)
class Crd:
    """A definition, and where it is written."""

    data: dict[str, Any]
    input: Input
    path: FieldPath

    @property
    def group(self) -> str:
        return text_at(self.data, "spec", "group")

    @property
    def kind(self) -> str:
        return text_at(self.data, "spec", "names", "kind")

    @property
    def is_cluster_scoped(self) -> bool:
        return text_at(self.data, "spec", "scope") == "Cluster"

    @property
    def served(self) -> dict[str, int]:
        """Each `apiVersion` that it serves, with that version's index."""
        versions = value_at(self.data, ["spec", "versions"])
        return {
            f"{self.group}/{text_at(version, 'name')}": index
            for index, version in enumerate(versions if isinstance(versions, list) else ())
            if part_of(version, "served") is True
        }


def crds_at(input: Input, path: FieldPath = ()) -> Iterator[Crd]:
    """The object at `path` if it is a CRD, or the CRDs that it lists."""
    for inner in object_paths(input.data, path):
        found = value_at(input.data, inner)
        if text_at(found, "kind") == KIND:
            yield Crd(found, input, inner)


def crds_in(source: Source) -> list[Crd]:
    """The CRDs in a file. Raises ProvctlError if one of them cannot be read."""
    if KIND not in source.text:
        return []
    crds = []
    for document in formats.read_as_kubectl(source):
        found = list(crds_at(as_input(document)))
        if found and has_errors(document.faults):
            raise ProvctlError(*document.faults)
        crds += found
    return crds


def given_crds(by_file: Iterable[list[Crd]], name: str) -> list[Crd]:
    """The CRDs of a file or folder that was named for them. Raises ProvctlError if it has none."""
    crds = [crd for some in by_file for crd in some]
    if not crds:
        message = f"there is no {KIND} in `{name}`"
        hint = "`kubectl get crds -o yaml` prints those of a cluster"
        raise ProvctlError(Diagnostic("import.not-a-schema", message, help=hint))
    return crds


def by_kind(crds: Iterable[Crd]) -> dict[str, dict[str, Crd]]:
    """By group and kind. As when they are applied in turn, the last of each holds."""
    groups: dict[str, dict[str, Crd]] = {}
    for crd in crds:
        groups.setdefault(crd.group, {})[crd.kind] = crd
    return groups


def crd_of(resource: Any, groups: dict[str, dict[str, Crd]]) -> Crd | None:
    return groups.get(group_of(resource), {}).get(text_at(resource, "kind"))
