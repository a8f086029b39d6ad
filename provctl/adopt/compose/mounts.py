"""What a Compose service mounts: volumes, paths of the host, configs and secrets."""

import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from provctl.adopt.compose.node import Node
from provctl.adopt.compose.paths import has_secret
from provctl.adopt.compose.service import Project, Service
from provctl.adopt.draft import Record, part
from provctl.adopt.names import as_text, fits, hides_a_default, label, numbered
from provctl.core.data import present
from provctl.plan import quantities
from provctl.plan.paths import is_within
from provctl.workspace.services import CUSTOM

# A folder that is mounted writable is the program's to write in, unless its place says otherwise.
_CONFIGURATION = r"^/etc/|/docker-entrypoint[^/]*\.d|/(?:conf|conf\.d|provisioning|pipeline)$"
# A ConfigMap holds 1 MiB, in which the names and escapes count too.
_ROOM_FOR_FILES = 700_000
_NOT_KEPT = "writes to these are no longer kept, so mark with `:rw` any that holds state"
_OPTIONS: dict[str, Record] = {
    "z": {"bind": {"selinux": "z"}},
    "Z": {"bind": {"selinux": "Z"}},
    "nocopy": {"volume": {"nocopy": True}},
    **{one: {"consistency": one} for one in ("cached", "delegated", "consistent")},
    **{
        f"{prefix}{one}": {"bind": {"propagation": f"{prefix}{one}"}}
        for prefix in ("", "r")
        for one in ("shared", "slave", "private")
    },
}


class _Mount(NamedTuple):
    node: Node
    type: str
    source: str
    target: str
    read_only: bool
    options: Record
    is_written: bool = False  # it says so, where most are writable only by default


class Mounts:
    def __init__(self, project: Project, services: Iterable[Service]) -> None:
        self._project = project
        self._mounts = {one: _mounts(one) for one in services}
        self._owners: dict[str, tuple[str, str]] = {}
        self._room = dict.fromkeys(self._mounts, _ROOM_FOR_FILES)
        self._written = {
            project.paths.absolute(one.source)
            for mounts in self._mounts.values()
            for one in mounts
            if one.type == "bind" and not (one.read_only or self._is_configuration(one))
        }
        # The configs and secrets that a patch names, and so the project still has to declare.
        self.declared: set[tuple[str, str]] = set()

    def read(self, service: Service) -> None:
        for mount in self._mounts[service]:
            is_placed = fits("MountPath", mount.target)
            if is_placed and mount.type == "bind":
                self._bind(service, mount)
            elif is_placed and mount.type == "tmpfs":
                self._memory(service, mount)
            elif not (is_placed and mount.type == "volume" and self._named(service, mount)):
                service.add_to_patch("volumes", mount.node.kept())
        for node in service.take("tmpfs").one_or_more():
            if fits("MountPath", path := node.text()):
                self._memory(service, _Mount(node, "tmpfs", "", path, False, {}))
            else:
                service.add_to_patch("tmpfs", node.kept())
        for section in ("configs", "secrets"):
            for node in service.take(section).items():
                self._file(service, section, node)
        built_with = service.node["build"]["secrets"].items()
        self.declared |= {("secrets", _source(node)) for node in built_with}

    def _add(self, service: Service, key: str, mount: _Mount, fields: Record) -> None:
        read_only = {"read_only": True} if mount.read_only else {}
        service.set(("volumes", key), {"path": mount.target, **fields, **read_only}, mount.node)
        if mount.options:
            service.add_to_patch("volumes", {"target": mount.target, **mount.options})

    def _new_key(self, service: Service, name: str) -> str:
        """One that no volume has which the service is yet to borrow."""
        taken = {*service.fields.get("volumes", ())}
        taken |= {
            label(one.source, "volume") for one in self._mounts[service] if one.type == "volume"
        }
        return numbered(label(name, "volume"), taken)

    def _named(self, service: Service, mount: _Mount) -> bool:
        name, own = mount.source, self._project.name_of(service.name)
        if not fits("ResourceName", name):
            return False
        if name not in self._project.root["volumes"].fields():
            mount.node.refuse(f"there is no volume `{name}`", "list it under the file's `volumes`")
        volumes = service.fields.get("volumes", {})
        key = label(name, "volume")
        short = key.removeprefix(f"{own}-")
        is_shared = sum(one.source == name for all in self._mounts.values() for one in all) > 1
        if not is_shared and short not in volumes and self._new_key(service, short) == short:
            key = short
        owner, key = self._owners.get(name, (service.key, key))
        if key in volumes:
            return False
        self._owners[name] = owner, key
        named = {} if name == f"{own}-{key}" else {"name": name}
        self._add(service, key, mount, named if owner == service.key else {"from": owner})
        return True

    def _memory(self, service: Service, mount: _Mount) -> None:
        size = mount.node["tmpfs"]["size"].size()
        fields = present(
            {"type": "memory", "size": quantities.format_memory(size) if size else None}
        )
        mode = mount.node["tmpfs"]["mode"]
        mount = mount._replace(options={"tmpfs": {"mode": mode.kept()}} if mode else {})
        self._add(service, self._new_key(service, posixpath.basename(mount.target)), mount, fields)

    def _is_configuration(self, mount: _Mount) -> bool:
        is_file = posixpath.isfile(self._project.paths.absolute(mount.source))
        return not mount.is_written and (is_file or bool(re.search(_CONFIGURATION, mount.target)))

    def _bind(self, service: Service, mount: _Mount, mode: Record | None = None) -> None:
        """Configuration from the repository goes in `files`, which a cluster can have too."""
        paths, draft = self._project.paths, self._project.draft
        source, binds = paths.written(mount.source), self._mounts[service]
        # Compose copies such files in, and so needs a place that is the container's own to write.
        is_covered = service.node["read_only"].is_true() or any(
            is_within(mount.target, one.target) and (one.type != "volume" or one.read_only)
            for one in binds
            if one is not mount
        )
        is_copied = not is_covered and paths.absolute(mount.source) not in self._written
        texts = paths.configuration(mount.source) if is_copied else None
        service.texts += (texts or {}).values()
        size = sum(len(one.encode()) for one in (texts or {}).values())
        hides = any(is_within(one.target, mount.target) for one in binds if one is not mount)
        hides = hides or hides_a_default(mount.target, [one[1:] for one in texts or ()])
        is_secret = texts and has_secret(mount.target, texts)
        if texts and size <= self._room[service] and not (is_secret or hides):
            self._room[service] -= size
            service.set(("files", mount.target), {"source": source, **(mode or {})}, mount.node)
            draft.note("copied in as `files` when rendering, and no longer mounted", mount.source)
            if not mount.read_only:
                draft.note(_NOT_KEPT, mount.source)
            return
        key = self._new_key(service, posixpath.basename(mount.target))
        self._add(service, key, mount, {"type": "host", "source": source})
        draft.note("mounted from the host, which a cluster cannot do as it is", mount.source)
        if is_secret:
            comment = "It holds a secret, which `files` would copy into the output."
            draft.comments[*CUSTOM, service.key, "volumes", key] = comment

    def _file(self, service: Service, section: str, node: Node) -> None:
        name = _source(node)
        declared = self._project.root[section][name]
        if not declared.is_record:
            node.refuse(f"`{name}` is not among the file's `{section}`")
            return
        folder = "/run/secrets" if section == "secrets" else "/"
        target = posixpath.join(folder, node["target"].text() or name)
        bits = node["mode"].value
        mode = {"mode": f"{bits & 0o777:04o}" if isinstance(bits, int) else bits} if bits else {}
        file, variable = declared["file"].text(), declared["environment"].text()
        has_owner = not file and (node["uid"] or node["gid"])
        if has_owner or not (
            fits("MountPath", target) and (file or variable or declared["content"])
        ):
            self.declared.add((section, name))
            service.add_to_patch(section, node.kept())
        elif file and (section == "configs" or service.node["read_only"].is_true()):
            self._bind(service, _Mount(node, "bind", file, target, True, {}), mode)
        elif file or variable:
            where = f"the text of {file}" if file else "as before"
            secret = self._project.secrets.of((section, name), service.key, variable or name, where)
            service.set(("files", target), {"secret": str(secret), **mode}, node)
        else:
            content = as_text(declared["content"].text()).replace("$${secret:", "${secret:")
            service.set(("files", target), {"content": content, **mode}, declared)


