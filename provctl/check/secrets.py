"""Hides the secrets of one input from its diagnostics."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.core.spelling import closest
from provctl.lang.convert import untagged
from provctl.masking import literal_secrets, scrub
from provctl.masking.definition import after_names

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.core.source import Source
    from provctl.lang.convert import Tree

# A catalog loads its branches on demand, and one error is no reason to load them all.
_MOST_BRANCHES = 20
_MOST_SHAPES = 500
# From every quote, since one in a comment or an interpolation upsets the pairing. A very short
# string may equal a secret by chance, and masking it would give the secret away.
_QUOTED = r'"(?=([^"\n]{4,})")'


def hide(
    diagnostics: list[Diagnostic], inputs: list[tuple[Input, list[FieldPath]]]
) -> list[Diagnostic]:
    """Scrub the messages, and mark in the sources what excerpts must mask.

    Each input comes with the paths that its contract calls `Secret`.
    """
    secrets = [secret for input, paths in inputs for secret in _mark(input, paths)]
    _mark_literals(diagnostics, set(secrets))
    return scrub([_without_echo(diagnostic) for diagnostic in diagnostics], secrets)


def _mark(input: Input, paths: list[FieldPath]) -> Iterator[str]:
    declared = [(path, input.text_at(path) or "") for path in paths]
    for path, secret in [*literal_secrets(untagged(input.data)), *declared]:
        yield secret
        place = input.locate(path)
        source, start, end = place.value
        if place.exact and secret == input.text_at(path):
            source.secrets.add((start, end))
        elif place.exact and (found := source.text.rfind(secret, start, end)) >= 0:
            source.secrets.add((found, found + len(secret)))


def _mark_literals(diagnostics: list[Diagnostic], secrets: set[str]) -> None:
    """In Nickel a secret may be written far from its key, as in `let pw = "…" in`."""
    spans = [span for one in diagnostics for span in (one.span, *(at.span for at in one.related))]
    for source in {span.source for span in spans if span} if secrets else ():
        if source.name.lower().endswith(".ncl") and not source.shipped:
            literals = re.finditer(_QUOTED, source.text)
            source.secrets.update(one.span(1) for one in literals if one[1] in secrets)


def _without_echo(diagnostic: Diagnostic) -> Diagnostic:
    """The readers' advice on a number repeats its digits in other forms."""
    span = diagnostic.span
    if span and diagnostic.code == "input.ambiguous-number" and span[1:] in span.source.secrets:
        return diagnostic.replace(help="quote it")
    return diagnostic


def secret_fields(value: Tree, shape: s.Shape, path: FieldPath = ()) -> list[FieldPath]:
    """The paths of the values that a contract marks as `Secret`."""
    paths = [
        found
        for option in _options(shape.chosen(value))
        for found in secret_fields(value, option, path)
    ]
    is_secret = shape.find(s.Secret) is not None
    if not isinstance(value, dict | list):
        return [path] if is_secret or paths else []
    if shape is not s.ANYTHING:
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            inner = shape if is_secret else _child_or_meant(shape, step, value)
            paths += secret_fields(item, inner, (*path, step))
    return paths


def _options(shape: s.Shape) -> list[s.Shape]:
    """The branches of a union. What any of them calls secret is hidden."""
    if union := shape.find(s.AnyOf):
        return union.alternatives
    tagged = shape.find(s.Tagged)
    if tagged is None or len(tagged.tags) > _MOST_BRANCHES:
        return []
    return [tagged.branch(tag) for tag in tagged.tags]


def _child_or_meant(shape: s.Shape, step: str | int, value: Tree) -> s.Shape:
    """A misspelt key hides a secret as well as the right one does."""
    record = shape.chosen(value).find(s.RecordShape)
    if record and not record.open and isinstance(step, str) and step not in record.fields:
        step = closest(step, record.fields) or step
    return shape.child(step, value)


def hide_in_unreadable(source: Source, shape: s.Shape) -> None:
    """In a file that does not parse, mask whatever follows the name of a `Secret` field."""
    source.secrets.update(after_names(secret_names(shape), source.text))


def secret_names(root: s.Shape) -> set[str]:
    names: set[str] = set()
    queue, seen = [root], {root}
    for shape in queue:
        fields = s.declared(shape)
        names |= {name for name, field in fields.items() if field.shape.find(s.Secret)}
        inner = [shape.child(0), shape.child(""), *(field.shape for field in fields.values())]
        inner += _options(shape)
        if len(seen) < _MOST_SHAPES:
            queue += set(inner) - seen
            seen.update(inner)
    return names
