import pytest

from provctl.core.diagnostics import Diagnostic, Related
from provctl.core.source import Source, Span
from provctl.masking import MASK, MaskedSource, scrub


@pytest.mark.parametrize(
    ("secret", "message", "scrubbed"),
    [
        ("hunter2", "hunter2 is weak", "# is weak"),
        ("hunter22", "in xhunter22x", "in x#x"),
        ("a", 'a name, not "a"', 'a name, not "#"'),
        ("1", "at least 1, got 1", "at least 1, got #"),
        ("port", "not supported: port", "not supported: #"),
        ("secret", 'a literal secret: "secret"', 'a literal secret: "#"'),
        ("postgres", '`postgres` is "postgres"', '`postgres` is "#"'),
        ('say "hi"\n', 'got "say \\"hi\\"\\n"', 'got "#"'),
        ("0123456789" * 9, 'got "012345678901234567890..."', 'got "#..."'),
        ("first line\nsecond line", "at second line", "at #"),
        ("", "see pg://me:abc@db", "see pg://me:#@db"),
    ],
)
def test_scrub(secret, message, scrubbed):
    span = Span(Source("a", ""), 0, 0)
    given = Diagnostic("a.b", message, span, ("postgres",), message, (Related(message, span),))
    (clean,) = scrub([given], [secret, "another secret, and a long one"])
    assert {clean.message, clean.help, clean.related[0].message} == {scrubbed.replace("#", MASK)}


def shown(source):
    masked = MaskedSource(source)
    lines = range(1, source.text.count("\n") + 2)
    return "\n".join(masked.show(*source.line_bounds(line)) for line in lines)