def _source(node: Node) -> str:
    return (node["source"] if node.is_record else node).text()


def _mounts(service: Service) -> list[_Mount]:
    """Of two at one place, the later one holds."""
    found = [
        _long(one) if one.is_record else _short(one) for one in service.take_settled("volumes")
    ]
    return list({one.target: one for one in found}.values())


def _long(node: Node) -> _Mount:
    kind, source, target = (node[key].text() for key in ("type", "source", "target"))
    options = {key: one.kept() for key, one in node.fields().items()}
    for key in ("type", "source", "target", "read_only"):
        options.pop(key, None)
    if isinstance(options.get("bind"), dict) and node["bind"]["create_host_path"].is_true():
        del options["bind"]["create_host_path"]
    if not (kind and target):
        node.refuse("a mount needs a `type` and a `target`")
    read_only = node["read_only"].is_true()
    is_written = bool(node["read_only"]) and not read_only
    return _Mount(node, kind, source, _trimmed(target), read_only, present(options), is_written)


def _short(node: Node) -> _Mount:
    *before, target = pieces = node.text().split(":")
    flags = pieces[2].split(",") if len(pieces) == 3 else []
    source, target = pieces[:2] if before else ("", target)
    if len(pieces) > 3 or (before and not source):
        node.expect("a mount, such as ./data:/data:ro")
    options: Record = {}
    for flag in flags:
        for key, value in _OPTIONS.get(flag, {}).items():
            options[key] = part(options, key) | value if isinstance(value, dict) else value
    kind = "bind" if source.startswith((".", "/", "~")) else "volume"
    return _Mount(node, kind, source, _trimmed(target), "ro" in flags, options, "rw" in flags)


def _trimmed(path: str) -> str:
    return posixpath.normpath(path) if path else path
