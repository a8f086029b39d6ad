"""The services, their ports, and who calls whom."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from provctl.plan.entries import Entry
    from provctl.plan.planner import Planner


class Vertex(NamedTuple):
    name: str
    kind: Literal["service", "stateful", "job", "remote", "outside"]
    details: list[str]


class Edge(NamedTuple):
    """The ends are indexes of vertices."""

    caller: int
    callee: int
    label: str
    waits: bool = False


class Graph(NamedTuple):
    vertices: list[Vertex]
    edges: list[Edge]


def graph_of(planner: Planner) -> Graph:
    graph = Graph([_vertex(entry) for entry in planner.entries], [])
    numbers = {entry.name: number for number, entry in enumerate(planner.entries)}
    outside: dict[str, int] = {}

    def outsider(name: str) -> int:
        if name not in outside:
            outside[name] = len(graph.vertices)
            graph.vertices.append(Vertex(name, "outside", []))
        return outside[name]

    for number, entry in enumerate(planner.entries):
        k8s = entry.settings.k8s
        if k8s and k8s.ingress:
            graph.edges.append(Edge(outsider(k8s.ingress.host), number, k8s.ingress.path))
        if k8s and k8s.service_type not in (None, "ClusterIP"):
            graph.edges.append(Edge(outsider("anyone"), number, str(k8s.service_type)))
        for one in planner.connections.of(entry):
            words = [*one.ports, *[f"when {one.wait}"] * (one.wait != "none")]
            graph.edges.append(
                Edge(number, numbers[one.callee], ", ".join(words), one.wait != "none")
            )
        for egress in entry.settings.egress.values() if not entry.settings.remote else ():
            server = outsider(egress.host or egress.cidr or "anyone")
            graph.edges.append(Edge(number, server, str(egress.port or "")))
    return graph


def _vertex(entry: Entry) -> Vertex:
    settings = entry.settings
    ports = [
        f"{one.name} {one.in_container}{'/udp' * (one.protocol == 'udp')}"
        for one in entry.listeners.values()
    ]
    details = [*filter(None, [settings.schedule]), *ports]
    return Vertex(entry.key, "remote" if settings.remote else settings.kind, details)
