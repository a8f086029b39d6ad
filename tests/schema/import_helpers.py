"""Asks provctl and the reference Nickel what they make of a contract and some data."""

import json
import tempfile
from pathlib import Path

import nickel
from ruamel.yaml import YAML

from provctl.core import shipped


def faults(run, contract, path):
    """The diagnostics of `validate --contract`, as the JSON report has them."""
    result = run("validate", "--report", "json", "--contract", contract, path)
    assert result.code in (0, 1), result.err
    return json.loads(result.out)["diagnostics"]


def documents_of(path):
    return list(YAML(typ="safe", pure=True).load_all(path.read_text(encoding="utf-8")))


def reference_accepts(source, values):
    """Whether the contract takes all the values. It is an error if the source is at fault."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "provctl").symlink_to(Path(shipped.path("contracts")).parent)
        Path(folder, "contract.ncl").write_text(source, encoding="utf-8")
        Path(folder, "values.json").write_text(json.dumps(values))
        program = '(import "values.json") | Array (import "contract.ncl")'
        try:
            nickel.run(program, import_paths=[folder])
        except nickel.NickelException as error:
            if "contract broken" in str(error) or "missing definition" in str(error):
                return False
            raise
        return True
