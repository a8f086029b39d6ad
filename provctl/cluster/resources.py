"""Holds the custom resources of a workspace to its CRDs. The catalog has judged the others."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from provctl.check.checker import with_faulty
from provctl.check.own_file import OwnValue
from provctl.check.rules import Finding, Outcome
from provctl.check.shapes import declared
from provctl.cluster.crds import crds_at, crds_in, given_crds
from provctl.cluster.verdict import UNCHECKED, Cluster
from provctl.core.data import part_of, value_at
from provctl.core.diagnostics import ProvctlError

if TYPE_CHECKING:
    from provctl.cluster.crds import Crd
    from provctl.cluster.verdict import Kinds
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.files.disk import File, Files
    from provctl.workspace.judge.resolution import Resolution

_WAIVER = "unchecked-resource"


@dataclass
class _Shelf:
    """The CRDs that one run has read and imported, which its workspaces often share."""

    by_file: dict[str, list[Crd]] = field(default_factory=dict)
    kinds: Kinds = field(default_factory=dict)

    def crds_of(self, file: File, files: Files) -> list[Crd]:
        if file.real not in self.by_file:
            self.by_file[file.real] = crds_in(files.read_once(file))
        return self.by_file[file.real]


_shelves: WeakKeyDictionary[Files, _Shelf] = WeakKeyDictionary()


def judge_resources(result: Resolution, files: Files) -> Resolution:
    """Replace the catalog's warning about each custom resource with a verdict."""
    unknown = [one for one in result.diagnostics if _is_unknown_resource(one)]
    if not (unknown or result.organisation.crds) and result.stack.data.get("crds") is None:
        return result
    shelf = _shelves.setdefault(files, _Shelf())
    crds, unreadable = _listed_crds(result, files, shelf)
    cluster = Cluster(
        result.platform.kubernetes, lambda: crds + _own_crds(result), kinds=shelf.kinds
    )
    cluster.how_to_add = f"list its CRD under `crds`, or waive `{_WAIVER}`"
    others = tuple(one for one in result.diagnostics if not _is_unknown_resource(one))
    result = replace(result, diagnostics=others).with_diagnostics(unreadable)
    paths = [one.steps[:-1] for one in unknown]
    found, faulty = _verdicts(result, cluster, paths)
    tree = _with_scopes(result, cluster, paths)
    result = replace(result, tree=with_faulty(tree, faulty), faulty=(*result.faulty, *faulty))
    # A CRD that could not be read may be the one that is lacking.
    return _unless_waived(
        result, [one for one in found if not (unreadable and one.code == UNCHECKED)]
    )


def _is_unknown_resource(diagnostic: Diagnostic) -> bool:
    return diagnostic.code == UNCHECKED and diagnostic.steps[:1] == ("resources",)


def _listed_crds(
    result: Resolution, files: Files, shelf: _Shelf
) -> tuple[list[Crd], list[Diagnostic]]:
    stack, platform = result.stack, result.platform
    entries, faults = list[OwnValue](), list["Diagnostic"]()
    if stack.data.get("crds") is not None:
        shape = platform.directives.child("crds")
        references, faults, _ = platform.checker.check(stack, ("crds",), shape)
        entries = [
            OwnValue(winner.layer.file or files.given("--set"), stack, ("crds", index))
            for index, reference in enumerate(references if isinstance(references, list) else ())
            if isinstance(reference, str) and (winner := stack.winner(("crds", index)))
        ]
    crds = []
    # Of two CRDs for one kind the last counts, and that is the farthest `.provctl.yaml`'s.
    for entry in [*entries, *reversed(result.organisation.crds)]:
        try:
            named = files.find_data(entry.value, entry.file)
            crds += given_crds((shelf.crds_of(file, files) for file in named), entry.value)
        except ProvctlError as error:
            faults += entry.placed(error.diagnostics)
    return crds, faults


def _own_crds(result: Resolution) -> list[Crd]:
    resources = part_of(result.stack.data, "resources")
    return [
        crd
        for index in range(len(resources))
        for crd in crds_at(result.stack, ("resources", index))
    ]


def _verdicts(
    result: Resolution, cluster: Cluster, paths: list[FieldPath]
) -> tuple[list[Diagnostic], list[FieldPath]]:
    from provctl.check.secrets import hide, secret_fields

    found, faulty, secrets = [], [], []
    for path in paths:
        checked, resource = cluster.check(result.stack, path), value_at(result.stack.data, path)
        found += [one for one in checked.diagnostics if one.steps not in result.faulty]
        faulty += checked.faulty
        secrets += secret_fields(resource, cluster.shape_of(resource), path)
    return hide(found, [(result.stack, secrets)]), faulty


def _with_scopes(result: Resolution, cluster: Cluster, paths: list[FieldPath]) -> Any:
    """The config says what its CRDs do of scope, so that it renders the same without them."""
    crds = [cluster.crd_of(value_at(result.stack.data, path)) for path in paths]
    kinds = [f"{crd.group}/{crd.kind}" for crd in crds if crd and crd.is_cluster_scoped]
    stated = part_of(result.tree, "cluster_scoped") or []
    if not (kinds and isinstance(result.tree, dict) and isinstance(stated, list)):
        return result.tree
    tree = result.tree | {"cluster_scoped": list(dict.fromkeys([*stated, *kinds]))}
    return {key: tree[key] for key in declared(result.platform.shape) if key in tree} | tree


def _unless_waived(result: Resolution, found: list[Diagnostic]) -> Resolution:
    [rule] = [one for one in result.rules if one.id == _WAIVER and one.is_built_in]
    standing, waived = [], []
    for one in found:
        finding = Finding(rule, [one.steps], one.message, one.severity, one.help)
        if one.code == UNCHECKED and any(waiver.covers(finding) for waiver in result.waivers):
            waived.append(finding)
        else:
            standing.append(one)
    return result.with_outcome(Outcome(waived, [])).with_diagnostics(standing)
