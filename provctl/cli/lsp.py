"""`provctl lsp`."""

import click

from provctl.cli import flags


@click.command(
    short_help="Serve an editor, by the Language Server Protocol.",
    epilog=flags.examples("provctl lsp"),
)
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # clients add it unasked
@flags.quiet
def lsp(quiet: bool) -> int:
    """Give an editor faults as you type, fixes, completion, and each field's final value.

    The editor starts this itself, and speaks to it on standard input and output.
    """
    from provctl.lsp.server import serve

    return serve()
