"""A workload that becomes a service, and those of its containers that have fields."""

from provctl.adopt.draft import Origin, Record
from provctl.adopt.kubernetes.objects import Item
from provctl.adopt.names import fits
from provctl.core.data import value_at
from provctl.exporters.kubernetes.usage import pod_path
from provctl.masking import literal_secrets

KINDS = {"Deployment": "service", "StatefulSet": "stateful", "Job": "job", "CronJob": "job"}


class Workload:
    """Each reader fills `fields`. Whatever they do not render goes to a patch afterwards."""

    def __init__(self, item: Item, key: str, fields: Record) -> None:
        self.item = item
        self.key = key
        self.fields = fields
        self.k8s: Record = fields.setdefault("k8s_config", {})
        self.namespace = item.id.namespace
        self.spec: Record = item.data["spec"]
        self.pod = item.pod
        self.main = main_container(item)
        self.companions = _companions(self.pod, self.main)

    def origin_of(self, container: Record) -> Origin:
        field = "containers" if container is self.main else "initContainers"
        index = [one["name"] for one in self.pod[field]].index(container["name"])
        return self.item.origin.at(*pod_path(self.item.data), field, index)


def can_be_a_service(item: Item) -> bool:
    if item.kind not in KINDS or not item.pod or not fits("DnsLabel", item.name):
        return False
    spec = item.data["spec"]
    is_selected = KINDS[item.kind] == "job" or [*spec["selector"]] == ["matchLabels"]
    is_timed = item.kind != "CronJob" or fits("Schedule", spec["schedule"])
    is_own = not spec.get("manualSelector")
    return is_selected and is_timed and is_own and fits("Image", main_container(item).get("image"))


def main_container(item: Item) -> Record:
    containers: list[Record] = item.pod["containers"]
    return next((one for one in containers if one["name"] == item.name), containers[0])


def _companions(pod: Record, main: Record) -> list[Record]:
    """All init containers or none, since those of a patch start after the others.

    A field gives each the service's variables and mounts, so each must have its secrets and mounts.
    """
    containers = pod.get("initContainers", [])
    is_sidecar = ["restartPolicy" in one for one in containers]
    secrets = {
        one["name"]
        for one in main.get("env", ())
        if value_at(one, ("valueFrom", "secretKeyRef")) or any(literal_secrets(one))
    }
    is_fit = is_sidecar == sorted(is_sidecar) and all(
        fits("Image", one.get("image"))
        and secrets <= _names(one, "env")
        and _names(main, "volumeMounts") <= _names(one, "volumeMounts")
        and main.get("envFrom", []) in ([], one.get("envFrom"))
        for one in containers
    )
    return containers if is_fit else []


def _names(container: Record, field: str) -> set[str]:
    return {one["name"] for one in container.get(field, ())}
