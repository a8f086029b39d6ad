"""Checks files of manifests: each object by its kind and the server's rules, then all together."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from provctl import formats
from provctl.check.checker import with_faulty
from provctl.check.data_files import read_inputs
from provctl.check.inputs import focus
from provctl.check.rule_runs import run_object_rules
from provctl.check.rules import shipped_rules
from provctl.cluster.objects import object_paths
from provctl.core.data import format_path, overlay, part_of, text_at, value_at
from provctl.core.diagnostics import Diagnostic, Related, has_errors
from provctl.core.source import Source, Span
from provctl.formats.repairs import aimed
from provctl.lang.convert import untagged
from provctl.lang.session import load_shipped
from provctl.workspace.judge.findings import at_own_span, rule_error

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.check.rules import Finding, Rule
    from provctl.cluster.verdict import Cluster
    from provctl.core.data import FieldPath
    from provctl.lang.session import Session

_TYPE = ("apiVersion", "kind")
_DOCUMENT_HEAD = r"(?m)^---.*(?:\n# Source: (.+))?"


class Manifest(NamedTuple):
    """An object in a file. Its `data` has FAULTY wherever it broke its contract."""

    input: Input
    path: FieldPath
    data: Any
    is_sound: bool


class ManifestChecker:
    """With `together`, it keeps what it checks, for `check_together`."""

    def __init__(self, cluster: Cluster, session: Session, *, together: bool) -> None:
        self.cluster = cluster
        self._session = session
        self._rules = _shipped("server")
        self._kept: list[Manifest] | None = [] if together else None
        self._unfinished = 0

    def add_rules(self, rules: list[Rule]) -> None:
        self._rules += rules

    def check_file(self, file: str | Source, tags: Collection[str] = ()) -> list[Diagnostic]:
        self._unfinished += 1
        shape = self.cluster.catalog.shape
        inputs, found = read_inputs(file, self._session, [shape], formats.read_as_kubectl, tags)
        self._unfinished -= 1
        return self.check_inputs(inputs, found)

    def check_inputs(self, inputs: Sequence[Input], unread: list[Diagnostic]) -> list[Diagnostic]:
        """`unread` has the faults in reading them."""
        self._unfinished += 1
        found, is_read = [*unread], not has_errors(unread)
        manifests = []
        for input in inputs:
            for path in object_paths(input.data) if input.data is not None else ():
                _, faults, faulty = self.cluster.check(input, path)
                manifests += _unlisted(_manifest(input, path, faulty, is_read=is_read))
                found += faults
        objects = [one for one in manifests if all(text_at(one.data, key) for key in _TYPE)]
        found += _findings(self._rules, objects, None)
        if self._kept is not None:
            self._kept += manifests
        self._unfinished -= is_read
        return self._presented(found, manifests)

    def check_together(self) -> list[Diagnostic]:
        """What the objects of all the files ask of each other."""
        if self._kept is None:
            return []
        sound = [one for one in self._kept if one.is_sound]
        is_whole = not self._unfinished and len(sound) == len(self._kept)
        crds = {self.cluster.crd_of(one.data) for one in sound}
        scoped = [f"{crd.group}/{crd.kind}" for crd in crds if crd and crd.is_cluster_scoped]
        context = {"is_whole": is_whole, "cluster_scoped": scoped}
        found = _findings(_shipped("together"), sound, context)
        return self._presented(found, self._kept)

    def _presented(self, found: list[Diagnostic], manifests: list[Manifest]) -> list[Diagnostic]:
        if not found:
            return found
        from provctl.check.secrets import hide, secret_fields

        secrets: dict[Input, list[FieldPath]] = {one.input: [] for one in manifests}
        for input, paths in secrets.items():
            for path in object_paths(input.data):
                written = value_at(input.data, path)
                paths += secret_fields(written, self.cluster.shape_of(written), path)
        return hide(_with_templates(found), list(secrets.items()))


def _manifest(input: Input, path: FieldPath, faulty: list[FieldPath], *, is_read: bool) -> Manifest:
    written: Any = value_at(input.data, path)
    plain: Any = written if isinstance(input, formats.Document) else untagged(written)
    data = with_faulty(plain, [steps[len(path) :] for steps in faulty])
    return Manifest(input, path, data, is_read and isinstance(data, dict) and not faulty)


def _unlisted(manifest: Manifest) -> list[Manifest]:
    """As kubectl does, give the items of a `PodList` their kind."""
    kind, items = text_at(manifest.data, "kind"), part_of(manifest.data, "items")
    if not (kind.endswith("List") and isinstance(items, list)):
        return [manifest]
    head = {"apiVersion": text_at(manifest.data, "apiVersion"), "kind": kind.removesuffix("List")}
    return [
        manifest._replace(path=(*manifest.path, "items", index), data=overlay(head, item))
        for index, item in enumerate(items)
    ]


def _shipped(name: str) -> list[Rule]:
    return shipped_rules(load_shipped(f"contracts/rules/{name}.ncl"))


def _findings(rules: list[Rule], manifests: list[Manifest], context: Any) -> list[Diagnostic]:
    objects = [one.data for one in manifests]
    findings, errors = run_object_rules(rules, objects, context=context)
    found = [at_own_span(one) if one.span else _placed(one, manifests) for one in findings]
    is_sound = all(one.is_sound for one in manifests)
    return found + [rule_error(*one) for one in errors if is_sound or not one[0].is_built_in]


def _placed(finding: Finding, manifests: list[Manifest]) -> Diagnostic:
    """At the first of its paths that is written, with the other written ones as related."""
    places = []
    for index, *steps in finding.paths:
        manifest = manifests[int(index)]
        path = (*manifest.path, *steps)
        places.append((path, manifest.input.locate(path)))
    (path, place), *others = [one for one in places if one[1].exact] or places[:1]
    related = [Related(f"{format_path(steps)} is set here", focus(at)) for steps, at in others]
    code, span = f"rule.{finding.rule.id}", focus(place)
    repairs = aimed(finding.repairs, place) if path == places[0][0] else ()
    return Diagnostic(
        code, finding.message, span, path, finding.help, (*related,), finding.severity, repairs
    )


def _with_templates(found: list[Diagnostic]) -> list[Diagnostic]:
    """`helm template` heads each document with the name of its template: the file to mend."""
    heads: dict[Source, list[re.Match[str]]] = {}
    result = []
    for one in found:
        if span := one.span:
            if span.source not in heads:
                heads[span.source] = list(re.finditer(_DOCUMENT_HEAD, span.source.text))
            before = bisect(heads[span.source], span.start, key=re.Match.start)
            if before and (head := heads[span.source][before - 1])[1]:
                template = Related(
                    f"Helm made this from {head[1]}", Span(span.source, *head.span(1))
                )
                one = one.replace(related=(*one.related, template))
        result.append(one)
    return result
