"""Judges the Kubernetes objects that would be applied, and finds the user's line for each fault."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from provctl.check.rule_runs import run_object_rules
from provctl.check.rules import Outcome
from provctl.core.data import text_at
from provctl.exporters.kubernetes.metadata import identity
from provctl.exporters.kubernetes.traced import origin_of
from provctl.lang.convert import untagged
from provctl.review.dropped_patches import dropped_patches
from provctl.review.given_settings import given_settings
from provctl.review.routine import routine_objects
from provctl.workspace.judge.views import for_built_in_rules

if TYPE_CHECKING:
    from provctl.check.rules import Finding
    from provctl.core.data import Data, FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.exporters.kubernetes.manifests import Manifests
    from provctl.formats import Place
    from provctl.lang.convert import Tree
    from provctl.workspace.judge.resolution import Resolution


def context_of(
    result: Resolution, manifests: Manifests, doubtful: list[FieldPath], is_routine: list[bool]
) -> Any:
    """What `check_objects` is given beside the objects.

    `is_whole` is false if a fault kept an object out, `positions` has the objects' indexes by
    kind, and `given` what the built-in services get for settings. Of what is not routine,
    `unusual` has the workloads' demands, and `unusual_services` the Services' indexes.
    """
    facts: Any = manifests.facts()
    positions: dict[str, list[int]] = {}
    for index, each in enumerate(manifests.objects):
        positions.setdefault(text_at(each, "kind"), []).append(index)
    services = [index for index in positions.get("Service", ()) if not is_routine[index]]
    config = for_built_in_rules(result.tree, result.platform)
    safeguards = sorted(result.execution_mode.safeguards)
    return {
        "config": config,
        "safeguards": safeguards,
        "is_whole": not doubtful,
        "given": given_settings(manifests.services, manifests.objects),
        "positions": positions,
        "unusual": [one for one in facts["demands"] if not is_routine[one["position"]]],
        "unusual_services": services,
        **facts,
    }


def judge_objects(
    result: Resolution, manifests: Manifests, doubtful: list[FieldPath]
) -> Resolution:
    """`doubtful` are the fields for which the objects were given stand-ins."""
    objects = manifests.objects
    if not objects:
        return result
    is_routine = routine_objects(result, objects)
    context = context_of(result, manifests, doubtful, is_routine)
    outcome = run_object_rules(result.rules, objects, is_routine, context)
    known = [*objects, *manifests.displaced]
    findings = [_in_workspace(finding, known) for finding in outcome.findings]
    findings += dropped_patches(result) if manifests.patched else []
    lacking = [one for each in manifests.patched for one in _lacking_fields(result, each)]
    errors = [one for one in result.standing if one.severity == "error"]
    is_fresh = _Freshness([*doubtful, *(path for finding in errors for path in finding.paths)])
    # No other finding stands in for that of a policy.
    is_sound = _Freshness(doubtful)
    own = [
        one
        for one in _each_once(findings)
        if (is_fresh if one.rule.is_built_in else is_sound)(*one.paths[:1])
    ]
    result = result.with_diagnostics([one for one in lacking if is_fresh(one.steps)])
    return result.with_outcome(Outcome(own, outcome.errors))


def _in_workspace(finding: Finding, objects: list[Any]) -> Finding:
    paths = [
        origin_of(objects[path[0]], path[1:]) if path and isinstance(path[0], int) else path
        for path in finding.paths
    ]
    index = finding.paths[0][0] if finding.paths and finding.paths[0] else None
    # A team's rule cannot know that its object has no lines of its own.
    if not finding.rule.is_built_in and isinstance(index, int) and objects[index].origin:
        finding = finding._replace(message=f"{finding.message} ({identity(objects[index]).title})")
    return finding._replace(paths=list(dict.fromkeys(paths)))


def _each_once(findings: list[Finding]) -> list[Finding]:
    """Several objects follow from one pair of fields, as when two services share a name."""
    first: dict[object, Finding] = {}
    for one in findings:
        is_pair = len(one.paths) > 1 and one.rule.is_built_in
        rule = (one.rule.id, one.rule.span, one.severity)
        first.setdefault((rule, *one.paths, is_pair or one.message), one)
    return list(first.values())


class _Freshness:
    """Tells a fault of its own from one that follows from a field which is refused already."""

    def __init__(self, refused: list[FieldPath]) -> None:
        self._refused = set(refused)
        # A patch that is refused may have broken what was generated, whose origin is the service.
        self._patched = {
            path[: path.index("k8s_config")]
            for path in self._refused
            if "patch" in path and "k8s_config" in path
        }

    def __call__(self, path: FieldPath = ()) -> bool:
        holders = (path[:length] for length in range(1, len(path) + 1))
        return self._refused.isdisjoint(holders) and path not in self._patched


class _ObjectInput:
    """A patched object, located in the workspace."""

    def __init__(self, result: Resolution, each: Data) -> None:
        self._stack = result.stack
        self._object = each
        self.data: Any = untagged(cast("Tree", each))  # the fast path takes only plain records

    def locate(self, path: FieldPath) -> Place:
        return self._stack.locate(origin_of(self._object, path))

    def text_at(self, path: FieldPath) -> str | None:
        return None


def _lacking_fields(result: Resolution, each: Data) -> list[Diagnostic]:
    """A patch alone may lack any field, but what it adds to an object must be whole."""
    return [
        fault.replace(steps=origin_of(each, fault.steps))
        for fault in result.platform.kubernetes.check(_ObjectInput(result, each)).diagnostics
        if fault.code == "contract.missing-field"
    ]
