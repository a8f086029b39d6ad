"""Loads and checks workspaces."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from provctl.api.diagnose import in_all_modes, verdict
from provctl.api.options import Options, StrPath, as_strings
from provctl.api.pipeline import Judged, judge
from provctl.api.plain import plain
from provctl.core import limits
from provctl.core.diagnostics import Diagnostic, ProvctlError, has_errors, in_file_order
from provctl.core.source import Source, Span
from provctl.files import find
from provctl.files.tracking import Tracking
from provctl.lang.watchdog import guarded
from provctl.workspace.platform import shared_platform
from provctl.workspace.resolver import Resolver

if TYPE_CHECKING:
    from provctl.files.disk import File, Files
    from provctl.lang.session import Session
    from provctl.review.explanation import Explanation
    from provctl.workspace.judge.resolution import Resolution


@dataclass(frozen=True, eq=False, repr=False)
class Workspace:
    """A valid workspace, resolved in one mode."""

    _resolution: Resolution

    @property
    def mode(self) -> str:
        return self._resolution.mode

    @cached_property
    def warnings(self) -> list[Diagnostic]:
        return in_file_order(self._resolution.diagnostics)

    @cached_property
    def data(self) -> dict[str, Any]:
        """The resolved config, in dicts, lists, strings, numbers and booleans."""
        data: dict[str, Any] = plain(self._resolution.config)
        return data

    def explain(self, field: str) -> Explanation:
        """A field's value and the layers that set it, with secrets masked."""
        from provctl.review.explain import Explainer

        with guarded():
            # Contracts are evaluated lazily, so each thread reads its own.
            explainer = Explainer(replace(self._resolution, platform=shared_platform()))
            return explainer.explain(explainer.fields.named(field))

    def model(self) -> Any:
        """The resolved config as a frozen pydantic object, whose classes the contracts give."""
        from provctl.schema.exporting.live_model import build_model

        with guarded():
            model = build_model(shared_platform().shape, "Config")
            return model.model_validate(plain(self._resolution.config))

    def __repr__(self) -> str:
        file = self._resolution.file
        return f"<Workspace {file.name if file else '(none)'} in mode {self.mode}>"


def load(
    path: StrPath | None = None,
    mode: str | None = None,
    *,
    settings: str | Iterable[str] = (),
    import_paths: StrPath | Iterable[StrPath] = (),
    timeout: float = limits.EVALUATION_SECONDS,
) -> Workspace:
    """The workspace in a file or folder. Raises ProvctlError with all its faults.

    With no path it is the one here or above or, if there is none, the mode alone.
    """
    options = Options(mode, as_strings(settings), as_strings(import_paths), timeout)
    resolution = resolve(None if path is None else os.fspath(path), options).resolution
    refuse_errors(resolution.diagnostics)
    return Workspace(resolution)


def resolve(path: str | None, options: Options, resolver: Resolver | None = None) -> Judged:
    """Find one workspace and resolve it. Its faults are in the result."""
    found = find.workspace(path)
    with guarded(options.timeout, Span(Source(found, ""), 0, 0) if found else None):
        resolver = resolver or Resolver(options.validating_session(), options.settings)
        file = confined_file(found, resolver.files) if found else None
        return judge(resolver, file, options.mode)


def refuse_errors(diagnostics: Sequence[Diagnostic]) -> None:
    if has_errors(diagnostics):
        raise ProvctlError(*in_file_order(diagnostics))


def workspace_check(
    session: Session, options: Options, *, all_modes: bool, paths: Sequence[str] = ()
) -> Callable[[str], list[Diagnostic]]:
    """A function that gives all there is to say about one workspace file.

    Raises UsageError if the mode that is asked for is unknown to any of the `paths`.
    """
    policies, mode = [*map(session.files.given, options.policies)], options.mode
    with guarded():
        resolver = Resolver(session, options.settings, policies)
        for path in paths if mode and not resolver.platform.modes.named(mode) else ():
            organisation = resolver.organisation(session.files.given(path))
            if organisation.is_complete:
                organisation.mode(str(mode))
    tracking = Tracking(session.files)

    def check(path: str) -> list[Diagnostic]:
        file = confined_file(path, session.files)
        found = (
            in_all_modes(resolver, file)
            if all_modes
            else verdict(judge(resolver, file, mode).resolution)
        )
        untracked = tracking.faults(file) if options.tracked else []
        return find.rival_faults(path) + found + untracked

    return check


def confined_file(path: str, files: Files) -> File:
    """The workspace file itself may be a symbolic link that a stranger committed."""
    file = files.given(path)
    if os.path.islink(path):
        folder = files.real_path(os.path.dirname(path))
        files.confine(file.real, folder, path, Span(Source(path, ""), 0, 0))
    return file
