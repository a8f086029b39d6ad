"""Starts a workspace for a newcomer to fill in, or from an app that exists."""

from __future__ import annotations

import json
import os
import re
from functools import partial, reduce
from importlib import resources
from typing import TYPE_CHECKING, Any, NamedTuple

from provctl import formats
from provctl.api.modes import modes_in
from provctl.api.options import Options
from provctl.api.plain import plain
from provctl.core.data import format_path, nested, overlay, value_at
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError, in_file_order
from provctl.files import find
from provctl.lang.watchdog import guarded
from provctl.workspace.judge.stand_ins import sound_config
from provctl.workspace.resolver import Resolver

if TYPE_CHECKING:
    from collections.abc import Sequence

    from provctl.api.pipeline import Judged
    from provctl.core.data import FieldPath
    from provctl.core.source import Source
    from provctl.workspace.judge.resolution import Resolution

SCHEMA_FILE = "provctl.schema.json"
_GITEA_KEY = ("services", "gitea", "config", "security", "SECRET_KEY")


def start_workspace(folder: str, mode: str | None, format: str) -> list[str]:
    """Write a workspace and the schema that editors complete it from. Gives the new files."""
    from provctl.schema.exporting.workspace import workspace_schema

    _require_no_workspace(folder)
    texts = {f"workspace.{format}": _workspace_text(folder, mode, format)}
    is_wired = SCHEMA_FILE in texts[f"workspace.{format}"]
    if is_wired and not os.path.lexists(os.path.join(folder, SCHEMA_FILE)):
        texts[SCHEMA_FILE] = workspace_schema(modes_in(folder))
    return [_create(os.path.join(folder, name), text) for name, text in texts.items()]


class Adopted(NamedTuple):
    path: str
    services: list[str]
    notes: list[str]  # what went where
    warnings: int


def adopt_app(folder: str, given: Sequence[str | Source], mode: str | None) -> Adopted:
    """Write the workspace of a Compose file or of manifests, unless it would not validate."""
    from provctl.adopt.compose.project import read_compose
    from provctl.adopt.inputs import read_app
    from provctl.adopt.kubernetes.app import read_manifests
    from provctl.adopt.settle import settle
    from provctl.adopt.text import workspace_text
    from provctl.adopt.tidy import tidy

    _require_no_workspace(folder)
    path = os.path.normpath(os.path.join(folder, "workspace.yaml"))
    judge = partial(_judge_text, path)
    with guarded():
        _mode_alone(Resolver(Options().validating_session()), folder, mode)
        app = read_app(given)
        if app.compose:
            draft = read_compose(app.compose, folder)
        else:
            _require_sound(app.manifests)
            draft = read_manifests(app.manifests, _name_for(folder), judge)
        draft.data["mode"] = mode or draft.data["mode"]
        settle(draft, judge)
        tidy(draft)
        warnings = settle(draft, judge)
    for skipped in app.skipped:
        draft.note("skipped, since they are no manifests", skipped)
    _create(path, workspace_text(draft))
    return Adopted(path, [*draft.services], draft.notes(), len(warnings))


def _require_sound(manifests: Sequence[Source]) -> None:
    """What a server would refuse is reported where it is written."""
    from provctl.api.manifest_checks import manifest_checker

    session = Options().validating_session()
    checker = manifest_checker("kubernetes", (), manifests, session, together=False)
    assert checker is not None
    found = [one for source in manifests for one in checker.check_file(source)]
    if errors := [one for one in found if one.severity == "error"]:
        raise ProvctlError(*in_file_order(errors))


def _judge_text(path: str, text: str) -> Judged:
    from provctl.api.drafts import with_drafts
    from provctl.api.pipeline import judge

    options = with_drafts(Options(), {os.path.realpath(path): text}, set())
    resolver = Resolver(options.validating_session())
    return judge(resolver, resolver.files.given(path), None)


def _require_no_workspace(folder: str) -> None:
    for name in find.NAMES:
        if os.path.lexists(path := os.path.normpath(os.path.join(folder, name))):
            raise UsageError(f"`{path}` is already there", "name another folder, or edit that file")


def _create(path: str, text: str) -> str:
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, "x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        message = f"cannot write {path}: {error.strerror}"
        raise ProvctlError(Diagnostic("export.io", message)) from None
    return os.path.normpath(path)


def _name_for(folder: str) -> str:
    """The folder's name, but for what some format would have to escape."""
    words = re.findall(r"[\w.-]+", os.path.basename(os.path.abspath(folder)))
    return " ".join(words) or "platform"


def _mode_alone(resolver: Resolver, folder: str, mode: str | None) -> Resolution:
    result = resolver.resolve(None, mode, folder=folder)
    if not result.is_complete:
        raise ProvctlError(*result.diagnostics)
    return result


def _workspace_text(folder: str, mode: str | None, format: str) -> str:
    with guarded():
        resolver = Resolver(Options().validating_session())
        result = _mode_alone(resolver, folder, mode)
    blanks = {
        "schema": SCHEMA_FILE,
        "name": f'"{_name_for(folder)}"',
        "mode": result.mode,
        "modes": ", ".join(modes_in(folder, resolver).names),
        "placeholders": _WRITERS[format](_placeholders(result)).rstrip("\n"),
    }
    template = resources.files("provctl") / "templates" / f"workspace.{format}.in"
    return re.sub(r"<(\w+)>", lambda blank: blanks[blank[1]], template.read_text("utf-8"))


def _placeholders(result: Resolution) -> dict[FieldPath, Any]:
    """What the mode leaves to the user. Services come last, next to the example of one."""
    config = plain(sound_config(result).config)
    found: dict[FieldPath, Any] = {}
    paths = [path for one in result.findings if one.rule.id == "placeholder" for path in one.paths]
    for path in sorted(paths, key=lambda path: path[0] == "services"):
        found[path] = value_at(config, path)
        # Another mode may have TLS off for its own address, which this one would replace.
        if value_at(config, switch := (*path[:-1], "tls_enabled")) and path[0] != "services":
            found[switch] = True
    # A new Gitea has nothing to lose yet, so its key can be required from the start.
    gitea = value_at(config, _GITEA_KEY[:2]) or {}
    if gitea.get("deployment") == "k8s" and "SECRET_KEY" not in json.dumps(gitea, default=str):
        found[_GITEA_KEY] = "${secret:SECRET_KEY}"
    return found


def _nested(settings: dict[FieldPath, Any]) -> dict[str, Any]:
    return reduce(overlay, [nested(path, value) for path, value in settings.items()], {})


def _as_nickel(settings: dict[FieldPath, Any]) -> str:
    lines = [f"  {format_path(path)} = {json.dumps(value)}," for path, value in settings.items()]
    return "\n".join(
        line if len(line) <= 100 else line.replace(" = ", " =\n    ") for line in lines
    )


_WRITERS = {
    "yaml": lambda settings: formats.write(_nested(settings), "yaml"),
    "toml": lambda settings: formats.write(_nested(settings), "toml"),
    "ncl": _as_nickel,
}
