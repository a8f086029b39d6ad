"""The documents that are checked. Each depends on its number, so no two are the same."""

from pathlib import Path
from typing import Any

import yaml


def save(path: Path, document: dict[str, Any]) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False))
    return path.name


def save_teams(
    folder: Path, documents: list[dict[str, Any]], base: dict[str, Any] | None = None
) -> None:
    save(folder / "teams/base.yaml", base or BASE)
    for number, document in enumerate(documents):
        save(folder / f"teams/{number}/workspace.yaml", document)


def service(name: str, number: int) -> dict[str, Any]:
    return {
        "deployment": "k8s",
        "k8s_config": {
            "namespace": f"team-{number % 97}",
            "deployment_name": name,
            "service_name": name,
            "replicas": 2 + number % 3,
            "image": f"registry.acme.dev/{name}:1.{number}.0",
            "resources": {"cpu_request": f"{10 + number % 40}m", "memory_limit": "256Mi"},
        },
        "health_check": {"endpoint": f"/health/{number}", "interval": 10 + number % 20},
    }


def execution_mode(number: int, services: int, *, faulty: bool = False) -> dict[str, Any]:
    """A whole config. With one custom service it has 90 lines."""
    custom = {
        f"app-{number}-{i}": service(f"app-{number}-{i}", number + i) for i in range(services)
    }
    if faulty:
        custom["last"] = {"deployment": "nowhere"}
    return {
        "mode_name": "enterprise",
        "description": f"Environment {number}",
        "authentication": {
            "auth_type": "mtls",
            "mtls_config": {
                "client_cert_path": f"/etc/tls/{number}/tls.crt",
                "client_key_path": f"/etc/tls/{number}/tls.key",
                "ca_cert_path": "/etc/tls/ca.crt",
            },
        },
        "services": {
            "orchestrator": service("orchestrator", number),
            "control_center": service("control-center", number + 1),
            "gitea": {
                "deployment": "remote",
                "remote_config": {
                    "endpoint": f"https://git{number}.acme.dev",
                    "retries": number % 5,
                    "timeout": 10 + number % 50,
                    "tls_enabled": True,
                    "verify_ssl": True,
                },
            },
            "coredns": {
                "deployment": "local",
                "local_config": {"data_dir": f"/var/lib/dns/{number}", "port": 1053 + number},
            },
            "custom_services": custom,
        },
        "extensions": {
            "source": "oci",
            "oci_registry": {"endpoint": f"registry{number}.acme.dev", "namespace": "extensions"},
        },
        "workspaces": {
            "locking": "required",
            "isolation": "strict",
            "git_integration": "required",
            "lock_provider": "etcd",
            "max_workspaces_per_user": 1 + number % 9,
        },
        "security": {
            "encryption_at_rest": True,
            "encryption_in_transit": True,
            "audit_logging": True,
            "audit_log_path": f"/var/log/audit/{number}.log",
            "network_isolation": number % 2 == 0,
        },
        "resource_limits": {
            "max_servers_per_user": 1 + number % 20,
            "max_cpu_cores_per_user": 8 + number % 32,
            "max_memory_gb_per_user": 32 + number % 64,
            "max_storage_gb_per_user": 100 + number,
            "max_total_servers": 200 + number,
            "max_total_cpu_cores": 512 + number,
            "max_total_memory_gb": 2048 + number,
        },
    }


BASE: dict[str, Any] = {
    "mode": "enterprise",
    "services": {
        "orchestrator": {"k8s_config": {"image": "registry.acme.dev/orchestrator:2.4.1"}},
        "control_center": {"k8s_config": {"image": "registry.acme.dev/control-center:2.4.1"}},
    },
    "workspaces": {"max_workspaces_per_user": 5},
}


def workspace(number: int, services: int, *, faulty: bool = False) -> dict[str, Any]:
    """A team's own part, over BASE. The fault is one that only a rule finds."""
    names = [f"app-{number}-{i}" for i in range(services)]
    custom = {name: service(name, number + i) for i, name in enumerate(names)}
    for one in custom.values():
        one["env"] = {"TEAM": f"team-{number}", "DB_PASSWORD": "${secret:DB_PASSWORD}"}
    return {
        "extends": ["../base.yaml"],
        "name": f"team {number}",
        "services": {
            "orchestrator": {"k8s_config": {"replicas": 1 if faulty else 2 + number % 4}},
            "custom_services": custom,
        },
        "resource_limits": {"max_total_cpu_cores": 10**5, "max_total_memory_gb": 10**5 + number},
    }


