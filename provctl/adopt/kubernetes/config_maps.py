"""A ConfigMap that one service uses becomes its `env` and `files`. No other keeps a secret."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from provctl.adopt.draft import Draft, Record, part
from provctl.adopt.kubernetes.objects import Inventory, Item
from provctl.adopt.kubernetes.readers import Readers
from provctl.adopt.kubernetes.workload import Workload
from provctl.adopt.names import fits, hides_a_default, label
from provctl.adopt.secrets import Secret, Secrets
from provctl.core.data import text_at
from provctl.masking import literal_secrets
from provctl.plan.paths import is_within
from provctl.plan.secret_references import double_dollars
from provctl.workspace.services import CUSTOM

_USUAL_MODE = 0o644


class _Use(NamedTuple):
    """`entry` names the ConfigMap, and is an item of a list in `holder`."""

    way: str  # the name of that list
    user: Item
    holder: Record
    entry: Record


def read_config_maps(
    inventory: Inventory, workloads: dict[Item, Workload], draft: Draft, secrets: Secrets
) -> None:
    uses: dict[tuple[str, str], list[_Use]] = defaultdict(list)
    for item in inventory.with_pods:
        for name, use in _uses(item):
            uses[item.id.namespace, name].append(use)
    readers = Readers(inventory.items)
    for item in inventory.items:
        if item.kind == "ConfigMap" and not item.id.group:
            own = uses[item.id.namespace, item.name]
            workload = workloads.get(own[0].user) if own else None
            is_private = workload and not readers.may_want(item, workload.item)
            if workload and is_private and _fold(item, own, workload, draft):
                inventory.absorbed.add(item)
                draft.note("now `env` or `files` of the service that uses it", str(item))
            else:
                _move_secrets_out(item, own, secrets)
    for workload in workloads.values():
        _read_secret_files(workload)


def _uses(item: Item) -> Iterator[tuple[str, _Use]]:
    lists = [
        *((one, "env", ("valueFrom", "configMapKeyRef")) for one in item.containers),
        *((one, "envFrom", ("configMapRef",)) for one in item.containers),
        (item.pod, "volumes", ("configMap",)),
        *(
            (one.get("projected", {}), "sources", ("configMap",))
            for one in item.pod.get("volumes", ())
        ),
    ]
    for holder, way, steps in lists:
        for entry in holder.get(way, ()):
            if name := text_at(entry, *steps, "name"):
                yield name, _Use(way, item, holder, entry)


def _fold(item: Item, uses: list[_Use], workload: Workload, draft: Draft) -> bool:
    """Only if every key is used, and every use has a field."""
    texts, binaries = item.data.get("data", {}), item.data.get("binaryData", {})
    used, files = set[str](), dict[str, tuple[str, int]]()
    for use in uses:
        keys = _keys_of(use, texts)
        if use.way == "volumes":
            mounted = _files(
                workload, use.entry["name"], use.entry["configMap"], [*texts, *binaries]
            )
            files |= mounted
            keys = [key for key, _ in mounted.values()]
        is_there = keys and all(
            key in (texts | binaries if use.way == "volumes" else texts) for key in keys
        )
        if use.user is not workload.item or not is_there:
            return False
        used.update(keys)
    if used != {*texts, *binaries} or item.data["metadata"].get("annotations"):
        return False
    order = {key: index for index, key in enumerate([*texts, *binaries])}
    for path, (key, mode) in sorted(files.items(), key=lambda one: order[one[1][0]]):
        file = {"base64": binaries.get(key)}
        if key in texts:
            file = {"content": texts[key].replace("${service:", "$${service:")}
        part(workload.fields, "files")[path] = file | _mode(mode, _USUAL_MODE)
        draft.origins[*CUSTOM, workload.key, "files", path] = item.origin.at("data", key)
    for use in uses:
        if use.way == "volumes":
            _remove_volume(workload, use.entry)
        else:
            _as_variables(use, {key: {"value": double_dollars(one)} for key, one in texts.items()})
            if use.way == "envFrom":
                use.holder["envFrom"].remove(use.entry)
    return True


def _keys_of(use: _Use, texts: Record) -> list[str]:
    """Those that become variables."""
    if use.way == "env":
        return [use.entry["valueFrom"]["configMapKeyRef"]["key"]]
    # A variable wins over every source, and of two sources the later one does.
    return [*texts] if use.way == "envFrom" and use.holder["envFrom"][-1] is use.entry else []


def _as_variables(use: _Use, values: dict[str, Record]) -> None:
    """`values` has what stands beside a variable's name, for some keys."""
    if use.way == "env":
        if (key := use.entry["valueFrom"]["configMapKeyRef"]["key"]) in values:
            del use.entry["valueFrom"]
            use.entry.update(values[key])
        return
    env, prefix = use.holder.setdefault("env", []), use.entry.get("prefix", "")
    stated = {one["name"] for one in env}
    env[:0] = [
        {"name": prefix + key, **one} for key, one in values.items() if prefix + key not in stated
    ]


