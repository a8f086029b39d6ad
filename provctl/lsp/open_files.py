"""Decides which inputs the open files belong to, and keeps the verdict on each up to date."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from provctl import formats
from provctl.api.drafts import with_drafts, workspaces_extending
from provctl.api.options import Options
from provctl.api.pipeline import judge
from provctl.api.typecheck import static_faults
from provctl.api.validate import PathChecker, Request, check_all
from provctl.check.rule_memory import RuleMemory
from provctl.cluster import foreign
from provctl.core import limits
from provctl.core.diagnostics import Diagnostic, ProvctlError, in_file_order, internal_error
from provctl.core.source import Source, Span
from provctl.files.disk import Files
from provctl.files.find import NAMES
from provctl.files.ignore import is_listed
from provctl.lang.watchdog import guarded
from provctl.workspace.platform import shared_platform
from provctl.workspace.resolver import Resolver

_NAMES_A_MODE = r"""(?m)^(?:|\{?\s*")mode(?:_name)?"? *[:=] *["']?([\w-]+)"""


class OpenFile(NamedTuple):
    """An open file: its path as the editor has it, and its unsaved text."""

    path: str
    text: str


class Root(NamedTuple):
    """Something that one run of the command line would check."""

    kind: Literal["workspace", "manifests", "nickel"]
    path: str


class _Verdict(NamedTuple):
    by_file: dict[str, list[Diagnostic]]
    used: set[str]
    memory: RuleMemory


class Project:
    """Files go by their real paths. Only one thread may use it, since contracts are per thread."""

    def __init__(self) -> None:
        self.drafts: Mapping[str, OpenFile] = {}
        self._roots: dict[str, list[Root]] = {}  # of each open file
        self._found: dict[str, list[Root]] = {}  # by a search, which is too slow for each edit
        self._verdicts: dict[Root, _Verdict] = {}
        self._stale: set[Root] = set()
        self._touched: set[str] = set()

    def update(
        self, drafts: Mapping[str, OpenFile], changed: set[str], is_outdated: Callable[[], bool]
    ) -> None:
        """Check again whatever used a changed file. Once outdated, the rest waits for next time."""
        self.drafts = drafts
        self._stale |= {root for root, one in self._verdicts.items() if one.used & changed}
        self._found = {file: roots for file, roots in self._found.items() if file in drafts}
        self._roots = {}
        # Workspaces come first: what they read needs no check of its own.
        for file in sorted(drafts, key=lambda file: _rank(drafts[file])):
            self._roots[file] = self._roots_of(file)
            for root in self._roots[file]:
                if (root in self._stale or root not in self._verdicts) and not is_outdated():
                    self._replace(root, self._check(root))
                    # An outdated check may have been cut short.
                    (self._stale.add if is_outdated() else self._stale.discard)(root)
        for root in self._verdicts.keys() - {one for all in self._roots.values() for one in all}:
            self._replace(root, None)
            self._stale.discard(root)

    def forget_searches(self) -> None:
        """Files on the disk have changed, so another workspace may now extend an open one."""
        self._found = {
            file: roots
            for file, roots in self._found.items()
            if roots and os.path.realpath(roots[0].path) == file
        }

    def take_touched(self) -> set[str]:
        """The files whose diagnostics may have changed since the last call."""
        touched, self._touched = self._touched, set()
        return touched

    def diagnostics(self, file: str) -> list[Diagnostic]:
        return in_file_order(
            one for verdict in self._verdicts.values() for one in verdict.by_file.get(file, ())
        )

    def root_of(self, file: str) -> Root | None:
        return next(iter(self._roots.get(file, ())), None)

    def options(self, used: set[str], instead: Mapping[str, str] = {}) -> Options:
        """Options that read the unsaved texts or, for some files, another text `instead`."""
        texts = {file: draft.text for file, draft in self.drafts.items()} | {**instead}
        return with_drafts(Options(timeout=limits.EDITOR_SECONDS), texts, used)

    def _roots_of(self, file: str) -> list[Root]:
        path, text = self.drafts[file]
        if _is_workspace(path):
            return [] if _is_ignored(file) else [Root("workspace", path)]
        users = [
            root
            for other, roots in self._roots.items()
            for root in roots
            if root == Root("workspace", self.drafts[other].path)
            and root in self._verdicts
            and file in self._verdicts[root].used
        ]
        if users:
            return users
        is_data, is_nickel = formats.format_of(path), path.lower().endswith(".ncl")
        # What a file once was, it stays while its first lines are being typed again.
        if is_data and not self._found.get(file) and foreign.has_manifest(Source(path, text)):
            is_input = foreign.foreign_files([path]).get(path) in (None, foreign.OTHER)
            self._found[file] = [Root("manifests", path)] * is_input
        if (is_data or is_nickel) and file not in self._found:
            extending = workspaces_extending(file, self.options(set()))
            self._found[file] = [Root("workspace", one) for one in extending]
        if is_data and not self._found[file] and _names_a_mode(text):
            self._found[file] = [Root("workspace", path)]
        return self._found.get(file) or [Root("nickel", path)] * is_nickel

    def _check(self, root: Root) -> _Verdict:
        own = os.path.realpath(root.path)
        memory = self._verdicts[root].memory if root in self._verdicts else RuleMemory()
        verdict = _Verdict({own: []}, {own}, memory)
        options = self.options(verdict.used)
        try:
            if root.kind == "nickel":
                found = static_faults(root.path, options, confined=True)
            else:
                request = Request(("kubernetes",) if root.kind == "manifests" else ())
                with memory.in_use():
                    found = check_all(PathChecker(options, request, [root.path]), jobs=1)
        except Exception as error:  # the next edit may well avoid the bug
            found = [internal_error(error)]
        if any(one.code.startswith(("limit.", "internal.")) for one in found):
            verdict = verdict._replace(memory=RuleMemory())  # it may hold something half made
        for one in found:
            if one.span is None or one.span.source.shipped:
                one = one.replace(span=Span(Source(root.path, ""), 0, 0), repairs=())
            verdict.by_file.setdefault(os.path.realpath(one.file or own), []).append(one)
        return verdict

    def _replace(self, root: Root, verdict: _Verdict | None) -> None:
        if earlier := self._verdicts.pop(root, None):
            self._touched |= earlier.by_file.keys()
        if verdict:
            self._verdicts[root] = verdict
            self._touched |= verdict.by_file.keys()


def warm_up() -> None:
    """Load all that a check needs while the editor starts, and where no edit can interrupt it."""
    with guarded():
        resolver = Resolver(Options().validating_session())
        judge(resolver, None, resolver.platform.modes.names[-1])


def _is_workspace(path: str) -> bool:
    return os.path.basename(path) in NAMES


def _is_ignored(file: str) -> bool:
    with suppress(ProvctlError):  # the command line reports an ignore file that is at fault
        return is_listed(file, Files())
    return False


def _rank(draft: OpenFile) -> int:
    return 0 if _is_workspace(draft.path) else 1 if _names_a_mode(draft.text) else 2


def _names_a_mode(text: str) -> bool:
    """What tells a workspace with a name of its own from the files of other tools."""
    return any(map(shared_platform().modes.named, re.findall(_NAMES_A_MODE, text)))
