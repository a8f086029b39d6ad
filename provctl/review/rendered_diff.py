"""What differs between the Kubernetes objects of two workspaces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from provctl.core.data import value_at
from provctl.exporters.kubernetes.metadata import identity
from provctl.exporters.kubernetes.traced import origin_of
from provctl.review.diff import Change, differences, own_line
from provctl.review.masked_values import Veil

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.source import Span
    from provctl.review.immutable import Refusal
    from provctl.workspace.judge.resolution import Resolution


class Applied(NamedTuple):
    """The objects that a side would apply. `result` is None where there is no workspace."""

    result: Resolution | None
    objects: Sequence[Any]


class _Object(NamedTuple):
    result: Resolution | None
    data: Any
    shown: Any

    def place(self, path: FieldPath | None) -> Span | None:
        """The line behind a part: its own, or that of the nearest record that the user wrote."""
        origin = () if path is None else origin_of(self.data, path)
        lines = (own_line(self.result, origin[:length]) for length in range(len(origin), 0, -1))
        return next(filter(None, lines), None)


def compare_objects(
    old: Applied, new: Applied, refusals: Sequence[Refusal], settings: Sequence[Change]
) -> list[Change]:
    """The changes, masked. One weakens security if the changed setting behind it does.

    A weakened setting that no object is traced to comes last, as it is.
    """
    veil = Veil(*filter(None, (old.result, new.result)))
    before, after = [
        {
            identity(each): _Object(side.result, each, shown)
            for each, shown in zip(side.objects, veil.over_objects(side.objects), strict=True)
        }
        for side in (old, new)
    ]
    weakening = {one.path: one.weakens for one in settings if one.weakens}
    changes, traced = [], set()
    for key, each in (after | before).items():
        if key not in after:
            found = [Change((), "removed", each.shown, None, each.place(()), None)]
        elif key not in before:
            found = [Change((), "added", None, each.shown, None, each.place(()))]
        else:
            own = [one for one in refusals if one.new is after[key].data]
            found = [*_changed(before[key], after[key], own)]
        for change in found:
            origin = origin_of(after.get(key, each).data, change.path)
            holders = [
                origin[:end] for end in range(1, len(origin) + 1) if origin[:end] in weakening
            ]
            traced.update(holders)
            reason = weakening[holders[0]] if holders else None
            changes.append(change._replace(object=identity(each.shown).title, weakens=reason))
    untraced = [one for one in settings if one.weakens and one.path not in traced]
    return changes + [one._replace(object="") for one in untraced]


def _changed(old: _Object, new: _Object, refusals: list[Refusal]) -> Iterator[Change]:
    for was, now in differences(old.data, new.data):
        path = now or was or ()
        inside = (one for one in refusals if path[: len(one.field)] == one.field[: len(path)])
        yield Change(
            path,
            "added" if was is None else "removed" if now is None else "changed",
            was and value_at(old.shown, was),
            now and value_at(new.shown, now),
            old.place(was),
            new.place(now),
            immutable=next((one.reason for one in inside), None),
        )
