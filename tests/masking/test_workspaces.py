import pytest

SECRET = "s3cr3t-hunter2"
CONTRACT = """let { Secret, Pattern, .. } = import "provctl/contracts/lib.ncl" in
let Tells = std.contract.from_validator (fun value => 'Error { message = "no: %{value}" }) in
{
  pin | Secret | Pattern "^[0-9]+$" | optional,
  code | Secret | Tells | optional,
  api_key | Tells | optional,
  port | Number | optional,
}"""
TELLING_POLICY = """{ r.check = fun config =>
  [{ paths = [["name"]], message = std.serialize 'Json config.services.orchestrator.env }] }"""
K8S_SECRET = f"{{apiVersion: v1, kind: Secret, stringData: {{tls.key: {SECRET}}}}}"

WORKSPACES = {
    "on the faulty line": (
        "contract.unknown-field",
        f"services: {{gitea: {{env: {{DB_PASSWORD: {SECRET}}}, port: x}}}}",
    ),
    "under an unknown key": ("contract.unknown-field", f"adminPassword: {SECRET}"),
    "in a bad URL": (
        "contract.value",
        f"extensions: {{gitea_config: {{url: 'ftp://me:{SECRET}@host'}}}}",
    ),
    "in a long bad URL": (
        "contract.enum",
        f"workspaces: {{locking: 'https://{'u' * 40}:{SECRET}@host'}}",
    ),
    "in a file that does not parse": (
        "input.syntax",
        f"services: {{gitea: {{env: {{API_TOKEN: {SECRET}}}",
    ),
    "in a duplicate key": ("input.duplicate-key", f"password: {SECRET}\npassword: {SECRET}"),
    "behind an anchor": (
        "contract.type",
        f"description: [&s {SECRET}]\nservices: {{gitea: {{env: {{TOKEN: *s}}}}}}",
    ),
    "in a rule's message": (
        "rule.r",
        f"policies: [policy.ncl]\nname: n\nservices: {{orchestrator: {{env: {{TOKEN: {SECRET}}}}}}}",
    ),
    "in a Kubernetes Secret": ("rule.resource-name", f"resources: [{K8S_SECRET}]"),
    "in a Secret that is not in a list": ("contract.type", f"resources: {K8S_SECRET}"),
    "in a Secret of another mode": (
        "contract.unknown-field",
        f"{{a: 1, modes: {{cicd: {{resources: [{K8S_SECRET}]}}}}}}",
    ),
    **{
        f"in a key, after `{slip}`": (
            "input.blank-value",
            f"services: {{gitea: {{env: {{DB_PASS{slip}{SECRET}}}}}}}",
        )
        for slip in (":", "=", " ", ": a,")
    },
    "in a Secret whose kind is misspelt": (
        "workspace.yaml",
        f"resources: [{K8S_SECRET.replace('Secret', 'Secrt')}]",
    ),
    "in enterprise": (
        "rule.literal-secret",
        f"mode: enterprise\nservices: {{gitea: {{config: {{private_key: {SECRET}}}}}}}",
    ),
}
DOCUMENTS = {
    "a field marked Secret": ("contract.value", f"pin: {SECRET}"),
    "beside a fault": ("contract.type", f"{{pin: '1', code: {SECRET}, port: x}}"),
    "in a custom message": ("contract.broken", f"api_key: {SECRET}"),
    "under a misspelt key": ("contract.unknown-field", f"pinn: {SECRET}"),
    "in a file that does not parse": ("input.syntax", f"{{pin: {SECRET}"),
}


def assert_hidden(run, expected, *arguments):
    for report in ("text", "json", "sarif", "github"):
        code, out, err = run("validate", *arguments, "--report", report)
        assert code == 1 and expected in out + err
        assert "s3cr3t" not in out + err


@pytest.mark.parametrize("name", WORKSPACES)
def test_in_a_workspace(write, run, name):
    write("policy.ncl", TELLING_POLICY)
    code, text = WORKSPACES[name]
    assert_hidden(run, code, write("workspace.yaml", text))
    if not code.startswith("rule."):
        assert "s3cr3t" not in str([run("explain", "."), run("diff", "solo", ".")])


def test_in_a_nickel_layer_and_in_set(write, run):
    write("workspace.ncl", f'{{ services.gitea.env = {{ TOKEN = "{SECRET}", X = 1 / 0 }} }}')
    assert_hidden(
        run, "contract.unknown-field", "--set", f"services.gitea.pasword={{token: {SECRET}}}"
    )
    assert_hidden(run, "contract.unknown-field", "--set", f"security.password={SECRET}")


def test_far_from_its_key_in_nickel(write, run):
    uses = 'env = { TOKEN = pw }, args = ["a://b:%{other}@c"], port = 1'
    write(
        "workspace.ncl",
        f'let pw = "{SECRET}", other = "{SECRET}2" in {{ services.gitea = {{ {uses} }} }}',
    )
    assert_hidden(run, "contract.unknown-field")


@pytest.mark.parametrize("separator", [":", " "])
def test_in_a_malformed_set(write, run, separator):
    write("workspace.yaml", "")
    code, _, err = run("validate", "--set", f"services.gitea.env.TOKEN{separator}{SECRET}")
    assert (code, "env.TOKEN" in err, "s3cr3t" in err) == (2, True, False)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_under_a_contract(write, run, name):
    code, text = DOCUMENTS[name]
    assert_hidden(run, code, "--contract", write("c.ncl", CONTRACT), write("a.yaml", text))


def test_a_secret_that_is_an_ambiguous_number(write, run):
    arguments = "--contract", write("c.ncl", CONTRACT), write("a.yaml", "pin: 0731")
    assert "731" not in run("validate", *arguments).err


def test_a_secret_that_passes_is_rendered_as_given(write, run):
    write("workspace.yaml", f"services: {{orchestrator: {{env: {{TOKEN: {SECRET}}}}}}}")
    code, out, err = run("render")
    assert (code, SECRET in out, SECRET in err) == (0, True, False)


@pytest.mark.parametrize("format", ["yaml", "json"])
def test_a_copy_in_a_difference_on_either_side(write, run, format):
    text = """
        mode: multi_user
        x-secret: &secret s3cr3t-#
        resources: [{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {b: *secret}}]
        services: {gitea: {env: {COPY: *secret, DB_PASS: gitea, AGAIN: gitea, NEAR: "#"}}}
    """
    arguments = "render", "--out", "out", "--format", format
    write("workspace.yaml", text.replace("#", "old"))
    run(*arguments)
    write("workspace.yaml", text.replace("#", "new"))
    code, out, _ = run(*arguments, "--check")
    assert code == 1 and "s3cr3t" not in out
    changed = [line for line in out.splitlines() if line[0] in "+-" and "COPY" in line]
    assert {line[0] for line in changed if "********" in line} == {"+", "-"}
    assert not [line for line in out.splitlines() if "AGAIN" in line and "gitea" in line]
    assert "-gitea." in out  # a password that is a common word is not given away by its masks


def test_a_copy_in_a_difference_of_a_secret_that_is_not_rendered(write, run):
    write("workspace.ncl", f'let password = "{SECRET}" in {{ services.gitea.env.A = password }}')
    code, out, _ = run("render", "--out", "out", "--check")
    assert (code, "A: ********" in out, "s3cr3t" in out) == (1, True, False)
