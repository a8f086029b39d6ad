"""The modes that one `.provctl.yaml` adds to those above it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.core.diagnostics import Diagnostic, Related
from provctl.formats.repairs import with_suggestion
from provctl.workspace.modes import spellings

if TYPE_CHECKING:
    from provctl.check.own_file import OwnValue
    from provctl.workspace.modes import Modes


def with_team_modes(farther: Modes, root: OwnValue) -> tuple[Modes, list[Diagnostic]]:
    """A mode that is at fault is left out, and so are those that come from it."""
    stated = root.at("modes").value
    waiting = {name: root.at("modes", name) for name in (stated if type(stated) is dict else ())}
    modes, faults = farther.organised(), list[Diagnostic]()

    def add(name: str, trail: list[str]) -> None:
        """`trail` has the modes that wait for this one."""
        entry = waiting[name]
        parent = entry.at("from").value
        if isinstance(parent, str):
            sibling = next((one for one in stated if parent in spellings(one)), None)
            if taken := next(filter(None, map(modes.named, spellings(name))), None):
                faults.append(_taken(entry, modes, taken))
            elif not modes.named(parent) and sibling in (*trail, name):
                faults.append(_cycle(entry, [*trail, name], str(sibling)))
            else:
                if not modes.named(parent) and sibling in waiting:
                    add(str(sibling), [*trail, name])
                if known := modes.named(parent):
                    modes.add(modes[known].derived(entry))
                elif sibling is None:
                    message, hint = f"`{parent}` is not a mode", modes.hint(parent, stated)
                    fault = entry.at("from").fault("contract.enum", message, hint)
                    faults.append(with_suggestion(fault, parent, [*modes.names, *stated]))
        del waiting[name]

    while waiting:
        add(next(iter(waiting)), [])
    return modes, faults


def _taken(entry: OwnValue, modes: Modes, other: str) -> Diagnostic:
    definitions = modes[other].definitions
    message = (
        f"the name `{entry.path[-1]}` is taken by the {'built-in ' * (not definitions)}mode {other}"
    )
    fault = entry.fault("merge.conflict", message, f"choose another, with `from: {other}`")
    related = [Related("it is defined here", one.key) for one in definitions[-1:]]
    return fault.replace(span=entry.key, related=(*related,))


def _cycle(entry: OwnValue, trail: list[str], start: str) -> Diagnostic:
    names = " -> ".join([*trail[trail.index(start) :], start])
    hint = "let one of them come from a built-in mode"
    return entry.at("from").fault(
        "import.cycle", f"these modes come from each other: {names}", hint
    )
