"""Judges of documents: a contract, and each thing that is exported from it."""

import json
import sys
import types
from itertools import count
from pathlib import Path

import pydantic
import yaml
from jsonschema import Draft202012Validator

import provctl
from provctl.lang.regex import matcher

LIB = 'let lib = import "provctl/contracts/lib.ncl" in '
CASES = yaml.safe_load(Path(__file__).with_name("export_cases.yaml").read_text(encoding="utf-8"))
_modules = count()


def by_contract(reference, documents, write):
    files = [write(f"data/{index}.json", json.dumps(one)) for index, one in enumerate(documents)]
    found = provctl.validate(files, contract=reference)
    # Kubernetes' rules on whole objects are no part of its contract.
    refused = {one.file for one in found if one.severity == "error" and "rule." not in one.code}
    assert refused <= set(files), found
    return [file not in refused for file in files]


def by_schema(text, documents):
    return list(map(Draft202012Validator(json.loads(text)).is_valid, documents))


def load_models(source):
    module = types.ModuleType(f"exported_models_{next(_modules)}")
    sys.modules[module.__name__] = module
    exec(source, vars(module))
    return module


def by_model(source, documents):
    model = getattr(load_models(source), source.split("`")[1])
    return [_is_valid(model, document) for document in documents]


def _is_valid(model, document):
    try:
        model.model_validate(document)
    except pydantic.ValidationError:
        return False
    return True


JUDGES = {"jsonschema": by_schema, "pydantic": by_model}


def crd(run, *arguments):
    """An exported CustomResourceDefinition, and the warnings that came with it."""
    code, out, err = run("schema", "--format", "crd", *arguments)
    assert code == 0, err
    return yaml.load(out, yaml.CSafeLoader), err


PATTERNS = [
    r"^a.b$",
    r"a$|^b",
    r"^[^a]*$",
    r"(?i)^straße-k$",
    r"(?s)\Aa.b\z",
    r"(?m)^b$",
    r"(?x) ^ a \- b {1, 2} $  # a comment",
    r"^(?P<first>[[:alpha:]--c-z])+\x{E9}?$",
    r"^\p{Greek}+$",
    r"^[]a^-]+}$",
    r"^[a-c&&b-d]\/\#$",
    r"^a**\d\b",
]
TEXTS = ["", "a", "b", "a\n", "a\nb", "a\rb", "a-b", "a-bb", "ab\n", "STRAßE-\u212a", "aBé", "λξ"]
TEXTS += ["]^-}", "b/#", "a/#", "aa1", "a\U0001f600b"]


def patterns(run, write):
    """The schema of `PATTERNS`, and which of `TEXTS` each matches in Nickel."""
    fields = [f'p{i} | lib.Pattern m%"{one}"% | optional' for i, one in enumerate(PATTERNS)]
    schema = run("schema", write("c.ncl", f"{LIB} {{ {', '.join(fields)} }}")).out
    return json.loads(schema), [[matcher(one)(text) for text in TEXTS] for one in PATTERNS]
