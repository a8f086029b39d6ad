"""`eval --contract`. A schema or Kubernetes judges as in `validate`, before it is applied."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from provctl import formats
from provctl.api.find_contract import load_contract, may_be_for_manifests
from provctl.check.checker import Checker
from provctl.check.data_files import check_inputs
from provctl.check.inputs import Part
from provctl.check.nickel_input import NickelInput
from provctl.core.diagnostics import Diagnostic, ProvctlError, has_errors, in_file_order
from provctl.lang.convert import from_placed
from provctl.lang.runtime.contracts import apply_each
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.values import force

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.cluster.manifests import ManifestChecker
    from provctl.core.source import Source
    from provctl.lang.runtime.values import Value
    from provctl.lang.session import Session


class GivenContract:
    """What one `--contract` names. Warnings go to the session."""

    def __init__(self, reference: str, programs: Sequence[str | Source], session: Session) -> None:
        self._session = session
        self._is_schema = any(map(formats.format_of, (reference, reference.rpartition(":")[0])))
        self.manifests: ManifestChecker | None = None
        ignored: tuple[str, ...] = ()
        if may_be_for_manifests(reference):
            from provctl.api.manifest_checks import manifest_checker

            files = [one for one in programs if isinstance(one, str)]
            self.manifests = manifest_checker(reference, (), files, session, together=False)
        if self.manifests:
            self.manifests.cluster.how_to_add = "check it with `validate --crd`"
        if self.manifests and self._is_schema:
            from provctl.cluster.custom import CHECKED_APART

            ignored = CHECKED_APART
        self.contract = load_contract(reference, session, ignored)

    def applied(self, value: Value, source: Source) -> Value:
        """The value with the contract's defaults. `source` stands in where it has no place."""
        if self.manifests or self._is_schema:
            _note(self._faults(value, source), self._session)
        if self.manifests and isinstance(value, list):
            return [self._guarded(force(item)) for item in value]
        return self._guarded(value)

    def _guarded(self, value: Value) -> Value:
        return apply_each([(self.contract, BlameLabel(None))], value)

    def _faults(self, value: Value, source: Source) -> list[Diagnostic]:
        whole = NickelInput(source)
        whole.data = whole.read(value)
        if not self.manifests:
            # What cannot be evaluated yet may only be waiting for one of the schema's defaults.
            return check_inputs([whole], [Checker(self.contract)])
        objects: list[Input] = [whole]
        if isinstance(value, list):
            objects = [Part(whole, (index,)) for index in range(len(value))]
        return self.manifests.check_inputs(objects, [*map(whole.fault, whole.errors)])


def read_manifests(source: Source, session: Session) -> Value:
    """A data file as kubectl reads it: Nickel would take `0400` for 400."""
    documents = formats.read_as_kubectl(source)
    _note([fault for document in documents for fault in document.faults], session)
    values = [from_placed(one) for one in documents if one.data is not None]
    return force(values[0]) if len(values) == 1 else values


def _note(found: list[Diagnostic], session: Session) -> None:
    if has_errors(found):
        raise ProvctlError(*in_file_order(session.warnings + found))
    session.warnings += found
