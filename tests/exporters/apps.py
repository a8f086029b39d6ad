"""Generates apps of services that are stated once, with values from the edges of what is allowed.

The services know of each other, so most apps are valid, and the rest are nearly so.
"""

import copy

from hypothesis import strategies as st

from tests.exporters.support import AWKWARD
from tests.rules.support import MODES

KEYS = ["web", "db", "a_b", "no", "web-init", "web-headless", "x" * 52, "y" * 63]
TEXTS = ["y", "null", "1e3", "0777", "", AWKWARD, "${secret:K}", "a${secret:db.x/.k}$", ";", "-"]
FOLDERS = ["/data", "/data/in", "/tmp", "/var/lib/a b", "/run/secrets", "/$f%g", "/etc/a/"]
FILES = ["/etc/a.conf", "/data/a.conf", "/tmp/.é", "/run/secrets/a", "/run/secrets/b", "/$f%g/h i"]
PORT_NAMES = ["http", "https", "grpc", "a", "1a", "p" * 15]
NUMBERS = [1, 53, 80, 8080, 8081, 9090, 65535]
SCHEDULES = ["@daily", "0 3 * * *", "*/7 1-5/2 31 feb,DEC sun-2", "59 23 ? * 6", "5/20 * 1 * ?"]
COUNTS = [1, 2, 7, 3600, 2**31 - 1]


