"""Validates any number of workspaces, or of data files against one contract."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence

from provctl.api.options import Options, StrPath, as_strings
from provctl.core import limits
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError, in_file_order
from provctl.core.source import Source, Span
from provctl.lang.watchdog import guarded

# About what a worker must be given to earn back the time that it takes to start.
_WORKSPACES_PER_WORKER = 25
_FILES_PER_WORKER = 400
_BYTES_PER_FILE = 4096


def validate(
    paths: StrPath | Iterable[StrPath] = (),
    *,
    mode: str | None = None,
    all_modes: bool = False,
    settings: str | Iterable[str] = (),
    contract: StrPath | None = None,
    import_paths: StrPath | Iterable[StrPath] = (),
    timeout: float = limits.EVALUATION_SECONDS,
) -> list[Diagnostic]:
    """Every error and warning in these workspaces or, with `contract`, in these data files.

    Raises ProvctlError only if the request is wrong, or if there is nothing to check.
    """
    options = Options(mode, as_strings(settings), as_strings(import_paths), timeout)
    checker = PathChecker(options, None if contract is None else os.fspath(contract), all_modes)
    return check_all(checker, checker.find(as_strings(paths)), jobs=1)


class PathChecker:
    """Checks one path after another, as a workspace or against `contract`."""

    def __init__(self, options: Options, contract: str | None, all_modes: bool) -> None:
        if contract is not None and (options.mode or options.settings or all_modes):
            raise UsageError("modes and settings belong to workspaces, not to --contract")
        if contract is not None and options.tracked:
            raise UsageError("--tracked belongs to workspaces, not to --contract")
        if options.mode and all_modes:
            raise UsageError("--mode and --all-modes exclude each other")
        self.options = options
        self.contract = contract
        self.all_modes = all_modes
        self.warnings: list[Diagnostic] = []  # about the search for the paths
        self._check: Callable[[str], list[Diagnostic]] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """A spawned worker loads the contracts again, while a forked one inherits them."""
        return PathChecker, (self.options, self.contract, self.all_modes)

    def find(self, paths: Sequence[str]) -> list[str]:
        from provctl.files import find

        search = find.workspaces if self.contract is None else find.data_files
        return search(paths, self.warnings)

    def prepare(self) -> list[Diagnostic]:
        """Load the contracts. Gives the warnings about them, and raises their errors."""
        session = self.options.validating_session()
        if self.contract is None:
            from provctl.api.load import workspace_check

            self._check = workspace_check(session, self.options, all_modes=self.all_modes)
            return []
        from provctl.api.find_contract import load_contract
        from provctl.check.checker import Checker
        from provctl.check.data_files import check_file, loose_default_warnings

        with guarded(self.options.timeout):
            checker = Checker(load_contract(self.contract, session))
        self._check = lambda path: check_file(path, checker, session)
        return loose_default_warnings(session)

    def check_each(
        self, paths: list[str], progress: Callable[[int], None]
    ) -> list[list[Diagnostic]]:
        results = []
        for path in paths:
            results.append(self.check(path))
            progress(len(results))
        return results

    def check(self, path: str) -> list[Diagnostic]:
        if self._check is None:
            self.prepare()
        assert self._check is not None
        try:
            with guarded(self.options.timeout, Span(Source(path, ""), 0, 0)):
                return self._check(path)
        except ProvctlError as error:
            if error.diagnostics[0].code.startswith("limit."):
                self._check = None  # it may have struck while a contract was half evaluated
            return error.diagnostics


def check_all(
    checker: PathChecker,
    paths: list[str],
    jobs: int | None,
    progress: Callable[[int], None] = lambda _: None,
) -> list[Diagnostic]:
    """`jobs` bounds the processes, and None picks a number. `progress` hears how many are done."""
    try:
        diagnostics = checker.warnings + checker.prepare()
    except UsageError:
        raise
    except ProvctlError as error:
        return in_file_order(error.diagnostics)
    if (workers := _worker_count(checker, paths, jobs)) > 1:
        from provctl.api.parallel import in_workers

        results = in_workers(checker.check_each, paths, workers, progress)
    else:
        results = checker.check_each(paths, progress)
    return in_file_order(diagnostics + [found for result in results for found in result])


def _worker_count(checker: PathChecker, paths: list[str], jobs: int | None) -> int:
    if jobs == 1 or len(paths) == 1:
        return 1
    # Whoever asks for jobs may know that their contract is slow, so those start sooner too.
    per_worker = _WORKSPACES_PER_WORKER if checker.contract is None or jobs else _FILES_PER_WORKER
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    work = sum(max(1, _size(path) // _BYTES_PER_FILE) for path in paths)
    return min(jobs or cores, len(paths), work // per_worker)


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except OSError:
        return 0
