from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from tests.lsp.conftest import uri

BASE = """\
services:
  custom_services:
    billing:
      deployment: k8s
      k8s_config: {image: "acme.dev/billing:1", replicas: 2}
      env: {KEY: "${secret:stripe/key}"}
waive: [{rule: placeholder, reason: first}]
"""
HEAD = "extends: [base.yaml]\n"
BILLING = f"{HEAD}services:\n  custom_services:\n    billing:\n"
K8S = f"{BILLING}      k8s_config:\n"
WEB = (
    "services:\n  custom_services:\n    db: {image: a, ports: {sql: 1}}\n    web:\n      image: a\n"
)
COMPLETIONS = [
    (f"{WEB}      depends_on:\n        ‸", "db: ", "web"),
    (f"platform: false\n{WEB}      por\n      depends_on: {{‸", "db: ", "orchestrator"),
    (f"{WEB}      depends_on: {{db: ‸", "healthy", "web"),
    (f"{WEB}      depends_on: {{db: {{ports: [‸", "sql", "web"),
    (f"{WEB}      env:\n        A: ${{‸", "service:", "db"),
    (f"{WEB}      env:\n        A: x://${{service:d‸}}/a", "db", "sql"),
    (f'{WEB}      env: {{A: "${{service:db.‸', "sql", "db"),
    (f"{WEB}      args:\n      - ${{service:db.sql.u‸", "url", "sql"),
    (
        f"{WEB}      kind: stateful\n      k8s_config: {{patch: {{spec: {{‸",
        "updateStrategy: ",
        "strategy",
    ),
    (
        f"{WEB}      k8s_config:\n        patches:\n          Service:\n            spec:\n              ‸",
        "clusterIP: ",
        "template",
    ),
    ("‸", "services: ", "mode_name"),
    ("mode: solo\nse‸\nname: a", "security: ", "mode"),
    ("mode: ‸", "enterprise", "services"),
    ('mode: "mu‸', "multi_user", "services"),
    ("modes:\n  ‸", "cicd: ", "services"),
    ("modes:\n  cicd:\n    ‸", "services: ", "extends"),
    (f"{HEAD}services:\n  custom_services:\n    b‸", "billing: ", "deployment"),
    (f"{BILLING}      deployment: ‸\n", "remote", "true"),
    (f"{K8S}        port: 1\r\n        repl‸\r\n        image: a\r\n", "replicas: ", "port"),
    (f"{K8S}        repl‸ca: 1", "replicas", "deployment"),
    (f"{BILLING}      k8s_config: {{image: 😀, repl‸", "replicas: ", "image"),
    (f"{BILLING}      k8s_config: {{image_pull_policy: ‸}}", "Always", "image"),
    ("name: [\nsecurity:\n  audit_logging: ‸\n}", "true", "name"),
    ("x-a: &a\n  au‸\nsecurity: *a", "audit_logging: ", "name"),
    ("waive:\n  - ‸", "rule: ", "name"),
    ("waive:\n- reason: a\n  rule: pin‸", "pinned-image", "rule"),
    (f"{BILLING}      env:\n        A: a-${{secret:‸", "stripe/key", "billing"),
    (
        f"{K8S}        patch:\n          spec:\n            template:\n              spec:\n                containers:\n                - name: a\n                  ‸",
        "livenessProbe: ",
        "name",
    ),
    (f"{K8S}        patch: {{spec: {{strategy: {{type: ‸", "Recreate", "Always"),
    ("resources:\n- kind: Net‸", "NetworkPolicy", "v1"),
    ("resources:\n- ‸\n  apiVersion: v1\n  kind: Secret", "stringData: ", "spec"),
]


@pytest.fixture
def ask(editor, write):
    write("base.yaml", BASE)
    return lambda method, text, name="workspace.yaml": editor.at_cursor(
        f"textDocument/{method}", name, text
    )


@pytest.mark.parametrize(("text", "inserted", "absent"), COMPLETIONS)
def test_completion(ask, text, inserted, absent):
    items = ask("completion", text).items
    assert inserted in [one.text_edit.new_text for one in items]
    assert absent not in [one.label for one in items]


def test_a_completion_replaces_the_whole_word_and_has_the_doc(ask):
    [item] = [
        one for one in ask("completion", "{name: 😀, ext‸nds: []}").items if one.label == "extends"
    ]
    assert item.text_edit.range == lsp.Range(lsp.Position(0, 11), lsp.Position(0, 17))
    assert item.documentation.startswith("Files to lay under this one")


def test_the_base_of_a_workspace_with_a_name_of_its_own_is_part_of_it(ask, editor):
    editor.open("live.yaml", f"mode: solo\n{HEAD}")
    assert "security" in [one.label for one in ask("completion", "se‸", "base.yaml").items]


def test_a_comment_gets_no_completion_and_a_manifest_does(ask):
    assert not ask("completion", "mode: solo  # ‸").items
    items = ask("completion", "apiVersion: v1\nkind: Service\nspec:\n  type: ‸", "a.yaml").items
    assert "NodePort" in [one.label for one in items]


def test_hover_has_the_doc_the_final_value_and_the_winning_layer(ask, editor):
    editor.open("workspace.yaml", f"{K8S}        replicas: 5")
    text = ask("hover", BASE.replace("replicas", "repl‸icas"), "base.yaml").contents.value
    title, doc, _, value, layer = text.split("\n\n")
    assert (title, doc in Path(__file__, "../../../docs/fields.md").resolve().read_text()) == (
        "`services.custom_services.billing.k8s_config.replicas`",
        True,
    )
    assert (value, layer) == (
        "Final value in `solo`: `5`",
        "Set by the workspace at `workspace.yaml:6`.",
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{HEAD}waive: [{{rule: pinned-image, rea‸son: second}}]", '`"second"`'),
        ("modes: {cicd: {na‸me: a`b}}", 'in `cicd`: `` "a`b" ``'),
        ("mo‸de: cicd", "execution mode"),
        (f"{BILLING}      local_config: {{po‸rt: 1}}", "applies only when `deployment` is local"),
    ],
)
def test_hover_follows_sections_and_arrays_that_add_up(ask, text, said):
    assert said in ask("hover", text).contents.value


def test_definition_leads_to_what_is_overridden_or_extended(ask):
    place = ask("definition", f"{K8S}        replicas: ‸5")
    assert (place.uri, place.range.start) == (uri("base.yaml"), lsp.Position(4, 48))
    assert ask("definition", "extends: [ba‸se.yaml]").uri == uri("base.yaml")
    assert ask("definition", "extends: [../ba‸se.yaml]") is None
    preset = ask("definition", "mode: enterprise\nworkspaces: {iso‸lation: strict}")
    assert (
        "isolation" in Path(to_fs_path(preset.uri)).read_text().split("\n")[preset.range.start.line]
    )
    assert preset.uri.endswith("modes/enterprise.ncl")


def test_each_file_of_an_organisation_is_completed_by_its_own_contract(ask, write):
    def labels(*arguments):
        return [one.label for one in ask("completion", *arguments).items]

    write(".provctl.yaml", "modes: {small: {from: solo}}")
    assert "small" in labels("mode: ‸")
    mount = "services: {custom_services: {a: {image: a, files: {/a: {source: app.yaml}}}}}"
    labels(f"{mount}\n‸")
    assert labels("‸", write("app.yaml", "")) == []
    assert "no_waivers" in labels("‸", ".provctl.yaml")
