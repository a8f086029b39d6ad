"""`provctl import`."""

from __future__ import annotations

import click

from provctl.cli import console, flags


@click.command(
    "import",
    short_help="Turn a JSON Schema, OpenAPI file or CRD into a contract.",
    epilog=flags.examples(
        "provctl import service.schema.json > service.ncl",
        "provctl import --ignore x-kubernetes-validations crd.yaml > widget.ncl",
        "kubectl get crd widgets.acme.dev -o yaml | provctl import -",
    ),
)
@click.argument("file", type=flags.FILE_OR_PIPE)
@click.option(
    "--ignore",
    multiple=True,
    metavar="KEYWORD",
    help="Leave this keyword unchecked wherever it cannot be imported. May be repeated.",
)
@flags.quiet
def import_(file: str, ignore: tuple[str, ...], quiet: bool) -> int:
    """Print a Nickel contract for the schema in FILE, or on standard input with `-`."""
    from provctl.api.import_ import import_contract
    from provctl.api.options import Options

    imported = import_contract(console.piped_or_named(file), Options(), ignore)
    console.report([] if quiet else imported.warnings)
    console.result(imported.source)
    return 0
