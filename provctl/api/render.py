"""Validates a workspace, and only then renders it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from provctl.api.diagnose import verdict
from provctl.api.load import refuse_errors, resolve
from provctl.api.options import Options, StrPath, as_strings
from provctl.check.inputs import placed
from provctl.core import limits
from provctl.core.diagnostics import ProvctlError, in_file_order
from provctl.exporters.folder_manifest import MANIFEST
from provctl.exporters.registry import check_request
from provctl.exporters.renderer import Renderer
from provctl.files.tracking import Tracking
from provctl.formats import Format
from provctl.lang.watchdog import guarded
from provctl.masking.difference import Known
from provctl.review.masked_values import secrets_of
from provctl.workspace.judge.typed_numbers import config_as_typed
from provctl.workspace.resolver import Resolver
from provctl.workspace.services import seen_from

if TYPE_CHECKING:
    from provctl.core.diagnostics import Diagnostic
    from provctl.workspace.judge.resolution import Resolution


class Rendered(NamedTuple):
    files: dict[str, str]
    notes: list[str]
    warnings: list[Diagnostic]
    secrets: Known


def render(
    path: StrPath | None = None,
    mode: str | None = None,
    *,
    target: str | None = None,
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
    path: str | None,
    options: Options,
    target: str | None,
    format: Format,
    *,
    as_folder: bool,
    out: str | None = None,
    with_secrets: bool = False,
    resolver: Resolver | None = None,
) -> Rendered:
    """`out` is where the files belong, and where their relative paths count from."""
    check_request(target, format)
    with guarded(options.timeout):
        resolver = resolver or Resolver(options.validating_session(), options.settings)
    resolution, renderer = resolve(path, options, resolver)
    diagnostics = verdict(resolution)
    refuse_errors(diagnostics)
    try:
        with guarded(options.timeout):
            renderer = _seen_from(out or ".", resolution, renderer)
            export = renderer.folder if as_folder else renderer.stream
            rendering = export(target, format)
    except ProvctlError as error:
        found = [
            placed([one], resolution.stack)[0] if one.steps else one for one in error.diagnostics
        ]
        raise ProvctlError(*in_file_order(resolution.masked(found))) from None
    if options.tracked:
        outputs = [os.path.join(out, name) for name in (*rendering.files, MANIFEST)] if out else []
        refuse_errors(Tracking(resolver.files).faults(resolution.file, outputs))
    secrets = _known_secrets(resolution) if with_secrets else Known()
    return Rendered(rendering.files, rendering.notes, in_file_order(diagnostics), secrets)


def _known_secrets(resolution: Resolution) -> Known:
    names = resolution.own_contracts.secret_names()
    return Known(frozenset(secrets_of(resolution)), frozenset(names))


def _seen_from(folder: str, resolution: Resolution, renderer: Renderer) -> Renderer:
    home = os.path.dirname(resolution.file.real) if resolution.file else os.getcwd()
    config = seen_from(config_as_typed(resolution), home, os.path.realpath(folder))
    return renderer if config is resolution.config else Renderer(config)
