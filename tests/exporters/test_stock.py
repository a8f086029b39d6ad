"""What is rendered for Gitea, CoreDNS and the registry follows their settings."""

import json
from pathlib import Path

import pytest
import yaml

from tests.exporters.support import container_of, pod_patch

KEY = "GITEA__security__SECRET_KEY"


def team(key, **settings):
    return {"mode": "multi_user", "services": {key: settings}}


def variables_of(deployment):
    return {one.pop("name"): one for one in container_of(deployment)["env"]}


@pytest.mark.parametrize(
    ("server", "domain"),
    [
        ({}, "git.acme.dev"),
        ({"ROOT_URL": "https://code.acme.dev:8443/git/"}, "code.acme.dev"),
        ({"ROOT_URL": "https://%(DOMAIN)s:%(HTTP_PORT)s/", "DOMAIN": "a.acme.dev"}, "a.acme.dev"),
        ({"SSH_DOMAIN": "ssh.acme.dev"}, "ssh.acme.dev"),
        ({"ROOT_URL": "https://${secret:HOST}/"}, None),
    ],
)
def test_giteas_ssh_domain_follows_its_url(manifests, server, domain):
    ingress = {"ingress": {"host": "git.acme.dev", "tls_secret": "tls"}}
    objects = manifests(team("gitea", k8s_config=ingress, config={"server": server}))
    assert objects["ConfigMap/gitea-config"]["data"].get("GITEA__server__SSH_DOMAIN") == domain


def test_every_target_asks_for_giteas_key_before_the_first_start(render, manifests):
    source = {"name": "gitea-secrets", "key": "SECRET_KEY", "optional": True}
    variables = variables_of(manifests(team("gitea"))["Deployment/gitea"])
    assert variables[KEY] == {"valueFrom": {"secretKeyRef": source}}
    before = "note: before gitea first starts, "
    assert f"{before}create the Secret provisioning/gitea-secrets" in render(team("gitea")).err

    compose = render(team("gitea"), "--target", "compose")
    assert yaml.safe_load(compose.out)["services"]["gitea"]["environment"][KEY] is None
    assert f"{before}set the variable {KEY}" in compose.err

    place = {"binary_path": "/usr/bin/gitea", "data_dir": "/srv/git", "port": 3000}
    unit = render(team("gitea", deployment="local", local_config=place), "--target", "systemd")
    assert f"{before}set `config.security.SECRET_KEY_URI`" in unit.err


@pytest.mark.parametrize(
    "settings",
    [
        {"config": {"security": {"SECRET_KEY": "${secret:KEY}"}}},
        {"config": {"security": {"SECRET_KEY_URI": "file:/run/key"}}},
        {"env": {f"{KEY}__FILE": "/run/key"}},
        {"env": {"SECRET_KEY": "${secret:KEY}"}},
    ],
    ids=str,
)
def test_a_key_of_the_users_own_is_the_only_one(render, settings):
    result = render(team("gitea", **settings))
    assert "optional" not in result.out and "first starts" not in result.err


def test_a_patch_can_give_giteas_key(manifests):
    source = {"valueFrom": {"secretKeyRef": {"name": "vault", "key": "gitea"}}}
    patch = pod_patch(containers=[{"name": "gitea", "env": [{"name": KEY, **source}]}])
    deployment = manifests(team("gitea", k8s_config=patch))["Deployment/gitea"]
    assert variables_of(deployment)[KEY] == source


@pytest.mark.parametrize(
    ("args", "rendered"),
    [
        ([], None),
        (["--verbose"], ["gitea", "web", "--verbose"]),
        (["/usr/local/bin/gitea", "web", "-q"], ["/usr/local/bin/gitea", "web", "-q"]),
    ],
)
def test_flags_follow_gitea_web_and_a_whole_command_stays(render, manifests, args, rendered):
    workspace = team("gitea", args=args)
    assert container_of(manifests(workspace)["Deployment/gitea"]).get("args") == rendered
    project = yaml.safe_load(render(workspace, "--target", "compose").out)
    assert project["services"]["gitea"].get("command") == rendered


@pytest.mark.parametrize(
    ("config", "live", "ready"),
    [
        ({}, "8080/health", "8181/ready"),
        ({"ready": False, "health": ":9000"}, "9000/health", "9000/health"),
        ({"health": None}, "8181/ready", "8181/ready"),
        ({"health": "localhost:8080", "ready": "[::]:9001"}, "9001/ready", "9001/ready"),
        ({"health": False, "ready": ":${secret:PORT}"}, "1053", "1053"),
    ],
)
def test_corednss_probes_ask_only_what_a_node_can_reach(manifests, config, live, ready):
    def asked(probe):
        request = probe.get("httpGet") or probe["tcpSocket"]
        return f"{request['port']}{request.get('path', '')}"

    container = container_of(manifests(team("coredns", config=config))["Deployment/coredns"])
    probes = [container[f"{kind}Probe"] for kind in ("startup", "liveness", "readiness")]
    assert [*map(asked, probes)] == [live, live, ready]


