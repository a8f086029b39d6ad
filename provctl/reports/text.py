"""The report for people, and the line that closes it."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from provctl.core import limits
from provctl.core.data import format_path
from provctl.core.diagnostics import Diagnostic
from provctl.core.source import Span
from provctl.reports.excerpts import Line, excerpt
from provctl.reports.terminal import Ink, paint, visible, width

if TYPE_CHECKING:
    from provctl.reports.redaction import Secrecy

# Help goes beside the carets if it ends by this column.
_PAGE_WIDTH = 100


def summary(diagnostics: Sequence[Diagnostic], checked: int, noun: str, *, color: bool) -> str:
    """The closing line, without a line break. `noun` is what was checked, in the singular."""
    inputs = counted(checked, noun)
    if not diagnostics:
        return paint(f"{inputs} {'is' if checked == 1 else 'are'} valid", "success", color)
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    text = counted(errors, "error") if errors else "no errors"
    if warnings := len(diagnostics) - errors:
        text += f" and {counted(warnings, 'warning')}"
    if files := {diagnostic.file for diagnostic in diagnostics} - {None}:
        text += f" in {counted(len(files), 'file')}"
    return paint(text, "error" if errors else "warning", color) + f" ({inputs} checked)"


def fix_summary(fixes: int, files: int) -> str:
    return f"{counted(fixes, 'fault')} in {counted(files, 'file')}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def text_report(diagnostics: Sequence[Diagnostic], secrecy: "Secrecy", *, color: bool) -> str:
    """A fault that repeats is shown once, and its other places are listed under it."""
    totals = Counter(diagnostic.file for diagnostic in diagnostics)
    seen: Counter[str | None] = Counter()
    repeats: dict[object, list[Diagnostic]] = {}
    closings = []
    for index, diagnostic in enumerate(diagnostics):
        file = diagnostic.file
        seen[file] += 1
        if seen[file] <= limits.SHOWN_PER_FILE:
            repeats.setdefault(_gist(diagnostic) or index, []).append(diagnostic)
        elif seen[file] == totals[file]:
            place = f" in {visible(file)}" if file else ""
            more = totals[file] - limits.SHOWN_PER_FILE
            closings.append(f"... and {more:,} more{place}; `--report json` lists them all\n")
    blocks = [_Block(first, secrecy, color).text(others) for first, *others in repeats.values()]
    return "\n".join(blocks + closings)


def _gist(diagnostic: Diagnostic) -> tuple[object, ...] | None:
    """What a diagnostic says apart from its place. None if a line in a list could not say it."""
    if diagnostic.span is None or diagnostic.related:
        return None
    message, steps = diagnostic.message, diagnostic.steps
    if steps and message.startswith(f"{diagnostic.path}: "):
        message = f"{steps[-1]}{message.removeprefix(format_path(steps))}"
    elif steps[:-1]:
        message = message.replace(format_path(steps[:-1]), "", 1)
    return diagnostic.severity, diagnostic.code, message, diagnostic.help


class _Block:
    """The lines of one diagnostic, which share a gutter."""

    def __init__(self, diagnostic: Diagnostic, secrecy: "Secrecy", color: bool) -> None:
        self._diagnostic = diagnostic
        self._color = color
        spans = [diagnostic.span, *[span for _, span in diagnostic.related]]
        self._excerpts = {
            span: excerpt(span, secrecy.masked(span.source)) for span in spans if span
        }
        numbers = [line.number for lines in self._excerpts.values() for line in lines]
        self._gutter = max(len(str(max(numbers, default=0))), 2)

    def text(self, repeats: list[Diagnostic]) -> str:
        diagnostic = self._diagnostic
        title = paint(
            f"{diagnostic.severity}[{visible(diagnostic.code)}]", diagnostic.severity, self._color
        )
        rows = [title + paint(f": {visible(diagnostic.message)}", "strong", self._color)]
        if diagnostic.span:
            rows += self._place(
                "-->", diagnostic.span, "^", diagnostic.help or "", diagnostic.severity
            )
        else:
            if diagnostic.path and diagnostic.path not in diagnostic.message:
                rows += self._note("field", diagnostic.path)
            rows += self._note("help", diagnostic.help or "")
        for message, span in diagnostic.related:
            rows += self._place(":::", span, "-", message, "frame")
        places = [visible(f"{one.span}  {one.path or ''}".rstrip()) for one in repeats]
        rows += self._note("also at", "\n".join(places))
        return "\n".join(rows) + "\n"

    def _place(self, arrow: str, span: Span, mark: str, label: str, ink: Ink) -> list[str]:
        lines = self._excerpts[span]
        rows = [f"{self._frame(' ' * self._gutter + arrow)} {visible(str(span))}"]
        if lines:
            rows.append(self._row("", ""))
        for index, line in enumerate(lines):
            if index and line.number > lines[index - 1].number + 1:
                rows.append(self._frame("..."))
            underline = mark * line.length
            if line is lines[-1] and label and self._fits_beside(line, label):
                underline, label = f"{underline} {visible(label)}", ""
            rows.append(self._row(str(line.number), line.text))
            rows.append(self._row("", " " * line.indent + paint(underline, ink, self._color)))
        return rows + self._note("help" if mark == "^" else "note", label)

    def _fits_beside(self, line: Line, label: str) -> bool:
        used = self._gutter + len(" | ") + line.indent + line.length + 1
        return "\n" not in label and used + width(visible(label)) <= _PAGE_WIDTH

    def _note(self, title: str, text: str) -> list[str]:
        if not text:
            return []
        first, *others = [visible(line) for line in text.rstrip().split("\n")]
        lead = self._frame(" " * self._gutter + " =")
        rows = [f"{lead} {paint(title, 'strong', self._color)}: {first}"]
        return rows + [f"{lead} {' ' * len(title)}  {line}".rstrip() for line in others]

    def _row(self, number: str, text: str) -> str:
        return f"{self._frame(f'{number:>{self._gutter}} |')} {text}".rstrip()

    def _frame(self, text: str) -> str:
        return paint(text, "frame", self._color)
