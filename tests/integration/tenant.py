"""One test's use of the API server: applying objects, starting their pods, and tidying up."""

import re
import time

import pytest

from tests.exporters.support import objects_in

APPLY, MERGE = "application/apply-patch+yaml", "application/merge-patch+json"
# As long as the longest suffixes that the controllers add to a name.
REVISION_HASH, SCHEDULED_MINUTE = "7d4b9c6f58", "29000000"


class RefusedError(Exception):
    """The server says that an object "is invalid" or "is forbidden"."""


def eventually(check, what):
    deadline = time.monotonic() + 60
    while not check():
        if time.monotonic() > deadline:
            pytest.fail(f"waited in vain until {what}")
        time.sleep(0.02)


def namespace_of(each):
    return each["metadata"].get("namespace", "default")


def child(owner, kind, name, template, version="v1"):
    """The object that a controller makes from one of its owner's templates."""
    metadata = template.get("metadata", {}) | {"name": name, "namespace": namespace_of(owner)}
    return template | {"apiVersion": version, "kind": kind, "metadata": metadata}


class Tenant:
    """Applies objects, and stands in for the controllers that the server lacks."""

    def __init__(self, server):
        self.server = server
        self.objects = {}

    def collection(self, each):
        version = each["apiVersion"]
        resource = self.server.resource(version, each["kind"])
        assert resource, f"the server has no {each['kind']} in {version}"
        scope = f"/namespaces/{namespace_of(each)}" if resource["namespaced"] else ""
        return f"{self.server.root_of(version)}{scope}/{resource['name']}"

    def address(self, each):
        return f"{self.collection(each)}/{each['metadata']['name']}"

    def of_kind(self, kind):
        return [each for each in self.objects.values() if each["kind"] == kind]

    def accept(self, method, path, body=None, content_type="application/json"):
        """The answer to a request, which must draw no refusal and no warning."""
        status, answer, warnings = self.server.request(method, path, body, content_type)
        if status in (403, 422):
            raise RefusedError(answer["message"])
        assert status < 300, answer["message"]
        assert warnings == []
        return answer

    def create(self, each):
        stored = self.accept("POST", f"{self.collection(each)}?fieldValidation=Strict", each)
        self._keep(each)
        return stored

    def kubectl_apply(self, manifest):
        flags = ("--server-side", "--validate=strict", "--warnings-as-errors")
        self.objects |= {self.address(each): each for each in objects_in(manifest)}
        result = self.server.kubectl("apply", *flags, "-f", "-", input=manifest)
        assert (result.returncode, result.stderr) == (0, "")

    def apply(self, manifest):
        """The same as `kubectl_apply`, without the time that kubectl takes to start."""
        for document in re.split(r"(?m)^---\n", manifest):
            for each in objects_in(document):
                self._apply(self.address(each), document.encode())
                self._keep(each)

    def _apply(self, path, body):
        self.accept("PATCH", f"{path}?fieldManager=kubectl&fieldValidation=Strict", body, APPLY)

    def _keep(self, each):
        self.objects[self.address(each)] = each
        if each["kind"] == "CustomResourceDefinition":
            spec = each["spec"]
            served = next(one["name"] for one in spec["versions"] if one["served"])
            version, kind = f"{spec['group']}/{served}", spec["names"]["kind"]
            eventually(lambda: self.server.resource(version, kind), f"{kind} is served")

    def start_pods(self):
        """Create every workload's pods at once, so that Pod Security and the quota judge them all."""
        for quota in self.of_kind("ResourceQuota"):
            hard = quota["spec"]["hard"]
            status = {"status": {"hard": hard, "used": dict.fromkeys(hard, "0")}}
            self.accept("PATCH", f"{self.address(quota)}/status", status, MERGE)
        controllers = {
            "Deployment": self._start_replicas,
            "DaemonSet": self._start_replicas,
            "StatefulSet": self._start_members,
            "CronJob": self._schedule,
            "Job": self._start_job,
        }
        for kind, start in controllers.items():
            for each in self.of_kind(kind):
                # The stored object has the server's defaults, and a Job's labels.
                start(self.accept("GET", self.address(each)))

    def _most_replicas(self, workload):
        for scaler in self.of_kind("HorizontalPodAutoscaler"):
            target = scaler["spec"]["scaleTargetRef"]
            scaled = (namespace_of(scaler), target["kind"], target["name"])
            if scaled == (namespace_of(workload), workload["kind"], workload["metadata"]["name"]):
                return scaler["spec"]["maxReplicas"]
        return workload["spec"].get("replicas", 1)

    def _start_replicas(self, workload):
        self._start_copies(workload, self._most_replicas(workload))

    def _start_job(self, job):
        at_once = job["spec"]["parallelism"]
        self._start_copies(job, min(at_once, job["spec"].get("completions", at_once)))

    def _schedule(self, cron_job):
        name = f"{cron_job['metadata']['name']}-{SCHEDULED_MINUTE}"
        self.create(child(cron_job, "Job", name, cron_job["spec"]["jobTemplate"], "batch/v1"))

    def _start_copies(self, workload, count):
        for _ in range(count):
            name = f"{workload['metadata']['name'][:50]}-pod{len(self.objects)}"
            self._start(child(workload, "Pod", name, workload["spec"]["template"]))

    def _start_members(self, stateful_set):
        spec, owner = stateful_set["spec"], stateful_set["metadata"]["name"]
        for ordinal in range(self._most_replicas(stateful_set)):
            name = f"{owner}-{ordinal}"
            pod = child(stateful_set, "Pod", name, spec["template"])
            pod["metadata"]["labels"] = pod["metadata"]["labels"] | {
                "controller-revision-hash": f"{owner}-{REVISION_HASH}",
                "statefulset.kubernetes.io/pod-name": name,
            }
            volumes = {volume["name"]: volume for volume in pod["spec"].get("volumes", ())}
            for template in spec.get("volumeClaimTemplates", ()):
                volume = template["metadata"]["name"]
                claim = f"{volume}-{name}"
                self.create(child(stateful_set, "PersistentVolumeClaim", claim, template))
                volumes[volume] = {"name": volume, "persistentVolumeClaim": {"claimName": claim}}
            identity = {"hostname": name, "subdomain": spec.get("serviceName", "")}
            pod["spec"] = pod["spec"] | identity | {"volumes": list(volumes.values())}
            self._start(pod)

    def _start(self, pod):
        account = child(pod, "ServiceAccount", "default", {})
        if "serviceAccountName" not in pod["spec"] and self.address(account) not in self.objects:
            self.create(account)
        self.create(pod)

    def clear(self):
        """Leave the server as it was found."""
        for path, each in reversed(self.objects.items()):
            self._remove(path, each)
        self.objects = {}

    def _remove(self, path, each):
        request, kind = self.server.request, each["kind"]
        status, answer, _ = request("DELETE", f"{path}?propagationPolicy=Background")
        if kind == "Namespace" and status == 403:
            # One of the server's own cannot go, so only what was applied to it does.
            self._apply(path, each | {"metadata": {"name": each["metadata"]["name"]}})
        elif kind == "Namespace" and status == 200:
            self.accept("PUT", f"{path}/finalize", answer | {"spec": {"finalizers": []}})
        elif kind == "CustomResourceDefinition":
            eventually(lambda: request("GET", path)[0] == 404, f"{path} is gone")
            self.server.forget_resources()
        elif answer.get("metadata", {}).get("finalizers"):
            request("PATCH", path, {"metadata": {"finalizers": None}}, MERGE)
