"""Compares two Compose files by what `docker-compose config` makes of them."""

import json
import os
import re
import subprocess

from tests.integration.servers import require

# It stands for every secret, and matches any text.
MARK = "MARKEDSECRET"
# The model spells these out where Compose has defaults, or says them in other keys.
APART = {
    "volumes", "configs", "secrets", "tmpfs", "ports", "expose", "healthcheck", "networks",
    "security_opt", "labels", "restart", "deploy", "mem_limit", "cpus", "user", "cap_add",
}  # fmt: skip


def config(path, **variables):
    command = [
        require("docker-compose"),
        "-f",
        os.path.realpath(path),
        "--profile",
        "*",
        "config",
        "--format=json",
    ]
    environment = {"PATH": os.environ["PATH"], "HOME": "/home/someone", **variables}
    environment["PWD"] = folder = os.path.dirname(os.path.realpath(path))
    done = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def differences(original, rendered):
    """`service.key: (before, after)` for all that the rendered file has otherwise."""
    with open(rendered) as file:
        secrets = re.findall(r"\$\{(\w+):\?\}", file.read())
    before, after = config(original), config(rendered, **dict.fromkeys(secrets, MARK))
    names = {_renamed(name): name for name in before["services"]}
    assert sorted(names) == sorted(after["services"])
    found = {}
    for name, old_name in names.items():
        old, new = _facts(before, old_name), _facts(after, name)
        new["mounts"] = _as_mounted(new["mounts"], old["mounts"])
        for key in old.keys() | new.keys():
            if not _matches(old.get(key), new.get(key)):
                found[f"{name}.{key}"] = old.get(key), new.get(key)
    return found


def _renamed(name):
    return re.sub("^(?=[0-9])", "app-", re.sub("[_.]", "-", name.lower()))


def _matches(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(_matches(old[key], new[key]) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_matches, old, new))
    if isinstance(old, str) and isinstance(new, str):
        return bool(re.fullmatch(re.escape(new).replace(MARK, "(?s:.*)"), old))
    return old == new


def _facts(project, name):
    service = project["services"][name]
    facts = {key: value for key, value in service.items() if key not in APART}
    limits = service.get("deploy", {}).get("resources", {}).get("limits", {})
    labels = service.get("labels", {})
    return facts | {
        "project": project["name"],
        "environment": service.get("environment", {}),
        "depends_on": {_renamed(key): one for key, one in service.get("depends_on", {}).items()},
        "ports": sorted(
            (
                one.get("host_ip", "0.0.0.0"),
                one.get("published", ""),
                one["target"],
                one["protocol"],
            )
            for one in service.get("ports", ())
        ),
        "mounts": _mounts(project, service),
        "networks": {
            key: (project["networks"][key], (one or {}).get("ipv4_address"))
            for key, one in service.get("networks", {}).items()
        },
        "check": _check(service.get("healthcheck")),
        "restart": service.get("restart", "no"),
        "user": service.get("user", "").replace("root", "0"),
        "cap_add": [one.upper().removeprefix("CAP_") for one in service.get("cap_add", ())],
        "labels": {key: text for key, text in labels.items() if key != "provctl.checksum"},
        "memory": limits.get("memory") or service.get("mem_limit"),
        "cpus": limits.get("cpus") or service.get("cpus"),
        "replicas": service.get("deploy", {}).get("replicas"),
    }


def _mounts(project, service):
    found = dict.fromkeys((one.partition(":")[0] for one in service.get("tmpfs", ())), "tmpfs")
    for one in service.get("volumes", ()):
        source = project.get("volumes", {}).get(one.get("source")) or one.get("source") or ""
        source = source.rstrip("/") if isinstance(source, str) else source
        options = {key: text for key, text in one.get("bind", {}).items() if key == "selinux"}
        mount = (one["type"], source, one.get("read_only", False), options)
        found[one["target"].rstrip("/")] = "tmpfs" if one["type"] == "tmpfs" else mount
    for one in service.get("configs", ()):
        declared = project["configs"][one["source"]]
        target = one.get("target", f"/{one['source']}")
        is_file = "file" in declared
        found[target] = ("bind", declared["file"], True, {}) if is_file else declared["content"]
    for one in service.get("secrets", ()):
        found[os.path.join("/run/secrets", one.get("target", one["source"]))] = "secret"
    return found


def _as_mounted(new, old):
    """Files that are copied in count as the mount that they were read from, if they are all there."""
    for target, mount in old.items():
        if mount[0] == "bind" and not isinstance(new.get(target), tuple):
            below = [os.path.join(top, one) for top, _, names in os.walk(mount[1]) for one in names]
            files = {target + path.removeprefix(mount[1]): path for path in below or [mount[1]]}
            if all(new.get(key) == _content(path) for key, path in files.items()):
                new = {key: one for key, one in new.items() if key not in files} | {target: mount}
    return new


def _content(path):
    with open(path, newline="") as file:
        return file.read().replace("$", "$$") or "\n"


def _check(check):
    if not check or "test" not in check:
        return check
    usual = {"interval": "30s", "timeout": "30s", "retries": 3, "start_period": "0s"}
    return usual | check
