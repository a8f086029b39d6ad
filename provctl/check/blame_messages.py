"""Turns the evaluator's errors into diagnostics at the user's own lines."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from provctl.check import by_evaluator, hints, key_repairs, wording
from provctl.check import shapes as s
from provctl.check.inputs import Input, as_input, focus, heading
from provctl.core.data import format_path, value_at
from provctl.core.diagnostics import Diagnostic, Related
from provctl.formats.repairs import with_suggestion
from provctl.lang.convert import NickelString, name_of
from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.data_origin import CONTRACT_ITSELF, DataOrigin
from provctl.lang.runtime.merge import MergeError
from provctl.lang.runtime.records import MissingDefinitionError
from provctl.lang.runtime.values import Tag, Unset, is_number, peek

if TYPE_CHECKING:
    from provctl.check.shape_of import Describer
    from provctl.core.data import FieldPath
    from provctl.core.fixes import Repair
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.errors import EvalError
    from provctl.lang.runtime.values import Rejection

MISSING = "contract.missing-field"


class Fault(NamedTuple):
    """A diagnostic, and the field that the user probably meant instead."""

    diagnostic: Diagnostic
    meant: FieldPath | None = None


class BlameTranslator:
    """Explains the errors of one input. `contract_at` gives the contract for a path of it."""

    def __init__(
        self, describer: Describer, input: Input, contract_at: hints.ShapeAt, noun: str
    ) -> None:
        self.describer = describer
        self.input = input
        self.data = input.data
        self.contract_at = contract_at
        self.noun = noun

    def shape_at(self, path: FieldPath) -> s.Shape:
        """The contract for a path or, if that is a tagged union, the branch that applies."""
        return self.contract_at(path).chosen(value_at(self.data, path))

    def explain(self, error: EvalError) -> Iterator[Fault]:
        origin = error.origin or DataOrigin(None, ())
        if origin is CONTRACT_ITSELF:
            yield Fault(error.diagnostic())
        elif origin.document:
            imported = as_input(origin.document)
            inside = BlameTranslator(self.describer, imported, lambda _: s.ANYTHING, "the file")
            yield from inside.at(origin.path, error)
        else:
            yield from self.at(origin.path, error)

    def at(self, path: FieldPath, error: EvalError) -> Iterator[Fault]:
        if isinstance(error, MissingDefinitionError) and path[-1:] == (error.name,):
            yield self.missing(path, error.related)
        elif isinstance(error, BlameError) and error.rejection:
            yield from self.rejected(self.narrowed(path, error.rejection), error, error.rejection)
        elif isinstance(error, MergeError):
            yield self.conflict(path, error)
        else:
            yield self.broken(path, error)

    def rejected(self, path: FieldPath, error: BlameError, why: Rejection) -> Iterator[Fault]:
        shape = self.describer.shape(why.contract)
        value = value_at(self.data, path)
        if not self.is_the_value(path, why):
            yield self.broken(path, error)
        elif isinstance(shape, s.RecordShape) and (why.extra or why.missing):
            yield from [self.unknown((*path, name), shape) for name in why.extra]
            yield from [self.missing((*path, name)) for name in why.missing]
        elif isinstance(shape, s.Tagged) and isinstance(value, dict):
            yield self.bad_tag(path, value, shape, why)
        elif isinstance(shape, s.Keys) and isinstance(value, dict):
            yield from self.bad_keys(path, value, shape)
        elif wording.expected(shape) and not error.label.message:
            yield self.mismatch(path, value, shape, error.related)
        else:
            yield self.broken(path, error)

    def is_the_value(self, path: FieldPath, why: Rejection) -> bool:
        """Whether the contract judged what the user wrote here, and not something derived."""
        rejected, value = peek(why.value), value_at(self.data, path)
        if isinstance(value, dict | list):
            return getattr(rejected, "origin", None) is not None
        if isinstance(rejected, Tag) and isinstance(value, str):
            return rejected.name == value
        return rejected == value and self.input.locate(path).exact

    def narrowed(self, path: FieldPath, why: Rejection) -> FieldPath:
        """A custom contract may check a field by hand. Then the fault is that field's."""
        rejected, value = peek(why.value), value_at(self.data, path)
        fields = value.items() if isinstance(value, dict) else ()
        same = [key for key, item in fields if type(item) is type(rejected) and item == rejected]
        return (*path, same[0]) if len(same) == 1 else path

    def unknown(self, path: FieldPath, record: s.RecordShape) -> Fault:
        meant = hints.meant_field(self.shape_at, self.data, path, record)
        names = [name for name, field in record.fields.items() if not field.not_exported]
        repairs: tuple[Repair, ...] = ()
        if meant is None and not names:
            hint = "this record takes no fields"
        elif meant is None:
            hint = f"the fields here are {wording.listing(names, 'and')}"
        elif meant[:-1] == path[:-1]:
            hint = f"did you mean `{meant[-1]}`?"
            repairs = (key_repairs.renaming(self.input, path, str(meant[-1]), record),)
        else:
            hint = f"did you mean `{self.name(meant)}`?"
            repairs = key_repairs.nesting(self.input, path, meant)
        message = f"`{wording.shorten(str(path[-1]))}` is not a field of {self.name(path[:-1])}"
        fault = self.on_key("contract.unknown-field", message, path, hint)
        return Fault(fault.replace(repairs=repairs), meant)

    def missing(self, path: FieldPath, related: tuple[Related, ...] = ()) -> Fault:
        parent, name = path[:-1], str(path[-1])
        given = value_at(self.data, parent)
        record = self.shape_at(parent).find(s.RecordShape)
        field = record.fields.get(name) if record else None
        wanted = field and wording.expected(field.shape)
        hint = f"add `{name}`: {wanted}" if wanted else None
        message = f"{self.name(parent)} lacks the required field `{name}`"
        fault = self.on_key(MISSING, message, parent, hint).replace(
            steps=path, related=_own(related)
        )
        if record and record.open and isinstance(given, dict):
            fault = key_repairs.misspelt(self.input, fault, given.keys() - record.fields.keys())
        return Fault(fault)

    def mismatch(
        self, path: FieldPath, value: Tree, shape: s.Shape, related: tuple[Related, ...] = ()
    ) -> Fault:
        whole = self.shape_at(path)
        is_secret = bool(whole.find(s.Secret) or shape.find(s.Secret))
        typed = self.input.text_at(path)
        shown = wording.found(value, path, typed, secret=is_secret)
        described = shape.find(s.Described)
        hint, repairs = hints.for_value(shape, value, typed if typed and typed in shown else None)
        hint = hint or (described.hint if described else None)
        if value is None and typed == "":
            hint = "there is nothing after the colon"
        if isinstance(shape, s.TagOrString) and wording.allowed(whole):
            shape = whole
        wanted = wording.expected(shape)
        if hint and not described and wording.is_long(wording.allowed(shape)):
            wanted = f"one of {len(wording.allowed(shape))} values"
        message = f"{self.name(path)}: expected {wanted}, found {shown}"
        fault = self.on_value(_code(shape, value), message, path, hint, _own(related))
        return Fault(fault.replace(repairs=repairs))

    def bad_keys(self, path: FieldPath, value: dict[str, Tree], keys: s.Keys) -> Iterator[Fault]:
        described = keys.key.find(s.Described)
        wanted = wording.expected(keys.key) or "a valid key"
        for key in value:
            if by_evaluator.check(keys.key.contracts, NickelString(key)).errors:
                message = f"{self.name(path)}: the key `{wording.shorten(key)}` is not {wanted}"
                hint = described.hint if described else None
                fault = self.on_key("contract.key", message, (*path, key), hint)
                fault = fault.replace(repairs=hints.respelt(keys.key, key))
                yield Fault(with_suggestion(fault, key, wording.allowed(keys.key)))

    def bad_tag(
        self, path: FieldPath, value: dict[str, Tree], union: s.Tagged, why: Rejection
    ) -> Fault:
        place = (*path, union.field)
        outermost = self.contract_at(path).find(s.Tagged) or union
        fitting = hints.fitting_tags(outermost, value)
        if union.field not in value:
            hint = hints.for_missing_tag(union, fitting if union is outermost else [])
            return Fault(
                key_repairs.misspelt(
                    self.input, self.missing(place).diagnostic.replace(help=hint), value
                )
            )
        if why.notes:
            message = f"{self.name(place)}: {why.message}"
            fault = self.on_value("contract.enum", message, place, why.notes[0])
            return Fault(fault.replace(repairs=hints.other_tags(value[union.field], fitting)))
        if fitting and union is not outermost:
            tag, chosen = name_of(value[union.field]), name_of(value[outermost.field])
            message = f"{self.name(place)}: `{chosen}` has no {union.field} `{tag}`"
            hint = f"set `{outermost.field}` to {wording.listing(fitting, 'or')}"
            at = self.input.locate((*path, outermost.field)).value
            fault = self.on_value("contract.enum", message, place, hint)
            return Fault(fault.replace(repairs=hints.other_tags(chosen, fitting, at)))
        return self.mismatch(place, value[union.field], s.Choice(list(fitting or union.tags)))

    def conflict(self, path: FieldPath, error: MergeError) -> Fault:
        fixed = by_evaluator.sound_value(error.values[0])
        if isinstance(fixed, Unset | dict | list):
            return self.broken(path, error)
        return self.mismatch(path, value_at(self.data, path), s.Choice([fixed]), error.related)

    def broken(self, path: FieldPath, error: EvalError) -> Fault:
        """A custom contract said no, or failed while it looked at the value."""
        inner = error.diagnostic()
        related = error.related
        if isinstance(error, BlameError):
            reason = error.reason or "the value breaks its contract"
        else:
            reason = error.message
            related = (Related("while evaluating this", inner.span),) if inner.span else ()
        message = f"{self.name(path)}: {reason}"
        return Fault(self.on_value(error.code, message, path, error.help, _own(related)))

    def warning(self, path: FieldPath, unchecked: s.Unchecked) -> Diagnostic:
        place = (*path, unchecked.field)
        fault = self.on_value("contract.unchecked", unchecked.reason, place, None)
        return fault.replace(severity="warning")

    def name(self, path: FieldPath) -> str:
        return format_path(path) or self.noun

    def on_key(self, code: str, message: str, path: FieldPath, hint: str | None) -> Diagnostic:
        return Diagnostic(code, message, heading(self.input.locate(path)), path, hint)

    def on_value(
        self,
        code: str,
        message: str,
        path: FieldPath,
        hint: str | None,
        related: tuple[Related, ...] = (),
    ) -> Diagnostic:
        span = focus(self.input.locate(path))
        return Diagnostic(code, message, span, path, hint, related)


def _own(related: tuple[Related, ...]) -> tuple[Related, ...]:
    return tuple(place for place in related if not place.span.source.shipped)


def _code(shape: s.Shape, value: Tree) -> str:
    if wording.allowed(shape):
        return "contract.enum"
    is_right_kind = (
        (is_number(value) and shape.find(s.Bounded))
        or (isinstance(value, str) and shape.find(s.Pattern))
        or (isinstance(value, str | list | dict) and shape.find(s.Length))
    )
    return "contract.value" if is_right_kind else "contract.type"
