import json
import os
import subprocess
from pathlib import Path

import pytest

import provctl
from provctl.core.fixes import applied

CONTRACT = """
let { Choice, Secret, .. } = import "provctl/contracts/lib.ncl" in
let values = import "provctl/contracts/values.ncl" in
{
  name | String | optional,
  replicas | Number | optional,
  enabled | Bool | optional,
  level | [| 'debug, 'info |] | optional,
  protocol | Choice ["tcp", "udp", "on", "a.b"] | optional,
  memory | values.Memory | optional,
  host | values.HostName | optional,
  cpu | values.Cpu | optional,
  args | Array String | optional,
  max_item_size | Number | optional,
  size_gb | Number | optional,
  zone1 | Number | optional,
  pin | Secret | optional,
  "acme.dev/team" | String | optional,
  limits | { depth | Number | optional, width | Number | optional } | optional,
  extra | { title | String, .. } | optional,
}
"""
MENDED = [
    ("yaml", "replcas: 1  # replcas", "replicas: 1  # replcas"),
    ("yaml", "{'Replicas': \"3\", name: 1.10}", "{'replicas': 3, name: \"1.10\"}"),
    ("yaml", "enabled: yes", "enabled: true"),
    ("yaml", "enabled: 'flase'", "enabled: false"),
    ("yaml", "{name: 😀, level: &x INFO}", "{name: 😀, level: &x info}"),
    ("yaml", "protocol: ON", 'protocol: "on"'),
    ("yaml", "memory: 512MB\ncpu: 500M", "memory: 512Mi\ncpu: 500m"),
    ("yaml", "host: Git.acme.dev", "host: git.acme.dev"),
    ("yaml", "args: --verbose", "args: [--verbose]"),
    ("yaml", "limts: {dpeth: '1'}", "limits: {depth: 1}"),
    ("yaml", "extra: {titel: a}", "extra: {title: a}"),
    ("yaml", "name: \u201ca b\u201d", 'name: "a b"'),
    ("yaml", "name:\u00a0a", "name: a"),
    ("yaml", "{name: ${secret:a/b}}", '{name: "${secret:a/b}"}'),
    ("yaml", "pin: 1234", 'pin: "1234"'),
    ("toml", "limts.depth = 1\nlimits.width = 2", "limits.depth = 1\nlimits.width = 2"),
    ("toml", "limts.depth = 1\nlimts.width = 2", "limits.depth = 1\nlimits.width = 2"),
    ("toml", "enabled = True\nlevel = info", 'enabled = true\nlevel = "info"'),
    ("toml", "enabled = yes\nname = NO", 'enabled = true\nname = "NO"'),
    ("ncl", "{ enabled = yes, name = \u201ca b\u201d }", '{ enabled = true, name = "a b" }'),
    ("toml", 'acmedev-team = "a"', '"acme.dev/team" = "a"'),
    ("json", "{name: 'a', \"enabled\": no,}", '{"name": "a", "enabled": false}'),
    ("ncl", '{ level = "inof", name = \'a }', '{ level = \'info, name = "a" }'),
    ("ncl", "{ limits.dept = 1, enabled = True }", "{ limits.depth = 1, enabled = true }"),
    (
        "ncl",
        "let a = { count = 1 } in { replicas = a.cuont }",
        "let a = { count = 1 } in { replicas = a.count }",
    ),
]
OFFERED_ONLY = [
    ("protocol: tdp", ["Change to `tcp`"]),
    ("min_item_size: 1", ["Change to `max_item_size`"]),
    ("host: myApp", ["Change to `myapp`"]),
    ("size_mb: 1", ["Change to `size_gb`"]),
    ("zone2: 1", ["Change to `zone1`"]),
    ("memory: 2g", ["Change to `2Gi`", "Change to `2G`"]),
    ("args: a,b", []),
    ("args: 'a b'", ["Make it a list of one"]),
    ("replicas: 010", ["Read it as octal", "Read it as decimal", "Put it in quotes"]),
    ("replicas: 1\nreplica: 2", ["Change to `replicas`"]),
    ("memory: 1.5e99", ["Put it in quotes"]),
]


@pytest.fixture
def fix(write, run):
    """Gives a file's text after `--fix`, and the run."""
    write("contract.ncl", CONTRACT)

    def fix(name, text, *arguments):
        result = run(
            "validate", "--contract", "contract.ncl", write(name, text), "--fix", *arguments
        )
        return Path(name).read_bytes().decode(), result

    return fix