def _files(
    workload: Workload, volume: str, source: Record, keys: list[str]
) -> dict[str, tuple[str, int]]:
    """The key and mode of each file of a volume, by its path. Nothing, if one has no field."""

    def mounts(container: Record) -> list[Record]:
        return [one for one in container.get("volumeMounts", ()) if one["name"] == volume]

    own, usual = mounts(workload.main), source.get("defaultMode", _USUAL_MODE)
    for one in workload.item.containers:
        if mounts(one) != (own if one is workload.main or one in workload.companions else []):
            return {}
    items = source.get("items") or [{"key": key, "path": key} for key in keys]
    inside = {one["path"]: (one["key"], one.get("mode", usual)) for one in items}
    others = [one["mountPath"] for one in workload.main.get("volumeMounts", ()) if one not in own]
    files: dict[str, tuple[str, int]] = {}
    for mount in own:
        path, alone = mount["mountPath"].rstrip("/"), mount.get("subPath")
        is_plain = mount.keys() <= {"name", "mountPath", "subPath", "readOnly"}
        is_whole = not alone and not hides_a_default(path, inside)
        if not (is_plain and (alone in inside or is_whole)) or any(
            is_within(one, path) for one in others
        ):
            return {}
        names = {path: alone} if alone else {posixpath.join(path, name): name for name in inside}
        files |= {target: inside[name] for target, name in names.items()}
    return files if all(fits("MountPath", path) for path in files) else {}


def _mode(mode: int, usual: int | None) -> Record:
    return {} if mode == usual else {"mode": f"{mode:04o}"}


def _remove_volume(workload: Workload, volume: Record) -> None:
    workload.pod["volumes"].remove(volume)
    for container in workload.item.containers:
        mounts = container.get("volumeMounts", [])
        mounts[:] = [one for one in mounts if one["name"] != volume["name"]]


def _read_secret_files(workload: Workload) -> None:
    """A Secret that is mounted whole stays so, since only then are its files kept fresh."""
    for volume in [one for one in workload.pod.get("volumes", ()) if "secret" in one]:
        mounts = workload.main.get("volumeMounts", ())
        names = [one.get("subPath") for one in mounts if one["name"] == volume["name"]]
        source = volume["secret"]
        files = _files(workload, volume["name"], source, names) if all(names) else {}
        keys = {path: f"{source.get('secretName')}/{key}" for path, (key, _) in files.items()}
        if (
            files
            and not source.get("optional")
            and all(fits("SecretKey", one) for one in keys.values())
        ):
            for path, (_, mode) in files.items():
                part(workload.fields, "files")[path] = {"secret": keys[path], **_mode(mode, None)}
            _remove_volume(workload, volume)


def _move_secrets_out(item: Item, uses: list[_Use], secrets: Secrets) -> None:
    """Each key that holds one goes to a Secret, whole, and whatever used it follows."""
    texts = item.data.get("data", {})
    keys = dict.fromkeys(str(path[0]) for path, _ in literal_secrets(texts))
    if not keys:
        return
    owner = label(item.name, "app")
    moved = {
        key: secrets.of(texts.pop(key), owner, key, f"all of {item.origin.at('data', key)}")
        for key in keys
    }
    for use in uses:
        if use.way in ("env", "envFrom"):
            _as_variables(use, {key: {"valueFrom": one.as_source()} for key, one in moved.items()})
        else:
            _project(use, moved)


def _project(use: _Use, moved: dict[str, Secret]) -> None:
    """A projected volume shows the ConfigMap's files and the Secret's in one folder."""
    source, sources = use.entry["configMap"], use.holder.get("sources", [])
    if use.way == "volumes":
        sources = [{"configMap": use.entry.pop("configMap")}]
        mode = {"defaultMode": source.pop("defaultMode")} if "defaultMode" in source else {}
        use.entry["projected"] = {**mode, "sources": sources}
    items = source.get("items") or [{"key": key, "path": key} for key in moved]
    for one in items:
        if secret := moved.get(one["key"]):
            sources.append({"secret": {"name": secret.name, "items": [one | {"key": secret.key}]}})
    if source.get("items"):
        source["items"] = [one for one in items if one["key"] not in moved]
        if not source["items"]:
            sources.remove({"configMap": source})
