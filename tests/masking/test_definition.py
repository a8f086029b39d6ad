"""The rule, under provctl and under the reference Nickel, and the masker agree on each case."""

import json
from pathlib import Path

import pytest
import yaml

import provctl
from provctl import formats
from provctl.core.source import Source
from provctl.masking import MASK, MaskedSource, literal_secrets, mask_data
from tests.rules.support import ROOT, reference

STATED = yaml.safe_load(Path(__file__).with_name("definition.yaml").read_text())
SECRET = STATED["secret"] + [{key: "hunter2"} for key in STATED["secret_keys"].split()]
QUIET = STATED["quiet"] + [{key: "hunter2"} for key in STATED["other_keys"].split()]
CASES = SECRET + QUIET


def as_data(case):
    return formats.read(Source("a.json", json.dumps(case)), "json")[0].data


def shows_a_secret(text):
    return "hunter2" in text or "4711" in text


def test_the_masker_hides_each_secret_and_nothing_else():
    assert [case for case in SECRET if shows_a_secret(str(mask_data(as_data(case))))] == []
    assert [case for case in QUIET if mask_data(case) != case or any(literal_secrets(case))] == []


@pytest.mark.parametrize("evaluator", ["provctl", "nickel"])
def test_the_rule_finds_the_same(write, evaluator):
    program = f"""
        let {{ each_scalar, secrets_in }} = import "{ROOT}/contracts/rules/literal_secrets.ncl" in
        let rec flat = fun x => if std.is_array x then std.array.flat_map flat x else [x] in
        std.deserialize 'Json {json.dumps(json.dumps(CASES))}
        |> std.array.map (fun case => flat (each_scalar (fun _ => secrets_in) [0] case))
    """
    is_ours = evaluator == "provctl"
    found = provctl.evaluate(program) if is_ours else reference(program)
    verdicts = list(zip(CASES, found, strict=True))
    assert [case for case, words in verdicts if len(words) != (case in SECRET)] == []
    assert not shows_a_secret(str(found))


@pytest.mark.parametrize("format", ["yaml", "json", "toml"])
def test_each_secret_is_hidden_in_source_text_too(format):
    shown = []
    for case in SECRET:
        text = formats.write({"a": as_data(case)}, format)
        shown.append(MaskedSource(Source(f"a.{format}", text)).show(0, len(text)))
    assert [text for text in shown if shows_a_secret(text)] == []


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("DB_PASSWORD=a=b", "DB_PASSWORD=#"),
        ("password=abc host=db", "password=# host=db"),
        ("Password=a bc;User Id=me", "Password=#;User Id=me"),
        ("https://a.dev/?token=abc&page=2", "https://a.dev/?token=#&page=2"),
        ("pg://me:p@ss@db/shop", "pg://me:#@db/shop"),
        ("run --token abc --port 1", "run --token # --port 1"),
    ],
)
def test_of_a_longer_text_only_the_secret_is_masked(text, masked):
    assert mask_data(text) == masked.replace("#", MASK)


def test_a_value_is_masked_by_where_it_stands():
    assert mask_data("abc", ("env", "TOKEN")) == MASK
    assert mask_data("abc", ("token", "path")) == "abc"
    assert mask_data("web/key", ("files", "/run/key", "secret")) == "web/key"


def test_the_rules_read_each_field_that_holds_free_text():
    def findings(rule, text):
        container = {
            "env": {"A": text},
            "command": [text],
            "args": [text],
            "health_check": {"command": [text], "endpoint": text},
            "files": {"/a": {"content": f"port=1\n{text}\n"}, "/b": {"secret": "web/key"}},
        }
        service = container | {
            "init": {"a": container},
            "sidecars": {"a": container},
            "config": {"a": text},
            "local_config": {"patch": {"a": text}, "build": {"args": {"A": text}}},
            "k8s_config": {"patch": {"a": text}, "patches": {"Service": {"a": text}}},
        }
        found = reference(f"""
            let rec flat = fun x => if std.is_array x then std.array.flat_map flat x else [x] in
            std.deserialize 'Json {json.dumps(json.dumps(service))}
            |> (import "contracts/rules/secrets.ncl").{rule}.check_service ["services", "web"] |> flat
        """)
        return {".".join(map(str, one["paths"][0][2:])): one["help"] for one in found}

    def in_each_container(*paths):
        return {prefix + path for prefix in ("", "init.a.", "sidecars.a.") for path in paths}

    resolved = in_each_container("env.A", "command.0", "args.0") | {"config.a"}
    plain = in_each_container("files./a.content") | {
        "health_check.command.0",
        "health_check.endpoint",
    }
    plain |= {"local_config.patch.a", "local_config.build.args.A"}
    plain |= {"k8s_config.patch.a", "k8s_config.patches.Service.a"}
    assert findings("literal-secret", "DB_PASS=hunter2").keys() == resolved | plain
    assert findings("secret-reference", "${secret:a/b/c}").keys() == resolved | plain
    unread = findings("secret-reference", "DB_PASS=${secret:A}")
    assert unread.keys() == plain and "`secret: " in unread["files./a.content"]
