import sys

import pytest


@pytest.fixture(autouse=True, scope="package")
def _deep_recursion():
    """provctl's entry points raise the limit, and these tests go round them."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(20_000)
    yield
    sys.setrecursionlimit(limit)
