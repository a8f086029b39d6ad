"""A comparison as text, as JSON, or as Markdown for a pull request."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from provctl.core.data import format_path
from provctl.reports.answers.columns import as_json, inline
from provctl.reports.terminal import Ink, paint, visible

if TYPE_CHECKING:
    from provctl.review.diff import Change, Comparison, Label

_SIGNS: dict[str, tuple[str, Ink]] = {
    "added": ("+", "success"),
    "removed": ("-", "error"),
    "changed": ("~", "warning"),
}


def comparison_text(comparison: Comparison, *, color: bool) -> str:
    """Nothing, if nothing changes."""
    old, new, changes = comparison
    if not changes:
        return ""
    lines = [paint(line, "strong", color) for line in (f"--- {title(old)}", f"+++ {title(new)}")]
    for change in changes:
        sign, ink = _SIGNS[change.kind]
        values = " -> ".join(filter(None, _values(change)))
        mark = paint("  [weakens security]", "error", color) if change.weakens else ""
        place = f"  ({where})" if (where := _place(change)) else ""
        lines.append(f"{paint(sign, ink, color)} {_path(change)}: {values}{mark}{place}")
    reasons = [f"! {_path(change)}: {change.weakens}" for change in changes if change.weakens]
    lines += ["", _summary(changes) + ":" * bool(reasons)]
    return "\n".join([*lines, *[paint(reason, "error", color) for reason in reasons], ""])


def comparison_json(comparison: Comparison) -> str:
    changes = [
        {
            "path": format_path(change.path),
            "kind": change.kind,
            "old": change.old,
            "new": change.new,
            "file": change.place and change.place.source.name,
            "line": change.place and change.place.line,
            "old_file": change.old_place and change.old_place.source.name,
            "old_line": change.old_place and change.old_place.line,
            "weakens_security": change.weakens is not None,
            "reason": change.weakens,
        }
        for change in comparison.changes
    ]
    sides = {"old": comparison.old._asdict(), "new": comparison.new._asdict()}
    return as_json({**sides, "changes": changes})


def comparison_markdown(comparison: Comparison) -> str:
    """What weakens security comes first. All of the user's text is in code spans."""
    old, new, changes = comparison
    lines = [
        f"**{_summary(changes).capitalize()}** from {_code(title(old))} to {_code(title(new))}"
    ]
    if changes:
        lines += ["", "| Field | Before | After | Where | Security |", "|---|---|---|---|---|"]
    for change in sorted(changes, key=lambda change: change.weakens is None):
        texts = [_path(change), *_values(change), _place(change)]
        cells = [_code(text).replace("|", "\\|") for text in texts]
        cells.append(f"⚠️ **weakens:** {change.weakens}" if change.weakens else "")
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def title(label: Label) -> str:
    if label.workspace is None:
        return f"mode {label.mode} alone"
    return f"{visible(label.workspace)} ({f'mode {label.mode}' if label.mode else 'no workspace'})"


def _summary(changes: list[Change]) -> str:
    text = f"{len(changes) or 'no'} change{'s' * (len(changes) != 1)}"
    weakening = sum(change.weakens is not None for change in changes)
    return f"{text}, {weakening} weakening security" if weakening else text


def _path(change: Change) -> str:
    return visible(format_path(change.path))


def _values(change: Change) -> tuple[str, str]:
    old = "" if change.kind == "added" else inline(change.old)
    return old, "" if change.kind == "removed" else inline(change.new)


def _place(change: Change) -> str:
    """The line that gives the new value or, failing that, the one that gave the old."""
    span = change.place or change.old_place
    tense = "" if change.place else "was at "
    return visible(f"{tense}{span.source.name}:{span.line}") if span else ""


def _code(text: str) -> str:
    """A code span, whose fence is longer than any run of backticks inside it."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * ("`" in text)
    return f"{fence}{padding}{text}{padding}{fence}" if text else ""
