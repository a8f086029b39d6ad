"""Renders every workspace under a folder, or none of them."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from provctl.api.parallel import Progress, for_each_workspace
from provctl.api.render import Rendered, render_workspace
from provctl.core.diagnostics import ProvctlError, UsageError, in_file_order
from provctl.exporters.folder_manifest import INDEX, MANIFEST
from provctl.exporters.registry import check_request
from provctl.files import find
from provctl.files.disk import Files
from provctl.files.tracking import Tracking
from provctl.lang.watchdog import guarded
from provctl.workspace.resolver import Resolver

if TYPE_CHECKING:
    from provctl.api.options import Options
    from provctl.core.diagnostics import Diagnostic
    from provctl.formats import Format


class Order(NamedTuple):
    """Render what is under `top` to the same folders under `out`."""

    top: str
    out: str
    options: Options
    target: str | None
    format: Format
    with_secrets: bool

    def folder_of(self, workspace: str) -> str:
        folder = os.path.relpath(os.path.dirname(workspace) or ".", self.top)
        return "" if folder == "." else folder.replace(os.sep, "/")


class AllRendered(NamedTuple):
    """`by_folder` lacks the workspaces that have errors."""

    by_folder: dict[str, Rendered]
    diagnostics: list[Diagnostic]
    total: int


def render_all(order: Order, jobs: int | None, progress: Progress) -> AllRendered:
    check_request(order.target, order.format)
    if os.path.isfile(order.top):
        raise UsageError(f"--all takes a folder, and `{order.top}` is a file")
    diagnostics: list[Diagnostic] = []
    paths = find.workspaces([order.top], diagnostics)
    results = for_each_workspace(partial(_Render, order), paths, jobs, progress)
    by_folder = {}
    for path, result in zip(paths, results, strict=True):
        if isinstance(result, ProvctlError):
            diagnostics += result.diagnostics
        else:
            by_folder[order.folder_of(path)] = result
            diagnostics += result.warnings
    if order.options.tracked:
        lists = [INDEX, *(os.path.join(folder, MANIFEST) for folder in by_folder)]
        diagnostics += Tracking(Files()).faults(None, [os.path.join(order.out, n) for n in lists])
    return AllRendered(by_folder, in_file_order(diagnostics), len(paths))


class _Render:
    def __init__(self, order: Order) -> None:
        self._order = order
        with guarded(order.options.timeout):
            self._resolver = Resolver(order.options.validating_session(), order.options.settings)

    def __call__(self, path: str) -> Rendered:
        order = self._order
        if rivals := find.rival_faults(path):
            raise ProvctlError(*rivals)
        return render_workspace(
            path,
            order.options,
            order.target,
            order.format,
            as_folder=True,
            out=os.path.join(order.out, order.folder_of(path)),
            with_secrets=order.with_secrets,
            resolver=self._resolver,
        )