def with_faults(document: dict[str, Any]) -> dict[str, Any]:
    """One in each service: in turn a misspelt key, a wrong type and a value out of range."""
    faults = [{"replica": 3}, {"replicas": "three"}, {"replicas": -1}]
    for number, one in enumerate(document["services"]["custom_services"].values()):
        one["k8s_config"] |= faults[number % 3]
    return document


def app(services: int) -> dict[str, Any]:
    """A base that has an app's services besides the platform's."""
    own = workspace(0, services)["services"]["custom_services"]
    return BASE | {"services": BASE["services"] | {"custom_services": own}}


def connected(services: int) -> dict[str, Any]:
    """An app in which each service may call only the three before it."""
    document: dict[str, Any] = app(services) | {"security": {"connections": "declared"}}
    for number, one in enumerate(document["services"]["custom_services"].values()):
        callees = range(max(number - 3, 0), number)
        one["env"] |= {f"URL_{callee}": f"${{service:app-0-{callee}.url}}" for callee in callees}
    return document


def environment(number: int) -> dict[str, Any]:
    """One over `app`, with its own namespace, version and size."""
    document = workspace(number, 0)
    document["services"]["custom_services"] = {
        "app-0-0": {
            "k8s_config": {
                "namespace": f"env-{number}",
                "image": f"registry.acme.dev/app:2.{number}.0",
                "replicas": 2 + number % 5,
            }
        }
    }
    return document


def workflow(number: int, *, faulty: bool = False) -> dict[str, Any]:
    """One for GitHub Actions."""
    steps = [
        {"uses": "actions/checkout@v4"},
        {"uses": "actions/setup-python@v5", "with": {"python-version": "${{ matrix.python }}"}},
        {"name": f"Test part {number}", "run": "make test", "env": {"PART": number}},
    ]
    job = {"runs-on": "ubuntu-latest", "timeout-minutes": 5 + number % 30, "steps": steps}
    matrix = {"strategy": {"matrix": {"python": ["3.11", "3.12", "3.13"]}}}
    return {
        "name": f"Build {number}",
        "on": {"push": {"branches": ["main"]}, "pull_request": {"paths": [f"app-{number}/**"]}},
        "permissions": {"contents": "never" if faulty else "read"},
        "jobs": {
            "test": job | matrix,
            "publish": {"needs": "test", "runs-on": "ubuntu-latest", "steps": [{"run": "make"}]},
        },
    }


def companions(number: int) -> list[dict[str, Any]]:
    """The objects that the Deployment of this number names, and its Service."""
    metadata = {"name": f"app-{number}", "namespace": f"team-{number % 97}"}
    ports = [{"port": 80, "targetPort": "http"}]
    bodies: dict[str, dict[str, Any]] = {
        "ConfigMap": {"data": {"level": "info"}},
        "Secret": {"stringData": {"password": ""}},
        "Service": {"spec": {"selector": {"app": f"app-{number}"}, "ports": ports}},
    }
    return [
        {"apiVersion": "v1", "kind": kind, "metadata": metadata, **body}
        for kind, body in bodies.items()
    ]


def deployment(number: int, *, faulty: bool = False) -> dict[str, Any]:
    name = f"app-{number}"
    container = {
        "name": name,
        "image": f"registry.acme.dev/{name}:1.{number}.0",
        "args": ["--port", str(8000 + number)],
        "ports": [{"name": "http", "containerPort": "http" if faulty else 8000 + number}],
        "env": [
            {"name": "TEAM", "value": f"team-{number % 97}"},
            {"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": name, "key": "password"}}},
        ],
        "resources": {
            "requests": {"cpu": f"{100 + number % 400}m", "memory": "128Mi"},
            "limits": {"cpu": 1, "memory": f"{256 + number}Mi"},
        },
        "readinessProbe": {"httpGet": {"path": "/ready", "port": "http"}, "periodSeconds": 10},
        "securityContext": {"runAsNonRoot": True, "capabilities": {"drop": ["ALL"]}},
        "volumeMounts": [{"name": "config", "mountPath": "/etc/app"}],
    }
    pod = {"containers": [container], "volumes": [{"name": "config", "configMap": {"name": name}}]}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": name, "namespace": f"team-{number % 97}", "labels": {"app": name}},
        "spec": {
            "replicas": 1 + number % 5,
            "selector": {"matchLabels": {"app": name}},
            "template": {"metadata": {"labels": {"app": name}}, "spec": pod},
        },
    }
