"""`diff` calls a change immutable exactly when a real server does not take it."""

import json

import pytest
import yaml

from provctl.core.data import nested, overlay, parse_path, value_at
from provctl.review.immutable import refusals
from tests.integration.tenant import MERGE, RefusedError

SOUND = yaml.safe_load("""
x-pod: &pod {containers: [{name: a, image: "a:1", resources: {limits: {memory: 1Gi}}}]}
x-workload: &workload
  selector: {matchLabels: {a: b}}
  template: {metadata: {labels: {a: b, c: d}}, spec: *pod}
x-claim: &claim
  {accessModes: [ReadWriteOnce], storageClassName: slow, resources: {requests: {storage: 2Gi}}}
x-binding: &binding
  apiVersion: rbac.authorization.k8s.io/v1
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: a}
Deployment: {apiVersion: apps/v1, spec: *workload}
ReplicaSet: {apiVersion: apps/v1, spec: *workload}
DaemonSet: {apiVersion: apps/v1, spec: *workload}
StatefulSet:
  apiVersion: apps/v1
  spec: {<<: *workload, serviceName: a, volumeClaimTemplates: [{metadata: {name: a}, spec: *claim}]}
Job: {apiVersion: batch/v1, spec: {template: {spec: {<<: *pod, restartPolicy: Never}}}}
Pod: {spec: *pod}
PersistentVolumeClaim: {spec: *claim}
PersistentVolume:
  spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /a}}
Service: {spec: {ports: [{port: 80}]}}
ConfigMap: {data: {a: b}}
Secret: {stringData: {a: b}}
ResourceQuota: {spec: {hard: {pods: "1"}}}
RoleBinding: *binding
ClusterRoleBinding: *binding
StorageClass: {apiVersion: storage.k8s.io/v1, provisioner: a}
CSIDriver: {apiVersion: storage.k8s.io/v1, spec: {podInfoOnMount: true}}
PriorityClass: {apiVersion: scheduling.k8s.io/v1, value: 1}
IngressClass: {apiVersion: networking.k8s.io/v1, spec: {controller: a.dev/a}}
RuntimeClass: {apiVersion: node.k8s.io/v1, handler: a}
EndpointSlice: {apiVersion: discovery.k8s.io/v1, addressType: IPv4, endpoints: []}
CustomResourceDefinition:
  apiVersion: apiextensions.k8s.io/v1
  metadata: {name: things.updates.dev}
  spec:
    group: updates.dev
    scope: Namespaced
    names: {kind: Thing, plural: things}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
""")
# A kind, whether the change is refused, what is set beforehand, and what is set afterwards.
CASES = yaml.safe_load("""
- [Deployment, yes, {}, {spec.selector.matchLabels.c: d}]
- [Deployment, no, {}, {spec.replicas: 3, spec.template.spec.hostname: b}]
- [Deployment, yes, {}, {spec.strategy.type: Recreate}]
- [Deployment, no, {spec.strategy.type: Recreate}, {}]
- [Deployment, no, {spec.strategy.rollingUpdate: {maxSurge: 0, maxUnavailable: 1}},
   {spec.strategy.type: Recreate}]
- [ReplicaSet, yes, {}, {spec.selector.matchLabels.c: d}]
- [DaemonSet, yes, {}, {spec.selector.matchLabels.c: d}]
- [StatefulSet, yes, {}, {spec.selector.matchLabels.c: d}]
- [StatefulSet, yes, {}, {spec.serviceName: b}]
- [StatefulSet, yes, {}, {spec.podManagementPolicy: Parallel}]
- [StatefulSet, no, {}, {spec.podManagementPolicy: OrderedReady, spec.revisionHistoryLimit: 2}]
- [StatefulSet, yes, {}, {spec.volumeClaimTemplates: []}]
- [Job, yes, {}, {spec.template.spec.containers: [{name: a, image: "a:2"}]}]
- [Job, no, {}, {spec.template.spec.containers:
   [{name: a, image: "a:1", resources: {limits: {memory: 1024Mi}}}]}]
- [Job, yes, {}, {spec.completions: 2}]
- [Job, no, {}, {spec.completions: 1, spec.backoffLimit: 1}]
- [Job, yes, {spec.completions: 1}, {spec.completions: 1, spec.completionMode: Indexed}]
- [Job, no, {spec: {completionMode: Indexed, completions: 1, parallelism: 1}},
   {spec: {completionMode: Indexed, completions: 2, parallelism: 2}}]
- [Job, yes, {}, {spec.managedBy: a.dev/a}]
- [Job, yes, {}, {spec.template.spec.nodeSelector.a: b}]
- [Job, no, {spec.suspend: true}, {spec.suspend: true, spec.template.spec.nodeSelector.a: b}]
- [Pod, yes, {}, {spec.hostname: b}]
- [Pod, no, {}, {spec.containers: [{name: a, image: "a:2", resources: {limits: {memory: 1Gi}}}]}]
- [PersistentVolumeClaim, yes, {}, {spec.resources.requests.storage: 1500Mi}]
- [PersistentVolumeClaim, no, {}, {spec.resources.requests.storage: 2048Mi}]
- [PersistentVolumeClaim, no, {}, {spec.resources.requests.storage: 10Gi}]
- [PersistentVolumeClaim, yes, {}, {spec.storageClassName: fast}]
- [PersistentVolumeClaim, yes, {}, {spec.accessModes: [ReadWriteMany]}]
- [PersistentVolumeClaim, yes, {}, {spec.volumeMode: Block}]
- [PersistentVolumeClaim, yes, {spec.volumeName: a}, {spec.volumeName: b}]
- [PersistentVolume, yes, {}, {spec.hostPath.path: /b}]
- [PersistentVolume, no, {}, {spec.capacity.storage: 2Gi, spec.storageClassName: a}]
- [Service, yes, {}, {spec.clusterIP: None}]
- [Service, yes, {spec.clusterIP: None}, {}]
- [Service, yes, {spec.clusterIP: 10.0.0.21}, {spec.clusterIP: 10.0.0.22}]
- [Service, no, {}, {spec.type: NodePort}]
- [Service, no, {spec: {type: ExternalName, externalName: a.dev}}, {spec.clusterIP: None}]
- [Service, yes, {spec.type: LoadBalancer}, {spec: {type: LoadBalancer, loadBalancerClass: a}}]
- [ConfigMap, no, {}, {data.a: c, immutable: true}]
- [ConfigMap, yes, {immutable: true}, {data.a: c, immutable: true}]
- [ConfigMap, yes, {immutable: true}, {}]
- [ConfigMap, no, {immutable: true}, {immutable: true, metadata.labels.a: b}]
- [Secret, yes, {immutable: true}, {stringData.a: c, immutable: true}]
- [Secret, yes, {}, {type: a.dev/a}]
- [Secret, no, {}, {type: Opaque}]
- [ResourceQuota, yes, {}, {spec.scopes: [Terminating]}]
- [RoleBinding, yes, {}, {roleRef.kind: Role}]
- [ClusterRoleBinding, yes, {}, {roleRef.name: b}]
- [StorageClass, yes, {}, {parameters.a: b}]
- [StorageClass, yes, {}, {reclaimPolicy: Retain}]
- [StorageClass, no, {}, {reclaimPolicy: Delete, allowVolumeExpansion: true}]
- [CSIDriver, yes, {}, {spec.attachRequired: false}]
- [PriorityClass, yes, {}, {value: 2}]
- [IngressClass, yes, {}, {spec.controller: a.dev/b}]
- [RuntimeClass, yes, {}, {handler: b}]
- [EndpointSlice, yes, {}, {addressType: IPv6}]
- [CustomResourceDefinition, yes, {}, {spec.scope: Cluster}]
""")


