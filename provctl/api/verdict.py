"""What `validate` and `render` say about a workspace. They alone mind a waiver's date."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check.inputs import placed
from provctl.core.diagnostics import ProvctlError, has_errors
from provctl.exporters import RULES_RELIED_ON

if TYPE_CHECKING:
    from provctl.core.diagnostics import Diagnostic
    from provctl.files.disk import File
    from provctl.workspace.judge.resolution import Resolution
    from provctl.workspace.resolver import Resolver


def verdict(result: Resolution) -> list[Diagnostic]:
    found = result.diagnostics + [fault for waiver in result.waivers for fault in waiver.expired()]
    # What passes must render, and without these rules only the exporters can tell.
    is_unguarded = any(one.used and one.rule in RULES_RELIED_ON for one in result.waivers)
    if is_unguarded and not has_errors(found):
        from provctl.exporters.registry import render_folder

        try:
            render_folder(result.config, None, "yaml")
        except ProvctlError as error:
            found += export_faults(error, result)
    return found


def export_faults(error: ProvctlError, result: Resolution) -> list[Diagnostic]:
    """An exporter's faults, at the lines that set their fields."""
    found = [placed([one], result.stack)[0] if one.steps else one for one in error.diagnostics]
    return result.masked(found)


def in_all_modes(resolver: Resolver, file: File) -> list[Diagnostic]:
    """Each diagnostic once, with the modes in which it arises unless that is all of them."""
    results = [resolver.resolve(file, mode) for mode in resolver.platform.mode_names]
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
        (waiver.unused(), waiver.used)
        for result in results
        for waiver in result.waivers
        if (winner := result.stack.winner(("waive", waiver.index))) and winner.layer.file == file
    ]
    excused = {warning.span for warning, used in own if used}
    excused |= {one.span for result in results for one in result.diagnostics}
    return [warning for warning, _ in own if warning.span not in excused]
