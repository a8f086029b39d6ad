"""What there is to know about the field under the cursor, and where its value comes from."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.check import wording
from provctl.check.inputs import as_input
from provctl.core.data import format_path, value_at
from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Source, Span
from provctl.lsp.fields import in_config
from provctl.review.explain import Explainer
from provctl.workspace.layer.stack import ADDITIVE
from provctl.workspace.read.extends import MODE_KEYS

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.files.disk import Files
    from provctl.formats import Document
    from provctl.lsp.fields import ShapesAt
    from provctl.review.explanation import Explanation, Origin
    from provctl.workspace.judge.resolution import Resolution
    from provctl.workspace.layer.stack import Assignment

_LONGEST_VALUE = 400


def description(
    document: Document, path: FieldPath, shapes_at: ShapesAt, result: Resolution | None
) -> str | None:
    """Markdown that reads as plain text too. Only the layer of a workspace has a `result`."""
    data, name = as_input(document).data, str(path[-1])
    holders = [s.declared(shape) for shape in shapes_at(path[:-1], data)]
    parts = [fields[name].doc for fields in holders if name in fields][:1]
    if expected := next(filter(None, map(wording.expected, shapes_at(path, data))), None):
        parts.append(f"Takes {expected}.")
    if result and (setting := _setting(document, path, result)):
        parts += _outcome(Explainer(result).explain(setting), document.source.name)
    return "\n\n".join([_code(format_path(path)), *filter(None, parts)]) if any(parts) else None


def _outcome(explanation: Explanation, here: str) -> list[str]:
    mode, origin = _code(explanation.mode), explanation.origin
    if explanation.status != "set":
        return [f"No value in {mode}: {explanation.note or f'it is {explanation.status}'}."]
    value = json.dumps(explanation.value, ensure_ascii=False, default=float)
    value = value if len(value) <= _LONGEST_VALUE else f"{value[:_LONGEST_VALUE]}…"
    return [f"Final value in {mode}: {_code(value)}"] + (
        [f"Set by {_layer(origin, here)}."] if origin else []
    )


def _layer(origin: Origin, here: str) -> str:
    if origin.layer in ("default", "mode") or origin.file is None:
        return f"the {origin.layer}"
    name = os.path.relpath(origin.file, os.path.dirname(here))
    section = f", under {_code(origin.section)}" if origin.section else ""
    return f"the {origin.layer} at {_code(f'{name}:{origin.line}')}{section}"


def _code(text: str) -> str:
    """A user's text stays text, whatever backticks it has."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{text}{fence}" if fence == "`" else f"{fence} {text} {fence}"


def _setting(document: Document, path: FieldPath, result: Resolution) -> FieldPath | None:
    """A path of the file as one of the resolved config. None if it is no setting."""
    own = in_config(path)
    if own in [(key,) for key in MODE_KEYS]:
        return ("mode_name",)
    if not own or own[0] not in (*s.declared(result.platform.shape), *ADDITIVE):
        return None
    if own[0] not in ADDITIVE or len(own) == 1:
        return own
    # In an array that adds up, the items of lower layers come first.
    items = result.stack.data.get(str(own[0]))
    for index in range(len(items) if isinstance(items, list) else 0):
        winner = result.stack.winner((own[0], index))
        if winner and _is_written_at(winner, document, path[: len(path) - len(own) + 2]):
            return (own[0], index, *own[2:])
    return None


def _is_written_at(assignment: Assignment, document: Document, path: FieldPath) -> bool:
    layer = assignment.layer
    is_here = layer.file is not None and layer.file.real == document.source.name
    return is_here and layer.written(assignment.path) == path


def definition(
    document: Document, path: FieldPath, result: Resolution, files: Files
) -> Span | None:
    """The file that a path names, or else the value that the one at `path` overrides."""
    own, written = in_config(path), value_at(document.data, path)
    if own[:1] in [("extends",), ("policies",), ("crds",)] and isinstance(written, str):
        with suppress(ProvctlError):
            file = files.find(written, files.given(document.source.name), None, search=False)
            return Span(Source(file.real, ""), 0, 0)
        return None
    setting = _setting(document, path, result)
    if setting is None:
        return None
    below = []
    for assignment in result.stack.assignments(setting):
        if _is_written_at(assignment, document, path):
            break
        below += [assignment.place] * assignment.exact
    if below:
        return below[-1].key or below[-1].value
    field = s.declared(result.platform.shape.at(setting[:-1])).get(str(setting[-1]))
    return field.span if field and field.has_value else None
