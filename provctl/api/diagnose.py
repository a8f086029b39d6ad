"""What `validate` and `render` say about a workspace. They alone mind a waiver's date."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.api.pipeline import judge

if TYPE_CHECKING:
    from provctl.core.diagnostics import Diagnostic
    from provctl.files.disk import File
    from provctl.workspace.judge.resolution import Resolution
    from provctl.workspace.resolver import Resolver


def verdict(result: Resolution) -> list[Diagnostic]:
    return [*result.diagnostics, *(one for waiver in result.waivers for one in waiver.expired())]


def in_all_modes(resolver: Resolver, file: File) -> list[Diagnostic]:
    """Each diagnostic once, with the modes in which it arises unless that is all of them."""
    known = resolver.organisation(file).modes.names
    results = [judge(resolver, file, mode).resolution for mode in known]
    modes: dict[Diagnostic, list[str]] = {}
    for result in results:
        for diagnostic in dict.fromkeys(verdict(result)):
            modes.setdefault(diagnostic, []).append(result.mode)
    return [
        one if len(names) == len(results) else one.replace(message=f"{one.message} {_note(names)}")
        for one, names in modes.items()
    ] + _unused_waivers(results, file)


def _note(modes: list[str]) -> str:
    return f"(in {'mode' if len(modes) == 1 else 'modes'} {', '.join(modes)})"


def _unused_waivers(results: list[Resolution], file: File) -> list[Diagnostic]:
    """Those of the workspace's own file. A base's may serve other workspaces."""
    if any(result.faulty for result in results):
        return []  # a rule that stayed silent may need one
    own = [
        (waiver.unused(), waiver.is_used)
        for result in results
        for waiver in result.waivers
        if (winner := result.stack.winner(("waive", waiver.index))) and winner.layer.file == file
    ]
    # Each mode reads the file anew, so its spans are alike only as text.
    excused = {str(warning.span) for warning, used in own if used}
    excused |= {str(one.span) for result in results for one in result.diagnostics}
    return [warning for warning, _ in own if str(warning.span) not in excused]
