"""However a real workspace is damaged, the answer is a verdict and never a crash."""

import os
import re
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import provctl
from tests.support import ROOT

FILES = [
    "base.yaml",
    "policy.ncl",
    "dev/workspace.yaml",
    "staging/workspace.toml",
    "production/workspace.ncl",
]
WORDS = [
    *("", "null", "~", "[]", "{}", "[null]", "true", "-1", "0.5", "1e400", "0640", '""', "'k8s"),
    *("services", "modes", "extends", "policies", "mode", "waive", "resources", "config", "patch"),
    *("*x", "!t x", "<<", "| force", "| optional", "(fun x => x)", "\n", "\0", "é", "${secret:}"),
    *(
        "mode_name",
        "x-a",
        "solo",
        "env",
        "args",
        "k8s_config",
        "kind",
        "apiVersion",
        "path",
        "until",
    ),
    *(
        "&a",
        "---",
        ".inf",
        "[[]]",
        "{a: null}",
        "{a = null}",
        "0022",
        "2031-04-09",
        '"a.b[0]"',
        "1/3",
    ),
    *(
        "| default",
        "| not_exported",
        "| Number",
        "('A 1)",
        "(1/0)",
        "std",
        '"\\u0000"',
        '"\\n"',
        '"%"',
    ),
]


@pytest.mark.parametrize("name", FILES)
@settings(
    max_examples=int(os.environ.get("PROVCTL_EXAMPLES", "12")),
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(data=st.data())
def test_a_mutated_file_gives_no_internal_error(tmp_path, run, name, data):
    shutil.copytree(ROOT / "examples/team", tmp_path, dirs_exist_ok=True)
    original = re.sub(r"(?m)^\s*#.*\n", "", (tmp_path / name).read_text())
    tokens = re.findall(r'"[^"\n]*"|[\w./\'-]+|\s+|.', original)
    places = [index for index, token in enumerate(tokens) if not token.isspace()]
    for place in data.draw(st.lists(st.sampled_from(places), min_size=1, max_size=2)):
        tokens[place] = data.draw(st.sampled_from(WORDS) | st.sampled_from(tokens))
    (tmp_path / name).write_text("".join(tokens))
    folder = tmp_path / (name.rpartition("/")[0] or "production")
    code, _, err = run("validate", folder)
    assert code in (0, 1), err
    if code == 0:
        assert provctl.render(folder), "what passes, renders"
