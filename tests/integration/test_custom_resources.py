"""provctl's verdict on custom resources is that of a real API server."""

import copy
import json
import os
import random
from pathlib import Path

import yaml

import provctl

CRD, SOUND = yaml.safe_load_all(Path(__file__).with_name("custom_resources.yaml").read_text())
MUTANTS = int(os.environ.get("PROVCTL_EXAMPLES", 150))
VALUES = [
    *(None, True, 0, -1, 7, 101, 2**31, 1.5, [], [None], {}, {"other": None}),
    *(
        "",
        "a",
        "legacy",
        "core",
        "shop",
        "UDP",
        "plain",
        "30s",
        "60d",
        "10.0.0.1",
        "a b/",
        "x" * 30,
    ),
]

FORMATS = """bsonobjectid byte cidr date date-time datetime duration email hexcolor hostname ipv4 ipv6
    mac uri uuid uuid3 uuid4 uuid5 password""".split()  # noqa: SIM905
TEXTS = [
    *("", "a", "A", "a-", "1a", "a-b", "my-host", "a_b", "a b", "a.b", "a.example.org", "é.org", "a,b,a"),
    *("example.org/Key", "a@example.org", "@", "YQ==", "#f80", "0123456789abcdef01234567"),
    *("10.0.0.1", "010.0.0.1", "10.0.0.256", "127.0.0.1", "0.0.0.0", "224.0.0.1", "169.254.0.1"),
    *("::", "::1", "2001:db8::1", "2001:DB8::1", "ff02::1", "fe80::1%eth0", "::ffff:1.2.3.4", "1::2::3"),
    *("1:2:3:4:5:6:7:8", "1:2:3:4:5:6:7::", "1:2:3:4:5:6:7", "00:00:5e:00:53:01", "0000.5e00.5301"),
    *("10.0.0.0/8", "10.1.0.1/16", "10.0.0.0/7", "10.0.0.0/33", "2001:db8::/32"),
    *("2030-01-31", "2030-02-29", "2028-02-29", "2030-04-31", "2030-01-31T12:00:00Z", "2030-01-31T25:00:00Z"),
    *("2030-01-31t12:00:00.5+01:00", "0", "5", "-3", "1h30m", "1.5h", "2 weeks", "3x", "10ms", "5µs"),
    *("https://example.org:8443/a b?k=1&k=2", "http://[::1]:80/", "http://a:b", "/path", "/%zz", "http://a b"),
    *("6ba7b810-9dad-31d1-80b4-00c04fd430c8", "6BA7B8109DAD41D180B400C04FD430C8"),
    *("1Gi", "1024Mi", "500m", "1e3", "1K", "1.5", "2k", "1.2.3", "v1.02", "1.2.3-rc.1", "1.2.3+b", "2.0.0"),
    *("1.5Gi", "1000m", "1.0", "1.5k", "1.", "0.0", "99Ti", "100Ti", "1e18", " 1", "1 ", "2s", "1400ms"),
    *("https://{{x}}/a", "https://a.b#f", "https://a.b/{x}#f", "https://a^b", "https://a|b", "https://a<b>"),
]  # fmt: skip
RULES = [
    "self.find('[0-9]+') == '1'",
    "self.findAll('[a-z]').size() > 2 && self.findAll('[a-z]', 1).size() == 1",
    "self.matches('^[a-z.]+$') || self.lowerAscii() != self",
    "[size(self), 1].indexOf(1) == 1 && [3, size(self)].lastIndexOf(3) == 0",
    "[2, size(self), 8].isSorted() && self.split('.', 4).size() < 3",
    "[size(self), 3].min() == 3 && [size(self), 9].max() == 9 && [size(self), 1].sum() > 4",
    "self.indexOf('.') == 1 || self.lastIndexOf('1') > 3",
    "self.substring(2).startsWith('.') || self.charAt(0) == '1'",
    "self.substring(0, 1) == 'a' || self.substring(1, size(self)) != '-'",
    "self.indexOf('.', 2) < 0 && self.indexOf('', 2) == 2 && self.indexOf('') == 0",
    "self.lastIndexOf('.', 3) > 0 || self.lastIndexOf('a', 1) == 0 || self.lastIndexOf('', 2) == 1",
    "self.split('.')[1] != '' && self != '.substring('",
    "dyn(self) == 'a' || dyn(self) < 5",
    "self.replace('-', '').replace('_', '').replace('.', '').replace('example', 'e').replace('/', '') < 'b'",
    "format.uuid().validate(self).orValue([]).size() == 0",
    "self.replace('a', '').trim().upperAscii() == ''",
    "sets.contains(['a', 'A'], [self]) || sets.intersects([self], ['5'])",
    "[self, 'a'].all(index, item, index == 1 || item > 'a')",
    "optional.ofNonZeroValue(self).orValue('a') == 'a' || {'5': 1}[?self].hasValue()",
    "int(self) >= 0",
    "double(self) > 1.0",
    "duration(self) > duration('1s')",
    "duration(duration(self)) < duration('1s')",
    "duration(self).getMilliseconds() >= 1500",
    "timestamp('2030-01-31T12:00:00.5Z').getMilliseconds('UTC') == 500 && uint(self) > uint(0)",
    "[duration(self), duration('1s')].sum() > duration('2.5s')",
    "[duration(self), duration('1s')].min() == duration('1s')",
    "[timestamp(0), timestamp(int(self))].max() > timestamp(1)",
    "isURL(self)",
    "url(self).getScheme() == 'https' && url(self).getQuery()['k'] == ['1', '2']",
    "url(self).getHost() == '[::1]:80' && url(self).getHostname() == '::1'",
    "url(self).getPort() == '8443' && url(self).getEscapedPath() == '/a%20b'",
    "isIP(self)",
    "ip(self).family() == 6",
    "ip.isCanonical(self) && string(ip(self)) == self",
    "ip(self).isLoopback() || ip(self).isUnspecified()",
    "ip(self).isGlobalUnicast()",
    "ip(self).isLinkLocalMulticast() || ip(self).isLinkLocalUnicast()",
    "isCIDR(self)",
    "cidr('10.0.0.0/8').containsIP(self)",
    "cidr('10.0.0.0/8').containsCIDR(cidr(self))",
    "cidr(self) == cidr(self).masked() && cidr(self).prefixLength() > 7",
    "cidr(self).ip().family() == 4",
    "isQuantity(self)",
    "quantity(self) == quantity('1Gi') || quantity(self).isLessThan(quantity('1'))",
    "quantity(self).isInteger() && quantity(self).add(1).sub(quantity('2')).asInteger() > 900",
    "quantity(self).isInteger()",
    "quantity(self).add(1).isInteger()",
    "quantity(self) == quantity('1')",
    "sign(quantity(self)) > 0 && quantity(self).asApproximateFloat() < 2.0",
    "isSemver(self)",
    "isSemver(self, true) && semver(self, true).minor() == 2",
    "semver(self).compareTo(semver('1.2.3')) == 0",
    "semver(self).isGreaterThan(semver('1.2.3-rc.2')) && semver(self).major() == 1",
    "!format.named('dns1035Label').value().validate(self).hasValue()",
    *(
        f"!format.{name}().validate(self).hasValue()"
        for name in "dns1123Label dns1123LabelPrefix dns1123Subdomain qualifiedName labelValue uri uuid date".split()  # noqa: SIM905
    ),
]


