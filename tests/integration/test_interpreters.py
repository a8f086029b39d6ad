"""What provctl writes for other languages, as bash and Node.js read it."""

import json
import os
import shlex
import subprocess
import sys

from tests.integration.servers import require
from tests.schema.export_helpers import TEXTS, patterns


def test_patterns_mean_the_same_in_ecmascript(run, write):
    schema, expected = patterns(run, write)
    script = """
        const [patterns, texts] = JSON.parse(require("fs").readFileSync(0));
        console.log(JSON.stringify(patterns.map(p => texts.map(t => new RegExp(p, "u").test(t)))));
    """
    given = json.dumps([[one["pattern"] for one in schema["properties"].values()], TEXTS])
    node = [require("node"), "-e", script]
    result = subprocess.run(node, input=given, capture_output=True, text=True, check=True)
    assert json.loads(result.stdout) == expected


def test_completion_in_bash(tmp_path):
    program = tmp_path / "provctl"
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m provctl "$@"\n')
    program.chmod(0o755)
    script = """
        eval "$(_PROVCTL_COMPLETE=bash_source provctl)"
        COMP_WORDS=(provctl diff solo ent) COMP_CWORD=3
        _provctl_completion provctl
        echo "${COMPREPLY[@]}"
    """
    env = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run([require("bash"), "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout == "enterprise\n"
