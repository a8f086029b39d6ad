"""A comparison as text, as JSON, or as Markdown for a pull request."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from provctl.core.data import format_path
from provctl.reports.answers.columns import as_json, inline
from provctl.reports.terminal import Ink, paint, visible
from provctl.review.diff import Comparison

if TYPE_CHECKING:
    from provctl.review.diff import Change, Label

_SIGNS: dict[str, tuple[str, Ink]] = {
    "added": ("+", "success"),
    "removed": ("-", "error"),
    "changed": ("~", "warning"),
}
_WHOLE_OBJECT = {"added": "new", "removed": "no longer rendered"}


def comparison_text(comparison: Comparison, *, color: bool) -> str:
    """Nothing, if nothing changes."""
    old, new, changes = comparison
    if not changes:
        return ""
    lines = [paint(line, "strong", color) for line in (f"--- {title(old)}", f"+++ {title(new)}")]
    for change in changes:
        sign, ink = _SIGNS[change.kind]
        values = " -> ".join(filter(None, _values(change)))
        marks = "  [weakens security]" * bool(change.weakens)
        marks += "  [immutable]" * bool(change.immutable)
        mark = paint(marks, "error", color) if marks else ""
        place = f"  ({where})" if (where := _place(change)) else ""
        if not change.path:
            values = _WHOLE_OBJECT[change.kind]
        lines.append(f"{paint(sign, ink, color)} {_path(change)}: {values}{mark}{place}")
    reasons = [f"! {_path(change)}: {change.weakens}" for change in changes if change.weakens]
    lines += ["", _summary(changes) + ":" * bool(reasons)]
    return "\n".join([*lines, *[paint(reason, "error", color) for reason in reasons], ""])


def comparison_json(comparison: Comparison) -> str:
    return as_json(_as_data(comparison))


def comparison_markdown(comparison: Comparison) -> str:
    """What needs a second look comes first. All of the user's text is in code spans."""
    old, new, changes = comparison
    lines = [
        f"**{_summary(changes).capitalize()}** from {_code(title(old))} to {_code(title(new))}"
    ]
    if changes:
        first, last = ("Object", "Note") if changes[0].object else ("Field", "Security")
        lines += ["", f"| {first} | Before | After | Where | {last} |", "|---|---|---|---|---|"]
    for change in sorted(changes, key=lambda change: not _notes(change).startswith("⚠️")):
        texts = [_path(change), *_values(change), _place(change)]
        cells = [_code(text).replace("|", "\\|") for text in texts]
        lines.append(f"| {' | '.join([*cells, _notes(change)])} |")
    return "\n".join(lines) + "\n"


def all_text(comparisons: list[Comparison], unread: list[str], *, color: bool) -> str:
    texts = [comparison_text(_brief(one), color=color) for one in comparisons]
    return "\n".join([*texts, f"{_headline(comparisons, unread)}\n"]) if comparisons else ""


def all_json(comparisons: list[Comparison], unread: list[str]) -> str:
    return as_json({"workspaces": [_as_data(one) for one in comparisons], "unread": unread})


def all_markdown(comparisons: list[Comparison], unread: list[str]) -> str:
    """The workspaces in which security is weakened come first."""
    ordered = sorted(comparisons, key=lambda one: not any(each.weakens for each in one.changes))
    failures = [f"⚠️ {_code(visible(folder))} could not be read\n" for folder in unread]
    sections = [comparison_markdown(_brief(one)) for one in ordered]
    return "\n".join([f"### {_headline(comparisons, unread).capitalize()}\n", *failures, *sections])


def _brief(comparison: Comparison) -> Comparison:
    """Of a whole workspace that comes or goes, what its own files say and not all of its mode."""
    old, new, changes = comparison
    own = [one for one in changes if one.place or one.old_place or one.weakens or one.object]
    return comparison if old.mode and new.mode else Comparison(old, new, own or changes)


def _headline(comparisons: list[Comparison], unread: list[str]) -> str:
    counts = {
        "added": sum(one.old.mode is None for one in comparisons),
        "removed": sum(one.new.mode is None for one in comparisons),
        "with weaker security": sum(any(c.weakens for c in one.changes) for one in comparisons),
        "could not be read": len(unread),
    }
    count = len(comparisons)
    total = f"{count or 'no'} workspace{' changes' if count <= 1 else 's change'}"
    return ", ".join([total, *(f"{number} {what}" for what, number in counts.items() if number)])


def _as_data(comparison: Comparison) -> dict[str, object]:
    changes = [
        {
            **(
                {}
                if change.object is None
                else {"object": change.object, "immutable": change.immutable}
            ),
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
    return {"old": comparison.old._asdict(), "new": comparison.new._asdict(), "changes": changes}


def _notes(change: Change) -> str:
    notes = [f"⚠️ **weakens:** {change.weakens}"] if change.weakens else []
    notes += [f"⚠️ **immutable:** {change.immutable}"] if change.immutable else []
    if not change.path:
        notes.append("⚠️ " * (change.kind == "removed") + _WHOLE_OBJECT[change.kind])
    return "; ".join(notes)


def title(label: Label) -> str:
    if label.workspace is None:
        return f"mode {label.mode} alone"
    return f"{visible(label.workspace)} ({f'mode {label.mode}' if label.mode else 'no workspace'})"


def _summary(changes: list[Change]) -> str:
    counts = {
        "no longer rendered": sum(not one.path and one.kind == "removed" for one in changes),
        "immutable": sum(one.immutable is not None for one in changes),
        "weakening security": sum(one.weakens is not None for one in changes),
    }
    total = f"{len(changes) or 'no'} change{'s' * (len(changes) != 1)}"
    return ", ".join([total, *(f"{number} {what}" for what, number in counts.items() if number)])


def _path(change: Change) -> str:
    return visible(" ".join(filter(None, (change.object, format_path(change.path)))))


def _values(change: Change) -> tuple[str, str]:
    if not change.path:
        return "", ""
    old, new = _differing_lines(change.old, change.new) if change.object else change[2:4]
    return inline(old) * (change.kind != "added"), inline(new) * (change.kind != "removed")


def _differing_lines(old: object, new: object) -> tuple[object, object]:
    """Of two long texts, as in a ConfigMap, the stretch in which they differ."""
    if not (isinstance(old, str) and isinstance(new, str) and old != new):
        return old, new
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    was, now = [
        "…" * bool(start) + "".join(lines[start : len(lines) - end]) + "…" * bool(end)
        for lines in (before, after)
    ]
    return was, now


def _shared_start(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (was, now) in pairs if was != now), min(len(old), len(new)))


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
