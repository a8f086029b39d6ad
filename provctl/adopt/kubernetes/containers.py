"""A container's program, variables, amounts and user."""

import re
from typing import Any

from provctl.adopt.draft import Draft, Record, part
from provctl.adopt.kubernetes.workload import Workload
from provctl.adopt.names import as_text, fits
from provctl.core.data import present, value_at
from provctl.formats.numbers import literal
from provctl.plan import quantities
from provctl.plan.stock import stock
from provctl.workspace.services import CUSTOM

_EXPANSION = re.compile(r"\$\$|\$\(([A-Za-z_][\w.-]*)\)|[^$]+|\$")
SERVICE_LINK = r"\w_SERVICE_(?:HOST|PORT)"
_MOST_GROWTH = 4096
_OF_THE_POD = ("runAsUser", "runAsGroup", "runAsNonRoot", "seccompProfile")


def read_containers(workload: Workload, draft: Draft) -> None:
    fields, main = workload.fields, workload.main
    _lift_security(workload)
    workload.k8s["image_pull_policy"] = _pull_policy(main)
    if main["name"] != workload.key.replace("_", "-"):
        workload.k8s["container_name"] = main["name"]
    _read_process(workload, main, fields, draft, (*CUSTOM, workload.key))
    if fields["resources"].keys() < stock().resources.keys():
        draft.note("given the usual requests for CPU or memory, having none", workload.key)
    fields["security"] = _security(workload.pod.get("securityContext", {}), main, is_main=True)
    for container in workload.companions:
        group = "sidecars" if "restartPolicy" in container else "init"
        own = part(fields, group, container["name"])
        _pull_policy(container)
        _read_process(
            workload, container, own, draft, (*CUSTOM, workload.key, group, container["name"])
        )
        own["security"] = _security(workload.pod.get("securityContext", {}), container)
        _leave_out_inherited(own, fields, is_init=group == "init")


def _read_process(
    workload: Workload, container: Record, fields: Record, draft: Draft, path: tuple[str, ...]
) -> None:
    origin = draft.origins[path] = workload.origin_of(container)
    fields["image"] = container.pop("image")
    variables = _Variables(container)
    for index, entry in enumerate(container.pop("env", ())):
        if not variables.add(entry):
            container.setdefault("env", []).append(entry)
        draft.origins.setdefault((*path, "env", entry["name"]), origin.at("env", index))
    fields["env"] = variables.values
    for key in ("command", "args"):
        words = [variables.expanded(one) for one in container.get(key, ())]
        if words and None not in words:
            fields[key] = words
            del container[key]
    if fits("AbsolutePath", container.get("workingDir")):
        fields["working_dir"] = container["workingDir"]
    fields["resources"] = _amounts(container.get("resources", {}))


class _Variables:
    """In a field `$(NAME)` is plain text, so the value itself takes its place."""

    def __init__(self, container: Record) -> None:
        self.values: dict[str, str] = {}
        self._unknown: set[str] = set()
        self._has_more = bool(container.get("envFrom"))

    def add(self, entry: Record) -> bool:
        name, secret = entry["name"], value_at(entry, ("valueFrom", "secretKeyRef"))
        value = None if "valueFrom" in entry else self.expanded(entry.get("value", ""))
        key = secret and f"{secret.get('name')}/{secret['key']}"
        if key and fits("SecretKey", key) and not secret.get("optional"):
            value = f"${{secret:{key}}}"
        if value is None or name in self._unknown or not fits("VariableName", name):
            self._unknown.add(name)
            self.values.pop(name, None)
            return False
        self.values[name] = value
        return True

    def expanded(self, text: str) -> str | None:
        """None if it needs a value that only the cluster has."""
        done, plain = "", list[str]()
        for token in _EXPANSION.finditer(text):
            name = token[1] or ""
            if name in self.values:
                done, plain = done + as_text("".join(plain)) + self.values[name], []
            elif name and (
                name in self._unknown or self._has_more or re.search(SERVICE_LINK, name)
            ):
                return None
            else:
                plain.append("$" if token[0] == "$$" else token[0])
            # Values made of values could grow without bound.
            if len(done) > len(text) + _MOST_GROWTH:
                return None
        return done + as_text("".join(plain))


def _pull_policy(container: Record) -> str:
    """The server's default depends on the tag."""
    name = container["image"].rpartition("/")[2]
    is_moving = "@" not in name and name.partition(":")[2] in ("", "latest")
    return str(container.setdefault("imagePullPolicy", "Always" if is_moving else "IfNotPresent"))


def _amounts(resources: Record) -> Record:
    """A request that is not stated is as large as the limit."""
    amounts = {}
    for name, contract in (("cpu", "Cpu"), ("memory", "Memory")):
        for bound in ("request", "limit"):
            stated = resources.get(f"{bound}s", {})
            if name in stated:
                amounts[f"{name}_{bound}"] = _quantity(stated.pop(name), name, contract)
        limit = amounts.setdefault(f"{name}_limit", "none")
        if limit != "none":
            amounts.setdefault(f"{name}_request", limit)
    return amounts


def _quantity(value: object, name: str, contract: str) -> str:
    text = quantity_text(value)
    if fits(contract, text):
        return text
    if name == "cpu":
        return quantities.format_cpu(quantities.millicores(text))
    return quantities.format_memory(quantities.byte_count(text))


def quantity_text(value: Any) -> str:
    return value if isinstance(value, str) else literal(value)


def _lift_security(workload: Workload) -> None:
    """Fields set these for the pod, which comes to the same where it has one container."""
    own = workload.main.get("securityContext", {})
    if len(workload.item.containers) == 1:
        lifted = {key: own.pop(key) for key in _OF_THE_POD if key in own}
        workload.pod["securityContext"] = workload.pod.get("securityContext", {}) | lifted


def _security(pod: Record, container: Record, *, is_main: bool = False) -> Record:
    own = container.get("securityContext", {})
    ids, added = pod if is_main else pod | own, value_at(own, ("capabilities", "add")) or []
    user, group = ids.get("runAsUser"), ids.get("runAsGroup")
    fields: Record = {
        "user": user,
        "group": None if group == user else group,
        "read_only": own.get("readOnlyRootFilesystem") or None,
        "capabilities": added if all(fits("Capability", one) for one in added) else None,
    }
    return present(fields)


def _leave_out_inherited(own: Record, service: Record, *, is_init: bool) -> None:
    inherited = service["env"]
    own["env"] = {name: text for name, text in own["env"].items() if inherited.get(name) != text}
    is_like_main = own["image"] == service["image"] and own.get("command")
    is_like_main = is_like_main and ("working_dir" in own or "working_dir" not in service)
    same = [
        "env" if not own["env"] else "",
        "image" if is_like_main else "",
        "security" if own["security"] == service["security"] else "",
        "resources" if is_init and own["resources"] == service["resources"] else "",
    ]
    own["security"] = own["security"] or {"read_only": False}
    for key in filter(None, same):
        del own[key]


def may_be_root(pod: Record, container: Record) -> bool:
    context = pod.get("securityContext", {}) | container.get("securityContext", {})
    return not context.get("runAsUser", context.get("runAsNonRoot"))
