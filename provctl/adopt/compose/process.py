"""What a Compose service runs: its image, program, variables, user and limits."""

import os
import re
from fractions import Fraction

from provctl import formats
from provctl.adopt.addresses import mentions
from provctl.adopt.compose.node import LEFT_TO_COMPOSE, Node
from provctl.adopt.compose.service import Service, is_a_secret
from provctl.adopt.compose.variables import Unset, joined, read_raw
from provctl.adopt.draft import Record, part
from provctl.adopt.names import as_text, fits
from provctl.core.data import present, without
from provctl.masking import is_secret_key, literal_secrets
from provctl.plan import quantities
from provctl.plan.secret_references import double_dollars
from provctl.plan.stock import stock


def read_image(service: Service) -> None:
    image, build = service.take("image"), service.take("build")
    text = joined(image.parts())
    if image.is_open():
        # Without a tag or a registry, the rest still names an image for a cluster.
        service.patch["image"] = image.kept()
        text = re.sub("([/:])[/._-]+", r"\1", text).strip("/:@._-")
    if text:
        service.set(("image",), text, image)
    elif image and not build:
        image.refuse("this comes to nothing", "set its variable in .env, beside this file")
    elif not build:
        service.node.refuse(f"{service.name} has neither an `image` nor a `build`")
    if build:
        _read_build(service, build)


def _read_build(service: Service, node: Node) -> None:
    fields, paths = node.fields() if node.is_record else {"context": node}, service.project.paths
    context = fields.pop("context", node["context"]).text() or "."
    build: Record = {"context": paths.written(context)}
    for key in ("dockerfile", "target"):
        if key in fields and (text := fields.pop(key).text()) and text != "Dockerfile":
            build[key] = text
    patch = {key: one.kept() for key, one in fields.items() if one and key != "args"}
    if contexts := node["additional_contexts"].pairs():
        follow = service.project.follow
        patch["additional_contexts"] = {key: follow(one.kept()) for key, one in contexts.items()}
    passed = []
    for name, one in node["args"].pairs().items():
        one = _with_its_value(name, one)
        is_known = one and not any(isinstance(each, Unset) for each in one.parts())
        if is_known and fits("VariableName", name) and not any(literal_secrets({name: one.text()})):
            part(build, "args")[name] = one.text()
        else:
            passed.append(_assignment(name, one))
    service.set(("local_config", "build"), build, node)
    if patch := present(patch | {"args": [*passed]}):
        service.patch["build"] = patch


def read_program(service: Service) -> None:
    for key, field in (("entrypoint", "command"), ("command", "args")):
        node = service.take(key)
        if node.is_list:
            words = [service.with_references(one) for one in node.items()]
        else:
            words = node.words(service.with_references(node))
        if words:
            service.set((field,), words, node)
        elif node:
            service.patch[key] = []  # it clears the image's own
    folder = service.node["working_dir"]
    if folder and fits("AbsolutePath", folder.text()):
        service.set(("working_dir",), service.take("working_dir").text(), folder)


def read_environment(service: Service) -> None:
    for node in service.take("env_file").one_or_more():
        _read_env_file(service, node)
    for name, node in service.take("environment").pairs().items():
        node = _with_its_value(name, node)
        unset = [one for one in node.parts() if isinstance(one, Unset)]
        is_secret = is_secret_key(name)
        if node and fits("VariableName", name) and (is_secret or all(map(is_a_secret, unset))):
            service.set(("env", name), service.with_references(node, is_secret=is_secret), node)
        else:
            service.add_to_patch("environment", _assignment(name, node))
            for one in unset if node else [Unset(name)]:
                service.project.draft.note(LEFT_TO_COMPOSE, one.name)


def _with_its_value(name: str, node: Node) -> Node:
    """A name alone takes its value from the environment."""
    is_set = name in node.reading.variables.values
    return node.holding(f"${{{name}}}") if is_set and not node else node


def _assignment(name: str, node: Node) -> str:
    return f"{name}={node.holding(node.written()).kept()}" if node else name


