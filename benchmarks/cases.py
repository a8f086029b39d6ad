"""The rows of the comparison: each writes its inputs, and gives provctl's command and its rivals'.

With `faulty`, the inputs have one fault more or less, so that every exit code must change.
"""

import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import inputs, plain_contracts
from benchmarks.timing import run
from benchmarks.tools import NICKEL, Tools

_PROGRAMS = Path(__file__).parent / "programs"
_WORKFLOW_SCHEMA = "check_jsonschema/builtin_schemas/vendor/github-workflows.json"
_WARM_CALLS = """
import gc, statistics, sys, timeit, provctl
if provctl.validate("teams"):
    sys.exit(1)
times = timeit.repeat(lambda: provctl.validate("teams"), gc.enable, number=1, repeat=15)
print(statistics.median(times))
"""


class Case(NamedTuple):
    """`commands` has provctl's first, and the bound is on its ratio to the second."""

    commands: dict[str, list[str]]
    code: int = 0  # with which each exits, unless the inputs are `faulty`
    has_value: bool = False  # all print the same
    times_itself: bool = False  # each prints its seconds


class Row(NamedTuple):
    name: str
    build: Callable[[Tools, Path, bool], Case]
    bound: float | None = None


def rows(contracts: Path | None) -> list[Row]:
    parts = [path for path in sorted(_PROGRAMS.glob("*.ncl")) if path.stem != "mixed"]
    plain = partial(against_contract, contracts)
    return [
        Row("`validate`, 1,000 workspaces", partial(workspaces, "validate teams", 1000, 1), 0.6),
        Row("`render`, 2,000 services", partial(workspaces, "render teams/0", 1, 2000), 0.6),
        Row("`validate`, 2,000 faults", partial(faults, 2000), 0.5),
        Row("A warm `provctl.validate`", warm_call, 0.25),
        Row("`validate`, one workspace", partial(workspaces, "validate teams/0", 1, 1), 1.4),
        Row("`--contract kubernetes`, 1,000 Deployments", partial(deployments, 1000), 2.5),
        Row("`render --all`, 50 environments", partial(environments, 50), 0.75),
        Row("`--contract`, one file", partial(plain, 1, 1), 3),
        Row("`--contract`, 1,000 files", partial(plain, 1000, 1), 0.5),
        Row("`--contract`, 5,000 services", partial(plain, 1, 5000), 0.6),
        Row("`eval`, a mixed program", partial(evaluation, "mixed.ncl"), 0.7),
        *(Row(f"`eval`, its {path.stem}", partial(evaluation, path.name)) for path in parts),
        Row("JSON Schema, one workflow", partial(workflows, 1)),
        Row("JSON Schema, 1,000 workflows", partial(workflows, 1000)),
    ]


def _beside_release(tools: Tools, *arguments: str) -> dict[str, list[str]]:
    return {
        "provctl": tools.provctl.command(*arguments),
        "the release": tools.release.command(*arguments),
    }


def workspaces(
    arguments: str, count: int, services: int, tools: Tools, folder: Path, faulty: bool
) -> Case:
    inputs.save_teams(
        folder, [inputs.workspace(n, services, faulty=faulty and n == 0) for n in range(count)]
    )
    return Case(_beside_release(tools, *arguments.split()))


def faults(count: int, tools: Tools, folder: Path, faulty: bool) -> Case:
    document = inputs.workspace(0, count)
    inputs.save_teams(folder, [document if faulty else inputs.with_faults(document)])
    return Case(_beside_release(tools, "validate", "teams/0"), code=1)


def warm_call(tools: Tools, folder: Path, faulty: bool) -> Case:
    inputs.save_teams(folder, [inputs.workspace(0, 1, faulty=faulty)])
    commands = {
        "provctl": tools.provctl.python("-c", _WARM_CALLS),
        "the release": tools.release.python("-c", _WARM_CALLS),
    }
    return Case(commands, times_itself=True)