def dry_run(cluster, resource):
    path = f"/apis/{CRD['spec']['group']}/v1/namespaces/default/brokers"
    return cluster.server.request("POST", f"{path}?dryRun=All&fieldValidation=Strict", resource)


def ours(write, crd, resources):
    """The diagnostics of each resource."""
    names = [write(f"{at}.json", json.dumps(each)) for at, each in enumerate(resources)]
    found = provctl.validate(names, contract=write("crd.json", json.dumps(crd)))
    assert [one for one in found if one.severity != "error" or one.file not in names] == []
    return [[one for one in found if one.file == name] for name in names]


def places(value, path=()):
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield (*path, step)
            yield from places(value[step], (*path, step))


def mutant(choose):
    """The sound resource with one or two values dropped, repeated, misspelt or replaced."""
    resource = copy.deepcopy(SOUND)
    changes = []
    for _ in range(choose([1, 1, 2])):
        *above, step = choose([path for path in places(resource) if path != ("kind",)])
        holder = resource
        for each in above:
            holder = holder[each]
        change = choose(["drop", "add", *["replace"] * 6])
        if change == "drop":
            del holder[step]
        elif change == "add" and isinstance(holder, list):
            holder.append(copy.deepcopy(holder[step]))
        elif change == "add":
            holder[choose([f"{step}s", "url"])] = copy.deepcopy(holder[step])
        else:
            holder[step] = change = copy.deepcopy(choose(VALUES))
        changes.append((*above, step, change))
    return changes, resource


def test_mutants_get_the_servers_verdict(cluster, write):
    cluster.create(CRD)
    choose = random.Random(0).choice
    cases = [([], SOUND), *(mutant(choose) for _ in range(MUTANTS))]
    answers = [dry_run(cluster, resource) for _, resource in cases]
    assert answers[0][0] == 201, answers[0]
    assert 0.15 < sum(status == 201 for status, _, _ in answers) / len(cases) < 0.85
    found = ours(write, CRD, [resource for _, resource in cases])
    verdicts = list(zip([changes for changes, _ in cases], answers, found, strict=True))
    assert [
        (case, faults) for case, answer, faults in verdicts if answer[0] == 201 and faults
    ] == []
    missed = [
        (case, answer) for case, answer, faults in verdicts if answer[0] != 201 and not faults
    ]
    assert len(missed) <= len(cases) // 100, missed


def disagreements(cluster, write, fields):
    """With each text in every field, the fields on which the verdicts differ."""
    names = {f"f{at}": name for at, name in enumerate(fields)}
    properties = {
        key: {"type": "string", "maxLength": 60, **fields[name]} for key, name in names.items()
    }
    schema = {"openAPIV3Schema": {"type": "object", "properties": properties}}
    version = {"name": "v1", "served": True, "storage": True, "schema": schema}
    crd = CRD | {"spec": CRD["spec"] | {"versions": [version]}}
    cluster.create(crd)
    head = {key: SOUND[key] for key in ("apiVersion", "kind", "metadata")}
    resources = [head | dict.fromkeys(names, text) for text in TEXTS]
    differing = []
    for text, resource, faults in zip(TEXTS, resources, ours(write, crd, resources), strict=True):
        causes = dry_run(cluster, resource)[1]["details"]["causes"]
        refused = {cause.get("field") for cause in causes} & set(names)
        differing += [
            (names[key], text, key in refused) for key in refused ^ {one.path for one in faults}
        ]
    return sorted(differing)


def test_formats_are_the_servers(cluster, write):
    assert disagreements(cluster, write, {name: {"format": name} for name in FORMATS}) == []


def test_cel_functions_are_the_servers(cluster, write):
    fields = {rule: {"x-kubernetes-validations": [{"rule": rule}]} for rule in RULES}
    assert disagreements(cluster, write, fields) == []
