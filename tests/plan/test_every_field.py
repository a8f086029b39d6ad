"""Every field of the service contract reaches the plan, so none validates and is then dropped."""

from pathlib import Path
from typing import get_args

import pytest
from pydantic import ValidationError

import provctl
from provctl.check import shapes as s
from provctl.core.data import format_path, nested, overlay, value_at
from provctl.plan.model import Runtime
from provctl.plan.planner import Planner
from provctl.workspace.platform import shared_platform

CUSTOM = ("services", "custom_services")


def leaves(shape, path=()):
    """The contract's fields that hold no further fields. `*` stands for a name of the user's."""
    if fields := s.declared(shape):
        return [leaf for key, field in fields.items() for leaf in leaves(field.shape, (*path, key))]
    return leaves(shape.child("*"), (*path, "*")) if s.declared(shape.child("*")) else [path]


FIELDS = leaves(shared_platform().shape.at((*CUSTOM, "*")))


def is_read_into_another(field):
    """Layering turns these into `env` and `content`, which tests/workspace/ shows."""
    return field == ("env_files",) or field[-3:] == ("files", "*", "source")


def uses(value, pattern, path):
    if not pattern:
        return [path]
    keys = [key for key in value if pattern[0] in ("*", key)]
    return [found for key in keys for found in uses(value[key], pattern[1:], (*path, key))]


def others(value, shape):
    """Values that the field might have had."""
    if enum := shape.find(s.EnumShape):
        return [tag for tag in enum.tags if tag != value]
    match value:
        case bool():
            return [not value]
        case int():
            return [value + 1]
        case str():
            return [f"1{value}", f"{value}1", f"1{value[1:]}"]
        case list():
            return [value[:-1]]
    return [{"OTHER": "1"}]


def plans(config):
    planner = Planner(config)
    return [planner.plan(runtime) for runtime in get_args(Runtime)]


def is_planned_otherwise(config, before):
    try:
        return plans(config) != before
    except ValueError:
        return False  # no contract would have let that value through


@pytest.fixture(scope="module")
def config():
    return provctl.load(Path(__file__).with_name("every_field.yaml")).data


@pytest.mark.parametrize(
    "field", [one for one in FIELDS if not is_read_into_another(one)], ids=format_path
)
def test_changing_a_field_changes_the_plan(config, field):
    paths = uses(value_at(config, CUSTOM), ("*", *field), CUSTOM)
    assert paths, "every_field.yaml does not set it"
    before = plans(config)
    assert any(
        is_planned_otherwise(overlay(config, nested(path, other)), before)
        for path in paths
        for other in others(value_at(config, path), shared_platform().shape.at(path))
    )


def test_a_field_that_the_plan_does_not_know_is_refused(config):
    with pytest.raises(ValidationError, match="extra_forbidden"):
        plans(overlay(config, nested((*CUSTOM, "on_host", "novelty"), 1)))
