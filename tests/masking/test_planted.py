"""A secret is planted anywhere, in sound and broken files of each format, and never printed."""

import json
import os
import random
import re
from pathlib import Path

import pytest
import tomli_w
import yaml

# Any piece of a secret gives it away. The old one is in the rendered folder.
PIECES = re.compile("Zq9|hunter|Xk7|80471")
SECRETS = ["Zq9hunterXk7", "Zq9/hunter+Xk7=", "Zq9#hunter!Xk7", "Zq9:hunter@Xk7", "80471"]
KEYS = ["DB_PASSWORD", "DB_PASS", "SECRET_KEY", "MYSQL_PWD", "apiKey", "AWS_SECRET_ACCESS_KEY"]
TEXTS = [
    "postgres://me:§@db/shop",
    "me:§@tcp(db:3306)/shop",
    "host=db password=§ user=me",
    "Server=db;Pwd=§;",
    "https://acme.dev/?api_key=§&page=1",
    "Authorization: Bearer §",
    "run --token § --quiet",
    '{"user": "me", "password": "§"}',
    'port = 1\npass = "§"\n',
    "db:\n  pass: §\n",
    "-----BEGIN PRIVATE KEY-----\n§\n§\n-----END PRIVATE KEY-----\n",
]
APPS = [
    {"deployment": "k8s", "k8s_config": {"image": "app:1"}},
    {"deployment": "local", "local_config": {"image": "app:1", "port": 80, "data_dir": "/d"}},
    {"deployment": "local", "local_config": {"binary_path": "/a", "port": 80, "data_dir": "/d"}},
]


def planted(rng):
    """A workspace with § for the secret."""
    key, text = rng.choice(KEYS), rng.choice(TEXTS)
    pair = {"name": key, "value": "§"}
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}}
    entries = [*secret.items(), ("stringData", {"user": "someone", "dsn": "§"})]
    config_map = secret | {"kind": "ConfigMap", "data": {"app.conf": text}}
    pod = {"containers": [{"name": "side", "image": "side:1", "env": [pair]}]}
    patch = {"spec": {"template": {"spec": pod}}}
    in_app = [
        {"env": {key: "§"}},
        {"env": {"SETTING": text}},
        {"args": ["--db-password=§", "--quiet"]},
        {"args": ["--db-password", "§", "--quiet"]},
        {"args": [text]},
        {"config": {"db": {key: "§"}}},
        {"config": {"text": text}},
        {"config": {"variables": [pair], "arguments": ["--token", "§"]}},
        {"deployment": "k8s", "k8s_config": {"image": "app:1", "patch": patch}},
        {"command": ["/a", "--token", "§"]},
        {"files": {"/etc/app.conf": {"content": text}}},
        {"init": {"first": {"args": ["--db-password=§"]}}},
        {"sidecars": {"side": {"image": "side:1", "env": {key: "§"}}}},
        {"health_check": {"command": ["/check", text]}},
        {"health_check": {"headers": {"Authorization": "Bearer §"}}},
    ]
    resources = [dict(rng.sample(entries, len(entries))), config_map]
    place = rng.choice(in_app + resources)
    app = rng.choice(APPS) | (place if place in in_app else {})
    app = place if "deployment" in place else app
    workspace = {"name": "acme", "services": {"custom_services": {"app": app}}}
    return workspace | ({"resources": [place]} if place in resources else {})


def as_nickel(value, gap):
    if isinstance(value, dict):
        fields = [f"{key_in_nickel(key)} = {as_nickel(item, gap)}" for key, item in value.items()]
        return "{" + gap + f",{gap}".join(fields) + gap + "}"
    if isinstance(value, list):
        return f"[{', '.join(as_nickel(item, gap) for item in value)}]"
    return f"'{value}" if value in ("k8s", "local") else json.dumps(value)


def key_in_nickel(key):
    return key if key.isidentifier() else json.dumps(key)


WRITERS = {
    "yaml": [
        lambda data: yaml.safe_dump(data, sort_keys=False, width=999),
        lambda data: yaml.safe_dump(data, sort_keys=False, width=999, default_flow_style=True),
    ],
    "json": [json.dumps, lambda data: json.dumps(data, indent=1)],
    "toml": [tomli_w.dumps, lambda data: tomli_w.dumps(data, multiline_strings=True)],
    "ncl": [lambda data: as_nickel(data, " "), lambda data: as_nickel(data, "\n")],
}


def with_secret(workspace, secret):
    return json.loads(json.dumps(workspace, ensure_ascii=False).replace("§", secret))


def broken(rng, text, secret):
    """The text with a slip of the hand near its secret. What marks it as one stays."""
    start = text.index(secret)
    end = start + len(secret)
    line = text.rfind("\n", 0, start) + 1
    after = text.find("\n", end) + 1 or len(text)
    marks = [one.start() for one in re.finditer(r"""[,}\]"']""", text) if one.start() >= end]
    lost = rng.choice(marks[:4] or [len(text)])
    return rng.choice(
        [
            text[:lost] + text[lost + 1 :],
            text[:after] + text[line:],
            text[:line] + rng.choice(["\t", " ", "}", "= "]) + text[line:],
            text[: after - 1] + rng.choice([" }", ": x", ' "', ", oops = 1"]) + text[after - 1 :],
            text[:after],
            re.sub(f"""["']({re.escape(secret)})["']""", r"\1", text) + "]",
        ]
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROVCTL_EXAMPLES", "8"))))
def test_no_command_prints_it(write, run, seed):
    rng = random.Random(seed)
    format = list(WRITERS)[seed % len(WRITERS)]
    workspace, secret, name = planted(rng), rng.choice(SECRETS), f"new/workspace.{format}"
    text = rng.choice(WRITERS[format])(with_secret(workspace, secret))
    output = ["--out", "out", "--format", rng.choice(["yaml", "json"])]

    def printed(*arguments):
        code, out, err = run(*arguments)
        assert not PIECES.search(out + err), f"{Path(name).read_text()}\n{out}{err}"
        assert code in (0, 1), err
        return out + err

    write(name, text)
    write("old/workspace.json", json.dumps(with_secret(workspace, f"{secret}0")))
    printed("render", "old", *output)
    assert any(PIECES.search(path.read_text()) for path in Path("out").glob("config.*"))
    assert "********" in printed("render", "new", *output, "--check")
    assert "********" in printed("diff", "old", "new", "--format", rng.choice(["text", "json"]))
    assert "********" in printed("explain", ".", "new")
    reports = ["text", "json", "sarif", "github"]
    assert "literal-secret" in printed("validate", "new", "--report", rng.choice(reports))
    for report in reports:
        write(name, broken(rng, text, secret))
        printed("validate", "new", "--report", report)