def _read_env_file(service: Service, node: Node) -> None:
    """It stays a file if provctl reads it as Compose does, and nothing in it needs a reference."""
    paths, text = service.project.paths, (node["path"] if node.is_record else node).text()
    path = paths.absolute(text)
    name = os.path.normpath(os.path.join(os.path.dirname(node.origin.document.source.name), text))
    if not os.path.isfile(path):
        if node["required"] and not node["required"].is_true():
            service.project.draft.note("optional files that are not there, and so left out", text)
        else:
            node.refuse(f"cannot find `{text}`", "make it first", "import.not-found")
        return
    if (form := node["format"].text()) not in ("", "raw"):
        node["format"].expect("`raw`, or left out")
    read = read_raw if form else node.reading.variables.read
    values, document = read(formats.read_source(path, name))
    is_plain = values == document.data and all(fits("VariableName", name) for name in values)
    is_plain = is_plain and not (document.faults or any("${" in one for one in values.values()))
    hosts = service.project.hosts.seen_by(service.name)
    calls = (one for pair in values.items() for one in mentions(*pair, hosts))
    if is_plain and paths.is_near(text) and not (any(literal_secrets({**values})) or any(calls)):
        service.fields.setdefault("env_files", []).append(paths.written(text))
        for name in values:
            service.fields.get("env", {}).pop(name, None)
        return
    service.project.draft.note("copied into `env`", text)
    for name, value in values.items():
        written = Node(node.reading, node.origin._replace(document=document, path=(name,)), value)
        if fits("VariableName", name):
            service.set(("env", name), as_text(value), written)
        else:
            service.add_to_patch("environment", f"{name}={double_dollars(value)}")


def read_security(service: Service) -> None:
    node = service.node["user"]
    text = "" if node.is_open() else node.text()
    ids = ["0" if one == "root" else one for one in text.split(":")]
    if len(ids) < 3 and all(re.fullmatch("[0-9]{1,9}", one) for one in ids):
        service.set(("security",), dict(zip(("user", "group"), map(int, ids), strict=False)), node)
        service.take("user")
    elif node:
        service.project.draft.note("a cluster needs a number for the `user` of", service.key)
    if service.node["read_only"].is_true():
        service.set(("security", "read_only"), True, service.take("read_only"))
    added = [one.text().upper().removeprefix("CAP_") for one in service.node["cap_add"].items()]
    if added and all(fits("Capability", one) for one in added):
        service.set(("security", "capabilities"), added, service.take("cap_add"))
    if (added or service.node["privileged"].is_true()) and not service.node["security_opt"]:
        # Its programs may get their capabilities from their files, which the default forbids.
        service.patch["security_opt"] = None


def read_limits(service: Service) -> None:
    deploy = service.take("deploy")
    rest, limits = deploy.kept() if deploy.fields() else {}, deploy["resources"]["limits"]
    cpus, memory = service.take("cpus"), service.take("mem_limit")
    cpu = _millicores(limits["cpus"] or cpus)
    size = (limits["memory"] or memory).size()
    if cpu or size:
        service.set(("resources",), _amounts(cpu, size), limits or cpus or memory)
    if limits.is_record:
        others = without(rest["resources"]["limits"], [("cpus",), ("memory",)])
        rest["resources"] = present(rest["resources"] | {"limits": others})
    if (count := (deploy["replicas"] or service.node["scale"]).count()) not in (None, 1):
        service.set(("k8s_config", "replicas"), count, deploy)
    if rest := present(rest):
        service.patch["deploy"] = rest


def _millicores(node: Node) -> int | None:
    if not re.fullmatch(r"[0-9]{0,6}\.?[0-9]{1,20}", text := node.text()):
        if text:
            node.expect("a number of CPUs, such as 0.5")
        return None
    return round(Fraction(text) * 1000)


def _amounts(cpu: int | None, memory: int | None) -> Record:
    """The usual request may be above the limit."""
    usual = stock().resources
    amounts = {
        "cpu_limit": quantities.format_cpu(cpu) if cpu else "none",
        "memory_limit": quantities.format_memory(memory) if memory else "none",
    }
    if cpu and cpu < quantities.millicores(usual["cpu_request"]):
        amounts["cpu_request"] = amounts["cpu_limit"]
    if memory and memory < quantities.byte_count(usual["memory_request"]):
        amounts["memory_request"] = amounts["memory_limit"]
    return amounts
