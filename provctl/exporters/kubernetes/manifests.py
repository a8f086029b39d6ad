"""The plan as Kubernetes objects, in the order in which they are applied."""

from collections.abc import Collection, Iterator

from provctl import formats
from provctl.core.data import Data, FieldPath, Fields, overlay, records_at, text_at
from provctl.core.diagnostics import Diagnostic
from provctl.exporters.kubernetes import advice, namespaces, sharing, usage, workloads
from provctl.exporters.kubernetes.budgets import Budgets
from provctl.exporters.kubernetes.external_names import external_names
from provctl.exporters.kubernetes.metadata import Identity, Owner, identity, workload_kind
from provctl.exporters.kubernetes.network import NetworkPolicies
from provctl.exporters.kubernetes.patches import following_its_ports, patched
from provctl.exporters.kubernetes.traced import Traced, origin_of
from provctl.lang.shipped_facts import shipped_data
from provctl.plan.entries import rendered_twice
from provctl.plan.model import Plan, Service

_Groups = dict[str, list[Traced]]


class Manifests:
    """`objects` are those that would be applied, and `displaced` the generated ones that lost
    their name to another.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan = plan.model_copy(
            update={"services": (*map(following_its_ports, plan.services),)}
        )
        self._given = [
            _placed(one, path, plan)
            for index, each in enumerate(plan.extras)
            if isinstance(each, dict)
            for one, path in _unlisted(each, ("resources", index))
        ]
        self._scaled = usage.autoscalers(self._given)
        self._budgets = Budgets(self._given)
        self.displaced: list[Traced] = []
        self.faults: list[Diagnostic] = []
        groups = self._each_name_once(self._generated())
        groups["40-resources"] = [each for each in self._given if each.get("kind") != "Namespace"]
        # The groups' names sort in apply order, and serve as file names.
        groups = {"00-namespaces": self._namespaces(), **groups}
        self._groups = {name: group for name, group in groups.items() if group}
        self.objects = [each for group in self._groups.values() for each in group]

    @property
    def services(self) -> tuple[Service, ...]:
        return self._plan.services

    @property
    def patched(self) -> list[Traced]:
        return [each for each in self.objects if each.origin and each.written]

    def facts(self) -> Fields:
        """What the object rules cannot tell from the objects alone."""
        return {
            "displaced": [*self.displaced],
            "is_generated": [bool(each.origin) for each in self.objects],
            "is_untouched": not any(each.written for each in self.objects),
            "demands": [demand.as_data() for demand in usage.demands(self.objects)],
            "totals": {
                resource: {"amount": amount, "path": [*self._plan.totals.origins[resource]]}
                for resource, amount in self._plan.totals.amounts.items()
            },
        }

    def files(self, format: formats.Format) -> dict[str, str]:
        files = {
            f"kubernetes/{name}.{format}": _manifest(group, format)
            for name, group in self._groups.items()
        }
        kustomization: Fields = {
            "apiVersion": "kustomize.config.k8s.io/v1beta1",
            "kind": "Kustomization",
            "resources": [*files],
        }
        return files and files | {"kustomization.yaml": formats.write(kustomization, "yaml")}

    def stream(self, format: formats.Format) -> str:
        return _manifest(self.objects, format) if self.objects else ""

    def notes(self) -> list[str]:
        return advice.notes(self._plan, self.objects)

    def _generated(self) -> _Groups:
        plan = self._plan
        peers = {service.name: service for service in plan.services}
        nodes, file_groups = sharing.nodes(plan.services), sharing.file_groups(plan.services)
        owners = {
            f"30-{name}": Owner(service, plan.name, peers, nodes.get(name), file_groups[name])
            for name, service in peers.items()
        }
        groups = {name: self._objects_of(owner) for name, owner in owners.items()}
        return {
            "10-quotas": self._share_totals(owners, groups) if plan.totals.amounts else [],
            "20-network": NetworkPolicies(plan).objects() + external_names(plan),
            **groups,
        }

    def _objects_of(self, owner: Owner, *, can_surge: bool = True) -> list[Traced]:
        service = owner.service
        is_scaled = (
            workload_kind(service),
            service.namespace,
            service.workload_name,
        ) in self._scaled
        return workloads.objects(
            owner, is_scaled=is_scaled, budgets=self._budgets, can_surge=can_surge
        )

    def _share_totals(self, owners: dict[str, Owner], groups: _Groups) -> list[Traced]:
        """The quotas. A rollout for which there is no room is made to stop an old pod first."""
        ranges = namespaces.limit_ranges(self._plan)
        own = [(name, each) for name, group in groups.items() for each in group]
        demands = usage.demands([*(each for _, each in own), *ranges.values(), *self._given])
        quotas = namespaces.Quotas(self._plan, demands)
        for demand in demands:
            if demand.position < len(own) and not quotas.has_room_for_one_more(demand):
                name = own[demand.position][0]
                groups[name] = self._objects_of(owners[name], can_surge=False)
        return [each for name, limits in ranges.items() for each in (quotas.quota(name), limits)]

    def _each_name_once(self, groups: _Groups) -> _Groups:
        """An entry of `resources` goes before a service's object, and that before any other."""
        given = {identity(each) for each in self._given}
        kept: dict[Identity, Traced] = {}
        for name in sorted(groups, key=lambda name: not name.startswith("30-")):
            for each in groups[name]:
                key = identity(each)
                if key not in given and kept.setdefault(key, each) is each:
                    continue
                self.displaced.append(each)
                if key not in given and name.startswith("30-"):
                    what = f"the {key.kind} {key.namespace}/{key.name}"
                    self.faults.append(rendered_twice(what, origin_of(each, ("metadata", "name"))))
        lost = set(map(id, self.displaced))
        return {
            name: [one for one in group if id(one) not in lost] for name, group in groups.items()
        }

    def _namespaces(self) -> list[Traced]:
        """One for each that is used. One in `resources` is a patch for it."""
        plan, own = self._plan, namespaces.owned(self._plan)
        patches = {identity(one).name: one for one in self._given if one.get("kind") == "Namespace"}
        origins = {name: each.written for name, each in patches.items()}
        origins |= {
            identity(one).namespace: (*one.written, "metadata", "namespace") for one in self._given
        }
        origins |= {service.namespace: service.origins["namespace"] for service in plan.services}
        found = []
        for name in sorted(origins.keys() - {""}):
            each = namespaces.namespace(name, plan, origins[name], is_own=name in own)
            patch = patches.get(name)
            found.append(patched(each, patch, patch.written) if patch else each)
        return found + [each for name, each in patches.items() if not name]


