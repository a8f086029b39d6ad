"""Sets up `validate` for Kubernetes manifests: `--contract kubernetes`, or a file of CRDs."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from provctl import formats
from provctl.api.find_contract import KUBERNETES, is_kubernetes, load_contract
from provctl.check.checker import Checker
from provctl.check.rules import Rule, load_policy
from provctl.cluster.crds import Crd, crds_in, given_crds
from provctl.cluster.manifests import ManifestChecker
from provctl.cluster.verdict import Cluster
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError
from provctl.core.source import Span
from provctl.files import find
from provctl.lang.session import load_shipped

if TYPE_CHECKING:
    from provctl.core.source import Source
    from provctl.lang.session import Session


def manifest_checker(
    contract: str,
    crd_paths: Sequence[str],
    files: Sequence[str | Source],
    session: Session,
    *,
    together: bool,
) -> ManifestChecker | None:
    """None if the contract is not about Kubernetes. Raises ProvctlError for unreadable CRDs."""
    is_schema = formats.format_of(contract) and os.path.isfile(contract)
    own = crds_in(_source(contract)) if is_schema else []
    if not (own or is_kubernetes(contract)):
        return None
    given = [*own]
    for path in crd_paths:
        _refuse_pipe(path)
        given += given_crds((crds_in(_source(file)) for file in find.data_files([path])), path)
    catalog = Checker(load_shipped(KUBERNETES))
    if not own:
        # The CRDs among the manifests are applied with them, over those that the cluster has.
        cluster = Cluster(catalog, lambda: [*given, *_crds_among(files)])
        return ManifestChecker(cluster, session, together=together)
    from provctl.cluster.custom import CHECKED_APART

    # The contract of the whole file refuses every other kind, and says which it has.
    others = cache(lambda: Checker(load_contract(contract, session, CHECKED_APART)))
    cluster = Cluster(catalog, lambda: given, others=others)
    return ManifestChecker(cluster, session, together=together)


def object_rules(paths: Sequence[str], session: Session) -> tuple[list[Rule], list[Diagnostic]]:
    """The rules of these policies, and a warning for each policy that has none for objects."""
    rules, warnings = list[Rule](), []
    for file in map(session.files.given, paths):
        policy = load_policy(file, session)
        if policy.faults:
            raise ProvctlError(*policy.faults)
        rules += policy.rules
        if not any("check_object" in rule.checks for rule in policy.rules):
            message = "no rule of this policy has `check_object`, so it says nothing of manifests"
            start = Span(session.files.read(file), 0, 0)
            warnings.append(Diagnostic("contract.policy", message, start, severity="warning"))
    return rules, warnings


def _refuse_pipe(path: str) -> None:
    if stat.S_ISFIFO(os.stat(path).st_mode) if os.path.exists(path) else path == "-":
        hint = "save the CRDs to a file, or give them as the input `-`, beside the manifests"
        raise UsageError("--crd takes a file or folder, and no pipe", hint)


def _crds_among(files: Sequence[str | Source]) -> Iterator[Crd]:
    for file in files:
        if not (isinstance(file, str) and file.lower().endswith(".ncl")):
            with suppress(ProvctlError):  # the file's own check reports it
                yield from crds_in(_source(file))


def _source(file: str | Source) -> Source:
    return formats.read_source(file, file) if isinstance(file, str) else file
