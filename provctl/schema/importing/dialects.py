"""Which keywords each version of JSON Schema has, and what OpenAPI and Kubernetes add."""

import re
from dataclasses import dataclass, replace
from typing import Final

ANNOTATIONS: Final = frozenset({"$schema", "$id", "$comment", "title", "description", "default"})


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DRAFT_4 = ANNOTATIONS | _words(
    """$ref definitions type enum format allOf anyOf oneOf not
    minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern
    items additionalItems minItems maxItems uniqueItems properties patternProperties
    additionalProperties required minProperties maxProperties dependencies
    x-kubernetes-int-or-string x-kubernetes-preserve-unknown-fields x-kubernetes-embedded-resource
    x-kubernetes-list-type x-kubernetes-list-map-keys x-kubernetes-validations"""
)
_DRAFT_6 = _DRAFT_4 | _words("const contains propertyNames")
_DRAFT_7 = _DRAFT_6 | _words("if then else")
_DRAFT_2019 = (_DRAFT_7 - {"dependencies"}) | _words(
    """$defs $recursiveRef dependentRequired dependentSchemas minContains maxContains
    unevaluatedItems unevaluatedProperties"""
)
_DRAFT_2020 = (_DRAFT_2019 - {"additionalItems"}) | _words("$dynamicRef prefixItems")


@dataclass(frozen=True)
class Dialect:
    """As every draft prescribes, words outside `keywords` are annotations and check nothing."""

    keywords: frozenset[str]
    # Up to draft 7, whatever stands beside a `$ref` is ignored.
    lone_references: bool = False
    # A CRD: Go's regular expressions, formats that are checked, and no fields but those listed.
    kubernetes: bool = False
    # What a draft is called, and the words of other drafts that many validators honour in it.
    draft: str = ""
    borrowed: frozenset[str] = frozenset()


UNDECLARED: Final = Dialect(_DRAFT_7 | _DRAFT_2019 | _DRAFT_2020 | {"nullable"})
OPENAPI_3_0: Final = replace(UNDECLARED, lone_references=True)
OPENAPI_3_1: Final = Dialect(_DRAFT_2020)
CRD: Final = Dialect(UNDECLARED.keywords - {"$ref"}, kubernetes=True)

_BY_VERSION = {
    "4": Dialect(_DRAFT_4, lone_references=True, draft="draft 4", borrowed=_DRAFT_7 - _DRAFT_4),
    "6": Dialect(_DRAFT_6, lone_references=True, draft="draft 6", borrowed=_DRAFT_7 - _DRAFT_6),
    "7": Dialect(_DRAFT_7, lone_references=True, draft="draft 7"),
    "2019-09": Dialect(_DRAFT_2019, draft="draft 2019-09", borrowed=_words("dependencies")),
    "2020-12": Dialect(_DRAFT_2020, draft="draft 2020-12", borrowed=_words("dependencies")),
}
_BY_ADDRESS = {
    "json-schema.org/schema": UNDECLARED,
    "spec.openapis.org/oas/3.1/dialect/base": OPENAPI_3_1,
}


def named(address: str) -> Dialect | None:
    """The dialect that a `$schema` names, if it is one that we know, however it is spelt."""
    bare = re.sub(r"^https?://(www\.)?|(\.json)?/?#?/?$", "", address.strip())
    draft = re.fullmatch(r"json-schema\.org/draft[-/]0?([0-9-]+)(/(hyper-)?schema)?", bare)
    return _BY_VERSION.get(draft[1]) if draft else _BY_ADDRESS.get(bare)
