"""Finds the contract that `--contract` or `schema` names."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from provctl import formats
from provctl.core import shipped
from provctl.core.data import parse_path
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError
from provctl.core.source import Source, Span
from provctl.core.spelling import did_you_mean
from provctl.lang.runtime.display import kind_of
from provctl.lang.runtime.records import DEFAULT, Record
from provctl.lang.runtime.values import UNSET, Contract, Function

if TYPE_CHECKING:
    from provctl.files.disk import File
    from provctl.lang.runtime.values import Value
    from provctl.lang.session import Session

_CATALOG = "contracts/catalog"
KUBERNETES = f"{_CATALOG}/kubernetes.ncl"


def catalog_names() -> list[str]:
    files = os.listdir(shipped.path(_CATALOG))
    return sorted(name.removesuffix(".ncl") for name in files if name.endswith(".ncl"))


def is_kubernetes(reference: str) -> bool:
    """Whether this names the catalog's contract for all of Kubernetes."""
    return _names(reference, KUBERNETES)


def may_be_for_manifests(reference: str) -> bool:
    """A data file may hold CRDs."""
    return is_kubernetes(reference) or formats.format_of(reference) is not None


def own_tags(reference: str) -> tuple[str, ...]:
    """The YAML tags that belong to the kind of file which a contract is for."""
    return ("!override", "!reset") if _names(reference, f"{_CATALOG}/tug.ncl") else ()


def _names(reference: str, own_file: str) -> bool:
    path = _existing(reference)
    return path is not None and os.path.samefile(path, shipped.path(own_file))


def load_contract(
    reference: str, session: Session, ignore: Collection[str] = (), *, for_checking: bool = True
) -> Value:
    """`reference` is a Nickel file, a schema file or a catalog name, with an optional `:Field`.

    `ignore` and `for_checking` say how to import a schema: see `import_schema`.
    """
    name, field = reference, ""
    if ":" in reference and not os.path.isfile(reference):
        name, _, field = reference.rpartition(":")
    file = session.files.given(_path_of(name))
    format = formats.format_of(file.name)
    if format:
        how = {"for_checking": for_checking, "as_a_whole": for_checking and not field}
        value, is_library = _from_schema(file, format, session, ignore=ignore, **how)
    else:
        value = session.load_file(file)
        is_library = isinstance(value, Record) and _is_library(value)
    if is_library and not field and isinstance(value, Record):
        names = value.names()
        hint = f"name one, as in {name}:{names[0]}; {_listed(names)}"
        raise UsageError(f"`{name}` holds contracts by name", hint)
    contract = _field_of(value, field, name) if field else value
    if not isinstance(contract, Contract | Record | Function):
        message = f"`{reference}` is {kind_of(contract)}, not a contract"
        start = Span(session.files.read(file), 0, 0)
        raise ProvctlError(Diagnostic("contract.invalid", message, start))
    return contract


def _existing(name: str) -> str | None:
    own = shipped.path(name.removeprefix(shipped.IMPORT_PREFIX))
    candidates = [name, shipped.path(f"{_CATALOG}/{name}.ncl")]
    for path in [*candidates, own] if name.startswith(shipped.IMPORT_PREFIX) else candidates:
        if os.path.isfile(path):
            return path
    return None


def _path_of(name: str) -> str:
    if path := _existing(name):
        return path
    hint = did_you_mean(name, catalog_names()) or f"the catalog has {', '.join(catalog_names())}"
    raise UsageError(f"`{name}` is neither a file nor a contract of the catalog", hint)


def _from_schema(
    file: File, format: formats.Format, session: Session, **how: Any
) -> tuple[Value, bool]:
    """The file's contract or, with True, a record of its contracts."""
    from provctl.schema.importing import import_schema

    imported = import_schema(formats.read(session.files.read(file), format), **how)
    # The user never sees the generated source, so it counts as ours and no message points into it.
    source = Source(file.name, imported.source, shipped=True)
    return session.evaluate(source, use_cache=True), bool(imported.names)


def _field_of(value: Value, field: str, name: str) -> Value:
    if isinstance(value, Record) and value.has(field):
        return value.get(field)  # the names in OpenAPI files have dots
    try:
        steps = [str(step) for step in parse_path(field)]
    except ValueError:
        steps = [field]
    for step in steps:
        names = value.names() if isinstance(value, Record) else []
        if not isinstance(value, Record) or step not in names:
            hint = did_you_mean(step, names) or (_listed(names) if names else None)
            raise UsageError(f"`{name}` has no field `{field}`", hint)
        value = value.get(step)
    return value


def _listed(names: list[str]) -> str:
    return f"it has {', '.join(names[:8])}" + ", …" * (len(names) > 8)


def _is_library(record: Record) -> bool:
    """Whether a record holds contracts by name, and is not itself the contract of any data."""
    names = record.exported_names()
    fields = [record.fields[name] for name in names]
    if any(one.value is UNSET or one.metadata.priority == DEFAULT for one in fields):
        return False
    capitalised = [name for name in names if name[:1].isupper()]
    return bool(capitalised) and isinstance(
        record.get(capitalised[0]), Contract | Record | Function
    )
