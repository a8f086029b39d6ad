"""One layer of a workspace: the mode, a file, a file's section for the mode, or a `--set`."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

from provctl.check import shapes as s
from provctl.check.inputs import focus
from provctl.core.data import FAULTY, format_path, part_of, value_at
from provctl.core.diagnostics import Diagnostic
from provctl.core.spelling import closest
from provctl.lang.runtime.display import kind_of
from provctl.lang.runtime.values import Tag
from provctl.workspace.layer.stack import ADDITIVE
from provctl.workspace.read.extends import MODE_KEYS

if TYPE_CHECKING:
    from collections.abc import Sequence

    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath
    from provctl.core.source import Span
    from provctl.files.disk import File
    from provctl.formats import Place
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Value
    from provctl.workspace.platform import Platform

LayerKind = Literal["mode", "file", "section", "set"]


def is_ignored(key: str) -> bool:
    """Whether a top-level key is only a home for YAML anchors, or a note for editors."""
    return key.startswith("x-") or key == "$schema"


class Demand(NamedTuple):
    """What a layer's own annotations ask of a field. If `met`, its own value has passed."""

    path: FieldPath
    contracts: list[Value]
    required: bool
    met: bool


class Layer:
    """The settings at `prefix` in an input, ready to be laid over others.

    In `data`, the mode is `mode_name` whichever key named it, and Text fields hold what was typed.
    `removals` are the paths of the nulls that remove a value; other nulls are values.
    """

    def __init__(
        self, kind: LayerKind, input: Input, file: File | None, prefix: FieldPath = ()
    ) -> None:
        self.kind = kind
        self.input = input
        self.file = file
        self.prefix = prefix
        self.data: dict[str, Tree] = {}
        self.removals: list[FieldPath] = []
        self.mode_key = "mode_name"
        self.diagnostics: list[Diagnostic] = []
        self.faulty: list[FieldPath] = []
        self.complete = True  # False if a fault here may have kept a base or a section out
        self.obscures_mode = False  # True if a fault here leaves it open which mode is meant
        self.input_faults: Sequence[Diagnostic] = ()  # what the reader of the text refused
        self.recovered: set[Span] = set()  # of those, the ones that are no fault when read as text
        # Only a Nickel layer has these. Its failures count unless a later layer overrides them.
        self.locks: list[FieldPath] = []
        self.helpers: list[FieldPath] = []
        self.demands: list[Demand] = []
        self.failures: list[Diagnostic] = []

    def written(self, path: FieldPath) -> FieldPath:
        """A path of the result as a path of the input."""
        return (self.mode_key,) if path == ("mode_name",) else self.prefix + path

    def locate(self, path: FieldPath) -> Place:
        return self.input.locate(self.written(path))


