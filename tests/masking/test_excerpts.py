from fractions import Fraction

import pytest

from provctl.core.diagnostics import Diagnostic, Related
from provctl.core.source import Source, Span
from provctl.masking import MASK, MaskedSource, is_secret_key, literal_secrets, mask_data, scrub


def test_secret_keys():
    secret = "password DB_PASSWORD dbPasswd client-secret auth.token apiKey X-API-KEY PrivateKey"
    other = "token_path tls_secret imagePullSecret secretName passwords key tokenizer"
    assert [key for key in secret.split() if not is_secret_key(key)] == []
    assert [key for key in other.split() if is_secret_key(key)] == []


@pytest.mark.parametrize(
    ("data", "masked", "secrets"),
    [
        ({"a": {"token": "abc"}}, {"a": {"token": MASK}}, [(("a", "token"), "abc")]),
        ({"token": ["abc"]}, {"token": [MASK]}, [(("token", 0), "abc")]),
        ({"passwd": 1234}, {"passwd": MASK}, [(("passwd",), "1234")]),
        ({"passwd": Fraction(5, 4)}, {"passwd": MASK}, [(("passwd",), "1.25")]),
        ({"token": "$${secret:A}"}, {"token": MASK}, [(("token",), "$${secret:A}")]),
        (
            {"name": "DB_PASSWORD", "value": "abc"},
            {"name": "DB_PASSWORD", "value": MASK},
            [(("value",), "abc")],
        ),
        (["DB_PASSWORD=a=b"], [f"DB_PASSWORD={MASK}"], [((0,), "a=b")]),
        (["--api-key=abc"], [f"--api-key={MASK}"], [((0,), "abc")]),
        ("pg://me:p@ss@db/a@b", f"pg://me:{MASK}@db/a@b", [((), "p@ss")]),
        ("redis://:a/b@host", f"redis://:{MASK}@host", [((), "a/b")]),
        ("pg://${secret:USER}:abc@db", f"pg://${{secret:USER}}:{MASK}@db", [((), "abc")]),
    ],
)
def test_secrets_in_data(data, masked, secrets):
    assert mask_data(data) == masked
    assert list(literal_secrets(data)) == secrets


@pytest.mark.parametrize(
    "data",
    [
        {"password": "${secret:db/password}", "token": "Bearer ${secret:T}", "secret": ""},
        {"automountServiceAccountToken": False, "secret": {"secretName": "a"}, "token": None},
        ["pg://me:${secret:db/password}@db", "TOKEN=${secret:T}", "PORT=80"],
        ["http://host:80/a@b", "ssh://git@host:22/a", "docker://alpine:3@sha256:ab"],
    ],
)
def test_what_is_no_secret(data):
    assert mask_data(data) == data
    assert list(literal_secrets(data)) == []


def test_a_value_is_masked_by_where_it_stands():
    assert mask_data("abc", ("env", "TOKEN")) == MASK
    assert mask_data("abc", ("token", "path")) == "abc"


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
        "a: &pw «abc»\nb: &other x\npassword: *pw",
        "- name: A_TOKEN\n  value: «abc»\n- name: B\n  value: x",
        "- value: x\n  name: B\n- value: «a{b»\n  name: A_TOKEN",
        "- value: x\n- name: A_TOKEN\n  valueFrom: y\n- value: z",
        "- {name: A_TOKEN, value: «abc»}",
        "- DB_PASSWORD=«a b»\n- PORT=1",
        'env: ["DB_PASSWORD=«a b»", "PORT=1"]',
        'url: "pg://me:«abc»@db" # or pg://you:«def»@db',
        "# password: «old»",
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
        'let token = «"abc"» in { port = 1 }',
        "{ token = «'abc'», port = 1 }",
        '{ token «"abc"», port = 1 }',
        '{ env = [{ name = "A_TOKEN", value = «"abc"» }, "B_TOKEN=«abc»"] }',
        'm%"\n  password: «abc»\n"%',
        '{ token | String | doc "x", secret = { a = "b" }, password = "${secret:A}" }',
        '{ a = "token", b = if c == \'token then "d" else "e", token : Foo, f = "g" }',
    ],
    "--set": [
        "env.DB_PASSWORD=«a,b c»",
        'env.TOKEN=«"a" b»',
        "env.PRIVATE_KEY=«abc»\n«def»",
        "env.URL=pg://me:«abc»@db",
        "env.TOKEN=${secret:A}",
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
