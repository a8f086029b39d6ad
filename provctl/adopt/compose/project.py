"""A Compose file as a draft."""

import os
import re
from collections.abc import Collection

from provctl import formats
from provctl.adopt.compose import lifecycle, network, process
from provctl.adopt.compose.host_names import HostNames
from provctl.adopt.compose.mounts import Mounts
from provctl.adopt.compose.node import Node, Reading
from provctl.adopt.compose.paths import Paths
from provctl.adopt.compose.service import Project, Service
from provctl.adopt.compose.variables import Variables
from provctl.adopt.draft import Draft, Origin, Record, part
from provctl.adopt.inputs import PIPE_IT_IN, overrides_of
from provctl.adopt.names import fits, label, numbered
from provctl.adopt.secrets import Secrets
from provctl.core.data import present, records_at, value_at
from provctl.core.diagnostics import ProvctlError, in_file_order
from provctl.core.source import Source
from provctl.core.spelling import did_you_mean
from provctl.formats.yaml.scalars import LEADING_ZERO
from provctl.lang.shipped_facts import shipped_data

_SECTIONS = ("networks", "volumes", "configs", "secrets", "models")
_TOP = ("version", "name", "services", *_SECTIONS)
_READERS = (
    process.read_image,
    process.read_program,
    process.read_environment,
    process.read_security,
    process.read_limits,
    lifecycle.read_check,
    lifecycle.read_profiles,
    network.read_ports,
)


def read_compose(source: Source, home: str) -> Draft:
    """`home` is the workspace's folder. Raises ProvctlError with all that is wrong in the file."""
    project = _project(source, home)
    root, draft = project.root, project.draft
    _check_keys(root, _TOP, "include")
    services = {
        name: Service(project, name, node) for name, node in root["services"].fields().items()
    }
    for service in services.values():
        _check_keys(service.node, shipped_data("contracts/compose_keys.ncl", "keys"), "extends")
    if any(one.code == "adopt.several" for one in root.reading.faults):
        _stop_at_faults(root)  # what seems to be missing may be in the other part
    mounts = Mounts(project, services.values())
    for service in services.values():
        for read in (*_READERS, mounts.read):
            read(service)
    lifecycle.read_waits(services)
    network.connect(project, services)
    for service in services.values():
        lifecycle.read_restart(service)
        _keep_the_rest(service)
    _keep_the_top(project, mounts.declared)
    _stop_at_faults(root)
    project.secrets.take_out(is_compose=True)
    project.secrets.shorten()
    _prepare_for_a_cluster(draft)
    draft.note(
        "rendering adds `no-new-privileges`, which `security_opt: null` in a patch takes back"
    )
    for path in overrides_of(source.name):
        draft.note(f"not read, though Compose would; {PIPE_IT_IN}", path)
    return draft


def _project(source: Source, home: str) -> Project:
    document = formats.read(source, "yaml")[0]
    if faults := [one for one in document.faults if one.code != LEADING_ZERO.code]:
        raise ProvctlError(*faults)
    # The folder of standard input is the current one.
    folder, variables = os.path.dirname(source.name), Variables()
    variables.values["PWD"] = os.path.realpath(folder)
    if os.path.isfile(path := os.path.join(folder, ".env")):
        variables.values |= variables.read(formats.read_source(path, path))[0]
    draft = Draft("", "solo")
    draft.origins[()] = Origin(document, ())
    root = Node(Reading(draft, variables), Origin(document, ()), document.data)
    secrets, paths = Secrets(draft), Paths(folder, home)
    secrets.know(variables.values | {"PWD": ""})
    # The project's name is part of its volumes' names, so it has to stay exactly what it was.
    name = variables.values.get("COMPOSE_PROJECT_NAME") or root["name"].text()
    name = re.sub("[^a-z0-9_-]", "", (name or os.path.basename(paths.project)).lower())
    draft.data["name"] = name = name.lstrip("_-") or "app"
    if not re.fullmatch("(?=.{1,63}$)[a-z0-9]+(?:-[a-z0-9]+)*", name):
        draft.data["compose_patch"]["name"] = name
    services = root["services"].fields()
    keys = _keys([*services])
    return Project(root, draft, secrets, paths, keys, HostNames(services, keys))


