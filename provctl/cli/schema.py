"""`provctl schema`."""

from __future__ import annotations

from typing import get_args

import click

from provctl.cli import console, flags
from provctl.schema.exporting import SchemaFormat


@click.command(
    short_help="Write a contract as JSON Schema, a CRD, pydantic or Markdown.",
    epilog=flags.examples(
        "provctl schema > provctl.schema.json",
        "provctl schema contracts.ncl:Service --format pydantic",
        "provctl schema nodeclaim --format crd --group compute.acme.dev --kind NodeClaim",
    ),
)
@click.argument("contract", required=False, metavar="[C]")
@click.option(
    "--format", type=click.Choice(get_args(SchemaFormat)), default="jsonschema", show_default=True
)
@click.option("--group", metavar="GROUP", help="For a CRD: its API group, such as acme.dev.")
@click.option("--kind", metavar="KIND", help="For a CRD: its kind, such as Widget.")
@click.option("--version", metavar="VERSION", help="For a CRD: its version.  [default: v1alpha1]")
@click.option("--plural", metavar="NAME", help="For a CRD: the plural of its kind.")
@click.option(
    "--scope",
    type=click.Choice(["Namespaced", "Cluster"]),
    help="For a CRD: where its objects live.  [default: Namespaced]",
)
@click.option(
    "--status-subresource",
    is_flag=True,
    help="For a CRD: serve `status` at /status, and ignore it in other writes.",
)
@flags.strict
@flags.evaluation
@flags.quiet
def schema(
    contract: str | None,
    format: SchemaFormat,
    status_subresource: bool,
    strict: bool,
    import_paths: tuple[str, ...],
    timeout: float,
    quiet: bool,
    **names: str | None,
) -> int:
    """Print the schema of C: file.ncl[:Field], a JSON Schema, a CRD or a catalog name.

    With no C, print that of a workspace. What the format cannot express gets a warning.
    """
    from provctl.api.options import Options
    from provctl.api.schema import export_schema
    from provctl.schema.exporting.crd import Resource

    chosen = Options(import_paths=import_paths, timeout=timeout)
    resource = Resource(**names, status_subresource=status_subresource)
    text, warnings = export_schema(contract, format, chosen, resource)
    if strict or not quiet:
        console.report(warnings)
    if strict and warnings:
        return 1
    console.result(text)
    return 0