@pytest.mark.parametrize(("format", "before", "after"), MENDED)
def test_what_has_one_reading_is_mended(fix, format, before, after):
    text, result = fix(f"a.{format}", before)
    assert (text, result.code) == (after, 0)


@pytest.mark.parametrize(("text", "titles"), OFFERED_ONLY)
def test_what_has_several_readings_is_only_offered(fix, text, titles):
    assert fix("a.yaml", text)[0] == text
    [fault] = provctl.validate("a.yaml", contract="contract.ncl")
    assert [(one.title, one.safe) for one in fault.fixes] == [(one, False) for one in titles]


def test_reports_and_the_api_carry_the_edits(write, run):
    write("workspace.yaml", "{name: 😀, mode: sool}")
    place = {"line": 1, "column": 17, "end_line": 1, "end_column": 21}
    edit = {"file": "workspace.yaml", **place, "text": "solo"}
    [entry] = json.loads(run("validate", "--report", "json").out)["diagnostics"]
    assert entry.items() >= place.items()
    assert entry["fixes"] == [{"title": "Change to `solo`", "safe": True, "edits": [edit]}]

    [fault] = provctl.validate()
    assert {key: getattr(fault, key) for key in place} == place
    assert {key: getattr(fault.fixes[0].edits[0], key) for key in edit} == edit

    [result] = json.loads(run("validate", "--report", "sarif").out)["runs"][0]["results"]
    region = {"startLine": 1, "startColumn": 17, "endLine": 1, "endColumn": 21}
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "solo"}}
    ]


def test_no_output_tells_a_secret_or_its_length(fix, run):
    text, result = fix("a.yaml", "pin: 73519046\nenabled: yes\n", "--diff")
    assert ("7351" in text, "7351" in result.out + result.err) == (True, False)
    assert "+enabled: true" in result.out
    report = run("validate", "--contract", "contract.ncl", "a.yaml", "--report", "json").out
    secret, other = json.loads(report)["diagnostics"]
    assert (secret["end_column"], secret["fixes"], len(other["fixes"])) == (None, [], 1)


def test_a_diff_masks_the_secret_that_a_mended_key_gives_away(write, run):
    write("c.ncl", "{ api_token | String }")
    out = run(
        "validate", "--contract", "c.ncl", write("a.yaml", "api_tkoen: Zq9hunterXk\n"), "--diff"
    ).out
    assert out.splitlines()[-2:] == ["-api_tkoen: ********", "+api_token: ********"]


@pytest.mark.parametrize("end", ["", "\r\n"])
def test_the_diff_is_what_fix_would_do(git, write, run, end):
    before = (
        "\ufeffmode: sool\r\n" + "# a\r\n" * 9 + "security: {audit_loging: false}" + end
    ).encode()
    path = Path(write("workspace.yaml", before))
    result = run("validate", "--diff")
    assert (result.code, path.read_bytes()) == (1, before)
    assert run("validate", "--fix").code == 0
    after = path.read_bytes()
    path.write_bytes(before)
    subprocess.run(["git", "apply"], input=result.out.encode(), check=True, capture_output=True)
    assert path.read_bytes() == after != before


def test_an_alias_is_not_changed_to_suit_only_one_of_its_places(fix):
    text = 'replicas: &n "3"\nname: *n\nenabled: yes\n'
    fixed, result = fix("a.yaml", text, "--report", "json")
    assert fixed == text.replace("yes", "true")
    assert "a.yaml would get a new fault, `contract.type`" in result.err
    assert [one["safe"] for one in json.loads(result.out)["diagnostics"][0]["fixes"]] == [False]
    assert fix("a.yaml", 'replicas: &n "3"\nzone1: *n')[0] == "replicas: &n 3\nzone1: *n"


def test_a_base_is_not_changed_if_another_workspace_would_suffer(git, write, run):
    base = Path(write("shared/base.yaml", "security: {audit_loging: false}\nnmae: acme\n"))
    write("dev/workspace.yaml", "extends: [../shared/base.yaml]")
    write("live/workspace.yaml", "extends: [../shared/base.yaml]\nmode: enterprise")
    result = run("validate", "dev", "--fix")
    assert result.failed_with("contract.unknown-field")
    assert "live/workspace.yaml would get a new fault, `rule." in result.err
    assert base.read_text() == "security: {audit_loging: false}\nname: acme\n"
    Path("live/workspace.yaml").unlink()
    assert run("validate", "dev", "--fix").code == 0


