"""An explanation as text or JSON."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from provctl.reports.answers.columns import as_json, columns, inline
from provctl.reports.terminal import paint, visible

if TYPE_CHECKING:
    from provctl.review.explanation import Explanation, Origin

_WITHOUT_VALUE = {"unset": "not set", "removed": "removed", "unselected": "left out"}


def explanation_json(explanation: Explanation) -> str:
    return as_json(_fields(explanation))


def _fields(explanation: Explanation) -> dict[str, object]:
    origin = explanation.origin
    return vars(explanation) | {
        "layers": [asdict(layer) for layer in explanation.layers],
        "origin": origin and asdict(origin),
        "leaves": [_fields(leaf) for leaf in explanation.leaves],
    }


def explanation_text(explanation: Explanation, *, color: bool) -> str:
    heading = [paint(_headline(explanation), "strong", color)]
    if explanation.note:
        heading.append(f"  {visible(explanation.note)}")
    body = _leaves(explanation) if explanation.leaves else _layers(explanation, color)
    blocks = [heading, body, _facts(explanation)]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _headline(explanation: Explanation) -> str:
    field = "The workspace" if explanation.field == "." else visible(explanation.field)
    mode = "" if explanation.field == "mode_name" else f"  (mode {explanation.mode})"
    if explanation.status in _WITHOUT_VALUE:
        return f"{field} is {_WITHOUT_VALUE[explanation.status]}{mode}"
    if explanation.leaves:
        return field + mode
    return f"{field} = {inline(explanation.value)}{mode}"


def _facts(explanation: Explanation) -> list[str]:
    """The contract's words for an enum list what it allows."""
    default = None if explanation.default is None else inline(explanation.default)
    facts = {"doc": explanation.doc, "contract": explanation.contract, "default": default}
    return columns([(f"  {name}", text) for name, text in facts.items() if text])


def _layers(explanation: Explanation, color: bool) -> list[str]:
    winners = sum(origin.wins for origin in explanation.layers)
    rows = [
        (
            f"  {_layer(origin)}",
            _place(origin),
            "removes it" if origin.removes else inline(origin.value),
            ", ".join(["wins" if winners == 1 else "merged"] * origin.wins + _marks(origin)),
        )
        for origin in explanation.layers
    ]
    lines = zip(columns(rows), explanation.layers, strict=True)
    return [paint(line, "success", color and origin.wins) for line, origin in lines]


def _leaves(explanation: Explanation) -> list[str]:
    prefix = "" if explanation.field == "." else explanation.field
    return columns([_leaf(leaf, leaf.field.removeprefix(prefix)) for leaf in explanation.leaves])


def _leaf(leaf: Explanation, name: str) -> tuple[str, str, str]:
    """The origin comes first, since values differ too much in length to line anything up."""
    name = visible(name.removeprefix("."))
    if leaf.status == "unselected":
        return "", "", f"{name} is left out: {visible(leaf.note or '')}"
    state = _WITHOUT_VALUE.get(leaf.status)
    setting = f"{name} is {state}" if state else f"{name} = {inline(leaf.value)}"
    if not leaf.layers:
        return "", "", setting
    origin = leaf.origin or leaf.layers[-1]
    marks = ", ".join(_marks(origin) + ["invalid"] * (leaf.status == "invalid"))
    return f"  {origin.layer}", _place(origin), f"{setting}  ({marks})" if marks else setting


def _layer(origin: Origin) -> str:
    return visible(f"{origin.layer}, {origin.section}") if origin.section else origin.layer


def _place(origin: Origin) -> str:
    return visible(f"{origin.file}:{origin.line}") if origin.file else ""


def _marks(origin: Origin) -> list[str]:
    computed = "from its key" if origin.layer == "default" else "computed"
    return [computed] * origin.computed + ["locked"] * origin.locked
