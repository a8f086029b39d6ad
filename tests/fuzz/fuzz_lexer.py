"""Fuzz the Nickel lexer and parser: any text gives a well-placed tree or a located error.

    pip install atheris
    python tests/fuzz/fuzz_lexer.py -max_total_time=180 -max_len=300 CORPUS_FOLDER

A few `.ncl` files make a good first corpus.
"""

import sys

import atheris

with atheris.instrument_imports(include=["provctl"]):
    from provctl.core.diagnostics import ProvctlError
    from provctl.core.source import Source
    from provctl.core.struct import Struct
    from provctl.lang.syntax import nodes
    from provctl.lang.syntax.parser import parse


def check_spans(value, length):
    if isinstance(value, nodes.Node):
        assert 0 <= value.start < value.end <= length, value
    if isinstance(value, Struct):
        value = list(vars(value).values())
    if isinstance(value, list | tuple):
        for item in value:
            check_spans(item, length)


def check(data):
    text = data.decode(errors="replace")
    try:
        tree = parse(Source("fuzz.ncl", text))
    except ProvctlError as error:
        (fault,) = error.diagnostics
        assert fault.code.startswith(("syntax.", "limit.")), fault
        assert fault.message.isprintable(), fault
        assert "expected ," not in fault.message, fault
        for span in [fault.span, *(related.span for related in fault.related)]:
            assert 0 <= span.start <= span.end <= len(text), fault
    else:
        check_spans(tree, len(text))


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
