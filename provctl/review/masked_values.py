"""A workspace's values as `explain` and `diff` show them: plain, and with every secret masked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from provctl import formats
from provctl.check.checker import with_faulty
from provctl.check.nickel_input import NickelInput
from provctl.core.data import FAULTY, part_of, value_at
from provctl.core.diagnostics import has_errors
from provctl.formats.numbers import format_number
from provctl.lang.convert import untagged
from provctl.masking import MASK, MaskedSource, literal_secrets, mask_data
from provctl.masking.messages import scrub_texts

if TYPE_CHECKING:
    from provctl.core.data import Data, FieldPath
    from provctl.lang.convert import Tree
    from provctl.workspace.judge.resolution import Resolution
    from provctl.workspace.layer.value import Layer

INVALID = "<invalid>"
# A shorter secret equals other values by chance, and masking those would give it away.
_DISTINCT = 6
# Python refuses to print an int of more than 4,300 digits, so a longer one is shown as text.
_MOST_BITS = 14_000


def settled(result: Resolution) -> Tree:
    """The result, with each refused scalar as it was written. What is unknown stays FAULTY."""
    undecided = [
        block.path
        for block in result.unselected
        if value_at(result.tree, (*block.path[:-1], block.selector.field)) is FAULTY
    ]
    return with_faulty(_as_written(result.tree, result.stack.data), undecided)


def _as_written(tree: Tree, written: Tree) -> Tree:
    if isinstance(tree, dict):
        return {key: _as_written(item, part_of(written, key)) for key, item in tree.items()}
    if isinstance(tree, list):
        return [_as_written(item, part_of(written, index)) for index, item in enumerate(tree)]
    is_scalar = written is not None and not isinstance(written, dict | list)
    return written if tree is FAULTY and is_scalar else tree


def scalars(tree: Tree, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Tree]]:
    if isinstance(tree, dict | list):
        for step, item in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from scalars(item, (*path, step))
    else:
        yield path, tree


def is_computed(layer: Layer, path: FieldPath) -> bool:
    return isinstance(layer.input, NickelInput) and layer.input.is_computed(layer.written(path))


class Veil:
    """Masks the secrets of some workspaces, also where an alias or code has copied one."""

    def __init__(self, *results: Resolution) -> None:
        self._results = results
        layers = [layer for result in results for layer in _written(result)]
        self._secrets = secrets = {secret for result in results for secret in secrets_of(result)}
        self._keys = {key: shown for layer in layers for key, shown in _secret_keys(layer).items()}
        computed = [
            value
            for layer in layers
            for path, value in scalars(layer.data)
            if isinstance(value, str) and is_computed(layer, path)
        ]
        # Copies are looked up once `mask_data` has had its turn.
        scrubbed = scrub_texts(computed, secrets)
        self._copies = {mask_data(text): mask_data(clean) for text, clean in scrubbed.items()}
        self._copies |= {secret: MASK for secret in secrets if len(secret) >= _DISTINCT}

    def over(self, config: Tree) -> Any:
        """A masked copy of a whole config or layer: a value's neighbours may make it a secret."""
        declared = {path for result in self._results for path in result.secret_fields(config)}
        return self._plain(mask_data(untagged(config)), (), declared)

    def over_objects(self, objects: Sequence[Any]) -> list[Any]:
        """Masked copies of Kubernetes objects, in whose texts an exporter may have put a secret."""
        shown = self.over({"resources": [*objects]})["resources"]
        texts = [value for _, value in scalars(shown) if isinstance(value, str)]
        clean = scrub_texts(texts, self._secrets)
        return [_replaced(each, clean) for each in shown]

    def path(self, path: FieldPath) -> FieldPath:
        """Where a value is in the masked copy."""
        return tuple(self._keys.get(step, step) if isinstance(step, str) else step for step in path)

    def _plain(self, tree: Data, path: FieldPath, declared: set[FieldPath]) -> Any:
        if isinstance(tree, dict):
            return {
                self._keys.get(key, key): self._plain(one, (*path, key), declared)
                for key, one in tree.items()
            }
        if isinstance(tree, list):
            return [self._plain(one, (*path, index), declared) for index, one in enumerate(tree)]
        if path in declared:
            return MASK
        if tree is FAULTY or formats.unwritable(tree):
            return INVALID
        if isinstance(tree, Fraction):
            return float(tree)
        if isinstance(tree, int) and tree.bit_length() > _MOST_BITS:
            return format_number(tree)
        return self._copies.get(tree, tree) if isinstance(tree, str) else tree


def _replaced(value: Any, texts: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(item, texts) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, texts) for item in value]
    return texts[value] if isinstance(value, str) else value


def secrets_of(result: Resolution) -> set[str]:
    """The text of each secret in a workspace's layers, overridden ones too."""
    secrets = set()
    for layer in _written(result):
        secrets |= {secret for _, secret in literal_secrets(untagged(layer.input.data))}
        declared = [value_at(layer.data, at) for at in result.secret_fields(layer.data)]
        secrets |= {value for value in declared if isinstance(value, str)}
        # The data has no trace of `let password = "…"`, and a slip may have cost a secret its key.
        if isinstance(layer.input, NickelInput) or has_errors(result.diagnostics):
            secrets.update(MaskedSource(layer.input.locate(()).value.source).secrets())
    return secrets


def _written(result: Resolution) -> list[Layer]:
    return [layer for layer in result.stack.layers if layer.kind != "mode"]


def _secret_keys(layer: Layer) -> dict[str, str]:
    """The refused keys that hold a secret, as in `{PASSWORD=abc}`, with their masked forms."""
    keys = [key for path in layer.faulty if (key := layer.locate(path).key)]
    masked = {source: MaskedSource(source) for source in {key.source for key in keys}}
    return {key.text: masked[key.source].show(key.start, key.end) for key in keys}
