"""Reads what `--from` names, and tells a Compose file from manifests."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from provctl import formats
from provctl.cluster import foreign
from provctl.core.data import part_of
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError
from provctl.core.source import Source, Span
from provctl.files import find

PIPE_IT_IN = "pipe in the merged file: `docker compose config | provctl init DIR --from -`"
COMPOSE_NAMES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
_HOW_TO_BUILD = {
    foreign.CHART: "helm template",
    foreign.KUSTOMIZATION: "kustomize build",
}


class App(NamedTuple):
    """It has `compose` or `manifests`. `skipped` are the files of a folder that are neither."""

    compose: Source | None
    manifests: list[Source]
    skipped: list[str]


def read_app(given: Sequence[str | Source]) -> App:
    sources, skipped = list[Source](), list[str]()
    for one in dict.fromkeys(given):
        if isinstance(one, Source):
            sources.append(one)
            continue
        paths = _in_folder(one, skipped) if os.path.isdir(one) else [one]
        sources += [formats.read_source(path, path) for path in paths]
    sources = list({os.path.realpath(one.name): one for one in sources}.values())
    manifests = [one for one in sources if foreign.has_manifest(one)]
    others = [one for one in sources if one not in manifests]
    for one in others:
        _require_compose(one)
    if others and manifests:
        message = "this is a Compose file, and the others are Kubernetes manifests"
        raise _refusal("adopt.several", message, others[0], "bring in one or the other")
    if others[1:]:
        raise _refusal("adopt.several", "this is a second Compose file", others[1], PIPE_IT_IN)
    return App(others[0] if others else None, manifests, skipped)


def overrides_of(path: str) -> list[str]:
    """The files that Compose lays over this one without being asked."""
    stem = os.path.splitext(path)[0]
    names = [f"{stem}.override.{ending}" for ending in ("yaml", "yml")]
    return [*filter(os.path.isfile, names)] if os.path.basename(path) in COMPOSE_NAMES else []


def _in_folder(folder: str, skipped: list[str]) -> list[str]:
    own = [path for name in COMPOSE_NAMES if os.path.isfile(path := os.path.join(folder, name))]
    if own:
        return [own[0], *overrides_of(own[0])]
    paths = [path for path in find.data_files([folder]) if formats.format_of(path) != "toml"]
    reasons = foreign.foreign_files(paths)
    for path, reason in reasons.items():
        if reason in _HOW_TO_BUILD and _changes_its_objects(path, reason):
            message = f"this is part of a {reason}, whose objects have to be built first"
            hint = f"pipe them in: `{_HOW_TO_BUILD[reason]} FOLDER | provctl init DIR --from -`"
            raise _refusal("adopt.several", message, formats.read_source(path, path), hint)
    skipped += reasons
    if len(reasons) == len(paths):
        raise UsageError(f"there is no Compose file in `{folder}`, and no manifest under it")
    return [path for path in paths if path not in reasons]


def _changes_its_objects(path: str, reason: str) -> bool:
    """A kustomization that only lists files, as the one that provctl renders does, does not."""
    if reason != foreign.KUSTOMIZATION:
        return True
    documents = formats.read_as_kubectl(formats.read_source(path, path))
    return any(
        not isinstance(one.data, dict) or one.data.keys() - {"apiVersion", "kind", "resources"}
        for one in documents
    )


def _require_compose(source: Source) -> None:
    documents = formats.read(source, "yaml")
    data = documents[0].data if documents else None
    if documents[1:] and part_of(data, "services"):
        start = documents[1].locate(()).value
        message = "Compose would merge this document into the first"
        raise ProvctlError(Diagnostic("adopt.several", message, start, help=PIPE_IT_IN))
    if part_of(data, "mode") or part_of(part_of(data, "services"), "custom_services"):
        raise _refusal("adopt.unknown", "this is a workspace already", source, "validate it")
    if not (part_of(data, "services") or part_of(data, "include")):
        message = "this is neither a Compose file nor Kubernetes manifests"
        hint = "a Compose file has `services`, and a manifest has `apiVersion` and `kind`"
        raise _refusal("adopt.unknown", message, source, hint)


def _refusal(code: str, message: str, source: Source, hint: str) -> ProvctlError:
    return ProvctlError(Diagnostic(code, message, Span(source, 0, 0), help=hint))
