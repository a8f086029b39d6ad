"""Makes layers of plain data: a file's settings, its section for the mode, or a `--set`."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.check.inputs import focus
from provctl.check.own_file import is_ignored
from provctl.core.data import FAULTY, format_path, part_of, value_at
from provctl.core.diagnostics import Diagnostic
from provctl.core.spelling import closest
from provctl.formats.repairs import respelling, with_suggestion
from provctl.lang.runtime.display import kind_of
from provctl.lang.runtime.values import Tag
from provctl.workspace.layer.stack import ADDITIVE, LAYERED_DIRECTIVES
from provctl.workspace.layer.value import Layer, LayerKind
from provctl.workspace.read.extends import MODE_KEYS, TEAM_MODE

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath
    from provctl.core.fixes import Repair
    from provctl.core.source import Span
    from provctl.files.disk import File
    from provctl.lang.convert import Tree
    from provctl.workspace.modes import Modes
    from provctl.workspace.platform import Platform


def single_layer(
    platform: Platform, kind: LayerKind, input: Input, modes: Modes | None = None
) -> Layer:
    """A mode's preset, or a `--set`."""
    return _Draft(platform, modes or platform.modes, kind, input, ()).layer(None)


def file_layers(
    platform: Platform, modes: Modes, input: Input, file: File, mode: str
) -> list[Layer]:
    """The file itself and its sections for `mode`, above those for the modes that it comes from."""
    lineage = modes[mode].lineage
    draft = _Draft(platform, modes, "file", input, ())
    sections = {
        _Draft(platform, modes, "section", input, ("modes", key)).layer(file): named
        for key, named in draft.sections().items()
        # `UMASK: 0022` is no fault in another mode's `env` either.
        if named in lineage or draft.input_faults
    }
    body = draft.layer(file)
    recovered = body.recovered.union(*(section.recovered for section in sections))
    active = [section for one in lineage for section, named in sections.items() if named == one]
    return [replace(body, recovered=recovered), *active]


