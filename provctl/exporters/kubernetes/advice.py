"""What an operator has to know before applying the objects."""

from collections import defaultdict
from collections.abc import Iterable

from provctl.exporters.kubernetes import namespaces, sharing
from provctl.exporters.kubernetes.network import API_SERVER
from provctl.exporters.kubernetes.pods import has_several
from provctl.exporters.kubernetes.traced import Traced
from provctl.exporters.notes import about, on_calls_to_itself, on_optional_secrets
from provctl.plan import secret_references
from provctl.plan.addresses import service_namespace
from provctl.plan.model import Plan, SecretKey, Service
from provctl.plan.stock import stock


def notes(plan: Plan, objects: Iterable[Traced]) -> list[str]:
    services = plan.services
    found = [
        f"Kubernetes needs the Secret {namespace}/{secret} with: {', '.join(sorted(keys))}"
        for (namespace, secret), keys in sorted(_needed_secrets(plan).items())
    ]
    applied = {each.written for each in objects}
    idle = [
        f"{kind} of {one.name}"
        for one in services
        for kind in one.patches
        if (*one.origins["patches"], kind) not in applied
    ]
    nodes = sharing.nodes(services)
    free = sorted(namespaces.unlimited(plan))
    return [
        *found,
        *on_optional_secrets(
            services,
            lambda one, wanted: (
                f"create the Secret {one.namespace}/{wanted.secret.secret} with {wanted.secret.key}"
            ),
        ),
        *about(
            plan.on_host if services else (),
            "pods get no address for local services that listen on loopback or 0.0.0.0",
        ),
        *about(
            (one.name for one in services if _starts_too_soon(one)),
            "Kubernetes has no start order, so these must retry until what they wait for is there",
        ),
        *about(
            (one.name for one in services if one.kind == "job" and one.replicas > 1),
            "a job has one pod, whatever `replicas` says",
        ),
        *about(
            (
                one.name
                for one in services
                if not one.ports and (one.aliases or one.exposure != "internal")
            ),
            "with no ports there is no Service for `aliases` or `service_type`",
        ),
        *about(
            (one.name for one in services if one.main.security.is_user_assumed),
            f"these run as user {stock().profiles['stated'].user}, so name another in "
            "`security.user` if the image needs its own",
        ),
        *about(
            (one.name for one in services if one.name in nodes and has_several(one)),
            "one node mounts a volume that is not `shared`, so it runs all the pods of",
        ),
        *about(
            (one.name for one in services if plan.isolation != "none" and _calls_a_service(one)),
            "a policy sees a pod's port and not its Service's, so `egress` must name that one, in",
        ),
        *on_calls_to_itself(plan),
        *about(idle, "there is no object for these `patches`"),
        *about(
            (f"{resource} in {name}" for name, resource in free if resource in plan.totals.amounts),
            "where a container has no limit, the quota bounds only requests",
        ),
    ]


def _starts_too_soon(service: Service) -> bool:
    waits = [one.wait for one in service.connections if one.wait != "none"]
    return len(waits) > sum(each.role == "wait" for each in service.containers)


def _calls_a_service(service: Service) -> bool:
    hosts = [one.host for one in service.egress if one.is_port_binding]
    return any(service_namespace(host) and not host.startswith(API_SERVER) for host in hosts)


def _needed_secrets(plan: Plan) -> dict[tuple[str, str], set[str]]:
    needed: dict[tuple[str, str], set[str]] = defaultdict(set)
    for service in plan.services:
        secrets = [one for each in service.containers for one in secret_references.secrets_of(each)]
        secrets += [file.content for file in service.files if isinstance(file.content, SecretKey)]
        for secret in secrets:
            needed[service.namespace, secret.secret].add(secret.key)
        if service.pull_secret:
            needed[service.namespace, service.pull_secret].add(".dockerconfigjson")
        for route in service.routes:
            if route.tls_secret:
                needed[service.namespace, route.tls_secret] |= {"tls.crt", "tls.key"}
    return needed
