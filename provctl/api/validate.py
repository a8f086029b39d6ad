"""Validates any number of workspaces, or of data files against contracts."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

from provctl.api.options import Options, StrPath, as_strings
from provctl.check.rule_memory import RuleMemory
from provctl.core import limits
from provctl.core.cores import usable_cores
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError, in_file_order
from provctl.core.source import Source, Span
from provctl.lang.session import Session
from provctl.lang.watchdog import guarded

if TYPE_CHECKING:
    from provctl.cluster.manifests import ManifestChecker

STDIN = "-"

# About what a worker must be given to earn back the time that it takes to start.
_WORKSPACES_PER_WORKER = 25
_FILES_PER_WORKER = 400
_BYTES_PER_FILE = 4096
_FEW_WORKSPACES = 2


def validate(
    paths: StrPath | Iterable[StrPath] = (),
    *,
    mode: str | None = None,
    all_modes: bool = False,
    settings: str | Iterable[str] = (),
    contract: StrPath | Iterable[StrPath] | None = None,
    allow_tag: str | Iterable[str] = (),
    crd: StrPath | Iterable[StrPath] = (),
    together: bool = False,
    policy: StrPath | Iterable[StrPath] = (),
    import_paths: StrPath | Iterable[StrPath] = (),
    timeout: float = limits.EVALUATION_SECONDS,
) -> list[Diagnostic]:
    """Every error and warning in these workspaces or, with `contract`, in these data files.

    `crd` and `together` are for manifests. Raises ProvctlError only if the request is wrong, or if
    there is nothing to check.
    """
    options = Options(mode, as_strings(settings), as_strings(import_paths), timeout)
    options = options.replace(policies=as_strings(policy))
    contracts = () if contract is None else as_strings(contract)
    request = Request(
        contracts, all_modes, as_strings(crd), together, allowed_tags=as_strings(allow_tag)
    )
    checker = PathChecker(options, request)
    checker.find(as_strings(paths))
    return check_all(checker, jobs=1)


@dataclass(frozen=True)
class Request:
    """What to hold the paths to. Without `contracts`, they are workspaces."""

    contracts: tuple[str, ...] = ()
    all_modes: bool = False
    crds: tuple[str, ...] = ()
    together: bool = False
    only_manifests: bool = False  # named files are skipped as those in a folder are
    stdin: Source | None = None  # what the path `-` stands for
    allowed_tags: tuple[str, ...] = ()


class PathChecker:
    """Checks one path after another."""

    def __init__(self, options: Options, request: Request, paths: Sequence[str] = ()) -> None:
        _refuse_mismatch(options, request)
        self.options = options
        self.request = request
        self.paths = list(paths)
        self.warnings: list[Diagnostic] = []  # about the search for the paths
        self.note: str | None = None  # says which files the search skipped
        self._check: Callable[[str], list[Diagnostic]] | None = None
        self._finish: Callable[[], list[Diagnostic]] = list

    def __reduce__(self) -> tuple[object, ...]:
        """A spawned worker loads the contracts again, while a forked one inherits them."""
        return PathChecker, (self.options, self.request, self.paths)

    def find(self, paths: Sequence[str]) -> None:
        """Take the workspaces or files at and below these paths."""
        from provctl.files import find

        if not self.request.contracts:
            if STDIN in paths and not os.path.lexists(STDIN):
                raise UsageError("standard input needs --contract", "a workspace must be a file")
            self.paths = find.workspaces(paths, self.warnings)
            return
        from provctl.api.find_contract import is_kubernetes

        piped = [STDIN] if self.request.stdin else []
        named = [path for path in paths if path not in piped]
        files = find.data_files(named, self.warnings) if named or not piped else []
        if any(map(is_kubernetes, self.request.contracts)):
            from provctl.cluster.foreign import foreign_files, skipped_note

            kept = set() if self.request.only_manifests else set(map(os.path.abspath, named))
            skipped = foreign_files([path for path in files if os.path.abspath(path) not in kept])
            files = [path for path in files if path not in skipped]
            self.note = skipped_note(skipped.values())
        self.paths = files + piped

    def prepare(self) -> list[Diagnostic]:
        """Load the contracts. Gives the warnings about them, and raises their errors."""
        session, request = self.options.validating_session(), self.request
        if not request.contracts:
            from provctl.api.load import workspace_check

            self._check = workspace_check(
                session, self.options, all_modes=request.all_modes, paths=self.paths
            )
            return []
        from provctl.check.data_files import loose_default_warnings

        with guarded(self.options.timeout):
            warnings = self._prepare_contracts(session)
        return warnings + loose_default_warnings(session)

    def _prepare_contracts(self, session: Session) -> list[Diagnostic]:
        from provctl.api.find_contract import load_contract, own_tags
        from provctl.check.checker import Checker
        from provctl.check.data_files import check_file

        request, files = self.request, [self._file(path) for path in self.paths]
        tags = [*request.allowed_tags, *[tag for one in request.contracts for tag in own_tags(one)]]
        by_name = {name: self._for_manifests(name, files, session) for name in request.contracts}
        manifests = [one for one in by_name.values() if one]
        if (request.crds or request.together) and not manifests:
            raise UsageError("--crd and --together need --contract kubernetes")
        if self.options.policies and not manifests:
            raise UsageError("--policy needs workspaces, or --contract kubernetes")
        warnings = self._add_policies(manifests, session) if manifests else []
        plain = [Checker(load_contract(name, session)) for name in by_name if not by_name[name]]

        def check(path: str) -> list[Diagnostic]:
            found = check_file(self._file(path), plain, session, tags) if plain else []
            return found + [
                fault for one in manifests for fault in one.check_file(self._file(path), tags)
            ]

        self._check = check
        self._finish = lambda: [fault for one in manifests for fault in one.check_together()]
        return warnings

    def _for_manifests(
        self, contract: str, files: list[str | Source], session: Session
    ) -> ManifestChecker | None:
        from provctl.api.find_contract import may_be_for_manifests

        if not may_be_for_manifests(contract):
            return None
        from provctl.api.manifest_checks import manifest_checker

        request = self.request
        return manifest_checker(contract, request.crds, files, session, together=request.together)

    def _add_policies(self, manifests: list[ManifestChecker], session: Session) -> list[Diagnostic]:
        from provctl.api.manifest_checks import object_rules

        rules, warnings = object_rules(self.options.policies, session)
        for one in manifests:
            one.add_rules(rules)
        return warnings

    def _file(self, path: str) -> str | Source:
        return self.request.stdin if self.request.stdin and path == STDIN else path

    def check_each(
        self, paths: list[str], progress: Callable[[int], None]
    ) -> list[list[Diagnostic]]:
        results, memory = [], RuleMemory()
        # Workspaces over one base are much alike.
        are_alike = len(paths) > _FEW_WORKSPACES and not self.request.contracts
        for path in paths:
            with memory.in_use() if are_alike else nullcontext():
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
            # It may have struck while a contract was half evaluated. Objects that are checked
            # together must be kept, though.
            if error.diagnostics[0].code.startswith("limit.") and not self.request.together:
                self._check = None
            return error.diagnostics

    def finish(self) -> list[Diagnostic]:
        """What can be said only once every path is checked."""
        try:
            with guarded(self.options.timeout):
                return self._finish()
        except ProvctlError as error:
            return error.diagnostics


def _refuse_mismatch(options: Options, request: Request) -> None:
    if request.contracts and (options.mode or options.settings or request.all_modes):
        raise UsageError("modes and settings belong to workspaces, not to --contract")
    if request.contracts and options.tracked:
        raise UsageError("--tracked belongs to workspaces, not to --contract")
    if options.mode and request.all_modes:
        raise UsageError("--mode and --all-modes exclude each other")
    if not request.contracts and (request.crds or request.together):
        hint = "a workspace lists its `crds`, and its objects are always checked together"
        raise UsageError("--crd and --together need --contract kubernetes", hint)
    if request.allowed_tags and not request.contracts:
        raise UsageError("--allow-tag needs --contract", "a workspace must know all its values")
    if request.stdin and not request.stdin.text.strip():
        raise UsageError("standard input is empty", "did the command before the pipe fail?")


def check_all(
    checker: PathChecker,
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
    paths = checker.paths
    if (workers := _worker_count(checker.request, paths, jobs)) > 1:
        from provctl.api.parallel import in_workers

        results = in_workers(checker.check_each, paths, workers, progress)
    else:
        results = checker.check_each(paths, progress)
    diagnostics += [found for result in results for found in result]
    return in_file_order(diagnostics + checker.finish())


def _worker_count(request: Request, paths: list[str], jobs: int | None) -> int:
    if jobs == 1 or len(paths) == 1 or request.together:
        return 1
    # Whoever asks for jobs may know that their contract is slow, so those start sooner too.
    per_worker = _WORKSPACES_PER_WORKER if not request.contracts or jobs else _FILES_PER_WORKER
    work = sum(max(1, _size(path) // _BYTES_PER_FILE) for path in paths)
    return min(jobs or usable_cores(), len(paths), work // per_worker)


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except OSError:
        return 0
