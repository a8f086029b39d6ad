"""The graph of a valid workspace's services."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.api.load import refuse_errors, resolve
from provctl.review.graph import Graph, graph_of

if TYPE_CHECKING:
    from provctl.api.options import Options


def graph(path: str | None, options: Options) -> Graph:
    resolution, renderer = resolve(path, options)
    refuse_errors(resolution.diagnostics)
    return graph_of(renderer.planner)
