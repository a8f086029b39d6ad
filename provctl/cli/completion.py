"""What Tab offers. click calls these with the command line as far as it has been typed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from click import Context, Parameter
    from click.shell_completion import CompletionItem


def modes(context: Context, parameter: Parameter, typed: str) -> list[str]:
    from provctl.api import complete

    return _starting_with(typed, complete.mode_names(_workspace(context)))


def fields(context: Context, parameter: Parameter, typed: str) -> list[str]:
    from provctl.api import complete

    return _starting_with(typed, complete.field_paths(typed, _workspace(context)))


def settings(context: Context, parameter: Parameter, typed: str) -> list[str]:
    from provctl.api import complete

    return _starting_with(typed, complete.settings(typed, _workspace(context)))


def sides(context: Context, parameter: Parameter, typed: str) -> list[CompletionItem]:
    return _or_a_file(typed, modes(context, parameter, typed))


def contracts(context: Context, parameter: Parameter, typed: str) -> list[CompletionItem]:
    from provctl.api.find_contract import catalog_names

    return _or_a_file(typed, _starting_with(typed, catalog_names()))


def _starting_with(typed: str, words: Iterable[str]) -> list[str]:
    """A shell pastes a word as it is, so a workspace's odd keys are not offered."""
    plain = [word for word in words if all(one.isalnum() or one in "._-=/" for one in word)]
    return [word for word in plain if word.startswith(typed)]


def _or_a_file(typed: str, words: list[str]) -> list[CompletionItem]:
    from click.shell_completion import CompletionItem

    # In bash a file item drops the words before it.
    return [CompletionItem(typed, "file"), *map(CompletionItem, words)]


def _workspace(context: Context) -> str | None:
    """The workspace that the command line names so far."""
    several = context.params.get("paths") or context.params.get("sides") or ()
    paths = [
        context.params.get("path"),
        context.params.get("folder"),
        *reversed(several),
        *reversed(context.args),
    ]
    return next((path for path in paths if isinstance(path, str) and path != "workspace"), None)