class Dice:
    """`places` are where services run. With a `program`, a local one is a unit."""

    def __init__(self, random, places, program=None):
        self.random, self.places, self.program = random, places, program

    def one(self, *values):
        return copy.deepcopy(self.random.choice(values))

    def few(self, values, most=2):
        return self.random.sample([*values], min(self.random.randint(1, most), len(values)))

    def some(self, chance=0.4, /, **fields):
        """Each field by chance, with one of its values, or with what its function makes."""
        return {
            name: values() if callable(values) else self.one(*values)
            for name, values in fields.items()
            if self.random.random() < chance
        }

    def app(self):
        services = {key: self.outline() for key in self.few(KEYS, 4)}
        for index, key in enumerate(services):
            services[key] |= self.details(services[key], dict([*services.items()][:index]))
        security = self.some(
            network_isolation=[True],
            connections=["declared"],
            pod_security=["restricted", "baseline", "privileged"],
            dns_resolvers=[["169.254.20.10"], ["fd00::a", "10.0.0.0/8"]],
        )
        defaults = self.some(0.2, k8s_config=[{"namespace": "shop"}], env=[{"A": "default"}])
        return {
            "mode": self.one(*MODES),
            "platform": self.random.random() < 0.1,
            "security": security,
            "service_defaults": defaults,
            "services": {"custom_services": services},
        }

    def changed(self, app):
        """The same services, with some of the fields that they would have in another app."""
        app = copy.deepcopy(app)
        services = app["services"]["custom_services"]
        for index, service in enumerate(services.values()):
            other = self.outline()
            other |= self.details(other, dict([*services.items()][:index]))
            for name in self.few(sorted(service | other), 5):
                service.pop(name, None)
                service.update({name: other[name]} if name in other else {})
        return app

    def outline(self):
        """What other services depend on."""
        service = {"image": self.one("a:1", "a.dev:5000/b/c:_1", "a:1@sha256:" + "0" * 64)}
        service |= {"deployment": self.one(*self.places)}
        service |= self.some(0.6, kind=["service", "stateful", "job"])
        service |= self.some(0.7, ports=self.ports) | self.some(volumes=self.volumes)
        if service.get("kind") == "job":
            return service | self.some(schedule=SCHEDULES)
        return service | self.some(0.5, health_check=lambda: self.health_check(service))

    def details(self, service, earlier):
        fields = self.process(earlier) | self.some(
            0.25,
            config=[{"a": text} for text in TEXTS],
            stop_timeout=[0, *COUNTS],
            aliases=lambda: self.few(["db", "z" * 63, *"abcdefg"]),
            auto_start=[True],
            init=lambda: self.companions(["init", "first"], earlier),
            sidecars=lambda: self.companions(["proxy", "s" * 63], earlier),
            egress=lambda: {name: self.egress() for name in self.few("ab")},
        )
        if earlier:
            fields |= self.some(0.6, depends_on=lambda: self.dependencies(earlier))
            fields |= self.some(0.2, volumes=lambda: self.borrowed(earlier))
        blocks = {"k8s_config": self.k8s(service), "local_config": self.local()}
        return fields | blocks | {"remote_config": {"endpoint": self.endpoint()}}

    def process(self, earlier):
        texts = TEXTS + [self.reference(key, other) for key, other in earlier.items()] * 3
        return self.some(
            0.3,
            command=lambda: ["/bin/true", *self.few(texts)],
            args=lambda: self.few(texts),
            working_dir=["/", *FOLDERS],
            env=lambda: {name: self.one(*texts) for name in self.few(["A", "on", "b.c", "x-a"])},
            files=lambda: {path: self.file(texts) for path in self.few(FILES, 3)},
            resources=lambda: self.some(
                cpu_request=["0", "1m", ".25"],
                cpu_limit=["0.333", "2", "none"],
                memory_request=["0", "0.1Gi", "1e3"],
                memory_limit=["0.3Gi", "1.5G", "none"],
            ),
            security=lambda: self.some(
                user=[0, *[1, 999, 2**31 - 1] * 2],
                group=[0, 5],
                read_only=[True, False],
                capabilities=[*[["NET_BIND_SERVICE"]] * 6, ["CHOWN"], ["NET_ADMIN"]],
            ),
        )

    def companions(self, names, earlier):
        return {
            name: self.process(earlier)
            | self.one({"image": "b:2"}, {"command": ["/bin/true", "step"]}, {"args": ["step"]})
            | self.some(0.2, volumes=self.volumes)
            for name in self.few(names)
        }

    def ports(self):
        def port(number):
            more = self.some(
                0.3, service_port=NUMBERS, protocol=["tcp", "udp"], publish=range(8000, 8020)
            )
            return {"port": number, **more} if more else number

        return {name: port(self.one(*NUMBERS)) for name in self.few(PORT_NAMES, 3)}

    def health_check(self, service):
        def question():
            if not service.get("ports") or self.random.random() < 0.25:
                return {"command": ["/bin/check", self.one("", "y", AWKWARD)]}
            port = self.one(*service["ports"])
            request = self.some(endpoint=["/", "/a?b=$c'"], headers=[{"X-A": "$b 'c'"}])
            return self.one({"tcp": port}, {"grpc": port}, {"port": port, **request})

        timing = dict.fromkeys(["interval", "timeout", "start_period", "healthy_threshold"], COUNTS)
        return question() | self.some(0.3, liveness=question, **timing)

    def file(self, texts):
        text = self.one(*(one for one in texts if "${secret:" not in one))
        sources = [{"content": text}, {"content": text}, {"base64": "/wA="}, {"secret": "db/.k"}]
        return self.one(*sources, {"secret": "K"}) | self.some(mode=["0400", "755", "0000"])

    def volumes(self):
        def volume():
            size = self.some(size=["1", "0.1Gi", "5e9"])
            claim = self.some(0.3, shared=[True], name=["kept", "Old_1"], **{"class": ["a.b"]})
            host = {"type": "host", "source": self.one("/srv/a b", "/$c")}
            types = [{"type": "scratch", **size}, {"type": "memory", **size}]
            return self.one(*[size | claim] * 9, *types * 3, host) | self.some(
                0.2, read_only=[True]
            )

        names = self.few(["data", "config", "tmp", "a_b", "provctl-files", "v" * 63])
        paths = self.random.sample(FOLDERS, len(names))
        return {name: volume() | {"path": path} for name, path in zip(names, paths, strict=True)}

    def borrowed(self, earlier):
        key = self.one(*earlier)
        names = [one for one, it in earlier[key].get("volumes", {}).items() if "type" not in it]
        return {name: {"from": key, "path": "/borrowed"} for name in names[:1]}

    def reference(self, key, callee):
        if not callee.get("ports"):
            return f"$${{service:{key}.url}}"
        part = self.one("host", "port", "address", "url")
        return f"${{service:{key}.{self.one(*callee['ports'])}.{part}}}"

    def dependencies(self, earlier):
        def dependency(callee):
            waits = ["none"] + ["started"] * ("schedule" not in callee)
            waits += ["healthy"] * 3 * ("health_check" in callee)
            waits += ["completed"] * 3 * (callee.get("kind") == "job" and "schedule" not in callee)
            wait, ports = self.one(*waits), callee.get("ports")
            return self.one(wait, {"wait": wait, "ports": self.few(ports)}) if ports else wait

        return {key: dependency(earlier[key]) for key in self.few(earlier)}

    def egress(self):
        host = {"host": self.one("A.dev", "10.0.0.1", "a.b.svc"), "port": self.one(*NUMBERS)}
        network = {"cidr": self.one("10.0.0.0/8", "0.0.0.0/0", "fd00::/8", "10.1.2.3/8")}
        return self.one(host, network | self.some(port=NUMBERS)) | self.some(protocol=["udp"])

    def endpoint(self):
        return self.one("A.dev.", "https://b.dev:8443/c", "10.0.0.1", "[fd00::1]:53", "a.b.svc")

    def k8s(self, service):
        fields = self.some(
            0.2,
            namespace=["shop", "shop", "1"],
            replicas=[0, 2, 3],
            service_type=["ClusterIP", "NodePort", "LoadBalancer"],
            selector=[{"app": "a"}, {"a.dev/b": "", "c": "1"}],
            wait_image=["busybox:1"],
            storage=[{}, {"size": "2Gi", "mount_path": "/data"}],
            patches=[{"ServiceAccount": {"metadata": {"annotations": {"a": "1"}}}}],
        )
        if service.get("kind") != "job":
            fields |= self.some(0.2, autoscale=[{"max": 1}, {"min": 2, "max": 3, "memory": 500}])
        if service.get("ports"):
            way = self.one({"tls_secret": "tls"}, {"gateway": "infra/public"}, {"gateway": "g"})
            route = {"host": self.one("a.dev", "*.b.dev"), "port": self.one(*service["ports"])}
            fields |= self.some(0.3, ingress=[route | way | self.some(path=["/", "/a/b.c/"])])
        return fields

    def local(self):
        fields = self.some(
            0.2,
            bind_address=["::1", "localhost"],
            build=["https://a.dev/b.git", {"context": "a $b", "args": {"A": AWKWARD}}],
            patch=[{"logging": {"driver": "local"}}, {"security_opt": None}],
        )
        return fields | ({"binary_path": self.program} if self.program else {})


def dice(*places, program=None):
    return st.randoms(use_true_random=True).map(lambda random: Dice(random, places, program))
