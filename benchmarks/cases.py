"""The rows of the comparison: each writes its inputs, and gives one command for each tool."""

import re
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import inputs, plain_contracts
from provctl.core import shipped

PROVCTL = str(Path(sys.executable).with_name("provctl"))
_HERE = Path(__file__).parent
_RUN_NICKEL = "import nickel; print(nickel.run(open('main.ncl').read(), import_paths=['.']))"
_NICKEL = [sys.executable, "-c", _RUN_NICKEL]


class Case(NamedTuple):
    folder: Path
    commands: dict[str, list[str]]
    has_value: bool = False


Builder = Callable[[Path, bool], Case]


def all_cases(contracts: Path | None) -> dict[str, Builder]:
    programs = sorted((_HERE / "programs").glob("*.ncl"))
    return {
        "One 90-line file": partial(against_contract, contracts, 1, 1),
        "1,000 files": partial(against_contract, contracts, 1000, 1),
        "One file of 5,000 services": partial(against_contract, contracts, 1, 5000),
        "1,000 workspaces": partial(workspaces, 1000),
        **{f"`eval`: {path.stem}": partial(evaluation, path) for path in programs},
        "1,000 Deployments": partial(deployments, 1000),
    }


def against_contract(
    contracts: Path | None, files: int, services: int, folder: Path, faulty: bool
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
    _write_check(folder, '(import "lenient.ncl").ExecutionMode', names)
    commands = {
        "provctl": [PROVCTL, "validate", "--contract", "contracts.ncl:ExecutionMode", *names],
        "nickel": _NICKEL,
    }
    if shutil.which("cue"):
        commands["cue"] = ["cue", "vet", "-c", "-d", "#ExecutionMode", "contracts.cue", *names]
    return Case(folder, commands)


def workspaces(count: int, folder: Path, faulty: bool) -> Case:
    inputs.save(folder / "teams/base.yaml", inputs.BASE)
    for n in range(count):
        document = inputs.workspace(n, faulty=faulty and n == 0)
        inputs.save(folder / f"teams/{n}/workspace.yaml", document)
    for name in ("contracts", "modes"):
        shutil.copytree(shipped.path(name), folder / name)
    for contract in (folder / "contracts").glob("*.ncl"):
        contract.write_text(_with_string_enums(contract.read_text()))
    shutil.copy(_HERE / "layered.ncl", folder)
    imports = ",\n".join(f'import "teams/{n}/workspace.yaml"' for n in range(count))
    (folder / "main.ncl").write_text(f'(import "layered.ncl") [{imports}]')
    return Case(folder, {"provctl": [PROVCTL, "validate", "teams"], "nickel": _NICKEL})


def evaluation(program: Path, folder: Path, faulty: bool) -> Case:
    text = program.read_text()
    (folder / "main.ncl").write_text(f"({text}) | Bool" if faulty else text)
    return Case(folder, {"provctl": [PROVCTL, "eval", "main.ncl"], "nickel": _NICKEL}, True)


def deployments(count: int, folder: Path, faulty: bool) -> Case:
    names = [
        inputs.save(folder / f"{n}.yaml", inputs.deployment(n, faulty=faulty and n == count - 1))
        for n in range(count)
    ]
    _write_check(folder, f'import "{shipped.path("contracts/catalog/kubernetes.ncl")}"', names)
    command = [PROVCTL, "validate", "--contract", "kubernetes", *names]
    return Case(folder, {"provctl": command, "nickel": _NICKEL})


def _with_string_enums(contracts: str) -> str:
    """Nickel takes a string for an enum only when it is told to."""
    enum = r"\[\|[^]]*\|\]"
    contracts = re.sub(rf"\|(\s+{enum})", r"| std.enum.TagOrString |\1", contracts)
    return re.sub(rf"=\s+({enum})", r"= std.contract.all_of [std.enum.TagOrString, \1]", contracts)


def _write_check(folder: Path, contract: str, names: list[str]) -> None:
    """One program for all the files, which checks each in full and prints nothing of it."""
    checks = ",\n".join(f'(import "{name}") | Contract' for name in names)
    (folder / "main.ncl").write_text(f"let Contract = {contract} in std.deep_seq [{checks}] true")