def test_a_fault_that_a_typo_hid_does_not_hold_its_fix_back(fix):
    text, result = fix("a.yaml", "limts:\n  depth: deep\n")
    assert (text, result.codes) == ("limits:\n  depth: deep\n", ["contract.type"])


def test_a_workspace_is_mended_layer_by_layer(write, run):
    write("base.toml", '[[waive]]\nrule = "pinned-imag"\nreason = "none"\n')
    path = Path(write("workspace.yaml", "extend: bsae.toml\nmodse: {slo: {nme: a}}"))
    assert run("validate", "--fix").code == 0
    assert path.read_text() == "extends: [base.toml]\nmodes: {solo: {name: a}}"
    assert "pinned-image" in Path("base.toml").read_text()


def test_manifests_are_mended(write, run):
    sound = "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {name: a}\nspec: {policyTypes: [Egress]}\n"
    spoilt = [("Policy\n", "Polcy\n"), ("kind", "knid"), ("io/", "io/V"), ("Egress", "egress")]
    text = "---\n".join(sound.replace(*pair).replace("Vv", "V") for pair in spoilt)
    assert run("validate", "--contract", "kubernetes", write("a.yaml", text), "--fix").code == 0
    assert Path("a.yaml").read_text() == "---\n".join([sound] * len(spoilt))


def test_a_policy_may_name_a_replacement(write, run):
    finding = '{ paths = [["name"]], message = "no", replace = { old = "acme", new = "Acme"%s } }'
    policy = '{ brand.check = fun c => if c.name == "acme shop" then [%s] else [] }'
    path = Path(write("workspace.yaml", "policies: [p.ncl]\nname: acme shop"))
    for extra, codes in [
        (", save = true", ["contract.policy"]),
        ("", ["rule.brand"]),
        (", safe = true", []),
    ]:
        write("p.ncl", policy % (finding % extra))
        assert run("validate", "--fix").codes == codes
    assert path.read_text().endswith("name: Acme shop")


def test_links_and_modes_stay_and_a_read_only_file_is_left(write, run):
    target = Path(write("real.yaml", "mode: sool"))
    os.symlink("real.yaml", "workspace.yaml")
    target.chmod(0o440)
    other = Path(write("z/workspace.yaml", "nme: z"))
    result = run("validate", "--fix")
    assert result.failed_with("contract.enum") and "real.yaml is not fixed" in result.err
    assert (other.read_text(), "+mode: solo" in run("validate", "--diff").out) == ("name: z", True)
    target.chmod(0o640)
    assert run("validate", "--fix").code == 0
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("mode: solo", 0o640)
    assert (sorted(os.listdir()), os.path.islink("workspace.yaml")) == (
        ["real.yaml", "workspace.yaml", "z"],
        True,
    )


def test_a_file_outside_the_repository_is_never_edited(write, run):
    base = Path(write("library/base.yaml", "mode: sool"))
    write("repo/.git", "")
    path = write("repo/workspace.yaml", "extends: [../library/base.yaml]")
    assert run("validate", path, "-I", "library", "--fix").failed_with("contract.enum")
    assert base.read_text() == "mode: sool"


def test_a_repeated_fault_is_shown_once_with_its_places(write, run):
    services = "".join(f"  {name}: {{auto_strat: true}}\n" for name in ("gitea", "coredns"))
    report = run("validate", write("workspace.yaml", f"services:\n{services}")).err
    assert report.count("error[") == 1
    assert "= also at: workspace.yaml:3:13  services.coredns.auto_strat\n" in report
    assert "2 errors" in report


SHOP = """\
platform: false
services:
  custom_services:
    database:
      image: postgres:17.6
      ports: {query: 5432, stats: 9187}
      volumes: {tables: {path: /a}}
    web:
      image: nginx:1.27
      depends_on: {database: {wait: started, ports: [query]}}
      volumes: {tables: {from: database, path: /a}}
      files:
        /a.conf:
          content: |
            db = ${service:database.query.address}
            # databse tables
"""


@pytest.mark.parametrize(
    ("word", "typo"),
    [
        ("{database:", "{databaes:"),
        ("[query]", "[qeury]"),
        ("started", "stated"),
        ("from: database", "from: dtabase"),
        ("tables: {from", "tabels: {from"),
        (":database.", ":datbase."),
        (".query.", ".quer."),
        (".address", ".adress"),
    ],
)
def test_a_misspelt_service_port_or_volume_is_mended(write, run, word, typo):
    path = Path(write("workspace.yaml", SHOP.replace(word, typo)))
    assert (run("validate", "--fix").code, path.read_text()) == (0, SHOP)


