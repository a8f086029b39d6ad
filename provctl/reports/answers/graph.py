"""The graph of services, for Mermaid or Graphviz. A dashed line is a call with no wait."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from provctl.review.graph import Graph

# Mermaid's brackets, and Graphviz's attributes.
_SHAPES = {
    "service": ("[", "]", "shape=box"),
    "stateful": ("[(", ")]", "shape=cylinder"),
    "job": ("([", "])", "shape=ellipse"),
    "remote": ("[[", "]]", "shape=box, style=dashed"),
    "outside": ("{{", "}}", "shape=hexagon"),
}


def mermaid(graph: Graph) -> str:
    lines, ids = ["flowchart LR"], _ids(graph)
    for id, vertex in zip(ids, graph.vertices, strict=True):
        opening, closing, _ = _SHAPES[vertex.kind]
        label = "<br>".join(map(_escaped, [vertex.name, *vertex.details]))
        lines.append(f'  {id}{opening}"{label}"{closing}')
    for caller, callee, text, waits in graph.edges:
        label = f'|"{_escaped(text)}"|' if text else ""
        lines.append(f"  {ids[caller]} {'-->' if waits else '-.->'}{label} {ids[callee]}")
    return "\n".join(lines) + "\n"


def dot(graph: Graph) -> str:
    lines = ["digraph services {", "  rankdir=LR;"]
    # A server outside may have a service's name.
    ids = [json.dumps(one.name + " " * (one.kind == "outside")) for one in graph.vertices]
    for id, vertex in zip(ids, graph.vertices, strict=True):
        label = json.dumps("\n".join([vertex.name, *vertex.details]))
        lines.append(f"  {id} [label={label}, {_SHAPES[vertex.kind][2]}];")
    for caller, callee, text, waits in graph.edges:
        style = "" if waits else ", style=dashed"
        lines.append(f"  {ids[caller]} -> {ids[callee]} [label={json.dumps(text)}{style}];")
    return "\n".join([*lines, "}"]) + "\n"


def _ids(graph: Graph) -> list[str]:
    """A service's name, unless Mermaid would take it for a word of its own."""
    reserved = r"(?:end|graph|flowchart|subgraph|style|class|click|call|href|default|direction)"
    ids = []
    for number, (name, kind, _) in enumerate(graph.vertices):
        id = name.replace("-", "_")
        ids.append(
            f"Outside{number}"
            if kind == "outside"
            else id.title()
            if re.fullmatch(reserved, id)
            else id
        )
    return ids


def _escaped(text: str) -> str:
    return re.sub(r"[^\w .,:/@=+-]", lambda character: f"#{ord(character[0])};", text)
