"""Puts bindings together into one source file, under names that no field can shadow.

Nickel's records are recursive, so a property called `lib` or `Port` would hide our binding of
that name from its neighbours, even if it is quoted.
"""

import re
from itertools import chain, count

from provctl.schema.importing import nickel_tree
from provctl.schema.importing.nickel_printer import Layout, comment
from provctl.schema.importing.nickel_tree import Binding, BindingUse, Code, RecordCode


class ContractFile:
    """`library` is the folder, as an import names it, that holds provctl's contracts."""

    def __init__(self, library: str) -> None:
        self._imports: dict[str, Binding] = {}
        self._library = library
        self._std = Binding("std", "std")

    def std(self, member: str) -> BindingUse:
        return BindingUse(self._std, member)

    def lib(self, member: str) -> BindingUse:
        return self.imported(self._library + "lib.ncl", member)

    def schema(self, member: str) -> BindingUse:
        return self.imported(self._library + "jsonschema.ncl", member)

    def imported(self, file: str, member: str) -> BindingUse:
        if file not in self._imports:
            name = file.rpartition("/")[2].removesuffix(".ncl").removeprefix("json")
            self._imports[file] = Binding(name, f"import {nickel_tree.quote(file)}")
        return BindingUse(self._imports[file], nickel_tree.field_name(member))

    def source(self, value: Binding | dict[str, Binding]) -> str:
        """The source of a file whose value is that binding, or a record of those."""
        exports = value if isinstance(value, dict) else {}
        roots = list(value.values()) if isinstance(value, dict) else [value]
        bindings, used, field_names = _survey(roots)
        imports = [binding for binding in (self._std, *self._imports.values()) if binding in used]
        bindings = [binding for binding in bindings if binding not in imports]
        names = _choose_names(imports, bindings, exports, field_names)
        layout = Layout(names)
        lines = [
            f"let {layout.binding(binding, '')} in"
            for binding in imports
            if names[binding] != binding.value
        ]
        if isinstance(value, Binding) and bindings == [value] and value not in used:
            return comment(value.doc) + "\n".join([*lines, layout.code(value.value, "", 0), ""])
        block = ",\n\n".join(["  " + layout.binding(binding, "  ") for binding in bindings])
        body = names[value] if isinstance(value, Binding) else _record_of(exports, names)
        return "\n".join([*lines, "let rec", block, "in", body, ""])


def type_name(text: str) -> str:
    """`io.k8s.pod_spec` as `IoK8sPodSpec`."""
    name = "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", text))[:80]
    return name if nickel_tree.is_identifier(name) else f"Schema{name}"


def _survey(roots: list[Binding]) -> tuple[list[Binding], set[Binding], set[str]]:
    """The bindings needed, each after its first use; those that code uses; all fields' names."""
    needed: dict[Binding, None] = {}
    used: set[Binding] = set()
    field_names: set[str] = set()
    pending: list[Code | Binding] = [*reversed(roots)]
    while pending:
        match pending.pop():
            case Binding() as binding:
                if binding not in needed:
                    needed[binding] = None
                    pending.append(binding.value)
            case BindingUse(binding):
                used.add(binding)
                pending.append(binding)
            case other:
                if isinstance(other, RecordCode):
                    field_names.update(field.name for field in other.fields)
                pending += reversed(nickel_tree.children(other))
    return list(needed), used, field_names


def _choose_names(
    imports: list[Binding], bindings: list[Binding], exports: dict[str, Binding], fields: set[str]
) -> dict[Binding, str]:
    names = {
        binding: name
        for name, binding in exports.items()
        if name == type_name(name) and name not in fields
    }
    taken = fields | exports.keys()
    for binding in imports + sorted(bindings, key=lambda binding: binding.invented):
        if binding not in names:
            wish = binding.name if binding in imports else type_name(binding.name)
            wishes = [wish, f"{wish}Record"] if binding.invented else [wish]
            choices = chain(wishes, (f"{wish}_{number}" for number in count(2)))
            names[binding] = next(name for name in choices if name not in taken)
            taken.add(names[binding])
    return names


def _record_of(exports: dict[str, Binding], names: dict[Binding, str]) -> str:
    rows = [
        f"include {name}"
        if name == names[binding]
        else f"{nickel_tree.field_name(name)} = {names[binding]}"
        for name, binding in exports.items()
    ]
    return "{\n" + "".join(f"  {row},\n" for row in rows) + "}"