@pytest.mark.parametrize("mode", ["solo", "multi_user"])
@pytest.mark.parametrize("text", [SHOP, SHOP.partition("      volumes: {tables: {from")[0]])
def test_references_are_not_bent_to_a_name_that_may_be_the_typo(write, run, text, mode):
    text = text.replace("    database:", "    datbase:") + f"mode: {mode}"
    path = Path(write("workspace.yaml", text))
    assert ("service.unknown" in run("validate", "--fix").codes, path.read_text()) == (True, text)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("command: nginx", "command: [nginx]"),
        ("args: 'serve --port 80'", 'args: ["serve", "--port", "80"]'),
        ("stop_timeout: 2m", "stop_timeout: 120"),
        ("environment: {A: b}", "env: {A: b}"),
        (
            "depends_on: {db: {condition: service_started}}",
            "depends_on: {db: {wait: started}}",
        ),
        (
            "args:\n      - >- # ${service:web.hots}\n        $${service:web.hots} ${service:web.hots}",
            "args:\n      - >- # ${service:web.hots}\n        $${service:web.hots} ${service:web.host}",
        ),
    ],
)
def test_a_service_is_mended_as_its_hint_says(write, run, before, after):
    head = "services:\n  custom_services:\n    db: {image: b:1}\n    web:\n      image: a:1\n      "
    path = Path(write("workspace.yaml", head + before))
    assert (run("validate", "--fix").codes, path.read_text()) == ([], head + after)


@pytest.mark.parametrize(
    "text",
    [
        'let tier = "Strict" in { workspaces.isolation = if tier == "Strict" then \'Strict else \'none }',
        "{ name = game }",
        'let host_a = "a" in { name = host_a, description = host_b }',
        '{ extends = ["region-b.yaml"] }',
    ],
)
def test_no_fix_changes_what_code_means(write, run, text):
    write("region-a.yaml", "")
    path = Path(write("workspace.ncl", text))
    assert (run("validate", "--fix").code, path.read_text()) == (1, text)


def test_findings_offer_what_their_help_names(write):
    write("workspace.yaml", "services: {gitea: {env: {A: 'x${secrets:a}'}}}")
    [fix] = [fix for one in provctl.validate() for fix in one.fixes]
    assert (fix.edits[0].span.text, fix.edits[0].text, fix.safe) == (
        "${secrets:",
        "${secret:",
        False,
    )

    pod = "kind: Pod\nspec: {containers: [{name: a, image: a}]}\nmetadata: {name: a, labels: {app: shop}}"
    service = (
        "kind: Service\nmetadata: {name: a}\nspec: {selector: {app: shpo}, ports: [{port: 1}]}"
    )
    write("a.yaml", f"apiVersion: v1\n{pod}\n---\napiVersion: v1\n{service}")
    [fault] = provctl.validate("a.yaml", contract="kubernetes", together=True)
    assert [(one.span.text, one.text) for one in fault.fixes[0].edits] == [("shpo", "shop")]


@pytest.mark.parametrize(
    ("format", "before", "after"),
    [
        ("yaml", "depth: 1  # a", "limits: {depth: 1}  # a"),
        ("json", '{"depth": 1}', '{"limits": {"depth": 1}}'),
        ("toml", "depth = 1\nlimits.width = 1", "limits.depth = 1\nlimits.width = 1"),
        ("yaml", "depth: 1\nlimits: {}", "depth: 1\nlimits: {}"),
    ],
)
def test_a_key_that_belongs_further_in_is_offered_its_record(fix, format, before, after):
    assert fix(f"a.{format}", before)[0] == before
    [fault] = provctl.validate(f"a.{format}", contract="contract.ncl")
    assert applied(before, fault.fixes)[0] == after


def test_an_option_gets_no_fix(write):
    found = provctl.validate(write("workspace.yaml", ""), settings="nme=a")
    assert [one.fixes for one in found if one.help == "did you mean `name`?"] == [()]


def test_an_organisation_file_is_mended(git, write, run):
    write("a/workspace.yaml", "mode: smal")
    path = Path(write(".provctl.yaml", "modes: {small: {form: sool}}\nno_waivers: [pinned-imag]"))
    assert run("validate", "--fix").code == 0
    assert path.read_text() == "modes: {small: {from: solo}}\nno_waivers: [pinned-image]"
