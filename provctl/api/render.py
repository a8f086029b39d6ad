"""Validates a workspace, and only then renders it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, get_args

from provctl.api.load import refuse_errors, resolve
from provctl.api.options import Options, StrPath, as_strings
from provctl.api.verdict import export_faults, verdict
from provctl.core import limits
from provctl.core.diagnostics import ProvctlError, UsageError, in_file_order
from provctl.exporters import Target, registry
from provctl.formats import Format
from provctl.lang.watchdog import guarded

if TYPE_CHECKING:
    from provctl.core.diagnostics import Diagnostic


class Rendered(NamedTuple):
    files: dict[str, str]
    notes: list[str]
    warnings: list[Diagnostic]


def render(
    path: StrPath | None = None,
    mode: str | None = None,
    *,
    target: Target | None = None,
    format: Format = "yaml",
    settings: str | Iterable[str] = (),
    import_paths: StrPath | Iterable[StrPath] = (),
    timeout: float = limits.EVALUATION_SECONDS,
) -> dict[str, str]:
    """The texts that `render --out` would write, by relative path. Nothing is written.

    Raises ProvctlError with all the workspace's faults.
    """
    options = Options(mode, as_strings(settings), as_strings(import_paths), timeout)
    found = None if path is None else os.fspath(path)
    return render_workspace(found, options, target, format, as_folder=True).files


def render_workspace(
    path: str | None, options: Options, target: Target | None, format: Format, *, as_folder: bool
) -> Rendered:
    for value, allowed in ((target or "config", get_args(Target)), (format, get_args(Format))):
        if value not in allowed:
            raise UsageError(f"`{value}` is not one of {', '.join(allowed)}")
    if format == "toml" and target in ("kubernetes", "compose"):
        advice = "use `--format yaml` or `--format json`, or `--target config`"
        raise UsageError(f"the {target} target cannot be written as TOML", advice)
    resolution = resolve(path, options)
    diagnostics = verdict(resolution)
    refuse_errors(diagnostics)
    export = registry.render_folder if as_folder else registry.render_target
    try:
        with guarded(options.timeout):
            rendering = export(resolution.config, target, format)
    except ProvctlError as error:
        raise ProvctlError(*in_file_order(export_faults(error, resolution))) from None
    return Rendered(rendering.files, rendering.notes, in_file_order(diagnostics))
