import json

import pytest


@pytest.fixture
def explain(run):
    """What `explain` says as JSON, when it succeeds."""

    def explain(*arguments):
        code, out, err = run("explain", *arguments, "--format", "json")
        assert code == 0, err
        return json.loads(out)

    return explain
