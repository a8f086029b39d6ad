"""`std.package`: the contracts of a package manifest. They turn text into its structured form."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from provctl.lang.runtime.contracts import AllOf, check, reject_kind
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.records import DEFAULT, PLAIN, Field, Metadata, Record, record_of
from provctl.lang.runtime.types import STRING, ArrayOf, DictionaryOf, EnumOf
from provctl.lang.runtime.values import UNSET, Contract, Rejection, Variant, force
from provctl.lang.stdlib.define import Predicate, StdModule, pending
from provctl.lang.stdlib.number import whole_number
from provctl.lang.stdlib.record import FieldsMatch

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Lazy, Value

_NUMBER = r"0|[1-9][0-9]{0,99}"
_WORD = rf"(?:{_NUMBER}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_RELEASE = (
    rf"(?P<major>{_NUMBER})\.(?P<minor>{_NUMBER})\.(?P<patch>{_NUMBER})"
    rf"(?:-(?P<pre>{_WORD}(?:\.{_WORD})*))?"
)
_SEMVER = rf"{_RELEASE}(?:\+(?P<build>[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*))?"
_PREFIX = rf"(?P<major>{_NUMBER})(?:\.(?P<minor>{_NUMBER})(?:\.(?P<patch>{_NUMBER}))?)?"
_GITHUB = r"(?a)github:(?P<org>[\w.-]+)/(?P<name>[\w.-]+)(?:/(?P<path>.+))?"
_IDENTIFIER = "^_*[a-zA-Z][_a-zA-Z0-9'-]*$"

_OPTIONAL = Metadata(optional=True)
_NOWHERE = BlameLabel(None)

# The structured forms. Each is made when it is needed, since threads cannot share a record.


def _fields(required: Mapping[str, Lazy], **optional: Lazy) -> Record:
    """A record contract."""
    fields = {
        name: Field(UNSET, _OPTIONAL if name in optional else PLAIN, pending(contract, _NOWHERE))
        for name, contract in {**required, **optional}.items()
    }
    return Record(fields)


def _release(**optional: Lazy) -> Record:
    return _fields(dict.fromkeys(("major", "minor", "patch"), whole_number(0)), **optional)


def _semver() -> Record:
    return _release(pre=STRING, build=STRING)


def _exact() -> Record:
    return _release(pre=STRING)


def _prefix() -> Record:
    natural = whole_number(0)
    return _fields({"major": natural}, minor=natural, patch=natural)


def _requirement() -> Contract:
    return EnumOf((), {"Compatible": _prefix(), "Exact": _exact()}, open=False)


def _package_id() -> Contract:
    return EnumOf((), {"Github": _fields({"org": STRING, "name": STRING}, path=STRING)}, open=False)


# The forms that may be text


class _Written(Contract):
    """Reads a string by the first pattern that fits. A pattern's groups become fields."""

    __slots__ = ("expected", "patterns", "structured")
    is_type = False

    def __init__(
        self, expected: str, structured: Callable[[], Value], patterns: dict[str, str | None]
    ) -> None:
        self.expected = expected
        self.structured = structured
        self.patterns = patterns  # each with the variant that holds its fields, if any

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        value = force(value)
        if isinstance(value, Record):
            return check(self.structured(), value, label)
        if not isinstance(value, str):
            return reject_kind(self, value, "a string or a record")
        for pattern, variant in self.patterns.items():
            if match := re.fullmatch(pattern, value):
                parts = record_of(
                    {
                        name: int(text) if name in ("major", "minor", "patch") else text
                        for name, text in match.groupdict().items()
                        if text
                    }
                )
                return Variant(variant, parts) if variant else parts
        return Rejection(self, value, f"expected {self.expected}")


_VERSION = _Written("a version such as 1.2.3", _semver, {_SEMVER: None})
_VERSION_PREFIX = _Written("a version such as 1, 1.2 or 1.2.3", _prefix, {_PREFIX: None})
_EXACT_VERSION = _Written("an exact version such as =1.2.3", _exact, {f"={_RELEASE}": None})
_REQUIREMENT = _Written(
    "a version such as 1.2 or =1.2.3",
    _requirement,
    {_PREFIX: "Compatible", f"={_RELEASE}": "Exact"},
)
_PACKAGE_ID = _Written("a package such as github:org/repo", _package_id, {_GITHUB: "Github"})
_GIT_ID = Predicate(
    "a commit's 40 hexadecimal digits",
    lambda value: isinstance(value, str) and bool(re.fullmatch("[0-9a-f]{40}", value)),
)


def _git_dependency() -> Record:
    ref = EnumOf(("Head",), {"Branch": STRING, "Tag": STRING, "Commit": _GIT_ID}, open=False)
    return _fields({"url": STRING}, ref=ref, path=STRING)


def _index_dependency() -> Record:
    return _fields({"package": _PACKAGE_ID, "version": _REQUIREMENT})


def _manifest() -> Record:
    strings = ArrayOf(STRING)
    required = {
        "name": STRING,
        "version": _VERSION,
        "minimal_nickel_version": _VERSION_PREFIX,
        "authors": strings,
    }
    declared = _fields(required, description=STRING, keywords=strings, license=STRING)
    sources: dict[str, Lazy] = {
        "Path": STRING,
        "Git": _git_dependency(),
        "Index": _index_dependency(),
    }
    each = DictionaryOf(EnumOf((), sources, open=False), is_contract=False)
    contract = pending(AllOf([each, FieldsMatch(_IDENTIFIER)]), _NOWHERE)
    dependencies = Field(Record({}), Metadata(priority=DEFAULT), contract)
    return Record(declared.fields | {"dependencies": dependencies})


_structured = StdModule("std.package.structured")
_structured.fresh |= {
    "ExactSemverReq": _exact,
    "PackageId": _package_id,
    "Semver": _semver,
    "SemverPrefix": _prefix,
    "SemverReq": _requirement,
}

module = StdModule("std.package")
module.members |= {
    "ExactSemverReq": _EXACT_VERSION,
    "GitId": _GIT_ID,
    "PackageId": _PACKAGE_ID,
    "Semver": _VERSION,
    "SemverPrefix": _VERSION_PREFIX,
    "SemverReq": _REQUIREMENT,
}
module.fresh |= {
    "GitDependency": _git_dependency,
    "IndexDependency": _index_dependency,
    "Manifest": _manifest,
    "structured": _structured.record,
}
