"""The rendered NetworkPolicies, evaluated as Kubernetes documents them."""

import ipaddress
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from tests.exporters.strategies import seeded
from tests.exporters.support import app_of, objects_in

DECLARED = {"network_isolation": True, "connections": "declared"}
PORTS = {
    "http": {"port": 8080, "service_port": 80},
    "metrics": {"port": 9090},
    "stats": {"port": 8125, "protocol": "udp"},
}
EVERY_PORT = [(port, one) for port in (53, 80, 443, 8080, 8125, 9090) for one in ("TCP", "UDP")]


class End(NamedTuple):
    """A pod, or with no namespace a machine outside the cluster."""

    namespace: str | None
    labels: dict
    address: str = "10.244.0.1"


DNS = End("kube-system", {"k8s-app": "kube-dns"})
STRANGER = End("elsewhere", {"app.kubernetes.io/name": "web"})
OUTSIDER = End(None, {}, "203.0.113.7")


def selects(selector, labels):
    assert set(selector) <= {"matchLabels", "matchExpressions"}
    terms = selector.get("matchExpressions", [])
    assert all(term["operator"] == "In" for term in terms)
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        labels.get(term["key"]) in term["values"] for term in terms
    )


def is_peer(peer, end, namespace):
    if "ipBlock" in peer:
        return ipaddress.ip_address(end.address) in ipaddress.ip_network(peer["ipBlock"]["cidr"])
    name = "kubernetes.io/metadata.name"
    place = peer.get("namespaceSelector", {"matchLabels": {name: namespace}})
    is_there = end.namespace and selects(place, {name: end.namespace})
    return is_there and selects(peer.get("podSelector", {}), end.labels)


class Network:
    def __init__(self, manifest):
        objects = objects_in(manifest)
        self.policies = [each for each in objects if each["kind"] == "NetworkPolicy"]
        self.pods = {
            each["metadata"]["name"]: End(
                each["metadata"]["namespace"], each["spec"]["template"]["metadata"]["labels"]
            )
            for each in objects
            if each["kind"] in ("Deployment", "StatefulSet")
        }

    def _lets(self, way, pod, other, port):
        specs = [
            each["spec"]
            for each in self.policies
            if each["metadata"]["namespace"] == pod.namespace
            and selects(each["spec"]["podSelector"], pod.labels)
            and way.capitalize() in each["spec"]["policyTypes"]
        ]
        for rule in (rule for spec in specs for rule in spec.get(way, ())):
            peers = rule.get("to" if way == "egress" else "from")
            ports = [(one["port"], one.get("protocol", "TCP")) for one in rule.get("ports", ())]
            is_named = not peers or any(is_peer(one, other, pod.namespace) for one in peers)
            if is_named and (not ports or port in ports):
                return True
        return not specs

    def open_ports(self, source, target, ports=EVERY_PORT):
        return {
            port
            for port in ports
            if self._lets("egress", source, target, port)
            and self._lets("ingress", target, source, port)
        }


def numbers(names):
    return {(PORTS[name]["port"], PORTS[name].get("protocol", "tcp").upper()) for name in names}


def calling(random, keys):
    """A service, and the names of the ports on which it calls each other one."""
    service = {"ports": PORTS, "depends_on": {}, "env": {}}
    service["k8s_config"] = {"namespace": random.choice(["front", "back"])}
    calls = {}
    for key in random.sample(keys, random.randint(0, len(keys))):
        calls[key] = names = random.sample([*PORTS], random.randint(1, 3))
        if random.random() < 0.5:
            service["env"] |= {f"{key}_{name}": f"${{service:{key}.{name}.url}}" for name in names}
        else:
            service["depends_on"][key] = {"wait": "none"} | ({} if names[2:] else {"ports": names})
    return service, calls