def deployments(count: int, tools: Tools, folder: Path, faulty: bool) -> Case:
    names = [
        inputs.save(folder / f"{n}.yaml", inputs.deployment(n, faulty=faulty and n == count - 1))
        for n in range(count)
    ]
    return Case(_beside_release(tools, "validate", "--contract", "kubernetes", *names))


def environments(count: int, tools: Tools, folder: Path, faulty: bool) -> Case:
    """kustomize builds what provctl has rendered, so both give the same objects."""
    inputs.save_teams(folder, [inputs.environment(n) for n in range(count)], inputs.app(5))
    render = tools.provctl.command("render", "teams", "--all", "--target", "kubernetes", "--out")
    run([*render, "built"], folder)
    if faulty:
        for path in ("teams/0/workspace.yaml", "built/0/kustomization.yaml"):
            (folder / path).write_text("resources: [1]\n")
    # Every run writes all its files.
    commands = {"provctl": ["sh", "-c", '"$@" "$(mktemp -d out.XXXXXX)"', "sh", *render]}
    if shutil.which("kustomize"):
        build = "ls -d built/*/ | xargs -P 2 -n 1 kustomize build || exit 1"
        commands["kustomize"] = ["sh", "-c", build]
    return Case(commands)


def against_contract(
    contracts: Path | None, files: int, services: int, tools: Tools, folder: Path, faulty: bool
) -> Case:
    nickel, cue = plain_contracts.sources()
    nickel = contracts.read_text() if contracts else nickel
    (folder / "contracts.ncl").write_text(nickel)
    (folder / "lenient.ncl").write_text(_with_string_enums(nickel))
    (folder / "contracts.cue").write_text(cue)
    names = [
        inputs.save(
            folder / f"{n}.yaml",
            inputs.execution_mode(n, services, faulty=faulty and n == files - 1),
        )
        for n in range(files)
    ]
    # One program for all the files, which checks each in full and prints nothing of it.
    checks = ",\n".join(f'(import "{name}") | Contract' for name in names)
    (folder / "main.ncl").write_text(
        f'let Contract = (import "lenient.ncl").ExecutionMode in std.deep_seq [{checks}] true'
    )
    ours = tools.provctl.command("validate", "--contract", "contracts.ncl:ExecutionMode", *names)
    commands = {"provctl": ours, "py-nickel": NICKEL}
    if shutil.which("cue"):
        commands["CUE"] = ["cue", "vet", "-c", "-d", "#ExecutionMode", "contracts.cue", *names]
    return Case(commands)


def evaluation(name: str, tools: Tools, folder: Path, faulty: bool) -> Case:
    shutil.copytree(_PROGRAMS, folder, dirs_exist_ok=True)
    (folder / "main.ncl").write_text(f'(import "{name}"){" | Bool" * faulty}')
    commands = {"provctl": tools.provctl.command("eval", "main.ncl"), "py-nickel": NICKEL}
    return Case(commands, has_value=True)


def workflows(count: int, tools: Tools, folder: Path, faulty: bool) -> Case:
    """Both read the schema of GitHub's workflows that comes with check-jsonschema."""
    shutil.copy(tools.check_jsonschema.folder / _WORKFLOW_SCHEMA, folder / "schema.json")
    names = [
        inputs.save(folder / f"{n}.yaml", inputs.workflow(n, faulty=faulty and n == count - 1))
        for n in range(count)
    ]
    theirs = tools.check_jsonschema.command("--schemafile", "schema.json", *names)
    ours = tools.provctl.command("validate", "--contract", "schema.json", *names)
    return Case({"provctl": ours, "check-jsonschema": theirs})


def _with_string_enums(contracts: str) -> str:
    """Nickel takes a string for an enum only when it is told to."""
    enum = r"\[\|[^]]*\|\]"
    contracts = re.sub(rf"\|(\s+{enum})", r"| std.enum.TagOrString |\1", contracts)
    return re.sub(rf"=\s+({enum})", r"= std.contract.all_of [std.enum.TagOrString, \1]", contracts)