def made(kind, settings):
    each = overlay({"apiVersion": "v1", "kind": kind, "metadata": {"name": "a"}}, SOUND[kind])
    for path, value in settings.items():
        each = overlay(each, nested(parse_path(path), value))
    return each


def is_taken(cluster, old, new):
    if old["kind"] == "Pod":
        cluster.create(
            {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}}
        )
    cluster.apply(json.dumps(old))
    if old["kind"] == "PersistentVolumeClaim":  # only a bound claim may grow, if its class lets it
        cluster.create(
            made("StorageClass", {"metadata.name": "slow", "allowVolumeExpansion": True})
        )
        status = {"phase": "Bound", "capacity": old["spec"]["resources"]["requests"]}
        cluster.accept("PATCH", f"{cluster.address(old)}/status", {"status": status}, MERGE)
    try:
        cluster.apply(json.dumps(new))
    except RefusedError:
        return False
    # A headless Service stays so, without a word.
    stored, address = cluster.accept("GET", cluster.address(new)), ("spec", "clusterIP")
    return (value_at(stored, address) == "None") == (value_at(new, address) == "None")


@pytest.mark.parametrize(("kind", "is_refused", "before", "after"), CASES)
def test_an_update(cluster, kind, is_refused, before, after):
    old, new = made(kind, before), made(kind, after)
    assert is_taken(cluster, old, new) != is_refused
    assert bool(refusals([old], [new])) == is_refused