def _keys(names: list[str]) -> dict[str, str]:
    """A name that can stay as it is does, whichever comes first."""
    keys = {name: name for name in names if fits("ServiceName", name)}
    taken = set(keys)
    for name in names:
        if name not in keys:
            usual = name.replace("_", "-")
            is_free = fits("ServiceKey", name) and usual not in taken
            keys[name] = name if is_free else numbered(label(name, "app"), taken)
            taken.add(keys[name].replace("_", "-"))
    return keys


def _check_keys(node: Node, known: Collection[str], merging: str) -> None:
    """`merging` is the key that would bring in more from elsewhere."""
    for key, child in node.fields().items():
        if key == merging:
            child.refuse(f"`{key}` is not followed", PIPE_IT_IN, "adopt.several", at_key=True)
        elif key not in known and not key.startswith("x-"):
            child.refuse(f"Compose has no key `{key}` here", did_you_mean(key, known), at_key=True)


def _stop_at_faults(root: Node) -> None:
    if root.reading.faults:
        raise ProvctlError(*in_file_order(root.reading.faults))


def _keep_the_rest(service: Service) -> None:
    rest = {key: one.kept() for key, one in service.left.items()}
    # An empty text is what an unset default leaves, and means that the key is not set.
    patch = {key: one for key, one in rest.items() if one != "" or service.node[key].value == ""}
    patch |= service.patch
    _move_paths(patch, service.project)
    for key in patch:
        service.project.draft.note(
            "kept in `local_config.patch`, for Compose alone", key, service.key
        )
    if patch:
        part(service.fields, "local_config")["patch"] = patch


def _move_paths(patch: Record, project: Project) -> None:
    """A patch is passed on as it is, so its paths cannot follow the rendered file to a folder."""
    contexts = value_at(patch, ("build", "additional_contexts"))
    places = [(one, "path") for one in records_at(patch, "develop", "watch")]
    places += [(contexts, name) for name in contexts] if isinstance(contexts, dict) else []
    for holder, key in [*places, (patch, "label_file")]:
        if isinstance(text := holder.get(key), str) and not re.match(r"[a-z-]+:|[/~$]", text):
            holder[key] = project.paths.written(text)
            project.draft.note("right only for a Compose file that lies beside the workspace", text)


def _keep_the_top(project: Project, declared: set[tuple[str, str]]) -> None:
    """The rendered file declares each volume and network that it uses, but with no settings."""
    draft = project.draft
    draft.origins["compose_patch",] = project.root.origin
    for section in _SECTIONS:
        for name, node in project.root[section].fields().items():
            settings: Record = present(node.kept()) if node.fields() else {}
            if settings.get("name") == f"{draft.data['name']}_{name}" and len(settings) == 1:
                continue
            if "file" in settings:
                settings["file"] = project.paths.absolute(node["file"].text())
            if settings and (section not in ("configs", "secrets") or (section, name) in declared):
                part(draft.data, "compose_patch", section)[name] = settings
                draft.note("kept in `compose_patch`", section, name)


def _prepare_for_a_cluster(draft: Draft) -> None:
    services = draft.services.values()
    if not all(value_at(one, ("security", "user")) for one in services):
        draft.relax(
            "baseline", "In a cluster too, each image runs as its own user, which may be root."
        )
    addresses = [value_at(one, ("local_config", "bind_address")) for one in services]
    if len(stated := set(filter(None, addresses))) == 1:
        # It means nothing to a service that publishes no port, so all may share it.
        for one in services:
            part(one, "local_config")["bind_address"] = next(iter(stated))
    for key, one in draft.services.items():
        if "image" not in one:
            draft.note("a cluster needs an `image` for what is built", key)
