"""Finds each `null` that removes nothing, though it was probably meant to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check.rules import Finding
from provctl.check.shapes import DictionaryShape
from provctl.core.data import value_at
from provctl.core.spelling import closest, is_only_reading
from provctl.workspace.services import each_container, each_service

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from provctl.core.data import FieldPath
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.platform import Platform

# A suggestion looks at every name beside it.
_MOST = 100
_INHERITED = ("env", "files", "volumes")


def idle_nulls(stack: Stack, platform: Platform) -> list[Finding]:
    removed = dict.fromkeys(path for layer in stack.layers for path in layer.removals)
    # Only where users choose the names: any other is an unknown field already.
    paths = [path for path in removed if platform.shape.at(path[:-1]).find(DictionaryShape)]
    idle = [path for path in paths if _is_idle(stack, path)]
    found = {
        path: (f"there is no `{path[-1]}` to remove", f"did you mean `{name}`?")
        for path in idle[:_MOST]
        if (name := _meant(stack, path))
    }
    for path in _inherited(stack, removed):
        message = f"`{path[-1]}` stays, since init steps and sidecars have all of their service's"
        found[path] = message, "state another in its place, or add this container in a patch"
    rule = platform.rule("idle-null")
    return [
        Finding(rule, [path], text, rule.severity, hint) for path, (text, hint) in found.items()
    ]


def _is_idle(stack: Stack, path: FieldPath) -> bool:
    return all(one.value is None for one in stack.assignments(path))


def _inherited(stack: Stack, removed: Iterable[FieldPath]) -> Iterator[FieldPath]:
    """The nulls in an init step or a sidecar that name what it gets from its service."""
    below: dict[FieldPath, list[FieldPath]] = {}
    for path in removed:
        for length in (len(path) - 2, len(path) - 1):
            if length > 0 and path[length] in _INHERITED:
                below.setdefault(path[:length], []).append(path[length:])
    for home, service in each_service(stack.data) if below else ():
        for path, _ in [*each_container(home, service)][1:]:
            for holder in (path, ("service_defaults", *path[-2:])):
                for steps in below.get(holder, ()):
                    if value_at(service, steps) is not None and _is_idle(stack, (*path, *steps)):
                        yield *holder, *steps


def _meant(stack: Stack, path: FieldPath) -> str | None:
    word, names = str(path[-1]), value_at(stack.data, path[:-1])
    name = closest(word, names) if isinstance(names, dict) else None
    return name if name and (len(name) < 3 or is_only_reading(word, name, names)) else None