def test_probes_and_the_service_follow_giteas_port_and_protocol(manifests):
    objects = manifests(team("gitea", config={"server": {"HTTP_PORT": 4000, "PROTOCOL": "https"}}))
    request = container_of(objects["Deployment/gitea"])["readinessProbe"]["httpGet"]
    assert (request["port"], request["scheme"]) == (4000, "HTTPS")
    port = objects["Service/gitea"]["spec"]["ports"][0]
    assert (port["name"], port["port"], port["targetPort"]) == ("http", 3000, 4000)


NUMBERS = {
    "workspace.yaml": "mode: multi_user\nservices:\n"
    "  gitea: {config: {shop: {A: 1.10, B: [1.0, 2]}}}\n"
    "  coredns: {config: {chaos: 1.10}}\n"
    "  oci_registry: {config: {log: {fields: {a: 1.10}}}}\n"
    "  orchestrator: {config: {a: [{b: 1.10}]}}\n",
    "workspace.toml": 'mode = "multi_user"\n[services]\n'
    "gitea.config.shop = {A = 1.10, B = [1.0, 2]}\n"
    "coredns.config.chaos = 1.10\n"
    "oci_registry.config.log.fields.a = 1.10\n"
    "orchestrator.config.a = [{b = 1.10}]\n",
    "workspace.ncl": "{ mode = 'multi_user, services = {\n"
    "gitea.config.shop = { A = 1.10, B = [1.0, 1 + 1.0] },\n"
    "coredns.config.chaos = 1.10,\n"
    "oci_registry.config.log.fields.a = 1.10,\n"
    "orchestrator.config.a = [{ b = 1.10 }] } }\n",
}


@pytest.mark.parametrize("format", ["yaml", "json", "toml"])
@pytest.mark.parametrize("name", NUMBERS)
def test_a_number_keeps_its_digits_in_every_config_file(write, run, name, format):
    assert run("render", write(name, NUMBERS[name]), "--out", "out", "--format", format).code == 0
    texts = {path.parent.name: path.read_text() for path in Path("out/services").glob("*/*")}
    assert "A = 1.10\nB = 1.0,2\n" in texts["gitea"]
    assert "chaos 1.10\n" in texts["coredns"]
    assert "a: 1.10\n" in texts["oci-registry"] and "b: 1.10\n" in texts["orchestrator"]
    assert run("render", f"out/config.{format}").out == run("render", name).out


def test_other_spellings_are_kept_where_settings_are_text(write, run):
    config = "{a: {N: 1e3, M: +2, K: .50}}"
    text = f"mode: multi_user\nservices: {{gitea: {{config: {config}}}}}"
    result = run("render", write("workspace.yaml", text), "--set", "services.gitea.config.a.J=2.0")
    for name, value in {"N": "1e3", "M": "+2", "K": ".50", "J": "2.0"}.items():
        assert f"GITEA__a__{name}: '{value}'" in result.out


def test_a_diff_of_objects_sees_a_change_of_digits(write, changes):
    text = "mode: multi_user\nservices: {gitea: {config: {a: {V: %s}}}}"
    found = changes(write("a.yaml", text % "1.1"), write("b.yaml", text % "1.10"), "--rendered")
    assert '"1.10"' in json.dumps(found)


def test_pods_may_ask_a_nodes_own_resolver(manifests):
    security = {"dns_resolvers": ["169.254.20.10", "fd00::/64"]}
    for connections in ("open", "declared"):
        workspace = {"mode": "enterprise", "security": security | {"connections": connections}}
        [rule] = manifests(workspace)["NetworkPolicy/allow-dns"]["spec"]["egress"]
        assert rule["to"][1:] == [
            {"ipBlock": {"cidr": "169.254.20.10/32"}},
            {"ipBlock": {"cidr": "fd00::/64"}},
        ]
        assert rule["ports"] == [{"protocol": one, "port": 53} for one in ("UDP", "TCP")]


@pytest.mark.parametrize("token", ["~/.provisioning/token", "/var/log/provisioning/token"])
def test_compose_hides_no_secret_under_a_tmpfs(render, token):
    workspace = {"mode": "multi_user", "authentication": {"token_config": {"token_path": token}}}
    service = yaml.safe_load(render(workspace, "--target", "compose").out)["services"][
        "orchestrator"
    ]
    in_memory = [one for one in service["volumes"] if one["type"] == "tmpfs"]
    [secret] = service["secrets"]
    assert in_memory
    for one in in_memory:
        assert one["tmpfs"]["mode"] == 0o1777 and not secret["target"].startswith(one["target"])


def test_a_note_says_that_containers_cannot_reach_the_hosts_loopback(render):
    place = {"binary_path": "/usr/bin/web", "data_dir": "~/web", "port": 8080}
    web = {"deployment": "local", "local_config": place}
    result = render({"services": {"custom_services": {"web": web}}}, "--out", "out")
    assert "no container reaches a host's service that is bound to 127.0.0.1: web" in result.err