export = Manifests


def is_global(resource: Fields, more: Collection[str] = ()) -> bool:
    """Whether its kind has no namespace. `more` are such kinds, as group/Kind."""
    group, kind, _, _ = identity(resource)
    tables = [f"contracts/catalog/kubernetes/{name}.ncl" for name in ("scopes", "custom-scopes")]
    return any(f"{group}/{kind}" in kinds for kinds in (more, *map(shipped_data, tables)))


def _unlisted(resource: Fields, path: FieldPath) -> Iterator[tuple[Fields, FieldPath]]:
    """kubectl applies the `items` of any object that has them, by default as the kind listed."""
    kind, items = text_at(resource, "kind"), resource.get("items")
    is_bare = kind.endswith("List") and not identity(resource).name
    if not (is_bare or records_at(resource, "items")):
        yield resource, path
    head: Fields = {"apiVersion": resource.get("apiVersion"), "kind": kind.removesuffix("List")}
    for index, item in enumerate(items if isinstance(items, list) else ()):
        if isinstance(item, dict):
            yield from _unlisted(head | item, (*path, "items", index))


def _placed(resource: Fields, path: FieldPath, plan: Plan) -> Traced:
    is_placed = is_global(resource, plan.cluster_scoped) or identity(resource).namespace
    if not is_placed and isinstance(resource.get("metadata", {}), dict):
        resource = overlay(resource, {"metadata": {"namespace": plan.home_namespace}})
    return Traced(resource, written=path)


def _manifest(objects: list[Traced], format: formats.Format) -> str:
    items: list[Data] = [*objects]
    if format == "yaml":
        return formats.write_documents(items)
    return formats.write({"apiVersion": "v1", "kind": "List", "items": items}, format)
