"""What must hold for any input. The property tests and the fuzzer both check it."""

from provctl import formats
from provctl.core.diagnostics import ProvctlError
from provctl.masking import MaskedSource
from provctl.reports import format_report

SAMPLES = {
    "yaml": [
        """\
# A comment
name: "acme"   # and another
services:
  web:
    replicas: 3
    args: [--port, 8080, {a: 'b', c: [1.5, ~]}]
    env:
    - name: DB_PASSWORD
      value: hunter2
    - - nested
      -
        url: postgres://app:hunter2@db/app
---
api_key: hunter2
""",
        """\
x-base: &base {token: &t hunter2, mode: 0o640}
web:
  <<: [*base]
  *t : !!str 4e512
  private_key: |
    hunter2
    more
  ? [a]
  : "caf\\u00e9 ${secret:db/x}"
  text: >-
    folded
""",
    ],
    "json": ['{"a": [1, -2.5e3, true, null, {"password": "hunter2\\n"}],\n "b\\u00e9": {}}\n'],
    "toml": [
        '''\
name = "acme" # A comment
a."b c".d = 1_000
[services.web]
env = { token = 'hunter2', list = [1.5, [0x1F], { x = true }] }
until = 2027-03-01 10:00:00Z
[[waive]]
password = """
hunter2"""
[waive.inner]
[[waive]]
[services]
'''
    ],
    "ncl": [
        """\
let token = "hunter2" in
{
  password | String | doc "a, b" | default = "hunter2%{x}",
  "api-key" = m%"
    hunter2
  "%,
  env = [{ name = "DB_PASSWORD", value = "hunter2" }, "TOKEN=hunter2"],
}
"""
    ],
}


def walk(data, path=()):
    """Every path in the data, with its value."""
    yield path, data
    if isinstance(data, dict | list):
        for step, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from walk(item, (*path, step))


def check_input(raw, extension):
    """Bytes give located faults, or data whose every path can be located."""
    try:
        source = formats.decode(raw, f"input.{extension}")
        _check_masking(source)
        documents = [] if extension == "ncl" else formats.read(source, extension)
    except ProvctlError as error:
        _check_faults(error.diagnostics)
        return
    for document in documents:
        _check_faults(document.faults)
        for path, value in walk(document.data):
            _check_place(document, path, value)


def _check_masking(source):
    masked = MaskedSource(source)
    for number in range(1, source.text.count("\n") + 2):
        assert "\n" not in masked.show(*source.line_bounds(number))


def _check_faults(faults):
    for fault in faults:
        assert fault.code.startswith(("input.", "limit."))
        assert 0 <= fault.span.start <= fault.span.end <= len(fault.span.source.text)
    for kind in ("text", "github"):
        assert format_report(faults, kind).replace("\n", "").isprintable()


def _check_place(document, path, value):
    place = document.locate(path)
    assert place.exact, path
    assert 0 <= place.value.start <= place.value.end <= len(document.source.text)
    assert (place.key is not None) == (bool(path) and isinstance(path[-1], str))
    if isinstance(value, str):
        # A TOML date is the only string that differs from its text.
        assert value in (text := document.text_at(path), text.upper().replace(" ", "T"))