class _Draft:
    """Reads the settings at `prefix` in an input, and collects what is wrong with them."""

    def __init__(
        self, platform: Platform, modes: Modes, kind: LayerKind, input: Input, prefix: FieldPath
    ) -> None:
        self.platform = platform
        self.modes = modes
        self.kind = kind
        self.input = input
        self.prefix = prefix
        self.input_faults: tuple[Diagnostic, ...] = (*getattr(input, "faults", ()),)
        self._recoverable = {one.span for one in self.input_faults if one.code != "input.tag"}
        self._data: dict[str, Tree] = {}
        self._removals: list[FieldPath] = []
        self._mode_key = "mode_name"
        self._shorthands: list[FieldPath] = []
        self._diagnostics: list[Diagnostic] = []
        self._faulty: list[FieldPath] = []
        self._is_complete = True
        self._obscures_mode = False
        self._recovered: set[Span] = set()
        # Where no mode of a team is known, as beside a rendered config, `team_mode` is a remark.
        self._mode_keys = (*MODE_KEYS, TEAM_MODE) if modes.is_organised else MODE_KEYS
        for key, value in value_at(input.data, prefix).items():
            if not is_ignored(key):
                self._read(key, value)

    def layer(self, file: File | None) -> Layer:
        return Layer(
            self.kind,
            self.input,
            file,
            self.prefix,
            self._data,
            removals=(*self._removals,),
            mode_key=self._mode_key,
            shorthands=frozenset(self._shorthands),
            diagnostics=(*self._diagnostics,),
            faulty=(*self._faulty,),
            is_complete=self._is_complete,
            obscures_mode=self._obscures_mode,
            input_faults=() if self.prefix else self.input_faults,
            recovered=frozenset(self._recovered),
        )

    def _read(self, key: str, value: Tree) -> None:
        if key in ADDITIVE and not isinstance(value, list | None) and value is not FAULTY:
            # Reported now, since it would vanish under a later file's array.
            path, shape = (*self.prefix, key), self._shape_of(key)
            self._diagnostics += self.platform.checker.check(self.input, path, shape).diagnostics
        elif self._is_setting(key):
            self._set(self._data, (key,), value, self._shape_of(key))
        elif key in self._mode_keys and self.kind != "section":
            self._read_mode(key, value)
        elif key in ("extends", "modes") and self.kind == "file":
            self._is_blank((key,), value)
        else:
            self._refuse_key(key, value)

    def _is_setting(self, key: str) -> bool:
        return key in LAYERED_DIRECTIVES or (
            key not in self._mode_keys and key in s.declared(self.platform.shape)
        )

    def _shape_of(self, key: str) -> s.Shape:
        platform = self.platform
        return (platform.directives if key in LAYERED_DIRECTIVES else platform.shape).child(key)

    def _refuse_key(self, key: str, value: Tree) -> None:
        directives = [*s.declared(self.platform.directives), *self._mode_keys]
        names = [*s.declared(self.platform.shape), *directives]
        if key not in names:  # its value tells `mode` from `modes`
            unfit = "mode" if isinstance(value, dict) else "modes"
            names = [name for name in names if name != unfit]
        meant = closest(key, names)
        if meant is None or meant not in directives:
            self._data[key] = value  # the contract reports it, and knows where it may belong
            return
        hint = (
            "it belongs at the top level of a file" if meant == key else f"did you mean `{meant}`?"
        )
        where = format_path(self.prefix) or ("--set" if self.kind == "set" else "the workspace")
        message = f"`{key}` is not a field of {where}"
        repairs = [] if meant == key else [respelling(key, meant, names)]
        self._fault("contract.unknown-field", (key,), message, hint, *repairs)
        self._obscures_mode |= meant in MODE_KEYS and self.kind != "section"
        self._is_complete &= meant not in ("extends", "modes")

    def _read_mode(self, key: str, value: Tree) -> None:
        text = value.name if isinstance(value, Tag) else value
        mode = self.modes.named(text) if isinstance(text, str) else None
        earlier = self._data.get("mode_name")
        if value is FAULTY or self._is_blank((key,), value):
            self._obscures_mode = True
        elif mode and isinstance(earlier, Tag) and TEAM_MODE in (key, self._mode_key):
            self._read_both_modes(key, mode, earlier.name)
        elif value is None and key == TEAM_MODE:
            return
        elif value is not None and (mode is None or earlier not in (None, Tag(mode))):
            self._refuse_mode(key, text, is_second=mode is not None)
        else:
            self._mode_key, self._data["mode_name"] = key, Tag(mode) if mode else None

    def _read_both_modes(self, key: str, mode: str, earlier: str) -> None:
        """A rendered config names a team's mode, and the built-in one that it comes from."""
        own, other = (mode, earlier) if key == TEAM_MODE else (earlier, mode)
        if other in self.modes[own].lineage:
            self._mode_key, self._data["mode_name"] = TEAM_MODE, Tag(own)
        else:
            self._refuse_mode(key, mode, is_second=True)

    def _refuse_mode(self, key: str, text: Tree, *, is_second: bool) -> None:
        self._obscures_mode = True
        span = focus(self.input.locate((key,)))
        if is_second:
            other = TEAM_MODE if TEAM_MODE in (key, self._mode_key) else "mode_name"
            code, message, hint = "merge.conflict", f"`mode` and `{other}` disagree", "keep one"
        else:
            shown = f"`{text}`" if isinstance(text, str) else kind_of(text)
            code, message = "contract.enum", f"{key}: {shown} is not a mode"
            hint = self.modes.hint(text if isinstance(text, str) else "")
        fault = Diagnostic(code, message, span, (key,), hint)
        if isinstance(text, str) and not is_second:
            fault = with_suggestion(fault, text, self.modes.names)
        self._diagnostics.append(fault)

    def sections(self) -> dict[str, str]:
        """The keys of `modes` that hold settings, each with the mode that it names."""
        sections = part_of(self.input.data, "modes")
        keys: dict[str, str] = {}
        self._expect_record(("modes",), sections)
        for key, section in sections.items() if isinstance(sections, dict) else ():
            mode = self.modes.named(key)
            if mode is None:
                hint = self.modes.hint(key)
                self._fault("contract.enum", ("modes", key), f"`{key}` is not a mode", hint)
                self._diagnostics[-1] = with_suggestion(
                    self._diagnostics[-1], key, self.modes.names
                )
            elif isinstance(section, dict):
                keys[key] = mode
            elif not self._is_blank(("modes", key), section):
                self._expect_record(("modes", key), section)
        return keys

    def _expect_record(self, path: FieldPath, value: Tree) -> None:
        if not isinstance(value, dict) and value is not None and value is not FAULTY:
            message = f"{format_path(path)}: expected a record, found {kind_of(value)}"
            self._fault("contract.type", path, message, None)

    def _set(self, record: dict[str, Tree], path: FieldPath, value: Tree, shape: s.Shape) -> None:
        if value is None and self._is_blank(path, value):
            self._faulty.append(path)
            return
        # A null under an unknown key stays, for the contract to report the key.
        if value is None and shape is not s.ANYTHING:
            self._removals.append(path)
        record[str(path[-1])] = self._prepared(path, value, shape)

    def _prepared(self, path: FieldPath, value: Tree, shape: s.Shape) -> Tree:
        short = shape.find(s.Shorthand)
        if short and isinstance(value, str | int | Fraction | Tag):
            self._shorthands.append((*path, short.field))
            return {short.field: value}
        if isinstance(value, str) or shape is s.ANYTHING or s.Free in shape.parts:
            return value
        if isinstance(value, dict):
            record: dict[str, Tree] = {}
            for key, item in value.items():
                self._set(record, (*path, key), item, shape.child(key))
            return record
        if isinstance(value, list):
            item_shape = shape.child(0)
            return [self._prepared((*path, i), item, item_shape) for i, item in enumerate(value)]
        if s.Text in shape.parts and (value is FAULTY or isinstance(value, int | Fraction)):
            return self._as_typed(path, value)
        return value

    def _as_typed(self, path: FieldPath, value: Tree) -> Tree:
        typed = self.input.text_at(self.prefix + path)
        if typed and value is FAULTY:
            place = self.input.locate(self.prefix + path).value
            if place not in self._recoverable:
                return value
            self._recovered.add(place)
        return typed or value

    def _is_blank(self, path: FieldPath, value: Tree) -> bool:
        """Report a key with nothing after its colon, which is more often a slip than a wish."""
        is_blank = value is None and self.input.text_at(self.prefix + path) == ""
        if is_blank:
            message = f"`{path[-1]}` has nothing after its colon"
            hint = "give it a value, or write `null` to remove the inherited one"
            self._fault("input.blank-value", path, message, hint)
        return is_blank

    def _fault(
        self, code: str, path: FieldPath, message: str, hint: str | None, *repairs: Repair
    ) -> None:
        place = self.input.locate(self.prefix + path)
        span = place.key or place.value
        self._diagnostics.append(Diagnostic(code, message, span, path, hint, repairs=repairs))
