"""Asks whichever provctl is importable what it offers and what it renders.

It runs in the release as well as in today's code, so it uses nothing but the public names and
`provctl.cli.run`. As a script, it writes the release's answers into the current folder.
"""

import gc
import inspect
import io
import json
import re
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import click
import yaml

import provctl
import provctl.cli

MODES = ["solo", "multi_user", "cicd", "enterprise"]
SAMPLE = "examples/team/production"
REPLICAS = "services.custom_services.billing.k8s_config.replicas"
# The release's examples have no program for systemd to start.
LOCAL = """\
services:
  orchestrator:
    deployment: local
    local_config: {binary_path: /opt/orchestrator, data_dir: /var/lib/orchestrator, port: 9090}
    env: {TOKEN: "${secret:TOKEN}"}
  gitea:
    deployment: local
    local_config: {binary_path: /opt/gitea, data_dir: ~/gitea, port: 3000}
"""
FAULTY = {
    "faulty/base.yaml": "mode: enterprise\nsecurity: {audit_loging: true}\n",
    "faulty/workspace.yaml": "extends: [base.yaml]\nname: a\nname: b\n",
    "broken/workspace.yaml": "mode: enterprise\nworkspaces: {isolation: user}\nsecurity: {a: 1}\n",
}


def run(*arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        code = provctl.cli.run(arguments)
    return code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()


def command_group():
    with mock.patch.object(click.Command, "main", autospec=True, return_value=0) as main:
        run("--help")
    return main.call_args.args[0]


def commands(command=None, name="provctl"):
    command = command or command_group()
    yield name
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        spellings = [*each.opts, *each.secondary_opts]
        for flag in [f"argument {arguments.index(each)}"] if each in arguments else spellings:
            yield f"{name} {flag}"
            count = 0 if getattr(each, "is_flag", False) else each.nargs
            yield f"{name} {flag} takes {count}"
            yield from [f"{name} {flag} takes 1"] if count == -1 else []
            yield from [f"{name} {flag} may be repeated"] * each.multiple
            yield from [f"{name} {flag} may be left out"] * (not each.required)
            yield from (f"{name} {flag} {one}" for one in getattr(each.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from commands(command.get_command(context, child), f"{name} {child}")


def parameters(name, function):
    signature = inspect.signature(function)
    if any(each.kind == each.VAR_KEYWORD for each in signature.parameters.values()):
        return  # it does not say what it takes
    for index, each in enumerate(signature.parameters.values()):
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{name}({each.name}) at {index}"
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{name}({each.name}) by name"
        if each.default is not each.empty:
            yield f"{name}({each.name}) = {each.default!r}"
    # A new parameter without a default would break every call.
    needed = [each for each in signature.parameters.values() if each.default is each.empty]
    needed = [each for each in needed if each.kind != each.VAR_POSITIONAL]
    yield from (f"{name}() needs no more than {count}" for count in range(len(needed), 20))


def attributes(name, value):
    for attribute in dir(value):
        if not attribute.startswith("_"):
            yield f"{name}.{attribute}"
            if inspect.isfunction(method := getattr(type(value), attribute, None)):
                yield from parameters(f"{name}.{attribute}", method)


def python_api():
    workspace = provctl.load(SAMPLE)
    explanation = workspace.explain(REPLICAS)
    faults = provctl.validate(["faulty", "broken"])
    values = [workspace, explanation, explanation.origin, faults[0], provctl.ProvctlError(*faults)]
    for name in provctl.__all__:
        yield name
        value = getattr(provctl, name)
        if inspect.isclass(value):
            yield from attributes(name, next(one for one in values if isinstance(one, value)))
        # Only `load` can make a `Workspace`.
        if callable(value) and value is not provctl.Workspace:
            yield from parameters(name, value)
    related = next(place for fault in faults for place in fault.related)
    # What every tuple has is not provctl's to keep.
    yield from (f"related.{name}" for name in set(dir(related)) - set(dir(())) if name[0] != "_")


def fields(path, value):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from fields(f"{path}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from fields(f"{path}[]", item)


def report_fields():
    for command in (
        "validate faulty broken --report json",
        "validate faulty broken --report sarif",
        f"explain {REPLICAS} {SAMPLE} --format json",
        f"diff examples/team/staging {SAMPLE} --format json",
        "diff enterprise solo --format json",
    ):
        words = command.split()
        report = json.loads(run(*words)[1])
        for change in report.get("changes", ()):
            change.update(old=None, new=None)  # these are the user's data
        yield from fields(f"{words[0]} {words[-1]}: ", report)


def nickel_files(root):
    """Each shipped file, and whether its names are public.

    They are unless it says "Internal", or is one part of rules.ncl, which has all their ids.
    """
    for path in sorted([*root.glob("contracts/**/*.ncl"), *root.glob("modes/**/*.ncl")]):
        is_internal = path.read_text().startswith("# Internal.") or "rules" in path.parts[-3:]
        yield path.relative_to(root).as_posix(), not is_internal


def exports(files):
    names = "fun it => if std.is_record it then std.record.fields_with_opts it else []"
    rows = [f'"{path}" = names (import "provctl/{path}")' for path, _ in files]
    found = provctl.evaluate(f"let names = {names} in {{ {', '.join(rows)} }}")
    for path, is_public in files:
        yield path
        yield from (f"{path}:{name}" for name in found[path] if is_public)


def rule_ids():
    return provctl.evaluate('std.record.fields (import "provctl/contracts/rules.ncl")')


def codes(root):
    text = "".join(path.read_text() for path in root.glob("docs/*.md"))
    families = "contract|merge|rule|input|import|syntax|type|eval|export|limit|internal"
    rows = re.findall(r"(?m)^\|([^|]*)\|", text)
    return re.findall(rf"`((?:{families})\.[a-z-]+)`", " ".join(rows))


def hook_ids(root):
    return [hook["id"] for hook in yaml.safe_load((root / ".pre-commit-hooks.yaml").read_text())]


# Each gives a set of facts, from the root of the source and the release's Nickel files.
SURFACES = {
    "commands": lambda root, files: commands(),
    "python": lambda root, files: python_api(),
    "reports": lambda root, files: report_fields(),
    "contracts": lambda root, files: exports(files),
    "rules": lambda root, files: rule_ids(),
    "codes": lambda root, files: codes(root),
    "hooks": lambda root, files: hook_ids(root),
}


def choices(command, flag):
    [option] = [one for one in command_group().commands[command].params if flag in one.opts]
    return option.type.choices


def workspaces(mode):
    """Gives what users have stored for a mode, each with the targets to print."""
    targets = choices("render", "--target")
    for path in sorted(Path("examples").rglob("workspace.*")):
        yield path.parent.as_posix(), ["kubernetes", "compose"]
    for format in choices("init", "--format"):
        folder = f"init/{mode}/{format}"
        assert run("init", folder, "--mode", mode, "--format", format)[0] == 0
        yield folder, targets if format == "yaml" else []
    yield "local", ["systemd"]


def renderings(mode):
    """The folders that `render` writes, with each target that applies, and what it prints."""
    printed, folders = [], []
    for workspace, targets in workspaces(mode):
        command, folder = ["render", workspace, "--mode", mode], f"out/{mode}/{workspace}"
        if run(*command, "--out", folder)[0] == 0:
            folders.append((command, folder))
            for target in targets:
                code, out, _ = run(*command, "--target", target)
                printed += [([*command, "--target", target], out)] * (code == 0)
    return {"printed": printed, "folders": folders}


def record(root):
    for name, text in {"local/workspace.yaml": LOCAL, **FAULTY}.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    files = list(nickel_files(root))
    return {
        "package": provctl.__file__,
        "files": files,
        "surfaces": {name: sorted(set(facts(root, files))) for name, facts in SURFACES.items()},
        "modes": {mode: renderings(mode) for mode in MODES},
    }


if __name__ == "__main__":
    gc.set_threshold(200_000, 20, 50)
    Path("record.json").write_text(json.dumps(record(Path("../source"))))
