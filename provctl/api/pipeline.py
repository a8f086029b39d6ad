"""The one way of a workspace: resolve it, plan and export it, and judge what would be applied."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from provctl.check import rule_memory
from provctl.check.inputs import placed
from provctl.core.diagnostics import has_errors
from provctl.exporters.renderer import Renderer
from provctl.workspace.judge.stand_ins import sound_config

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.files.disk import File
    from provctl.workspace.judge.resolution import Resolution
    from provctl.workspace.resolver import Resolver


class Judged(NamedTuple):
    """`renderer` can be trusted unless the resolution has errors."""

    resolution: Resolution
    renderer: Renderer


def judge(
    resolver: Resolver, file: File | None, mode: str | None, part: Input | None = None
) -> Judged:
    """All that there is to say about a workspace or, with None, about the mode alone."""
    result = resolver.resolve(file, mode, part=part)
    if not result.is_complete:
        return Judged(result, Renderer({}))
    from provctl.cluster.resources import judge_resources
    from provctl.review.object_rules import judge_objects

    result = judge_resources(result, resolver.files)
    config, doubtful = sound_config(result)
    memory = rule_memory.active.get()
    renderer = memory.made(Renderer, config) if memory else Renderer(config)
    manifests = renderer.kubernetes
    planner = renderer.planner
    result = result.with_diagnostics(planner.faults().diagnostics(doubtful, result.stack))
    result = judge_objects(result, manifests, doubtful)
    # A rule has said it better, unless it was waived.
    if not has_errors(result.diagnostics):
        faults = [*planner.left_out, *manifests.faults]
        result = result.with_diagnostics(placed(faults, result.stack))
    return Judged(result, renderer)