# What must be hidden stands between « and ».
TEXTS = {
    "a.yaml": [
        "password: «a b # c»\nport: 1",
        'password: «"a\\" b"» # note\nport: 1',
        "password: «'a'b'»",
        "password:«abc»\nport: 1",
        "  password «abc»\nport: 1",
        "password: «#abc»",
        "password: «!abc»\nport: 1",
        "password: «*abc»",
        "password: «{abc»\nport: 1",
        "password: «\u201cabc\u201d»",
        "token: !vault «abc»",
        "token: !vault «|»\n  «abc»",
        "- Api-Key: «|»\n    «a: b»\n\n    «c»\n  port: 1",
        "private_key: «|»\n«abc»\nport: 1",
        "password: # note\n  «abc»\n  «def»\nport: 1",
        "password:\n«- abc»\n«- def»\nport: 1",
        'password: «"abc»\n  «def"»\nport: 1',
        "a: {user: me, password: «a,b», port: 1}",
        "a: {token: «[a, 'b]']», port: 1}",
        "a: {token: «abc»\n  «def», port: 1}",
        "? password\n: «abc»",
        "a: &pw «abc»\nb: &other x\npassword: «*pw»",
        "- name: A_TOKEN\n  value: «abc»\n- name: B\n  value: x",
        "- value: x\n  name: B\n- value: «a{b»\n  name: A_TOKEN",
        "- value: x\n- name: A_TOKEN\n  valueFrom: y\n- value: z",
        "- {name: A_TOKEN, value: «abc»}",
        "- DB_PASSWORD=«a b»\n- PORT=1",
        'env: ["DB_PASSWORD=«a b»", "PORT=1"]',
        'url: "pg://me:«abc»@db" # or pg://you:«def»@db',
        "# password: «old»",
        "args:\n- --token\n# note\n- «a b»\n- --password\n- --quiet",
        "args: [--token, «abc», --port, 1",
        "a: &pw «abc»\nargs: [--token, «*pw», --port]",
        "ALLOW_EMPTY_PASSWORD: yes\nDB_PASS: $(PW)\nCACHE_KEY: a",
        "files:\n  /run/a: {secret: web/key}\n  /run/b:\n    mode: '0400'\n    secret: web/key",
        "- name: A_TOKEN\n  value: «abc»\n  value: «def»",
        "{COPY: «hunter2!», DB_PASS: «hunter2!», TOKEN: «redis», image: redis:8}",
        "/run/secrets/token: {content: «abc»}",
        "- data:\n    a: «b»\n    c: «|»\n      «d: e»\n  kind: Secret\n- kind: ConfigMap\n  data: {a: b}",
        "kind: ConfigMap\ndata: {a: b}\n---\nkind: Secret\ndata: {a: «b», c: «'d, e: f'»}",
        "stringData:\n  a: «b»\n  a: «c»\n  «d e»\ntype: Opaque",
        "x: &all\n  «a: b»\ny: 1\nstringData: «*all»",
        'a: "port: 1\\nrequirepass «abc»\\nb \\"c\\""',
        "password: ${secret:A} # a, b\nb: {token: '${secret:db/token}', c: 1}",
        "token_path: /a\ntls_secret: b\nuse_token: true\npassword:\nport: 1",
        "secret:\n  secretName: a\nb: {secret: {name: c}}\nauth_type: token\nc: [token, mtls]",
    ],
    "a.toml": [
        'a.password = «"abc"» # note\nport = 1',
        "password = «abc def»\nport = 1",
        'password «"abc"»',
        '"private_key" = «"""»\n«a = "b"»\n«"""»\nport = 1',
        "env = { TOKEN = «'abc'», port = 1 }",
        'token = «[»\n  «"abc",»\n«]»\nport = 1',
        '[[env]]\nname = "A_TOKEN"\nvalue = «"abc"»\n[[env]]\nvalue = "x"',
        "[auth.token]\nexpiry = 1",
        '[[a]]\nkind = "Secret"\n[a.data]\nb = «"c"»\n[[a]]\ndata = { b = "c" }',
        '[files."/run/a"]\nsecret = "web/key"',
    ],
    "a.json": [
        '{"password":«"a,}\\"b"»,"port":1}',
        '{"password":\n«"abc"»,\n"port": 1}',
        '{"a": 1, "password" «"abc"», "port": 1}',
        '{"token": «1234», "secret": null, "port": 1}',
        '{"password": «abc»\n "port": 1}',
        '[{"name": "A_TOKEN", "value": «"abc"»}, {"name": "B", "value": "x"}]',
        '{"auth_type": "token", "modes": ["token", "mtls"]}',
    ],
    "a.ncl": [
        '{ password = «"abc"», port = 1 }',
        '{ password | String | doc "a, b" | default = «"abc"», port = 1 }',
        '{ "db-password" : String =\n  «"a"» ++ «"b"»,\n port = 1 }',
        "{ pin | lib.Secret = «1234», port = 1 }",
        '{ private_key = «m%%"»\n  «a "% b»\n«"%%», port = 1 }',
        "{ password = «p@ss#word», port = 1 }",
        'let pw = «"abc"», a = "b" in { password = pw, port = }',
        'let pw = «"abc"» in { url = "pg://me:«%{pw}»@db", port = }',
        "fun pw => { password = pw, token = std.string.trim pw }",
        '{ args = ["--token", «"abc"», "--port"], stringData.a = «"b"»\n}',
        '{ files."/run/a" = { secret = "web/key" } }',
        'let token = «"abc"» in { port = 1 }',
        "{ token = «'abc'», port = 1 }",
        '{ token «"abc"», port = 1 }',
        '{ env = [{ name = "A_TOKEN", value = «"abc"» }, "B_TOKEN=«abc»"] }',
        'm%"\n  password: «abc»\n"%',
        '{ token | String | doc "x", secret = { a = "b" }, password = "${secret:A}" }',
        '{ a = "token", b = if c == \'token then "d" else "e", token : Foo, f = "g" }',
    ],
    "web.env": [
        "PORT=1\nDB_PASS=«a, b» \nUSER=me",
        'export API_KEY=«"a»\n«b"» # note\nEMPTY_TOKEN=\nPORT=1',
        "export DB_PASSWORD «abc»",
    ],
    "--set": [
        "env.DB_PASSWORD=«a,b c»",
        'env.TOKEN=«"a" b»',
        "env.PRIVATE_KEY=«abc»\n«def»",
        "env.URL=pg://me:«abc»@db",
        "env.TOKEN=${secret:A}",
        "args=[--token, «abc», --quiet]",
    ],
}


@pytest.mark.parametrize(
    ("name", "marked"), [(name, text) for name, texts in TEXTS.items() for text in texts]
)
def test_secrets_in_source_text(name, marked):
    pieces = marked.replace("»", "«").split("«")
    assert shown(Source(name, "".join(pieces))) == MASK.join(pieces[::2])


def test_marked_stretches_are_hidden_too():
    source = Source("a.yaml", "pin: 12\nport: 1")
    source.secrets.add((5, 7))
    assert shown(source) == f"pin: {MASK}\nport: 1"
