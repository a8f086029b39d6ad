"""Makes typos in the examples, and has `--fix` take them out again."""

import json
import os
import random
import re
import shutil
import string
from pathlib import Path

import pytest
import yaml

import provctl
from provctl.check.rule_memory import RuleMemory
from tests.support import ROOT

EXAMPLES = int(os.environ.get("PROVCTL_EXAMPLES", 20))
# The file to spoil, and a workspace that has it.
FILES = {
    "yaml": ("dev/workspace.yaml", "dev"),
    "base": ("base.yaml", "dev"),
    "toml": ("staging/workspace.toml", "staging"),
    "json": ("json/workspace.json", "json"),
    "nickel": ("production/workspace.ncl", "production"),
}
SAVED_AS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]
KEY = (
    r'(?<![\w./@$-])(?:[a-z]\w+\.)*(?:[a-z]\w+)(?="?(?:: |:\n| = |\]\]?\n|\.["a-z]+\S*(?: =|\]\n)))'
)
VALUE = r"""(?<=[ "'/\[])(?:solo|multi_user|enterprise|local|remote|k8s|Always|NetworkPolicy|pinned-image|base\.yaml|policy\.ncl)(?=["\],}:\n])"""
# The team's own names. Nothing can know how those are spelt.
OWN = {"billing", "database", "currency", "invoice_day", "pool_size", "app", "kubernetes", "acme"}


def slip(word, rng):
    at, letter = rng.randrange(len(word) - 1), rng.choice(string.ascii_lowercase)
    head, first, second, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    return rng.choice(
        [
            head + second + tail,
            head + second + first + tail,
            head + first + first + second + tail,
            head + first + letter + second + tail,
            head + letter + second + tail,
            word.capitalize(),
            word.upper(),
            word.replace("_", "-"),
        ]
    )


def typos(text, rng):
    """For each place where a typo can be noticed: its start, its end and a typo."""
    text = re.sub(r"(?m)#.*|^x-.*(?:\n .*)*", lambda found: " " * len(found[0]), text)
    words = [
        (found.start() + part.start(), part[0])
        for found in re.finditer(KEY, text)
        for part in re.finditer(r"\w+", found[0])
    ]
    words += [(found.start(), found[0]) for found in re.finditer(VALUE, text)]
    yield from [(at, at + len(word), slip(word, rng)) for at, word in words if word not in OWN]
    for found in re.finditer(r'(?:port|replicas|seconds)"? ?[:=] (\d+)', text):
        yield *found.span(1), f'"{found[1]}"'
    for found in re.finditer(r"\d([MG])(i)\b", text):
        yield *found.span(2), rng.choice(["B", "iB", "b"])


@pytest.fixture
def team(write, tmp_path):
    shutil.copytree(ROOT / "examples/team", tmp_path, dirs_exist_ok=True)
    data = yaml.safe_load(Path("dev/workspace.yaml").read_text()) | {"name": "😀 acme"}
    write("json/workspace.json", json.dumps(data, indent=1, ensure_ascii=False) + "\n")
    with RuleMemory().in_use():  # the same few configs are judged hundreds of times
        yield


@pytest.mark.parametrize("kind", FILES)
def test_typos_are_taken_out_and_nothing_else_changes(kind, team, run):
    path, workspace = Path(FILES[kind][0]), FILES[kind][1]
    text, config, rng = path.read_text(), provctl.load(workspace).data, random.Random(kind)
    missed = []
    for _ in range(EXAMPLES):
        start, end, typo = rng.choice(
            [one for one in typos(text, rng) if text[one[0] : one[1]] != one[2]]
        )
        encoding, line_end = rng.choice(SAVED_AS), rng.choice(["\n", "\r\n"])
        sound, spoilt = (
            one.replace("\n", line_end).encode(encoding)
            for one in (text, text[:start] + typo + text[end:])
        )
        path.write_bytes(spoilt)
        is_valid = run("validate", "--fix", workspace).code == 0
        fixed = path.read_bytes()
        assert fixed in (sound, spoilt), typo
        if not is_valid or provctl.load(workspace).data != config:
            missed.append(f"{text[start:end]}>{typo}")
        assert run("validate", "--diff", workspace).out == ""
    assert len(missed) <= EXAMPLES / 10, missed
