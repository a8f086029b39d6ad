"""The mode contracts with fields, types, enums and defaults alone, in Nickel and in CUE.

All three tools can say that much in the same way, so it is what they are compared on.
"""

import json

from provctl.check import shapes as s
from provctl.lang.convert import untagged
from provctl.lang.runtime.values import Tag, Unset
from provctl.lang.watchdog import guarded
from provctl.workspace.platform import shared_platform


def sources() -> tuple[str, str]:
    with guarded():
        shape = shared_platform().shape
        return f"{{ ExecutionMode = {_nickel(shape)} }}\n", f"#ExecutionMode: {_cue(shape)}\n"


def _kind(shape: s.Shape) -> str:
    primitive = shape.find(s.Primitive)
    return primitive.kind if primitive else "number" if shape.find(s.Bounded) else "string"


def _default(field: s.FieldShape) -> str | None:
    if isinstance(field.default, Unset):
        return None
    return "{}" if isinstance(field.default, dict) else json.dumps(untagged(field.default))


def _nickel(shape: s.Shape) -> str:
    if enum := shape.find(s.EnumShape):
        return "[| " + ", ".join(f"'{tag}" for tag in enum.tags) + " |]"
    if shape.find(s.ArrayShape):
        return f"Array {_nickel(shape.child(0))}"
    if shape.find(s.DictionaryShape):
        return f"{{ _ | {_nickel(shape.child(''))} }}"
    record = shape.find(s.RecordShape)
    if record is None:
        return {"number": "Number", "string": "String", "boolean": "Bool"}[_kind(shape)]
    lines = []
    for name, field in record.fields.items():
        default = repr(field.default) if isinstance(field.default, Tag) else _default(field)
        ending = f" | default = {default}" if default else " | optional" * field.optional
        lines.append(f"{name} | {_nickel(field.shape)}{ending},")
    return "\n".join(["{", *lines, ".." * record.open, "}"])


def _cue(shape: s.Shape) -> str:
    if enum := shape.find(s.EnumShape):
        return " | ".join(map(json.dumps, enum.tags))
    if shape.find(s.ArrayShape):
        return f"[...{_cue(shape.child(0))}]"
    if shape.find(s.DictionaryShape):
        return f"{{[string]: {_cue(shape.child(''))}}}"
    record = shape.find(s.RecordShape)
    if record is None:
        return _kind(shape).replace("boolean", "bool")
    lines = []
    for name, field in record.fields.items():
        default = "" if _default(field) in (None, "{}") else f"*{_default(field)} | "
        lines.append(f"{name}{'?' * field.optional}: {default}{_cue(field.shape)}")
    return "\n".join(["{", *lines, "..." * record.open, "}"])
