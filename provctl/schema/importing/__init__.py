"""Turns a JSON Schema, OpenAPI components or CRDs into the source of a Nickel contract.

`schema_files` finds the schemas, `reading` makes constraints of their keywords, `simplify` and
`translate` make code of those, and `contract_file` and `nickel_printer` write it out.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from provctl.core.data import FieldPath
from provctl.core.diagnostics import Diagnostic, in_file_order
from provctl.core.shipped import IMPORT_PREFIX
from provctl.formats import Document
from provctl.schema.importing.constraints import Link
from provctl.schema.importing.contract_file import ContractFile
from provctl.schema.importing.refusals import Refusals
from provctl.schema.importing.schema_files import read_file
from provctl.schema.importing.translate import Translator

__all__ = ["Imported", "Link", "import_schema"]


class Imported(NamedTuple):
    """The value of `source` is the root contract, or, if there are `names`, a record of those.

    `unchecked` has the paths of the keywords that were left out on request.
    """

    source: str
    names: tuple[str, ...]
    unchecked: list[FieldPath]
    warnings: list[Diagnostic]


def import_schema(
    documents: Sequence[Document],
    *,
    ignore: Collection[str] = (),
    for_checking: bool = False,
    as_a_whole: bool = False,
    links: Mapping[str, Link] | None = None,
    library: str = IMPORT_PREFIX + "contracts/",
) -> Imported:
    """Import the documents of one file. Raises ProvctlError with all that cannot be honoured.

    The keywords in `ignore` are left unchecked where they cannot be honoured. A `$ref` in `links`
    stands for a contract that another Nickel file has. `library` is the folder from which the
    source imports `lib.ncl`. A source `for_checking` is only for provctl to run: it may have
    warnings and any pattern, and a part that cannot be honoured fails the values that reach it.
    `as_a_whole`, a JSON Schema that has only definitions is one contract, which only warns.
    """
    refusals = Refusals(ignore)
    contents = read_file(
        documents, refusals, links or {}, for_checking=for_checking, as_a_whole=as_a_whole
    )
    program = ContractFile(library)
    translator = Translator(program)
    if isinstance(contents, dict):
        bindings = {name: translator.translate(schema) for name, schema in contents.items()}
        source, names = program.source(bindings), tuple(bindings)
    else:
        source, names = program.source(translator.translate(contents)), ()
    return Imported(
        refusals.comment() + source, names, refusals.unchecked(), in_file_order(refusals.warnings)
    )
