"""What differs between two resolved workspaces."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from provctl.core.data import FAULTY, part_of, value_at
from provctl.lang.convert import untagged
from provctl.lang.runtime.values import Tag
from provctl.review.alignment import aligned
from provctl.review.field_names import is_leaf, leaves
from provctl.review.masked_values import Veil, settled

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.source import Span
    from provctl.lang.convert import Tree
    from provctl.workspace.judge.resolution import Resolution


class Change(NamedTuple):
    """The places are the user's own lines: a value from a mode or a default has none.

    With an `object`, `path` leads into that Kubernetes object, and is empty for the whole of it.
    Among such changes, one of a setting has the `object` "".
    """

    path: FieldPath
    kind: Literal["added", "removed", "changed"]
    old: Any
    new: Any
    old_place: Span | None
    place: Span | None
    weakens: str | None = None
    object: str | None = None
    immutable: str | None = None


class Label(NamedTuple):
    """A side. A mode alone has no `workspace`, and a workspace that is not there has no `mode`."""

    workspace: str | None
    mode: str | None


class Comparison(NamedTuple):
    old: Label
    new: Label
    changes: list[Change]


class _Pair(NamedTuple):
    """A value's path on each side. They differ where items of an array have moved."""

    old: FieldPath | None
    new: FieldPath | None


def compare(old: Resolution | None, new: Resolution | None) -> list[Change]:
    """The changes, with secrets masked. A side is None where there is no workspace."""
    veil = Veil(*filter(None, (old, new)))
    before, after = [compared(one, settled(one)) if one else {} for one in (old, new)]
    shown_before, shown_after = veil.over(before), veil.over(after)
    return [
        Change(
            veil.path(now or was or ()),
            "added" if was is None else "removed" if now is None else "changed",
            was and value_at(shown_before, veil.path(was)),
            now and value_at(shown_after, veil.path(now)),
            own_line(old, was),
            own_line(new, now or was, must_remove=now is None),
        )
        for was, now in differences(before, after)
    ]


def compared(result: Resolution, config: Tree) -> Tree:
    """The config, the severity of each of the team's own rules, and the organisation's demands."""
    # Of two rules with one id, the one that is an error has the last word.
    own = [rule for rule in result.rules if not rule.is_built_in]
    strict = [rule for rule in own if rule.severity == "error"]
    policies: dict[str, Tree] = {rule.id: Tag(rule.severity) for rule in own + strict}
    demands: dict[str, Tree] = {
        key: dict.fromkeys(names, True) for key, names in _demands(result).items() if names
    }
    added: dict[str, Tree] = {"policies": policies, "organisation": demands}
    return (
        config | {key: one for key, one in added.items() if one} if type(config) is dict else config
    )


def _demands(result: Resolution) -> dict[str, dict[str, Span | None]]:
    """What `.provctl.yaml` holds a workspace to, each with its line."""
    organisation = result.organisation
    return {
        "enforced": {rule.id: rule.span for rule in result.enforced},
        "no_waivers": {entry.value: entry.span for entry in organisation.no_waivers},
        "crds": {os.path.normpath(entry.value): entry.span for entry in organisation.crds},
    }


def own_line(
    result: Resolution | None, path: FieldPath | None, *, must_remove: bool = False
) -> Span | None:
    if result is None or path is None:
        return None
    if path[0] == "policies":
        return next((rule.span for rule in result.rules if (rule.id,) == path[1:]), None)
    if path[0] == "organisation":
        span: Span | None = value_at(_demands(result), path[1:])
        return span
    winner = result.stack.winner(path)
    if winner is None or winner.layer.file is None or (must_remove and winner.value is not None):
        return None
    if path == ("mode_name",) and result.is_mode_given:
        return None
    return winner.place.key or winner.place.value


def differences(old: Tree, new: Tree, was: FieldPath = (), now: FieldPath = ()) -> Iterator[_Pair]:
    if old is FAULTY or new is FAULTY:
        return
    has_parts = not (is_leaf(old, was) and is_leaf(new, now))
    if has_parts and isinstance(old, dict) and isinstance(new, dict):
        steps = [
            (key if key in old else None, key if key in new else None) for key in _keys(old, new)
        ]
        yield from _parts(old, new, was, now, steps)
    elif has_parts and isinstance(old, list) and isinstance(new, list):
        before, after = [*map(_content, old)], [*map(_content, new)]
        pairs = aligned((before, after), ([*map(identity, old)], [*map(identity, new)]))
        changed = [(i, j) for i, j in pairs if i is None or j is None or before[i] != after[j]]
        yield from _parts(old, new, was, now, changed)
    elif _content(old) != _content(new):
        yield _Pair(was, now)


def _keys(old: dict[str, Tree], new: dict[str, Tree]) -> list[str]:
    """The keys of both, in the new order, each removed one after the key that it followed."""
    following: dict[str | None, list[str]] = {}
    kept = None
    for key in old:
        if key in new:
            kept = key
        else:
            following.setdefault(kept, []).append(key)
    return following.get(None, []) + [one for key in new for one in (key, *following.get(key, ()))]


def _parts(
    old: Tree,
    new: Tree,
    was: FieldPath,
    now: FieldPath,
    steps: Sequence[tuple[str | int | None, str | int | None]],
) -> Iterator[_Pair]:
    for left, right in steps:
        if left is not None and right is not None:
            parts = part_of(old, left), part_of(new, right)
            yield from differences(*parts, (*was, left), (*now, right))
        elif left is not None and part_of(old, left) is not FAULTY:
            yield from (_Pair(path, None) for path in leaves(part_of(old, left), (*was, left)))
        elif right is not None and part_of(new, right) is not FAULTY:
            yield from (_Pair(None, path) for path in leaves(part_of(new, right), (*now, right)))


def _content(tree: Tree) -> object:
    """Equal for equal values, whatever their keys' order. `true` does not equal 1."""
    if isinstance(tree, dict):
        return frozenset([(key, _content(item)) for key, item in tree.items()])
    if isinstance(tree, list):
        return ("array", *[_content(item) for item in tree])
    return isinstance(tree, bool), untagged(tree)


def identity(item: Tree) -> object:
    """What tells a resource, a waiver or a named item from its neighbours."""
    names = [("kind",), ("metadata", "namespace"), ("metadata", "name"), ("rule",), ("name",)]
    return _content([value_at(item, path) for path in names])
