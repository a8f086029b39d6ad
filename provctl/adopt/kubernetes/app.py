"""Manifests as a draft.

Fields are given first. The draft is then rendered, and what an object says beyond its rendered
counterpart becomes a patch. An object that no patch can restore is refused, and stays as it is in
the next attempt. So nothing is lost, whatever the readers of fields overlook.
"""

import base64
import re
from collections import defaultdict
from collections.abc import Sequence

from provctl.adopt import settle
from provctl.adopt.draft import Draft, Judge, Record, part
from provctl.adopt.kubernetes.containers import may_be_root
from provctl.adopt.kubernetes.objects import Inventory, Item, read_items
from provctl.adopt.kubernetes.remainder import remainder
from provctl.adopt.kubernetes.services import is_rendered, read_workloads
from provctl.adopt.kubernetes.workload import KINDS
from provctl.adopt.secrets import Secrets
from provctl.adopt.text import workspace_text
from provctl.core.data import text_at, value_at, without
from provctl.core.diagnostics import Diagnostic
from provctl.core.source import Source
from provctl.exporters.kubernetes.metadata import INSTANCE_LABEL, Identity, identity
from provctl.exporters.kubernetes.traced import Traced
from provctl.lang.shipped_facts import shipped_data
from provctl.workspace.services import CUSTOM

_NAMING = [("apiVersion",), ("kind",), ("metadata", "name"), ("metadata", "namespace")]
# The codes that say that fields disagree with each other, and not with a safeguard or policy.
_OF_FORM = re.compile(r"(?:contract|service|export)[.]|rule[.](?:service-|valid-|patch-volumes)")
_LEVEL = "pod-security.kubernetes.io/enforce"


def read_manifests(sources: Sequence[Source], name: str, judge: Judge) -> Draft:
    """The manifests are ones that a server would accept."""
    items, refused = read_items(sources), set[Identity]()
    own = (
        text_at(one.data, "metadata", "labels", INSTANCE_LABEL) for one in items if is_rendered(one)
    )
    name, relaxation = next(filter(None, own), name), _first_relaxation(items)
    while True:
        draft = Draft(name, "multi_user")
        if relaxation:
            draft.relax(*relaxation)
        attempt = _Attempt(draft, Inventory(items, refused))
        failed = attempt.add_patches(judge(workspace_text(draft))[1].kubernetes.objects)
        if not failed:
            result, renderer = judge(workspace_text(draft))
            failed = attempt.lost(renderer.kubernetes.objects) | attempt.unfit(result.diagnostics)
            looser = settle.next_level(draft, result.diagnostics)
            if not (failed or looser):
                return attempt.finish()
            relaxation = looser or relaxation
        refused |= failed


def _first_relaxation(items: list[Item]) -> tuple[str, str] | None:
    levels = [text_at(one.data, "metadata", "labels", _LEVEL) for one in items]
    stated = max(
        (one for one in levels if one in settle.LEVELS), key=settle.LEVELS.index, default=""
    )
    roots = [
        item.name for item in items if any(may_be_root(item.pod, one) for one in item.containers)
    ]
    if stated in settle.LEVELS[1:]:
        return stated, "As the app's own namespace has it."
    if roots:
        names = ", ".join(roots[:3]) + (" and more" if roots[3:] else "")
        return "baseline", f"These may run as root: {names}."
    return None


def _guards_other_pods(item: Item, rendered: Traced) -> bool:
    """A patch would only add to the selector of the generated budget."""
    own, generated = (value_at(one, ("spec", "selector")) for one in (item.data, rendered))
    return item.kind == "PodDisruptionBudget" and own != generated


