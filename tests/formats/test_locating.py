import json

import pytest
import tomli_w
import yaml
from hypothesis import given

from provctl import formats
from provctl.core.data import parse_path
from tests.formats.helpers import documents, load, records, seeded
from tests.formats.invariants import walk

TEXTS = {
    "yaml": """\
é😀: &base
  tag: &tag 1.10  # as typed
  on: True
other: &other {on: 2, extra: "a\\tb"}
web:
  <<: [*base, *other]
  tag: own
  copy: *tag
  empty:
  text: |
    line

  list:
  - a
  - [b, c: d]

  # the end
""",
    "json": '{"a": [1.10, {"b\\n": "c\\td"}],\n "e": {}}',
    "toml": """\
a."b.c".d = 1_0  # [not] = "this"
list = [ 1, # one
  { x.y = '''z''' }, ]
[t.u]
when = 1979-05-27 07:32:00
[t]
[[rows]]
[[rows]]
n = +2
[[rows.cells]]
v = "a\\tb"
""",
}


@pytest.mark.parametrize(
    ("format", "path", "key", "value", "text"),
    [
        ("yaml", "é😀.tag", "2:3", "1.10", "1.10"),
        ("yaml", "web.on", "3:3", "True", "True"),
        ("yaml", "web.extra", "4:23", '"a\\tb"', "a\tb"),
        ("yaml", "web.tag", "7:3", "own", "own"),
        ("yaml", "web.copy", "8:3", "1.10", "1.10"),
        ("yaml", "web.empty", "9:3", "", ""),
        ("yaml", "web.text", "10:3", "|\n    line", "line\n"),
        ("yaml", "web.list", "13:3", "- a\n  - [b, c: d]", None),
        ("yaml", "web.list[1][1]", None, "c: d", None),
        ("yaml", "other", "4:1", '{on: 2, extra: "a\\tb"}', None),
        ("json", "a[0]", None, "1.10", "1.10"),
        ("json", 'a[1]."b\\n"', "1:15", '"c\\td"', "c\td"),
        ("json", "e", "2:2", "{}", None),
        ("toml", 'a."b.c".d', "1:9", "1_0", "1_0"),
        ("toml", "list[1].x.y", "3:7", "'''z'''", "z"),
        ("toml", "t", "6:2", "[t]", None),
        ("toml", "t.u.when", "5:1", "1979-05-27 07:32:00", "1979-05-27 07:32:00"),
        ("toml", "rows[1]", None, "[[rows]]\nn = +2", None),
        ("toml", "rows[1].cells[0].v", "11:1", '"a\\tb"', "a\tb"),
    ],
)
def test_places(format, path, key, value, text):
    (document,) = documents(TEXTS[format], format)
    place = document.locate(parse_path(path))
    assert place.exact
    assert (place.key and f"{place.key.line}:{place.key.column}") == key
    assert (place.value.text, document.text_at(parse_path(path))) == (value, text)


@pytest.mark.parametrize(("format", "key"), [("yaml", "web"), ("json", "a"), ("toml", "t")])
def test_a_missing_path_gives_its_nearest_ancestor(format, key):
    (document,) = documents(TEXTS[format], format)
    assert document.locate((key, "no", 0)) == document.locate((key,))._replace(exact=False)
    assert document.text_at((key, "no")) is None


def layouts(data):
    """The same data from several writers."""
    plain = json.loads(formats.write(data, "json"))
    yield "json", json.dumps(plain)
    yield "json", formats.write(data, "json")
    yield "toml", tomli_w.dumps(plain, multiline_strings=True)
    yield "yaml", formats.write(data, "yaml")
    yield "yaml", yaml.safe_dump(plain, default_flow_style=True, default_style='"', width=20)


@seeded(20)
@given(records)
def test_each_place_holds_its_key_and_value(data):
    for format, text in layouts(data):
        (document,) = documents(text, format)
        template = {"json": '{{"v": {}}}', "toml": "v = {}", "yaml": "v: {}"}[format]
        for path, value in walk(document.data):
            key, written, exact = document.locate(path)
            assert exact
            if key and not key.text.startswith("|"):
                entry = {"json": "{{{}: 0}}", "toml": "{} = 0", "yaml": "? {}"}[format]
                assert list(load(entry.format(key.text), format)) == [path[-1]]
            # A block scalar's value depends on the lines around it.
            if not isinstance(value, dict | list) and not written.text.startswith("|"):
                assert load(template.format(written.text), format) == {"v": value}
