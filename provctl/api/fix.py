"""`validate --fix`: tries the safe fixes in memory, and keeps those that make no new fault."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from provctl.api.drafts import with_drafts, workspaces_around
from provctl.api.made_faults import made_faults
from provctl.api.options import Options
from provctl.api.validate import STDIN, PathChecker, Request, check_all
from provctl.core import limits
from provctl.core.diagnostics import Diagnostic
from provctl.core.fixes import Fix, Repair, applied
from provctl.core.source import Source, Span
from provctl.files.atomic import is_read_only
from provctl.files.repository import is_inside, work_tree
from provctl.files.rewrite import ChangedFile


class Fixed(NamedTuple):
    """`diagnostics` are those that the changes leave. `notes` say why a fix was held back."""

    changes: list[ChangedFile]
    fixes: int
    diagnostics: list[Diagnostic]
    notes: list[str]


def fix_all(
    checker: PathChecker, found: list[Diagnostic], jobs: int | None, *, only_writable: bool
) -> Fixed:
    """The changes that mend what `checker` has `found`. Nothing is written."""
    if not any(_offers(found)):
        return Fixed([], 0, found, [])
    fixer = _Fixer(checker, only_writable)
    fixer.run()
    drafts = fixer.state.drafts
    if drafts:
        again = PathChecker(with_drafts(checker.options, drafts, set()), checker.request)
        again.paths, again.warnings = checker.paths, checker.warnings
        found = check_all(again, jobs)
    changes = [ChangedFile(fixer.originals[real], drafts[real]) for real in sorted(drafts)]
    left = [one.replace(repairs=tuple(map(_HeldBack, one.repairs))) for one in found]
    return Fixed(changes, fixer.state.fixes, left, fixer.notes)


class _HeldBack(NamedTuple):
    """What is left after the safe fixes has proved not to be safe."""

    repair: Repair

    def fix_at(self, span: Span) -> Fix | None:
        fix = self.repair.fix_at(span)
        return fix and fix._replace(safe=False)


class _Offer(NamedTuple):
    """A safe fix, and the real path of its file."""

    file: str
    fault: Diagnostic
    fix: Fix


def _offers(diagnostics: Iterable[Diagnostic]) -> Iterator[_Offer]:
    real_path = cache(os.path.realpath)
    for fault in diagnostics:
        for fix in fault.fixes:
            if fix.safe:
                yield _Offer(real_path(fix.edits[0].file), fault, fix)


class _Job(NamedTuple):
    """An input to check. One that is not `named` only has a say in the files that it shares."""

    path: str
    named: bool


class _State(NamedTuple):
    """Some drafts, and what the jobs say of them. A trial has only what it changes."""

    drafts: dict[str, str]
    found: dict[_Job, list[Diagnostic]]
    fixes: int


class _Fixer:
    def __init__(self, checker: PathChecker, only_writable: bool) -> None:
        self._checker = checker
        self._only_writable = only_writable
        self._users: dict[str, dict[_Job, None]] = {}
        self._drafts: dict[str, str] = {}  # what the checks read
        self._kept: PathChecker | None = None
        self._trials = 0
        self._searched: set[str] = set()
        self.originals: dict[str, Source] = {}
        self.notes: list[str] = []
        self.state = _State({}, {}, 0)
        self._add_jobs(_Job(path, True) for path in checker.paths if path != STDIN)

    def run(self) -> None:
        """One fix may uncover another, or clear the way for one that was refused."""
        for _ in range(limits.FIX_ROUNDS):
            before, self.notes = self.state.fixes, []
            named = [one for job, found in self.state.found.items() if job.named for one in found]
            for file in sorted({offer.file for offer in _offers(named)}):
                self._trials = limits.FIX_TRIALS
                if self._may_edit(file):
                    self._mend(file, self._places(file))
                elif self._is_locked(file):
                    self.notes.append(f"{os.path.relpath(file)} is not fixed: it is read-only")
            if self.state.fixes == before:
                return

    def _places(self, file: str) -> list[tuple[int, int]]:
        """Where a file has safe fixes, last first: an edit moves only what comes after it."""
        return sorted(self._offers_in(file), reverse=True)

    def _offers_in(self, file: str) -> dict[tuple[int, int], _Offer]:
        found = [one for job in self._users[file] if job.named for one in self.state.found[job]]
        offers = [offer for offer in _offers(found) if offer.file == file]
        return {(one.fix.edits[0].line, one.fix.edits[0].column): one for one in offers}

    def _mend(self, file: str, places: list[tuple[int, int]]) -> None:
        """Apply these fixes together or, if that does harm, find out by halves which ones do."""
        known = self._offers_in(file)
        offers = [known[place] for place in places if place in known]
        if not offers or not self._trials:
            return
        self._trials -= 1
        harm = self._try(offers)
        if harm and len(places) > 1:
            self._mend(file, places[: len(places) // 2])
            self._mend(file, places[len(places) // 2 :])
        elif harm:
            self.notes.append(f"{offers[0].fault.span} is not fixed, since {harm}")

    def _try(self, offers: list[_Offer]) -> str | None:
        """Keep the fixes, with any that they call for in turn. Or else say what they would do."""
        trial, chosen = _State({}, {}, 0), offers
        mended = {_place(offer.fault) for offer in offers}
        for _ in range(limits.FIX_ROUNDS):
            trial = self._applied(trial, chosen)
            new = list(self._new_faults(trial, offers))
            if not new:
                self.state.drafts.update(trial.drafts)
                self.state.found.update(trial.found)
                self.state = self.state._replace(fixes=self.state.fixes + trial.fixes)
                return None
            # A second fix to one value would undo the first, for the sake of an alias.
            follow = [fault for job, fault in new if job.named and _place(fault) not in mended]
            chosen = [offer for offer in _offers(follow) if self._may_edit(offer.file)]
            if not chosen:
                break
        self._drafts.clear()
        self._drafts.update(self.state.drafts)
        job, fault = new[0]
        return f"{job.path} would get a new fault, `{fault.code}`"

    def _applied(self, trial: _State, offers: list[_Offer]) -> _State:
        drafts, count = dict(trial.drafts), trial.fixes
        files = dict.fromkeys(offer.file for offer in offers)
        for file in files:
            fixes = [offer.fix for offer in offers if offer.file == file]
            source = fixes[0].edits[0].span.source
            self.originals.setdefault(file, source)
            drafts[file], done = applied(source.text, fixes)
            count += done
        self._drafts.update(drafts)
        jobs = dict.fromkeys(job for file in files for job in self._users[file])
        return _State(drafts, trial.found | {job: self._check(job) for job in jobs}, count)

    def _new_faults(self, trial: _State, offers: list[_Offer]) -> Iterator[tuple[_Job, Diagnostic]]:
        is_shared = len({os.path.realpath(job.path) for job in trial.found}) > 1
        for job, found in trial.found.items():
            mended = [(offer.fault, offer.fix) for offer in offers]
            for fault in made_faults(self.state.found[job], found, mended, is_shared=is_shared):
                yield job, fault

    def _may_edit(self, file: str) -> bool:
        """Only an input or a file of its repository, and once all that share it are known."""
        if self._is_locked(file):
            return False
        named = [os.path.realpath(job.path) for job in self._users.get(file, ()) if job.named]
        if not named or self._checker.request.contracts:
            return file in named
        tree = work_tree(os.path.dirname(named[0]))
        if tree and not is_inside(file, tree):
            return False
        folder = tree or os.path.commonpath([os.path.dirname(one) for one in (file, *named)])
        if folder not in self._searched:
            self._searched.add(folder)
            self._add_others(workspaces_around(file, folder))
        return True

    def _is_locked(self, file: str) -> bool:
        return self._only_writable and (is_read_only(file) or is_read_only(os.path.dirname(file)))

    def _add_others(self, paths: list[str]) -> None:
        checker = self._checker
        # With `--mode` or `--set`, a named workspace also has a say as it is written.
        is_as_written = not (checker.options.mode or checker.options.settings)
        known = {os.path.realpath(j.path) for j in self.state.found if is_as_written or not j.named}
        fresh = [path for path in paths if os.path.realpath(path) not in known]
        self._add_jobs(_Job(os.path.relpath(path), False) for path in fresh)

    def _add_jobs(self, jobs: Iterable[_Job]) -> None:
        for job in jobs:
            self.state.found[job] = self._check(job)

    def _check(self, job: _Job) -> list[Diagnostic]:
        used = {os.path.realpath(job.path)}
        found = self._checker_for(job, used)()
        for file in used:
            self._users.setdefault(file, {})[job] = None
        return found

    def _checker_for(self, job: _Job, used: set[str]) -> Callable[[], list[Diagnostic]]:
        options, request = self._checker.options, self._checker.request
        if not job.named:
            options, request = Options(None, (), options.import_paths, options.timeout), Request()
        # A checker keeps every base and Nickel file that it has read, but no file of data.
        if not request.contracts or job.path.lower().endswith(".ncl"):
            fresh = PathChecker(
                with_drafts(options.replace(tracked=False), self._drafts, used), request, [job.path]
            )
            return lambda: check_all(fresh, jobs=1)
        options, request = (
            with_drafts(options, self._drafts, set()),
            replace(request, together=False),
        )
        self._kept = kept = self._kept or PathChecker(options, request, self._checker.paths)
        return lambda: kept.check(job.path)


def _place(fault: Diagnostic) -> tuple[object, ...]:
    return fault.file, fault.line, fault.column