class _Attempt:
    def __init__(self, draft: Draft, inventory: Inventory) -> None:
        self._draft = draft
        self._inventory = inventory
        self._secrets = Secrets(draft)
        self._items = [one for one in inventory.items if not self._is_left_out(one)]
        self._workloads = {one.item: one for one in read_workloads(inventory, draft, self._secrets)}
        self._items = [one for one in self._items if one not in inventory.absorbed]
        self._homes = {one.namespace for one in self._workloads.values()}
        self._folded: list[Item] = []

    def _is_left_out(self, item: Item) -> bool:
        data, draft = item.data, self._draft
        if item.is_owned:
            draft.note("left out, since the cluster makes them", item.kind, item.name)
            return True
        if item.id[:2] != ("", "Secret") or not (data.get("data") or data.get("stringData")):
            return False
        decoded = {
            key: base64.b64decode(text).decode(errors="replace")
            for key, text in data.get("data", {}).items()
        }
        self._secrets.know(decoded | data.get("stringData", {}), item.name)
        draft.note(
            "left out with their values, so apply these yourself", str(item), str(item.origin)
        )
        return True

    def add_patches(self, objects: list[Traced]) -> set[Identity]:
        """Puts each object in a patch or in `resources`. Gives those that have to be refused."""
        rendered, refused = self._counterparts(objects), self._inventory.refused
        wanted: dict[tuple[str, str], dict[Identity, Record]] = defaultdict(dict)
        for one in filter(self._is_patchable, objects):
            wanted[str(one.origin[2]), text_at(one, "kind")][identity(one)] = {}
        failed, kept = set[Identity](), list[Item]()
        for item in self._items:
            each = None if item.id in refused else rendered.get(item.id)
            patch = self._remainder(item, each) if each else {}
            if each is None or (patch and item.kind == "Namespace"):
                kept.append(item)
                continue
            self._folded.append(item)
            if item in self._workloads:
                self._patch(self._workloads[item].key, ("patch",), patch, item)
            elif _guards_other_pods(item, each):
                failed.add(item.id)
            elif self._is_patchable(each):
                wanted[str(each.origin[2]), item.kind][item.id] = patch
            elif patch:
                failed.add(item.id)
        by_id = {one.id: one for one in self._items}
        for (key, kind), patches in wanted.items():
            # One patch serves all of a service's objects of a kind.
            first, *others = patches.values()
            if any(one != first for one in others):
                failed |= {name for name, patch in patches.items() if patch}
            elif first:
                self._patch(key, ("patches", kind), first, by_id[next(iter(patches))])
        for item in kept:
            self._keep(item)
        self._keep_tokens(by_id)
        return failed

    def lost(self, objects: list[Traced]) -> set[Identity]:
        """The objects that say more than is rendered, even now."""
        rendered = self._counterparts(objects)
        return {
            item.id
            for item in self._folded
            if item.id not in rendered or self._remainder(item, rendered[item.id])
        }

    def unfit(self, found: Sequence[Diagnostic]) -> set[Identity]:
        """The workloads that a server accepts, and a service's own checks do not."""
        keys = {
            one.steps[2]
            for one in found
            if one.severity == "error" and one.steps[:2] == CUSTOM and _OF_FORM.match(one.code)
        }
        return {item.id for item, one in self._workloads.items() if one.key in keys}

    def finish(self) -> Draft:
        self._secrets.take_out()
        self._secrets.shorten()
        for item in self._workloads:
            if item.kind == "Job" and not is_rendered(item):
                self._draft.note("a Job's name gains a hash, so these run once more", item.name)
        for item in self._items:
            if item.kind == "HorizontalPodAutoscaler":
                heading = "an apply leaves `replicas` to the autoscaler, and may first reset it for"
                self._draft.note(heading, text_at(item.data, "spec", "scaleTargetRef", "name"))
        if self._workloads:
            self._draft.note(
                "rendering adds labels, hardening and a startup probe: see `kubectl diff`"
            )
        return self._draft

    def _counterparts(self, objects: list[Traced]) -> dict[Identity, Traced]:
        """A workload goes by its service, since a Job's name changes."""
        by_key = {one.key: item.id for item, one in self._workloads.items()}
        return {
            by_key[str(one.origin[2])]
            if one.origin and one["kind"] in KINDS
            else identity(one): one
            for one in objects
        }

    def _is_patchable(self, each: Traced) -> bool:
        """Of a service's Services, `patches` reach only the one that callers use."""
        kind, name = each["kind"], identity(each).name
        patchable = shipped_data("contracts/generated_kinds.ncl", "patchable")
        if each.origin[:2] != CUSTOM or kind not in patchable:
            return False
        service = self._draft.services[str(each.origin[2])]
        own = service["k8s_config"].get("service_name", each.origin[2])
        return kind != "Service" or ("ports" in service and name == own)

    def _remainder(self, item: Item, rendered: Traced) -> Record:
        wanted = without(item.data, _NAMING)
        if item.kind == "ServiceAccount":
            wanted = {"automountServiceAccountToken": True} | wanted
        return remainder(wanted, without(dict(rendered), _NAMING))

    def _patch(self, key: str, field: tuple[str, ...], patch: Record, item: Item) -> None:
        if patch:
            part(self._draft.services[key], "k8s_config", *field).update(patch)
            self._draft.origins[*CUSTOM, key, "k8s_config", *field] = item.origin
            self._draft.note(f"in part in `k8s_config.{field[0]}`", item.kind, item.name)

    def _keep_tokens(self, known: dict[Identity, Item]) -> None:
        """An account that is made elsewhere is now made here, and must still give its token."""
        for item, workload in self._workloads.items():
            account = Identity("", "ServiceAccount", workload.namespace, item.name)
            if workload.pod.get("serviceAccountName") == item.name and account not in known:
                part(workload.k8s, "patches", account.kind)["automountServiceAccountToken"] = True

    def _keep(self, item: Item) -> None:
        """One that names no namespace goes where the services are, if they are all in one."""
        resources = self._draft.data["resources"]
        metadata = part(item.data, "metadata")
        metadata.pop("namespace", None)
        if item.id.namespace and self._homes != {item.id.namespace}:
            metadata["namespace"] = item.id.namespace
        if metadata.get("annotations") == {}:
            del metadata["annotations"]
        self._draft.origins["resources", len(resources)] = item.origin
        resources.append(item.data)
        self._draft.note("kept as they are in `resources`", item.kind, item.name)