class LayerReader:
    """Makes the layers of one input."""

    def __init__(self, platform: Platform, input: Input, file: File | None) -> None:
        self.platform = platform
        self.input = input
        self.file = file
        self._faults: Sequence[Diagnostic] = getattr(input, "faults", ())
        self._recoverable = {one.span for one in self._faults if one.code != "input.tag"}

    def layers(self, kind: LayerKind, mode: str | None) -> list[Layer]:
        """The input itself and, if it has one, its section for `mode`."""
        body = self._layer(kind, ())
        body.input_faults = self._faults
        layers = [body]
        for key, named in self._sections(body).items() if kind == "file" else ():
            if named == mode:
                layers.append(self._layer("section", ("modes", key)))
            elif self._faults:  # `UMASK: 0022` is no fault in another mode's `env` either
                body.recovered |= self._layer("section", ("modes", key)).recovered
        return layers

    def _layer(self, kind: LayerKind, prefix: FieldPath) -> Layer:
        layer = Layer(kind, self.input, self.file, prefix)
        settings = value_at(self.input.data, prefix)
        assert isinstance(settings, dict)
        for key, value in settings.items():
            if is_ignored(key):
                continue
            if key in ADDITIVE and not isinstance(value, list | None) and value is not FAULTY:
                # Reported now, since it would vanish under a later file's array.
                checked = self.platform.checker.check(
                    self.input, (*prefix, key), self._shape_of(key)
                )
                layer.diagnostics += checked.diagnostics
            elif self._is_setting(key):
                self._set(layer, layer.data, (key,), value, self._shape_of(key))
            elif key in MODE_KEYS and kind != "section":
                self._read_mode(layer, key, value)
            elif key in ("extends", "modes") and kind == "file":
                self._is_blank(layer, (key,), value)
            else:
                self._refuse_key(layer, key, value)
        return layer

    def _is_setting(self, key: str) -> bool:
        return key == "policies" or (
            key not in MODE_KEYS and key in s.declared(self.platform.shape)
        )

    def _shape_of(self, key: str) -> s.Shape:
        return (self.platform.directives if key == "policies" else self.platform.shape).child(key)

    def _refuse_key(self, layer: Layer, key: str, value: Tree) -> None:
        directives = [*s.declared(self.platform.directives), *MODE_KEYS]
        meant = closest(key, [*s.declared(self.platform.shape), *directives])
        if meant not in directives:
            layer.data[key] = value  # the contract reports it, and knows where it may belong
            return
        hint = (
            "it belongs at the top level of a file" if meant == key else f"did you mean `{meant}`?"
        )
        where = format_path(layer.prefix) or ("--set" if layer.kind == "set" else "the workspace")
        self._fault(
            layer, "contract.unknown-field", (key,), f"`{key}` is not a field of {where}", hint
        )
        layer.obscures_mode |= meant in MODE_KEYS and layer.kind != "section"
        layer.complete &= meant not in ("extends", "modes")

    def _read_mode(self, layer: Layer, key: str, value: Tree) -> None:
        text = value.name if isinstance(value, Tag) else value
        mode = self.platform.mode_named(text) if isinstance(text, str) else None
        earlier = layer.data.get("mode_name")
        if value is FAULTY or self._is_blank(layer, (key,), value):
            layer.obscures_mode = True
        elif value is not None and (mode is None or earlier not in (None, Tag(mode))):
            self._refuse_mode(layer, key, text, is_second=mode is not None)
        else:
            layer.mode_key, layer.data["mode_name"] = key, Tag(mode) if mode else None

    def _refuse_mode(self, layer: Layer, key: str, text: Tree, *, is_second: bool) -> None:
        layer.obscures_mode = True
        span = focus(self.input.locate((key,)))
        if is_second:
            code, message, hint = "merge.conflict", "`mode` and `mode_name` disagree", "keep one"
        else:
            shown = f"`{text}`" if isinstance(text, str) else kind_of(text)
            code, message = "contract.enum", f"{key}: {shown} is not a mode"
            hint = self.platform.mode_hint(text if isinstance(text, str) else "")
        layer.diagnostics.append(Diagnostic(code, message, span, (key,), hint))

    def _sections(self, body: Layer) -> dict[str, str]:
        """The keys of `modes` that hold settings, each with the mode that it names."""
        sections = part_of(self.input.data, "modes")
        keys: dict[str, str] = {}
        self._expect_record(body, ("modes",), sections)
        for key, section in sections.items() if isinstance(sections, dict) else ():
            mode = self.platform.mode_named(key)
            if mode is None:
                hint = self.platform.mode_hint(key)
                self._fault(body, "contract.enum", ("modes", key), f"`{key}` is not a mode", hint)
            elif isinstance(section, dict):
                keys[key] = mode
            elif not self._is_blank(body, ("modes", key), section):
                self._expect_record(body, ("modes", key), section)
        return keys

    def _expect_record(self, layer: Layer, path: FieldPath, value: Tree) -> None:
        if not isinstance(value, dict) and value is not None and value is not FAULTY:
            message = f"{format_path(path)}: expected a record, found {kind_of(value)}"
            self._fault(layer, "contract.type", path, message, None)

    def _set(
        self, layer: Layer, record: dict[str, Tree], path: FieldPath, value: Tree, shape: s.Shape
    ) -> None:
        if value is None and self._is_blank(layer, path, value):
            layer.faulty.append(path)
            return
        # A null under an unknown key stays, for the contract to report the key.
        if value is None and shape is not s.ANYTHING:
            layer.removals.append(path)
        record[str(path[-1])] = self._prepared(layer, path, value, shape)

    def _prepared(self, layer: Layer, path: FieldPath, value: Tree, shape: s.Shape) -> Tree:
        if isinstance(value, str) or shape is s.ANYTHING or s.Free in shape.parts:
            return value
        if isinstance(value, dict):
            record: dict[str, Tree] = {}
            for key, item in value.items():
                self._set(layer, record, (*path, key), item, shape.child(key))
            return record
        if isinstance(value, list):
            item_shape = shape.child(0)
            items = enumerate(value)
            return [self._prepared(layer, (*path, i), item, item_shape) for i, item in items]
        if s.Text in shape.parts and (value is FAULTY or isinstance(value, int | Fraction)):
            return self._as_typed(layer, path, value)
        return value

    def _as_typed(self, layer: Layer, path: FieldPath, value: Tree) -> Tree:
        typed = self.input.text_at(layer.written(path))
        if typed and value is FAULTY:
            place = layer.locate(path).value
            if place not in self._recoverable:
                return value
            layer.recovered.add(place)
        return typed or value

    def _is_blank(self, layer: Layer, path: FieldPath, value: Tree) -> bool:
        """Report a key with nothing after its colon, which is more often a slip than a wish."""
        is_blank = value is None and self.input.text_at(layer.prefix + path) == ""
        if is_blank:
            message = f"`{path[-1]}` has nothing after its colon"
            hint = "give it a value, or write `null` to remove the inherited one"
            self._fault(layer, "input.blank-value", path, message, hint)
        return is_blank

    def _fault(
        self, layer: Layer, code: str, path: FieldPath, message: str, hint: str | None
    ) -> None:
        place = self.input.locate(layer.prefix + path)
        layer.diagnostics.append(Diagnostic(code, message, place.key or place.value, path, hint))
