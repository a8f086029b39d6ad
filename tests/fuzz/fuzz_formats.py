"""Fuzzes the data readers, their position finders and secret masking. Needs `atheris`.

Run from the repository's root: python -m tests.fuzz.fuzz_formats CORPUS_DIR -max_total_time=180
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["provctl"]):
    # The package imports its modules on first use, which would be too late to instrument them.
    import provctl.formats.json_reader
    import provctl.formats.toml_reader
    import provctl.formats.yaml_reader
    import provctl.masking.lexical

    import provctl.reports.text  # noqa: F401
    from tests.formats.invariants import SAMPLES, check_input

EXTENSIONS = list(SAMPLES)


def check(data):
    """The first byte chooses the format."""
    if data:
        check_input(data[1:], EXTENSIONS[data[0] % len(EXTENSIONS)])


def seed(corpus):
    corpus.mkdir(parents=True, exist_ok=True)
    for choice, extension in enumerate(EXTENSIONS):
        for number, sample in enumerate(SAMPLES[extension]):
            (corpus / f"{extension}-{number}").write_bytes(bytes([choice]) + sample.encode())


if __name__ == "__main__":
    sys.setrecursionlimit(20_000)
    seed(Path(sys.argv[1]))
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
