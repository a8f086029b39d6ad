"""A patch gives what `kubectl patch` gives, but for the order of items that have a key."""

import json
import subprocess

import pytest
import yaml

from provctl.core.data import nested, overlay
from tests.integration.servers import require

SERVICE = yaml.safe_load("""
image: app:1
args: [serve, --fast]
env: {A: a, B: "${secret:B}"}
ports: {http: 8080, stats: {port: 8125, protocol: udp}}
health_check: {endpoint: /ready, headers: {X-Probe: "1"}}
volumes: {data: {path: /data, type: scratch}, cache: {path: /cache, type: memory}}
init: {first: {command: [prepare]}}
sidecars: {proxy: {image: "proxy:1"}}
k8s_config: {replicas: 2, image_pull_secret: pull, ingress: {host: a.acme.dev, tls_secret: tls}}
""")
OF_THE_POD = yaml.safe_load("""
- containers: [{name: app, workingDir: /srv}]
- containers: [{name: app, args: [other]}]
- containers: [{name: app, env: [{name: A, value: other}, {name: C, value: c}]}]
- containers: [{name: app, env: [{name: B, valueFrom: {secretKeyRef: {optional: true}}}]}]
- containers: [{name: app, env: [{name: A, $patch: delete}]}]
- containers: [{name: app, env: [{$patch: replace}, {name: C, value: c}]}]
- containers: [{name: app, env: []}]
- containers: [{name: app, ports: [{containerPort: 9090, name: metrics}]}]
- containers: [{name: app, ports: [{containerPort: 8080, name: web}]}]
- containers: [{name: app, volumeMounts: [{name: data, mountPath: /backup, subPath: b}]}]
- containers: [{name: app, volumeMounts: [{name: cache, mountPath: /data}]}]
- containers: [{name: app, volumeMounts: [{mountPath: /cache, readOnly: true}]}]
- containers: [{name: app, volumeMounts: [{mountPath: /cache, $patch: delete}]}]
- containers: [{name: app, readinessProbe: {httpGet: {httpHeaders: [{name: Host, value: a}]}}}]
- containers: [{name: app, readinessProbe: {$patch: replace, tcpSocket: {port: 8080}}}]
- containers: [{name: app, startupProbe: null, livenessProbe: {periodSeconds: 7}}]
- containers: [{name: app, securityContext: {capabilities: {add: [NET_BIND_SERVICE]}}}]
- initContainers: [{name: proxy, workingDir: /srv}]
- initContainers: [{name: first, $patch: delete}]
- volumes: [{name: cache, emptyDir: {sizeLimit: 1Gi}}, {name: more, emptyDir: {}}]
- imagePullSecrets: [{name: other}]
- topologySpreadConstraints: [{topologyKey: kubernetes.io/hostname, maxSkew: 2}]
- topologySpreadConstraints: [{topologyKey: rack, maxSkew: 1, whenUnsatisfiable: DoNotSchedule}]
- {tolerations: [{operator: Exists}], hostAliases: [{ip: 10.0.0.1, hostnames: [a]}]}
- securityContext: {fsGroup: null, supplementalGroups: [2, 1]}
""")
OF_OTHERS = yaml.safe_load("""
- Service: {spec: {ports: [{port: 8080, appProtocol: http}]}}
- Service: {spec: {ports: [{port: 80, name: web, targetPort: 8080}]}}
- Service: {spec: {ports: [{port: 8125, protocol: UDP, $patch: delete}]}}
- Service: {metadata: {labels: {app.kubernetes.io/instance: null, a: b}, finalizers: [a.dev/b]}}
- Ingress: {spec: {tls: [{secretName: other}]}}
- ServiceAccount: {imagePullSecrets: [{name: a}], automountServiceAccountToken: null}
- PodDisruptionBudget: {spec: {maxUnavailable: 50%}}
""")
CASES = [
    *(("Deployment", nested(["spec", "template", "spec"], one)) for one in OF_THE_POD),
    *(one.popitem() for one in OF_OTHERS),
]


def in_order(value):
    if isinstance(value, dict):
        return {key: in_order(item) for key, item in value.items()}
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return sorted(map(in_order, value), key=lambda item: json.dumps(item, sort_keys=True))
    return value


@pytest.mark.parametrize(("kind", "patch"), CASES)
def test_a_patch_merges_as_kubectl_does(write, manifests, kind, patch):
    def rendered(k8s):
        custom = {"app": overlay(SERVICE, {"k8s_config": k8s})}
        return manifests(
            {"mode": "multi_user", "platform": False, "services": {"custom_services": custom}}
        )

    plain, name = rendered({}), f"{kind}/app"
    command = [require("kubectl"), "patch", "--local", "-o", "json", "-p", json.dumps(patch)]
    file = write("object.json", json.dumps(plain[name]))
    expected = json.loads(
        subprocess.run([*command, "-f", file], capture_output=True, check=True).stdout
    )
    found = rendered({"patch": patch} if kind == "Deployment" else {"patches": {kind: patch}})
    assert found != plain or patch["spec"]["template"]["spec"]["containers"][0]["env"] == []
    assert in_order(found) == in_order(plain | {name: expected})