@seeded(20)
@given(random=st.randoms(use_true_random=True))
def test_exactly_the_declared_connections_pass(render, random):
    keys = ["web", "api", "db", "cache"]
    made = {key: calling(random, keys) for key in keys}
    workspace = app_of(security=DECLARED, **{key: one for key, (one, _) in made.items()})
    network = Network(render(workspace).out)
    for caller, (_, calls) in made.items():
        pod = network.pods[caller]
        for callee in keys:
            assert network.open_ports(pod, network.pods[callee]) == numbers(calls.get(callee, ()))
        assert network.open_ports(pod, DNS) == {(53, "TCP"), (53, "UDP")}
        for other in (STRANGER, OUTSIDER):
            assert network.open_ports(pod, other) == network.open_ports(other, pod) == set()


def test_outsiders_reach_only_what_is_exposed(render):
    ingress = {"ingress": {"host": "a.dev", "tls_secret": "a"}}
    services = {
        "web": {"ports": PORTS, "k8s_config": ingress},
        "broker": {"ports": PORTS, "k8s_config": {"service_type": "LoadBalancer"}},
    }
    network = Network(render(app_of(security=DECLARED, **services)).out)
    assert network.open_ports(OUTSIDER, network.pods["web"]) == numbers(["http"])
    assert network.open_ports(OUTSIDER, network.pods["broker"]) == numbers(PORTS)
    assert network.open_ports(network.pods["broker"], network.pods["web"]) == set()


def test_only_the_caller_reaches_what_is_outside(render):
    services = {
        "web": {"egress": {"pay": {"host": "pay.example", "port": 443}}},
        "api": {"egress": {"office": {"cidr": "203.0.113.0/24"}}},
        "worker": {"depends_on": {"db": "started"}},
        "db": {"deployment": "remote", "remote_config": {"endpoint": "203.0.113.7:9090"}},
        "idle": {},
    }
    network = Network(render(app_of(security=DECLARED, **services)).out)
    pods, far = network.pods, OUTSIDER._replace(address="198.51.100.1")
    assert network.open_ports(pods["web"], far) == {(443, "TCP")}
    assert network.open_ports(pods["api"], OUTSIDER) == set(EVERY_PORT)
    assert network.open_ports(pods["worker"], OUTSIDER) == {(9090, "TCP")}
    assert not any(network.open_ports(pods[key], far) for key in ("api", "worker", "idle"))
    assert not network.open_ports(pods["idle"], OUTSIDER)


def test_a_service_in_another_namespace_is_open_on_its_port_alone(render):
    egress = {
        "traces": {"host": "web.elsewhere.svc", "port": 9090},
        "cluster": {"host": "kubernetes.default.svc", "port": 443},
    }
    network = Network(render(app_of(security=DECLARED, web={"egress": egress})).out)
    web, server = network.pods["web"], {(443, "TCP"), (6443, "TCP")}
    assert network.open_ports(web, STRANGER) - server == {(9090, "TCP")}
    assert network.open_ports(web, OUTSIDER, [*EVERY_PORT, *server]) == server


def test_open_connections_pass_inside_and_no_further(render):
    workspace = app_of(security={"network_isolation": True}, web={}, db={"ports": PORTS})
    network = Network(render(workspace).out)
    assert network.open_ports(network.pods["web"], network.pods["db"]) == set(EVERY_PORT)
    assert network.open_ports(STRANGER, network.pods["db"]) == set()


def test_the_built_in_services_have_their_own_connections(render):
    network = Network(render({"mode": "enterprise", "security": DECLARED}).out)
    pods = network.pods
    assert network.open_ports(pods["control-center"], pods["orchestrator"], [(9090, "TCP")])
    assert not network.open_ports(pods["coredns"], pods["orchestrator"], [(9090, "TCP")])


def test_a_policy_follows_a_service_that_is_patched_to_a_proxy(render):
    patches = {"Service": {"spec": {"ports": [{"port": 80, "targetPort": 9090}]}}}
    web = {"ports": PORTS, "k8s_config": {"patches": patches}}
    caller = {"env": {"A": "${service:web.http.url}"}}
    objects = objects_in(render(app_of(web=web, caller=caller) | {"security": DECLARED}).out)
    [policy] = [one for one in objects if one["metadata"]["name"] == "allow-ingress-web"]
    assert policy["spec"]["ingress"][0]["ports"] == [{"protocol": "TCP", "port": 9090}]
