import codecs
import os

import pytest

from provctl import formats
from provctl.core import limits
from provctl.core.diagnostics import ProvctlError
from tests.formats.helpers import documents, faults

TEXTS = {
    "yaml": "a: é\nb: 2\n",
    "json": '{"a": "é",\n"b": 2}\n',
    "toml": 'a = "é"\nb = 2\n',
}
WAYS_TO_SAVE = {
    "utf-8-bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16-le": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("format", TEXTS)
@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_however_a_file_is_saved_it_reads_the_same(format, way):
    (document,) = documents(WAYS_TO_SAVE[way](TEXTS[format]), format)
    assert document.data == {"a": "é", "b": 2}
    assert str(document.locate(("b",)).key) == f"input.{format}:2:1"


def test_latin_1_is_named_at_its_place():
    (fault,) = faults("a: 1\r\nb: café\r\n".encode("latin-1"), "yaml")
    assert (fault.code, fault.line, fault.column) == ("input.encoding", 2, 7)
    assert "Latin-1" in fault.message


@pytest.mark.parametrize("raw", ["a: 1".encode(name)[:-1] for name in ("utf-16", "utf-16-be")])
def test_broken_utf_16_is_named(raw):
    (fault,) = faults(raw, "yaml")
    assert fault.code == "input.encoding"
    assert "UTF-16" in fault.message


def test_a_mark_does_not_move_a_bad_byte():
    (fault,) = faults(codecs.BOM_UTF8 + b"a: 1\nb: caf\xe9\n", "yaml")
    assert (fault.code, fault.line, fault.column) == ("input.encoding", 2, 7)


def refusal(path):
    with pytest.raises(ProvctlError) as raised:
        formats.read_source(str(path), "shown.yaml")
    (fault,) = raised.value.diagnostics
    assert fault.file == "shown.yaml"
    return fault.code


def test_only_regular_files_are_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    for name in ("missing", ".", "pipe", "loop", "nul\0"):
        assert refusal(tmp_path / name) == "input.unreadable"


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "large").touch()
    os.truncate(tmp_path / "large", limits.FILE_BYTES + 1)
    assert refusal(tmp_path / "large") == "limit.file-size"


def test_the_extension_names_the_format():
    names = ["a.yaml", "a.YML", "a.b.json", "a.toml", "a.ncl", "yaml"]
    assert [*map(formats.format_of, names)] == ["yaml", "yaml", "json", "toml", None, None]
