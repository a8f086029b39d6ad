"""The `provctl` command group."""

from __future__ import annotations

import os
from collections.abc import Sequence

import click

from provctl.cli import (
    diff,
    eval,
    explain,
    flags,
    graph,
    import_,
    init,
    lsp,
    modes,
    query,
    render,
    schema,
    test,
    typecheck,
    validate,
)
from provctl.core.diagnostics import UsageError
from provctl.core.version import __version__


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order in which people come to need them, not by the alphabet."""
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, "eval" if cmd_name == "export" else cmd_name)


@click.group(
    cls=_Group,
    commands=[
        init.init,
        modes.modes,
        validate.validate,
        render.render,
        explain.explain,
        diff.diff,
        graph.graph,
        test.test,
        eval.evaluate,
        query.query,
        typecheck.typecheck,
        schema.schema,
        import_.import_,
        lsp.lsp,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=flags.examples(
        "provctl init --mode multi_user",
        "provctl validate workspace",
        "provctl render --mode enterprise",
        'eval "$(_PROVCTL_COMPLETE=bash_source provctl)"  # Tab completion; or zsh_source',
    ),
)
@click.version_option(__version__, message="provctl %(version)s")
@flags.quiet
@click.pass_context
def provctl(context: click.Context, quiet: bool) -> None:
    """Check platform workspaces against contracts and rules, and render them for deployment."""
    try:
        os.getcwd()
    except OSError as error:
        message = f"the working folder is gone: {error.strerror}"
        raise UsageError(message, "`cd` to a folder that exists") from None
    if quiet and context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"quiet": True}}


def run_command(arguments: Sequence[str]) -> int:
    try:
        code = provctl.main(arguments, "provctl", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        raise KeyboardInterrupt from None
    except SystemExit as exit:
        # click exits by itself after completing a word.
        return exit.code if isinstance(exit.code, int) else 0
    return code if isinstance(code, int) else 0
